"""The sheets with their columns and rows: those of a draft, or of a new game."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from .database import Connection, value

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
