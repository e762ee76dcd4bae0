import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator } from 'playwright-core';
import { eventually } from './backend.ts';
import { button, card, goTo, notice, startBrowser, styleOf } from './browser.ts';

const { newPlayer, open, publish } = await startBrowser();

async function costRows(dialog: Locator) {
  const rows = await dialog.locator('tbody tr').allInnerTexts();

  return rows.map((row) => row.replace(/\s+/g, ' ').trim());
}

test('Enhance shows cost against what is owned, chance and level, and then enhances', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword');
  await player.grant({ gold: 3000, uncommon_shard: 15 });
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(card(page, 'Iron Longsword'), 'Enhance').click();
  await eventually(() => costRows(dialog), ['Gold 500 3,000', 'Uncommon Shard 5 15']);
  assert.match(await dialog.innerText(), /Current level: \+0\s+Chance of \+1\s+100%/);
  assert.match(await dialog.innerText(), /It adds\s+\+2 Damage[^]*keeps the level\.\s+Close/i);

  await button(dialog, 'Enhance').click();
  await dialog.getByText('Success! Current level: +1').waitFor();
  await eventually(
    () => costRows(dialog),
    ['Gold 2,000 2,500', 'Rare Core 2 0 (2 short)', 'Uncommon Shard 10 10'],
  );
  assert.match(await dialog.innerText(), /Chance of \+2\s+80%/);
  assert.equal(await button(dialog, 'Enhance').isDisabled(), true);
});

test('only eligible items offer Enhance and Reforge, and the glow grows with the level', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword', { enhancement_level: 3 });
  await player.give('warden_plate', { enhancement_level: 5 });
  await player.give('copper_ring');
  const page = await open(t, player, 'inventory');
  const items = ['Copper Ring', '+3 Iron Longsword', '+5 Warden Plate'].map((name) =>
    card(page, name),
  );

  const offers = await Promise.all(
    items.map((item) => button(item, /Enhance|Reforge/).allInnerTexts()),
  );
  assert.deepEqual(offers, [[], ['Enhance'], ['Reforge']]);

  const shadows = await Promise.all(
    items.map((item) => styleOf(item.locator('.tile'), 'box-shadow')),
  );
  const [none = NaN, some = NaN, most = NaN] = shadows.map((s) =>
    Number(/(\S+)px \S+$/.exec(s)?.[1]),
  );
  assert.ok(none === 0 && some > none && most > some, shadows.join('; '));
});

test('Reforge shows cost, bonuses and a warning, and then the new bonuses', async (t) => {
  const player = await newPlayer();
  await player.give('warden_plate', {
    bonus_properties: [{ property: 'max_health', value: 20 }],
  });
  await player.grant({ gold: 9007199254740993n, rare_core: 4 });
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(page, 'Reforge').click();
  await eventually(() => costRows(dialog), ['Gold 1,000 9Qa', 'Rare Core 3 4']);
  await dialog.getByTitle('9,007,199,254,740,993').waitFor();
  assert.match(
    await dialog.innerText(),
    /Current bonuses\s+\+20 Maximum Health[^]*result is random/,
  );

  await button(dialog, 'Reforge').click();
  await dialog.getByText('New bonuses').waitFor();
  const rolled = await player.ask(`
    SELECT format('+%s %s', bonus_properties #> '{0, value}', name)
    FROM game_rules.inventory($1), game_rules.names()
    WHERE kind = 'property' AND key = bonus_properties #>> '{0, property}'`);
  assert.deepEqual(await dialog.getByRole('listitem').allInnerTexts(), [rolled]);
  assert.equal(await player.balance('rare_core'), '1');
});

test('outside the demo a visitor finds no shortcuts and no items', async (t) => {
  const page = await open(t, null, 'inventory');

  await page.getByText('No items yet.').waitFor();
  assert.equal(await page.getByText('Demo shortcuts').count(), 0);
});

test('equipping updates the totals', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword', { enhancement_level: 3 });
  const page = await open(t, player, 'inventory');
  const damage = () => page.locator('.totals div', { hasText: 'Damage' }).locator('dd').innerText();

  assert.equal(await damage(), '0');
  await button(page, 'Equip').click();
  await eventually(damage, '46');
  await button(page, 'Unequip').click();
  await eventually(damage, '0');
});

test('a lost reply is retried with the same key, and charges once', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword');
  await player.grant({ gold: 10_000, uncommon_shard: 50, rare_core: 10 });
  const page = await open(t, player, 'inventory');
  const keys: (string | undefined)[] = [];

  await page.route('**/enhance', async (route) => {
    const response = await route.fetch();

    keys.push(route.request().headers()['idempotency-key']);
    await (keys.length === 1 ? route.abort('connectionreset') : route.fulfill({ response }));
  });
  await button(page, 'Enhance').click();
  await button(page.getByRole('dialog'), 'Enhance').click();
  await page.getByText('Success! Current level: +1').waitFor();

  assert.equal(typeof keys[0], 'string');
  assert.deepEqual(keys, [keys[0], keys[0]]);
  assert.equal(await player.balance('gold'), '9500');
});

