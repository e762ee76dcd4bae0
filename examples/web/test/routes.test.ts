import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setClock } from '../demo/clock.ts';
import type { Bonuses } from '../server/schemas/common.ts';
import type { Entry, Name, Odds, Offer } from '../server/schemas/reads.ts';
import type { State } from '../server/schemas/state.ts';
import { assertProblem, request, startBackend } from './backend.ts';

const { address, newPlayer } = await startBackend();
const sword = { item_id: 'iron_longsword' };

async function swordOwner(enhancement_level = 0) {
  const player = await newPlayer();

  await player.give('iron_longsword', { enhancement_level });
  await player.grant({ gold: 600, uncommon_shard: 5 });
  return player;
}

test('enhancing returns the success and the new level, and charges the cost', async () => {
  const player = await swordOwner();
  const reply = await player.post('enhance', sword);

  assert.equal(reply.status, 200);
  assert.deepEqual(reply.body, { success: true, new_enhancement_level: 1 });
  assert.equal(await player.balance('gold'), '100');
});

test('enhancing at +5 is 409', async () => {
  const player = await swordOwner(5);

  assertProblem(await player.post('enhance', sword), 409, 'max_level');
});

test('too few materials is 422, says what is missing, and takes nothing', async () => {
  const player = await swordOwner(1);
  const reply = await player.post('enhance', sword);

  assertProblem(reply, 422, 'insufficient_resources');
  assert.match(String(reply.body.detail), /1400 gold, 2 rare_core, 5 uncommon_shard/);
  assert.match(String(reply.body.hint), /Nothing was taken/);
  assert.equal(reply.body.reason, 'cannot_pay');
  assert.equal(await player.balance('gold'), '600');
});

test('an item that has changed since its quote is 409', async () => {
  const player = await swordOwner();

  assertProblem(await player.post('enhance', { ...sword, expected_seq: '9' }), 409, 'stale_state');
});

test('reforging returns the bonus properties that the item now has', async () => {
  const player = await newPlayer();
  await player.give('warden_plate');
  await player.grant({ gold: 1000, rare_core: 3 });

  const { body } = await player.post('reforge', { item_id: 'warden_plate' });
  const stored = await player.ask('SELECT bonus_properties FROM game_rules.inventory($1)');

  assert.deepEqual(body, { new_bonus_properties: JSON.parse(stored ?? '') as Bonuses });
  assert.equal(body.new_bonus_properties.length, 2);
  assert.equal(await player.balance('gold'), '0');
});

test('reforging a common item is 422', async () => {
  const player = await swordOwner();

  assertProblem(await player.post('reforge', sword), 422, 'not_eligible');
});

test('a repeated Idempotency-Key gives the first result, and charges once', async () => {
  const player = await swordOwner();
  const key = { 'Idempotency-Key': 'tap-1' };
  const tries = await Promise.all([1, 2, 3].map(() => player.post('enhance', sword, key)));
  const replayed = tries.map(({ headers }) => headers.get('idempotent-replayed'));

  for (const { body } of tries) assert.deepEqual(body, { success: true, new_enhancement_level: 1 });
  assert.deepEqual(replayed.sort(), ['false', 'true', 'true']);
  assert.equal(await player.balance('gold'), '100');
  assert.equal(
    await player.ask('SELECT max(request_id) FROM game_rules.journal_entries($1)'),
    'tap-1',
  );
  assertProblem(await player.post('reforge', sword, key), 409, 'request_conflict');
});

test('amounts past 2^53 stay exact, both ways', async () => {
  const player = await newPlayer();
  await player.grant({ uncommon_shard: 9007199254740993n });

  const state = await player.get<State>('state');
  const sale = await player.post('sell', { offer: 'uncommon_shard', quantity: '9007199254740993' });
  const history = await player.get<Entry[]>('history');

  assert.deepEqual(state.body.balances, { uncommon_shard: '9007199254740993' });
  assert.deepEqual(sale.body, { price: '450359962737049650' });
  assert.deepEqual(history.body[0]?.moved, {
    gold: '450359962737049650',
    uncommon_shard: '-9007199254740993',
  });
});

