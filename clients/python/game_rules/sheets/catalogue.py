"""The sheets with their columns and rows: those of a draft, or of a new game."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from psycopg.sql import SQL, Identifier

from .database import Connection, use_game_zone, value

# "make docs" writes this, from the extension's declarations.
NEW_GAME = Path(__file__).with_name("new_game.json")

COLUMNS = """
SELECT a.attname::text, t.typname::text,
    format_type(coalesce(nullif(t.typbasetype, 0), t.oid), NULL),
    concat_ws(E'\\n', col_description(a.attrelid, a.attnum),
        CASE WHEN t.typtype = 'd' THEN obj_description(t.oid, 'pg_type') END),
    a.attnotnull AND (NOT a.atthasdef OR t.typname = 'bundle'),
    ARRAY(SELECT word[1]
        FROM pg_constraint k, pg_get_constraintdef(k.oid) definition,
            regexp_matches(definition, '''([^'']+)''::text', 'g') word
        WHERE strpos(definition, '= ANY (ARRAY[') > 0
            AND (k.contypid = t.oid OR k.conrelid = a.attrelid AND k.conkey = ARRAY[a.attnum]))
FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
WHERE a.attrelid = ('game_rules_draft.' || quote_ident(%s))::regclass
    AND a.attnum > 0 AND NOT a.attisdropped
ORDER BY a.attnum"""

# A spreadsheet's date has no zone, so it cannot hold the first of two hours that the clocks repeat.
LOCAL_DATES = SQL("""
SELECT DISTINCT to_json(at) #>> ARRAY[]::text[], at::timestamp, at::time = day_starts_at
FROM (SELECT {} AS at FROM game_rules_draft.{}) cells, game_rules_draft.settings
WHERE at BETWEEN '1901-01-01' AND '9000-01-01'
    AND at = date_trunc('second', at::timestamp)::timestamptz""")


@dataclass
class Column:
    name: str
    type: str
    base_type: str
    description: str
    required: bool
    choices: list[str]
    refers_to: str | None = None  # the sheet whose keys it holds


@dataclass
class Sheet:
    name: str
    description: str
    columns: list[Column]
    csv: str
    dates: dict[str, date] = field(default_factory=dict)  # of its cells, in the game's zone


def of_draft(connection: Connection) -> list[Sheet]:
    listed = connection.execute("SELECT sheet, description FROM game_rules.sheets ORDER BY sheet")
    return [
        Sheet(
            name,
            description or "",
            [Column(*row) for row in connection.execute(COLUMNS, [name])],
            value(connection, "SELECT game_rules.export_csv(%s)", name),
        )
        for name, description in listed.fetchall()
    ]


def add_dates(connection: Connection, sheets: list[Sheet]) -> None:
    """The start of a game's day becomes a date alone."""
    use_game_zone(connection)
    for sheet in sheets:
        for column in sheet.columns:
            if column.type == "timestamptz":
                query = LOCAL_DATES.format(Identifier(column.name), Identifier(sheet.name))
                for cell, local, starts_day in connection.execute(query, binary=True):
                    sheet.dates[cell] = local.date() if starts_day else local


def of_new_game() -> list[Sheet]:
    return [
        Sheet(s["name"], s["description"], [Column(*row) for row in s["columns"]], s["csv"])
        for s in json.loads(NEW_GAME.read_text(encoding="utf-8"))
    ]


def arrange(sheets: list[Sheet]) -> None:
    """Give a draft's sheets a new game's order and references, which no table holds."""
    known = of_new_game()
    places = {sheet.name: place for place, sheet in enumerate(known)}
    targets = {(s.name, c.name): c.refers_to for s in known for c in s.columns}
    sheets.sort(key=lambda sheet: places.get(sheet.name, len(places)))
    for sheet in sheets:
        for column in sheet.columns:
            column.refers_to = targets.get((sheet.name, column.name))
