// `make play` runs this against a throwaway server.
import { randomBytes } from 'node:crypto';
import { buildApp } from '../server/app.ts';
import { Database } from '../server/database.ts';
import { cannotStart, listen } from '../server/startup.ts';
import { createDemo } from './shortcuts.ts';
import { BACKEND_ROLE, createWorld } from './world.ts';

const database = await createWorld();
const app = await buildApp({
  db: await Database.open({ database, user: BACKEND_ROLE }),
  cookieSecret: randomBytes(32).toString('hex'),
  demo: createDemo(await Database.open({ database, max: 1 })),
});
const address = await listen(app, process.env.PORT).catch(cannotStart);

console.log(`
Play at ${address}

  The API:       ${address}/api/openapi.json
  The database:  psql -h ${process.env.PGHOST ?? ''} -U ${process.env.PGUSER ?? ''} ${database}

Ctrl-C stops the game and deletes its world.`);
