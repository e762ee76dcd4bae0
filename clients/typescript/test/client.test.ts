// test/packages/clients.pl runs this against the installed package, and sets up its servers.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import {
  type Client,
  createClient,
  createTransactionClient,
  newRequestId,
  type Options,
  OutcomeUnknown,
  parse,
  stringify,
} from 'game-rules';
import pg from 'pg';

const pools: pg.Pool[] = [];

function connect(config?: pg.PoolConfig, options?: Options) {
  const pool = new pg.Pool({ max: 4, ...config });

  pools.push(pool);
  return createClient(pool, options);
}

const game = connect();
const range = (length: number) => Array.from({ length }, (_, i) => i);

after(() => Promise.all(pools.map((pool) => pool.end())));

async function hero(client = game) {
  const character_id = `o'neil "$1" \\ é😀 ${newRequestId()}`;

  assert.equal(await client.create_character({ character_id }), true);
  return character_id;
}

const heroes = (count: number, client = game) => Promise.all(range(count).map(() => hero(client)));
const gold = (character_id: string, client = game) =>
  client.balance({ character_id, resource: 'gold' });
const grant = (character_id: string, more = {}, client: Pick<Client, 'grant_resources'> = game) =>
  client.grant_resources({ character_id, resources: { gold: 1 }, ...more });

/** Do something in a transaction, which is then rolled back. */
async function inTransaction(work: (connection: pg.Client) => Promise<void>, database?: string) {
  const connection = new pg.Client({ database });

  await connection.connect();
  await connection.query('BEGIN');
  await work(connection).finally(() => connection.end());
}

test('amounts keep all 64 bits, in columns and in documents', async () => {
  const character_id = await hero();
  const most = 2n ** 63n - 1n;

  await grant(character_id, { resources: { gold: String(most - 1n) } });
  const { balances, changed } = await grant(character_id);
  assert.deepEqual([balances, changed[character_id]?.balances], [{ gold: most }, { gold: most }]);
  assert.equal(await gold(character_id), most);

  const spent = await game.spend_resources({ character_id, resources: { gold: most - 2n } });
  assert.deepEqual(spent.balances, { gold: 2n });
  assert.deepEqual(await game.query('SELECT $1::int8 a, to_jsonb($1::int8) b', [most]), [
    { a: most, b: most },
  ]);

  const document = `{"__proto__":[${most},0.25,"-1 \\" 2"]}`;
  assert.equal(stringify(parse(document)), document);
  assert.deepEqual(
    ['12345678901234.123456', '[0.5]', '[0.50]', '[1e2]', '[-9007199254740993]'].map(parse),
    ['12345678901234.123456', [0.5], [0.5], [100], [-9007199254740993n]],
  );
});

test('results have the types that they declare', async () => {
  const [character_id = '', friend = ''] = await heroes(2);

  await grant(character_id, { resources: { gold: 500, uncommon_shard: 20 } });
  await game.grant_item({ character_id, template: 'warden_plate', item_id: 7 });
  const { changed, ...result } = await game.enhance_item({ character_id, item_id: 7 });
  assert.deepEqual(
    [result.new_enhancement_level, result.chance, result.seq, changed[character_id]?.level],
    [1, '1', 3n, 1],
  );
  const item = changed[character_id]?.items['7'];
  assert.deepEqual(
    [item?.enhancement_level satisfies number | undefined, item?.expires_at],
    [1, null],
  );

  const party = await game.award_kill({
    character_ids: [character_id, friend],
    monster_level: 1,
    xp: 10,
  });
  assert.deepEqual(
    party.map((member) => member.changed[member.character_id]?.last_seq),
    [4n, 1n],
  );

  const state = await game.character_state({ character_id });
  assert.deepEqual([state.last_seq, state.experience.level, state.bag.items], [4n, 1, 1]);
  assert.ok(state.as_of instanceof Date);

  const [quote] = await game.action_quotes({ character_id });
  assert.ok(quote);
  assert.deepEqual(quote.modifiers, state.modifiers.map(({ key }) => key) satisfies string[]);
  await game.perform_action({
    character_id,
    action: quote.action,
    expected_modifiers: quote.modifiers,
    expected_cost: quote.cost,
  });

  const [entry] = await game.journal_entries({ character_id, since: new Date(0), max_rows: 1 });
  assert.ok(Math.abs(Number(entry?.recorded_at) - Date.now()) < 60_000);
  assert.match(entry?.request_id ?? '', /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[89ab][\da-f-]{16}$/);
  assert.deepEqual([await game.jobs({ character_id }), await game.rules_version()], [[], 2]);
});

