"""What the clients offer, as a database with the extension has it.

A new function needs no line here. The tables only make the types of some more exact.
"""

from dataclasses import dataclass
from typing import Any

import psycopg

# All but the tools of designers, and what an operator does to the whole game.
# Of overloaded functions, the one with the most arguments stands for all.
FUNCTIONS = """
    SELECT DISTINCT ON (p.proname) p.proname,
        CASE WHEN p.provolatile <> 'v' THEN 'read'
            WHEN e.level = 'backend'
                AND p.prosrc IN (SELECT symbol FROM game_rules_data.declared_actions())
            THEN 'action' ELSE 'write' END,
        coalesce(p.proargnames, '{}'), p.proargtypes::regtype[]::text[],
        min(p.pronargs - p.pronargdefaults) OVER (PARTITION BY p.proname, p.prorettype),
        pg_get_function_arguments(p.oid), p.prorettype::regtype::text, p.proretset,
        obj_description(p.oid, 'pg_proc')
    FROM pg_proc p JOIN game_rules_data.exposed e ON e.name = p.proname
    WHERE p.pronamespace = 'game_rules'::regnamespace AND p.proname <> 'run_batch'
        AND (e.level IN ('public', 'support', 'backend')
            OR e.level = 'operator' AND p.proargnames[1] = 'character_id')
    ORDER BY p.proname, p.pronargs DESC
"""

ROWS = """
    SELECT c.relname, array_agg(a.attname::text ORDER BY a.attnum),
        array_agg(a.atttypid::regtype::text ORDER BY a.attnum),
        coalesce(obj_description(c.reltype, 'pg_type'),
            obj_description(c.oid, 'pg_class'))
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0
    WHERE c.relnamespace = 'game_rules'::regnamespace AND NOT a.attisdropped
    GROUP BY c.oid
"""

# What run_batch() takes with any action.
EXPECTATIONS = {
    "expected_cost": "jsonb",
    "expected_modifiers": "text[]",
    "expected_last_seq": "bigint",
}

# JSON documents with a fixed shape.
DOCUMENTS = {
    "character_change": (
        "The present state of what a call touched. An item that is gone is null.",
        "mode text, last_seq bigint, level integer, balances jsonb, "
        "items stored_item{}, events character_event[]",
    ),
    "character_event": (
        "A level_reached, or a milestone_paid, which alone has a lane and times.",
        "event text, track text, level integer, lane text, times bigint",
    ),
    "stored_item": (
        "An item as it is stored. Where bound would be false, it is null.",
        "template text, rarity text, enhancement_level integer, "
        "bonus_properties jsonb, failures bigint{}, equipped_slot text, "
        "locked boolean, attribute_changes jsonb, data jsonb, bound boolean, "
        "lasts_seconds bigint, expires_at timestamptz, seq bigint",
    ),
    "character_state": (
        "All that a login screen needs.",
        "character_id text, mode text, as_of timestamptz, rules_version integer, "
        "last_seq bigint, frozen boolean, experience experience_state, bag bag_state, "
        "adventure adventure_state, balances jsonb, mail integer{}, debts jsonb[], "
        "refills wallet_line[], "
        "sheet sheet_line[], equipment item_detail[], deadlines deadline[], "
        "jobs job[], queues queue[], tracks track[], modifiers active_modifier[], "
        "cohorts cohort_membership[], modes mode_access[]",
    ),
}

# Columns of jsonb that always hold a value of another type.
RETYPED = {("action_quote", "modifiers"): "text[]"}

# PostgreSQL does not know which columns of a result can be NULL, so each is taken to
# be, unless its type or its function is here. Then only the columns named are.
# For a type that ends in {}, it is the members that can be NULL.
QUOTE = "cost missing reason error_code price chance on_failure"
OPTION = "reason error_code remaining available_at"
ITEM = "bonus_properties signature_effect equipped_slot slot"
NULLABLE = {
    "balance create_character character_state": "adventure",
    "character_change": "items",
    "stored_item": "rarity equipped_slot bound lasts_seconds expires_at",
    "active_modifier": "subject plus factor ends_at",
    "action_quote": f"{OPTION} loot_table queue seconds closes_at",
    "mode_access": "name",
    "bag_state": "size room",
    "deadline cohort_membership sheet_line stat_total queue": "",
    "action_result balances_result buy_result cancel_result collect_result": "",
    "cost_result delivery_result equip_result": "replaced_item_id",
    "enhance_result enhance_until_result": "new_enhancement_level",
    "experience_result exploration_result gain_result gift_result hire_result": "",
    "income_result item_result kill_result milestones_result quest_result": "loot",
    "reforge_result refund_result reset_result reward_result rush_result": "",
    "sell_result send_result settlement_result stat_result": "undo_until",
    "steps_result switch_result timer_result undo_result": "",
    "enhance_terms hire_terms reforge_terms shop_terms": QUOTE,
    "action_option": OPTION,
    "inventory_item item_detail": ITEM,
    "character_event": "lane times",
    "experience_state": "next_level_xp",
    "job": "starts_at ends_at rush_cost",
    "track": "track next_amount expires_at",
    "wallet_line": "next_refill_at full_at",
}

