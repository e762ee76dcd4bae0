import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { setClock } from '../demo/clock.ts';
import { eventually } from './backend.ts';
import { button, goTo, holdRequests, notice, startBrowser, styleOf } from './browser.ts';

const { deviceClock, newPlayer, open, superuser } = await startBrowser();

// Both clocks stand still until a test moves them, and the device's is years behind.
const SERVER_TIME = Date.parse('2040-01-01T12:00:00Z');
const DEVICE_TIME = Date.parse('2020-06-01T08:00:00Z');

function setServerClock(elapsedMs: number) {
  return setClock(new Date(SERVER_TIME + elapsedMs).toISOString());
}

function setClocks(elapsedMs: number) {
  return Promise.all([
    setServerClock(elapsedMs),
    deviceClock.setFixedTime(DEVICE_TIME + elapsedMs),
  ]);
}

async function openSheet(t: TestContext, wisdom = 10) {
  await setClocks(0);
  const player = await newPlayer();
  await player.act('set_stat', { stat: 'wisdom', value: wisdom });
  const page = await open(t, player, 'character');
  const row = page.getByRole('group', { name: 'Wisdom' });

  return {
    player,
    page,
    plus: button(row, 'Increase Wisdom'),
    minus: button(row, 'Decrease Wisdom'),
    undo: button(row, 'Undo'),
    shown: () => row.getByRole('status').innerText(),
    saved: () => eventually(() => row.getAttribute('aria-busy'), 'false'),
  };
}

test('six attributes have − and + of at least 44 px, and dignity has none', async (t) => {
  const { page } = await openSheet(t);
  const steppers = await button(page, /^(In|De)crease /).all();
  const dignity = page.getByRole('group', { name: 'Dignity' });

  assert.equal(steppers.length, 12);
  for (const stepper of steppers) {
    const box = await stepper.boundingBox();
    assert.ok(box && box.width >= 44 && box.height >= 44);
  }
  assert.equal(await dignity.getByRole('status').innerText(), '0');
  assert.equal(await dignity.getByRole('button').count(), 0);
});

test('a button looks different at rest, hovered and pressed', async (t) => {
  const { page, plus } = await openSheet(t);
  const looks = [await styleOf(plus, 'filter')];

  await plus.hover();
  looks.push(await styleOf(plus, 'filter'));
  await page.mouse.down();
  looks.push(await styleOf(plus, 'filter'));
  assert.equal(new Set(looks).size, 3);
});

test('the buttons are disabled at the bounds', async (t) => {
  const { player, plus, minus, saved } = await openSheet(t, 19);
  const disabled = () => Promise.all([minus.isDisabled(), plus.isDisabled()]);

  await plus.click({ clickCount: 3 });
  assert.deepEqual(await disabled(), [false, true]);
  await saved();
  assert.equal(await player.stat('wisdom'), '20');

  await player.act('set_stat', { stat: 'wisdom', value: 1 });
  await eventually(disabled, [true, false]);
});

test('fast taps show at once, and are all saved', async (t) => {
  const { player, page, plus, minus, shown, saved } = await openSheet(t);
  const release = await holdRequests(page, '**/adjust-stat');

  await plus.click({ clickCount: 6 });
  await minus.click();
  assert.equal(await shown(), '15');
  assert.equal(await player.stat('wisdom'), '10');

  release();
  await saved();
  assert.equal(await shown(), '15');
  assert.equal(await player.stat('wisdom'), '15');
});

test('a refused change rolls back, with a message', async (t) => {
  const { player, page, plus, shown } = await openSheet(t);
  const release = await holdRequests(page, '**/adjust-stat');

  await plus.click();
  assert.equal(await shown(), '11');
  await superuser.query("SELECT game_rules.freeze_character($1, reason => 'a test')", [player.id]);
  release();
  await notice(page, 'Wisdom was not saved. This character is frozen.');
  await eventually(shown, '10');
});

test('Undo takes back changes, newest first', async (t) => {
  const { player, plus, undo, shown, saved } = await openSheet(t);

  await plus.dblclick();
  await saved();
  await undo.click();
  await eventually(shown, '11');
  await undo.click();
  await eventually(shown, '10');
  assert.equal(await undo.count(), 0);
  assert.equal(await player.stat('wisdom'), '10');
});

test('Undo is still there after a visit to another screen', async (t) => {
  const { page, plus, undo, shown, saved } = await openSheet(t);

  await plus.click();
  await saved();
  await goTo(page, 'Inventory');
  await goTo(page, 'Character');
  await undo.click();
  await eventually(shown, '10');
});

test("Undo stays for 5 seconds of the server's clock", async (t) => {
  const { plus, undo, saved } = await openSheet(t);

  await plus.click();
  await saved();
  assert.equal(await undo.innerText(), 'Undo 5s');
  await setClocks(4000);
  await eventually(() => undo.allInnerTexts(), ['Undo 1s']);
  await setClocks(5000);
  await undo.waitFor({ state: 'detached' });
});

test('a late undo says so, and the change stays', async (t) => {
  const { player, page, plus, undo, shown } = await openSheet(t);

  await page.route('**/undo-stat-change', async (route) => {
    await setServerClock(6000);
    await route.continue();
  });
  await plus.click();
  await undo.click();
  await notice(page, 'Too late to undo');
  assert.equal(await shown(), '11');
  assert.equal(await player.stat('wisdom'), '11');
});
