// Which calls go next. A call is ready when its characters have no earlier one unfinished.
//
// So a batch has one call for each character. With two, a reply could be lost after the first was
// refused and the second carried out, and a retry would then carry out the first behind it.

/**
 * Groups take turns, and share no batch. Calls that met a lock or an outage are "deferred", so that
 * they do not hold up new ones again.
 */
export type Group = 'new' | 'deferred' | 'alone';

export interface Queued {
  characters: string[];
  group: Group;
}

// Larger batches are hardly faster, and hold their locks for longer.
const MAX_BATCH = 100;

export class Queue<C extends Queued> {
  /** Each character's unfinished calls, oldest first. */
  readonly #lanes = new Map<string, C[]>();
  /** No list is empty, and the group whose turn it is comes first. */
  readonly #ready = new Map<Group, C[]>();

  get hasReady() {
    return this.#ready.size > 0;
  }

  add(call: C) {
    for (const character of call.characters) append(this.#lanes, character, call);
    this.offer(call);
  }

  /** Make a call ready if its turn has come. One that was taken keeps its turn until removed. */
  offer(call: C) {
    if (call.characters.every((character) => this.#lanes.get(character)?.[0] === call)) {
      append(this.#ready, call.group, call);
    }
  }

  /** The calls for one statement. */
  take(): C[] {
    const [turn] = this.#ready;
    if (!turn) return [];

    const [group, ready] = turn;
    const calls = ready.splice(0, group === 'alone' ? 1 : MAX_BATCH);

    this.#ready.delete(group);
    if (ready.length > 0) this.#ready.set(group, ready);
    return calls;
  }

  /** A call that was taken has ended. */
  remove(call: C) {
    for (const character of call.characters) {
      const lane = this.#lanes.get(character) ?? [];

      lane.shift();
      if (lane[0]) this.offer(lane[0]);
      else this.#lanes.delete(character);
    }
  }
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value) {
  const list = lists.get(key);

  if (list) list.push(value);
  else lists.set(key, [value]);
}
