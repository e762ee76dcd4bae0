"""The real game's rolls, beside the published odds."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ..sheets.database import Connection
from . import charts
from .charts import Bar
from .findings import evidence_needed
from .page import BLUE, GREY, folded, grid, table, tag
from .words import count, exact

OBSERVED = """
SELECT kind, concat_ws(' +', subject, level), outcome, published::float8, trials, hits
FROM game_rules.observed_odds(
    %s::timestamp AT TIME ZONE 'UTC', (%s + 1)::timestamp AT TIME ZONE 'UTC')
WHERE trials > 0 AND published IS NOT NULL"""

CHARTED = 6


def chance(share: float) -> str:
    return f"{exact(share * 100, 3)}%"


@dataclass
class Outcome:
    kind: str
    subject: str
    outcome: str
    published: float
    trials: int
    hits: int

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}: {self.outcome}"

    @property
    def observed(self) -> float:
        return self.hits / self.trials

    @property
    def evidence(self) -> float:
        """Luck gives more than x with a chance of at most 2 exp(-x), by Chernoff's bound.

        That holds for a single trial too, where Wilson's interval would raise false alarms.
        """
        sides = (self.hits, self.published), (self.trials - self.hits, 1 - self.published)
        return sum(
            n * math.log(n / self.trials / p) if p > 0 else math.inf for n, p in sides if n > 0
        )


class Rolls:
    def __init__(self, connection: Connection, first: date, last: date) -> None:
        outcomes = [Outcome(*row) for row in connection.execute(OBSERVED, [first, last])]
        self.outcomes = sorted(outcomes, key=lambda outcome: -outcome.evidence)
        self.off = [o for o in self.outcomes if o.evidence > evidence_needed(len(outcomes))]

    def highlights(self) -> list[tuple[str, str]]:
        if not self.outcomes:
            return []
        if not self.off:
            detail = f"{count(len(self.outcomes), 'chance')} checked, allowing for luck"
            return [("The rolls agree with the published odds", detail)]
        return [
            (
                f"{o} came {'more' if o.observed > o.published else 'less'} often than published",
                f"{chance(o.observed)} of {o.trials:,} rolls; published: {chance(o.published)}",
            )
            for o in self.off[:3]
        ]

    def chart(self, title: str, outcomes: list[Outcome]) -> str:
        groups = [
            (
                f"{o} ({count(o.trials, 'roll')})",
                [
                    Bar("Observed", o.observed * 100, BLUE, chance(o.observed)),
                    Bar("Published", o.published * 100, GREY, chance(o.published)),
                ],
            )
            for o in outcomes[:CHARTED]
        ]
        return charts.bars(title, "Chance in percent", groups)

    def section(self) -> Iterator[str]:
        if not self.outcomes:
            return
        uncertain = [o for o in self.outcomes if 0 < o.published < 1]
        title = "Even the furthest from their odds are within luck"
        if self.off:
            title = f"Luck does not explain the first {count(len(self.off[:CHARTED]), 'gap')} here"
        yield tag("h2", "Observed and published odds")
        yield grid(
            self.chart(title, self.off + [o for o in uncertain if o not in self.off]),
            self.chart("The most rolled", sorted(uncertain, key=lambda o: -o.trials)),
        )
        rows = [
            (
                f"{'✗ ' * (n < len(self.off))}{o}",
                f"{o.trials:,}",
                chance(o.observed),
                chance(o.published),
            )
            for n, o in enumerate(self.outcomes)
        ]
        header = "Outcome", "Rolls", "Observed", "Published"
        yield folded(f"All {count(len(rows), 'chance')}", table(header, rows))

    def figures(self) -> Iterator[Sequence[object]]:
        for o in self.outcomes:
            for measure in "published", "trials", "hits":
                yield "", "", "", measure, o.outcome, o.kind, o.subject, getattr(o, measure)
