// What can go wrong with one try of a call, and the errors that its caller gets in the end.
import { ERROR_CODES, type Reason } from './catalogue.js';
import type { Json } from './types.js';

/** Why a try gave no result. Without a SQLSTATE, the connection failed. */
export interface Fault {
  sqlstate?: string;
  reason?: string;
  message: string;
  details?: Record<string, Json>;
  hint?: string | null;
  cause?: unknown;
  /** The call never left this process. */
  unsent?: boolean;
  /** It ended a statement of several calls, so any of them may be to blame. */
  shared?: boolean;
}

export class GameError extends Error {
  readonly sqlstate: string | null;
  readonly reason: Reason | null;

  constructor(
    fault: Fault,
    /** Pass this to make the same call again. A call that takes none has null. */
    readonly request_id: string | null,
  ) {
    super(fault.message, { cause: fault.cause });
    this.name = new.target.name;
    this.sqlstate = fault.sqlstate ?? null;
    this.reason = (fault.reason ?? null) as Reason | null;
  }
}

/** The game said no, and nothing changed. */
export class Refusal extends GameError {
  declare readonly sqlstate: string;
  /** The name that the view error_codes has for the SQLSTATE. */
  readonly code: string;
  readonly http_status: number;
  declare readonly reason: Reason;
  readonly details: Record<string, Json>;
  readonly hint: string | undefined;

  constructor(fault: Fault, request_id: string | null) {
    const sqlstate = fault.sqlstate?.startsWith('22') ? 'RG002' : fault.sqlstate;

    super({ ...fault, sqlstate }, request_id);
    [this.code, this.http_status] = ERROR_CODES[this.sqlstate] ?? [this.sqlstate, 500];
    this.reason = (fault.reason ?? this.code) as Reason;
    this.details = fault.details ?? {};
    this.hint = fault.hint ?? undefined;
  }
}

/** The call could not be made, and nothing changed. */
export class CallFailed extends GameError {}

/** The call may have been carried out. To find out, make it again with this request id. */
export class OutcomeUnknown extends GameError {}

export function badArgument(argument: string, problem: string) {
  const message = `${argument} ${problem}`;

  return new Refusal({ sqlstate: 'RG002', message, details: { argument } }, null);
}

/** Class 22 is a value that does not fit its type, and RG001 a game that is not set up. */
export function isRefusal({ sqlstate = '', shared, unsent }: Fault) {
  return !shared && !unsent && /^(RG(?!001)|22)/.test(sqlstate);
}

/** Connections that fail, conflicts, locks, and a server that is full, starting or stopping. */
export function isTransient({ sqlstate }: Fault) {
  return sqlstate === undefined || /^(08|40001|40P01|53300|55P03|57P)/.test(sqlstate);
}

/** These can come after a commit. Even a cancel can, on a router. */
export function leavesDoubt({ sqlstate, reason, unsent }: Fault) {
  if (unsent || reason === 'shard_away') return false;
  return sqlstate === undefined || /^(08|53|57|58|XX)/.test(sqlstate);
}

/** The error for a call's last fault, given whether any of its tries may have been carried out. */
export function finalError(fault: Fault, inDoubt: boolean, request_id: string | null): GameError {
  // A refusal ends the doubt only if the server got as far as looking up the request id.
  const endsDoubt = fault.sqlstate?.startsWith('RG');

  if (isRefusal(fault) && (endsDoubt || !inDoubt)) return new Refusal(fault, request_id);
  return new (inDoubt ? OutcomeUnknown : CallFailed)(fault, request_id);
}
