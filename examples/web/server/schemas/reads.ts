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
import { ShopTerms, Terms } from './state.ts';

export type Session = Static<typeof Session>;
export const Session = object({ character_id: Text, shortcuts: Flag });

export type Name = Static<typeof Name>;
export const Name = object({
  kind: Text,
  key: Text,
  name: Text,
  description: nullable(Text),
  slot: nullable(Text),
  retired: Flag,
  mode: nullable(Text),
  zone: nullable(Text),
});

export type Gear = Static<typeof Gear>;
export const Gear = object({
  template: Text,
  attributes: Bundle,
  signature_effect: nullable(Text),
});

export type Odds = Static<typeof Odds>;
export const Odds = object({
  kind: Text,
  subject: Text,
  level: nullable(Integer),
  failures: nullable(Integer),
  outcome: Text,
  name: nullable(Text),
  rarity: nullable(Text),
  min_amount: nullable(Amount),
  max_amount: nullable(Amount),
  rolls: nullable(Integer),
  chance: Decimal,
  effective_chance: nullable(Decimal),
});

export type Offer = Static<typeof Offer>;
export const Offer = object({
  offer: Text,
  name: Text,
  resource: nullable(Text),
  template: nullable(Text),
  rarity: nullable(Text),
  purchase: ShopTerms,
  sale: nullable(ShopTerms),
});

export type Hire = Static<typeof Hire>;
export const Hire = object({
  adventurer: Text,
  terms: Terms,
  last_seq: Amount,
  each: object({ income_per_second: Decimal, power: Amount }),
});

const ItemParts = nullable(
  Type.Partial(
    object({
      template: Text,
      enhancement_level: Integer,
      bonus_properties: Bonuses,
      equipped_slot: nullable(Text),
    }),
  ),
);

export type ItemChange = Static<typeof ItemChange>;
const ItemChange = object({ item_id: Text, before: ItemParts, after: ItemParts });

export type Entry = Static<typeof Entry>;
export const Entry = object({
  seq: Amount,
  recorded_at: Time,
  mode: Text,
  action: Text,
  item_id: nullable(Text),
  moved: nullable(Bundle),
  paid: nullable(Bundle),
  gained: nullable(Bundle),
  income: nullable(Bundle),
  items: nullable(Type.Array(ItemChange)),
  held_templates: Type.Unsafe<Record<string, string>>({
    type: 'object',
    additionalProperties: Text,
    description: 'By item id, the template of each of these items that is held now',
  }),
  changes: nullable(Type.Array(object({ key: Text, before: Amount, after: Amount }))),
  rolls: nullable(Type.Array(object({ chance: Decimal, success: Type.Optional(Flag) }))),
});