test('bad input is a problem that names its cause', async () => {
  const player = await swordOwner();
  const cases: [string, object | string, number, string][] = [
    ['enhance', {}, 400, 'invalid_request'],
    ['enhance', '{"item_id":', 400, 'invalid_request'],
    ['enhance%', sword, 400, 'invalid_request'],
    ['adjust-stat', { stat: 'wisdom', delta: 2 ** 70 }, 400, 'invalid_argument'],
    ['enhance', { item_id: 'a\0b' }, 400, 'invalid_argument'],
    ['enhance', { item_id: "it's not mine" }, 404, 'not_found'],
    ['buy', { offer: 'rare_core', quantity: 2 }, 400, 'invalid_request'],
    ['buy', { offer: 'rare_core', quantity: '0' }, 400, 'invalid_argument'],
    ['buy', { offer: 'rare_core', quantity: '9'.repeat(20) }, 422, 'out_of_range'],
    ['switch-mode', { to_mode: 'goddess' }, 403, 'mode_locked'],
    ['grant-resources', {}, 404, 'no_route'],
  ];

  for (const [path, body, status, code] of cases) {
    assertProblem(await player.post(path, body), status, code);
  }
  const withKey = (key: string) => player.post('enhance', sword, { 'Idempotency-Key': key });

  assertProblem(await withKey(''), 400, 'invalid_argument');
  assertProblem(await withKey('k'.repeat(129)), 413, 'limit_exceeded');
});

test('an attribute changes, and can be undone for 5 seconds', async (t) => {
  const player = await newPlayer();
  t.after(() => setClock(''));
  await setClock('2040-01-01 12:00:00+00');

  const first = await player.post('adjust-stat', { stat: 'wisdom', delta: 1 });
  const second = await player.post('adjust-stat', { stat: 'wisdom', delta: 1 });
  assert.equal(second.body.new_value, 12);
  assert.equal(second.body.undo_until, '2040-01-01T12:00:05.000Z');
  assert.equal(
    (await player.post('undo-stat-change', { seq: second.body.seq })).body.new_value,
    11,
  );

  await setClock('2040-01-01 12:00:06+00');
  assertProblem(
    await player.post('undo-stat-change', { seq: first.body.seq }),
    410,
    'undo_expired',
  );
});

test('no route changes dignity, or undoes a loss of it', async (t) => {
  const player = await newPlayer();
  t.after(() => setClock(''));
  await setClock('2040-01-01 12:00:00+00');
  await player.act('adjust_stat', { stat: 'dignity', delta: -300 });

  const change = await player.post('adjust-stat', { stat: 'dignity', delta: 1 });
  assertProblem(change, 403, 'read_only_stat');
  assertProblem(await player.post('undo-stat-change', { seq: '1' }), 403, 'read_only_stat');
  assert.equal(await player.stat('dignity'), '-300');
  assert.equal((await player.get<State>('state')).body.dignity_rank, 'dreadful');
});

test('the state quotes each item', async () => {
  const player = await swordOwner(3);
  const [item] = (await player.get<State>('state')).body.items;

  assert.equal(item?.display_name, '+3 Iron Longsword');
  assert.equal(item.damage, '46');
  assert.equal(item.enhance.chance, '0.4');
  assert.deepEqual(item.enhance.missing, {
    gold: '14400',
    prismatic_essence: '2',
    rare_core: '10',
  });
  assert.equal(item.reforge.eligible, false);
});

test('the shop quotes a quantity', async () => {
  const player = await newPlayer();
  const { body } = await player.get<Offer[]>('shop?quantity=10');
  const shards = body.find(({ offer }) => offer === 'uncommon_shard');

  assert.deepEqual([shards?.purchase.price, shards?.sale?.price], ['1000', '500']);
});

test('the history comes in pages, newest first', async () => {
  const player = await swordOwner();
  const actionsOf = async (path: string) =>
    (await player.get<Entry[]>(path)).body.map(({ action }) => action);

  assert.deepEqual(await actionsOf('history'), ['grant_resources', 'grant_item']);
  assert.deepEqual(await actionsOf('history?before_seq=2'), ['grant_item']);
});

test('names and odds need no session', async () => {
  const names = await request<Name[]>(`${address}/api/names`);
  const odds = await request<Odds[]>(`${address}/api/odds`);
  const steps = odds.body.filter(
    ({ kind, outcome }) => kind === 'enhance' && outcome === 'enhanced',
  );

  assert.equal(names.body.find(({ key }) => key === 'very_rare')?.name, 'Very Rare');
  assert.deepEqual(
    steps.map(({ chance }) => Number(chance)),
    [1, 0.8, 0.6, 0.4, 0.2],
  );
});
