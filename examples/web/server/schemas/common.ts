// Each schema checks requests or shapes replies, goes into the OpenAPI description, and gives the
// client its type.
import Type, { type Static, type TProperties, type TSchema } from 'typebox';

export const Text = Type.String();
export const Flag = Type.Boolean();
export const Integer = Type.Integer();
export const Time = Type.String({ format: 'date-time' });
export const Amount = Type.String({
  pattern: '^-?[0-9]+$',
  description: 'A 64-bit integer, as text so that it stays exact',
});
export const Decimal = Type.String({ description: 'An exact decimal, as text' });
export const Mode = Type.Optional(
  Type.String({
    description: 'The mode that the player is looking at. By default, the active one',
  }),
);

export function object<Properties extends TProperties>(properties: Properties) {
  return Type.Object(properties, { additionalProperties: false });
}

export function nullable<Schema extends TSchema>(schema: Schema) {
  return Type.Unsafe<Static<Schema> | null>({ ...schema, nullable: true });
}

export type Bundle = Record<string, string>;
export const Bundle = Type.Unsafe<Bundle>({ type: 'object', additionalProperties: Amount });

const FoundItem = object({ item_id: Text, template: Text, rarity: nullable(Text) });

/** A bundle that may also list new items, under "items". */
export type Haul = Record<string, string | Static<typeof FoundItem>[]>;
export const Haul = Type.Unsafe<Haul>({
  type: 'object',
  properties: { items: Type.Array(FoundItem) },
  additionalProperties: Amount,
});

export type Bonuses = Static<typeof Bonuses>;
export const Bonuses = Type.Array(object({ property: Text, value: Integer }));

export type Problem = Static<typeof Problem>;
const Problem = object({
  type: Text,
  title: Text,
  status: Integer,
  code: Type.String({ description: "A name in game_rules.error_codes, or the backend's own" }),
  reason: Type.Optional(Type.String({ description: 'A name in game_rules.refusal_reasons' })),
  detail: Text,
  hint: Type.Optional(Text),
});

export const CharacterParams = object({ id: Text });

/** A route's replies: this on success, and otherwise a problem. */
export function replies(success: TSchema) {
  return {
    200: { description: 'Success', content: { 'application/json': { schema: success } } },
    default: {
      description: 'A refusal or a failure',
      content: { 'application/problem+json': { schema: Problem } },
    },
  };
}
