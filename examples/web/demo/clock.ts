import pg from 'pg';
import { asSuperuser } from './world.ts';

/**
 * Sets game_rules.test_clock for the whole server. The backend's role may not set it, and its
 * pooled connections are already open, but a reload of the configuration reaches them all.
 */
export async function setClock(setting: string) {
  await asSuperuser(undefined, async (client) => {
    await client.query("LOAD 'game_rules'");
    await client.query(`ALTER SYSTEM SET game_rules.test_clock = ${pg.escapeLiteral(setting)}`);
    await client.query('SELECT pg_reload_conf()');
  });

  // The postmaster signals the existing connections before it accepts another.
  await asSuperuser(undefined, (client) => client.query('SELECT'));
}
