import Type, { type Static } from 'typebox';
import {
  Amount,
  Bonuses,
  Bundle,
  Decimal,
  Flag,
  Integer,
  nullable,
  object,
  Text,
  Time,
} from './common.ts';

const terms = {
  cost: nullable(Bundle),
  missing: nullable(Bundle),
  eligible: Flag,
  reason: nullable(Text),
  error_code: nullable(Text),
  rules_version: Integer,
};

export type Terms = Static<typeof Terms>;
export const Terms = object(terms);
export const ShopTerms = object({ ...terms, price: nullable(Amount) });

export type Item = Static<typeof Item>;
const Item = object({
  item_id: Text,
  template: Text,
  display_name: Text,
  rarity: nullable(Text),
  enhancement_level: Integer,
  bonus_properties: Bonuses,
  signature_effect: nullable(Text),
  damage: Amount,
  armor: Amount,
  evasion: Amount,
  attributes: Bundle,
  slot: nullable(Text),
  equipped_slot: nullable(Text),
  locked: Flag,
  seq: Amount,
  enhance: object({
    ...terms,
    chance: nullable(Decimal),
    on_failure: nullable(Text),
    destroy_chance: nullable(Decimal),
    downgrade_levels: nullable(Integer),
  }),
  next_level_adds: Bundle,
  reforge: Terms,
  sale: ShopTerms,
});

export type Option = Static<typeof Option>;
const Option = object({
  ...terms,
  action: nullable(Text),
  kind: Text,
  key: Text,
  name: Text,
  zone: nullable(Text),
  available: Flag,
  reward: nullable(Bundle),
  chance: nullable(Decimal),
  seconds: nullable(Integer),
  owned: Amount,
  progress: nullable(Amount),
  goal: nullable(Amount),
  details: Type.Partial(
    object({
      income: Decimal,
      power: Amount,
      income_multiplier: Decimal,
      power_multiplier: Decimal,
      metric: Text,
      ends_at: Time,
      loot_table: Text,
      resource: Text,
      template: Text,
      templates: Type.Array(Text),
      quantity: Amount,
    }),
  ),
});

export type Stat = Static<typeof Stat>;
const Stat = object({
  stat: Text,
  name: Text,
  value: Integer,
  min_value: Integer,
  max_value: Integer,
  retired: Flag,
});

export type Reset = Static<typeof Reset>;
const Reset = object({
  reset: Type.Enum(['prestige', 'transcendence', 'apotheosis'], { type: 'string' }),
  eligible: Flag,
  reason: nullable(Text),
  error_code: nullable(Text),
  progress: nullable(Amount),
  goal: nullable(Amount),
  reward: nullable(Bundle),
  cleared_parts: Type.Array(Text),
  cleared_resources: Bundle,
  cleared_items: Integer,
  unlocked_modes: Type.Array(Text),
  rules_version: Integer,
});

export type Holding = Static<typeof Holding>;
const Holding = object({ kind: Text, key: Text, amount: Amount, cleared_by: Text });

export type State = Static<typeof State>;
export const State = object({
  as_of: Time,
  last_seq: Amount,
  rules_version: Integer,
  mode: Text,
  modes: Type.Array(object({ mode: Text, name: Text, unlocked: Flag, active: Flag })),
  level: Integer,
  xp: Amount,
  adventuring: Flag,
  zone: nullable(Text),
  power: Amount,
  income_per_second: Decimal,
  income_due: Amount,
  quest: nullable(Text),
  quest_ends_at: nullable(Time),
  exploration: nullable(Text),
  exploration_ends_at: nullable(Time),
  balances: Bundle,
  shop_resources: Type.Array(Text),
  stats: Type.Array(Stat),
  dignity_rank: nullable(Text),
  sheet: Type.Array(object({ stat: Text, base: Integer, equipment: Amount, value: Amount })),
  items: Type.Array(Item),
  options: Type.Array(Option),
  resets: Type.Array(Reset),
  holdings: Type.Array(Holding),
});