test('a refusal has its reason and details, and is that of one call alone', async () => {
  const character_id = await hero();
  const invalid = { name: 'Refusal', sqlstate: 'RG002', reason: 'invalid_argument' };

  await Promise.all([
    assert.rejects(game.spend_resources({ character_id, resources: { gold: 5 } }), {
      name: 'Refusal',
      code: 'insufficient_resources',
      http_status: 422,
      reason: 'cannot_pay',
      hint: /\w/,
      details: { character_id, missing: { gold: 5n }, needed: { gold: 5n } },
    }),
    assert.rejects(grant(character_id, { expected_last_seq: 9 }), { reason: 'not_as_expected' }),
    assert.rejects(grant(character_id, { resources: { gold: 2 ** 53 } }), invalid),
    assert.rejects(grant(character_id, { reason: '\0' }), invalid),
    assert.rejects(grant(character_id, { reason: '\ud800' }), invalid),
    assert.rejects(game.history({ character_id, max_rows: 2n ** 40n }), invalid),
    assert.rejects(gold('nobody'), {
      reason: 'no_such_character',
      details: { character_id: 'nobody' },
    }),
    assert.rejects(grant(character_id, {}, connect({ user: 'reader' })), {
      name: 'CallFailed',
      reason: 'not_permitted',
    }),
    grant(character_id),
  ]);
  assert.equal(await gold(character_id), 1n);
});

test('an argument that is undefined, misspelt, missing or one too many is an error', async () => {
  const character_id = await hero();

  for (const wrong of [
    { request_id: undefined },
    { requestId: 'a' },
    { resources: { gold: undefined } },
    { resources: new Map([['gold', 1]]) },
  ]) {
    await assert.rejects(grant(character_id, wrong), TypeError);
  }
  // @ts-expect-error The compiler knows too.
  await assert.rejects(game.buy({ character_id }), /buy needs offer/);
  const gift = { character_id, resources: { gold: 1 } };
  // @ts-expect-error A request id that was dropped would let a retry pay twice.
  await assert.rejects(game.grant_resources(gift, { request_id: 'a' }), /takes one object/);
  // @ts-expect-error Arguments go by name.
  await assert.rejects(game.buy(character_id), /takes one object/);
  // @ts-expect-error Values go in an array.
  await assert.rejects(game.query('SELECT $1', 'a'), /one array of values/);
  assert.equal(await gold(character_id), 0n);
});

test('concurrent calls share statements, and keep their order', async () => {
  const ids = await heroes(30);
  const results = await Promise.all(range(10).flatMap(() => ids.map((id) => grant(id))));

  assert.deepEqual(
    results.map(({ seq }) => Number(seq)),
    range(10).flatMap((round) => ids.map(() => round + 1)),
  );
  assert.deepEqual(
    await game.query(
      'SELECT count(DISTINCT xmin::text) FROM game_rules_data.journal WHERE character_id = ANY ($1)',
      [ids],
    ),
    [{ count: 10n }],
  );
});

test('a locked character holds up only the calls that come after its own', async () => {
  const [locked = '', partner = '', other = ''] = await heroes(3);
  const resources = { gold: 1 };
  let waiting: Promise<{ seq: bigint }[]> = Promise.resolve([]);

  await inTransaction(async (connection) => {
    await grant(locked, {}, createTransactionClient(connection));
    waiting = Promise.all([
      grant(locked),
      game.transfer_resources({ character_id: locked, to_character_id: partner, resources }),
      game.spend_resources({ character_id: partner, resources }),
    ]);
    await grant(other);
    await grant(other);
    assert.equal(await gold(locked), 0n);
    await assert.rejects(grant(locked, {}, connect({}, { retryFor: 0 })), {
      name: 'CallFailed',
      reason: 'busy',
    });
  });
  assert.deepEqual(
    (await waiting).map(({ seq }) => seq),
    [1n, 2n, 2n],
  );
});

