"""Generated from the extension by "make docs". Do not edit."""

# fmt: off
# ruff: noqa: E501
# mypy: disable-error-code="empty-body"
from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from .methods import Caller, Id, Whole, method

Reason = Literal["already_cancelled", "already_initialized", "already_live", "already_reversed",
    "attribute_at_bound", "auction_running", "bag_full", "bid_too_low", "busy", "call_repeated",
    "call_skipped", "campaign_differs", "campaign_given", "cannot_improve", "cannot_pay",
    "changed_since", "character_erased", "character_exists", "committed_too_late", "cooling_down",
    "damaged_document", "different_modes", "different_shards", "done_already", "empty_sheet",
    "ended", "export_outdated", "frozen", "gain_spent", "gives_retired", "goal_not_reached",
    "held_in_job", "held_in_parcel", "hotfix_conflict", "invalid_argument", "invalid_rules",
    "invalid_sheet", "item_bound", "item_equipped", "item_id_taken", "item_locked", "job_finished",
    "job_waiting", "key_reserved", "key_used", "lacks_held_keys", "later_format", "level_too_low",
    "limit_exceeded", "missing_argument", "mode_locked", "named_twice", "needs_update", "no_method",
    "no_properties", "no_protection", "no_such_action", "no_such_character", "no_such_debt",
    "no_such_entry", "no_such_item", "no_such_job", "no_such_key", "no_such_outcome",
    "no_such_parcel", "no_such_reset", "no_such_role", "no_such_route", "no_such_secret",
    "no_such_sheet", "no_such_version", "no_uses_left", "not_a_rules_document", "not_adventuring",
    "not_an_exchange", "not_as_expected", "not_bought_back", "not_drawn_today", "not_finished",
    "not_for_sale", "not_in_future", "not_in_mode", "not_initialized", "not_on_router",
    "not_permitted", "not_recallable", "not_reforgeable", "not_refundable", "not_rushable",
    "not_started", "not_tradeable", "nothing_gained", "nothing_to_claim", "nothing_to_do",
    "nothing_to_give", "nothing_to_undo", "nothing_under_way", "one_at_a_time", "other_cohort",
    "out_of_order", "out_of_range", "outcome_unknown", "parcel_ended", "parcel_expired",
    "queue_full", "request_id_reused", "request_too_old", "requirement_not_met", "reset_since",
    "retired", "router_not_set_up", "router_only", "secret_in_use", "secret_used", "shard_away",
    "shards_differ", "switched_off", "too_few_properties", "too_much_work", "too_weak", "top_level",
    "under_way", "undo_expired", "unknown_time_zone", "unusable_database", "version_is_final",
    "version_pending", "wallet_full", "wrong_item", "wrong_item_count", "wrong_mode", "wrong_slot",
    "zone_closed"]


@dataclass(frozen=True)
class ActionOption:
    """Whether and when a character can take a custom action."""

    action: str
    cost: dict[str, int]
    missing: dict[str, int]
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None
    remaining: int | None
    available_at: datetime | None


@dataclass(frozen=True)
class ActionQuote:
    """An action_option, with what one use gives, when it closes, how near the character is to what
    it requires, the keys of the modifiers that apply, and the items that it uses up."""

    action: str
    cost: dict[str, int]
    missing: dict[str, int]
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None
    remaining: int | None
    available_at: datetime | None
    reward: dict[str, int]
    reward_items: Any
    loot_table: str | None
    xp: int
    stats: Any
    queue: str | None
    seconds: int | None
    closes_at: datetime | None
    progress: Any
    modifiers: list[str]
    consumes: Any


@dataclass(frozen=True)
class ActionResult:
    """The journal entry of an action, and whether an earlier call with its request id wrote it."""

    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ActiveModifier:
    """A modifier that holds for a character, until its dates end or what it requires expires."""

    key: str
    target: str
    subject: str | None
    plus: Decimal | None
    factor: Decimal | None
    ends_at: datetime | None


@dataclass(frozen=True)
class AdventureState:
    """Where an adventure stands. The zone is the furthest that is open."""

    mode: str | None
    adventuring: bool | None
    zone: str | None
    power: int | None
    income_per_second: Decimal | None
    income_due: int | None
    quest: str | None
    quest_ends_at: datetime | None
    exploration: str | None
    exploration_ends_at: datetime | None
    as_of: datetime | None


@dataclass(frozen=True)
class AdventurerYield:
    """What one adventurer adds to a party."""

    income_per_second: Decimal | None
    power: int | None


@dataclass(frozen=True)
class Auctions:
    """The lots that have not been settled, each with its price now and its leading bid. The last
    six columns are those of game_rules.parcels, for a search."""

    sender_id: str | None
    parcel_seq: int | None
    mode: str | None
    goods: Any
    price: dict[str, int] | None
    bidder_id: str | None
    bid_seq: int | None
    note: str | None
    sent_at: datetime | None
    expires_at: datetime | None
    template: str | None
    enhancement_level: int | None
    resource: str | None
    quantity: int | None
    price_resource: str | None
    unit_price: Decimal | None


@dataclass(frozen=True)
class AuditBatch:
    """One batch of the audit: how many it checked, an array of what it found, and where the next
    starts."""

    characters: int | None
    discrepancies: Any
    next_character_id: str | None


@dataclass(frozen=True)
class BagState:
    """How many items are not worn, how many the bag holds, and how many more fit. The last two are
    NULL in a game without a bag."""

    items: int
    size: int | None
    room: int | None


@dataclass(frozen=True)
class BalancesResult:
    """The new balance of each resource that moved."""

    balances: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Bids:
    """The bids that have not been settled or recalled, each with its lot. One that does not lead
    can be recalled."""

    bidder_id: str | None
    bid_seq: int | None
    mode: str | None
    sender_id: str | None
    parcel_seq: int | None
    price: dict[str, int] | None
    sent_at: datetime | None
    expires_at: datetime | None
    leads: bool | None


@dataclass(frozen=True)
class BuyResult:
    """The total paid, and what it bought."""

    price: int
    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class CancelResult:
    """What a cancelled job gave back."""

    returned: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class CharacterChange:
    """The present state of what a call touched. An item that is gone is null."""

    mode: str
    last_seq: int
    level: int
    balances: dict[str, int]
    items: dict[str, StoredItem | None]
    events: list[CharacterEvent]


@dataclass(frozen=True)
class CharacterEvent:
    """A level_reached, or a milestone_paid, which alone has a lane and times."""

    event: str
    track: str
    level: int
    lane: str | None
    times: int | None


@dataclass(frozen=True)
class CharacterPart:
    """One part of an exported character. They count from 1."""

    number: int | None
    document: Any


@dataclass(frozen=True)
class CharacterState:
    """All that a login screen needs."""

    character_id: str
    mode: str
    as_of: datetime
    rules_version: int
    last_seq: int
    frozen: bool
    experience: ExperienceState
    bag: BagState
    adventure: AdventureState | None
    balances: dict[str, int]
    mail: dict[str, int]
    debts: list[Any]
    refills: list[WalletLine]
    sheet: list[SheetLine]
    equipment: list[ItemDetail]
    deadlines: list[Deadline]
    jobs: list[Job]
    queues: list[Queue]
    tracks: list[Track]
    modifiers: list[ActiveModifier]
    cohorts: list[CohortMembership]
    modes: list[ModeAccess]


@dataclass(frozen=True)
class ClawBackResult:
    """What was still there of an entry's gain, and what had gone."""

    taken: Any
    spent: Any
    seq: int | None
    replayed: bool | None
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class CohortMembership:
    """The cohort that a character is in."""

    experiment: str
    cohort: str