# Columns and arguments of these names, if they are jsonb, are amounts by resource.
BUNDLES = (
    "attributes balances budget cleared_resources cost expected_cost missing moved "
    "paid price resources reward rush_cost"
).split()


@dataclass
class Field:
    """An argument, a column or a result. Its type ends in [] or {} if it has many."""

    name: str
    type: str
    nullable: bool

    @property
    def shape(self) -> str:
        """The type, or what its name says more exactly."""
        if self.type == "jsonb" and self.name in BUNDLES:
            return "bundle"
        if self.type == "jsonb" and self.name == "gained":
            return "goods"
        if self.type.startswith("text") and self.name.endswith(("_id", "_ids")):
            return self.type.replace("text", "id")
        return self.type


@dataclass
class Function:
    name: str
    kind: str
    arguments: list[Field]
    required: int
    result: Field
    comment: str

    def signature(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "takes": {field.name: field.type for field in self.arguments},
            "required": self.required,
            "returns": self.result.type,
        }


@dataclass
class Row:
    name: str
    columns: list[Field]
    comment: str


@dataclass
class Catalogue:
    functions: list[Function]
    rows: dict[str, Row]
    reasons: list[str]
    error_codes: dict[str, tuple[str, int]]


def short(type: str) -> str:
    return type.removeprefix("game_rules.").replace("stamp with time zone", "stamptz")


def is_nullable(owner: str, column: str) -> bool:
    for owners, columns in NULLABLE.items():
        if owner in owners.split():
            return column in columns.split()
    return True


def make_row(name: str, names: Any, types: Any, comment: str) -> Row:
    columns = [
        Field(
            column, RETYPED.get((name, column), short(type)), is_nullable(name, column)
        )
        for column, type in zip(names, types, strict=True)
    ]
    return Row(name, columns, comment)


def make_function(found: Any, rows: dict[str, Row]) -> Function:
    name, kind, names, types, required, declared, result, many, comment = found
    arguments = [
        Field(
            argument,
            short(type),
            f", {argument} {type} DEFAULT NULL" in f", {declared}",
        )
        for argument, type in zip(names, types, strict=False)
    ]
    if kind == "action":
        arguments += [Field(*expected, False) for expected in EXPECTATIONS.items()]

    result = name if name in DOCUMENTS else short(result)
    nullable = not many and result not in [*rows, "void"] and is_nullable(name, "")
    returned = Field("", result + "[]" * many, nullable)
    return Function(name, kind, arguments, required, returned, comment)


def read_catalogue(connection: psycopg.Connection[Any]) -> Catalogue:
    rows = {found[0]: make_row(*found) for found in connection.execute(ROWS)}
    for name, (comment, members) in DOCUMENTS.items():
        names, types = zip(*map(str.split, members.split(",")), strict=True)
        rows[name] = make_row(name, names, types, comment)
    functions = [make_function(found, rows) for found in connection.execute(FUNCTIONS)]

    used = ["character_change", *(f.result.type.rstrip("[]") for f in functions)]
    for name in used:
        if name in rows:
            used += [column.type.rstrip("[]{}") for column in rows[name].columns]

    reasons = connection.execute("SELECT reason FROM game_rules.refusal_reasons")
    codes = connection.execute(
        "SELECT sqlstate, name, http_status FROM game_rules.error_codes"
    )
    return Catalogue(
        functions,
        {name: rows[name] for name in sorted(rows) if name in used},
        sorted(reason for (reason,) in reasons),
        {sqlstate: (name, status) for sqlstate, name, status in codes},
    )
