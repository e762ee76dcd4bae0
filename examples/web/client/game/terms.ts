import type { Terms } from '../../server/schemas/state.ts';

/** Would the action that these terms quote go ahead? */
export function goesAhead(terms: Terms | null | undefined) {
  return terms?.eligible === true && Object.keys(terms.missing ?? {}).length === 0;
}

/** Holds a single purchase to the price and the rules of the quote on screen. */
export function asQuoted(terms: Terms) {
  return { expected_cost: terms.cost ?? {}, rules_version: terms.rules_version };
}
