// The backend on a database of your own, which the PG* variables name.
import { buildApp, listen } from './app.ts';
import { Database } from './database.ts';

const MIN_SECRET_LENGTH = 32;
const { COOKIE_SECRET: cookieSecret = '', PORT = '3000' } = process.env;

if (cookieSecret.length < MIN_SECRET_LENGTH) {
  console.error(`Set COOKIE_SECRET to at least ${MIN_SECRET_LENGTH} random characters.`);
  process.exit(1);
}

const app = await buildApp({ db: await Database.open(), cookieSecret });
console.log(`Listening at ${await listen(app, Number(PORT))}`);
