"""What a group of characters gains and spends each day, and where groups differ."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from .runs import Numbers, Run

Cause = tuple[str, str]  # an action and its subject
MEASURES = ("sources", "sinks")

# The least difference that stands out, as a share of the smaller figure
MARGIN = 0.1


class Group:
    """All characters, or those of a cohort or plan. An array has an amount for each day."""

    def __init__(self, days: int) -> None:
        self.active = np.zeros(days)

        # By measure and resource
        self.flows: dict[tuple[str, str], dict[Cause, Numbers]] = defaultdict(
            lambda: defaultdict(lambda: np.zeros(days))
        )

    def total(self, measure: str, resource: str, cause: Cause | None = None) -> Numbers:
        """A cause without a subject is all of its action."""
        flows = self.flows.get((measure, resource), {}).items()
        chosen = (amounts for of, amounts in flows if cause in (None, of, (of[0], "")))
        return sum(chosen, np.zeros_like(self.active))

    def each(self, amounts: Numbers) -> Numbers:
        """For an active character, on each day that had any."""
        return np.asarray(amounts / np.where(self.active > 0, self.active, np.nan))


def group_of(run: Run, places: Numbers, days: list[int], count: int) -> Group:
    """A simulation as the daily totals would count it, on the given days among so many.

    places has the UTC day of each session, in a row for each of the game's days. A simulation
    counts by those, so each session gets an equal share of its day.
    """
    group, kept = Group(count), np.isin(places, days)
    played, at = np.nonzero(kept)[0], places[kept]
    acted = sum(run.daily("actions", key) for key in run.keys("actions"))
    active = np.count_nonzero(acted + np.zeros((run.days, run.players)), axis=1)
    np.maximum.at(group.active, at, active[played])
    for measure in MEASURES:
        for key in run.keys(measure):
            resource, _, action = key.partition("/")
            if action:
                shares = run.daily(measure, key).sum(axis=1) / places.shape[1]
                np.add.at(group.flows[measure, resource][action, ""], at, shares[played])
    return group


@dataclass
class Gap:
    measure: str
    resource: str
    cause: Cause
    rates: list[float]  # of each side
    stands_out: bool
    weight: float


@dataclass
class Comparison:
    """Groups of any size, each on some days, by what an active character gains and spends in one.

    The median day is not moved by one on which play began or stopped. Groups that are paired share
    all their days, and so such a one too. They go by their means.
    """

    sides: dict[str, tuple[Group, list[int]]]
    paired: bool = False

    def middle(self, sample: Numbers) -> float:
        return float(sample.mean() if self.paired else np.median(sample))

    def swings(self, one: Numbers, other: Numbers) -> float:
        """How far apart the middles may be by the ups and downs of the days alone."""
        if self.paired:
            return float(3 * np.std(one - other) / np.sqrt(len(one)))
        return float(sum(np.ptp(np.percentile(each, [25, 75])) for each in (one, other)))

    def samples(self, measure: str, resource: str, cause: Cause | None = None) -> list[Numbers]:
        each = (g.each(g.total(measure, resource, cause))[days] for g, days in self.sides.values())
        return [a[np.isfinite(a)] if np.isfinite(a).any() else np.zeros(1) for a in each]

    def rates(self, measure: str, resource: str) -> list[float]:
        """What comes only on a few days has no median to speak of, and goes by its mean."""
        samples = self.samples(measure, resource)
        rates = [self.middle(sample) for sample in samples]
        return rates if all(rates) else [sample.mean() for sample in samples]

    def gaps(self, currency: str | None, by_subject: bool = True) -> list[Gap]:
        """The causes that differ, with those first that stand out from the swings between days."""
        causes = {
            (*figure, (action, topic * by_subject))
            for group, _ in self.sides.values()
            for figure, flows in group.flows.items()
            for action, topic in flows
        }
        turnover = {
            key: sum(sample.mean() for of in MEASURES for sample in self.samples(of, key))
            for key in {key for _, key, _ in causes}
        }
        gaps = []
        for measure, key, cause in sorted(causes):
            samples = self.samples(measure, key, cause)
            rates = [self.middle(sample) for sample in samples]
            if (size := max(rates) - min(rates)) > max(rates) / 100:
                swings = self.swings(samples[np.argmin(rates)], samples[np.argmax(rates)])
                stands_out = size > max(swings, MARGIN * min(rates))
                weight = (size - swings * stands_out) / turnover[key] * (1 + (key == currency))
                gaps.append(Gap(measure, key, cause, rates, stands_out, weight))
        return sorted(gaps, key=lambda gap: (not gap.stands_out, -gap.weight))
