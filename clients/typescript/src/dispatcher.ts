// Sending whatever waits as soon as a connection is free, and trying again what is safe to.
import type pg from 'pg';
import { type Call, cancelStatement, faultOf, send } from './calls.js';
import { type Fault, finalError, isRefusal, isTransient, leavesDoubt } from './errors.js';
import { type Group, Queue, type Queued } from './queue.js';

export interface Options {
  /** No call is tried again once it is this many milliseconds old. By default 30,000. */
  retryFor?: number;
  /** How many milliseconds a try waits for a connection, and for its reply. By default 15,000. */
  replyTimeout?: number;
}

interface Pending extends Call, Queued {
  deadline: number;
  tries: number;
  /** One of its tries may have been carried out. */
  inDoubt: boolean;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const CANCEL_MILLISECONDS = 1000;

const ignore = () => undefined;

class Timeout extends Error {}

/** In milliseconds. It doubles up to a second, and chance keeps callers out of step. */
export function pauseAfter(tries: number) {
  return Math.min(1000, 10 * 2 ** tries) * (0.5 + Math.random() / 2);
}

function limited<T>(work: Promise<T>, milliseconds: number) {
  return new Promise<T>((resolve, reject) => {
    const late = () => reject(new Timeout(`the database did not answer in ${milliseconds} ms`));
    const timer = setTimeout(late, milliseconds);

    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class Dispatcher {
  readonly #pool: pg.Pool;
  readonly #retryFor: number;
  readonly #replyTimeout: number;
  readonly #queue = new Queue<Pending>();
  readonly #unsettled = new Set<Promise<unknown>>();
  #connecting = false;

  constructor(pool: pg.Pool, { retryFor = 30_000, replyTimeout = 15_000, ...others }: Options) {
    for (const name in others) throw new TypeError(`there is no option ${name}`);
    if (!(retryFor >= 0)) throw new RangeError('retryFor must be 0 or more');
    if (!(replyTimeout > 0)) throw new RangeError('replyTimeout must be above 0');

    this.#pool = pool;
    this.#retryFor = retryFor;
    this.#replyTimeout = Math.min(replyTimeout, 2 ** 31 - 1); // The longest timer.

    // The pool replaces an idle connection that breaks, but the event would end the process.
    pool.on('error', ignore);
  }

  run(call: Call) {
    const group: Group = typeof call.work === 'function' ? 'alone' : 'new';
    const deadline = performance.now() + this.#retryFor;
    const result = new Promise((resolve, reject) => {
      this.#queue.add(
        Object.assign(call, { group, deadline, tries: 0, inDoubt: false, resolve, reject }),
      );
    });
    const forget = () => this.#unsettled.delete(result);

    this.#unsettled.add(result);
    result.then(forget, forget);
    this.#dispatch();
    return result;
  }

  async drain() {
    while (this.#unsettled.size > 0) await Promise.allSettled(this.#unsettled);
  }

  /** Ask for one connection at a time. What goes on it is decided when it comes. */
  #dispatch() {
    if (this.#connecting || !this.#queue.hasReady) return;
    this.#connecting = true;

    const asked = this.#pool.connect();
    limited(asked, this.#replyTimeout).then(
      (connection) => {
        void this.#send(connection, this.#queue.take());
        this.#connecting = false;
        this.#dispatch();
      },
      (error: unknown) => {
        const fault = { ...faultOf(error), unsent: true };

        asked.then((late) => late.release(), ignore);
        while (this.#queue.hasReady) for (const call of this.#queue.take()) this.#fail(call, fault);
        this.#connecting = false;
      },
    );
  }

  async #send(connection: pg.PoolClient, calls: Pending[]) {
    const reply = send(connection, calls);
    let broken = false;

    // A connection that breaks fails its statement too, which is where that is dealt with.
    connection.on('error', ignore);
    try {
      for (const [call, outcome] of await limited(reply, this.#replyTimeout)) {
        if ('value' in outcome) {
          this.#queue.remove(call);
          call.resolve(outcome.value);
        } else {
          // A router gives an error of one shard's statement to each of its calls.
          const { fault } = outcome;
          this.#fail(call, { ...fault, shared: calls.length > 1 && !fault.reason });
        }
      }
    } catch (error) {
      const fault = faultOf(error);

      broken = !isRefusal(fault) && !fault.reason;
      for (const call of calls) this.#fail(call, { ...fault, shared: calls.length > 1 });

      // The server would not notice that we hang up, so the pool's size would not bound its work.
      if (error instanceof Timeout) {
        cancelStatement(connection, CANCEL_MILLISECONDS);
        await limited(reply, CANCEL_MILLISECONDS).catch(ignore);
      }
    }
    connection.off('error', ignore);
    connection.release(broken);
    this.#dispatch();
  }

  #fail(call: Pending, fault: Fault) {
    const pause = pauseAfter(++call.tries);
    const again = isTransient(fault)
      ? performance.now() + pause < call.deadline && !this.#pool.ending
      : fault.shared;

    call.inDoubt ||= call.writes && leavesDoubt(fault);
    if (!again || (call.inDoubt && !call.repeatable)) {
      this.#queue.remove(call);
      call.reject(finalError(fault, call.inDoubt, call.request_id));
      return;
    }

    // On its own, the call that made a batch fail takes no other with it.
    call.group = fault.shared || call.group === 'alone' ? 'alone' : 'deferred';
    setTimeout(() => {
      this.#queue.offer(call);
      this.#dispatch();
    }, pause);
  }
}
