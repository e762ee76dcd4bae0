import { useAction } from '../api/useAction.ts';
import { useGame } from '../game/context.ts';
import { notify } from '../game/notices.ts';
import { Button } from '../ui/Button.tsx';

const EMBLEMS = new Map([
  ['vampire', '🩸'],
  ['goddess', '✨'],
]);

export function ModeSwitcher() {
  const { state, names } = useGame();
  const { run, isPending } = useAction('switch-mode', {
    onError: (error) => notify({ text: names.explain(error), tone: 'bad' }),
  });

  return (
    <div className="modes" role="group" aria-label="Mode">
      {state.modes
        .filter(({ unlocked }) => unlocked)
        .map(({ mode, name, active }) => (
          <Button
            key={mode}
            aria-pressed={active}
            busy={isPending}
            onClick={active ? undefined : () => run({ to_mode: mode })}
          >
            {EMBLEMS.get(mode) ?? '🌿'} {name}
          </Button>
        ))}
    </div>
  );
}
