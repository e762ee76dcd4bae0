// One tap does one thing, to what was shown.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { setClock } from '../demo/clock.ts';
import { eventually, type Player } from './backend.ts';
import { button, card, goTo, holdRequests, notice, startBrowser } from './browser.ts';

interface Point {
  x: number;
  y: number;
}

const { deviceClock, newPlayer, open, publish } = await startBrowser({ demo: true });
const PHONE = { width: 360, height: 740 };

await deviceClock.install();
await publish('UPDATE game_rules_draft.resets SET threshold = 1');

async function boxOf(element: Locator) {
  return (await element.boundingBox()) ?? assert.fail('it is not on show');
}

async function centreOf(element: Locator) {
  await element.click({ trial: true });
  const { x, y, width, height } = await boxOf(element);

  return { x: x + width / 2, y: y + height / 2 };
}

async function scrollUnder(page: Page, point: Point, element: Locator) {
  const { y, height } = await boxOf(element);

  await page.evaluate((top) => scrollBy({ top }), y + height / 2 - point.y);
}

/** Taps, and stops the page's clock as `result` appears, so that a busy machine stretches no gap. */
async function tapAndFreeze(page: Page, { x, y }: Point, result: Locator) {
  await deviceClock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await page.mouse.click(x, y);
  await eventually(() => deviceClock.runFor(1).then(() => result.isVisible()), true);
}

/** The second tap comes 180 ms after the screen has changed, which is the worst moment for it. */
async function doubleTap(page: Page, point: Point, result: Locator) {
  await tapAndFreeze(page, point, result);
  await deviceClock.runFor(180);
  await page.mouse.click(point.x, point.y);
  await deviceClock.resume();
  await page.locator('.saving:empty').waitFor({ state: 'attached' });
}

async function timesDone(player: Player, action: string) {
  return (await player.actions()).filter((done) => done === action).length;
}

async function travelling() {
  await setClock('');
  const player = await newPlayer();

  await player.act('start_quest', { quest: 'rats_tithe_barn' });
  await player.act('start_exploration', { area: 'fallow_acre' });
  return player;
}

test('a double tap that opens a dialog does not confirm it', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');
  const before = await player.actions();
  await page.setViewportSize(PHONE);

  for (const [item, task] of Object.entries({
    'Oak Buckler': 'Sell',
    '+1 Warden Plate': 'Reforge',
  })) {
    const opener = button(card(page, item), task);

    await opener.click();
    const confirm = await boxOf(button(dialog, task));
    await page.keyboard.press('Escape');

    const { x, y } = await centreOf(opener);
    const point = { x, y: confirm.y + confirm.height / 2 };
    assert.ok(x > confirm.x && x < confirm.x + confirm.width, 'one is over the other');
    await page.evaluate((top) => scrollBy({ top }), y - point.y);
    await doubleTap(page, point, dialog);
    await button(dialog, 'Close').click();
  }
  assert.deepEqual(await player.actions(), before);
});

test('a double tap on Enhance, or a double Enter, pays for one level', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');
  const enhance = button(dialog, 'Enhance');

  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await doubleTap(page, await centreOf(enhance), dialog.getByText('Chance of +2'));
  assert.equal(await timesDone(player, 'enhance_item'), 1);

  await enhance.click({ trial: true });
  const release = await holdRequests(page, '**/enhance');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  release();
  await enhance.click({ trial: true });
  assert.equal(await timesDone(player, 'enhance_item'), 2);
});

test('a held Enter key presses a button once', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'shop');
  const before = await player.actions();

  /** The key repeats when the button is ready to be pressed again. */
  async function holdEnterOn(target: Locator, result: Locator) {
    await target.focus();
    await page.keyboard.down('Enter');
    await result.waitFor();
    await target.click({ trial: true });
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await page.locator('.saving:empty').waitFor({ state: 'attached' });
  }

  await holdEnterOn(button(card(page, 'Rare Core'), 'Buy'), page.getByText('You have 31'));
  await goTo(page, 'Character');
  await holdEnterOn(button(page, 'Increase Wisdom'), page.getByText('11', { exact: true }));
  assert.deepEqual(await player.actions(), [...before, 'buy', 'adjust_stat']);
});

test('a double click does not buy the upgrade that slides under it', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'party');
  const point = await centreOf(button(card(page, 'Tavern Noticeboard'), 'Buy'));

  await doubleTap(page, point, page.getByText('✓ Owned'));
  assert.equal(await timesDone(player, 'buy_upgrade'), 1);
});

