// A client for the PostgreSQL extension game_rules, whose manual describes it in docs/clients.md.
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { type Call, type Connection, faultOf, methodsThat, queryCall, send } from './calls.js';
import type { Methods } from './catalogue.js';
import { Dispatcher, type Options, pauseAfter } from './dispatcher.js';
import { finalError, isRefusal, leavesDoubt } from './errors.js';

export { newRequestId } from './calls.js';
export type * from './catalogue.js';
export type { Options } from './dispatcher.js';
export { CallFailed, GameError, OutcomeUnknown, Refusal } from './errors.js';
export type { Amounts, Bundle, Goods, Id, Json, JsonInput, Whole } from './types.js';
export { parse, stringify } from './values.js';

export interface Client extends Methods {
  /** Run a statement of your own. It is tried again only if it certainly changed nothing. */
  query<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Wait until every call has ended, as you should before you end the pool. */
  drain(): Promise<void>;
}

// Two transactions that wait for each other's characters must not do so for ever.
const BUSY_MILLISECONDS = 5000;

/** A client that batches and retries its calls, each of which commits by itself. */
export function createClient(pool: pg.Pool, options: Options = {}): Client {
  const dispatcher = new Dispatcher(pool, options);

  return {
    ...(methodsThat((call) => dispatcher.run(call)) as Methods),
    query: async <Row>(...passed: [string, unknown[]?]) =>
      (await dispatcher.run(queryCall(...passed))) as Row[],
    drain: () => dispatcher.drain(),
  };
}

async function runInTransaction(connection: Connection, call: Call) {
  const deadline = performance.now() + BUSY_MILLISECONDS;

  for (let tries = 1; ; tries++) {
    const outcomes = await send(connection, [call]).catch((error: unknown) => {
      const fault = faultOf(error);

      // The driver's other errors are for whoever retries the transaction.
      throw isRefusal(fault) ? finalError(fault, false, call.request_id) : error;
    });

    for (const outcome of outcomes.values()) {
      if ('value' in outcome) return outcome.value;

      const { fault } = outcome;
      if (fault.reason !== 'busy' || performance.now() > deadline) {
        throw finalError(fault, leavesDoubt(fault), call.request_id);
      }
    }
    await sleep(pauseAfter(tries));
  }
}

/** A client whose calls join the transaction that is open on a connection, one after another. */
export function createTransactionClient(connection: pg.ClientBase): Methods {
  let last: Promise<unknown> = Promise.resolve();

  return methodsThat((call) => {
    const run = () => runInTransaction(connection, call);

    return (last = last.then(run, run));
  }) as Methods;
}