test('an item can be enhanced by keyboard alone, and the focus comes back', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword');
  await player.grant({ gold: 500, uncommon_shard: 5 });
  const page = await open(t, player, 'adventure');
  const focused = () => page.evaluate(() => document.activeElement?.textContent);

  async function choose(text: string) {
    for (let tabs = 0; tabs < 40; tabs++) {
      await page.keyboard.press('Tab');
      if ((await focused()) === text) return page.keyboard.press('Enter');
    }
    assert.fail(`Tab does not reach ${text}`);
  }

  await choose('Inventory');
  await card(page, 'Iron Longsword').waitFor();
  await choose('Enhance');
  await page.getByRole('dialog').waitFor();
  await choose('Enhance');
  await page.getByText('Success!').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal(await focused(), 'Enhance');
});

test('an item named with HTML stays text', async (t) => {
  const name = '<img src=x><b>Sword</b> &amp;';
  await publish(`
    INSERT INTO game_rules_draft.item_templates (key, name, slot, rarity, damage)
    VALUES ('marked_up', '${name}', 'main_hand', 'common', 1)`);
  const player = await newPlayer();
  await player.give('marked_up');
  const page = await open(t, player, 'history');

  await page.getByText(name).waitFor();
  await goTo(page, 'Inventory');
  await button(card(page, name), 'Enhance').click();
  assert.equal(await page.getByRole('dialog').locator('h3').textContent(), name);
  assert.equal(await page.locator('img').count(), 0);
});

test("a game's own attributes are shown, on an item with no slot and no rarity", async (t) => {
  await publish(`
    INSERT INTO game_rules_draft.attributes (key, name, adds_up) VALUES ('uses', 'Uses Left', false);
    INSERT INTO game_rules_draft.item_templates (key, name, attributes)
    VALUES ('wand', 'Wand', '{"uses": 7}')`);
  const player = await newPlayer();
  await player.give('wand');
  const page = await open(t, player, 'inventory');

  assert.match(await card(page, 'Wand').innerText(), /^Wand\s+7 Uses Left/);
  assert.equal(await button(page, 'Equip').isDisabled(), true);
});

test('an open dialog follows a publish, and tells of a failed attempt', async (t) => {
  const player = await newPlayer();
  await player.give('iron_longsword', { enhancement_level: 4 });
  await player.grant({ legendary_spark: 9 });
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(page, 'Enhance').click();
  await dialog.getByText('20%').waitFor();
  await publish(`
    UPDATE game_rules_draft.resources SET name = 'Ember' WHERE key = 'legendary_spark';
    UPDATE game_rules_draft.enhancement_levels
    SET chance = 0.000001, cost = '{"legendary_spark": 7}', on_failure = 'downgrade'
    WHERE level = 5`);
  await eventually(() => costRows(dialog), ['Ember 7 9']);
  assert.match(await dialog.innerText(), /0\.0001%[^]*lowers the level by 1\./);

  await button(dialog, 'Enhance').click();
  await dialog.getByText('The attempt failed. Current level: +3').waitFor();
});

test('the focus goes to the card when its Enhance button is gone', async (t) => {
  await publish(`
    UPDATE game_rules_draft.enhancement_levels SET chance = 1, cost = '{"gold": 1}' WHERE level = 5`);
  const player = await newPlayer();
  await player.give('iron_longsword', { enhancement_level: 4 });
  await player.grant({ gold: 1 });
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(page, 'Enhance').click();
  await button(dialog, 'Enhance').click();
  await dialog.getByText('It can go no higher.').waitFor();
  await page.keyboard.press('Escape');
  await card(page, '+5 Iron Longsword').and(page.locator(':focus')).waitFor();
});

test('the chance of losing the item is told before, and the loss afterwards', async (t) => {
  await publish(`
    UPDATE game_rules_draft.enhancement_levels
    SET chance = 0.000001, cost = '{"gold": 1}', destroy_chance = 0.999999 WHERE level = 4`);
  const player = await newPlayer();
  await player.give('iron_longsword', { enhancement_level: 3 });
  await player.grant({ gold: 1 });
  const page = await open(t, player, 'inventory');

  await button(page, 'Enhance').click();
  await page.getByText('99.99% of failures destroy the item.').waitFor();
  await button(page.getByRole('dialog'), 'Enhance').click();
  await notice(page, 'Iron Longsword was destroyed.');
  await goTo(page, 'History');
  await page.getByRole('listitem').getByText('+3 Iron Longsword was destroyed').waitFor();
});
