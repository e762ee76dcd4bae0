import type { FastifyInstance } from 'fastify';
import type { Client } from 'game-rules';
import Type from 'typebox';
import { refuseDignity } from '../dignity.ts';
import { actions } from '../schemas/actions.ts';
import { CharacterParams, replies } from '../schemas/common.ts';
import type { CharacterRoute } from '../session.ts';

interface ActionRoute extends CharacterRoute {
  Headers: { 'idempotency-key'?: string };
  Body: Record<string, unknown>;
}

const headers = Type.Object({
  'idempotency-key': Type.Optional(
    Type.String({ description: 'A repeat with the same key returns the first result' }),
  ),
});

export function addActionRoutes(scope: FastifyInstance, game: Client) {
  for (const [name, { calls, body, reply }] of Object.entries(actions)) {
    const schema = {
      summary: `Call game_rules.${calls}()`,
      params: CharacterParams,
      headers,
      body,
      response: replies(reply),
    };

    scope.post<ActionRoute>(`/${name}`, { schema }, async (request, response) => {
      await refuseDignity(game, calls, request.params.id, request.body);

      // The body's schema admits no other argument than those it lists.
      const result = await game[calls]({
        ...request.body,
        character_id: request.params.id,
        request_id: request.headers['idempotency-key'] ?? null,
      } as never);
      return response.header('Idempotent-Replayed', result.replayed).send(result);
    });
  }
}
