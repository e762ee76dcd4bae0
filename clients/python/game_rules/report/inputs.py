"""The plans and the rules that a report is about."""

from __future__ import annotations

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..sheets import sources
from ..sheets.addresses import Addresses
from ..sheets.database import Connection, value
from ..sheets.names import is_set_aside
from ..sheets.output import Misuse, Refusal
from ..sheets.publishing import Publisher, Request
from . import plan_tabs
from .plans import Plan, read_json

LIVE = """
SELECT version, game_rules.export_rules(version) FROM game_rules.rule_versions
WHERE status = 'live'"""


class Rules:
    """A document from export_rules(), and the names that it gives to keys."""

    def __init__(self, label: str, document: str) -> None:
        self.label = label
        self.document = document
        self.sheets: dict[str, list[dict[str, Any]]] = json.loads(document)["sheets"]
        self.names = {
            (sheet, row["key"]): row.get("name")
            for sheet in ("resources", "item_templates", "custom_actions")
            for row in self.rows(sheet)
        }
        self.settings: dict[str, Any] = next(iter(self.rows("settings")), {})

    def rows(self, sheet: str) -> list[dict[str, Any]]:
        return self.sheets.get(sheet, [])

    def name(self, key: str, sheet: str = "resources") -> str:
        return self.names.get((sheet, key)) or key

    def action(self, key: str) -> str:
        """Of an action as history has it."""
        own = key.removeprefix("custom:")
        return key if own == key else self.name(own, "custom_actions")


def live_rules(connection: Connection) -> Rules | None:
    row = connection.execute(LIVE).fetchone()
    return Rules(f"version {row[0]}", row[1]) if row else None


def files_at(path: Path) -> list[Path]:
    """As for sheets, but plans in JSON are enough."""
    if path.is_dir() and any(path.glob("*.json")):
        return sorted(file for file in path.iterdir() if not sources.is_ignored(file.name))
    return [path] if path.is_file() and path.suffix.lower() == ".json" else sources.files_at(path)


def read(connection: Connection, options: Namespace) -> tuple[list[Plan], Addresses]:
    """The plans that were asked for, and the sheets that came with them."""
    files = list(dict.fromkeys(file for path in options.paths for file in files_at(path)))
    own = [file for file in files if file.suffix.lower() == ".json"]
    sheets = [sheet for (sheet,) in connection.execute("SELECT sheet FROM game_rules.sheets")]
    tabs: list[sources.Source] = []
    given = sources.read([f for f in files if f not in own], sheets, options.encoding, tabs)

    calls = plan_tabs.calls_of(connection)
    plans = [plan_tabs.read(tab, calls) for tab in tabs]
    plans += [read_json(file) for file in own if not is_set_aside(file.name)]
    names = [plan.name for plan in plans]
    if options.paths and not plans:
        raise Misuse('there is no plan; add a .json file, or a tab named such as "plan daily"')
    for name in options.plan:
        if name not in names:
            raise Misuse(f'there is no plan "{name}" among {", ".join(names)}')
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f'two plans are named "{name}"; rename one')
    chosen = [plan for plan in plans if plan.name in (options.plan or names)]
    return chosen, Addresses(connection, given, sheets)


def draft_rules(addresses: Addresses) -> tuple[Rules, bool]:
    """The draft with the sheets, which are then rolled back, and whether the live rules differ."""
    connection = addresses.connection
    publisher = Publisher(addresses, Request(keep=False, note=None, at=None, hotfix=False))
    with connection.transaction(force_rollback=True):
        connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        if addresses.sources:
            publisher.import_sheets()
        if problems := publisher.problems("validate_rules"):
            raise publisher.refuse(problems, by_key=True)
        document = value(connection, "SELECT game_rules.export_rules()")
        differs = value(connection, "SELECT EXISTS (SELECT FROM game_rules.diff_rules())")
    files = {source.file for source in addresses.sources.values()}
    with_files = f" with {files.pop() if len(files) == 1 else 'your sheets'}" if files else ""
    return Rules(f"the draft{with_files}", document), differs
