import { useEffect, useRef, useState } from 'react';
import type { ActionBody, ActionName, ActionReply } from '../../server/schemas/actions.ts';
import { useGame } from '../game/context.ts';
import { type Notice, notify } from '../game/notices.ts';
import { outbox, type Outcome, type Tap } from './outbox.ts';
import { useCharacterPath } from './queries.ts';
import { watchers } from './useCourier.ts';

/** Every action goes through this. It names the mode that is on screen, and returns the tap's key. */
export function useSend() {
  const { mode } = useGame().state;
  const character = useCharacterPath();

  return <Name extends ActionName>(
    action: Name,
    body: ActionBody<Name>,
    shown: Pick<Tap, 'subject' | 'draft'> = {},
  ) => {
    const key = crypto.randomUUID();
    const path = `${character}/${action}`;

    outbox.update((taps) => [
      ...taps,
      { key, path, action, body: { ...body, mode }, ...shown, status: 'new' },
    ]);
    return key;
  };
}

/**
 * The character's last entry when the dialog opened, or once it had shown the outcome of a tap. It
 * ignores the polls between, which can bring another window's doings without the player noticing.
 */
function useSeenSeq() {
  const { state, busy } = useGame();
  const [seen, setSeen] = useState<string>();

  if (busy && seen !== undefined) setSeen(undefined);
  if (!busy && seen === undefined) setSeen(state.last_seq);
  return seen;
}

/**
 * An action that a dialog confirms, and that is refused if the character has done anything else
 * meanwhile. The dialog shows a refusal, and also the reply if `onReply` returns true. What it does
 * not show, or is no longer open for, becomes a notice.
 */
export function useDialogAction<Name extends ActionName>(
  action: Name,
  subject?: string,
  onReply?: (reply: ActionReply<Name>) => boolean,
) {
  const { taps, outdated } = useGame();
  const send = useSend();
  const expected_last_seq = useSeenSeq();
  const key = useRef('');
  const [outcome, setOutcome] = useState<Outcome<Name> | 'pending'>();
  const known = outcome === 'pending' ? undefined : outcome;

  // The read after an action can take the dialog away, as when the item was sold in another tab.
  const unseen = useRef<Notice>(undefined);

  useEffect(() => {
    if (!outdated) unseen.current = undefined;
  }, [outdated]);
  useEffect(
    () => () => {
      watchers.delete(key.current);
      if (unseen.current) notify(unseen.current);
    },
    [],
  );

  function watch(result: Outcome<Name>, notice?: Notice) {
    const shown = !result.reply || (onReply?.(result.reply) ?? false);

    watchers.delete(key.current);
    setOutcome(result);
    unseen.current = shown ? notice : undefined;
    return shown;
  }

  return {
    run: (body: ActionBody<Name>) => {
      key.current = send(action, { ...body, expected_last_seq }, { subject });
      watchers.set(key.current, (result, notice) => watch(result as Outcome<Name>, notice));
      setOutcome('pending');
    },
    isPending: outcome === 'pending' && taps.length > 0,
    reply: known?.reply,
    error: known?.error,
  };
}
