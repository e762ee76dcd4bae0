import { useSyncExternalStore } from 'react';
import type { Haul } from '../../server/schemas/common.ts';

export interface Notice {
  text: string;
  tone?: 'good' | 'bad';
  gained?: Haul;
}

const SHOWN_MS = 6000;
const MAX_SHOWN = 3;

const listeners = new Set<() => void>();
let notices: (Notice & { id: number })[] = [];
let lastId = 0;

function show(next: typeof notices) {
  notices = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function notify(notice: Notice) {
  const id = ++lastId;

  show([...notices, { ...notice, id }].slice(-MAX_SHOWN));
  setTimeout(() => show(notices.filter((other) => other.id !== id)), SHOWN_MS);
}

export function useNotices() {
  return useSyncExternalStore(subscribe, () => notices);
}
