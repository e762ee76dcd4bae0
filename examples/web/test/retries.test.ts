import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asSuperuser } from '../demo/world.ts';
import { eventually, startBackend } from './backend.ts';

const { database, newPlayer, superuser } = await startBackend({
  pool: { options: '-c default_transaction_isolation=serializable' },
});

async function countWaiting() {
  return (await superuser.rows('SELECT FROM pg_locks WHERE NOT granted')).length;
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
