import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { eventually } from './backend.ts';
import { button, card, goTo, holdRequests, notice, startBrowser } from './browser.ts';

const { newPlayer, open, publish } = await startBrowser({ demo: true });

// The shipped content, made easy and certain, so that these tests need none of its figures.
await publish(`
  UPDATE game_rules_draft.modes SET quest_failure_first = 0, quest_failure_last = 0;
  UPDATE game_rules_draft.bosses SET hp = 1;
  UPDATE game_rules_draft.quests SET power = 0, seconds = 3600;
  UPDATE game_rules_draft.exploration_areas SET seconds = 3600;
  UPDATE game_rules_draft.adventurers SET cost = '{"gold": 10}', income = 1;
  UPDATE game_rules_draft.upgrades SET cost = '{"gold": 10}' WHERE kind <> 'prestige_upgrade';
  UPDATE game_rules_draft.recipes SET cost = '{"gold": 10}', may_gain = true;
  UPDATE game_rules_draft.achievements SET metric = 'hires', goal = 1;
  UPDATE game_rules_draft.daily_challenges SET metric = 'hires', goal = 1;
  UPDATE game_rules_draft.resets SET threshold = 1`);

function firstIn(page: Page, section: string, name: string | RegExp) {
  return button(page.getByRole('region', { name: section, exact: true }), name).first();
}

async function skipEightHours(page: Page) {
  const skip = button(page, 'Skip 8 hours');

  if (!(await skip.isVisible())) await page.getByText('Demo shortcuts').click();
  await Promise.all([page.waitForResponse('**/skip-time'), skip.click()]);
}

test('hired adventurers earn income and claims, and gold buys upgrades and crafts', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'party');

  await button(page, '×10').click();
  await firstIn(page, 'Adventurers', 'Hire 10').click();
  await page.getByText('10 hired').waitFor();
  await firstIn(page, 'Upgrades', 'Buy').click();
  await page.getByText('✓ Owned').waitFor();

  await goTo(page, 'Goals');
  await firstIn(page, 'Daily challenges', 'Claim').click();
  await firstIn(page, 'Achievements', 'Claim').click();
  await eventually(() => page.getByText('✓ Claimed').count(), 2);

  await goTo(page, 'Crafting');
  await firstIn(page, 'Recipes', 'Craft').click();
  await notice(page, 'Crafted.');

  const before = Number(await player.balance('gold'));
  await skipEightHours(page);
  await button(page, /^Collect \d/).click();
  await eventually(
    async () => Number(await player.balance('gold')) >= before + 10 * 8 * 3600,
    true,
  );
});

test("bosses and quests open the next zone, and timers follow the server's clock", async (t) => {
  const page = await open(t, await newPlayer(), 'adventure');
  const bosses = await button(page, 'Fight').count();
  const quests = await page.getByRole('region', { name: 'Quests' }).getByRole('article').all();
  const secondZone = page.getByRole('group', { name: 'Zones' }).getByRole('button').nth(1);
  const heading = () => page.locator('.banner h2').textContent();

  for (let beaten = 1; beaten <= bosses; beaten++) {
    await firstIn(page, 'Bosses', 'Fight').click();
    await eventually(() => page.getByText('✓ Defeated').count(), beaten);
  }

  await firstIn(page, 'Exploration', 'Explore').click();
  await button(page, 'Finish').waitFor();
  assert.equal(await button(page, 'Finish').isDisabled(), true);
  await skipEightHours(page);
  await button(page, 'Finish').click();
  await notice(page, /^Back from/);

  for (const [section, start] of Object.entries({ Exploration: 'Explore', Quests: 'Set out' })) {
    await firstIn(page, section, start).click();
    await button(page, 'Abandon').click();
    await button(page.getByRole('dialog'), 'Abandon').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  assert.equal(await secondZone.isDisabled(), true);
  await page.getByText(`here open ${await secondZone.getAttribute('aria-label')}.`).waitFor();
  for (const quest of quests) {
    await button(quest, 'Set out').click();
    await quest.getByText('Time left').waitFor();
    await skipEightHours(page);
    await button(quest, 'Finish').click();
  }
  await notice(page, `${await secondZone.getAttribute('aria-label')} is now open.`);
  await eventually(heading, await secondZone.getAttribute('aria-label'));
});

test('the three resets lead to the next mode, where the adventure starts afresh', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'adventure');

  async function reset(name: string) {
    await goTo(page, 'Rebirth');
    await button(card(page, name), 'Preview').click();
    await page.getByRole('dialog').getByText('This cannot be undone').waitFor();
    await button(page, 'Begin again').click();
    await notice(page, `${name} is complete.`);
  }

  for (const name of ['Prestige', 'Transcendence']) {
    await goTo(page, 'Adventure');
    await eventually(() => page.getByText('✓ Defeated').count(), 0);
    await firstIn(page, 'Bosses', 'Fight').click();
    await page.getByText('✓ Defeated').waitFor();
    await reset(name);
  }
  await player.grant({ gold: 1000 });
  await player.ask(`
    SELECT count(*) FROM game_rules.options($1) o, game_rules.buy_upgrade($1, o.key)
    WHERE o.kind = 'transcendence_upgrade'`);
  await page.reload();
  await reset('Apotheosis');
  await notice(page, 'Vampire Mode is now open.');

  await button(page, /Vampire Mode/).click();
  await page.getByText('You have not started adventuring in Vampire Mode.').first().waitFor();
  await goTo(page, 'Adventure');
  await button(page, 'Start adventuring').click();
  await firstIn(page, 'Quests', 'Set out').waitFor();
});