test('Abandon asks first, and offers to collect a journey that is over', async (t) => {
  const player = await travelling();
  await setClock('+1 hour');
  const page = await open(t, player, 'adventure');
  const dialog = page.getByRole('dialog');

  await doubleTap(page, await centreOf(button(card(page, 'Fallow Acre'), 'Abandon')), dialog);
  await dialog.getByText('Fallow Acre is waiting to be collected.').waitFor();
  await button(dialog, 'Collect first').click();
  await notice(page, 'Back from Fallow Acre.');
  assert.deepEqual((await player.actions()).slice(-2), ['start_exploration', 'finish_exploration']);
});

test('a double click on the confirming Abandon leaves the other journey', async (t) => {
  const player = await travelling();
  const page = await open(t, player, 'adventure');
  const area = card(page, 'Fallow Acre');

  await button(area, 'Abandon').click();
  const point = await centreOf(button(page.getByRole('dialog'), 'Abandon'));
  await scrollUnder(page, point, button(area, 'Finish'));
  await doubleTap(page, point, button(area, 'Explore'));
  assert.deepEqual((await player.actions()).slice(-2), [
    'start_exploration',
    'abandon_exploration',
  ]);
});

test('a double tap that closes a dialog does not follow the link beneath it', async (t) => {
  const page = await open(t, await travelling(), 'rebirth');
  await page.setViewportSize(PHONE);

  await button(card(page, 'Prestige'), 'Preview').click();
  const point = await centreOf(button(page, 'Close'));
  assert.ok(point.y > (await boxOf(page.locator('nav'))).y, 'one is over the other');
  await doubleTap(page, point, page.locator('main:not(:has(dialog))'));
  assert.equal(await page.evaluate(() => location.hash), '#rebirth');
});

test('a double tap on Try again does not press what takes its place', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'goals');
  const area = card(page, 'Fallow Acre');
  const explore = button(area, 'Explore');
  await page.setViewportSize(PHONE);

  await page.route('**/odds', (route) => route.abort());
  await goTo(page, 'Adventure');
  const point = await centreOf(button(area, 'Try again'));
  await page.unrouteAll();
  await tapAndFreeze(page, point, area.getByRole('table'));
  await scrollUnder(page, point, explore);
  await page.mouse.click(point.x, point.y);
  await deviceClock.resume();
  await explore.click({ trial: true });
  assert.equal(await timesDone(player, 'start_exploration'), 0);
});

test('a tap on a notice puts it away, and does not reach what it covers', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'shop');
  const bought = page.getByRole('log').getByText('Bought.');
  const covered = button(card(page, 'Leather Cap'), 'Buy');
  await page.setViewportSize(PHONE);

  await tapAndFreeze(page, await centreOf(button(card(page, 'Uncommon Shard'), 'Buy')), bought);
  const [over, under] = [await boxOf(bought), await boxOf(covered)];
  await page.evaluate((top) => scrollBy({ top }), under.y - over.y);
  await page.mouse.click(under.x + under.width / 2, over.y + under.height / 2);

  assert.equal(await bought.count(), 0);
  await deviceClock.resume();
  await covered.click({ trial: true });
  assert.equal(await timesDone(player, 'buy'), 1);
});

test('a tap that has to wait for another says so', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'shop');
  const release = await holdRequests(page, '**/buy');

  await button(card(page, 'Uncommon Shard'), 'Buy').click();
  await button(card(page, 'Rare Core'), 'Buy').click({ force: true });
  await notice(page, 'Still waiting for the server.');
  release();
  await notice(page, 'Bought.');
  assert.equal(await player.balance('rare_core'), '30');
});

test('actions go to the mode on screen, after another tab has left it', async (t) => {
  const player = await travelling();
  await player.act('hire', { adventurer: 'poacher' });
  await setClock('+1 hour');
  await player.act('fight_boss', { boss: 'old_turnip_tusk' });
  await player.post('shortcuts/unlock-modes');
  await setClock('+2 hours');
  const shown = await player.get<object>('state');
  const page = await open(t, player, 'character');

  // The page reads nothing new, as if each tap came before its next poll.
  await page.route('**/state', (route) => route.fulfill({ json: shown.body }));
  await player.act('switch_mode', { to_mode: 'vampire' });
  await button(page, 'Increase Wisdom').click();
  await goTo(page, 'Adventure');
  await button(card(page, 'Fallow Acre'), 'Finish').click();
  await setClock('+3 hours');
  await button(page, /^Collect/).click();
  await eventually(() => timesDone(player, 'collect_income'), 1);

  assert.equal(
    await player.ask(`
      SELECT string_agg(action || ' in ' || mode, ', ' ORDER BY seq)
      FROM game_rules.journal_entries($1, max_rows => 3)`),
    'adjust_stat in base, finish_exploration in base, collect_income in base',
  );
});
