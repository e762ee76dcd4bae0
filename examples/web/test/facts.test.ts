// The screens show what a choice needs, and what they show is true.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator } from 'playwright-core';
import { setClock } from '../demo/clock.ts';
import type { State } from '../server/schemas/state.ts';
import { eventually } from './backend.ts';
import { button, card, goTo, notice, startBrowser } from './browser.ts';

const { newPlayer, open, publish } = await startBrowser({ demo: true });

await publish(`
  UPDATE game_rules_draft.resets SET threshold = 1;
  UPDATE game_rules_draft.modes SET quest_failure_first = 0.0004 WHERE key = 'base';
  UPDATE game_rules_draft.adventurers SET income = 0.08 WHERE key = 'willing_thrall';
  UPDATE game_rules_draft.upgrades SET cost = '{"gold": 1239999}' WHERE key = 'reliable_mule'`);

/** Waits until an element's text, taken as one line, has this in it. */
async function shows(element: Locator, text: string) {
  await eventually(async () => {
    const line = (await element.innerText()).replace(/\s+/g, ' ');
    return line.toLowerCase().includes(text.toLowerCase()) ? text : line;
  }, text);
}

test('a prestige lists what goes and what stays, and offers to collect first', async (t) => {
  await setClock('2040-01-01 12:00:00+00');
  const player = await newPlayer();
  await player.act('fight_boss', { boss: 'old_turnip_tusk' });
  await player.act('hire', { adventurer: 'poacher', quantity: 2 });
  await player.act('start_quest', { quest: 'rats_tithe_barn' });
  await player.act('start_exploration', { area: 'fallow_acre' });
  await setClock('2040-01-01 12:01:00+00');
  const page = await open(t, player, 'rebirth');
  const dialog = page.getByRole('dialog');
  const goes = dialog.getByRole('group', { name: 'What goes' });
  const stays = dialog.getByRole('group', { name: 'What stays' });

  await button(card(page, 'Prestige'), 'Preview').click();
  await shows(dialog, 'Rats in the Tithe Barn is waiting to be collected.');
  await dialog.getByText(/^Fallow Acre has [67]m.* to go\. You would lose it/).waitFor();
  for (const lost of ['Gold', 'Poacher ×2', 'Old Turnip-Tusk', 'under way Fallow Acre']) {
    await shows(goes, lost);
  }
  for (const kept of ['30 Rare Core', '+3 Iron Longsword']) await shows(stays, kept);
  assert.doesNotMatch(await goes.innerText(), /Rare Core|Longsword/);

  await button(dialog, 'Collect first').click();
  await notice(page, 'Back from Rats in the Tithe Barn.');
  await button(dialog, 'Collect first').waitFor({ state: 'detached' });
});

test("a price is written in full, and an adventurer's income has the mode's multiplier", async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'party');

  await shows(card(page, 'A Reliable Mule'), '1,239,999 Gold');

  await player.post('shortcuts/unlock-modes');
  await player.act('switch_mode', { to_mode: 'vampire' });
  await player.act('start_adventuring');
  await player.grant({ gold: 100_000 });
  await player.act('hire', { adventurer: 'willing_thrall', quantity: 10 });
  await page.reload();
  await shows(card(page, 'Willing Thrall'), '0.024/s');
  await shows(page.locator('.status-bar'), '0.24/s');
});

test('a journey has its chance, its drops and its timer on its card', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'adventure');
  const area = card(page, 'Fallow Acre');

  await shows(card(page, 'Rats in the Tithe Barn'), '99.96% chance');

  // Three rolls of 2 to 5 at 15% give shards 1 − 0.85³ of the time.
  await shows(area, 'Uncommon Shard 2–15 38.58% 60');
  await button(area, 'Explore').click();
  await shows(area, 'Time left');
  assert.equal(await button(area, 'Finish').isDisabled(), true);
});

test('gear has its stats before it is bought or crafted, and a material its sources', async (t) => {
  const player = await newPlayer();
  await player.grant({ hedge_iron: 2 });
  const page = await open(t, player, 'shop');
  const recipe = card(page, 'Stitching the Boar');

  await shows(card(page, 'Iron Longsword'), '40 Damage');
  await goTo(page, 'Crafting');
  await player.give('boarskin_jerkin');
  const armor = await player.ask(
    "SELECT armor FROM game_rules.inventory($1) WHERE item_id = 'boarskin_jerkin'",
  );
  await shows(recipe, `${armor} Armor`);
  await shows(recipe, 'Hedge Iron 3 2 (1 short)');
  await shows(recipe, 'Hedge Iron from Fallow Acre (Barleywick Vale)');
});

