import { useHistory } from '../../api/queries.ts';
import { Button } from '../../ui/Button.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Section } from '../../ui/Section.tsx';
import { HistoryEntry } from './HistoryEntry.tsx';

export function History() {
  const history = useHistory();
  const entries = history.data?.pages.flat();

  if (!entries) return <Loading query={history} />;
  if (entries.length === 0) return <p className="empty">Nothing has happened yet.</p>;
  return (
    <Section title="Your story so far" layout="panel">
      <ol className="history">
        {entries.map((entry) => (
          <HistoryEntry key={entry.seq} entry={entry} />
        ))}
      </ol>
      {history.hasNextPage && (
        <Button busy={history.isFetchingNextPage} onClick={() => void history.fetchNextPage()}>
          Earlier
        </Button>
      )}
    </Section>
  );
}
