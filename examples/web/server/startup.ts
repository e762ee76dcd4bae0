import type { FastifyInstance } from 'fastify';

const MAX_PORT = 65_535;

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
