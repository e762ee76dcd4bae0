import { useGame } from '../game/context.ts';
import { linkTo, screens, useScreen } from './screens.ts';

export function Navigation() {
  const current = useScreen();
  const open = useGame().state.options.filter((option) => option.available);

  return (
    <nav aria-label="Screens">
      {screens.map((screen) => (
        <a key={screen.title} href={linkTo(screen)} aria-current={screen === current && 'page'}>
          <screen.Art aria-hidden />
          {screen.title}
          {'alerts' in screen && open.some(({ action }) => screen.alerts.test(action ?? '')) && (
            <span className="alert-dot" role="img" aria-label="Something is ready" />
          )}
        </a>
      ))}
    </nav>
  );
}
