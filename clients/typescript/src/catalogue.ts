// Generated from the extension by "make docs". Do not edit.
import type {
  Amounts, Bundle, Goods, Id, Json, JsonInput, Signature, Whole,
} from './types.js';

export type Reason = 'already_cancelled' | 'already_initialized' | 'already_live' |
  'already_reversed' | 'attribute_at_bound' | 'auction_running' | 'bag_full' | 'bid_too_low' |
  'busy' | 'call_repeated' | 'call_skipped' | 'campaign_differs' | 'campaign_given' |
  'cannot_improve' | 'cannot_pay' | 'changed_since' | 'character_erased' | 'character_exists' |
  'committed_too_late' | 'cooling_down' | 'damaged_document' | 'different_modes' |
  'different_shards' | 'done_already' | 'empty_sheet' | 'ended' | 'export_outdated' | 'frozen' |
  'gain_spent' | 'gives_retired' | 'goal_not_reached' | 'held_in_job' | 'held_in_parcel' |
  'hotfix_conflict' | 'invalid_argument' | 'invalid_rules' | 'invalid_sheet' | 'item_bound' |
  'item_equipped' | 'item_id_taken' | 'item_locked' | 'job_finished' | 'job_waiting' |
  'key_reserved' | 'key_used' | 'lacks_held_keys' | 'later_format' | 'level_too_low' |
  'limit_exceeded' | 'missing_argument' | 'mode_locked' | 'named_twice' | 'needs_update' |
  'no_method' | 'no_properties' | 'no_protection' | 'no_such_action' | 'no_such_character' |
  'no_such_debt' | 'no_such_entry' | 'no_such_item' | 'no_such_job' | 'no_such_key' |
  'no_such_outcome' | 'no_such_parcel' | 'no_such_reset' | 'no_such_role' | 'no_such_route' |
  'no_such_secret' | 'no_such_sheet' | 'no_such_version' | 'no_uses_left' | 'not_a_rules_document' |
  'not_adventuring' | 'not_an_exchange' | 'not_as_expected' | 'not_bought_back' | 'not_drawn_today'
  | 'not_finished' | 'not_for_sale' | 'not_in_future' | 'not_in_mode' | 'not_initialized' |
  'not_on_router' | 'not_permitted' | 'not_recallable' | 'not_reforgeable' | 'not_refundable' |
  'not_rushable' | 'not_started' | 'not_tradeable' | 'nothing_gained' | 'nothing_to_claim' |
  'nothing_to_do' | 'nothing_to_give' | 'nothing_to_undo' | 'nothing_under_way' | 'one_at_a_time' |
  'other_cohort' | 'out_of_order' | 'out_of_range' | 'outcome_unknown' | 'parcel_ended' |
  'parcel_expired' | 'queue_full' | 'request_id_reused' | 'request_too_old' | 'requirement_not_met'
  | 'reset_since' | 'retired' | 'router_not_set_up' | 'router_only' | 'secret_in_use' |
  'secret_used' | 'shard_away' | 'shards_differ' | 'switched_off' | 'too_few_properties' |
  'too_much_work' | 'too_weak' | 'top_level' | 'under_way' | 'undo_expired' | 'unknown_time_zone' |
  'unusable_database' | 'version_is_final' | 'version_pending' | 'wallet_full' | 'wrong_item' |
  'wrong_item_count' | 'wrong_mode' | 'wrong_slot' | 'zone_closed';

export type ActionName = 'abandon_exploration' | 'abandon_quest' | 'adjust_stat' | 'apotheosis' |
  'award_kill' | 'buy' | 'buy_upgrade' | 'cancel_job' | 'claim_achievement' |
  'claim_daily_challenge' | 'claim_milestones' | 'claim_parcel' | 'collect_income' | 'collect_jobs'
  | 'craft' | 'decline_parcel' | 'destroy_item' | 'enhance_item' | 'enhance_until' | 'enhance_with'
  | 'equip_item' | 'fight_boss' | 'finish_exploration' | 'finish_quest' | 'grant_item' |
  'grant_resources' | 'hire' | 'lock_item' | 'mail_gift' | 'perform_action' | 'perform_with' |
  'place_bid' | 'prestige' | 'recall_parcel' | 'reforge_item' | 'roll_loot' | 'rush_job' | 'sell' |
  'sell_item' | 'send_parcel' | 'set_experience' | 'set_stat' | 'set_store' | 'settle_auction' |
  'spend_resources' | 'start_adventuring' | 'start_auction' | 'start_exploration' | 'start_quest' |
  'switch_mode' | 'trade' | 'transact' | 'transcendence' | 'transfer_item' | 'transfer_resources' |
  'undo_stat_change' | 'unequip_item' | 'unlock_item';

/** An action's result, with what it changed for each character. */
export type Applied<Result> =
  Result & { changed: Record<string, CharacterChange> };

/** Whether and when a character can take a custom action. */
export interface ActionOption {
  action: string;
  cost: Bundle;
  missing: Bundle;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
  remaining: number | null;
  available_at: Date | null;
}

/** An action_option, with what one use gives, when it closes, how near the character is to what it
 * requires, the keys of the modifiers that apply, and the items that it uses up. */
export interface ActionQuote {
  action: string;
  cost: Bundle;
  missing: Bundle;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
  remaining: number | null;
  available_at: Date | null;
  reward: Bundle;
  reward_items: Json;
  loot_table: string | null;
  xp: bigint;
  stats: Json;
  queue: string | null;
  seconds: number | null;
  closes_at: Date | null;
  progress: Json;
  modifiers: string[];
  consumes: Json;
}

/** The journal entry of an action, and whether an earlier call with its request id wrote it. */
export interface ActionResult {
  seq: bigint;
  replayed: boolean;
}

/** A modifier that holds for a character, until its dates end or what it requires expires. */
export interface ActiveModifier {
  key: string;
  target: string;
  subject: string | null;
  plus: string | null;
  factor: string | null;
  ends_at: Date | null;
}

/** Where an adventure stands. The zone is the furthest that is open. */
export interface AdventureState {
  mode: string | null;
  adventuring: boolean | null;
  zone: string | null;
  power: bigint | null;
  income_per_second: string | null;
  income_due: bigint | null;
  quest: string | null;
  quest_ends_at: Date | null;
  exploration: string | null;
  exploration_ends_at: Date | null;
  as_of: Date | null;
}

/** What one adventurer adds to a party. */
export interface AdventurerYield {
  income_per_second: string | null;
  power: bigint | null;
}

/** The lots that have not been settled, each with its price now and its leading bid. The last six
 * columns are those of game_rules.parcels, for a search. */
export interface Auctions {
  sender_id: string | null;
  parcel_seq: bigint | null;
  mode: string | null;
  goods: Json;
  price: Bundle | null;
  bidder_id: string | null;
  bid_seq: bigint | null;
  note: string | null;
  sent_at: Date | null;
  expires_at: Date | null;
  template: string | null;
  enhancement_level: number | null;
  resource: string | null;
  quantity: bigint | null;
  price_resource: string | null;
  unit_price: string | null;
}

/** One batch of the audit: how many it checked, an array of what it found, and where the next
 * starts. */
export interface AuditBatch {
  characters: number | null;
  discrepancies: Json;
  next_character_id: string | null;
}

/** How many items are not worn, how many the bag holds, and how many more fit. The last two are
 * NULL in a game without a bag. */
export interface BagState {
  items: number;
  size: number | null;
  room: number | null;
}