test('upgrades show what there is to spend on them', async (t) => {
  const player = await newPlayer();
  await player.grant({ renown: 7 });
  const page = await open(t, player, 'rebirth');
  const section = (name: string) => page.getByRole('region', { name }).innerText();

  assert.match(await section('Prestige upgrades'), /You have\s+7 Renown/i);
  assert.doesNotMatch(await section('Transcendence upgrades'), /You have\s+\d/i, 'only gold');
});

test('the shop buys and sells, and the history tells of it', async (t) => {
  const player = await newPlayer();
  const page = await open(t, player, 'shop');
  const gold = Number(await player.balance('gold'));
  const shards = card(page, 'Uncommon Shard');
  const release = await holdRequests(page, '**/shop?*quantity=10');

  await button(page, '×10').click();
  assert.equal(await button(shards, 'Buy 10').isDisabled(), true, 'until ten are quoted');
  release();
  await button(shards, 'Sell for 500').click();
  await button(shards, 'Buy 10').click();
  await notice(page, 'Bought.');
  assert.equal(Number(await player.balance('gold')), gold - 500);

  await goTo(page, 'Inventory');
  await button(card(page, 'Oak Buckler'), 'Sell').click();
  await button(page.getByRole('dialog'), 'Sell').click();
  await card(page, 'Oak Buckler').waitFor({ state: 'detached' });

  await goTo(page, 'History');
  const entries = page.getByRole('listitem');
  assert.match(await entries.nth(0).innerText(), /^Sell item\s+Oak Buckler/);
  assert.match(await entries.nth(1).innerText(), /^Buy\s+−1,000 Gold\s+\+10 Uncommon Shard/);
});

test('the history goes back page by page, and says when it cannot', async (t) => {
  const player = await newPlayer();
  await player.ask(`
    SELECT count(*) FROM generate_series(1, 60) n,
      game_rules.grant_resources($1, jsonb_build_object('gold', n))`);
  const total = await player.ask('SELECT count(*) FROM game_rules.journal WHERE character_id = $1');
  const page = await open(t, player, 'history');

  await page.route('**/history?before_seq=*', (route) => route.abort());
  await button(page, 'Earlier').click();
  await page.getByRole('alert').getByText('the earlier entries could not be read').waitFor();
  await page.unrouteAll();
  await button(page, 'Earlier').click();
  await eventually(() => page.getByRole('listitem').count(), Number(total));
  assert.equal(await button(page, 'Earlier').count(), 0);
});

test('the published odds are shown', async (t) => {
  const page = await open(t, await newPlayer(), 'odds');

  assert.match(await page.getByRole('row', { name: 'To +4: enhanced' }).innerText(), /40%/);
  await page.getByRole('combobox', { name: 'Reforging' }).selectOption({ label: 'Legendary' });
  await page.getByRole('region', { name: 'Reforging' }).getByText('Critical Chance').waitFor();
});
