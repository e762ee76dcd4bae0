// `make play` runs this against a throwaway server.
import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { buildApp } from '../server/app.ts';
import { cannotStart, connect, listen } from '../server/startup.ts';
import { createDemo } from './shortcuts.ts';
import { BACKEND_ROLE, createWorld } from './world.ts';

const database = await createWorld();
const app = await buildApp({
  game: connect(new pg.Pool({ database, user: BACKEND_ROLE })),
  cookieSecret: randomBytes(32).toString('hex'),
  demo: createDemo(connect(new pg.Pool({ database, max: 1 }))),
});
const address = await listen(app, process.env.PORT).catch(cannotStart);

console.log(`
Play at ${address}

  The API:       ${address}/api/openapi.json
  The database:  psql -h ${process.env.PGHOST ?? ''} -U ${process.env.PGUSER ?? ''} ${database}

Ctrl-C stops the game and deletes its world.`);