/** The new balance of each resource that moved. */
export interface BalancesResult {
  balances: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** The bids that have not been settled or recalled, each with its lot. One that does not lead can
 * be recalled. */
export interface Bids {
  bidder_id: string | null;
  bid_seq: bigint | null;
  mode: string | null;
  sender_id: string | null;
  parcel_seq: bigint | null;
  price: Bundle | null;
  sent_at: Date | null;
  expires_at: Date | null;
  leads: boolean | null;
}

/** The total paid, and what it bought. */
export interface BuyResult {
  price: bigint;
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** What a cancelled job gave back. */
export interface CancelResult {
  returned: Json;
  seq: bigint;
  replayed: boolean;
}

/** The present state of what a call touched. An item that is gone is null. */
export interface CharacterChange {
  mode: string;
  last_seq: bigint;
  level: number;
  balances: Bundle;
  items: Record<string, StoredItem | null>;
  events: CharacterEvent[];
}

/** A level_reached, or a milestone_paid, which alone has a lane and times. */
export interface CharacterEvent {
  event: string;
  track: string;
  level: number;
  lane: string | null;
  times: bigint | null;
}

/** One part of an exported character. They count from 1. */
export interface CharacterPart {
  number: number | null;
  document: Json;
}

/** All that a login screen needs. */
export interface CharacterState {
  character_id: string;
  mode: string;
  as_of: Date;
  rules_version: number;
  last_seq: bigint;
  frozen: boolean;
  experience: ExperienceState;
  bag: BagState;
  adventure: AdventureState | null;
  balances: Bundle;
  mail: Record<string, number>;
  debts: Json[];
  refills: WalletLine[];
  sheet: SheetLine[];
  equipment: ItemDetail[];
  deadlines: Deadline[];
  jobs: Job[];
  queues: Queue[];
  tracks: Track[];
  modifiers: ActiveModifier[];
  cohorts: CohortMembership[];
  modes: ModeAccess[];
}

/** What was still there of an entry's gain, and what had gone. */
export interface ClawBackResult {
  taken: Json;
  spent: Json;
  seq: bigint | null;
  replayed: boolean | null;
}

/** The cohort that a character is in. */
export interface CohortMembership {
  experiment: string;
  cohort: string;
}

/** The jobs that were collected, what they gave together, and what each loot table gave. */
export interface CollectResult {
  jobs: Json;
  gained: Goods;
  rolls: Json;
  seq: bigint;
  replayed: boolean;
}

/** One piece of a mode's content. */
export interface ContentRow {
  kind: string | null;
  key: string | null;
  name: string | null;
  lore: string | null;
  zone: string | null;
  retired: boolean | null;
}

/** What was paid. */
export interface CostResult {
  cost: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** How many characters played on a UTC day. A day is not complete if an older version may have
 * pruned it. */
export interface DailyActivity {
  day: string | null;
  cohort: string | null;
  characters: bigint | null;
  complete: boolean | null;
}

/** How much of a resource was in wallets and parcels when a UTC day ended. A day is not complete if
 * an older version may have pruned it. */
export interface DailySupply {
  day: string | null;
  mode: string | null;
  resource: string | null;
  amount: string | null;
  complete: boolean | null;
}

/** When a resource, or the item with this id, is lost. */
export interface Deadline {
  kind: string;
  key: string;
  expires_at: Date;
}

/** What came out of a parcel, and what was paid for it. */
export interface DeliveryResult {
  gained: Goods;
  cost: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** Something that a character has (actual) which its journal does not add up to (expected). */
export interface Discrepancy {
  character_id: string | null;
  mode: string | null;
  kind: string | null;
  key: string | null;
  expected: string | null;
  actual: string | null;
}

/** What players call one key of the rules. The slot is the kind that a template fits, or that a
 * slot accepts. */
export interface DisplayName {
  kind: string | null;
  key: string | null;
  name: string | null;
  description: string | null;
  retired: boolean | null;
  slot: string | null;
}

/** The terms of the next attempt by one method, with the chance that a failure destroys the item
 * and the levels that it takes otherwise. */
export interface EnhanceOption {
  method: string | null;
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean | null;
  reason: string | null;
  rules_version: number | null;
  error_code: string | null;
  chance: string | null;
  on_failure: string | null;
  enhancement_level: number | null;
  item_seq: bigint | null;
  destroy_chance: string | null;
  downgrade_levels: number | null;
}

/** An attempt. The outcome is enhanced, kept, downgraded or destroyed (with no new level). */
export interface EnhanceResult {
  success: boolean;
  new_enhancement_level: number | null;
  chance: string;
  cost: Bundle;
  outcome: string;
  seq: bigint;
  replayed: boolean;
}

/** The terms of the next attempt. It goes ahead if eligible and nothing is missing. */
export interface EnhanceTerms {
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
  chance: string | null;
  on_failure: string | null;
  enhancement_level: number;
  item_seq: bigint;
}

/** A run of attempts, stopped by target, resources, budget, max_attempts, no_protection or
 * destroyed. */
export interface EnhanceUntilResult {
  success: boolean;
  new_enhancement_level: number | null;
  attempts: number;
  cost: Bundle;
  stopped_by: string;
  seq: bigint;
  replayed: boolean;
}

/** What the entries of one action moved of one resource, and how many of them have been reversed.
 * */
export interface EntryTotal {
  action: string | null;
  mode: string | null;
  resource: string | null;
  entries: bigint | null;
  characters: bigint | null;
  paid: string | null;
  gained: string | null;
  reversed: bigint | null;
}

/** Where an item went, and what it took the place of. */
export interface EquipResult {
  slot: string;
  replaced_item_id: string | null;
  seq: bigint;
  replayed: boolean;
}

/** What an erasure deleted, and how many entries of other characters it changed. */
export interface Erasure {
  entries: bigint | null;
  items: bigint | null;
  other_entries: bigint | null;
}

/** A character's level and XP, as set. */
export interface ExperienceResult {
  level: number;
  xp: bigint;
  job_xp: bigint;
  seq: bigint;
  replayed: boolean;
}

/** A character's level and XP, and the XP at which the next level starts, if there is one. */
export interface ExperienceState {
  level: number;
  xp: bigint;
  job_xp: bigint;
  next_level_xp: bigint | null;
}

/** What an exploration found. */
export interface ExplorationResult {
  area: string;
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** How much of a resource, or how many items of a template, came into the game and left it on a UTC
 * day. The subject is loot/TABLE, offer/KEY, ladder/KEY or NULL. */
export interface Flow {
  day: string | null;
  mode: string | null;
  kind: string | null;
  key: string | null;
  action: string | null;
  subject: string | null;
  cohort: string | null;
  sources: string | null;
  sinks: string | null;
}

/** How much was still owed of a debt that has been ended. */
export interface ForgiveResult {
  forgiven: bigint | null;
  seq: bigint | null;
  replayed: boolean | null;
}

/** A journal entry. It is refundable if its action is, and no entry has reversed it. */
export interface FoundEntry {
  character_id: string | null;
  seq: bigint | null;
  recorded_at: Date | null;
  mode: string | null;
  action: string | null;
  item_id: string | null;
  rules_version: number | null;
  paid: Bundle | null;
  gained: Goods | null;
  refundable: boolean | null;
  reversed_by: bigint | null;
}

/** What was gained (a bundle, with any new items listed under "items") and what it cost. */
export interface GainResult {
  gained: Goods;
  cost: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** What a campaign gave a character. */
export interface GiftResult {
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** How many of the adventurer the party has now, and the cost. */
export interface HireResult {
  owned: bigint;
  cost: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** The terms of a hire. It goes ahead if eligible and nothing is missing. */
export interface HireTerms {
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
}

/** A journal entry in words, narrow enough for psql. */
export interface HistoryEntry {
  seq: bigint | null;
  recorded_at: Date | null;
  action: string | null;
  details: string | null;
}

/** Something that a character has, and the least reset that takes it, or "never". */
export interface Holding {
  kind: string | null;
  key: string | null;
  amount: bigint | null;
  cleared_by: string | null;
}

/** The income collected, and the currency held afterwards. */
export interface IncomeResult {
  income: bigint;
  balance: bigint;
  seq: bigint;
  replayed: boolean;
}

/** An item with its stats as enhanced, the kind of slot it fits, and the seq of its last change. */
export interface InventoryItem {
  item_id: string;
  template: string;
  display_name: string;
  rarity: string;
  enhancement_level: number;
  bonus_properties: Json;
  signature_effect: string | null;
  damage: bigint;
  armor: bigint;
  evasion: bigint;
  equipped_slot: string | null;
  slot: string | null;
  locked: boolean;
  seq: bigint;
}

/** An item as in inventory(), with all its attributes, its data, and whether it is bound. */
export interface ItemDetail {
  item_id: string;
  template: string;
  display_name: string;
  rarity: string;
  enhancement_level: number;
  bonus_properties: Json;
  signature_effect: string | null;
  damage: bigint;
  armor: bigint;
  evasion: bigint;
  equipped_slot: string | null;
  slot: string | null;
  locked: boolean;
  seq: bigint;
  attributes: Bundle;
  data: Json;
  bound: boolean;
}

/** What an item has from its template and its level. */
export interface ItemFigures {
  attributes: Bundle | null;
  signature_effect: string | null;
}

/** The id that an item has with its new owner. */
export interface ItemResult {
  item_id: string;
  seq: bigint;
  replayed: boolean;
}

/** One thing that happened to an item, with its id and level then. */
export interface ItemStep {
  step: number | null;
  event: string | null;
  character_id: string | null;
  seq: bigint | null;
  recorded_at: Date | null;
  action: string | null;
  item_id: string | null;
  enhancement_level: number | null;
}

/** A job that has not been collected. Its times are NULL if no slot will free for it, and it has a
 * rush_cost only while it runs. */
export interface Job {
  job_seq: bigint;
  action: string;
  queue: string;
  starts_at: Date | null;
  ends_at: Date | null;
  rush_cost: Bundle | null;
}

/** Every change to every character. A balance is the sum of moved: gained and income, less paid,
 * what went to debts and what expired. */
export interface Journal {
  character_id: string | null;
  seq: bigint | null;
  recorded_at: Date | null;
  mode: string | null;
  action: string | null;
  item_id: string | null;
  moved: Bundle | null;
  paid: Bundle | null;
  gained: Goods | null;
  income: Json;
  items: Json;
  changes: Json;
  rolls: Json;
  counterparty: string | null;
  counterparty_seq: bigint | null;
  reason: string | null;
  request_id: string | null;
  rules_version: number | null;
  reverses: bigint | null;
  operator: string | null;
}

/** What one member was awarded, and their level afterwards. */
export interface KillResult {
  character_id: string;
  xp: bigint;
  job_xp: bigint;
  gold: bigint;
  level: number;
  loot: Json;
  seq: bigint;
  replayed: boolean;
}

/** A count that no reset clears. */
export interface LifetimeRecord {
  mode: string | null;
  metric: string | null;
  value: bigint | null;
}

/** How much of an outcome one use of a loot table gives: its bounds if there is any, and the mean
 * of all uses. */
export interface LootAmount {
  rules_version: number | null;
  kind: string | null;
  subject: string | null;
  outcome: string | null;
  name: string | null;
  rarity: string | null;
  min_amount: bigint | null;
  max_amount: bigint | null;
  mean_amount: string | null;
}

/** A try for an entry of a loot table, the chance of missing all so far, and the entry of the
 * journal that refunded it, if any. */
export interface LootAttempt {
  attempt: number | null;
  seq: bigint | null;
  loot_table: string | null;
  chance: string | null;
  draw: string | null;
  picked: string | null;
  success: boolean | null;
  run_chance: string | null;
  odds: string | null;
  reversed_by: bigint | null;
}

/** The chance that a character's next roll hits an entry, with its misses or what is left of it in
 * a box. */
export interface LootChance {
  loot_table: string | null;
  position: number | null;
  outcome: string | null;
  name: string | null;
  rarity: string | null;
  nested: boolean | null;
  min_amount: bigint | null;
  max_amount: bigint | null;
  chance: string | null;
  misses: bigint | null;
  remaining: bigint | null;
  rules_version: number | null;
}

/** A milestone, whose state is ahead, locked, claimable or claimed. It can be claimed more than
 * once if earlier lives of the track left it unclaimed. */
export interface Milestone {
  level: number | null;
  lane: string | null;
  amount: bigint | null;
  state: string | null;
  claimable: bigint | null;
  automatic: boolean | null;
  reward: Bundle | null;
  reward_items: Json;
  stats: Json;
  progress: Json;
}

/** The milestones that were paid, and what they gave. */
export interface MilestonesResult {
  milestones: Json;
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** A mode, as it stands for one character. */
export interface ModeAccess {
  mode: string;
  unlocked: boolean;
  active: boolean;
  name: string | null;
}

/** An outcome: its chance on one roll, and in effect, given pity or the number of rolls. */
export interface Odds {
  rules_version: number | null;
  kind: string | null;
  subject: string | null;
  level: number | null;
  failures: number | null;
  outcome: string | null;
  name: string | null;
  rarity: string | null;
  min_amount: bigint | null;
  max_amount: bigint | null;
  rolls: number | null;
  chance: string | null;
  effective_chance: string | null;
}

/** Who used a key. All is NULL once that character is erased. */
export interface OnceUse {
  character_id: string | null;
  seq: bigint | null;
  used_at: Date | null;
}

/** One step of the adventure. It is available if it is eligible and nothing is missing. */
export interface Option {
  action: string | null;
  kind: string | null;
  key: string | null;
  name: string | null;
  zone: string | null;
  available: boolean | null;
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean | null;
  reason: string | null;
  rules_version: number | null;
  error_code: string | null;
  reward: Bundle | null;
  chance: string | null;
  seconds: number | null;
  owned: bigint | null;
  progress: bigint | null;
  goal: bigint | null;
  details: Json;
}

/** Open mail and listings, expired and returned ones included, and gifts from the game that have
 * not lapsed. The last six columns describe a listing, for a market search. */
export interface Parcels {
  sender_id: string | null;
  parcel_seq: bigint | null;
  mode: string | null;
  kind: string | null;
  to_character_id: string | null;
  goods: Json;
  price: Bundle | null;
  note: string | null;
  sent_at: Date | null;
  expires_at: Date | null;
  recallable: boolean | null;
  template: string | null;
  enhancement_level: number | null;
  resource: string | null;
  quantity: bigint | null;
  price_resource: string | null;
  unit_price: string | null;
}

/** How a quest ended, and its chance of success. */
export interface QuestResult {
  quest: string;
  success: boolean;
  chance: string;
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** A queue as one character has it. Its places are for the jobs that run or wait. */
export interface Queue {
  queue: string;
  slots: number;
  places: number;
  running: number;
  waiting: number;
  finished: number;
}

/** What a reforge rolled and cost. */
export interface ReforgeResult {
  new_bonus_properties: Json;
  cost: Bundle;
  seq: bigint;
  replayed: boolean;
}

/** The terms of a reforge. It goes ahead if eligible and nothing is missing. */
export interface ReforgeTerms {
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
  item_seq: bigint;
}

/** The resources and items that a refund gave and took back. */
export interface RefundResult {
  returned: Json;
  taken: Json;
  seq: bigint;
  replayed: boolean;
}

/** What a reset paid, took and unlocked. */
export interface ResetResult {
  gained: Goods;
  cleared_resources: Bundle;
  unlocked_modes: Json;
  seq: bigint;
  replayed: boolean;
}

/** What a reset would pay, clear and unlock now. Progress is gold earned, or for apotheosis
 * transcendence upgrades owned. */
export interface ResetTerms {
  reset: string | null;
  eligible: boolean | null;
  reason: string | null;
  progress: bigint | null;
  goal: bigint | null;
  reward: Bundle | null;
  cleared_parts: Json;
  cleared_resources: Bundle | null;
  cleared_items: number | null;
  unlocked_modes: Json;
  rules_version: number | null;
  error_code: string | null;
}

/** How much of a resource one action brought into the game, and took out of it, on a UTC day. */
export interface ResourceFlow {
  day: string | null;
  mode: string | null;
  resource: string | null;
  action: string | null;
  sources: string | null;
  sinks: string | null;
}

/** What the character got back, and what the other side no longer had. Then what was taken from the
 * character, and what it no longer had. */
export interface ReversalResult {
  returned: Json;
  not_returned: Json;
  taken: Json;
  not_taken: Json;
  seq: bigint | null;
  replayed: boolean | null;
}

/** What was gained. */
export interface RewardResult {
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** A recorded draw, and whether its secret gives the same. NULL if the secret is another game's. */
export interface RollCheck {
  generation: number | null;
  subject: string | null;
  purpose: string | null;
  attempt: bigint | null;
  range: bigint | null;
  draw: bigint | null;
  verified: boolean | null;
}

/** What rushing a job cost, and when it now ends. */
export interface RushResult {
  cost: Bundle;
  ends_at: Date;
  seq: bigint;
  replayed: boolean;
}

/** The total that the shop paid. */
export interface SellResult {
  price: bigint;
  seq: bigint;
  replayed: boolean;
}

/** A new parcel. Its parcel_seq is the seq of the entry that sent it. */
export interface SendResult {
  parcel_seq: bigint;
  seq: bigint;
  replayed: boolean;
}

/** Whether an auction ended in a sale, and what the character that settled it got. */
export interface SettlementResult {
  sold: boolean;
  gained: Goods;
  seq: bigint;
  replayed: boolean;
}

/** A stat: the character's own, what equipment adds, and their sum. */
export interface SheetLine {
  stat: string;
  base: number;
  equipment: bigint;
  value: bigint;
}

/** An offer, with one character's prices for one. */
export interface ShopOffer {
  offer: string | null;
  name: string | null;
  resource: string | null;
  template: string | null;
  rarity: string | null;
  price: bigint | null;
  sell_price: bigint | null;
}

/** The terms of a purchase or a sale. The cost is the resources that the character hands over. */
export interface ShopTerms {
  price: bigint | null;
  cost: Bundle | null;
  missing: Bundle | null;
  eligible: boolean;
  reason: string | null;
  rules_version: number;
  error_code: string | null;
}

/** A change of a stat. Without one, undo_until is NULL. */
export interface StatResult {
  old_value: number;
  new_value: number;
  undo_until: Date | null;
  seq: bigint;
  replayed: boolean;
}

/** A stat and its bounds. */
export interface StatState {
  stat: string | null;
  value: number | null;
  min_value: number | null;
  max_value: number | null;
  name: string | null;
  retired: boolean | null;
}

/** One stat, summed. */
export interface StatTotal {
  stat: string;
  value: bigint;
}

/** What a game's own action took and gave, and how each of its rolls came out. */
export interface StepsResult {
  cost: Bundle;
  gained: Goods;
  rolls: Json;
  seq: bigint;
  replayed: boolean;
}

/** An item as it is stored. Where bound would be false, it is null. */
export interface StoredItem {
  template: string;
  rarity: string | null;
  enhancement_level: number;
  bonus_properties: Json;
  failures: Record<string, bigint>;
  equipped_slot: string | null;
  locked: boolean;
  attribute_changes: Json;
  data: Json;
  bound: boolean | null;
  lasts_seconds: bigint | null;
  expires_at: Date | null;
  seq: bigint;
}

/** An attempt, which succeeds if its draw is below its chance, the chance of failing all so far,
 * and the entry that refunded it, if any. */
export interface StreakAttempt {
  attempt: number | null;
  seq: bigint | null;
  level: number | null;
  chance: string | null;
  draw: string | null;
  success: boolean | null;
  run_chance: string | null;
  odds: string | null;
  reversed_by: bigint | null;
}

/** The mode that was left, and the one that is active now. */
export interface SwitchResult {
  old_mode: string;
  new_mode: string;
  seq: bigint;
  replayed: boolean;
}

/** When what was started can be finished. */
export interface TimerResult {
  ends_at: Date;
  seq: bigint;
  replayed: boolean;
}

/** Where a character is on a track, and how many milestones it can claim there. */
export interface Track {
  track: string | null;
  amount: bigint;
  level: number;
  next_amount: bigint | null;
  claimable: bigint;
  expires_at: Date | null;
}

/** A stat before and after an undo. */
export interface UndoResult {
  old_value: number;
  new_value: number;
  seq: bigint;
  replayed: boolean;
}

/** What a character gained, the median of all who gained any, and the action that gave it the most.
 * */
export interface UnusualGain {
  character_id: string | null;
  mode: string | null;
  resource: string | null;
  gained: string | null;
  typical: string | null;
  action: string | null;
  subject: string | null;
  gained_by_action: string | null;
}

/** A balance. The times are NULL unless it is energy that is not full. */
export interface WalletLine {
  resource: string;
  amount: bigint;
  next_refill_at: Date | null;
  full_at: Date | null;
}

export interface Methods {
  /** Gives up the exploration that is under way. */
  abandon_exploration: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Gives up the quest that is under way. */
  abandon_quest: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Quotes each custom action that a character can take now or later. */
  action_options: (args: {
    character_id: Id;
    category?: string | null;
    mode?: string | null;
  }) => Promise<ActionOption[]>;
  /** action_options(), with all else that a client needs to draw each action. */
  action_quotes: (args: {
    character_id: Id;
    category?: string | null;
    mode?: string | null;
  }) => Promise<ActionQuote[]>;
  /** The modifiers that hold for a character now. */
  active_modifiers: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<ActiveModifier[]>;
  /** How many characters played on each UTC day, and with an experiment in each cohort. Trades,
   * mail and operators' actions do not count, since a character can have those while it is away. */
  activity_between: (args: {
    first_day: string;
    last_day: string;
    experiment?: string | null;
  }) => Promise<DailyActivity[]>;
  /** Adds to a stat, as far as its bounds allow. A delta of 0 is refused. */
  adjust_stat: (args: {
    character_id: Id;
    stat: string;
    delta: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<StatResult>>;
  /** Creates a character with what it had in an existing game, as one opening entry. Returns false,
   * and changes nothing, if that has been done or the character erased. An item has a template, and
   * may have item_id, rarity, enhancement_level, bonus_properties, equipped_slot, locked,
   * attributes, data, bound and lasts_seconds. Bonus properties that are left out are rolled.
   * Resources are added to what the character has. For energy, the amount replaces the bar, though
   * a granted surplus stays, and no amount means a full bar. Of level and xp, either gives the
   * other; with both, the higher level is kept. Each mode, which must be unlocked, and each part is
   * adopted separately, so use parts for more than 1,000 items. Retired keys can be adopted. */
  adopt_character: (args: {
    character_id: Id;
    resources?: Amounts | null;
    items?: JsonInput | null;
    level?: Whole | null;
    xp?: Whole | null;
    job_xp?: Whole | null;
    stats?: JsonInput | null;
    part?: Whole | null;
    reason?: string | null;
    mode?: string | null;
  }) => Promise<boolean | null>;
  /** A character's zone, power, income and timers. */
  adventure: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<AdventureState>;
  /** Resets the mode, and unlocks those that follow it. Needs every transcendence upgrade. */
  apotheosis: (args: {
    character_id: Id;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ResetResult>>;
  /** The lots of a seller that have not been settled, in all modes, newest first. */
  auctions_of: (args: {
    character_id: Id;
  }) => Promise<Auctions[]>;
  /** Compares what one character has, or all have, with what the journal adds up to. No rows means
   * all is well. */
  audit: (args?: {
    character_id?: Id;
  }) => Promise<Discrepancy[]>;
  /** Audits a batch of up to 500 characters, with up to 100,000 entries by default unless the first
   * has more. Commit, and call again from next_character_id until that is NULL. */
  audit_characters: (args?: {
    from_character_id?: Id | null;
    max_entries?: Whole | null;
  }) => Promise<AuditBatch>;
  /** Shares out a kill. Each member gets XP after their own level penalty, and rolls for their part
   * of the gold and for loot. */
  award_kill: (args: {
    character_ids: readonly Id[];
    monster_level: Whole;
    xp: Whole;
    job_xp?: Whole;
    gold?: Whole;
    gold_chance?: number | string;
    loot_table?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<KillResult>[]>;
  /** How full a character's bag is. */
  bag_space: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<BagState>;
  /** How much of a resource a character holds. */
  balance: (args: {
    character_id: Id;
    resource: string;
    mode?: string | null;
  }) => Promise<bigint>;
  /** The bids of a character that have not been settled or recalled, in all modes, newest first. */
  bids_of: (args: {
    character_id: Id;
  }) => Promise<Bids[]>;
  /** Buys from the shop, at the price for the character's dignity and mode. The expected price is
   * the total. */
  buy: (args: {
    character_id: Id;
    offer: string;
    quantity?: Whole;
    expected_price?: Whole;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<BuyResult>>;
  /** What buy() would cost now. */
  buy_quote: (args: {
    character_id: Id;
    offer: string;
    quantity?: Whole;
    mode?: string | null;
  }) => Promise<ShopTerms>;
  /** Buys an upgrade of any of the three kinds. */
  buy_upgrade: (args: {
    character_id: Id;
    upgrade: string;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<CostResult>>;
  /** Ends a job that has not finished, and gives back its price and its use. */
  cancel_job: (args: {
    character_id: Id;
    job_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<CancelResult>>;
  /** A character's stats and equipment stats together. */
  character_sheet: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<SheetLine[]>;
  /** All that a login screen needs, as of one moment. Its size does not grow with the items in the
   * bag. It has character_id, mode, frozen, last_seq, as_of and rules_version. The members balances
   * and refills come from wallet(), bag from bag_space(), sheet from character_sheet(), modifiers
   * from active_modifiers(), cohorts from cohorts_of(), and equipment from item_details(). The
   * members experience, adventure, deadlines, jobs, queues, tracks and modes come from the
   * functions of those names, without the bag's items. For all modes, it has debts, and in mail the
   * counts waiting and to_recall. */
  character_state: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<CharacterState>;
  /** Pays an achievement whose goal is reached, once. */
  claim_achievement: (args: {
    character_id: Id;
    achievement: string;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<RewardResult>>;
  /** Pays one of today's challenges whose goal is reached, once that day. */
  claim_daily_challenge: (args: {
    character_id: Id;
    challenge: string;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<RewardResult>>;
  /** Pays every milestone of a track that is reached, allowed and unclaimed. */
  claim_milestones: (args: {
    character_id: Id;
    track: string;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<MilestonesResult>>;
  /** Pays a parcel's price to its sender, and takes its goods. A gift's sender_id is NULL. */
  claim_parcel: (args: {
    character_id: Id;
    sender_id: Id;
    parcel_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<DeliveryResult>>;
  /** For a chargeback: takes back an entry's gain, also out of parcels. Resources that were spent
   * become a debt. A further call takes only items that have come back. */
  claw_back: (args: {
    character_id: Id;
    seq: Whole;
    reason: string;
    request_id?: Id | null;
  }) => Promise<ClawBackResult>;
  /** A character's cohort in each experiment that is not retired. */
  cohorts_of: (args: {
    character_id: Id;
  }) => Promise<CohortMembership[]>;
  /** Pays the income that is due. It reports only the live currency, and the journal has any
   * earlier one too. */
  collect_income: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<IncomeResult>>;
  /** Gives what every finished job gives, or those of one queue, oldest first. Any that would take
   * the call past its limits stay for the next. It fails if none has finished. */
  collect_jobs: (args: {
    character_id: Id;
    queue?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<CollectResult>>;
  /** The draw, from 0 to range - 1, that a secret gives the character with this id. */
  compute_draw: (args: {
    secret: string;
    id: string;
    mode: string;
    subject: string;
    purpose: string;
    attempt: Whole;
    range: Whole;
  }) => Promise<bigint | null>;
  /** Everything that belongs to one mode. */
  content: (args: {
    mode: string;
    include_retired?: boolean | null;
  }) => Promise<ContentRow[]>;
  /** Makes a recipe, as many times as the quantity says. The character need not be adventuring. */
  craft: (args: {
    character_id: Id;
    recipe: string;
    quantity?: Whole;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<GainResult>>;
  /** Creates a character at level 1 in the first mode, owning nothing. Returns false, and changes
   * nothing, if it exists. An id that has been erased is refused. */
  create_character: (args: {
    character_id: Id;
  }) => Promise<boolean>;
  /** What a character is going to lose, and when. */
  deadlines: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Deadline[]>;
  /** Turns mail down: it leaves the mailbox, and its sender can recall it at once. A gift from the
   * game is destroyed. */
  decline_parcel: (args: {
    character_id: Id;
    sender_id: Id;
    parcel_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Removes an item for good. */
  destroy_item: (args: {
    character_id: Id;
    item_id: Id;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** The rank that dignity earns. */
  dignity_rank: (args: {
    dignity: Whole;
  }) => Promise<string | null>;
  /** Pays for one attempt at the next level, and rolls it. A lost roll is a result, and stays paid.
   * With protect, also pays to make a failure harmless. */
  enhance_item: (args: {
    character_id: Id;
    item_id: Id;
    expected_level?: Whole;
    rules_version?: Whole;
    protect?: boolean;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<EnhanceResult>>;
  /** What enhance_with() would cost and risk now: by the ordinary step, and then by each method. */
  enhance_options: (args: {
    character_id: Id;
    item_id: Id;
    protect?: boolean | null;
    mode?: string | null;
  }) => Promise<EnhanceOption[]>;
  /** What enhance_item() would cost and risk now. */
  enhance_quote: (args: {
    character_id: Id;
    item_id: Id;
    protect?: boolean | null;
    mode?: string | null;
  }) => Promise<EnhanceTerms>;
  /** Makes the attempts that single calls would, until the target is reached or the next one cannot
   * be paid. A budget caps the resources that it names. With protect, it stops before a harmful
   * step that offers no protection. */
  enhance_until: (args: {
    character_id: Id;
    item_id: Id;
    target_level: Whole;
    budget?: Amounts;
    max_attempts?: Whole;
    expected_level?: Whole;
    rules_version?: Whole;
    protect?: boolean;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<EnhanceUntilResult>>;
  /** enhance_item() by one of the next level's methods. A null method is the ordinary step. */
  enhance_with: (args: {
    character_id: Id;
    item_id: Id;
    method: string;
    expected_level?: Whole;
    rules_version?: Whole;
    protect?: boolean;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<EnhanceResult>>;
  /** The cost of one attempt to reach a level. */
  enhancement_cost: (args: {
    level: Whole;
    ladder?: string | null;
  }) => Promise<Json>;
  /** What an enhancement level adds to a base stat. */
  enhancement_stat_bonus: (args: {
    base_stat: Whole;
    level: Whole;
  }) => Promise<bigint | null>;
  /** Puts an item in a slot, in place of what is there and of what cannot be worn with it. Without
   * a slot, takes the first free one that fits. If two items come off, replaced_item_id is the one
   * that was in the slot itself. */
  equip_item: (args: {
    character_id: Id;
    item_id: Id;
    slot?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<EquipResult>>;
  /** What the equipped items add up to: attributes, enhancement and bonus properties. The rows of
   * the sheet attributes come first, even at zero, and anything else is listed only if it is not
   * zero. A game with a ladder and no summed attribute of its own starts with damage, armor and
   * evasion. */
  equipment_stats: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<StatTotal[]>;
  /** The mail of a character that has moved goes with its export. That of any other stays with the
   * addressees. */
  erase_character: (args: {
    character_id: Id;
    moved?: boolean;
  }) => Promise<Erasure>;
  /** A character's level, XP and job XP. */
  experience: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<ExperienceState>;
  /** A character's latest run of misses at an entry of a loot table, with the hit that ended it and
   * how likely it was. Name the table that has the entry itself. The run includes entries that
   * share its pity_key, and goes back no further than the journal. If a job used the table last, it
   * is the run of that job's action. In a box, the chance is NULL if a refund, a publish or pruning
   * hides what was left. */
  explain_loot_streak: (args: {
    character_id: Id;
    loot_table: string;
    outcome: string;
    mode?: string | null;
  }) => Promise<LootAttempt[]>;
  /** An item's latest run of failed enhancements, at any level or the given one, with the success
   * that ended it and how likely it was. */
  explain_streak: (args: {
    character_id: Id;
    item_id: Id;
    level?: Whole | null;
    mode?: string | null;
  }) => Promise<StreakAttempt[]>;
  /** All that is stored of a character. With max_entries, older entries are folded into
   * checkpoints. An entry of the last 14 days that has a request id is never folded, and nor is any
   * after it, so that a retry cannot pay twice. */
  export_character: (args: {
    character_id: Id;
    max_entries?: Whole | null;
  }) => Promise<Json>;
  /** What export_character() returns, in parts of a few megabytes, for a character of any size. */
  export_character_parts: (args: {
    character_id: Id;
    max_entries?: Whole | null;
  }) => Promise<CharacterPart[]>;
  /** Beats a boss, if the party's power matches its HP. */
  fight_boss: (args: {
    character_id: Id;
    boss: string;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<RewardResult>>;
  /** All characters' entries from since up to until, each character's newest first, which is the
   * order to refund them in. */
  find_entries: (args: {
    since: Date | string;
    until?: Date | string;
    action?: string;
    rules_version?: Whole;
  }) => Promise<FoundEntry[]>;
  /** The character and the entry that used a key of the step "once", or no row if it is unused. */
  find_once_key: (args: {
    key: string;
  }) => Promise<OnceUse[]>;
  /** Rolls the loot of the exploration whose time is up. */
  finish_exploration: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ExplorationResult>>;
  /** Rolls the quest whose time is up. A failure is a result, and costs only the time. */
  finish_quest: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<QuestResult>>;
  /** Sources and sinks of resources and items by UTC day, action and subject, and with an
   * experiment by cohort while it ran. A loot table is the subject of what its own entries gave,
   * and the first that a call rolled of what the call paid. A mailed item is made when it is
   * claimed, and one that ends inside a parcel is not counted. Entries of 0.2.0 and earlier name no
   * offer. */
  flows_between: (args: {
    first_day: string;
    last_day: string;
    experiment?: string | null;
  }) => Promise<Flow[]>;
  /** Ends what is left of a debt. What has been paid of it is not returned. */
  forgive_debt: (args: {
    character_id: Id;
    resource: string;
    reason: string;
    request_id?: Id | null;
    mode?: string | null;
  }) => Promise<ForgiveResult>;
  /** Refuses every action by or with a character, but an operator's. Reads and retries still work.
   * */
  freeze_character: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
  }) => Promise<ActionResult>;
  /** The fraction of the chance of gold that a level gap leaves. */
  gold_drop_penalty: (args: {
    character_level: Whole;
    monster_level: Whole;
  }) => Promise<string | null>;
  /** Gives a character a gift, unless it has had that campaign. A gift is a bundle, which may also
   * list items: {"gold": 5, "items": [{"template": "emberfang", "enhancement_level": 1}]}. */
  grant_campaign: (args: {
    character_id: Id;
    campaign: string;
    gift: JsonInput;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
  }) => Promise<GiftResult>;
  /** Gives a character a new item. What is left out comes from the template or is rolled. Bonus
   * properties look like [{"property": "armor", "value": 5}]. */
  grant_item: (args: {
    character_id: Id;
    template: string;
    item_id?: Id | null;
    rarity?: string | null;
    enhancement_level?: Whole;
    bonus_properties?: JsonInput | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ItemResult>>;
  /** Gives a character a bundle such as {"gold": 500}. */
  grant_resources: (args: {
    character_id: Id;
    resources: Amounts;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<BalancesResult>>;
  /** Hires adventurers of one kind, for what as many single hires would cost. */
  hire: (args: {
    character_id: Id;
    adventurer: string;
    quantity?: Whole;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<HireResult>>;
  /** What hire() would cost now. */
  hire_quote: (args: {
    character_id: Id;
    adventurer: string;
    quantity?: Whole;
    mode?: string | null;
  }) => Promise<HireTerms>;
  /** The income and power of one adventurer, after the multipliers of the mode, upgrades and sets.
   * */
  hire_yield: (args: {
    character_id: Id;
    adventurer: string;
    mode?: string | null;
  }) => Promise<AdventurerYield>;
  /** The same page as journal_entries(), in words, for people. If it reaches back to pruned
   * entries, it ends with a row whose action is "pruned". */
  history: (args: {
    character_id: Id;
    before_seq?: Whole | null;
    max_rows?: Whole;
    item_id?: Id | null;
    action?: string | null;
    since?: Date | string | null;
    until?: Date | string | null;
  }) => Promise<HistoryEntry[]>;
  /** What a character has in a mode, and which reset takes each. The kinds are resource, item,
   * experience, stat, running_quest, running_exploration_area, and those of content(). */
  holdings: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Holding[]>;
  /** With no_later_export, this also takes a document that is older than the character's erasure.
   * */
  import_character: (args: {
    character_id: Id;
    document: JsonInput;
    no_later_export?: boolean;
  }) => Promise<void>;
  /** Takes one part of what export_character_parts() returned. The last part, which has to come
   * last, creates the character as import_character() does, and returns true. */
  import_character_part: (args: {
    character_id: Id;
    document: JsonInput;
    no_later_export?: boolean;
  }) => Promise<boolean | null>;
  /** A character's items, in order of their ids. */
  inventory: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<InventoryItem[]>;
  /** One item of a character, or all in order of their ids, with attributes, data and binding. */
  item_details: (args: {
    character_id: Id;
    item_id?: Id | null;
    mode?: string | null;
  }) => Promise<ItemDetail[]>;
  /** The attributes and the signature effect that an item of a template has at a level. */
  item_preview: (args: {
    template: string;
    enhancement_level?: Whole;
  }) => Promise<ItemFigures>;
  /** Follows the last item that a character got under an id, from its making through every owner
   * and id. With before_seq, it is the last before that entry. The events are made, gave, received,
   * sent, returned, removed and expired, and at the end held or in_parcel. Where entries are
   * missing, the event says why: pruned, erased, or elsewhere for those that an imported character
   * made in another game. */
  item_trail: (args: {
    character_id: Id;
    item_id: Id;
    before_seq?: Whole | null;
    mode?: string | null;
  }) => Promise<ItemStep[]>;
  /** Each member's exact amount of a group's job XP, rounded down. */
  job_xp_share: (args: {
    members: Whole;
    xp: Whole;
  }) => Promise<bigint | null>;
  /** A character's jobs that have not been collected, oldest first. */
  jobs: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Job[]>;
  /** A page of a character's journal in all modes, newest first, for programs. For the next page,
   * pass the last seq as before_seq. A page that is empty or has dates warns if it reaches back to
   * pruned entries. The action is adopt_character, a name in the view "actions", or "custom:" and a
   * name. An entry at exactly "until" is left out. In a party, the counterparty is the next member
   * in id order, and the last one's is the first. */
  journal_entries: (args: {
    character_id: Id;
    before_seq?: Whole | null;
    max_rows?: Whole;
    item_id?: Id | null;
    action?: string | null;
    since?: Date | string | null;
    until?: Date | string | null;
  }) => Promise<Journal[]>;
  /** The level that an amount of XP reaches. */
  level_for_xp: (args: {
    xp: Whole;
  }) => Promise<number | null>;
  /** What a character has done in each mode since starting to adventure there. */
  lifetime_records: (args: {
    character_id: Id;
  }) => Promise<LifetimeRecord[]>;
  /** Keeps an item from being changed, equipped, traded, sold or destroyed, as while it is listed
   * for sale. */
  lock_item: (args: {
    character_id: Id;
    item_id: Id;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** For each entry of a loot table and of those that it nests, this character's chance on the next
   * roll, with the misses and what is left in a box. The amounts are those of a whole use. */
  loot_odds: (args: {
    character_id: Id;
    loot_table: string;
    mode?: string | null;
  }) => Promise<LootChance[]>;
  /** Mails a character a gift, as mail_gift() does, unless it has had that campaign. */
  mail_campaign: (args: {
    character_id: Id;
    campaign: string;
    gift: JsonInput;
    expires_at?: Date | string;
    note?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
  }) => Promise<SendResult>;
  /** Mails a character a gift from the game, which lapses if it is not claimed in time. */
  mail_gift: (args: {
    character_id: Id;
    gift: JsonInput;
    expires_at?: Date | string;
    note?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SendResult>>;
  /** Each milestone of a track, with its reward and its state for a character. */
  milestones_of: (args: {
    character_id: Id;
    track: string;
    mode?: string | null;
  }) => Promise<Milestone[]>;
  /** All that a character has and can do in one mode, as one document. It has the columns of
   * adventure() and experience(), and balances, records, stats, sheet, items, options and resets.
   * */
  mode_state: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Json>;
  /** The modes, which of them a character has unlocked, and which is active. */
  modes: (args: {
    character_id: Id;
  }) => Promise<ModeAccess[]>;
  /** The name of each resource, rarity, slot, property, attribute, signature_effect, item_template,
   * loot_table, stat, custom_action, queue and named modifier, in the rules' order. The kinds
   * currency and dignity_stat repeat the resource and the stat that the settings choose. */
  names: () => Promise<DisplayName[]>;
  /** published_odds() with this character's modifiers. */
  odds_for: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Odds[]>;
  /** Every step of the adventure, with its cost and odds, and what blocks it if anything does. The
   * action is the function to call, with the key if it takes one. It is NULL for zones and sets.
   * The column owned counts what is hired, bought, won, claimed, open or worn. Rewards and chances
   * are as scaled for the mode. The details are what only some kinds have: income, power,
   * cost_growth, the multipliers, templates, metric, ends_at, loot_table and the goods. A locked
   * mode reads as a new game in which every step is refused. */
  options: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Option[]>;
  /** The open parcels to and from a character, in all modes, newest first. */
  parcels_of: (args: {
    character_id: Id;
  }) => Promise<Parcels[]>;
  /** Takes an action of the sheet custom_actions, as many times as the quantity says, as one
   * journal entry. The item is the one that the action uses up, if any. */
  perform_action: (args: {
    character_id: Id;
    action: string;
    quantity?: Whole;
    item_id?: Id | null;
    rules_version?: Whole;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<StepsResult>>;
  /** perform_action(), once, for an action that uses up these items. Their order does not matter.
   * */
  perform_with: (args: {
    character_id: Id;
    action: string;
    item_ids: readonly Id[];
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<StepsResult>>;
  /** Bids a price for a lot, or raises the character's bid to it. The bid is a parcel, which can be
   * recalled once it is beaten. */
  place_bid: (args: {
    character_id: Id;
    sender_id: Id;
    parcel_seq: Whole;
    price: Amounts;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SendResult>>;
  /** Resets the run, for the currency that buys prestige upgrades. */
  prestige: (args: {
    character_id: Id;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ResetResult>>;
  /** The least, the most and the mean of all that one use of each loot table gives. */
  published_amounts: () => Promise<LootAmount[]>;
  /** The chance of every outcome that the live rules leave to a roll, with the modifiers that hold
   * for everyone. */
  published_odds: () => Promise<Odds[]>;
  /** published_odds() as a CSV file. */
  published_odds_csv: () => Promise<string | null>;
  /** How many jobs each queue can take for a character, and has. */
  queues: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Queue[]>;
  /** The points of an item of a numeric rarity and level. */
  rarity_points: (args: {
    rarity: Whole;
    item_level: Whole;
  }) => Promise<number | null>;
  /** Takes back a parcel that the character has sent, also after it has expired. Of a gift from the
   * game, it destroys the goods. */
  recall_parcel: (args: {
    character_id: Id;
    parcel_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<DeliveryResult>>;
  /** The cost of one reforge at a rarity. */
  reforge_cost: (args: {
    rarity: string;
  }) => Promise<Json>;
  /** Pays to roll all of an item's bonus properties again. */
  reforge_item: (args: {
    character_id: Id;
    item_id: Id;
    rules_version?: Whole;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ReforgeResult>>;
  /** What reforge_item() would cost now. */
  reforge_quote: (args: {
    character_id: Id;
    item_id: Id;
    mode?: string | null;
  }) => Promise<ReforgeTerms>;
  /** Reverses a journal entry with a new one, once: returns what it paid, and takes back what it
   * gave. A destroyed item comes back unequipped, under a new id if its own is taken. A kill's XP
   * is subtracted, and what the gain paid of a debt is owed again. Income, lifetime records and
   * counts towards achievements stay. The next attempt gets a new draw. Later play is in the way if
   * it has enhanced, reforged or parted with the item, hired more of the adventurer, used up the
   * pity or refilled the box. */
  refund: (args: {
    character_id: Id;
    seq: Whole;
    reason: string;
    request_id?: Id | null;
  }) => Promise<RefundResult>;
  /** Brings back to the present the times that a clock which ran ahead has left in a character.
   * What was done in the future counts as done now. Timers, limits and daily challenges are
   * repaired only in the mode of the call. It takes nothing from a character that does not need it.
   * */
  repair_clock: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
  }) => Promise<ActionResult>;
  /** What each of the three resets would pay and clear now. */
  reset_preview: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<ResetTerms[]>;
  /** The view resource_flows, for these days. */
  resource_flows_between: (args: {
    first_day: string;
    last_day: string;
  }) => Promise<ResourceFlow[]>;
  /** Ends the terms of any parcel that the character has sent: it leaves the mailbox or the market,
   * and the character can recall it at once. A gift from the game is destroyed. */
  return_parcel: (args: {
    character_id: Id;
    parcel_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
  }) => Promise<ActionResult>;
  /** Undoes a trade, a transfer, a claimed parcel or a won auction, given either side's entry. What
   * each side still has goes back, also out of its parcels and jobs, and resources that are gone
   * become its debt to the game. With make_good, the game gives those to the other side, in this
   * call or a later one, but only once. A market fee is returned. A further call also moves items
   * that have come back. Neither a freeze, a binding nor the switches of trading stop it. Both
   * entries have to be in the journal, and neither clawed back. */
  reverse_trade: (args: {
    character_id: Id;
    seq: Whole;
    reason: string;
    make_good?: boolean;
    request_id?: Id | null;
  }) => Promise<ReversalResult>;
  /** Rolls a loot table, after charging a bundle for it if one is given. */
  roll_loot: (args: {
    character_id: Id;
    loot_table: string;
    cost?: Amounts;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<GainResult>>;
  /** The version that is live; 0 before init(). */
  rules_version: () => Promise<number | null>;
  /** Pays to shorten a running job by so many seconds, or else to its end. */
  rush_job: (args: {
    character_id: Id;
    job_seq: Whole;
    seconds?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<RushResult>>;
  /** Sells an offer's resource to the shop. */
  sell: (args: {
    character_id: Id;
    offer: string;
    quantity?: Whole;
    expected_price?: Whole;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SellResult>>;
  /** Sells an item for its template's value at its rarity. */
  sell_item: (args: {
    character_id: Id;
    item_id: Id;
    expected_price?: Whole;
    rules_version?: Whole;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SellResult>>;
  /** What sell_item() would pay now. */
  sell_item_quote: (args: {
    character_id: Id;
    item_id: Id;
    mode?: string | null;
  }) => Promise<ShopTerms>;
  /** What sell() would pay now. */
  sell_quote: (args: {
    character_id: Id;
    offer: string;
    quantity?: Whole;
    mode?: string | null;
  }) => Promise<ShopTerms>;
  /** Puts goods, written as one side of a trade, into a parcel: mail if it has an addressee, and a
   * market listing if it has only a price. */
  send_parcel: (args: {
    character_id: Id;
    goods: JsonInput;
    to_character_id?: Id;
    price?: Amounts;
    expires_at?: Date | string;
    note?: string | null;
    recallable?: boolean;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SendResult>>;
  /** Sets a character's level, XP or job XP outright. Of level and XP, either one gives the other.
   * If both are given, they must agree with the curve. */
  set_experience: (args: {
    character_id: Id;
    level?: Whole | null;
    xp?: Whole | null;
    job_xp?: Whole | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ExperienceResult>>;
  /** Sets a stat outright, if it still has the expected value. */
  set_stat: (args: {
    character_id: Id;
    stat: string;
    value: Whole;
    expected_value?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<StatResult>>;
  /** Says whether a character is a shared store, such as a guild bank, to which no item is bound.
   * */
  set_store: (args: {
    character_id: Id;
    is_store: boolean;
    reason?: string | null;
    request_id?: Id | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Settles the character's own lot or bid after the end: pays the seller and delivers the lot, or
   * gives the character its goods back if there is no sale. The other is NULL if there is none. */
  settle_auction: (args: {
    character_id: Id;
    other_character_id: Id;
    parcel_seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SettlementResult>>;
  /** The offers open to a character. */
  shop: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<ShopOffer[]>;
  /** A price after dignity, rounded up. */
  shop_price: (args: {
    base_price: Whole;
    dignity: Whole;
  }) => Promise<bigint | null>;
  /** What dignity does to shop prices. */
  shop_price_multiplier: (args: {
    dignity: Whole;
  }) => Promise<string | null>;
  /** The points that a specialist has to spend. */
  specialist_points: (args: {
    level: Whole;
    upgrade: Whole;
  }) => Promise<number | null>;
  /** The level that points give a specialist stat. */
  specialist_stat_level: (args: {
    stat: string;
    points: Whole;
  }) => Promise<number | null>;
  /** The fewest points that give a specialist stat a level. */
  specialist_stat_points: (args: {
    stat: string;
    level: Whole;
  }) => Promise<number | null>;
  /** Takes a bundle from a character: all of it, or nothing. */
  spend_resources: (args: {
    character_id: Id;
    resources: Amounts;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<BalancesResult>>;
  /** Lets a character take part in the adventure of a mode. Harmless a second time. */
  start_adventuring: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Puts goods, written as one side of a trade, up for auction. The price, in one resource, is the
   * least first bid. */
  start_auction: (args: {
    character_id: Id;
    goods: JsonInput;
    price: Amounts;
    expires_at: Date | string;
    note?: string | null;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SendResult>>;
  /** Sets out to explore an area. One can be under way at a time. */
  start_exploration: (args: {
    character_id: Id;
    area: string;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<TimerResult>>;
  /** Sets out on a quest. One can be under way at a time. */
  start_quest: (args: {
    character_id: Id;
    quest: string;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<TimerResult>>;
  /** A character's stats and their bounds. */
  stats: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<StatState[]>;
  /** How much of each resource was in wallets and parcels at the end of each UTC day, up to today.
   * It reads every wallet. A character's holdings arrive on the day of its import, and leave on
   * that of its erasure. */
  supply_between: (args: {
    first_day: string;
    last_day: string;
  }) => Promise<DailySupply[]>;
  /** Makes an unlocked mode the active one. The income of the mode that is left is settled, and
   * pauses. */
  switch_mode: (args: {
    character_id: Id;
    to_mode: string;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<SwitchResult>>;
  /** The totals of find_entries(). Entries that moved no resource count under a NULL one. A row
   * with the action "pruned" and no figures says that entries of those days are gone. */
  total_entries: (args: {
    since: Date | string;
    until?: Date | string;
    action?: string;
    rules_version?: Whole;
  }) => Promise<EntryTotal[]>;
  /** The level that an amount reaches on a track, or 0. */
  track_level: (args: {
    track: string;
    amount: Whole;
  }) => Promise<number | null>;
  /** Where a character is on each track. */
  tracks: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<Track[]>;
  /** Swaps resources and items, all or nothing. Each side is a bundle, which may also list items:
   * {"gold": 5, "items": ["cap", {"item_id": "axe", "seq": 7, "new_item_id": "axe2"}]}. An item
   * with "unlock": true is traded even if it is locked. */
  trade: (args: {
    character_id: Id;
    other_character_id: Id;
    give: JsonInput;
    take: JsonInput;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Runs a list of steps, such as [{"spend": {"gold": 5}}, {"add_xp": 9}], as one journal entry,
   * all or nothing. With an intent, a retry is compared by that and not by the steps. */
  transact: (args: {
    character_id: Id;
    action: string;
    steps: JsonInput;
    intent?: JsonInput | null;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<StepsResult>>;
  /** Resets the run and the prestige upgrades, for the currency that buys transcendence upgrades.
   * */
  transcendence: (args: {
    character_id: Id;
    rules_version?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ResetResult>>;
  /** Moves an item to another character, unequipped, with its level, properties, pity, attributes
   * and data. */
  transfer_item: (args: {
    character_id: Id;
    to_character_id: Id;
    item_id: Id;
    new_item_id?: Id | null;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ItemResult>>;
  /** Moves a bundle to another character. */
  transfer_resources: (args: {
    character_id: Id;
    to_character_id: Id;
    resources: Amounts;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Takes back a stat's latest change, until its undo_until, in the mode where it was made. */
  undo_stat_change: (args: {
    character_id: Id;
    seq: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<UndoResult>>;
  /** Takes an item out of its slot, if it is in one. */
  unequip_item: (args: {
    character_id: Id;
    item_id: Id;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Lets a frozen character act again. */
  unfreeze_character: (args: {
    character_id: Id;
    reason?: string | null;
    request_id?: Id | null;
  }) => Promise<ActionResult>;
  /** Lifts the lock on an item, if it has one. */
  unlock_item: (args: {
    character_id: Id;
    item_id: Id;
    expected_seq?: Whole;
    reason?: string | null;
    request_id?: Id | null;
    mode?: string | null;
    expected_cost?: Amounts;
    expected_modifiers?: readonly string[];
    expected_last_seq?: Whole;
  }) => Promise<Applied<ActionResult>>;
  /** Opens a mode to a character without its apotheosis. */
  unlock_mode: (args: {
    character_id: Id;
    mode: string;
    reason?: string | null;
    request_id?: Id | null;
  }) => Promise<ActionResult>;
  /** The characters who gained far more of a resource between two times than the others who gained
   * any, the farthest first: at least 5 times the median, and 5 median deviations above it on a
   * logarithmic scale. One who alone gained a resource comes before them, with no typical gain.
   * Trades do not count. It reads those times of the journal. */
  unusual_gains: (args: {
    since: Date | string;
    until?: Date | string | null;
  }) => Promise<UnusualGain[]>;
  /** Computes each draw of a journal entry again, with the secret of its time, which stays hidden.
   * */
  verify_roll: (args: {
    character_id: Id;
    seq: Whole;
  }) => Promise<RollCheck[]>;
  /** All that a character holds, with the energy that is due, and when more of that comes. */
  wallet: (args: {
    character_id: Id;
    mode?: string | null;
  }) => Promise<WalletLine[]>;
  /** The XP at which a level starts. */
  xp_for_level: (args: {
    level: Whole;
  }) => Promise<bigint | null>;
  /** What a level gap multiplies XP and job XP by. */
  xp_penalty: (args: {
    character_level: Whole;
    monster_level: Whole;
  }) => Promise<string | null>;
  /** Each member's exact amount of a group's XP, rounded down. */
  xp_share: (args: {
    members: Whole;
    xp: Whole;
  }) => Promise<bigint | null>;
}

export const SIGNATURES: Record<string, Signature> = {
  "abandon_exploration": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "action_result"},
  "abandon_quest": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "action_result"},
  "action_options": {"kind": "read", "takes": {"character_id": "text", "category": "text", "mode": "text"}, "required": 1, "returns": "action_option[]"},
  "action_quotes": {"kind": "read", "takes": {"character_id": "text", "category": "text", "mode": "text"}, "required": 1, "returns": "action_quote[]"},
  "active_modifiers": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "active_modifier[]"},
  "activity_between": {"kind": "read", "takes": {"first_day": "date", "last_day": "date", "experiment": "text"}, "required": 2, "returns": "daily_activity[]"},
  "adjust_stat": {"kind": "action", "takes": {"character_id": "text", "stat": "text", "delta": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "stat_result"},
  "adopt_character": {"kind": "write", "takes": {"character_id": "text", "resources": "jsonb", "items": "jsonb", "level": "integer", "xp": "bigint", "job_xp": "bigint", "stats": "jsonb", "part": "integer", "reason": "text", "mode": "text"}, "required": 1, "returns": "boolean"},
  "adventure": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "adventure_state"},
  "apotheosis": {"kind": "action", "takes": {"character_id": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "reset_result"},
  "auctions_of": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "auctions[]"},
  "audit": {"kind": "read", "takes": {"character_id": "text"}, "required": 0, "returns": "discrepancy[]"},
  "audit_characters": {"kind": "read", "takes": {"from_character_id": "text", "max_entries": "integer"}, "required": 0, "returns": "audit_batch"},
  "award_kill": {"kind": "action", "takes": {"character_ids": "text[]", "monster_level": "integer", "xp": "bigint", "job_xp": "bigint", "gold": "bigint", "gold_chance": "numeric", "loot_table": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "kill_result[]"},
  "bag_space": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "bag_state"},
  "balance": {"kind": "read", "takes": {"character_id": "text", "resource": "text", "mode": "text"}, "required": 2, "returns": "bigint"},
  "bids_of": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "bids[]"},
  "buy": {"kind": "action", "takes": {"character_id": "text", "offer": "text", "quantity": "bigint", "expected_price": "bigint", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "buy_result"},
  "buy_quote": {"kind": "read", "takes": {"character_id": "text", "offer": "text", "quantity": "bigint", "mode": "text"}, "required": 2, "returns": "shop_terms"},
  "buy_upgrade": {"kind": "action", "takes": {"character_id": "text", "upgrade": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "cost_result"},
  "cancel_job": {"kind": "action", "takes": {"character_id": "text", "job_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "cancel_result"},
  "character_sheet": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "sheet_line[]"},
  "character_state": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "character_state"},
  "claim_achievement": {"kind": "action", "takes": {"character_id": "text", "achievement": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "reward_result"},
  "claim_daily_challenge": {"kind": "action", "takes": {"character_id": "text", "challenge": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "reward_result"},
  "claim_milestones": {"kind": "action", "takes": {"character_id": "text", "track": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "milestones_result"},
  "claim_parcel": {"kind": "action", "takes": {"character_id": "text", "sender_id": "text", "parcel_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "delivery_result"},
  "claw_back": {"kind": "write", "takes": {"character_id": "text", "seq": "bigint", "reason": "text", "request_id": "text"}, "required": 3, "returns": "claw_back_result"},
  "cohorts_of": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "cohort_membership[]"},
  "collect_income": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "income_result"},
  "collect_jobs": {"kind": "action", "takes": {"character_id": "text", "queue": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "collect_result"},
  "compute_draw": {"kind": "read", "takes": {"secret": "bytea", "id": "text", "mode": "text", "subject": "text", "purpose": "text", "attempt": "bigint", "range": "bigint"}, "required": 7, "returns": "bigint"},
  "content": {"kind": "read", "takes": {"mode": "text", "include_retired": "boolean"}, "required": 1, "returns": "content_row[]"},
  "craft": {"kind": "action", "takes": {"character_id": "text", "recipe": "text", "quantity": "bigint", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "gain_result"},
  "create_character": {"kind": "write", "takes": {"character_id": "text"}, "required": 1, "returns": "boolean"},
  "deadlines": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "deadline[]"},
  "decline_parcel": {"kind": "action", "takes": {"character_id": "text", "sender_id": "text", "parcel_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "action_result"},
  "destroy_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "action_result"},
  "dignity_rank": {"kind": "read", "takes": {"dignity": "integer"}, "required": 1, "returns": "text"},
  "enhance_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "expected_level": "integer", "rules_version": "integer", "protect": "boolean", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "enhance_result"},
  "enhance_options": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "protect": "boolean", "mode": "text"}, "required": 2, "returns": "enhance_option[]"},
  "enhance_quote": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "protect": "boolean", "mode": "text"}, "required": 2, "returns": "enhance_terms"},
  "enhance_until": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "target_level": "integer", "budget": "jsonb", "max_attempts": "integer", "expected_level": "integer", "rules_version": "integer", "protect": "boolean", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "enhance_until_result"},
  "enhance_with": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "method": "text", "expected_level": "integer", "rules_version": "integer", "protect": "boolean", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "enhance_result"},
  "enhancement_cost": {"kind": "read", "takes": {"level": "integer", "ladder": "text"}, "required": 1, "returns": "jsonb"},
  "enhancement_stat_bonus": {"kind": "read", "takes": {"base_stat": "bigint", "level": "integer"}, "required": 2, "returns": "bigint"},
  "equip_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "slot": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "equip_result"},
  "equipment_stats": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "stat_total[]"},
  "erase_character": {"kind": "write", "takes": {"character_id": "text", "moved": "boolean"}, "required": 1, "returns": "erasure"},
  "experience": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "experience_state"},
  "explain_loot_streak": {"kind": "read", "takes": {"character_id": "text", "loot_table": "text", "outcome": "text", "mode": "text"}, "required": 3, "returns": "loot_attempt[]"},
  "explain_streak": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "level": "integer", "mode": "text"}, "required": 2, "returns": "streak_attempt[]"},
  "export_character": {"kind": "read", "takes": {"character_id": "text", "max_entries": "integer"}, "required": 1, "returns": "jsonb"},
  "export_character_parts": {"kind": "read", "takes": {"character_id": "text", "max_entries": "integer"}, "required": 1, "returns": "character_part[]"},
  "fight_boss": {"kind": "action", "takes": {"character_id": "text", "boss": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "reward_result"},
  "find_entries": {"kind": "read", "takes": {"since": "timestamptz", "until": "timestamptz", "action": "text", "rules_version": "integer"}, "required": 1, "returns": "found_entry[]"},
  "find_once_key": {"kind": "read", "takes": {"key": "text"}, "required": 1, "returns": "once_use[]"},
  "finish_exploration": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "exploration_result"},
  "finish_quest": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "quest_result"},
  "flows_between": {"kind": "read", "takes": {"first_day": "date", "last_day": "date", "experiment": "text"}, "required": 2, "returns": "flow[]"},
  "forgive_debt": {"kind": "write", "takes": {"character_id": "text", "resource": "text", "reason": "text", "request_id": "text", "mode": "text"}, "required": 3, "returns": "forgive_result"},
  "freeze_character": {"kind": "write", "takes": {"character_id": "text", "reason": "text", "request_id": "text"}, "required": 1, "returns": "action_result"},
  "gold_drop_penalty": {"kind": "read", "takes": {"character_level": "integer", "monster_level": "integer"}, "required": 2, "returns": "numeric"},
  "grant_campaign": {"kind": "write", "takes": {"character_id": "text", "campaign": "text", "gift": "jsonb", "reason": "text", "request_id": "text", "mode": "text"}, "required": 3, "returns": "gift_result"},
  "grant_item": {"kind": "action", "takes": {"character_id": "text", "template": "text", "item_id": "text", "rarity": "text", "enhancement_level": "integer", "bonus_properties": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "item_result"},
  "grant_resources": {"kind": "action", "takes": {"character_id": "text", "resources": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "balances_result"},
  "hire": {"kind": "action", "takes": {"character_id": "text", "adventurer": "text", "quantity": "bigint", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "hire_result"},
  "hire_quote": {"kind": "read", "takes": {"character_id": "text", "adventurer": "text", "quantity": "bigint", "mode": "text"}, "required": 2, "returns": "hire_terms"},
  "hire_yield": {"kind": "read", "takes": {"character_id": "text", "adventurer": "text", "mode": "text"}, "required": 2, "returns": "adventurer_yield"},
  "history": {"kind": "read", "takes": {"character_id": "text", "before_seq": "bigint", "max_rows": "integer", "item_id": "text", "action": "text", "since": "timestamptz", "until": "timestamptz"}, "required": 1, "returns": "history_entry[]"},
  "holdings": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "holding[]"},
  "import_character": {"kind": "write", "takes": {"character_id": "text", "document": "jsonb", "no_later_export": "boolean"}, "required": 2, "returns": "void"},
  "import_character_part": {"kind": "write", "takes": {"character_id": "text", "document": "jsonb", "no_later_export": "boolean"}, "required": 2, "returns": "boolean"},
  "inventory": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "inventory_item[]"},
  "item_details": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "mode": "text"}, "required": 1, "returns": "item_detail[]"},
  "item_preview": {"kind": "read", "takes": {"template": "text", "enhancement_level": "integer"}, "required": 1, "returns": "item_figures"},
  "item_trail": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "before_seq": "bigint", "mode": "text"}, "required": 2, "returns": "item_step[]"},
  "job_xp_share": {"kind": "read", "takes": {"members": "integer", "xp": "bigint"}, "required": 2, "returns": "bigint"},
  "jobs": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "job[]"},
  "journal_entries": {"kind": "read", "takes": {"character_id": "text", "before_seq": "bigint", "max_rows": "integer", "item_id": "text", "action": "text", "since": "timestamptz", "until": "timestamptz"}, "required": 1, "returns": "journal[]"},
  "level_for_xp": {"kind": "read", "takes": {"xp": "bigint"}, "required": 1, "returns": "integer"},
  "lifetime_records": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "lifetime_record[]"},
  "lock_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "action_result"},
  "loot_odds": {"kind": "read", "takes": {"character_id": "text", "loot_table": "text", "mode": "text"}, "required": 2, "returns": "loot_chance[]"},
  "mail_campaign": {"kind": "write", "takes": {"character_id": "text", "campaign": "text", "gift": "jsonb", "expires_at": "timestamptz", "note": "text", "reason": "text", "request_id": "text", "mode": "text"}, "required": 3, "returns": "send_result"},
  "mail_gift": {"kind": "action", "takes": {"character_id": "text", "gift": "jsonb", "expires_at": "timestamptz", "note": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "send_result"},
  "milestones_of": {"kind": "read", "takes": {"character_id": "text", "track": "text", "mode": "text"}, "required": 2, "returns": "milestone[]"},
  "mode_state": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "jsonb"},
  "modes": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "mode_access[]"},
  "names": {"kind": "read", "takes": {}, "required": 0, "returns": "display_name[]"},
  "odds_for": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "odds[]"},
  "options": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "option[]"},
  "parcels_of": {"kind": "read", "takes": {"character_id": "text"}, "required": 1, "returns": "parcels[]"},
  "perform_action": {"kind": "action", "takes": {"character_id": "text", "action": "text", "quantity": "bigint", "item_id": "text", "rules_version": "integer", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "steps_result"},
  "perform_with": {"kind": "action", "takes": {"character_id": "text", "action": "text", "item_ids": "text[]", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "steps_result"},
  "place_bid": {"kind": "action", "takes": {"character_id": "text", "sender_id": "text", "parcel_seq": "bigint", "price": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 4, "returns": "send_result"},
  "prestige": {"kind": "action", "takes": {"character_id": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "reset_result"},
  "published_amounts": {"kind": "read", "takes": {}, "required": 0, "returns": "loot_amount[]"},
  "published_odds": {"kind": "read", "takes": {}, "required": 0, "returns": "odds[]"},
  "published_odds_csv": {"kind": "read", "takes": {}, "required": 0, "returns": "text"},
  "queues": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "queue[]"},
  "rarity_points": {"kind": "read", "takes": {"rarity": "integer", "item_level": "integer"}, "required": 2, "returns": "integer"},
  "recall_parcel": {"kind": "action", "takes": {"character_id": "text", "parcel_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "delivery_result"},
  "reforge_cost": {"kind": "read", "takes": {"rarity": "text"}, "required": 1, "returns": "jsonb"},
  "reforge_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "rules_version": "integer", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "reforge_result"},
  "reforge_quote": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "mode": "text"}, "required": 2, "returns": "reforge_terms"},
  "refund": {"kind": "write", "takes": {"character_id": "text", "seq": "bigint", "reason": "text", "request_id": "text"}, "required": 3, "returns": "refund_result"},
  "repair_clock": {"kind": "write", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text"}, "required": 1, "returns": "action_result"},
  "reset_preview": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "reset_terms[]"},
  "resource_flows_between": {"kind": "read", "takes": {"first_day": "date", "last_day": "date"}, "required": 2, "returns": "resource_flow[]"},
  "return_parcel": {"kind": "write", "takes": {"character_id": "text", "parcel_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text"}, "required": 2, "returns": "action_result"},
  "reverse_trade": {"kind": "write", "takes": {"character_id": "text", "seq": "bigint", "reason": "text", "make_good": "boolean", "request_id": "text"}, "required": 3, "returns": "reversal_result"},
  "roll_loot": {"kind": "action", "takes": {"character_id": "text", "loot_table": "text", "cost": "jsonb", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "gain_result"},
  "rules_version": {"kind": "read", "takes": {}, "required": 0, "returns": "integer"},
  "rush_job": {"kind": "action", "takes": {"character_id": "text", "job_seq": "bigint", "seconds": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "rush_result"},
  "sell": {"kind": "action", "takes": {"character_id": "text", "offer": "text", "quantity": "bigint", "expected_price": "bigint", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "sell_result"},
  "sell_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "expected_price": "bigint", "rules_version": "integer", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "sell_result"},
  "sell_item_quote": {"kind": "read", "takes": {"character_id": "text", "item_id": "text", "mode": "text"}, "required": 2, "returns": "shop_terms"},
  "sell_quote": {"kind": "read", "takes": {"character_id": "text", "offer": "text", "quantity": "bigint", "mode": "text"}, "required": 2, "returns": "shop_terms"},
  "send_parcel": {"kind": "action", "takes": {"character_id": "text", "goods": "jsonb", "to_character_id": "text", "price": "jsonb", "expires_at": "timestamptz", "note": "text", "recallable": "boolean", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "send_result"},
  "set_experience": {"kind": "action", "takes": {"character_id": "text", "level": "integer", "xp": "bigint", "job_xp": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "experience_result"},
  "set_stat": {"kind": "action", "takes": {"character_id": "text", "stat": "text", "value": "integer", "expected_value": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "stat_result"},
  "set_store": {"kind": "action", "takes": {"character_id": "text", "is_store": "boolean", "reason": "text", "request_id": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "action_result"},
  "settle_auction": {"kind": "action", "takes": {"character_id": "text", "other_character_id": "text", "parcel_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "settlement_result"},
  "shop": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "shop_offer[]"},
  "shop_price": {"kind": "read", "takes": {"base_price": "bigint", "dignity": "integer"}, "required": 2, "returns": "bigint"},
  "shop_price_multiplier": {"kind": "read", "takes": {"dignity": "integer"}, "required": 1, "returns": "numeric"},
  "specialist_points": {"kind": "read", "takes": {"level": "integer", "upgrade": "integer"}, "required": 2, "returns": "integer"},
  "specialist_stat_level": {"kind": "read", "takes": {"stat": "text", "points": "integer"}, "required": 2, "returns": "integer"},
  "specialist_stat_points": {"kind": "read", "takes": {"stat": "text", "level": "integer"}, "required": 2, "returns": "integer"},
  "spend_resources": {"kind": "action", "takes": {"character_id": "text", "resources": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "balances_result"},
  "start_adventuring": {"kind": "action", "takes": {"character_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "action_result"},
  "start_auction": {"kind": "action", "takes": {"character_id": "text", "goods": "jsonb", "price": "jsonb", "expires_at": "timestamptz", "note": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 4, "returns": "send_result"},
  "start_exploration": {"kind": "action", "takes": {"character_id": "text", "area": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "timer_result"},
  "start_quest": {"kind": "action", "takes": {"character_id": "text", "quest": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "timer_result"},
  "stats": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "stat_state[]"},
  "supply_between": {"kind": "read", "takes": {"first_day": "date", "last_day": "date"}, "required": 2, "returns": "daily_supply[]"},
  "switch_mode": {"kind": "action", "takes": {"character_id": "text", "to_mode": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "switch_result"},
  "total_entries": {"kind": "read", "takes": {"since": "timestamptz", "until": "timestamptz", "action": "text", "rules_version": "integer"}, "required": 1, "returns": "entry_total[]"},
  "track_level": {"kind": "read", "takes": {"track": "text", "amount": "bigint"}, "required": 2, "returns": "integer"},
  "tracks": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "track[]"},
  "trade": {"kind": "action", "takes": {"character_id": "text", "other_character_id": "text", "give": "jsonb", "take": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 4, "returns": "action_result"},
  "transact": {"kind": "action", "takes": {"character_id": "text", "action": "text", "steps": "jsonb", "intent": "jsonb", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "steps_result"},
  "transcendence": {"kind": "action", "takes": {"character_id": "text", "rules_version": "integer", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 1, "returns": "reset_result"},
  "transfer_item": {"kind": "action", "takes": {"character_id": "text", "to_character_id": "text", "item_id": "text", "new_item_id": "text", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "item_result"},
  "transfer_resources": {"kind": "action", "takes": {"character_id": "text", "to_character_id": "text", "resources": "jsonb", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 3, "returns": "action_result"},
  "undo_stat_change": {"kind": "action", "takes": {"character_id": "text", "seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "undo_result"},
  "unequip_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "action_result"},
  "unfreeze_character": {"kind": "write", "takes": {"character_id": "text", "reason": "text", "request_id": "text"}, "required": 1, "returns": "action_result"},
  "unlock_item": {"kind": "action", "takes": {"character_id": "text", "item_id": "text", "expected_seq": "bigint", "reason": "text", "request_id": "text", "mode": "text", "expected_cost": "jsonb", "expected_modifiers": "text[]", "expected_last_seq": "bigint"}, "required": 2, "returns": "action_result"},
  "unlock_mode": {"kind": "write", "takes": {"character_id": "text", "mode": "text", "reason": "text", "request_id": "text"}, "required": 2, "returns": "action_result"},
  "unusual_gains": {"kind": "read", "takes": {"since": "timestamptz", "until": "timestamptz"}, "required": 1, "returns": "unusual_gain[]"},
  "verify_roll": {"kind": "read", "takes": {"character_id": "text", "seq": "bigint"}, "required": 2, "returns": "roll_check[]"},
  "wallet": {"kind": "read", "takes": {"character_id": "text", "mode": "text"}, "required": 1, "returns": "wallet_line[]"},
  "xp_for_level": {"kind": "read", "takes": {"level": "integer"}, "required": 1, "returns": "bigint"},
  "xp_penalty": {"kind": "read", "takes": {"character_level": "integer", "monster_level": "integer"}, "required": 2, "returns": "numeric"},
  "xp_share": {"kind": "read", "takes": {"members": "integer", "xp": "bigint"}, "required": 2, "returns": "bigint"},
};

export const COLUMNS: Record<string, Record<string, string>> = {
  "action_option": {"action": "text", "cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "remaining": "integer", "available_at": "timestamptz"},
  "action_quote": {"action": "text", "cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "remaining": "integer", "available_at": "timestamptz", "reward": "jsonb", "reward_items": "jsonb", "loot_table": "text", "xp": "bigint", "stats": "jsonb", "queue": "text", "seconds": "integer", "closes_at": "timestamptz", "progress": "jsonb", "modifiers": "text[]", "consumes": "jsonb"},
  "action_result": {"seq": "bigint", "replayed": "boolean"},
  "active_modifier": {"key": "text", "target": "text", "subject": "text", "plus": "numeric", "factor": "numeric", "ends_at": "timestamptz"},
  "adventure_state": {"mode": "text", "adventuring": "boolean", "zone": "text", "power": "bigint", "income_per_second": "numeric", "income_due": "bigint", "quest": "text", "quest_ends_at": "timestamptz", "exploration": "text", "exploration_ends_at": "timestamptz", "as_of": "timestamptz"},
  "adventurer_yield": {"income_per_second": "numeric", "power": "bigint"},
  "auctions": {"sender_id": "text", "parcel_seq": "bigint", "mode": "text", "goods": "jsonb", "price": "jsonb", "bidder_id": "text", "bid_seq": "bigint", "note": "text", "sent_at": "timestamptz", "expires_at": "timestamptz", "template": "text", "enhancement_level": "integer", "resource": "text", "quantity": "bigint", "price_resource": "text", "unit_price": "numeric"},
  "audit_batch": {"characters": "integer", "discrepancies": "jsonb", "next_character_id": "text"},
  "bag_state": {"items": "integer", "size": "integer", "room": "integer"},
  "balances_result": {"balances": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "bids": {"bidder_id": "text", "bid_seq": "bigint", "mode": "text", "sender_id": "text", "parcel_seq": "bigint", "price": "jsonb", "sent_at": "timestamptz", "expires_at": "timestamptz", "leads": "boolean"},
  "buy_result": {"price": "bigint", "gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "cancel_result": {"returned": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "character_change": {"mode": "text", "last_seq": "bigint", "level": "integer", "balances": "jsonb", "items": "stored_item{}", "events": "character_event[]"},
  "character_event": {"event": "text", "track": "text", "level": "integer", "lane": "text", "times": "bigint"},
  "character_part": {"number": "integer", "document": "jsonb"},
  "character_state": {"character_id": "text", "mode": "text", "as_of": "timestamptz", "rules_version": "integer", "last_seq": "bigint", "frozen": "boolean", "experience": "experience_state", "bag": "bag_state", "adventure": "adventure_state", "balances": "jsonb", "mail": "integer{}", "debts": "jsonb[]", "refills": "wallet_line[]", "sheet": "sheet_line[]", "equipment": "item_detail[]", "deadlines": "deadline[]", "jobs": "job[]", "queues": "queue[]", "tracks": "track[]", "modifiers": "active_modifier[]", "cohorts": "cohort_membership[]", "modes": "mode_access[]"},
  "claw_back_result": {"taken": "jsonb", "spent": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "cohort_membership": {"experiment": "text", "cohort": "text"},
  "collect_result": {"jobs": "jsonb", "gained": "jsonb", "rolls": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "content_row": {"kind": "text", "key": "text", "name": "text", "lore": "text", "zone": "text", "retired": "boolean"},
  "cost_result": {"cost": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "daily_activity": {"day": "date", "cohort": "text", "characters": "bigint", "complete": "boolean"},
  "daily_supply": {"day": "date", "mode": "text", "resource": "text", "amount": "numeric", "complete": "boolean"},
  "deadline": {"kind": "text", "key": "text", "expires_at": "timestamptz"},
  "delivery_result": {"gained": "jsonb", "cost": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "discrepancy": {"character_id": "text", "mode": "text", "kind": "text", "key": "text", "expected": "text", "actual": "text"},
  "display_name": {"kind": "text", "key": "text", "name": "text", "description": "text", "retired": "boolean", "slot": "text"},
  "enhance_option": {"method": "text", "cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "chance": "numeric", "on_failure": "text", "enhancement_level": "integer", "item_seq": "bigint", "destroy_chance": "numeric", "downgrade_levels": "integer"},
  "enhance_result": {"success": "boolean", "new_enhancement_level": "integer", "chance": "numeric", "cost": "jsonb", "outcome": "text", "seq": "bigint", "replayed": "boolean"},
  "enhance_terms": {"cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "chance": "numeric", "on_failure": "text", "enhancement_level": "integer", "item_seq": "bigint"},
  "enhance_until_result": {"success": "boolean", "new_enhancement_level": "integer", "attempts": "integer", "cost": "jsonb", "stopped_by": "text", "seq": "bigint", "replayed": "boolean"},
  "entry_total": {"action": "text", "mode": "text", "resource": "text", "entries": "bigint", "characters": "bigint", "paid": "numeric", "gained": "numeric", "reversed": "bigint"},
  "equip_result": {"slot": "text", "replaced_item_id": "text", "seq": "bigint", "replayed": "boolean"},
  "erasure": {"entries": "bigint", "items": "bigint", "other_entries": "bigint"},
  "experience_result": {"level": "integer", "xp": "bigint", "job_xp": "bigint", "seq": "bigint", "replayed": "boolean"},
  "experience_state": {"level": "integer", "xp": "bigint", "job_xp": "bigint", "next_level_xp": "bigint"},
  "exploration_result": {"area": "text", "gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "flow": {"day": "date", "mode": "text", "kind": "text", "key": "text", "action": "text", "subject": "text", "cohort": "text", "sources": "numeric", "sinks": "numeric"},
  "forgive_result": {"forgiven": "bigint", "seq": "bigint", "replayed": "boolean"},
  "found_entry": {"character_id": "text", "seq": "bigint", "recorded_at": "timestamptz", "mode": "text", "action": "text", "item_id": "text", "rules_version": "integer", "paid": "jsonb", "gained": "jsonb", "refundable": "boolean", "reversed_by": "bigint"},
  "gain_result": {"gained": "jsonb", "cost": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "gift_result": {"gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "hire_result": {"owned": "bigint", "cost": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "hire_terms": {"cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text"},
  "history_entry": {"seq": "bigint", "recorded_at": "timestamptz", "action": "text", "details": "text"},
  "holding": {"kind": "text", "key": "text", "amount": "bigint", "cleared_by": "text"},
  "income_result": {"income": "bigint", "balance": "bigint", "seq": "bigint", "replayed": "boolean"},
  "inventory_item": {"item_id": "text", "template": "text", "display_name": "text", "rarity": "text", "enhancement_level": "integer", "bonus_properties": "jsonb", "signature_effect": "text", "damage": "bigint", "armor": "bigint", "evasion": "bigint", "equipped_slot": "text", "slot": "text", "locked": "boolean", "seq": "bigint"},
  "item_detail": {"item_id": "text", "template": "text", "display_name": "text", "rarity": "text", "enhancement_level": "integer", "bonus_properties": "jsonb", "signature_effect": "text", "damage": "bigint", "armor": "bigint", "evasion": "bigint", "equipped_slot": "text", "slot": "text", "locked": "boolean", "seq": "bigint", "attributes": "jsonb", "data": "jsonb", "bound": "boolean"},
  "item_figures": {"attributes": "jsonb", "signature_effect": "text"},
  "item_result": {"item_id": "text", "seq": "bigint", "replayed": "boolean"},
  "item_step": {"step": "integer", "event": "text", "character_id": "text", "seq": "bigint", "recorded_at": "timestamptz", "action": "text", "item_id": "text", "enhancement_level": "integer"},
  "job": {"job_seq": "bigint", "action": "text", "queue": "text", "starts_at": "timestamptz", "ends_at": "timestamptz", "rush_cost": "jsonb"},
  "journal": {"character_id": "text", "seq": "bigint", "recorded_at": "timestamptz", "mode": "text", "action": "text", "item_id": "text", "moved": "jsonb", "paid": "jsonb", "gained": "jsonb", "income": "jsonb", "items": "jsonb", "changes": "jsonb", "rolls": "jsonb", "counterparty": "text", "counterparty_seq": "bigint", "reason": "text", "request_id": "text", "rules_version": "integer", "reverses": "bigint", "operator": "text"},
  "kill_result": {"character_id": "text", "xp": "bigint", "job_xp": "bigint", "gold": "bigint", "level": "integer", "loot": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "lifetime_record": {"mode": "text", "metric": "text", "value": "bigint"},
  "loot_amount": {"rules_version": "integer", "kind": "text", "subject": "text", "outcome": "text", "name": "text", "rarity": "text", "min_amount": "bigint", "max_amount": "bigint", "mean_amount": "numeric"},
  "loot_attempt": {"attempt": "integer", "seq": "bigint", "loot_table": "text", "chance": "numeric", "draw": "numeric", "picked": "text", "success": "boolean", "run_chance": "numeric", "odds": "text", "reversed_by": "bigint"},
  "loot_chance": {"loot_table": "text", "position": "integer", "outcome": "text", "name": "text", "rarity": "text", "nested": "boolean", "min_amount": "bigint", "max_amount": "bigint", "chance": "numeric", "misses": "bigint", "remaining": "bigint", "rules_version": "integer"},
  "milestone": {"level": "integer", "lane": "text", "amount": "bigint", "state": "text", "claimable": "bigint", "automatic": "boolean", "reward": "jsonb", "reward_items": "jsonb", "stats": "jsonb", "progress": "jsonb"},
  "milestones_result": {"milestones": "jsonb", "gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "mode_access": {"mode": "text", "unlocked": "boolean", "active": "boolean", "name": "text"},
  "odds": {"rules_version": "integer", "kind": "text", "subject": "text", "level": "integer", "failures": "integer", "outcome": "text", "name": "text", "rarity": "text", "min_amount": "bigint", "max_amount": "bigint", "rolls": "integer", "chance": "numeric", "effective_chance": "numeric"},
  "once_use": {"character_id": "text", "seq": "bigint", "used_at": "timestamptz"},
  "option": {"action": "text", "kind": "text", "key": "text", "name": "text", "zone": "text", "available": "boolean", "cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "reward": "jsonb", "chance": "numeric", "seconds": "integer", "owned": "bigint", "progress": "bigint", "goal": "bigint", "details": "jsonb"},
  "parcels": {"sender_id": "text", "parcel_seq": "bigint", "mode": "text", "kind": "text", "to_character_id": "text", "goods": "jsonb", "price": "jsonb", "note": "text", "sent_at": "timestamptz", "expires_at": "timestamptz", "recallable": "boolean", "template": "text", "enhancement_level": "integer", "resource": "text", "quantity": "bigint", "price_resource": "text", "unit_price": "numeric"},
  "quest_result": {"quest": "text", "success": "boolean", "chance": "numeric", "gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "queue": {"queue": "text", "slots": "integer", "places": "integer", "running": "integer", "waiting": "integer", "finished": "integer"},
  "reforge_result": {"new_bonus_properties": "jsonb", "cost": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "reforge_terms": {"cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text", "item_seq": "bigint"},
  "refund_result": {"returned": "jsonb", "taken": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "reset_result": {"gained": "jsonb", "cleared_resources": "jsonb", "unlocked_modes": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "reset_terms": {"reset": "text", "eligible": "boolean", "reason": "text", "progress": "bigint", "goal": "bigint", "reward": "jsonb", "cleared_parts": "jsonb", "cleared_resources": "jsonb", "cleared_items": "integer", "unlocked_modes": "jsonb", "rules_version": "integer", "error_code": "text"},
  "resource_flow": {"day": "date", "mode": "text", "resource": "text", "action": "text", "sources": "numeric", "sinks": "numeric"},
  "reversal_result": {"returned": "jsonb", "not_returned": "jsonb", "taken": "jsonb", "not_taken": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "reward_result": {"gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "roll_check": {"generation": "integer", "subject": "text", "purpose": "text", "attempt": "bigint", "range": "bigint", "draw": "bigint", "verified": "boolean"},
  "rush_result": {"cost": "jsonb", "ends_at": "timestamptz", "seq": "bigint", "replayed": "boolean"},
  "sell_result": {"price": "bigint", "seq": "bigint", "replayed": "boolean"},
  "send_result": {"parcel_seq": "bigint", "seq": "bigint", "replayed": "boolean"},
  "settlement_result": {"sold": "boolean", "gained": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "sheet_line": {"stat": "text", "base": "integer", "equipment": "bigint", "value": "bigint"},
  "shop_offer": {"offer": "text", "name": "text", "resource": "text", "template": "text", "rarity": "text", "price": "bigint", "sell_price": "bigint"},
  "shop_terms": {"price": "bigint", "cost": "jsonb", "missing": "jsonb", "eligible": "boolean", "reason": "text", "rules_version": "integer", "error_code": "text"},
  "stat_result": {"old_value": "integer", "new_value": "integer", "undo_until": "timestamptz", "seq": "bigint", "replayed": "boolean"},
  "stat_state": {"stat": "text", "value": "integer", "min_value": "integer", "max_value": "integer", "name": "text", "retired": "boolean"},
  "stat_total": {"stat": "text", "value": "bigint"},
  "steps_result": {"cost": "jsonb", "gained": "jsonb", "rolls": "jsonb", "seq": "bigint", "replayed": "boolean"},
  "stored_item": {"template": "text", "rarity": "text", "enhancement_level": "integer", "bonus_properties": "jsonb", "failures": "bigint{}", "equipped_slot": "text", "locked": "boolean", "attribute_changes": "jsonb", "data": "jsonb", "bound": "boolean", "lasts_seconds": "bigint", "expires_at": "timestamptz", "seq": "bigint"},
  "streak_attempt": {"attempt": "integer", "seq": "bigint", "level": "integer", "chance": "numeric", "draw": "numeric", "success": "boolean", "run_chance": "numeric", "odds": "text", "reversed_by": "bigint"},
  "switch_result": {"old_mode": "text", "new_mode": "text", "seq": "bigint", "replayed": "boolean"},
  "timer_result": {"ends_at": "timestamptz", "seq": "bigint", "replayed": "boolean"},
  "track": {"track": "text", "amount": "bigint", "level": "integer", "next_amount": "bigint", "claimable": "bigint", "expires_at": "timestamptz"},
  "undo_result": {"old_value": "integer", "new_value": "integer", "seq": "bigint", "replayed": "boolean"},
  "unusual_gain": {"character_id": "text", "mode": "text", "resource": "text", "gained": "numeric", "typical": "numeric", "action": "text", "subject": "text", "gained_by_action": "numeric"},
  "wallet_line": {"resource": "text", "amount": "bigint", "next_refill_at": "timestamptz", "full_at": "timestamptz"},
};

export const ERROR_CODES: Record<string, [string, number]> = {
  "RG001": ["not_initialized", 503],
  "RG002": ["invalid_argument", 400],
  "RG003": ["not_found", 404],
  "RG004": ["insufficient_resources", 422],
  "RG005": ["not_eligible", 422],
  "RG006": ["max_level", 409],
  "RG007": ["stale_state", 409],
  "RG008": ["request_conflict", 409],
  "RG009": ["mode_locked", 403],
  "RG010": ["out_of_range", 422],
  "RG011": ["undo_expired", 410],
  "RG012": ["invalid_rules", 422],
  "RG013": ["limit_exceeded", 413],
  "RG014": ["already_done", 409],
  "40001": ["serialization_failure", 503],
  "40P01": ["deadlock_detected", 503],
  "08006": ["connection_failure", 503],
};
