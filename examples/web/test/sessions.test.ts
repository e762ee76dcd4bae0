import assert from 'node:assert/strict';
import { test } from 'node:test';
import { actions } from '../server/schemas/actions.ts';
import { assertProblem, request, startBackend } from './backend.ts';

const { address, newPlayer } = await startBackend();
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
