// The built client in Chromium, on a backend of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, type TestContext } from 'node:test';
import { chromium, type Locator, type Page } from 'playwright-core';
import { PATIENCE_MS, type Player, startBackend } from './backend.ts';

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

  // A window is slow to open, so the tests are tabs of one, which a blank tab keeps open.
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.newPage();

  /** Opens a screen as this player, or as a new visitor. An error in the page fails the test. */
  async function open(t: TestContext, player: Player | null, screen: string) {
    const page = await context.newPage();
    const errors: Error[] = [];

    page.on('pageerror', (error) => errors.push(error));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await context.clearCookies();
    if (player) {
      const [name = '', value = ''] = player.cookie.split('=');
      await context.addCookies([{ name, value, domain: '127.0.0.1', path: '/api' }]);
    }
    await page.goto(`${backend.address}/#${screen}`);
    await page.getByRole('navigation').waitFor();
    return page;
  }

  return { ...backend, deviceClock: context.clock, open };
}

/** Keeps requests from the server until the function that it returns is called. */
export async function holdRequests(page: Page, url: string) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));

  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}

/** The page reads nothing new until it sends an action, as if the tap came before its next poll. */
export async function keepStale(page: Page, player: Player, path = 'state') {
  const { body: json } = await player.get<object>(path);
  let sent = false;

  page.on('request', (request) => (sent ||= request.method() === 'POST'));
  await page.route(`**/${path}`, (route) => (sent ? route.continue() : route.fulfill({ json })));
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

export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation').getByRole('link', { name: screen }).click();
  await page.getByRole('heading', { level: 1, name: screen }).waitFor();
}

export function styleOf(element: Locator, property: string) {
  return element.evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);
}