@dataclass(frozen=True)
class CollectResult:
    """The jobs that were collected, what they gave together, and what each loot table gave."""

    jobs: Any
    gained: dict[str, Any]
    rolls: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ContentRow:
    """One piece of a mode's content."""

    kind: str | None
    key: str | None
    name: str | None
    lore: str | None
    zone: str | None
    retired: bool | None


@dataclass(frozen=True)
class CostResult:
    """What was paid."""

    cost: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class DailyActivity:
    """How many characters played on a UTC day. A day is not complete if an older version may have
    pruned it."""

    day: date | None
    cohort: str | None
    characters: int | None
    complete: bool | None


@dataclass(frozen=True)
class DailySupply:
    """How much of a resource was in wallets and parcels when a UTC day ended. A day is not complete
    if an older version may have pruned it."""

    day: date | None
    mode: str | None
    resource: str | None
    amount: Decimal | None
    complete: bool | None


@dataclass(frozen=True)
class Deadline:
    """When a resource, or the item with this id, is lost."""

    kind: str
    key: str
    expires_at: datetime


@dataclass(frozen=True)
class DeliveryResult:
    """What came out of a parcel, and what was paid for it."""

    gained: dict[str, Any]
    cost: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Discrepancy:
    """Something that a character has (actual) which its journal does not add up to (expected)."""

    character_id: str | None
    mode: str | None
    kind: str | None
    key: str | None
    expected: str | None
    actual: str | None


@dataclass(frozen=True)
class DisplayName:
    """What players call one key of the rules. The slot is the kind that a template fits, or that a
    slot accepts."""

    kind: str | None
    key: str | None
    name: str | None
    description: str | None
    retired: bool | None
    slot: str | None


@dataclass(frozen=True)
class EnhanceOption:
    """The terms of the next attempt by one method, with the chance that a failure destroys the item
    and the levels that it takes otherwise."""

    method: str | None
    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool | None
    reason: str | None
    rules_version: int | None
    error_code: str | None
    chance: Decimal | None
    on_failure: str | None
    enhancement_level: int | None
    item_seq: int | None
    destroy_chance: Decimal | None
    downgrade_levels: int | None


@dataclass(frozen=True)
class EnhanceResult:
    """An attempt. The outcome is enhanced, kept, downgraded or destroyed (with no new level)."""

    success: bool
    new_enhancement_level: int | None
    chance: Decimal
    cost: dict[str, int]
    outcome: str
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class EnhanceTerms:
    """The terms of the next attempt. It goes ahead if eligible and nothing is missing."""

    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None
    chance: Decimal | None
    on_failure: str | None
    enhancement_level: int
    item_seq: int


@dataclass(frozen=True)
class EnhanceUntilResult:
    """A run of attempts, stopped by target, resources, budget, max_attempts, no_protection or
    destroyed."""

    success: bool
    new_enhancement_level: int | None
    attempts: int
    cost: dict[str, int]
    stopped_by: str
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class EntryTotal:
    """What the entries of one action moved of one resource, and how many of them have been
    reversed."""

    action: str | None
    mode: str | None
    resource: str | None
    entries: int | None
    characters: int | None
    paid: Decimal | None
    gained: Decimal | None
    reversed: int | None


@dataclass(frozen=True)
class EquipResult:
    """Where an item went, and what it took the place of."""

    slot: str
    replaced_item_id: str | None
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Erasure:
    """What an erasure deleted, and how many entries of other characters it changed."""

    entries: int | None
    items: int | None
    other_entries: int | None


@dataclass(frozen=True)
class ExperienceResult:
    """A character's level and XP, as set."""

    level: int
    xp: int
    job_xp: int
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ExperienceState:
    """A character's level and XP, and the XP at which the next level starts, if there is one."""

    level: int
    xp: int
    job_xp: int
    next_level_xp: int | None


@dataclass(frozen=True)
class ExplorationResult:
    """What an exploration found."""

    area: str
    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Flow:
    """How much of a resource, or how many items of a template, came into the game and left it on a
    UTC day. The subject is loot/TABLE, offer/KEY, ladder/KEY or NULL."""

    day: date | None
    mode: str | None
    kind: str | None
    key: str | None
    action: str | None
    subject: str | None
    cohort: str | None
    sources: Decimal | None
    sinks: Decimal | None


@dataclass(frozen=True)
class ForgiveResult:
    """How much was still owed of a debt that has been ended."""

    forgiven: int | None
    seq: int | None
    replayed: bool | None
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class FoundEntry:
    """A journal entry. It is refundable if its action is, and no entry has reversed it."""

    character_id: str | None
    seq: int | None
    recorded_at: datetime | None
    mode: str | None
    action: str | None
    item_id: str | None
    rules_version: int | None
    paid: dict[str, int] | None
    gained: dict[str, Any] | None
    refundable: bool | None
    reversed_by: int | None


@dataclass(frozen=True)
class GainResult:
    """What was gained (a bundle, with any new items listed under \"items\") and what it cost."""

    gained: dict[str, Any]
    cost: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class GiftResult:
    """What a campaign gave a character."""

    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class HireResult:
    """How many of the adventurer the party has now, and the cost."""

    owned: int
    cost: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class HireTerms:
    """The terms of a hire. It goes ahead if eligible and nothing is missing."""

    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None


@dataclass(frozen=True)
class HistoryEntry:
    """A journal entry in words, narrow enough for psql."""

    seq: int | None
    recorded_at: datetime | None
    action: str | None
    details: str | None


@dataclass(frozen=True)
class Holding:
    """Something that a character has, and the least reset that takes it, or \"never\"."""

    kind: str | None
    key: str | None
    amount: int | None
    cleared_by: str | None


@dataclass(frozen=True)
class IncomeResult:
    """The income collected, and the currency held afterwards."""

    income: int
    balance: int
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class InventoryItem:
    """An item with its stats as enhanced, the kind of slot it fits, and the seq of its last
    change."""

    item_id: str
    template: str
    display_name: str
    rarity: str
    enhancement_level: int
    bonus_properties: Any
    signature_effect: str | None
    damage: int
    armor: int
    evasion: int
    equipped_slot: str | None
    slot: str | None
    locked: bool
    seq: int


@dataclass(frozen=True)
class ItemDetail:
    """An item as in inventory(), with all its attributes, its data, and whether it is bound."""

    item_id: str
    template: str
    display_name: str
    rarity: str
    enhancement_level: int
    bonus_properties: Any
    signature_effect: str | None
    damage: int
    armor: int
    evasion: int
    equipped_slot: str | None
    slot: str | None
    locked: bool
    seq: int
    attributes: dict[str, int]
    data: Any
    bound: bool


@dataclass(frozen=True)
class ItemFigures:
    """What an item has from its template and its level."""

    attributes: dict[str, int] | None
    signature_effect: str | None


@dataclass(frozen=True)
class ItemResult:
    """The id that an item has with its new owner."""

    item_id: str
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ItemStep:
    """One thing that happened to an item, with its id and level then."""

    step: int | None
    event: str | None
    character_id: str | None
    seq: int | None
    recorded_at: datetime | None
    action: str | None
    item_id: str | None
    enhancement_level: int | None


@dataclass(frozen=True)
class Job:
    """A job that has not been collected. Its times are NULL if no slot will free for it, and it has
    a rush_cost only while it runs."""

    job_seq: int
    action: str
    queue: str
    starts_at: datetime | None
    ends_at: datetime | None
    rush_cost: dict[str, int] | None


