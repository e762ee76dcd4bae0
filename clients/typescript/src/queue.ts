// Which calls go next. A call is ready when its characters have no earlier one unfinished.

/**
 * Groups take turns, and do not wait for each other. Calls that met a lock or an outage are
 * "deferred", so that they do not hold up new ones again.
 */
export type Group = 'new' | 'deferred' | 'alone';

export interface Queued {
  characters: string[];
  group: Group;
}

// Larger batches are hardly faster, and hold their locks for longer.
const MAX_BATCH = 200;

export class Queue<C extends Queued> {
  /** Each character's unfinished calls, oldest first. */
  readonly #lanes = new Map<string, C[]>();
  /** Those that are neither on their way nor pausing. */
  readonly #waiting = new Set<C>();
  /** No set is empty, and the group whose turn it is comes first. */
  readonly #ready = new Map<Group, Set<C>>();

  get hasReady() {
    return this.#ready.size > 0;
  }

  add(call: C) {
    for (const character of call.characters) {
      const lane = this.#lanes.get(character) ?? [];

      lane.push(call);
      this.#lanes.set(character, lane);
    }
    this.resume(call);
  }

  /** Let a call be taken again. It has kept its place. */
  resume(call: C) {
    this.#waiting.add(call);
    this.#promote(call);
  }

  remove(call: C) {
    for (const character of call.characters) {
      const lane = this.#lanes.get(character) ?? [];

      lane.splice(lane.indexOf(call), 1);
      if (lane[0]) this.#promote(lane[0]);
      else this.#lanes.delete(character);
    }
  }

  /** The calls for one statement: ready ones, and those that wait only for others among them. */
  take(): C[] {
    const [turn] = this.#ready;
    if (!turn) return [];

    const [group, ready] = turn;
    const most = group === 'alone' ? 1 : MAX_BATCH;
    const passed = new Map<string, number>();
    const next = (character: string) => this.#lanes.get(character)?.[passed.get(character) ?? 0];
    const batch: C[] = [];

    for (const call of ready) if (batch.push(call) === most) break;
    for (const call of batch) {
      ready.delete(call);
      this.#waiting.delete(call);
      for (const character of call.characters) {
        passed.set(character, (passed.get(character) ?? 0) + 1);

        const follower = next(character);
        if (
          follower &&
          batch.length < most &&
          follower.group !== 'alone' &&
          this.#waiting.has(follower) &&
          follower.characters.every((other) => next(other) === follower)
        ) {
          batch.push(follower);
        }
      }
    }
    this.#ready.delete(group);
    if (ready.size > 0) this.#ready.set(group, ready);
    return batch;
  }

  #promote(call: C) {
    if (this.#waiting.has(call) && call.characters.every((c) => this.#lanes.get(c)?.[0] === call)) {
      this.#ready.set(call.group, (this.#ready.get(call.group) ?? new Set<C>()).add(call));
    }
  }
}
