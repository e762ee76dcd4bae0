import { randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Client } from 'game-rules';
import { Denial } from './problems.ts';
import { replies } from './schemas/common.ts';
import { Session } from './schemas/reads.ts';

export const SESSION_COOKIE = 'session';
const SESSION_SECONDS = 365 * 24 * 60 * 60;

export interface CharacterRoute {
  Params: { id: string };
}

/** What `make play` adds to the backend. */
export interface Demo {
  outfit(characterId: string): Promise<void>;
  addRoutes(characterScope: FastifyInstance): void;
}

function sessionCharacter(request: FastifyRequest): string | null {
  const cookie = request.cookies[SESSION_COOKIE];

  return cookie ? request.unsignCookie(cookie).value : null;
}

/** The database trusts its caller, so this hook is all that keeps players to their own. */
export function requireOwnCharacter(characterScope: FastifyInstance) {
  characterScope.addHook<CharacterRoute>('onRequest', (request, _reply, done) => {
    const own = sessionCharacter(request);

    if (own === null) {
      done(new Denial(401, 'no_session', 'there is no session: POST /api/session starts one'));
    } else if (own !== request.params.id) {
      done(new Denial(403, 'not_your_character', 'this session plays another character'));
    } else {
      done();
    }
  });
}

/** Every new browser is a new player. A real game would look up an account here. */
export function addSessionRoute(app: FastifyInstance, game: Client, demo?: Demo) {
  const schema = {
    summary: "Resume this browser's character, or create one",
    security: [],
    response: replies(Session),
  };

  app.post('/api/session', { schema }, async (request, reply): Promise<Session> => {
    const id = sessionCharacter(request) ?? randomUUID();
    const created = await game.create_character({ character_id: id });

    if (created) await demo?.outfit(id);
    reply.setCookie(SESSION_COOKIE, id, {
      signed: true,
      httpOnly: true,
      sameSite: 'strict',
      secure: 'auto',
      path: '/api',
      maxAge: SESSION_SECONDS,
    });
    return { character_id: id, shortcuts: demo !== undefined };
  });
}