@dataclass(frozen=True)
class Journal:
    """Every change to every character. A balance is the sum of moved: gained and income, less paid,
    what went to debts and what expired."""

    character_id: str | None
    seq: int | None
    recorded_at: datetime | None
    mode: str | None
    action: str | None
    item_id: str | None
    moved: dict[str, int] | None
    paid: dict[str, int] | None
    gained: dict[str, Any] | None
    income: Any
    items: Any
    changes: Any
    rolls: Any
    counterparty: str | None
    counterparty_seq: int | None
    reason: str | None
    request_id: str | None
    rules_version: int | None
    reverses: int | None
    operator: str | None


@dataclass(frozen=True)
class KillResult:
    """What one member was awarded, and their level afterwards."""

    character_id: str
    xp: int
    job_xp: int
    gold: int
    level: int
    loot: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class LifetimeRecord:
    """A count that no reset clears."""

    mode: str | None
    metric: str | None
    value: int | None


@dataclass(frozen=True)
class LootAmount:
    """How much of an outcome one use of a loot table gives: its bounds if there is any, and the
    mean of all uses."""

    rules_version: int | None
    kind: str | None
    subject: str | None
    outcome: str | None
    name: str | None
    rarity: str | None
    min_amount: int | None
    max_amount: int | None
    mean_amount: Decimal | None


@dataclass(frozen=True)
class LootAttempt:
    """A try for an entry of a loot table, the chance of missing all so far, and the entry of the
    journal that refunded it, if any."""

    attempt: int | None
    seq: int | None
    loot_table: str | None
    chance: Decimal | None
    draw: Decimal | None
    picked: str | None
    success: bool | None
    run_chance: Decimal | None
    odds: str | None
    reversed_by: int | None


@dataclass(frozen=True)
class LootChance:
    """The chance that a character's next roll hits an entry, with its misses or what is left of it
    in a box."""

    loot_table: str | None
    position: int | None
    outcome: str | None
    name: str | None
    rarity: str | None
    nested: bool | None
    min_amount: int | None
    max_amount: int | None
    chance: Decimal | None
    misses: int | None
    remaining: int | None
    rules_version: int | None


@dataclass(frozen=True)
class Milestone:
    """A milestone, whose state is ahead, locked, claimable or claimed. It can be claimed more than
    once if earlier lives of the track left it unclaimed."""

    level: int | None
    lane: str | None
    amount: int | None
    state: str | None
    claimable: int | None
    automatic: bool | None
    reward: dict[str, int] | None
    reward_items: Any
    stats: Any
    progress: Any


@dataclass(frozen=True)
class MilestonesResult:
    """The milestones that were paid, and what they gave."""

    milestones: Any
    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ModeAccess:
    """A mode, as it stands for one character."""

    mode: str
    unlocked: bool
    active: bool
    name: str | None


@dataclass(frozen=True)
class Odds:
    """An outcome: its chance on one roll, and in effect, given pity or the number of rolls."""

    rules_version: int | None
    kind: str | None
    subject: str | None
    level: int | None
    failures: int | None
    outcome: str | None
    name: str | None
    rarity: str | None
    min_amount: int | None
    max_amount: int | None
    rolls: int | None
    chance: Decimal | None
    effective_chance: Decimal | None


@dataclass(frozen=True)
class OnceUse:
    """Who used a key. All is NULL once that character is erased."""

    character_id: str | None
    seq: int | None
    used_at: datetime | None


@dataclass(frozen=True)
class Option:
    """One step of the adventure. It is available if it is eligible and nothing is missing."""

    action: str | None
    kind: str | None
    key: str | None
    name: str | None
    zone: str | None
    available: bool | None
    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool | None
    reason: str | None
    rules_version: int | None
    error_code: str | None
    reward: dict[str, int] | None
    chance: Decimal | None
    seconds: int | None
    owned: int | None
    progress: int | None
    goal: int | None
    details: Any


@dataclass(frozen=True)
class Parcels:
    """Open mail and listings, expired and returned ones included, and gifts from the game that have
    not lapsed. The last six columns describe a listing, for a market search."""

    sender_id: str | None
    parcel_seq: int | None
    mode: str | None
    kind: str | None
    to_character_id: str | None
    goods: Any
    price: dict[str, int] | None
    note: str | None
    sent_at: datetime | None
    expires_at: datetime | None
    recallable: bool | None
    template: str | None
    enhancement_level: int | None
    resource: str | None
    quantity: int | None
    price_resource: str | None
    unit_price: Decimal | None


@dataclass(frozen=True)
class QuestResult:
    """How a quest ended, and its chance of success."""

    quest: str
    success: bool
    chance: Decimal
    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Queue:
    """A queue as one character has it. Its places are for the jobs that run or wait."""

    queue: str
    slots: int
    places: int
    running: int
    waiting: int
    finished: int


@dataclass(frozen=True)
class ReforgeResult:
    """What a reforge rolled and cost."""

    new_bonus_properties: Any
    cost: dict[str, int]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ReforgeTerms:
    """The terms of a reforge. It goes ahead if eligible and nothing is missing."""

    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None
    item_seq: int


@dataclass(frozen=True)
class RefundResult:
    """The resources and items that a refund gave and took back."""

    returned: Any
    taken: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ResetResult:
    """What a reset paid, took and unlocked."""

    gained: dict[str, Any]
    cleared_resources: dict[str, int]
    unlocked_modes: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class ResetTerms:
    """What a reset would pay, clear and unlock now. Progress is gold earned, or for apotheosis
    transcendence upgrades owned."""

    reset: str | None
    eligible: bool | None
    reason: str | None
    progress: int | None
    goal: int | None
    reward: dict[str, int] | None
    cleared_parts: Any
    cleared_resources: dict[str, int] | None
    cleared_items: int | None
    unlocked_modes: Any
    rules_version: int | None
    error_code: str | None


@dataclass(frozen=True)
class ResourceFlow:
    """How much of a resource one action brought into the game, and took out of it, on a UTC day."""

    day: date | None
    mode: str | None
    resource: str | None
    action: str | None
    sources: Decimal | None
    sinks: Decimal | None


@dataclass(frozen=True)
class ReversalResult:
    """What the character got back, and what the other side no longer had. Then what was taken from
    the character, and what it no longer had."""

    returned: Any
    not_returned: Any
    taken: Any
    not_taken: Any
    seq: int | None
    replayed: bool | None
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class RewardResult:
    """What was gained."""

    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class RollCheck:
    """A recorded draw, and whether its secret gives the same. NULL if the secret is another
    game's."""

    generation: int | None
    subject: str | None
    purpose: str | None
    attempt: int | None
    range: int | None
    draw: int | None
    verified: bool | None


@dataclass(frozen=True)
class RushResult:
    """What rushing a job cost, and when it now ends."""

    cost: dict[str, int]
    ends_at: datetime
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class SellResult:
    """The total that the shop paid."""

    price: int
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class SendResult:
    """A new parcel. Its parcel_seq is the seq of the entry that sent it."""

    parcel_seq: int
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class SettlementResult:
    """Whether an auction ended in a sale, and what the character that settled it got."""

    sold: bool
    gained: dict[str, Any]
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class SheetLine:
    """A stat: the character's own, what equipment adds, and their sum."""

    stat: str
    base: int
    equipment: int
    value: int


@dataclass(frozen=True)
class ShopOffer:
    """An offer, with one character's prices for one."""

    offer: str | None
    name: str | None
    resource: str | None
    template: str | None
    rarity: str | None
    price: int | None
    sell_price: int | None


@dataclass(frozen=True)
class ShopTerms:
    """The terms of a purchase or a sale. The cost is the resources that the character hands
    over."""

    price: int | None
    cost: dict[str, int] | None
    missing: dict[str, int] | None
    eligible: bool
    reason: str | None
    rules_version: int
    error_code: str | None


