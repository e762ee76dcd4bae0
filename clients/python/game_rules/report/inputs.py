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

# The causes in history that are no action of anybody's
EXPIRY = "Expiry"
NOT_CALLS = {"expired": EXPIRY, "debt": "Paying debts", "pruned": "Pruned entries"}


class Rules:
    """A document from export_rules(), and the names that it gives to keys."""

    def __init__(self, label: str, document: str) -> None:
        self.label = label
        self.document = document
        self.sheets: dict[str, list[dict[str, Any]]] = json.loads(document)["sheets"]
        self.names = {
            (sheet, row["key"]): row.get("name")
            for sheet in ("resources", "item_templates", "custom_actions", "slots")
            for row in self.rows(sheet)
        }
        self.settings: dict[str, Any] = next(iter(self.rows("settings")), {})
        self.zone: str = self.settings.get("time_zone") or "UTC"
        self.day_starts_at: str = self.settings.get("day_starts_at") or "00:00"

    def rows(self, sheet: str) -> list[dict[str, Any]]:
        return self.sheets.get(sheet, [])

    def name(self, key: str, sheet: str = "resources") -> str:
        return self.names.get((sheet, key)) or key

    def action(self, key: str) -> str:
        """Of an action as history has it."""
        own = key.removeprefix("custom:")
        if own != key:
            return self.name(own, "custom_actions")
        return NOT_CALLS.get(key) or key.replace("_", " ").capitalize()


def live_rules(connection: Connection) -> Rules | None:
    row = connection.execute(LIVE).fetchone()
    return Rules(f"version {row[0]}", row[1]) if row else None


def files_at(path: Path) -> list[Path]:
    """As for sheets, but plans in JSON are enough."""
    if path.is_dir() and any(path.glob("*.json")):
        return sorted(file for file in path.iterdir() if not sources.is_ignored(file.name))
    return [path] if path.is_file() and path.suffix.lower() == ".json" else sources.files_at(path)


class Files:
    """The plans that were named, and the sheets that came with them."""

    def __init__(self, connection: Connection, options: Namespace) -> None:
        self.connection, self.options = connection, options
        files = list(dict.fromkeys(file for path in options.paths for file in files_at(path)))
        self.json = [file for file in files if file.suffix.lower() == ".json"]
        self.tabs: list[sources.Source] = []
        sheets = [sheet for (sheet,) in connection.execute("SELECT sheet FROM game_rules.sheets")]
        others = [file for file in files if file not in self.json]
        given = sources.read(others, sheets, options.encoding, self.tabs)
        self.addresses = Addresses(connection, given, sheets)

    def plans(self) -> list[Plan]:
        """Those that were asked for. A tab's bundles go by the keys that the draft has now."""
        plans = [plan_tabs.read(tab, self.connection) for tab in self.tabs]
        plans += [read_json(file) for file in self.json if not is_set_aside(file.name)]
        names = [plan.name for plan in plans]
        if self.options.paths and not plans:
            raise Misuse('there is no plan; add a .json file, or a tab named such as "plan daily"')
        for name in self.options.plan:
            if name not in names:
                raise Misuse(f'there is no plan "{name}" among {", ".join(names)}')
        for name in names:
            if names.count(name) > 1:
                raise Refusal(f'two plans are named "{name}"; rename one')
        return [plan for plan in plans if plan.name in (self.options.plan or names)]


def draft_rules(given: Files) -> tuple[list[Plan], Rules, bool]:
    """The plans, the draft with the sheets, and whether the live rules differ. Nothing is kept."""
    connection, addresses = given.connection, given.addresses
    publisher = Publisher(addresses, Request(keep=False, note=None, at=None, hotfix=False))
    with connection.transaction(force_rollback=True):
        connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        if addresses.sources:
            publisher.import_sheets()
        plans = given.plans()
        if problems := publisher.problems("validate_rules"):
            raise publisher.refuse(problems, by_key=True)
        document = value(connection, "SELECT game_rules.export_rules()")
        differs = value(connection, "SELECT EXISTS (SELECT FROM game_rules.diff_rules())")
    files = {source.file for source in addresses.sources.values()}
    with_files = f" with {files.pop() if len(files) == 1 else 'your sheets'}" if files else ""
    return plans, Rules(f"the draft{with_files}", document), differs
