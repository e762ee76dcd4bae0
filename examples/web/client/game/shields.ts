// A tap can put something else under the finger: a dialog's button, the next card, the next level.
// So its place is covered until the screen has been still for a moment, and a second tap there does
// nothing. Taps anywhere else work as usual.
import type { MouseEvent } from 'react';
import { createStore } from './store.ts';

export interface Shield {
  /** The button that was tapped, which is held against the keyboard too. */
  owner: string;
  at: { left: number; top: number } | undefined;

  /** The tap sent an action, so the screen has yet to change. */
  waits: boolean;
}

export const shields = createStore<Shield[]>([]);

export function raiseShield(event: MouseEvent, owner: string, waits = false) {
  const byKeyboard = event.detail === 0;
  const at = byKeyboard ? undefined : { left: event.clientX, top: event.clientY };

  shields.update((raised) => [...raised, { owner, at, waits }]);
}

/** A browser presses the focused button each time that a held Enter key repeats. */
export function ignoreHeldEnter(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.repeat) event.preventDefault();
}
