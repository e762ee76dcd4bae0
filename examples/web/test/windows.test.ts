// A tap is held to what its window showed, whatever has happened in another.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { setClock } from '../demo/clock.ts';
import type { Hire } from '../server/schemas/reads.ts';
import { button, card, goTo, keepStale, notice, startBrowser } from './browser.ts';

const { newPlayer, open, publish } = await startBrowser({ demo: true });
const CHANGED = 'Something changed just now. Look again first.';
const BEFORE_DEARTH = '2040-12-31 23:59:00+00';
const IN_DEARTH = '2041-01-01 00:00:00+00';

// A modifier moves prices with no publish and no entry in the journal.
await publish(`
  UPDATE game_rules_draft.resets SET threshold = 1;
  UPDATE game_rules_draft.upgrades SET cost = '{"gold": 11}' WHERE kind = 'upgrade';
  UPDATE game_rules_draft.recipes SET cost = '{"gold": 12}', may_gain = true;
  INSERT INTO game_rules_draft.modifiers (key, name, target, factor, starts_at)
  VALUES ('dearth', 'Dearth', 'cost', 2, '${IN_DEARTH}')`);

function confirm(page: Page, label: string) {
  return button(page.getByRole('dialog'), label).click();
}

function refusal(page: Page) {
  return page.getByRole('dialog').getByRole('alert').getByText(CHANGED).waitFor();
}

for (const quantity of [1, 10]) {
  test(`hiring ${quantity} costs the price on screen, or nothing`, async (t) => {
    await setClock(BEFORE_DEARTH);
    const player = await newPlayer();
    await player.grant({ gold: 1_000_000 });
    const page = await open(t, player, 'party');
    const quotes = `hires?mode=base&quantity=${quantity}`;
    const hire = button(card(page, 'Poacher'), /^Hire/);

    await button(page, `×${quantity}`).click();
    await hire.click({ trial: true });
    await keepStale(page, player, quotes);
    await player.act('hire', { adventurer: 'poacher' });
    const gold = Number(await player.balance('gold'));

    await hire.click();
    await notice(page, `Hire (Poacher) was refused. ${CHANGED}`);
    assert.equal(Number(await player.balance('gold')), gold);

    const { body } = await player.get<Hire[]>(quotes);
    const price = Number(body.find((quote) => quote.adventurer === 'poacher')?.terms.cost?.gold);
    await card(page, 'Poacher')
      .getByText(`${price.toLocaleString('en')} Gold`)
      .waitFor();
    await hire.click();
    await page.getByText(`${quantity + 1} hired`).waitFor();
    assert.equal(Number(await player.balance('gold')), gold - price);
  });
}

test('the shop does not charge a price that has risen', async (t) => {
  await setClock(BEFORE_DEARTH);
  const player = await newPlayer();
  const page = await open(t, player, 'shop');

  await keepStale(page, player, 'shop?mode=base&quantity=1');
  await card(page, 'Rare Core').waitFor();
  await setClock(IN_DEARTH);
  await button(card(page, 'Rare Core'), 'Buy').click();
  await notice(page, `Buy (Rare Core) was refused. ${CHANGED}`);
  assert.equal(await player.balance('gold'), '40000');
});

test('nor does enhancing', async (t) => {
  await setClock(BEFORE_DEARTH);
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');

  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await keepStale(page, player);
  await setClock(IN_DEARTH);
  await confirm(page, 'Enhance');
  await refusal(page);
  assert.equal(await player.balance('gold'), '40000');
});

test('every other purchase is sent with the cost that its quote has', async (t) => {
  await setClock(BEFORE_DEARTH);
  const player = await newPlayer();
  const page = await open(t, player, 'party');

  async function expectedCost(action: string, target: Locator) {
    const [sent] = await Promise.all([page.waitForResponse(`**/${action}`), target.click()]);

    assert.equal(sent.status(), 200);
    return (sent.request().postDataJSON() as { expected_cost: unknown }).expected_cost;
  }

  const upgrade = button(card(page, 'Tavern Noticeboard'), 'Buy');
  assert.deepEqual(await expectedCost('buy-upgrade', upgrade), { gold: '11' });
  await goTo(page, 'Crafting');
  const craft = button(card(page, 'Stitching the Boar'), 'Craft');
  assert.deepEqual(await expectedCost('craft', craft), { gold: '12' });
  await goTo(page, 'Adventure');
  const explore = button(card(page, 'Fallow Acre'), 'Explore');
  assert.deepEqual(await expectedCost('start-exploration', explore), {});
  await goTo(page, 'Inventory');
  await button(card(page, '+1 Warden Plate'), 'Reforge').click();
  const reforge = button(page.getByRole('dialog'), 'Reforge');
  assert.deepEqual(await expectedCost('reforge', reforge), { gold: '1000', rare_core: '3' });
});

test('Abandon leaves a journey that began after it was opened', async (t) => {
  const player = await newPlayer();
  await player.act('start_exploration', { area: 'fallow_acre' });
  const page = await open(t, player, 'adventure');

  await button(card(page, 'Fallow Acre'), 'Abandon').click();
  await keepStale(page, player);
  await player.act('abandon_exploration');
  await player.act('start_exploration', { area: 'wallow_copse' });
  await confirm(page, 'Abandon');
  await notice(page, `Abandon exploration (Fallow Acre) was refused. ${CHANGED}`);
  assert.equal((await player.actions()).at(-1), 'start_exploration');
});

test('a prestige asks again about a journey that came into its open preview', async (t) => {
  const player = await newPlayer();
  await player.act('fight_boss', { boss: 'old_turnip_tusk' });
  const page = await open(t, player, 'rebirth');

  await button(card(page, 'Prestige'), 'Preview').click();
  await player.act('start_exploration', { area: 'fallow_acre' });
  await page.getByText(/^Fallow Acre has .* to go/).waitFor();
  const sizeOf = (node: Element) => [node.clientWidth, node.clientHeight];
  const size = await button(page, 'Begin again').evaluate(sizeOf);
  await confirm(page, 'Begin again');
  await refusal(page);
  assert.equal((await player.actions()).at(-1), 'start_exploration');
  assert.deepEqual(await button(page, 'Begin again').evaluate(sizeOf), size, 'beside the refusal');

  await confirm(page, 'Begin again');
  await notice(page, 'Prestige is complete.');
});

test("an item's dialog asks again once the item has changed in it", async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  for (const [task, action] of Object.entries({
    Enhance: 'enhance_item',
    Reforge: 'reforge_item',
    Sell: 'sell_item',
  })) {
    await player.give('warden_plate', { item_id: action });
    await button(card(page, 'Warden Plate'), task).click();
    await player.act('enhance_item', { item_id: action });
    await dialog.getByRole('heading', { name: '+1 Warden Plate' }).waitFor();
    const before = await player.actions();

    await confirm(page, task);
    await refusal(page);
    assert.deepEqual(await player.actions(), before);
    await button(dialog, 'Close').click();
  }
});
