// All that a player may do. Each entry is a route, POST /api/characters/:id/NAME, whose body holds
// the arguments of one SQL function and whose reply holds columns of its result.
import type { ActionName as SqlAction } from 'game-rules';
import Type, { type Static, type TProperties } from 'typebox';
import {
  Amount,
  Bonuses,
  Bundle,
  Flag,
  Haul,
  Integer,
  Mode,
  nullable,
  object,
  Text,
  Time,
} from './common.ts';

function action<Body extends TProperties, Reply extends TProperties>(
  calls: Exclude<SqlAction, 'award_kill'>,
  body: Body,
  reply: Reply,
) {
  const onScreen = { mode: Mode, expected_last_seq: Type.Optional(Amount) };

  return { calls, body: object({ ...body, ...onScreen }), reply: object(reply) };
}

// These hold an action to the terms that the player was shown.
const versioned = { rules_version: Type.Optional(Integer) };
const quoted = { expected_cost: Type.Optional(Bundle), ...versioned };
const priced = { expected_price: Type.Optional(Amount) };
const item = { item_id: Text, expected_seq: Type.Optional(Amount) };

const deal = { offer: Text, quantity: Type.Optional(Amount), ...priced, ...versioned };
const gain = { gained: Haul };
const timer = { ends_at: Time };
const reset = { gained: Bundle, unlocked_modes: Type.Array(Text) };
const statChange = { old_value: Integer, new_value: Integer, seq: Amount };

export const actions = {
  enhance: action(
    'enhance_item',
    { ...item, ...quoted },
    {
      success: Flag,
      new_enhancement_level: nullable(Integer),
    },
  ),
  reforge: action('reforge_item', { ...item, ...quoted }, { new_bonus_properties: Bonuses }),
  equip: action('equip_item', { item_id: Text, slot: Type.Optional(Text) }, { slot: Text }),
  unequip: action('unequip_item', { item_id: Text }, {}),

  buy: action('buy', { ...deal, ...quoted }, { price: Amount, ...gain }),
  sell: action('sell', deal, { price: Amount }),
  'sell-item': action('sell_item', { ...item, ...priced, ...versioned }, { price: Amount }),

  'adjust-stat': action(
    'adjust_stat',
    { stat: Text, delta: Integer },
    { ...statChange, undo_until: nullable(Time) },
  ),
  'undo-stat-change': action('undo_stat_change', { seq: Amount }, statChange),
  'switch-mode': action('switch_mode', { to_mode: Text }, { new_mode: Text }),

  'start-adventuring': action('start_adventuring', {}, {}),
  'collect-income': action('collect_income', {}, { income: Amount }),
  hire: action(
    'hire',
    { adventurer: Text, quantity: Type.Optional(Amount), ...quoted },
    { owned: Amount },
  ),
  'buy-upgrade': action('buy_upgrade', { upgrade: Text, ...quoted }, { cost: Bundle }),
  'fight-boss': action('fight_boss', { boss: Text }, gain),
  'start-quest': action('start_quest', { quest: Text, ...quoted }, timer),
  'finish-quest': action('finish_quest', {}, { success: Flag, ...gain }),
  'abandon-quest': action('abandon_quest', {}, {}),
  'start-exploration': action('start_exploration', { area: Text, ...quoted }, timer),
  'finish-exploration': action('finish_exploration', {}, gain),
  'abandon-exploration': action('abandon_exploration', {}, {}),
  craft: action('craft', { recipe: Text, quantity: Type.Optional(Amount), ...quoted }, gain),
  'claim-achievement': action('claim_achievement', { achievement: Text }, gain),
  'claim-daily-challenge': action('claim_daily_challenge', { challenge: Text }, gain),
  prestige: action('prestige', versioned, reset),
  transcendence: action('transcendence', versioned, reset),
  apotheosis: action('apotheosis', versioned, reset),
};

export type ActionName = keyof typeof actions;
export type ActionBody<Name extends ActionName> = Static<(typeof actions)[Name]['body']>;
export type ActionReply<Name extends ActionName> = Static<(typeof actions)[Name]['reply']>;
