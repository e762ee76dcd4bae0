// The two ways that docs/example-app.md gives to start the game.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { test, type TestContext } from 'node:test';
import pg from 'pg';
import { asSuperuser, BACKEND_ROLE, createWorld } from '../demo/world.ts';
import type { State } from '../server/schemas/state.ts';
import { assertProblem, eventually, startSession } from './backend.ts';

const TIMEOUT_MS = 300_000;
const ADDRESS = /at (http:\/\/127\.0\.0\.1:\d+)\s/;
const WISER = { stat: 'wisdom', delta: 1 };
const database = await createWorld();

function start(t: TestContext, program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(program, args, { env: { ...process.env, PORT: '0', ...env } });
  const ended = once(child, 'close') as Promise<[status: number | null]>;
  let output = '';

  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output += text));
  }
  t.after(stop);

  async function stop() {
    child.kill();
    await ended;
  }

  /** The groups of a pattern, once the program has printed it. */
  async function printed(pattern: RegExp) {
    const seen = () => pattern.test(output) || !child.stdout.readable;

    await eventually(seen, true, TIMEOUT_MS);
    return pattern.exec(output)?.slice(1) ?? assert.fail(`no ${pattern.source} in: ${output}`);
  }

  return { keyboard: child.stdin, ended, stop, printed, output: () => output };
}

function startOwnBackend(t: TestContext, env: NodeJS.ProcessEnv = {}) {
  return start(t, 'npm', ['start', '--silent'], {
    PGUSER: BACKEND_ROLE,
    PGDATABASE: database,
    COOKIE_SECRET: 'a secret that is long enough to be accepted',
    ...env,
  });
}

/** Stops the tests' own PostgreSQL, does something while it is down, and starts it again. */
async function withoutPostgres(meanwhile: () => Promise<void>) {
  const { rows } = await asSuperuser(database, (client) =>
    client.query<{ data_directory: string }>('SHOW data_directory'),
  );
  const cwd = rows[0]?.data_directory ?? '';
  const { uid, gid } = statSync(cwd);
  const control = (...args: string[]) =>
    execFileSync('pg_ctl', ['-D', cwd, ...args], { cwd, uid, gid, stdio: 'ignore' });

  control('stop');
  try {
    await meanwhile();
  } finally {
    control('start', '-l', process.env.GR_SERVER_LOG ?? '');
  }
}

test('make play serves a ready character, and Ctrl-C leaves nothing behind', async (t) => {
  // "script" gives it a terminal, on which Ctrl-C can be typed.
  const play = start(t, 'script', ['--quiet', '--command', 'exec make -C ../.. play', '/dev/null']);
  const [address = ''] = await play.printed(ADDRESS);
  const [host = '', user, world] = await play.printed(/psql -h (\S+) -U (\S+) (\S+)\s/);
  const player = await startSession(address);

  assert.match(await (await fetch(address)).text(), /<div id="app">/);
  assert.equal((await player.get<State>('state')).body.adventuring, true);

  // The routes depend on the backend's role, and only the shortcuts do not.
  const superuser = new pg.Pool({ host, user, database: world });
  await superuser.query('SELECT game_rules.revoke_access($1)', [BACKEND_ROLE]);
  await superuser.end();
  assert.notEqual((await player.post('collect-income')).status, 200);
  assert.equal((await player.post('shortcuts/materials')).status, 200);

  play.keyboard.write('\x03');
  await play.ended;
  await assert.rejects(fetch(address));
  assert.equal(existsSync(dirname(host)), false);
});

test('on your own database there are no shortcuts, and a character starts with nothing', async (t) => {
  const [address = ''] = await startOwnBackend(t).printed(ADDRESS);
  const player = await startSession(address);

  assert.match(await (await fetch(address)).text(), /<div id="app">/);
  for (const shortcut of ['materials', 'skip-time', 'unlock-modes']) {
    assertProblem(await player.post(`shortcuts/${shortcut}`), 404, 'no_route');
  }
  assert.deepEqual((await player.get<State>('state')).body.balances, {});
});

test('a game lasts through a restart of PostgreSQL, and then of both it and the backend', async (t) => {
  const backend = startOwnBackend(t);
  const [address = ''] = await backend.printed(ADDRESS);
  const player = await startSession(address);
  const tap = async (key: string) => {
    const reply = await player.post('adjust-stat', WISER, { 'Idempotency-Key': key });
    return [reply.status, reply.body.new_value, reply.headers.get('idempotent-replayed')];
  };

  assert.deepEqual(await tap('first'), [200, 11, 'false']);
  await withoutPostgres(async () => {
    assert.deepEqual(await tap('second'), [500, undefined, null]);
  });
  assert.deepEqual(await tap('second'), [200, 12, 'false']);

  await withoutPostgres(backend.stop);
  await assert.rejects(fetch(address));
  await startOwnBackend(t, { PORT: new URL(address).port }).printed(ADDRESS);
  assert.deepEqual(await tap('second'), [200, 12, 'true']);
  assert.deepEqual(await tap('third'), [200, 13, 'false']);
});

test('a wrong setting stops the backend, with its cause in one line', async (t) => {
  const cases: [NodeJS.ProcessEnv, RegExp][] = [
    [{ COOKIE_SECRET: 'short' }, /COOKIE_SECRET/],
    [{ PORT: 'eighty' }, /PORT must be a number/],
    [{ PGDATABASE: 'postgres' }, /game_rules.* does not exist/],
  ];

  for (const [env, cause] of cases) {
    const { ended, printed, output } = startOwnBackend(t, env);

    await printed(/\n/);
    assert.match(output(), cause);
    assert.equal((await ended)[0], 1);
    assert.match(output(), /^The backend cannot start: .*\n$/);
  }
});
