import { useNames, useSession, useSnapshot } from './api/queries.ts';
import { GameContext } from './game/context.ts';
import { Shell } from './shell/Shell.tsx';
import { Loading } from './ui/Loading.tsx';

export function App() {
  const session = useSession();
  const snapshot = useSnapshot(session.data?.character_id);
  const names = useNames(snapshot.data?.state.rules_version);

  if (!session.data) return <Loading query={session} />;
  if (!snapshot.data) return <Loading query={snapshot} />;
  if (!names.data) return <Loading query={names} />;

  return (
    <GameContext value={{ session: session.data, names: names.data, ...snapshot.data }}>
      <Shell trouble={snapshot.error} />
    </GameContext>
  );
}
