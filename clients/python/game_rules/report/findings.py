"""The differences between the draft and the live rules that are larger than the noise.

A player has the same draws under both. If the rules make no difference to a figure, each player's
difference d is as likely to be negative as positive. Then |sum(d)| / sqrt(sum(d * d)) exceeds x
with a chance of at most 2 exp(-x * x / 2), by Hoeffding's inequality. Unlike a t-test, that holds
for few players and rare jackpots. The chance of a false finding is shared among all comparisons.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .plans import COUNTED, DAYS_TO, HELD
from .runs import Run

# That a whole report has any finding which is only noise
FALSE_ALARM = 0.01

# How much a relative change of each measure matters to a designer
WEIGHTS = {DAYS_TO: 100, "level": 8, "item_level": 4, "track_level": 4, "short_of": 1, "items": 0.5}
WEIGHTS |= {"balance": 3, "sources": 3, "sinks": 3, "actions": 0.5, "refusals": 0.1}


@dataclass
class Difference:
    run: Run  # of the draft
    measure: str
    key: str
    day: int
    live: float  # the means
    draft: float
    evidence: float  # x * x / 2

    @property
    def importance(self) -> float:
        if self.measure == DAYS_TO:
            return abs(self.draft - self.live) / self.day * WEIGHTS[DAYS_TO]
        is_detail = "/" in self.key and self.measure in COUNTED
        is_minor = max(self.live, self.draft) < 1
        size = abs(self.draft - self.live) / max(abs(self.draft), abs(self.live))
        weight = WEIGHTS[self.measure] / (20 if is_detail else 1) / (4 if is_minor else 1)
        return size * weight * (2 if self.key == self.run.rules.settings.get("currency") else 1)


def evidence_needed(comparisons: int) -> float:
    return math.log(2 * max(comparisons, 1) / FALSE_ALARM)


def compare(live: Run, draft: Run) -> Iterator[Difference]:
    """What is held is also compared on the way, as both may end at the same cap."""
    days = draft.days
    for measure, key in sorted({*live.amounts, *draft.amounts}):
        measure = DAYS_TO if measure == "goal" else measure
        is_held = measure in HELD
        for day in sorted({days, math.ceil(days / 2), math.ceil(days / 4)} if is_held else {days}):
            before, after = (run.outcome(measure, key, day) for run in (live, draft))
            before, after = (np.nan_to_num(each, posinf=days + 1) for each in (before, after))
            if (d := after - before).any():
                evidence = d.sum() ** 2 / (d * d).sum() / 2
                yield Difference(draft, measure, key, day, before.mean(), after.mean(), evidence)


def find(pairs: list[tuple[Run, Run]]) -> tuple[list[Difference], int]:
    """The findings, the most important first, and how many comparisons differed at all."""
    differences = [each for live, draft in pairs for each in compare(live, draft)]
    needed = evidence_needed(len(differences))
    latest = {(id(d.run), d.measure, d.key): d for d in differences if d.evidence > needed}
    return sorted(latest.values(), key=lambda d: -d.importance), len(differences)
