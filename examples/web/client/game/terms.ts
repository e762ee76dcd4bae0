import type { Terms } from '../../server/schemas/state.ts';

/** Would the action that these terms quote go ahead? */
export function goesAhead(terms: Terms | null | undefined) {
  return terms?.eligible === true && Object.keys(terms.missing ?? {}).length === 0;
}
