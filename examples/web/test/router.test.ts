// The backend in front of a PL/Proxy router, as in docs/scaling.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { asSuperuser, BACKEND_ROLE, createWorld } from '../demo/world.ts';
import { eventually, request, startBackend } from './backend.ts';

const { GR_TMP = '', PGHOST = '', PGUSER = '' } = process.env;
const shard = await createWorld();
const database = `${shard}_router`;
const shardsFile = `${GR_TMP}/shards`;

writeFileSync(shardsFile, `host=${PGHOST} dbname=${shard} user=${PGUSER}\n`);
await asSuperuser(undefined, (client) => client.query(`CREATE DATABASE ${database}`));
execFileSync('game_rules_cluster', ['setup', shardsFile], {
  env: { ...process.env, PGDATABASE: database },
});
await asSuperuser(database, (client) =>
  client.query("SELECT game_rules.grant_access($1, 'backend')", [BACKEND_ROLE]),
);

const { address, newPlayer, superuser } = await startBackend({ database });

test('every read, and an undo, goes through a router', async () => {
  const player = await newPlayer();
  await player.act('start_adventuring');
  await player.give('iron_longsword');
  const { seq } = (await player.post('adjust-stat', { stat: 'wisdom', delta: 1 })).body;

  assert.equal((await player.post('undo-stat-change', { seq })).body.new_value, 10);
  for (const path of ['state', 'shop', 'hires', 'history']) {
    assert.equal((await player.get(path)).status, 200, path);
  }
  for (const path of ['names', 'gear', 'odds']) {
    assert.equal((await request(`${address}/api/${path}`)).status, 200, path);
  }
});

test("a router's lost connection is retried, with a request id even if none was sent", async () => {
  const player = await newPlayer();
  const cutWaiting = async () =>
    (await superuser.query('SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted'))
      .length;

  const reply = await asSuperuser(shard, async (rival) => {
    await rival.query('BEGIN');
    await rival.query("SELECT game_rules.adjust_stat($1, 'wisdom', 5)", [player.id]);
    const waiting = player.post('adjust-stat', { stat: 'wisdom', delta: 1 });
    await eventually(cutWaiting, 1);
    await rival.query('COMMIT');
    return waiting;
  });

  assert.deepEqual([reply.status, reply.body.new_value], [200, 16]);
  assert.equal(
    await player.ask('SELECT count(request_id) FROM game_rules.journal_entries($1)'),
    '1',
  );
});
