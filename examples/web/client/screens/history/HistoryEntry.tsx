import { useState } from 'react';
import type { Entry } from '../../../server/schemas/reads.ts';
import { useGame } from '../../game/context.ts';
import { keyInWords } from '../../game/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Goods } from '../../ui/Goods.tsx';

/** A reset changes hundreds of things. */
const PHRASES_AT_FIRST = 4;
const TIME = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export function HistoryEntry({ entry, phrases }: { entry: Entry; phrases: string[] }) {
  const { names } = useGame();
  const [expanded, setExpanded] = useState(false);
  const more = phrases.length - PHRASES_AT_FIRST;

  return (
    <li>
      <div>
        <h3>{keyInWords(entry.action)}</h3>
        <p>{(expanded ? phrases : phrases.slice(0, PHRASES_AT_FIRST)).join(' · ')}</p>
        {more > 0 && (
          <Button aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? 'Fewer' : `${more} more`}
          </Button>
        )}
        <Goods goods={entry.paid} sign="−" />
        <Goods goods={entry.gained} sign="+" />
        <Goods label="Income" goods={entry.income} sign="+" />
      </div>
      <p className="reason">
        <time dateTime={entry.recorded_at}>{TIME.format(new Date(entry.recorded_at))}</time> ·{' '}
        {names.of('mode', entry.mode)}
      </p>
    </li>
  );
}
