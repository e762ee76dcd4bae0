// Setting up a throwaway server, which the PG* variables name, as its superuser.
import { randomBytes } from 'node:crypto';
import pg from 'pg';

export const BACKEND_ROLE = 'game_backend';

export async function asSuperuser<Result>(
  database: string | undefined,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client({ database });

  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

/** Creates a database with the default rules, which BACKEND_ROLE may play, and returns its name. */
export async function createWorld(secret?: string): Promise<string> {
  const database = `game_${randomBytes(4).toString('hex')}`;

  await asSuperuser(undefined, async (client) => {
    const roles = await client.query('SELECT FROM pg_roles WHERE rolname = $1', [BACKEND_ROLE]);

    if (roles.rowCount === 0) await client.query(`CREATE ROLE ${BACKEND_ROLE} LOGIN`);
    await client.query(`CREATE DATABASE ${database}`);
  });
  await asSuperuser(database, async (client) => {
    await client.query('CREATE EXTENSION game_rules');
    await client.query('SELECT game_rules.init($1)', [secret]);
    await client.query("SELECT game_rules.grant_access($1, 'backend')", [BACKEND_ROLE]);
  });
  return database;
}
