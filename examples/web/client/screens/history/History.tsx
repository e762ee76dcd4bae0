import { useHistory } from '../../api/queries.ts';
import { useGame } from '../../game/context.ts';
import { Button } from '../../ui/Button.tsx';
import { Loading, ReadFailure } from '../../ui/Loading.tsx';
import { Section } from '../../ui/Section.tsx';
import { describeEntries } from './describeEntries.ts';
import { HistoryEntry } from './HistoryEntry.tsx';

export function History() {
  const { names } = useGame();
  const history = useHistory();
  const entries = history.data?.pages.flat();

  if (!entries) return <Loading query={history} />;
  if (entries.length === 0) return <p className="empty">Nothing has happened yet.</p>;

  const phrases = describeEntries(entries, names);

  return (
    <Section title="Your story so far" layout="panel">
      {history.isRefetchError && (
        <ReadFailure query={history}>The latest may be missing.</ReadFailure>
      )}
      <ol className="history">
        {entries.map((entry, index) => (
          <HistoryEntry key={entry.seq} entry={entry} phrases={phrases[index] ?? []} />
        ))}
      </ol>
      {history.isFetchNextPageError && !history.isFetching && (
        <p className="callout" data-tone="bad" role="alert">
          The server did not answer, so the earlier entries could not be read.
        </p>
      )}
      {history.hasNextPage && (
        <Button busy={history.isFetchingNextPage} onClick={() => void history.fetchNextPage()}>
          Earlier
        </Button>
      )}
    </Section>
  );
}
