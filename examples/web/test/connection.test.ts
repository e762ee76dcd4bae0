// What the client says when requests are slow, or they or their replies are lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { eventually } from './backend.ts';
import { button, card, goTo, holdRequests, keepStale, notice, startBrowser } from './browser.ts';

const { newPlayer, open } = await startBrowser({ demo: true });

function alert(page: Page, text: string) {
  return page.getByRole('alert').getByText(text).waitFor();
}

function cutOff(page: Page, url: string) {
  return page.route(url, (route) => route.abort());
}

test('when every reply is lost the result is unknown, until one gets through', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'character');
  const keys = new Set<string | undefined>();
  let lost = true;

  await page.route('**/adjust-stat', async (route) => {
    const response = await route.fetch();

    keys.add(route.request().headers()['idempotency-key']);
    await (lost ? route.abort('connectionreset') : route.fulfill({ response }));
  });
  await button(page, 'Increase Dexterity').click();
  await alert(page, 'The result of Adjust stat (Dexterity) is unknown.');
  assert.equal(await page.getByText('not saved').count(), 0);

  lost = false;
  await notice(page, 'Adjust stat (Dexterity) went through.');
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.equal(keys.size, 1);
  assert.equal(await player.stat('dexterity'), '11');
});

test('a dialog shows a charge as pending, then as unknown, and then its result', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');
  let lost = true;

  await page.route('**/enhance', async (route) => {
    const response = await route.fetch();

    await (lost ? route.abort('connectionreset') : route.fulfill({ response }));
  });
  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await button(dialog, 'Enhance').click();
  await button(dialog, 'Saving…').waitFor();
  await alert(page, 'The result of Enhance (Oak Buckler) is unknown.');

  lost = false;
  await dialog.getByText('Success! Current level: +1').waitFor();
  assert.equal(await player.balance('gold'), '39500');
});

test('a player can give up on a tap that never arrives', async (t) => {
  const page = await open(t, await newPlayer(), 'character');
  const shown = () => page.getByRole('group', { name: 'Wisdom' }).getByRole('status').innerText();

  await cutOff(page, '**/adjust-stat');
  await button(page, 'Increase Wisdom').click();
  assert.equal(await shown(), '11');
  await button(page, 'Stop asking').click();
  await notice(page, 'History will show if Adjust stat (Wisdom) went through.');
  assert.equal(await shown(), '10');
});

test('unsaved taps are counted, and survive a reload', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'character');
  const questions: string[] = [];

  page.on('dialog', (question) => {
    questions.push(question.type());
    void question.accept();
  });
  await cutOff(page, '**/adjust-stat');
  await button(page, 'Increase Wisdom').click({ clickCount: 8 });
  await page.getByText('Saving 8 taps…').waitFor();
  await page.reload();
  await page.getByText('Saving 8 taps…').waitFor();
  await page.unrouteAll();

  await page.getByText('Saving').waitFor({ state: 'detached' });
  assert.equal(await player.stat('wisdom'), '18');
  assert.deepEqual(questions, ['beforeunload']);
});

test("Enhance shows its reply's level when the next read fails", async (t) => {
  const page = await open(t, await newPlayer(), 'inventory');
  const dialog = page.getByRole('dialog');

  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await cutOff(page, '**/state');
  await button(dialog, 'Enhance').click();
  await dialog.getByText('Success! Current level: +1').waitFor();
  await alert(page, 'What is shown may be out of date.');
  assert.doesNotMatch(await dialog.innerText(), /Chance of/, 'the old terms are not offered');
  assert.equal(await button(dialog, 'Enhance').isDisabled(), true);
});

test("Reforge shows its reply's bonuses when the next read fails", async (t) => {
  const player = await newPlayer();
  await player.give('warden_plate', {
    item_id: 'spare',
    bonus_properties: [{ property: 'max_health', value: 999 }],
  });
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(card(page, 'Warden Plate'), 'Reforge').click();
  await cutOff(page, '**/state');
  await button(dialog, 'Reforge').click();
  await dialog.getByText('New bonuses').waitFor();
  const rolled = await player.ask(`
    SELECT format('+%s %s', bonus_properties #> '{0, value}', name)
    FROM game_rules.inventory($1), game_rules.names()
    WHERE item_id = 'spare' AND kind = 'property' AND key = bonus_properties #>> '{0, property}'`);
  assert.deepEqual(await dialog.getByRole('listitem').allInnerTexts(), [rolled]);
});

test('a quote that fails leaves no price beside Hire 10', async (t) => {
  const page = await open(t, await newPlayer(), 'party');
  const farmhand = card(page, 'Restless Farmhand');

  await farmhand.getByText('12 Gold').waitFor();
  const top = (await farmhand.boundingBox())?.y;
  await cutOff(page, '**/hires?*quantity=10');
  await button(page, '×10').click();
  await alert(page, 'The prices could not be read.');
  assert.doesNotMatch(await farmhand.innerText(), /Gold/);
  assert.equal((await farmhand.boundingBox())?.y, top, 'the warning moves no card');
  assert.equal(await button(farmhand, 'Hire 10').isDisabled(), true);

  await page.unrouteAll();
  await eventually(() => button(farmhand, 'Hire 10').isEnabled(), true);
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test("a refusal after its dialog has closed is a notice, in a player's words", async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');
  const release = await holdRequests(page, '**/enhance');

  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await button(page.getByRole('dialog'), 'Enhance').click();
  await page.keyboard.press('Escape');
  await goTo(page, 'Goals');
  await player.act('enhance_item', { item_id: 'oak_buckler' });
  release();
  await notice(
    page,
    /^Enhance \(Oak Buckler\) was refused\. Something changed just now\. Look again first\.$/,
  );
});

test('a refusal is still told when the next read takes its dialog away', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'inventory');

  await button(card(page, 'Oak Buckler'), 'Sell').click();
  await keepStale(page, player);
  await player.act('sell_item', { item_id: 'oak_buckler' });
  await button(page.getByRole('dialog'), 'Sell').click();
  await notice(page, 'Sell item (Oak Buckler) was refused. Something changed just now.');
});

test('so is a result, but not one that the dialog has stayed open to show', async (t) => {
  const player = await newPlayer();
  await player.post('shortcuts/unlock-modes');
  const page = await open(t, player, 'inventory');
  const dialog = page.getByRole('dialog');

  await button(card(page, '+1 Warden Plate'), 'Reforge').click();
  await button(dialog, 'Reforge').click();
  await dialog.getByText('New bonuses').waitFor();
  await button(dialog, 'Reforge').click({ trial: true });
  await button(dialog, 'Close').click();
  await dialog.waitFor({ state: 'detached' });
  assert.equal(await page.getByRole('log').innerText(), '');

  await button(card(page, 'Oak Buckler'), 'Enhance').click();
  await keepStale(page, player);
  await page.route('**/enhance', async (route) => {
    const response = await route.fetch();

    await player.act('switch_mode', { to_mode: 'vampire' });
    await route.fulfill({ response });
  });
  await button(dialog, 'Enhance').click();
  await notice(page, 'Oak Buckler is now +1.');
});
