// A backend on a new database, for the tests of one file.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { ActionName } from 'game-rules';
import pg from 'pg';
import { setClock } from '../demo/clock.ts';
import { createDemo } from '../demo/shortcuts.ts';
import { asSuperuser, BACKEND_ROLE, createWorld } from '../demo/world.ts';
import { buildApp } from '../server/app.ts';
import type { Session } from '../server/schemas/reads.ts';
import { connect, listen } from '../server/startup.ts';

/** Long enough for a busy machine. Only a failing test waits it out. */
export const PATIENCE_MS = 60_000;

type Backend = Awaited<ReturnType<typeof startBackend>>;
export type Player = Awaited<ReturnType<Backend['newPlayer']>>;

interface Reply<Body = Record<string, unknown>> {
  status: number;
  headers: Headers;
  body: Body;
}

export async function request<Body = Record<string, unknown>>(
  url: string,
  init?: RequestInit,
): Promise<Reply<Body>> {
  const response = await fetch(url, init);

  return {
    status: response.status,
    headers: response.headers,
    body: (await response.json()) as Body,
  };
}

export function assertProblem(reply: Reply, status: number, code: string) {
  assert.deepEqual([reply.status, reply.body.status, reply.body.code], [status, status, code]);
  assert.match(reply.headers.get('content-type') ?? '', /^application\/problem\+json/);
}

export async function eventually<Value>(
  read: () => Value | Promise<Value>,
  expected: Value,
  patienceMs = PATIENCE_MS,
) {
  const deadline = Date.now() + patienceMs;
  let value;

  while (!isDeepStrictEqual((value = await read()), expected) && Date.now() < deadline) {
    await sleep(25);
  }
  assert.deepEqual(value, expected);
}

/** A new session, and its character's routes. */
export async function startSession(address: string) {
  const session = await request<Session>(`${address}/api/session`, { method: 'POST' });
  const id = session.body.character_id;
  const cookie = session.headers.get('set-cookie')?.split(';')[0] ?? '';
  const url = `${address}/api/characters/${id}`;

  return {
    id,
    cookie,
    get: <Body>(path: string) => request<Body>(`${url}/${path}`, { headers: { cookie } }),
    post: (path: string, body: object | string = {}, headers: Record<string, string> = {}) =>
      request(`${url}/${path}`, {
        method: 'POST',
        headers: { cookie, 'content-type': 'application/json', ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
  };
}

interface Options {
  demo?: boolean;
  pool?: pg.PoolConfig;

  /** One that is ready to play, in place of a new world. */
  database?: string;
}

export async function startBackend({ demo, pool, database }: Options = {}) {
  await setClock('');
  database ??= await createWorld('example tests');
  const superuserPool = new pg.Pool({ database });
  const backendPool = new pg.Pool({ ...pool, database, user: BACKEND_ROLE });
  const superuser = connect(superuserPool);
  const app = await buildApp({
    game: connect(backendPool),
    cookieSecret: 'a secret for tests',
    demo: demo ? createDemo(superuser) : undefined,
  });
  const address = await listen(app);

  after(async () => {
    await app.close();
    await Promise.all([backendPool.end(), superuserPool.end()]);
  });

  /** A session, and a superuser's hand to arrange and inspect its character. */
  async function newPlayer() {
    const session = await startSession(address);
    const { id } = session;
    const act = (action: ActionName, args: object = {}) =>
      superuser[action]({ character_id: id, ...args } as never);

    return {
      ...session,
      act,
      grant: (resources: Record<string, number | bigint>) => act('grant_resources', { resources }),
      give: (template: string, args: object = {}) =>
        act('grant_item', { template, item_id: template, ...args }),

      /** The value of an SQL expression in which $1 is the character. */
      async ask(expression: string) {
        const sql = `SELECT (${expression})::text AS answer`;
        return (await superuser.query<{ answer: string | null }>(sql, [id]))[0]?.answer;
      },
      /** The character's actions so far, oldest first. */
      async actions() {
        const sql = 'SELECT action FROM game_rules.journal_entries($1) ORDER BY seq';
        return (await superuser.query<{ action: string }>(sql, [id])).map(({ action }) => action);
      },
      balance(resource: string) {
        return this.ask(`game_rules.balance($1, '${resource}')`);
      },
      stat(stat: string) {
        return this.ask(`SELECT value FROM game_rules.stats($1) WHERE stat = '${stat}'`);
      },
    };
  }

  /** Runs statements that edit the draft, and publishes it. */
  function publish(edits: string) {
    return asSuperuser(database, (client) =>
      client.query(`${edits}; SELECT game_rules.publish_rules('a test')`),
    );
  }

  return { address, database, superuser, newPlayer, publish };
}
