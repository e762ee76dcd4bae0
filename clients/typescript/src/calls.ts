// A call: checking its arguments, and making one try of it on a connection.
import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import pg from 'pg';
import { SIGNATURES } from './catalogue.js';
import type { Fault } from './errors.js';
import type { Signature } from './types.js';
import { decode, parse, stringify } from './values.js';

export type Connection = Pick<pg.ClientBase, 'query'>;

export interface Call {
  /** Those among whose calls it keeps its place. */
  characters: string[];
  request_id: string | null;
  /** It can be sent again when nobody knows what became of a try. */
  repeatable: boolean;
  writes: boolean;
  /** An element for run_batch(), or else a statement of its own. */
  work: { entry: string; returns: string } | ((connection: Connection) => Promise<unknown>);
}

export type Outcome = { value: unknown } | { fault: Fault };

const NAMES_CHARACTERS = /character_ids?$|^sender_id$/;
const REASONS: Record<string, string> = { 42501: 'not_permitted' };
const CANCEL_REQUEST = 80877102;
const RUN_BATCH =
  'SELECT result::text, changed::text, error::text FROM game_rules.run_batch($1) ORDER BY call_number';

/** A UUID of version 7, whose time lets the server refuse one that it may have forgotten. */
export function newRequestId() {
  const time = Date.now().toString(16).padStart(12, '0');

  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  return typeof value === 'bigint' || Number.isSafeInteger(value) ? String(value) : value;
}

function checkArguments(name: string, { takes, required }: Signature, passed: unknown[]) {
  const [given = {}] = passed;
  const args: Record<string, unknown> = {};

  if (passed.length > 1 || typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new TypeError(`${name} takes one object, with all its arguments by name`);
  }
  for (const [argument, value] of Object.entries(given)) {
    if (!Object.hasOwn(takes, argument)) throw new TypeError(`${name} takes no ${argument}`);
    if (value === undefined) throw new TypeError(`${argument} of ${name} is undefined`);
    args[argument] = takes[argument]?.startsWith('text') ? asText(value) : value;
  }
  for (const argument of Object.keys(takes).slice(0, required)) {
    if (!(argument in args)) throw new TypeError(`${name} needs ${argument}`);
  }
  if ('request_id' in takes) args.request_id ??= newRequestId();
  return args;
}

/** Arguments and results travel as JSON, as in a batch, whatever a connection's settings are. */
function ownStatement(name: string, { takes, returns }: Signature, given: string[], json: string) {
  const columns = given.map((argument) => `"${argument}" ${takes[argument] ?? ''}`).join();
  const passed = given.map((argument) => `"${argument}" => a."${argument}"`).join();
  const text = `SELECT to_json(r)::text
    FROM jsonb_to_record($1) a(${columns || 'nothing text'}), game_rules."${name}"(${passed}) r`;

  return async (connection: Connection) => {
    const { rows } = await connection.query<[string | null]>({
      text,
      values: [json],
      rowMode: 'array',
    });
    const values = rows.map(([row]) => row ?? 'null');

    return decode(returns, returns.endsWith('[]') ? `[${values.join()}]` : values.join());
  };
}

function functionCall(name: string, signature: Signature, passed: unknown[]): Call {
  const args = checkArguments(name, signature, passed);
  const names = Object.keys(args);
  const members = names.map((key) => `"${key}":${stringify(args[key], key)}`).join();
  const writes = signature.kind !== 'read';
  const named = names.filter((key) => writes && NAMES_CHARACTERS.test(key)).map((key) => args[key]);

  return {
    characters: [
      ...new Set(([] as unknown[]).concat(...named).filter((id) => typeof id === 'string')),
    ],
    request_id: typeof args.request_id === 'string' ? args.request_id : null,
    repeatable: !writes || 'request_id' in args,
    writes,
    work:
      signature.kind === 'action'
        ? { entry: `{"call":"${name}",${members}}`, returns: signature.returns }
        : ownStatement(name, signature, names, `{${members}}`),
  };
}

/** A method for each function of the catalogue, which hands its call to "run". */
export function methodsThat(run: (call: Call) => Promise<unknown>): object {
  const methods = Object.entries(SIGNATURES).map(
    ([name, signature]) =>
      [name, async (...passed: unknown[]) => run(functionCall(name, signature, passed))] as const,
  );

  return Object.fromEntries(methods);
}

const exactTypes = new pg.TypeOverrides();
exactTypes.setTypeParser(pg.types.builtins.INT8, BigInt);
exactTypes.setTypeParser(pg.types.builtins.JSON, parse);
exactTypes.setTypeParser(pg.types.builtins.JSONB, parse);

/** A statement of the caller's, which for all that we know writes. */
export function queryCall(text: string, values: unknown[] = [], ...others: unknown[]): Call {
  if (!Array.isArray(values) || others.length > 0) {
    throw new TypeError('query takes a statement and one array of values');
  }
  if (values.includes(undefined)) throw new TypeError('a value of the query is undefined');
  return {
    characters: [],
    request_id: null,
    repeatable: false,
    writes: true,
    work: async (connection) =>
      (await connection.query<object>({ text, values, types: exactTypes })).rows,
  };
}

/** Send the protocol's CancelRequest, for which node-postgres has no public method. */
export function cancelStatement(connection: Connection, milliseconds: number) {
  const { host, port, processID, secretKey } = connection as pg.Client &
    Record<'processID' | 'secretKey', number>;
  const request = Buffer.alloc(16);
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  const close = () => socket.destroy();

  [16, CANCEL_REQUEST, processID, secretKey].forEach((n, i) => request.writeInt32BE(n, 4 * i));
  socket.on('error', close).setTimeout(milliseconds, close).write(request);
}

export function faultOf(cause: unknown): Fault {
  // Another copy of node-postgres has another DatabaseError, so instanceof would not do.
  const { severity, code, message, constraint, column, hint } = cause as pg.DatabaseError;

  if (!severity) return { message: message || (code ?? 'the connection failed'), cause };
  return {
    sqlstate: code,
    // In PostgreSQL's own errors, these two name a real constraint and column.
    reason: /^(RG|08)/.test(code ?? '') ? constraint : REASONS[code ?? ''],
    details: column?.startsWith('{') ? (parse(column) as Fault['details']) : undefined,
    message,
    hint,
    cause,
  };
}

function batchOutcome(returns: string, row: (string | null)[] = []): Outcome {
  const [result, changes, error] = row;

  if (error) return { fault: decode('jsonb', error) as Fault };

  const value = decode(returns, result ?? '') as { changed: unknown } | { changed: unknown }[];
  const changed = decode('character_change{}', changes ?? '');

  for (const member of Array.isArray(value) ? value : [value]) member.changed = changed;
  return { value };
}

/** Make one try of several actions, or of any one call. Gives each with its outcome. */
export async function send<C extends Call>(connection: Connection, calls: C[]) {
  const outcomes = new Map<C, Outcome>();
  const actions = [];

  for (const call of calls) {
    if (typeof call.work === 'function') outcomes.set(call, { value: await call.work(connection) });
    else actions.push({ call, entry: call.work.entry, returns: call.work.returns });
  }
  if (actions.length === 0) return outcomes;

  const { rows } = await connection.query<(string | null)[]>({
    text: RUN_BATCH,
    values: [`[${actions.map(({ entry }) => entry).join()}]`],
    rowMode: 'array',
  });
  actions.forEach(({ call, returns }, i) => outcomes.set(call, batchOutcome(returns, rows[i])));
  return outcomes;
}