test('the daily challenges say when they turn over', async (t) => {
  await setClock('2040-01-01 21:29:30+00');
  const page = await open(t, await newPlayer(), 'goals');

  await shows(page.getByRole('region', { name: 'Daily challenges' }), 'New ones in 2h 30m');
});

test("the odds of quests are grouped by mode and zone, and open on the player's own", async (t) => {
  const player = await newPlayer();
  await player.post('shortcuts/unlock-modes');
  await player.act('switch_mode', { to_mode: 'vampire' });
  const page = await open(t, player, 'odds');
  const quests = page.getByRole('region', { name: 'Quests' });
  const zone = quests.getByRole('combobox');

  assert.equal(await zone.locator('[label="Vampire Mode"] :checked').innerText(), 'Shutterby');
  assert.equal(await zone.locator('optgroup').count(), 3);
  await zone.selectOption({ label: 'Barleywick Vale' });
  await shows(quests, 'Rats in the Tithe Barn');
  assert.equal(await quests.getByRole('row', { name: 'Succeeded' }).count(), 4);
});

test('the history names items that are gone or in another mode, and what was done', async (t) => {
  const player = await newPlayer();
  await player.post('shortcuts/unlock-modes');
  await player.give('warden_plate', {
    item_id: 'spare',
    bonus_properties: [{ property: 'max_health', value: 20 }],
  });
  await player.act('fight_boss', { boss: 'old_turnip_tusk' });
  await player.act('reforge_item', { item_id: 'spare' });
  await player.act('equip_item', { item_id: 'spare' });
  await player.act('enhance_item', { item_id: 'oak_buckler' });
  await player.act('sell_item', { item_id: 'oak_buckler' });
  await player.act('prestige');
  await player.act('switch_mode', { to_mode: 'vampire' });
  const page = await open(t, player, 'history');
  const history = page.getByRole('list');

  await shows(history, 'Switch mode Entered Vampire Mode');
  await shows(history, 'Prestige Old Turnip-Tusk was reset');
  await shows(history, 'Sell item +1 Oak Buckler was sold');
  await shows(history, 'Enhance item Oak Buckler +0 → +1');
  await shows(history, 'Warden Plate put on');
  await shows(history, 'Reforge item Warden Plate: +20 Maximum Health → +');
  assert.doesNotMatch(await history.innerText(), /An item|Barleywick Vale is open/);
});

test('the history names every upgrade, tells a loss from a gift, and opens a long entry', async (t) => {
  await publish(`
    UPDATE game_rules_draft.upgrades SET cost = '{"gold": 1}' WHERE kind <> 'upgrade'`);
  const player = await newPlayer();
  const { options } = (await player.get<State>('state')).body;
  const rebirthUpgrades = options.filter(({ kind }) => kind.endsWith('_upgrade'));
  for (const { key } of rebirthUpgrades) await player.act('buy_upgrade', { upgrade: key });
  await player.act('destroy_item', { item_id: 'oak_buckler' });
  await player.act('apotheosis');
  const page = await open(t, player, 'history');
  const history = page.getByRole('list');
  const reset = history.getByRole('listitem').first();

  assert.equal(new Set(rebirthUpgrades.map(({ kind }) => kind)).size, 2);
  for (const { name } of rebirthUpgrades) await shows(history, `Buy upgrade ${name}`);
  await shows(history, 'Grant item Received Oak Buckler');
  await shows(history, 'Destroy item Oak Buckler was destroyed');

  assert.doesNotMatch(await reset.innerText(), /Warden Plate/);
  await button(reset, /^\d+ more$/).click();
  await shows(reset, '+1 Warden Plate was destroyed');
  for (const { name } of rebirthUpgrades) await shows(reset, `${name} was reset`);
  await button(reset, 'Fewer').click();
  await button(reset, /^\d+ more$/).waitFor();
  await page.setViewportSize({ width: 360, height: 740 });
});
