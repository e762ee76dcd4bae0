import type { Entry } from '../../../server/schemas/reads.ts';
import type { State } from '../../../server/schemas/state.ts';
import { percent } from '../../game/format.ts';
import type { Names } from '../../game/names.ts';

/** A reset changes hundreds of things. */
const MAX_PHRASES = 4;

/** A change's key ends with the kind and the key of what it counts, as in ends:quest:lost_goose. */
function describeChanges({ changes }: Entry, names: Names) {
  return (changes ?? []).flatMap(({ key: path, before, after }) => {
    const [kind = '', key = ''] = path.split(':').slice(-2);
    const name = names.find(kind, key)?.name;

    if (name === undefined) return [];
    if (kind === 'zone' && after !== '0') return `${name} is open`;
    return kind === 'stat' || kind === 'adventurer' ? `${name} ${before} → ${after}` : name;
  });
}

/** The journal names an item's template only when it comes or goes. */
function describeItems({ items, mode }: Entry, state: State, names: Names) {
  return (items ?? []).map(({ item_id, before, after }) => {
    const held = mode === state.mode ? state.items.find((i) => i.item_id === item_id) : undefined;
    const template = after?.template ?? before?.template ?? held?.template;
    const name = template ? names.of('item_template', template) : 'An item';
    const [from, to] = [before?.enhancement_level, after?.enhancement_level];

    return from === undefined || to === undefined ? name : `${name} +${from} → +${to}`;
  });
}

function describeRolls({ rolls }: Entry) {
  return (rolls ?? [])
    .filter(({ success }) => success !== undefined)
    .map(({ success, chance }) => `${success ? 'won' : 'lost'} at ${percent(chance)}`);
}

export function describeEntry(entry: Entry, state: State, names: Names) {
  const phrases = [
    ...new Set(describeChanges(entry, names)),
    ...describeItems(entry, state, names),
    ...describeRolls(entry),
  ];
  const more = phrases.length - MAX_PHRASES;

  return [...phrases.slice(0, MAX_PHRASES), ...(more > 0 ? [`${more} more`] : [])].join(' · ');
}
