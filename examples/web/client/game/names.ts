import type { Name } from '../../server/schemas/reads.ts';
import { Refused } from '../api/http.ts';
import { capitalize, keyInWords, shortAmount } from './format.ts';

/** The rules' names for their keys. */
export class Names {
  private readonly byKey: Map<string, Name & { position: number }>;

  constructor(private readonly rows: Name[]) {
    this.byKey = new Map(
      rows.map((row, position) => [`${row.kind}:${row.key}`, { ...row, position }]),
    );
  }

  find(kind: string, key: string) {
    return this.byKey.get(`${kind}:${key}`);
  }

  of(kind: string, key: string) {
    return this.find(kind, key)?.name ?? keyInWords(key);
  }

  lore(kind: string, key: string) {
    return this.find(kind, key)?.description;
  }

  position(kind: string, key: string) {
    return this.find(kind, key)?.position ?? 0;
  }

  all(kind: string) {
    return this.rows.filter((row) => row.kind === kind);
  }

  get currency() {
    return this.all('currency')[0]?.key ?? '';
  }

  get dignityStat() {
    return this.all('dignity_stat')[0]?.key ?? '';
  }

  /** The database words a refusal for logs, as in: boss "ash_wyrm" comes first. */
  inWords(message: string) {
    const named = (whole: string, kind: string, key: string) => {
      if (kind === 'character' || kind === 'item') return `this ${kind}`;
      return this.find(kind, key)?.name ?? whole;
    };
    const counted = (_whole: string, amount: string, word: string) =>
      `${shortAmount(amount)} ${this.find('resource', word)?.name ?? word.replaceAll('_', ' ')}`;

    return `${capitalize(
      message
        .replace(/(\w+) "([^"]*)"/g, named)
        .replace(/(\d+) ([a-z]\w*)/g, counted)
        .replace(/\d{4,}$/, shortAmount),
    )}.`;
  }

  explain(error: Error) {
    if (!(error instanceof Refused)) return 'The server did not answer.';
    if (error.code === 'undo_expired') return 'Too late to undo that change.';
    if (error.code === 'no_session') return 'This session has ended. Reload to start again.';
    return this.inWords(error.message);
  }
}
