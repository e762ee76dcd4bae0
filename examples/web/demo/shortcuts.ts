// What a designer wants and a player must never have. Only `make play` adds these to the backend,
// and they run on a superuser's connection of their own.
import type { Client } from 'game-rules';
import Type from 'typebox';
import { CharacterParams, object, replies } from '../server/schemas/common.ts';
import type { CharacterRoute, Demo } from '../server/session.ts';
import { setClock } from './clock.ts';
import { outfit } from './outfit.ts';

const MAX_SKIP_SECONDS = 7 * 24 * 60 * 60;

/** Of each resource of the mode, enough to matter however far the game has come. */
const GRANT_MATERIALS = `
  SELECT game_rules.grant_resources($1, jsonb_object_agg(key, least(1e17, greatest(
    9.0 * game_rules.balance($1, key),
    CASE WHEN key IN (SELECT key FROM game_rules.names() WHERE kind = 'currency')
      THEN 100000 ELSE 50 END))::bigint), reason => 'shortcut')
  FROM game_rules.names()
  WHERE kind = 'resource' AND NOT retired AND key NOT IN (
    SELECT c.key FROM game_rules.modes($1) m, game_rules.content(m.mode) c
    WHERE NOT m.active AND c.kind = 'material')`;

const UNLOCK_MODES = `
  SELECT game_rules.unlock_mode($1, mode, reason => 'shortcut')
  FROM game_rules.modes($1) WHERE NOT unlocked`;

export function createDemo(superuser: Client): Demo {
  const schema = { params: CharacterParams, response: replies(object({})) };
  const skip = object({ seconds: Type.Integer({ minimum: 1, maximum: MAX_SKIP_SECONDS }) });
  let skipped = 0;
  let lastSkip = Promise.resolve();

  /** Skips are made one at a time, so that the clock never goes back. */
  function skipTime(seconds: number) {
    const next = () => setClock(`+${(skipped += seconds)} seconds`);

    lastSkip = lastSkip.then(next, next);
    return lastSkip;
  }

  return {
    outfit: (characterId) => outfit(superuser, characterId),

    addRoutes(scope) {
      for (const [name, sql] of Object.entries({
        materials: GRANT_MATERIALS,
        'unlock-modes': UNLOCK_MODES,
      })) {
        scope.post<CharacterRoute>(`/shortcuts/${name}`, { schema }, async ({ params }) => {
          await superuser.query(sql, [params.id]);
          return {};
        });
      }
      scope.post<{ Body: { seconds: number } }>(
        '/shortcuts/skip-time',
        { schema: { ...schema, body: skip } },
        async ({ body }) => {
          await skipTime(body.seconds);
          return {};
        },
      );
    },
  };
}
