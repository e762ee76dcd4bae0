// The backend on a database of your own, which the PG* variables name.
import { buildApp } from './app.ts';
import { cannotStart, connect, listen } from './startup.ts';

const MIN_SECRET_LENGTH = 32;

async function main() {
  const { COOKIE_SECRET: cookieSecret = '', PORT = '3000' } = process.env;

  if (cookieSecret.length < MIN_SECRET_LENGTH) {
    throw new Error(`set COOKIE_SECRET to at least ${MIN_SECRET_LENGTH} random characters`);
  }
  const game = connect();

  await game.rules_version(); // It fails unless the database has a game.
  const app = await buildApp({ game, cookieSecret });
  console.log(`Listening at ${await listen(app, PORT)}`);
}

await main().catch(cannotStart);
