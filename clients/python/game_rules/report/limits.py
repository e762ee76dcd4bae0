"""Whether a plan's limits hold."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .plans import COUNTED, DAYS_TO, Limit
from .runs import Run, percentile
from .words import exact, on_day, subject


@dataclass
class Verdict:
    holds: bool
    text: str
    live: str  # what the live rules give, if they were played


def value_of(limit: Limit, run: Run) -> float:
    amounts = run.outcome(*limit.figure, limit.day)
    if limit.statistic == "mean":
        return float(amounts.mean())
    return float(
        percentile(amounts, 50 if limit.statistic == "median" else int(limit.statistic[1:]))
    )


def judge(limit: Limit, run: Run, live: Run | None) -> Verdict:
    def shown(value: float) -> str:
        if limit.measure == DAYS_TO:
            return on_day(value, run.days)
        return exact(value, 15 if value == int(value) else 6)

    day = "day " * (limit.measure == DAYS_TO)
    bounds = f"{day}{exact(limit.at_least)} to {exact(limit.at_most)}"
    if limit.at_most == math.inf:
        bounds = f"{day}{exact(limit.at_least)} or {'later' if day else 'more'}"
    elif limit.at_least == -math.inf:
        bounds = f"{day}{exact(limit.at_most)} or {'sooner' if day else 'less'}"

    value = value_of(limit, run)
    if limit.measure == DAYS_TO:
        text = f"The {limit.statistic} player reaches “{limit.key}” {shown(value)}"
        if value == math.inf:
            text = f"The {limit.statistic} player does not reach “{limit.key}” by day {run.days}"
    else:
        when = f"{'by' if limit.measure in COUNTED else 'on'} day {limit.day or run.days}"
        text = (
            f"{subject(run.rules, *limit.figure)} {when} has a {limit.statistic} of {shown(value)}"
        )
    return Verdict(
        limit.at_least <= value <= limit.at_most,
        f"{text}, and the limit is {bounds}",
        f"Live: {shown(value_of(limit, live))}" if live else "",
    )
