import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asSuperuser, BACKEND_ROLE } from '../demo/world.ts';
import { assertProblem, eventually, startBackend } from './backend.ts';

const { database, newPlayer, superuser } = await startBackend({
  pool: { max: 1, idleTimeoutMillis: 0, options: '-c default_transaction_isolation=serializable' },
});

async function countWaiting() {
  return (await superuser.query('SELECT FROM pg_locks WHERE NOT granted')).length;
}

test('a serialization failure is retried', async () => {
  const player = await newPlayer();

  // The route's snapshot is older than this commit, so its first try must fail.
  const reply = await asSuperuser(database, async (rival) => {
    await rival.query('BEGIN');
    await rival.query("SELECT game_rules.adjust_stat($1, 'wisdom', 5)", [player.id]);
    const waiting = player.post('adjust-stat', { stat: 'wisdom', delta: 1 });
    await eventually(countWaiting, 1);
    await rival.query('COMMIT');
    return waiting;
  });

  assert.deepEqual([reply.status, reply.body.old_value, reply.body.new_value], [200, 15, 16]);
});

test('a refusal keeps its connection', async () => {
  const player = await newPlayer();
  const connections = () =>
    superuser.query('SELECT pid FROM pg_stat_activity WHERE datname = $1 AND usename = $2', [
      database,
      BACKEND_ROLE,
    ]);
  const before = await connections();

  assertProblem(await player.post('buy', { offer: 'rare_core' }), 422, 'insufficient_resources');
  assertProblem(await player.post('enhance', { item_id: 'a\0b' }), 400, 'invalid_argument');
  assert.equal((await player.get('state')).status, 200);
  assert.equal(before.length, 1);
  assert.deepEqual(await connections(), before);
});