@dataclass(frozen=True)
class StatResult:
    """A change of a stat. Without one, undo_until is NULL."""

    old_value: int
    new_value: int
    undo_until: datetime | None
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class StatState:
    """A stat and its bounds."""

    stat: str | None
    value: int | None
    min_value: int | None
    max_value: int | None
    name: str | None
    retired: bool | None


@dataclass(frozen=True)
class StatTotal:
    """One stat, summed."""

    stat: str
    value: int


@dataclass(frozen=True)
class StepsResult:
    """What a game's own action took and gave, and how each of its rolls came out."""

    cost: dict[str, int]
    gained: dict[str, Any]
    rolls: Any
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class StoredItem:
    """An item as it is stored. Where bound would be false, it is null."""

    template: str
    rarity: str | None
    enhancement_level: int
    bonus_properties: Any
    failures: dict[str, int]
    equipped_slot: str | None
    locked: bool
    attribute_changes: Any
    data: Any
    bound: bool | None
    lasts_seconds: int | None
    expires_at: datetime | None
    seq: int


@dataclass(frozen=True)
class StreakAttempt:
    """An attempt, which succeeds if its draw is below its chance, the chance of failing all so far,
    and the entry that refunded it, if any."""

    attempt: int | None
    seq: int | None
    level: int | None
    chance: Decimal | None
    draw: Decimal | None
    success: bool | None
    run_chance: Decimal | None
    odds: str | None
    reversed_by: int | None


@dataclass(frozen=True)
class SwitchResult:
    """The mode that was left, and the one that is active now."""

    old_mode: str
    new_mode: str
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class TimerResult:
    """When what was started can be finished."""

    ends_at: datetime
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class Track:
    """Where a character is on a track, and how many milestones it can claim there."""

    track: str | None
    amount: int
    level: int
    next_amount: int | None
    claimable: int
    expires_at: datetime | None


@dataclass(frozen=True)
class UndoResult:
    """A stat before and after an undo."""

    old_value: int
    new_value: int
    seq: int
    replayed: bool
    changed: dict[str, CharacterChange]


@dataclass(frozen=True)
class UnusualGain:
    """What a character gained, the median of all who gained any, and the action that gave it the
    most."""

    character_id: str | None
    mode: str | None
    resource: str | None
    gained: Decimal | None
    typical: Decimal | None
    action: str | None
    subject: str | None
    gained_by_action: Decimal | None


@dataclass(frozen=True)
class WalletLine:
    """A balance. The times are NULL unless it is energy that is not full."""

    resource: str
    amount: int
    next_refill_at: datetime | None
    full_at: datetime | None


