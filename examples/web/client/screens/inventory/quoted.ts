import type { Item, Terms } from '../../../server/schemas/state.ts';

/** Holds an action to the item and the rules that the player was shown. */
export function asQuoted(item: Item, terms: Terms) {
  return { item_id: item.item_id, expected_seq: item.seq, rules_version: terms.rules_version };
}
