import type { Bonuses } from '../../../server/schemas/common.ts';
import type { Entry, ItemChange } from '../../../server/schemas/reads.ts';
import { percent, signedAmount } from '../../game/format.ts';
import type { Names } from '../../game/names.ts';

const RESETS = ['prestige', 'transcendence', 'apotheosis'];

/** The journal counts all three kinds under the first. */
const UPGRADES = ['upgrade', 'prestige_upgrade', 'transcendence_upgrade'];

/** A change's key has the kind and the key of what it counts, as in ends:quest:lost_goose. */
function describeChanges({ action, changes, mode }: Entry, names: Names) {
  // It is always open, but is recorded only with the first progress in it.
  const firstZone = names.all('zone').find((zone) => zone.mode === mode)?.key;

  return (changes ?? []).flatMap(({ key: path, before, after }) => {
    const [, kind = '', key = ''] = /^(?:ends:)?([^:]*):(.*)$/.exec(path) ?? [];
    const kinds = kind === 'upgrade' ? UPGRADES : [kind];
    const name = kinds.map((each) => names.find(each, key)?.name).find(Boolean);

    if (kind === 'switches') return `Entered ${names.of('mode', key)}`;
    if (kind === 'unlocked' && action !== 'switch_mode') return `${names.of('mode', key)} is open`;
    if (name === undefined) return [];
    if (kind === 'zone' && key === firstZone) return [];
    if (kind === 'zone' && after !== '0') return `${name} is open`;
    if (kind === 'stat' || kind === 'adventurer') return `${name} ${before} → ${after}`;
    return RESETS.includes(action) && after === '0' ? `${name} was reset` : name;
  });
}

function listBonuses(bonuses: Bonuses, names: Names) {
  const each = bonuses.map((b) => `${signedAmount(b.value)} ${names.of('property', b.property)}`);

  return each.join(', ') || 'no bonuses';
}

/** An entry also records the items that have expired, which its action did not take. */
function describeFate({ action, item_id }: Entry, change: ItemChange) {
  if (RESETS.includes(action)) return 'was destroyed';
  if (change.item_id !== item_id) return 'is gone';
  if (action === 'sell_item') return 'was sold';
  return /^(enhance|destroy)_/.test(action) ? 'was destroyed' : 'is gone';
}

/** Each side has only the parts that changed, and is null where the item came or went. */
function describeItem(
  entry: Entry,
  change: ItemChange,
  template: string | undefined,
  names: Names,
) {
  const { before, after } = change;
  const named = (level?: number) => (template ? names.ofItem(template, level) : 'An item');

  if (!before) return `Received ${named(after?.enhancement_level)}`;
  if (!after) return `${named(before.enhancement_level)} ${describeFate(entry, change)}`;
  if (after.equipped_slot) return `${named()} put on`;
  if (before.equipped_slot) return `${named()} taken off`;
  if (before.bonus_properties && after.bonus_properties) {
    return `${named()}: ${listBonuses(before.bonus_properties, names)} → ${listBonuses(after.bonus_properties, names)}`;
  }
  if (before.enhancement_level === undefined || after.enhancement_level === undefined)
    return named();
  return `${named()} +${before.enhancement_level} → +${after.enhancement_level}`;
}

function describeRolls({ rolls }: Entry) {
  return (rolls ?? [])
    .filter(({ success }) => success !== undefined)
    .map(({ success, chance }) => `${success ? 'won' : 'lost'} at ${percent(chance)}`);
}

/**
 * The phrases of each entry, newest first. The journal names an item's template only when it comes or
 * goes, so an item is known by the later entry in which it went, or else is still held.
 */
export function describeEntries(entries: Entry[], names: Names) {
  const gone = new Map<string, string>();

  return entries.map((entry) => {
    const held = new Map(Object.entries(entry.held_templates));
    const items = (entry.items ?? []).map((change) => {
      const id = `${entry.mode}/${change.item_id}`;

      if (change.before?.template) gone.set(id, change.before.template);

      const template = change.after?.template ?? gone.get(id) ?? held.get(change.item_id);
      return describeItem(entry, change, template, names);
    });

    return [...new Set(describeChanges(entry, names)), ...items, ...describeRolls(entry)];
  });
}
