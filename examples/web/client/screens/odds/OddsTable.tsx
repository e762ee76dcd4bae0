import { useState } from 'react';
import type { Odds } from '../../../server/schemas/reads.ts';
import { keyInWords, percent, shortAmount } from '../../game/format.ts';
import { Section } from '../../ui/Section.tsx';

interface Props {
  title: string;
  rows: Odds[];
  nameOf: (subject: string) => string;
}

function outcomeOf({ level, failures, outcome, name }: Odds) {
  if (level === null) return name ?? keyInWords(outcome);
  return `To +${level}: ${outcome}${failures ? `, after ${failures} failed` : ''}`;
}

function rangeOf({ min_amount: min, max_amount: max }: Odds) {
  if (min === null || max === null) return '';
  return min === max ? shortAmount(min) : `${shortAmount(min)}–${shortAmount(max)}`;
}

/** The outcomes of one kind of roll, a subject at a time. */
export function OddsTable({ title, rows, nameOf }: Props) {
  const subjects = [...new Set(rows.map(({ subject }) => subject))];
  const [chosen, setChosen] = useState(subjects[0]);
  const picker = subjects.length > 1 && (
    <select aria-label={title} value={chosen} onChange={(event) => setChosen(event.target.value)}>
      {subjects.map((subject) => (
        <option key={subject} value={subject}>
          {nameOf(subject)}
        </option>
      ))}
    </select>
  );

  return (
    <Section title={title} aside={picker} layout="panel">
      <table>
        <thead>
          <tr>
            <th>Outcome</th>
            <th>Per roll</th>
            <th>Overall</th>
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(({ subject }) => subject === chosen)
            .map((row, index) => (
              <tr key={index}>
                <th scope="row">
                  {outcomeOf(row)} <small>{rangeOf(row)}</small>
                </th>
                <td>{percent(row.chance)}</td>
                <td>{percent(row.effective_chance ?? row.chance)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </Section>
  );
}
