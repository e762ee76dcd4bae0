import { createElement } from 'react';
import { useGame } from '../game/context.ts';
import { iconFor } from '../game/icons.ts';

export function Icon({ kind, of }: { kind: string; of: string }) {
  const { names } = useGame();

  return (
    <span className="icon" data-key={of} aria-hidden>
      {createElement(iconFor(kind, of, names.position(kind, of)))}
    </span>
  );
}