class Methods(Caller):
    """Every action and read."""

    @method
    def abandon_exploration(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Gives up the exploration that is under way."""

    @method
    def abandon_quest(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Gives up the quest that is under way."""

    @method
    def action_options(self, character_id: Id, *, category: str | None = ...,
            mode: str | None = ...) -> list[ActionOption]:
        """Quotes each custom action that a character can take now or later."""

    @method
    def action_quotes(self, character_id: Id, *, category: str | None = ...,
            mode: str | None = ...) -> list[ActionQuote]:
        """action_options(), with all else that a client needs to draw each action."""

    @method
    def active_modifiers(self, character_id: Id, *, mode: str | None = ...) -> list[ActiveModifier]:
        """The modifiers that hold for a character now."""

    @method
    def activity_between(self, first_day: date, last_day: date, *,
            experiment: str | None = ...) -> list[DailyActivity]:
        """How many characters played on each UTC day, and with an experiment in each cohort.
        Trades, mail and operators' actions do not count, since a character can have those while it
        is away."""

    @method
    def adjust_stat(self, character_id: Id, stat: str, delta: Whole, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> StatResult:
        """Adds to a stat, as far as its bounds allow. A delta of 0 is refused."""

    @method
    def adopt_character(self, character_id: Id, *, resources: Mapping[str, Whole] | None = ...,
            items: Any = ..., level: Whole | None = ..., xp: Whole | None = ...,
            job_xp: Whole | None = ..., stats: Any = ..., part: Whole | None = ...,
            reason: str | None = ..., mode: str | None = ...) -> bool | None:
        """Creates a character with what it had in an existing game, as one opening entry. Returns
        false, and changes nothing, if that has been done or the character erased. An item has a
        template, and may have item_id, rarity, enhancement_level, bonus_properties, equipped_slot,
        locked, attributes, data, bound and lasts_seconds. Bonus properties that are left out are
        rolled. Resources are added to what the character has. For energy, the amount replaces the
        bar, though a granted surplus stays, and no amount means a full bar. Of level and xp, either
        gives the other; with both, the higher level is kept. Each mode, which must be unlocked, and
        each part is adopted separately, so use parts for more than 1,000 items. Retired keys can be
        adopted."""

    @method
    def adventure(self, character_id: Id, *, mode: str | None = ...) -> AdventureState:
        """A character's zone, power, income and timers."""

    @method
    def apotheosis(self, character_id: Id, *, rules_version: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ResetResult:
        """Resets the mode, and unlocks those that follow it. Needs every transcendence upgrade."""

    @method
    def auctions_of(self, character_id: Id) -> list[Auctions]:
        """The lots of a seller that have not been settled, in all modes, newest first."""

    @method
    def audit(self, *, character_id: Id = ...) -> list[Discrepancy]:
        """Compares what one character has, or all have, with what the journal adds up to. No rows
        means all is well."""

    @method
    def audit_characters(self, *, from_character_id: Id | None = ...,
            max_entries: Whole | None = ...) -> AuditBatch:
        """Audits a batch of up to 500 characters, with up to 100,000 entries by default unless the
        first has more. Commit, and call again from next_character_id until that is NULL."""

    @method
    def award_kill(self, character_ids: Sequence[Id], monster_level: Whole, xp: Whole, *,
            job_xp: Whole = ..., gold: Whole = ..., gold_chance: float | Decimal | str = ...,
            loot_table: str | None = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> list[KillResult]:
        """Shares out a kill. Each member gets XP after their own level penalty, and rolls for their
        part of the gold and for loot."""

    @method
    def bag_space(self, character_id: Id, *, mode: str | None = ...) -> BagState:
        """How full a character's bag is."""

    @method
    def balance(self, character_id: Id, resource: str, *, mode: str | None = ...) -> int:
        """How much of a resource a character holds."""

    @method
    def bids_of(self, character_id: Id) -> list[Bids]:
        """The bids of a character that have not been settled or recalled, in all modes, newest
        first."""

    @method
    def buy(self, character_id: Id, offer: str, *, quantity: Whole = ...,
            expected_price: Whole = ..., rules_version: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> BuyResult:
        """Buys from the shop, at the price for the character's dignity and mode. The expected price
        is the total."""

    @method
    def buy_quote(self, character_id: Id, offer: str, *, quantity: Whole = ...,
            mode: str | None = ...) -> ShopTerms:
        """What buy() would cost now."""

    @method
    def buy_upgrade(self, character_id: Id, upgrade: str, *, rules_version: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> CostResult:
        """Buys an upgrade of any of the three kinds."""

    @method
    def cancel_job(self, character_id: Id, job_seq: Whole, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> CancelResult:
        """Ends a job that has not finished, and gives back its price and its use."""

    @method
    def character_sheet(self, character_id: Id, *, mode: str | None = ...) -> list[SheetLine]:
        """A character's stats and equipment stats together."""

    @method
    def character_state(self, character_id: Id, *, mode: str | None = ...) -> CharacterState:
        """All that a login screen needs, as of one moment. Its size does not grow with the items in
        the bag. It has character_id, mode, frozen, last_seq, as_of and rules_version. The members
        balances and refills come from wallet(), bag from bag_space(), sheet from character_sheet(),
        modifiers from active_modifiers(), cohorts from cohorts_of(), and equipment from
        item_details(). The members experience, adventure, deadlines, jobs, queues, tracks and modes
        come from the functions of those names, without the bag's items. For all modes, it has
        debts, and in mail the counts waiting and to_recall."""

    @method
    def claim_achievement(self, character_id: Id, achievement: str, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> RewardResult:
        """Pays an achievement whose goal is reached, once."""

    @method
    def claim_daily_challenge(self, character_id: Id, challenge: str, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> RewardResult:
        """Pays one of today's challenges whose goal is reached, once that day."""

    @method
    def claim_milestones(self, character_id: Id, track: str, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> MilestonesResult:
        """Pays every milestone of a track that is reached, allowed and unclaimed."""

    @method
    def claim_parcel(self, character_id: Id, sender_id: Id, parcel_seq: Whole, *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> DeliveryResult:
        """Pays a parcel's price to its sender, and takes its goods. A gift's sender_id is NULL."""

    @method
    def claw_back(self, character_id: Id, seq: Whole, reason: str, *,
            request_id: Id | None = ...) -> ClawBackResult:
        """For a chargeback: takes back an entry's gain, also out of parcels. Resources that were
        spent become a debt. A further call takes only items that have come back."""

    @method
    def cohorts_of(self, character_id: Id) -> list[CohortMembership]:
        """A character's cohort in each experiment that is not retired."""

    @method
    def collect_income(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> IncomeResult:
        """Pays the income that is due. It reports only the live currency, and the journal has any
        earlier one too."""

    @method
    def collect_jobs(self, character_id: Id, *, queue: str | None = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> CollectResult:
        """Gives what every finished job gives, or those of one queue, oldest first. Any that would
        take the call past its limits stay for the next. It fails if none has finished."""

    @method
    def compute_draw(self, secret: str, id: str, mode: str, subject: str, purpose: str,
            attempt: Whole, range: Whole) -> int | None:
        """The draw, from 0 to range - 1, that a secret gives the character with this id."""

    @method
    def content(self, mode: str, *, include_retired: bool | None = ...) -> list[ContentRow]:
        """Everything that belongs to one mode."""

    @method
    def craft(self, character_id: Id, recipe: str, *, quantity: Whole = ...,
            rules_version: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> GainResult:
        """Makes a recipe, as many times as the quantity says. The character need not be
        adventuring."""

    @method
    def create_character(self, character_id: Id) -> bool:
        """Creates a character at level 1 in the first mode, owning nothing. Returns false, and
        changes nothing, if it exists. An id that has been erased is refused."""

    @method
    def deadlines(self, character_id: Id, *, mode: str | None = ...) -> list[Deadline]:
        """What a character is going to lose, and when."""

    @method
    def decline_parcel(self, character_id: Id, sender_id: Id, parcel_seq: Whole, *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Turns mail down: it leaves the mailbox, and its sender can recall it at once. A gift from
        the game is destroyed."""

    @method
    def destroy_item(self, character_id: Id, item_id: Id, *, expected_seq: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Removes an item for good."""

    @method
    def dignity_rank(self, dignity: Whole) -> str | None:
        """The rank that dignity earns."""

    @method
    def enhance_item(self, character_id: Id, item_id: Id, *, expected_level: Whole = ...,
            rules_version: Whole = ..., protect: bool = ..., expected_seq: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> EnhanceResult:
        """Pays for one attempt at the next level, and rolls it. A lost roll is a result, and stays
        paid. With protect, also pays to make a failure harmless."""

    @method
    def enhance_options(self, character_id: Id, item_id: Id, *, protect: bool | None = ...,
            mode: str | None = ...) -> list[EnhanceOption]:
        """What enhance_with() would cost and risk now: by the ordinary step, and then by each
        method."""

    @method
    def enhance_quote(self, character_id: Id, item_id: Id, *, protect: bool | None = ...,
            mode: str | None = ...) -> EnhanceTerms:
        """What enhance_item() would cost and risk now."""

    @method
    def enhance_until(self, character_id: Id, item_id: Id, target_level: Whole, *,
            budget: Mapping[str, Whole] = ..., max_attempts: Whole = ...,
            expected_level: Whole = ..., rules_version: Whole = ..., protect: bool = ...,
            expected_seq: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> EnhanceUntilResult:
        """Makes the attempts that single calls would, until the target is reached or the next one
        cannot be paid. A budget caps the resources that it names. With protect, it stops before a
        harmful step that offers no protection."""

    @method
    def enhance_with(self, character_id: Id, item_id: Id, method: str, *,
            expected_level: Whole = ..., rules_version: Whole = ..., protect: bool = ...,
            expected_seq: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> EnhanceResult:
        """enhance_item() by one of the next level's methods. A null method is the ordinary step."""

    @method
    def enhancement_cost(self, level: Whole, *, ladder: str | None = ...) -> Any:
        """The cost of one attempt to reach a level."""

    @method
    def enhancement_stat_bonus(self, base_stat: Whole, level: Whole) -> int | None:
        """What an enhancement level adds to a base stat."""

    @method
    def equip_item(self, character_id: Id, item_id: Id, *, slot: str | None = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> EquipResult:
        """Puts an item in a slot, in place of what is there and of what cannot be worn with it.
        Without a slot, takes the first free one that fits. If two items come off, replaced_item_id
        is the one that was in the slot itself."""

    @method
    def equipment_stats(self, character_id: Id, *, mode: str | None = ...) -> list[StatTotal]:
        """What the equipped items add up to: attributes, enhancement and bonus properties. The rows
        of the sheet attributes come first, even at zero, and anything else is listed only if it is
        not zero. A game with a ladder and no summed attribute of its own starts with damage, armor
        and evasion."""

    @method
    def erase_character(self, character_id: Id, *, moved: bool = ...) -> Erasure:
        """The mail of a character that has moved goes with its export. That of any other stays with
        the addressees."""

    @method
    def experience(self, character_id: Id, *, mode: str | None = ...) -> ExperienceState:
        """A character's level, XP and job XP."""

    @method
    def explain_loot_streak(self, character_id: Id, loot_table: str, outcome: str, *,
            mode: str | None = ...) -> list[LootAttempt]:
        """A character's latest run of misses at an entry of a loot table, with the hit that ended
        it and how likely it was. Name the table that has the entry itself. The run includes entries
        that share its pity_key, and goes back no further than the journal. If a job used the table
        last, it is the run of that job's action. In a box, the chance is NULL if a refund, a
        publish or pruning hides what was left."""

    @method
    def explain_streak(self, character_id: Id, item_id: Id, *, level: Whole | None = ...,
            mode: str | None = ...) -> list[StreakAttempt]:
        """An item's latest run of failed enhancements, at any level or the given one, with the
        success that ended it and how likely it was."""

    @method
    def export_character(self, character_id: Id, *, max_entries: Whole | None = ...) -> Any:
        """All that is stored of a character. With max_entries, older entries are folded into
        checkpoints. An entry of the last 14 days that has a request id is never folded, and nor is
        any after it, so that a retry cannot pay twice."""

    @method
    def export_character_parts(self, character_id: Id, *,
            max_entries: Whole | None = ...) -> list[CharacterPart]:
        """What export_character() returns, in parts of a few megabytes, for a character of any
        size."""

    @method
    def fight_boss(self, character_id: Id, boss: str, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> RewardResult:
        """Beats a boss, if the party's power matches its HP."""

    @method
    def find_entries(self, since: datetime, *, until: datetime = ..., action: str = ...,
            rules_version: Whole = ...) -> list[FoundEntry]:
        """All characters' entries from since up to until, each character's newest first, which is
        the order to refund them in."""

    @method
    def find_once_key(self, key: str) -> list[OnceUse]:
        """The character and the entry that used a key of the step \"once\", or no row if it is
        unused."""

    @method
    def finish_exploration(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ExplorationResult:
        """Rolls the loot of the exploration whose time is up."""

    @method
    def finish_quest(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> QuestResult:
        """Rolls the quest whose time is up. A failure is a result, and costs only the time."""

    @method
    def flows_between(self, first_day: date, last_day: date, *,
            experiment: str | None = ...) -> list[Flow]:
        """Sources and sinks of resources and items by UTC day, action and subject, and with an
        experiment by cohort while it ran. A loot table is the subject of what its own entries gave,
        and the first that a call rolled of what the call paid. A mailed item is made when it is
        claimed, and one that ends inside a parcel is not counted. Entries of 0.2.0 and earlier name
        no offer."""

    @method
    def forgive_debt(self, character_id: Id, resource: str, reason: str, *,
            request_id: Id | None = ..., mode: str | None = ...) -> ForgiveResult:
        """Ends what is left of a debt. What has been paid of it is not returned."""

    @method
    def freeze_character(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ...) -> ActionResult:
        """Refuses every action by or with a character, but an operator's. Reads and retries still
        work."""

    @method
    def gold_drop_penalty(self, character_level: Whole, monster_level: Whole) -> Decimal | None:
        """The fraction of the chance of gold that a level gap leaves."""

    @method
    def grant_campaign(self, character_id: Id, campaign: str, gift: Any, *,
            reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ...) -> GiftResult:
        """Gives a character a gift, unless it has had that campaign. A gift is a bundle, which may
        also list items: {\"gold\": 5, \"items\": [{\"template\": \"emberfang\",
        \"enhancement_level\": 1}]}."""

    @method
    def grant_item(self, character_id: Id, template: str, *, item_id: Id | None = ...,
            rarity: str | None = ..., enhancement_level: Whole = ..., bonus_properties: Any = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ItemResult:
        """Gives a character a new item. What is left out comes from the template or is rolled.
        Bonus properties look like [{\"property\": \"armor\", \"value\": 5}]."""

    @method
    def grant_resources(self, character_id: Id, resources: Mapping[str, Whole], *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> BalancesResult:
        """Gives a character a bundle such as {\"gold\": 500}."""

    @method
    def hire(self, character_id: Id, adventurer: str, *, quantity: Whole = ...,
            rules_version: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> HireResult:
        """Hires adventurers of one kind, for what as many single hires would cost."""

    @method
    def hire_quote(self, character_id: Id, adventurer: str, *, quantity: Whole = ...,
            mode: str | None = ...) -> HireTerms:
        """What hire() would cost now."""

    @method
    def hire_yield(self, character_id: Id, adventurer: str, *,
            mode: str | None = ...) -> AdventurerYield:
        """The income and power of one adventurer, after the multipliers of the mode, upgrades and
        sets."""

    @method
    def history(self, character_id: Id, *, before_seq: Whole | None = ..., max_rows: Whole = ...,
            item_id: Id | None = ..., action: str | None = ..., since: datetime | None = ...,
            until: datetime | None = ...) -> list[HistoryEntry]:
        """The same page as journal_entries(), in words, for people. If it reaches back to pruned
        entries, it ends with a row whose action is \"pruned\"."""

    @method
    def holdings(self, character_id: Id, *, mode: str | None = ...) -> list[Holding]:
        """What a character has in a mode, and which reset takes each. The kinds are resource, item,
        experience, stat, running_quest, running_exploration_area, and those of content()."""

    @method
    def import_character(self, character_id: Id, document: Any, *,
            no_later_export: bool = ...) -> None:
        """With no_later_export, this also takes a document that is older than the character's
        erasure."""

    @method
    def import_character_part(self, character_id: Id, document: Any, *,
            no_later_export: bool = ...) -> bool | None:
        """Takes one part of what export_character_parts() returned. The last part, which has to
        come last, creates the character as import_character() does, and returns true."""

    @method
    def inventory(self, character_id: Id, *, mode: str | None = ...) -> list[InventoryItem]:
        """A character's items, in order of their ids."""

    @method
    def item_details(self, character_id: Id, *, item_id: Id | None = ...,
            mode: str | None = ...) -> list[ItemDetail]:
        """One item of a character, or all in order of their ids, with attributes, data and
        binding."""

    @method
    def item_preview(self, template: str, *, enhancement_level: Whole = ...) -> ItemFigures:
        """The attributes and the signature effect that an item of a template has at a level."""

    @method
    def item_trail(self, character_id: Id, item_id: Id, *, before_seq: Whole | None = ...,
            mode: str | None = ...) -> list[ItemStep]:
        """Follows the last item that a character got under an id, from its making through every
        owner and id. With before_seq, it is the last before that entry. The events are made, gave,
        received, sent, returned, removed and expired, and at the end held or in_parcel. Where
        entries are missing, the event says why: pruned, erased, or elsewhere for those that an
        imported character made in another game."""

    @method
    def job_xp_share(self, members: Whole, xp: Whole) -> int | None:
        """Each member's exact amount of a group's job XP, rounded down."""

    @method
    def jobs(self, character_id: Id, *, mode: str | None = ...) -> list[Job]:
        """A character's jobs that have not been collected, oldest first."""

    @method
    def journal_entries(self, character_id: Id, *, before_seq: Whole | None = ...,
            max_rows: Whole = ..., item_id: Id | None = ..., action: str | None = ...,
            since: datetime | None = ..., until: datetime | None = ...) -> list[Journal]:
        """A page of a character's journal in all modes, newest first, for programs. For the next
        page, pass the last seq as before_seq. A page that is empty or has dates warns if it reaches
        back to pruned entries. The action is adopt_character, a name in the view \"actions\", or
        \"custom:\" and a name. An entry at exactly \"until\" is left out. In a party, the
        counterparty is the next member in id order, and the last one's is the first."""

    @method
    def level_for_xp(self, xp: Whole) -> int | None:
        """The level that an amount of XP reaches."""

    @method
    def lifetime_records(self, character_id: Id) -> list[LifetimeRecord]:
        """What a character has done in each mode since starting to adventure there."""

    @method
    def lock_item(self, character_id: Id, item_id: Id, *, expected_seq: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Keeps an item from being changed, equipped, traded, sold or destroyed, as while it is
        listed for sale."""

    @method
    def loot_odds(self, character_id: Id, loot_table: str, *,
            mode: str | None = ...) -> list[LootChance]:
        """For each entry of a loot table and of those that it nests, this character's chance on the
        next roll, with the misses and what is left in a box. The amounts are those of a whole
        use."""

    @method
    def mail_campaign(self, character_id: Id, campaign: str, gift: Any, *,
            expires_at: datetime = ..., note: str | None = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...) -> SendResult:
        """Mails a character a gift, as mail_gift() does, unless it has had that campaign."""

    @method
    def mail_gift(self, character_id: Id, gift: Any, *, expires_at: datetime = ...,
            note: str | None = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> SendResult:
        """Mails a character a gift from the game, which lapses if it is not claimed in time."""

    @method
    def milestones_of(self, character_id: Id, track: str, *,
            mode: str | None = ...) -> list[Milestone]:
        """Each milestone of a track, with its reward and its state for a character."""

    @method
    def mode_state(self, character_id: Id, *, mode: str | None = ...) -> Any:
        """All that a character has and can do in one mode, as one document. It has the columns of
        adventure() and experience(), and balances, records, stats, sheet, items, options and
        resets."""

    @method
    def modes(self, character_id: Id) -> list[ModeAccess]:
        """The modes, which of them a character has unlocked, and which is active."""

    @method
    def names(self) -> list[DisplayName]:
        """The name of each resource, rarity, slot, property, attribute, signature_effect,
        item_template, loot_table, stat, custom_action, queue and named modifier, in the rules'
        order. The kinds currency and dignity_stat repeat the resource and the stat that the
        settings choose."""

    @method
    def odds_for(self, character_id: Id, *, mode: str | None = ...) -> list[Odds]:
        """published_odds() with this character's modifiers."""

    @method
    def options(self, character_id: Id, *, mode: str | None = ...) -> list[Option]:
        """Every step of the adventure, with its cost and odds, and what blocks it if anything does.
        The action is the function to call, with the key if it takes one. It is NULL for zones and
        sets. The column owned counts what is hired, bought, won, claimed, open or worn. Rewards and
        chances are as scaled for the mode. The details are what only some kinds have: income,
        power, cost_growth, the multipliers, templates, metric, ends_at, loot_table and the goods. A
        locked mode reads as a new game in which every step is refused."""

    @method
    def parcels_of(self, character_id: Id) -> list[Parcels]:
        """The open parcels to and from a character, in all modes, newest first."""

    @method
    def perform_action(self, character_id: Id, action: str, *, quantity: Whole = ...,
            item_id: Id | None = ..., rules_version: Whole = ..., expected_seq: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> StepsResult:
        """Takes an action of the sheet custom_actions, as many times as the quantity says, as one
        journal entry. The item is the one that the action uses up, if any."""

    @method
    def perform_with(self, character_id: Id, action: str, item_ids: Sequence[Id], *,
            rules_version: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> StepsResult:
        """perform_action(), once, for an action that uses up these items. Their order does not
        matter."""

    @method
    def place_bid(self, character_id: Id, sender_id: Id, parcel_seq: Whole,
            price: Mapping[str, Whole], *, reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> SendResult:
        """Bids a price for a lot, or raises the character's bid to it. The bid is a parcel, which
        can be recalled once it is beaten."""

    @method
    def prestige(self, character_id: Id, *, rules_version: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ResetResult:
        """Resets the run, for the currency that buys prestige upgrades."""

    @method
    def published_amounts(self) -> list[LootAmount]:
        """The least, the most and the mean of all that one use of each loot table gives."""

    @method
    def published_odds(self) -> list[Odds]:
        """The chance of every outcome that the live rules leave to a roll, with the modifiers that
        hold for everyone."""

    @method
    def published_odds_csv(self) -> str | None:
        """published_odds() as a CSV file."""

    @method
    def queues(self, character_id: Id, *, mode: str | None = ...) -> list[Queue]:
        """How many jobs each queue can take for a character, and has."""

    @method
    def rarity_points(self, rarity: Whole, item_level: Whole) -> int | None:
        """The points of an item of a numeric rarity and level."""

    @method
    def recall_parcel(self, character_id: Id, parcel_seq: Whole, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> DeliveryResult:
        """Takes back a parcel that the character has sent, also after it has expired. Of a gift
        from the game, it destroys the goods."""

    @method
    def reforge_cost(self, rarity: str) -> Any:
        """The cost of one reforge at a rarity."""

    @method
    def reforge_item(self, character_id: Id, item_id: Id, *, rules_version: Whole = ...,
            expected_seq: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ReforgeResult:
        """Pays to roll all of an item's bonus properties again."""

    @method
    def reforge_quote(self, character_id: Id, item_id: Id, *,
            mode: str | None = ...) -> ReforgeTerms:
        """What reforge_item() would cost now."""

    @method
    def refund(self, character_id: Id, seq: Whole, reason: str, *,
            request_id: Id | None = ...) -> RefundResult:
        """Reverses a journal entry with a new one, once: returns what it paid, and takes back what
        it gave. A destroyed item comes back unequipped, under a new id if its own is taken. A
        kill's XP is subtracted, and what the gain paid of a debt is owed again. Income, lifetime
        records and counts towards achievements stay. The next attempt gets a new draw. Later play
        is in the way if it has enhanced, reforged or parted with the item, hired more of the
        adventurer, used up the pity or refilled the box."""

    @method
    def repair_clock(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...) -> ActionResult:
        """Brings back to the present the times that a clock which ran ahead has left in a
        character. What was done in the future counts as done now. Timers, limits and daily
        challenges are repaired only in the mode of the call. It takes nothing from a character that
        does not need it."""

    @method
    def reset_preview(self, character_id: Id, *, mode: str | None = ...) -> list[ResetTerms]:
        """What each of the three resets would pay and clear now."""

    @method
    def resource_flows_between(self, first_day: date, last_day: date) -> list[ResourceFlow]:
        """The view resource_flows, for these days."""

    @method
    def return_parcel(self, character_id: Id, parcel_seq: Whole, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...) -> ActionResult:
        """Ends the terms of any parcel that the character has sent: it leaves the mailbox or the
        market, and the character can recall it at once. A gift from the game is destroyed."""

    @method
    def reverse_trade(self, character_id: Id, seq: Whole, reason: str, *, make_good: bool = ...,
            request_id: Id | None = ...) -> ReversalResult:
        """Undoes a trade, a transfer, a claimed parcel or a won auction, given either side's entry.
        What each side still has goes back, also out of its parcels and jobs, and resources that are
        gone become its debt to the game. With make_good, the game gives those to the other side, in
        this call or a later one, but only once. A market fee is returned. A further call also moves
        items that have come back. Neither a freeze, a binding nor the switches of trading stop it.
        Both entries have to be in the journal, and neither clawed back."""

    @method
    def roll_loot(self, character_id: Id, loot_table: str, *, cost: Mapping[str, Whole] = ...,
            rules_version: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> GainResult:
        """Rolls a loot table, after charging a bundle for it if one is given."""

    @method
    def rules_version(self) -> int | None:
        """The version that is live; 0 before init()."""

    @method
    def rush_job(self, character_id: Id, job_seq: Whole, *, seconds: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> RushResult:
        """Pays to shorten a running job by so many seconds, or else to its end."""

    @method
    def sell(self, character_id: Id, offer: str, *, quantity: Whole = ...,
            expected_price: Whole = ..., rules_version: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> SellResult:
        """Sells an offer's resource to the shop."""

    @method
    def sell_item(self, character_id: Id, item_id: Id, *, expected_price: Whole = ...,
            rules_version: Whole = ..., expected_seq: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> SellResult:
        """Sells an item for its template's value at its rarity."""

    @method
    def sell_item_quote(self, character_id: Id, item_id: Id, *,
            mode: str | None = ...) -> ShopTerms:
        """What sell_item() would pay now."""

    @method
    def sell_quote(self, character_id: Id, offer: str, *, quantity: Whole = ...,
            mode: str | None = ...) -> ShopTerms:
        """What sell() would pay now."""

    @method
    def send_parcel(self, character_id: Id, goods: Any, *, to_character_id: Id = ...,
            price: Mapping[str, Whole] = ..., expires_at: datetime = ..., note: str | None = ...,
            recallable: bool = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> SendResult:
        """Puts goods, written as one side of a trade, into a parcel: mail if it has an addressee,
        and a market listing if it has only a price."""

    @method
    def set_experience(self, character_id: Id, *, level: Whole | None = ..., xp: Whole | None = ...,
            job_xp: Whole | None = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ExperienceResult:
        """Sets a character's level, XP or job XP outright. Of level and XP, either one gives the
        other. If both are given, they must agree with the curve."""

    @method
    def set_stat(self, character_id: Id, stat: str, value: Whole, *, expected_value: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> StatResult:
        """Sets a stat outright, if it still has the expected value."""

    @method
    def set_store(self, character_id: Id, is_store: bool, *, reason: str | None = ...,
            request_id: Id | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Says whether a character is a shared store, such as a guild bank, to which no item is
        bound."""

    @method
    def settle_auction(self, character_id: Id, other_character_id: Id, parcel_seq: Whole, *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> SettlementResult:
        """Settles the character's own lot or bid after the end: pays the seller and delivers the
        lot, or gives the character its goods back if there is no sale. The other is NULL if there
        is none."""

    @method
    def shop(self, character_id: Id, *, mode: str | None = ...) -> list[ShopOffer]:
        """The offers open to a character."""

    @method
    def shop_price(self, base_price: Whole, dignity: Whole) -> int | None:
        """A price after dignity, rounded up."""

    @method
    def shop_price_multiplier(self, dignity: Whole) -> Decimal | None:
        """What dignity does to shop prices."""

    @method
    def specialist_points(self, level: Whole, upgrade: Whole) -> int | None:
        """The points that a specialist has to spend."""

    @method
    def specialist_stat_level(self, stat: str, points: Whole) -> int | None:
        """The level that points give a specialist stat."""

    @method
    def specialist_stat_points(self, stat: str, level: Whole) -> int | None:
        """The fewest points that give a specialist stat a level."""

    @method
    def spend_resources(self, character_id: Id, resources: Mapping[str, Whole], *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> BalancesResult:
        """Takes a bundle from a character: all of it, or nothing."""

    @method
    def start_adventuring(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Lets a character take part in the adventure of a mode. Harmless a second time."""

    @method
    def start_auction(self, character_id: Id, goods: Any, price: Mapping[str, Whole],
            expires_at: datetime, *, note: str | None = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> SendResult:
        """Puts goods, written as one side of a trade, up for auction. The price, in one resource,
        is the least first bid."""

    @method
    def start_exploration(self, character_id: Id, area: str, *, rules_version: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> TimerResult:
        """Sets out to explore an area. One can be under way at a time."""

    @method
    def start_quest(self, character_id: Id, quest: str, *, rules_version: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> TimerResult:
        """Sets out on a quest. One can be under way at a time."""

    @method
    def stats(self, character_id: Id, *, mode: str | None = ...) -> list[StatState]:
        """A character's stats and their bounds."""

    @method
    def supply_between(self, first_day: date, last_day: date) -> list[DailySupply]:
        """How much of each resource was in wallets and parcels at the end of each UTC day, up to
        today. It reads every wallet. A character's holdings arrive on the day of its import, and
        leave on that of its erasure."""

    @method
    def switch_mode(self, character_id: Id, to_mode: str, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> SwitchResult:
        """Makes an unlocked mode the active one. The income of the mode that is left is settled,
        and pauses."""

    @method
    def total_entries(self, since: datetime, *, until: datetime = ..., action: str = ...,
            rules_version: Whole = ...) -> list[EntryTotal]:
        """The totals of find_entries(). Entries that moved no resource count under a NULL one. A
        row with the action \"pruned\" and no figures says that entries of those days are gone."""

    @method
    def track_level(self, track: str, amount: Whole) -> int | None:
        """The level that an amount reaches on a track, or 0."""

    @method
    def tracks(self, character_id: Id, *, mode: str | None = ...) -> list[Track]:
        """Where a character is on each track."""

    @method
    def trade(self, character_id: Id, other_character_id: Id, give: Any, take: Any, *,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Swaps resources and items, all or nothing. Each side is a bundle, which may also list
        items: {\"gold\": 5, \"items\": [\"cap\", {\"item_id\": \"axe\", \"seq\": 7,
        \"new_item_id\": \"axe2\"}]}. An item with \"unlock\": true is traded even if it is
        locked."""

    @method
    def transact(self, character_id: Id, action: str, steps: Any, *, intent: Any = ...,
            rules_version: Whole = ..., reason: str | None = ..., request_id: Id | None = ...,
            mode: str | None = ..., expected_cost: Mapping[str, Whole] = ...,
            expected_modifiers: Sequence[str] = ..., expected_last_seq: Whole = ...) -> StepsResult:
        """Runs a list of steps, such as [{\"spend\": {\"gold\": 5}}, {\"add_xp\": 9}], as one
        journal entry, all or nothing. With an intent, a retry is compared by that and not by the
        steps."""

    @method
    def transcendence(self, character_id: Id, *, rules_version: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ResetResult:
        """Resets the run and the prestige upgrades, for the currency that buys transcendence
        upgrades."""

    @method
    def transfer_item(self, character_id: Id, to_character_id: Id, item_id: Id, *,
            new_item_id: Id | None = ..., expected_seq: Whole = ..., reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ItemResult:
        """Moves an item to another character, unequipped, with its level, properties, pity,
        attributes and data."""

    @method
    def transfer_resources(self, character_id: Id, to_character_id: Id,
            resources: Mapping[str, Whole], *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Moves a bundle to another character."""

    @method
    def undo_stat_change(self, character_id: Id, seq: Whole, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> UndoResult:
        """Takes back a stat's latest change, until its undo_until, in the mode where it was
        made."""

    @method
    def unequip_item(self, character_id: Id, item_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Takes an item out of its slot, if it is in one."""

    @method
    def unfreeze_character(self, character_id: Id, *, reason: str | None = ...,
            request_id: Id | None = ...) -> ActionResult:
        """Lets a frozen character act again."""

    @method
    def unlock_item(self, character_id: Id, item_id: Id, *, expected_seq: Whole = ...,
            reason: str | None = ..., request_id: Id | None = ..., mode: str | None = ...,
            expected_cost: Mapping[str, Whole] = ..., expected_modifiers: Sequence[str] = ...,
            expected_last_seq: Whole = ...) -> ActionResult:
        """Lifts the lock on an item, if it has one."""

    @method
    def unlock_mode(self, character_id: Id, mode: str, *, reason: str | None = ...,
            request_id: Id | None = ...) -> ActionResult:
        """Opens a mode to a character without its apotheosis."""

    @method
    def unusual_gains(self, since: datetime, *, until: datetime | None = ...) -> list[UnusualGain]:
        """The characters who gained far more of a resource between two times than the others who
        gained any, the farthest first: at least 5 times the median, and 5 median deviations above
        it on a logarithmic scale. One who alone gained a resource comes before them, with no
        typical gain. Trades do not count. It reads those times of the journal."""

    @method
    def verify_roll(self, character_id: Id, seq: Whole) -> list[RollCheck]:
        """Computes each draw of a journal entry again, with the secret of its time, which stays
        hidden."""

    @method
    def wallet(self, character_id: Id, *, mode: str | None = ...) -> list[WalletLine]:
        """All that a character holds, with the energy that is due, and when more of that comes."""

    @method
    def xp_for_level(self, level: Whole) -> int | None:
        """The XP at which a level starts."""

    @method
    def xp_penalty(self, character_level: Whole, monster_level: Whole) -> Decimal | None:
        """What a level gap multiplies XP and job XP by."""

    @method
    def xp_share(self, members: Whole, xp: Whole) -> int | None:
        """Each member's exact amount of a group's XP, rounded down."""


SIGNATURES: dict[str, Any] = {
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
}

COLUMNS: dict[str, Any] = {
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
}

ERROR_CODES: dict[str, Any] = {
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
}
