import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useGame } from '../game/context.ts';

interface Props {
  title: string;
  error: Error | null;
  confirm: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal dialog keeps the focus inside, closes on Escape and gives focus back. */
export function Dialog({ title, error, confirm, onClose, children }: Props) {
  const { names } = useGame();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();

  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
      {error && (
        <p className="callout" data-tone="bad" role="alert">
          {names.explain(error)}
        </p>
      )}
      <footer>
        <button onClick={() => dialog.current?.close()}>Close</button>
        {confirm}
      </footer>
    </dialog>
  );
}
