import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { State } from '../server/schemas/state.ts';
import { assertProblem, startBackend } from './backend.ts';

const { newPlayer } = await startBackend({ demo: true });
const DAY_MS = 24 * 60 * 60 * 1000;

test("the demo's character is ready to play", async () => {
  const { body } = await (await newPlayer()).get<State>('state');

  assert.equal(body.adventuring, true);
  assert.ok(body.items.some(({ enhance }) => enhance.eligible && !enhance.missing?.gold));
});

test('free materials multiply what the character has', async () => {
  const player = await newPlayer();
  const before = Number(await player.balance('gold'));

  await player.post('shortcuts/materials');
  assert.equal(Number(await player.balance('gold')), before * 10);
  assert.equal(await player.balance('legendary_spark'), '51');
});

test('unlocking opens every mode', async () => {
  const player = await newPlayer();

  await player.post('shortcuts/unlock-modes');
  assert.deepEqual((await player.post('switch-mode', { to_mode: 'goddess' })).body, {
    new_mode: 'goddess',
  });
});

test("skips add up, and reach the backend's open connections", async () => {
  const player = await newPlayer();
  const daysAhead = async () => {
    const states = await Promise.all([1, 2, 3].map(() => player.get<State>('state')));
    return states.map(({ body }) =>
      Math.round((Date.parse(body.as_of) - Date.now()) / DAY_MS + 0.1),
    );
  };
  const skipDay = () => player.post('shortcuts/skip-time', { seconds: DAY_MS / 1000 });

  assert.deepEqual(await daysAhead(), [0, 0, 0]);
  await Promise.all([skipDay(), skipDay()]);
  assert.deepEqual(await daysAhead(), [2, 2, 2]);
});

test("a shortcut is for the session's own character too", async () => {
  const [owner, other] = [await newPlayer(), await newPlayer()];
  const reply = await owner.post('shortcuts/materials', {}, { cookie: other.cookie });

  assertProblem(reply, 403, 'not_your_character');
});
