import { useQueryClient } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { Stat } from '../../../server/schemas/state.ts';
import { CHARACTER, SNAPSHOT } from '../../api/queries.ts';
import { useAction } from '../../api/useAction.ts';
import { type Snapshot, useGame } from '../../game/context.ts';
import { notify } from '../../game/notices.ts';

interface Undoable {
  seq: string;
  until: number;
}

/**
 * Shows a tap at once and saves it in the background. While taps are unsaved, the value shown is a
 * draft of our own: a read of the state may or may not include the tap in flight.
 */
export function useStatEditor(stat: Stat) {
  const { names } = useGame();
  const client = useQueryClient();
  const unsaved = useRef(0);
  const [draft, setDraft] = useState<number>();
  const [undoables, setUndoables] = useState<Undoable[]>([]);

  async function store(value: number) {
    await client.cancelQueries({ queryKey: SNAPSHOT });
    client.setQueryData<Snapshot>(SNAPSHOT, (snapshot) => {
      if (!snapshot) return undefined;

      const stats = snapshot.state.stats.map((s) => (s.stat === stat.stat ? { ...s, value } : s));
      return { ...snapshot, state: { ...snapshot.state, stats } };
    });
  }

  const adjusting = useAction('adjust-stat', {
    onSuccess({ new_value, seq, undo_until }) {
      if (undo_until) setUndoables((list) => [...list, { seq, until: Date.parse(undo_until) }]);
      return store(new_value);
    },
    onError(error, { delta }) {
      setDraft((value) => (value === undefined ? value : value - delta));
      notify({ text: `${stat.name} was not saved. ${names.explain(error)}`, tone: 'bad' });
    },
    onSettled() {
      if (--unsaved.current > 0) return;
      void client.invalidateQueries({ queryKey: CHARACTER }).then(() => {
        if (unsaved.current === 0) setDraft(undefined);
      });
    },
  });
  const undoing = useAction('undo-stat-change', {
    onSuccess({ new_value }, undone) {
      setUndoables((list) => list.filter(({ seq }) => seq !== undone.seq));
      return store(new_value);
    },
    onError(error) {
      setUndoables([]);
      notify({ text: names.explain(error), tone: 'bad' });
    },
  });
  const undoable = undoables.at(-1);

  return {
    value: draft ?? stat.value,
    isSaving: draft !== undefined || undoing.isPending,
    undoable,
    change: (delta: number) => {
      unsaved.current++;
      setDraft((value) => (value ?? stat.value) + delta);
      adjusting.run({ stat: stat.stat, delta });
    },
    undo: () => {
      if (undoable) undoing.run({ seq: undoable.seq });
    },
  };
}
