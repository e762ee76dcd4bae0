import { useServerTime } from '../../game/useServerTime.ts';
import { Button } from '../../ui/Button.tsx';

interface Props {
  until: number;
  busy: boolean;
  onClick: () => void;
}

export function UndoButton({ until, busy, onClick }: Props) {
  const left = until - useServerTime();

  if (left <= 0) return null;
  return (
    <Button className="undo" busy={busy} onClick={onClick}>
      Undo <small aria-hidden>{Math.round(left / 1000)}s</small>
    </Button>
  );
}
