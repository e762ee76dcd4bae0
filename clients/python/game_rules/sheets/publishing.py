"""The commands check and publish.

Each is one transaction. A check publishes too, and rolls back, so that it meets every refusal
that a publish would.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from . import sources
from .addresses import Addresses
from .database import connect, use_game_zone, value
from .meaning import Figures, Odds, Questions, show_moves
from .output import Failure, Refusal, show, show_table, warn, wrong_arguments

# PostgreSQL would also take 01/06/2030 or IST, and read them as its settings say.
TIME = re.compile(
    r"\d{4}-\d\d-\d\d(?P<clock>[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?"
    r"(?P<zone> ?(Z|UTC|GMT|[+-]\d\d?(:?\d\d)?)| [A-Z]+(/[A-Z_-]+)+)?)?",
    re.IGNORECASE | re.ASCII,
)

# The version that will be live when the new one takes effect
BASE = """
SELECT max(version) FROM game_rules.rule_versions
WHERE status = 'live' OR status = 'scheduled' AND effective_at <= %s::timestamptz"""

START = """
SELECT date_trunc('second', effective_at)::text FROM game_rules.rule_versions WHERE version = %s"""

PROBLEMS = """
SELECT concat_ws(', ', sheet, 'row ' || row_key, 'column ' || column_name) || ': ' || problem
FROM game_rules.{}()"""


@dataclass
class Request:
    keep: bool
    note: str | None
    at: str | None
    hotfix: bool


def wrong_time(at: str) -> Failure:
    return wrong_arguments(f'--at needs a time such as "2030-06-01 18:00", year first, not "{at}"')


class Publisher:
    def __init__(self, addresses: Addresses, request: Request) -> None:
        self.connection = addresses.connection
        self.given = addresses.sources
        self.request = request
        self.addresses = addresses
        self.notices: list[tuple[str, str, str]] = []
        self.connection.add_notice_handler(self.hear)

    def hear(self, notice: psycopg.errors.Diagnostic) -> None:
        message, detail = notice.message_primary or "", notice.message_detail or ""
        self.notices.append((notice.severity_nonlocalized or "", message, detail))

    def show_notices(self, by_key: bool) -> None:
        notices, self.notices = self.notices, []
        for severity, message, detail in notices:
            lines = [re.sub(r'^sheet "(\w+)", ', r"\1, ", message), *detail.splitlines()]
            if several := re.match(r'sheet "(\w+)" has \d+ warnings', message):
                lines = [f"{several[1]}, {line}" for line in lines[1:]]
            for line in lines:
                warn(f"{severity}:  {self.addresses.add_to(line, by_key)}")

    def refuse(self, problems: list[str], by_key: bool) -> Refusal:
        warn("Problems, which keep these rules from being published")
        for line in problems:
            warn(f"  {self.addresses.add_to(line, by_key)}")
        return Refusal()

    @contextmanager
    def reporting(self, by_key: bool) -> Iterator[None]:
        """Show the warnings and problems of some statements, with their addresses."""
        try:
            with self.connection.transaction():
                yield
        except psycopg.Error as error:
            if error.diag.constraint_name != "invalid_rules" or not error.diag.message_detail:
                raise
            count = re.search(r"\d+", error.diag.message_primary or "")
            problems = error.diag.message_detail.splitlines()
            if count and int(count[0]) > len(problems):
                problems.append(f"and {int(count[0]) - len(problems)} more")
            hint = error.diag.message_hint
            self.show_notices(by_key)
            self.refuse(problems, by_key)
            raise Refusal(hint or "") from None
        self.show_notices(by_key)

    def import_sheets(self) -> Any:
        contents = [source.csv for source in self.given.values()]
        with self.reporting(by_key=False):
            query = "SELECT game_rules.import_sheets(%s::text[], %b::bytea[])"
            return value(self.connection, query, list(self.given), contents)

    def settle_time(self) -> str | None:
        """As in a sheet, a time is in the game's zone, and a date is the start of its day."""
        at = self.request.at
        parts = TIME.fullmatch(at or "")
        if at is None or parts is None:
            return None
        if not parts["clock"]:
            query = "SELECT concat(' ', min(day_starts_at)) FROM game_rules_draft.settings"
            at += value(self.connection, query)
        if not parts["zone"]:
            use_game_zone(self.connection)
        try:
            self.connection.execute("SELECT %s::timestamptz", [at])
        except psycopg.DataError:
            raise wrong_time(parts[0]) from None
        return at

    def changes(self, base: int, version: int | None = None) -> list[list[str]]:
        """Show what changes from one version to another, or to the draft."""
        rows = self.connection.execute(
            "SELECT * FROM game_rules.diff_rules(%s, %s)", [base, version]
        )
        changes = [[(cell or "").replace("\n", ", ") for cell in row] for row in rows]
        if changes:
            header = ["sheet", "row_key", "change", "column_name", "old_value", "new_value"]
            show_table(f"Changes from version {base}", header, changes)
        else:
            show(f"No changes from version {base}")
        return changes

    def problems(self, function: str) -> list[str]:
        return [line for (line,) in self.connection.execute(PROBLEMS.format(function))]

    def show_warnings(self) -> None:
        """Only where no publish raises them."""
        for line in self.problems("rule_warnings"):
            warn(f"WARNING:  {self.addresses.add_to(line, by_key=True)}")

    def publish(self, at: str | None) -> Any:
        note = self.request.note
        with self.reporting(by_key=True):
            if self.request.hotfix:
                return value(self.connection, "SELECT game_rules.publish_hotfix(%s)", note)
            if at is None:
                return value(self.connection, "SELECT game_rules.publish_rules(%s)", note)
            return value(self.connection, "SELECT game_rules.publish_rules(%s, %s)", note, at)

    def run(self) -> str | None:
        """Returns the new version and its time, or None if nothing changes."""
        connection, hotfix = self.connection, self.request.hotfix
        imported = self.import_sheets()
        at = self.settle_time()
        base = value(connection, BASE, at)
        if base is None:
            show(f"The first rules have {imported} rows")
        changes = self.changes(base) if base and not hotfix else []
        unchanged = base is not None and not hotfix and not changes

        # The draft is judged as what follows the scheduled versions, which a hotfix does not.
        problems = [] if hotfix else self.problems("validate_rules")
        if problems or unchanged:
            self.show_warnings()
        if problems:
            raise self.refuse(problems, by_key=True)
        if unchanged:
            return None

        before = Odds(connection, at) if base and not self.request.keep else None
        forecasts: Figures = {}
        with connection.transaction(force_rollback=not self.request.keep):
            version = self.publish(at)

            # The draft may also hold what is scheduled, so only the result shows the fix.
            if hotfix and base and not (changes := self.changes(base, version)):
                return None
            outcome = f"version {version}, in effect from {value(connection, START, version)}"
            if before is None:
                return outcome
            after = Odds(connection, at)
            questions = Questions.about(before, after, [change[1] for change in changes])
            forecasts = questions.answer(connection, draft=at is not None)

        show_moves("Odds that move", before.figures, after.figures)
        show_moves(
            "Forecasts that move from the live rules: the mean (and enough for 9 players in 10)",
            questions.answer(connection, draft=False),
            forecasts,
        )
        return outcome


def run(path: Path, encoding: str | None, request: Request) -> None:
    if request.at and not TIME.fullmatch(request.at):
        raise wrong_time(request.at)
    files = sources.files_at(path)
    name = os.fsencode(path.resolve().name).decode(errors="replace")
    request.note = request.note or f"Published from {'folder ' * path.is_dir()}{name}"

    with connect() as connection:
        sheets = [sheet for (sheet,) in connection.execute("SELECT sheet FROM game_rules.sheets")]
        given = sources.read(files, sheets, encoding)
        publisher = Publisher(Addresses(connection, given, sheets), request)
        with connection.transaction(force_rollback=not request.keep):
            connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            connection.execute("SET LOCAL client_min_messages = notice")
            outcome = publisher.run()

    if request.keep:
        show(f"Published {outcome}." if outcome else "Nothing to publish.")
    elif outcome:
        show(f"No problems. Nothing was published; this would be {outcome}.")
    else:
        show("No problems, and nothing to publish.")