test('a call that makes its batch fail takes no other with it', async () => {
  const [culprit = '', other = ''] = await heroes(2);

  await Promise.all([
    grant(other),
    assert.rejects(grant(culprit, { reason: 'fault: error' }), { name: 'CallFailed' }),
    grant(culprit),
  ]);
  await grant(culprit, { reason: 'fault: conflict twice' });
  await grant(culprit, { reason: 'fault: disconnect twice' });
  assert.deepEqual([await gold(culprit), await gold(other)], [3n, 1n]);
});

test('a call that got no reply is told from one that was never sent', async () => {
  const character_id = await hero();
  const slow = { reason: 'fault: slow' };
  const hasty = connect({}, { retryFor: 0, replyTimeout: 1000 });

  await gold(character_id, hasty);
  const error = await grant(character_id, slow, hasty).catch((error: unknown) => error);
  assert.ok(error instanceof OutcomeUnknown);
  assert.ok((await grant(character_id, { ...slow, request_id: error.request_id })).replayed);

  await assert.rejects(grant(character_id, {}, connect({ port: 1 }, { retryFor: 100 })), {
    name: 'CallFailed',
  });
  await assert.rejects(game.query('SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)'), {
    name: 'OutcomeUnknown',
  });
  assert.equal(await gold(character_id), 1n);
});

test('tries that time out do not stay on the server', async () => {
  for (const way of [{}, { port: 6432, database: 'pooled' }, { database: 'router' }]) {
    const ids = await heroes(20, connect(way));
    const hasty = connect({ max: 1, ...way }, { replyTimeout: 200, retryFor: 1000 });

    await inTransaction(
      async (connection) => {
        await connection.query('LOCK game_rules_data.characters');
        await assert.rejects(Promise.all(ids.map((id) => grant(id, {}, hasty))));
        await hasty.drain();
        await sleep(500);
        assert.deepEqual(await game.query('SELECT pid FROM pg_locks WHERE NOT granted'), []);
      },
      way.database === 'router' ? 'shard0' : undefined,
    );
  }
});

test('a lost reply does not move a refused call behind a later one', async () => {
  const character_id = await hero();
  const hasty = connect({}, { replyTimeout: 1000 });

  await Promise.all([
    assert.rejects(hasty.spend_resources({ character_id, resources: { gold: 1 } }), {
      reason: 'cannot_pay',
    }),
    grant(character_id, { reason: 'fault: slow' }, hasty),
  ]);
  assert.equal(await gold(character_id), 1n);
});

test("calls join the caller's transaction, which a refused action leaves open", async () => {
  const character_id = await hero();

  await inTransaction(async (connection) => {
    const inside = createTransactionClient(connection);

    await grant(character_id, {}, inside);
    await assert.rejects(inside.spend_resources({ character_id, resources: { gold: 2 } }), {
      reason: 'cannot_pay',
    });
    assert.equal(await inside.balance({ character_id, resource: 'gold' }), 1n);
  });
  assert.equal(await gold(character_id), 0n);
});

test('every call is applied once and in order across restarts, by every way in', async () => {
  const clients = [
    game,
    connect({ port: 6432, database: 'pooled' }),
    connect({ database: 'router' }),
  ];
  const run = { stopped: false };

  async function play(client: Client, character_id: string) {
    let made = 0n;

    for (let last = false; !last;) {
      last = run.stopped;
      const results = await Promise.all(range(3).map(() => grant(character_id, {}, client)));

      for (const { seq } of results) assert.equal(seq, ++made);
      assert.equal(await gold(character_id, client), made);
    }
  }

  async function restart() {
    try {
      for (const mode of ['immediate', 'fast']) {
        await sleep(1000);
        await promisify(execFile)(process.env.RESTART ?? '', [mode]);
      }
    } finally {
      run.stopped = true;
    }
  }

  const teams = await Promise.all(clients.map((client) => heroes(20, client)));
  await Promise.all([
    restart(),
    ...clients.flatMap((client, i) => teams[i]?.map((id) => play(client, id)) ?? []),
  ]);
  for (const client of clients) assert.deepEqual(await client.audit(), []);
});
