// `make play` runs this against a throwaway server.
import { randomBytes } from 'node:crypto';
import { buildApp, listen } from '../server/app.ts';
import { Database } from '../server/database.ts';
import { createDemo } from './shortcuts.ts';
import { BACKEND_ROLE, createWorld } from './world.ts';

const database = await createWorld();
const app = await buildApp({
  db: await Database.open({ database, user: BACKEND_ROLE }),
  cookieSecret: randomBytes(32).toString('hex'),
  demo: createDemo(await Database.open({ database, max: 1 })),
});
const address = await listen(app, Number(process.env.PORT ?? 0));

console.log(`
Play at ${address}

  The API:       ${address}/api/openapi.json
  The database:  psql -h ${process.env.PGHOST ?? ''} -U ${process.env.PGUSER ?? ''} ${database}

Ctrl-C stops the game and deletes its world.`);
