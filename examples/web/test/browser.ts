// The built client in Chromium, on a backend of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { type Player, startBackend } from './backend.ts';

/** Long enough for a busy machine. Only a failing test waits it out. */
const PATIENCE_MS = 30_000;

function findChromium() {
  return (
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim()
  );
}

export async function startBrowser({ demo = false } = {}) {
  const backend = await startBackend({ demo });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });

  after(() => browser.close());

  /** Opens a screen as this player. An error in the page fails the test. */
  async function open(
    t: TestContext,
    player: Player | null,
    screen: string,
    options?: BrowserContextOptions,
  ) {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    const errors: Error[] = [];

    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => errors.push(error));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    if (player) {
      const [name = '', value = ''] = player.cookie.split('=');
      await context.addCookies([{ name, value, url: `${backend.address}/api/` }]);
    }
    await page.goto(`${backend.address}/#${screen}`);
    await page.getByRole('navigation').waitFor();
    return page;
  }

  return { ...backend, open };
}

export async function eventually<Value>(read: () => Promise<Value>, expected: Value) {
  const deadline = Date.now() + PATIENCE_MS;

  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await sleep(25);
  assert.deepEqual(await read(), expected);
}

export function button(within: Page | Locator, name: string | RegExp) {
  return within.getByRole('button', { name, exact: true });
}

export function card(page: Page, name: string) {
  return page.getByRole('article', { name, exact: true });
}

export function notice(page: Page, text: string | RegExp) {
  return page.getByRole('log').getByText(text).first().waitFor();
}

export function goTo(page: Page, screen: string) {
  return page.getByRole('navigation').getByRole('link', { name: screen }).click();
}

export function styleOf(element: Locator, property: string) {
  return element.evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);
}
