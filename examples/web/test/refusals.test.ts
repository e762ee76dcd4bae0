// The client's words for refusals that the database really makes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Refused } from '../client/api/http.ts';
import { Names } from '../client/game/names.ts';
import { explainError } from '../client/game/refusals.ts';
import { setClock } from '../demo/clock.ts';
import type { Problem } from '../server/schemas/common.ts';
import type { Name } from '../server/schemas/reads.ts';
import { request, startBackend } from './backend.ts';

const { address, newPlayer, superuser } = await startBackend({ demo: true });
const names = new Names((await request<Name[]>(`${address}/api/names`)).body);

test("each refusal has a player's words, and none of the log's", async () => {
  await setClock('2040-01-01 12:00:00+00');
  const player = await newPlayer();
  await player.act('start_exploration', { area: 'fallow_acre' });
  await player.act('fight_boss', { boss: 'old_turnip_tusk' });
  await player.act('lock_item', { item_id: 'oak_buckler' });
  await superuser.query("SELECT game_rules.disable_action('craft', 'a test')");
  const cases: [string, object, string][] = [
    ['enhance', { item_id: 'spoon' }, 'That is no longer there.'],
    ['enhance', { item_id: 'phoenix_amulet' }, 'It can go no higher.'],
    ['buy', { offer: 'rare_core', quantity: '999' }, 'You do not have enough for that.'],
    ['switch-mode', { to_mode: 'goddess' }, 'You have not unlocked that mode.'],
    ['fight-boss', { boss: 'old_turnip_tusk' }, 'You have done that already.'],
    ['fight-boss', { boss: 'maud_the_toll_queen' }, 'The Unstaked Scarecrow comes first.'],
    ['sell-item', { item_id: 'iron_longsword' }, 'Take the item off first.'],
    ['sell-item', { item_id: 'oak_buckler' }, 'A locked item stands in the way.'],
    ['start-exploration', { area: 'wallow_copse' }, 'Fallow Acre is under way.'],
    ['finish-exploration', {}, 'Fallow Acre is not over yet.'],
    ['craft', { recipe: 'smithy_sweepings' }, 'That is switched off for now.'],
    ['prestige', {}, 'You have not reached the goal yet.'],
    ['finish-quest', {}, 'That cannot be done right now.'],
    ['buy', { offer: 'rare_core', quantity: '0' }, 'The game could not accept that.'],
  ];

  for (const [action, body, words] of cases) {
    const problem = (await player.post(action, body)).body as Problem;

    assert.equal(explainError(new Refused(problem), names), words, problem.detail);
  }
});
