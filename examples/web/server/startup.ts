import type { FastifyInstance } from 'fastify';
import { type Client, createClient } from 'game-rules';
import pg from 'pg';

const MAX_PORT = 65_535;

/** A request has to be answered while PostgreSQL is down. The browser then sends it again. */
const RETRY_FOR_MS = 5000;

/** The pool's settings are by default those of the PG* variables. */
export function connect(pool = new pg.Pool()): Client {
  return createClient(pool, { retryFor: RETRY_FOR_MS });
}

/** Listens on loopback, and returns the address. Port 0 is any that is free. */
export async function listen(app: FastifyInstance, port = '0'): Promise<string> {
  if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) {
    throw new Error(`PORT must be a number up to ${MAX_PORT}, not "${port}"`);
  }
  return app.listen({ host: '127.0.0.1', port: Number(port) });
}

/** Ends the process with the cause of a failure to start, in one line. */
export function cannotStart(error: Error): never {
  // Connecting to a host that has several addresses fails with an error for each.
  const [cause = error] = error instanceof AggregateError ? (error.errors as Error[]) : [];

  console.error(`The backend cannot start: ${cause.message}`);
  process.exit(1);
}
