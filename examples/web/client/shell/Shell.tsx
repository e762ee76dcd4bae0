import { useLayoutEffect } from 'react';
import { useGame } from '../game/context.ts';
import { ModeSwitcher } from './ModeSwitcher.tsx';
import { Navigation } from './Navigation.tsx';
import { Notices } from './Notices.tsx';
import { useScreen } from './screens.ts';
import { Shortcuts } from './Shortcuts.tsx';
import { StatusBar } from './StatusBar.tsx';

export function Shell({ trouble }: { trouble: Error | null }) {
  const { state, session, names } = useGame();
  const { title, Body } = useScreen();

  useLayoutEffect(() => {
    document.documentElement.className = `${state.mode}-mode`;
  }, [state.mode]);
  useLayoutEffect(() => {
    document.title = `${title} · game_rules`;
    scrollTo(0, 0);
  }, [title]);

  return (
    <div className="shell">
      <aside className="sidebar">
        <p className="brand">Game Rules</p>
        <Navigation />
        <ModeSwitcher />
        {session.shortcuts && <Shortcuts />}
      </aside>
      <StatusBar />
      <main key={state.mode}>
        <h1 className="visually-hidden">{title}</h1>
        {trouble && (
          <p className="callout" data-tone="bad" role="alert">
            {names.explain(trouble)}
          </p>
        )}
        <Body />
      </main>
      <Notices />
    </div>
  );
}
