import assert from 'node:assert/strict';
import { test } from 'node:test';
import { actions } from '../server/schemas/actions.ts';
import { assertProblem, request, startBackend } from './backend.ts';

const { address, newPlayer, superuser } = await startBackend();
const { body: description } = await request<{ paths: Record<string, object> }>(
  `${address}/api/openapi.json`,
);

test('the OpenAPI description has every action, with its header, reply and problems', () => {
  for (const [name, { reply }] of Object.entries(actions)) {
    const route = JSON.stringify(description.paths[`/api/characters/{id}/${name}`]);

    for (const word of [
      'idempotency-key',
      'application/problem+json',
      ...Object.keys(reply.properties),
    ]) {
      assert.ok(route.includes(`"${word}"`), `${name} lacks ${word}`);
    }
  }
});

test('a cookie resumes its character, and is kept from scripts and other sites', async () => {
  const { id, cookie } = await newPlayer();
  const again = await request(`${address}/api/session`, { method: 'POST', headers: { cookie } });

  assert.deepEqual(again.body, { character_id: id, shortcuts: false });
  assert.match(again.headers.get('set-cookie') ?? '', /HttpOnly.*SameSite=Strict/);
});

test("every character route refuses no cookie, an altered one and another player's", async () => {
  const [owner, other] = [await newPlayer(), await newPlayer()];
  const routes = Object.entries(description.paths).filter(([path]) => path.includes('{id}'));

  assert.ok(routes.length > Object.keys(actions).length);
  for (const [path, methods] of routes) {
    const method = Object.keys(methods)[0];
    const send = (cookie: string) =>
      request(address + path.replace('{id}', owner.id), { method, headers: { cookie } });

    assertProblem(await send(''), 401, 'no_session');
    assertProblem(await send(other.cookie.replace(other.id, owner.id)), 401, 'no_session');
    assertProblem(await send(other.cookie), 403, 'not_your_character');
  }
});

test('a body cannot name another character', async () => {
  const [owner, other] = [await newPlayer(), await newPlayer()];
  const reply = await other.post('adjust-stat', {
    stat: 'wisdom',
    delta: 1,
    character_id: owner.id,
  });

  assertProblem(reply, 400, 'invalid_request');
  assert.equal(await owner.stat('wisdom'), '10');
});

test('outside the demo there are no shortcuts, and a character starts with nothing', async () => {
  const player = await newPlayer();

  for (const shortcut of ['materials', 'skip-time', 'unlock-modes']) {
    assertProblem(await player.post(`shortcuts/${shortcut}`), 404, 'no_route');
  }
  assert.equal(await player.balance('gold'), '0');
});

test('the backend is connected as a role that is no superuser', async () => {
  await newPlayer();
  const roles = await superuser.rows(`
    SELECT DISTINCT rolsuper FROM pg_stat_activity JOIN pg_roles ON pg_roles.oid = usesysid
    WHERE datname = current_database() AND query LIKE '%create_character%'
      AND pid <> pg_backend_pid()`);

  assert.deepEqual(roles, [{ rolsuper: false }]);
});
