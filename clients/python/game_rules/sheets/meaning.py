"""What a change means: the odds and forecasts that move. The server works out every figure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import psycopg

from .database import Connection
from .output import say, show_table

MAX_LINES = 40

# Of ladders, and of loot's outcomes. Each can take a second.
MAX_FORECASTS = 10

ODDS = """
SELECT kind, subject, level, failures, outcome, rarity, chance, effective_chance, min_amount,
    max_amount
FROM game_rules.{}"""
AMOUNTS = "SELECT kind, subject, outcome, rarity, mean_amount FROM game_rules.{}"

# Figures, by what they are figures of
Figures = dict[str, str]


def figure(number: Decimal | None) -> str:
    if number is None:
        return "unknown"
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{Decimal(f'{float(number):.6g}'):f}"


def percent(chance: Decimal) -> str:
    return figure(chance * 100) + "%"


def moved(before: Figures, after: Figures) -> list[str]:
    return [label for label in {**after, **before} if before.get(label) != after.get(label)]


def show_moves(title: str, before: Figures, after: Figures) -> None:
    labels = moved(before, after)
    rows = [(label, before.get(label, ""), after.get(label, "")) for label in labels[:MAX_LINES]]
    if len(labels) > MAX_LINES:
        rows.append((f"and {len(labels) - MAX_LINES} more", "", ""))
    if rows:
        show_table(title, ["of", "before", "after"], rows)


def ask(connection: Connection, query: str, *arguments: object) -> list[tuple[Any, ...]]:
    """A question that the rules cannot answer, as of a table that they lack, has no rows."""
    try:
        with connection.transaction():
            return connection.execute(query, arguments or None).fetchall()
    except psycopg.Error as error:
        if not (error.sqlstate or "").startswith("RG"):
            raise
        if error.sqlstate == "RG013":
            say(f"a figure is left out: {error.diag.message_primary}")
        return []


class Odds:
    """The published odds, now or at a time to come."""

    def __init__(self, connection: Connection, at: str | None) -> None:
        self.figures: Figures = {}
        self.tops: dict[str, int] = {}  # of the ladders
        self.subjects: dict[str, tuple[str, str, str]] = {}  # each figure's kind, subject, outcome

        when = [at] if at else []
        odds = "odds_as_of(%s)" if at else "published_odds()"
        amounts = "amounts_as_of(%s)" if at else "published_amounts()"
        for row in ask(connection, ODDS.format(odds), *when):
            (kind, subject, level, failures, outcome, rarity, chance, effective, least, most) = row
            step = f" +{level}" if level is not None else ""
            step += f" after {failures} misses" if failures else ""
            text = percent(chance) if chance is not None else ""
            if effective is not None and percent(effective) != text:
                text += f" ({percent(effective)} in effect)"
            if least is not None and (least, most) != (1, 1):
                text += f" for {least:,}" + (f" to {most:,}" if most != least else "")
            self.add(kind, subject, step, outcome, rarity, text.strip())
            if kind == "enhance":
                self.tops[subject] = max(level, self.tops.get(subject, 0))
        for kind, subject, outcome, rarity, mean in ask(connection, AMOUNTS.format(amounts), *when):
            self.add(kind, subject, "", outcome, rarity, f"{figure(mean)} a use")

    def add(self, kind: str, subject: str, step: str, outcome: str, rarity: str, text: str) -> None:
        label = f"{kind} {subject}{step}: {outcome}" + (f" ({rarity})" if rarity else "")
        self.figures[label] = f"{self.figures[label]}; {text}" if label in self.figures else text
        self.subjects[label] = (kind, subject, outcome)


@dataclass
class Questions:
    """The forecasts that a change may move."""

    climbs: list[tuple[str, int]]
    hunts: list[tuple[str, str]]

    @staticmethod
    def about(before: Odds, after: Odds, changed_rows: Iterable[str]) -> Questions:
        subjects = {**before.subjects, **after.subjects}
        movers = [subjects[label] for label in moved(before.figures, after.figures)]

        # A ladder's cost moves no odds. The keys of its rows start with its own.
        touched = {subject for _, subject, _ in movers} | {k.split(" ")[0] for k in changed_rows}
        climbs = [(ladder, top) for ladder, top in after.tops.items() if ladder in touched]
        hunts = list(dict.fromkeys((s, outcome) for kind, s, outcome in movers if kind == "loot"))
        if max(len(climbs), len(hunts)) > MAX_FORECASTS:
            say(f"only the first {MAX_FORECASTS} ladders and outcomes of loot are forecast")
        return Questions(climbs[:MAX_FORECASTS], hunts[:MAX_FORECASTS])

    def answer(self, connection: Connection, draft: bool) -> Figures:
        rows = []
        for ladder, top in self.climbs:
            query = """SELECT coalesce(resource, measure), mean, p90
                FROM game_rules.enhancement_forecast(0, %s, %s, draft => %s)"""
            for measure, *figures in ask(connection, query, top, ladder, draft):
                rows.append((f"{ladder} from +0 to +{top}: {measure}", *figures))
        for table, outcome in self.hunts:
            query = "SELECT mean, p90 FROM game_rules.loot_forecast(%s, %s, %s)"
            for figures in map(list, ask(connection, query, table, outcome, draft)):
                rows.append((f"{table}: uses until {outcome}", *figures))
        return {label: f"{figure(mean)} ({figure(p90)})" for label, mean, p90 in rows}
