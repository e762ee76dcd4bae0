"""Whether a plan's limits hold."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from .plans import COUNTED, DAYS_TO, Limit
from .runs import Run, percentile
from .words import on_day, subject


@dataclass
class Verdict:
    holds: bool
    text: str
    live: str  # what the live rules give, if they were played


def value_of(limit: Limit, run: Run) -> Decimal:
    """From Python's own integers, since a float cannot tell large amounts apart."""
    amounts = run.outcome(*limit.figure, limit.day, kind=object)
    if limit.statistic == "mean":
        return Decimal(amounts.sum()) / run.players
    percent = 50 if limit.statistic == "median" else int(limit.statistic[1:])
    return Decimal(str(percentile(amounts, percent)))


def judge(limit: Limit, run: Run, live: Run | None) -> Verdict:
    least, most = (Decimal(str(bound)).normalize() for bound in (limit.at_least, limit.at_most))

    def shown(value: Decimal) -> str:
        """With enough decimals to be on its own side of each bound."""
        if limit.measure == DAYS_TO:
            return on_day(float(value), run.days)
        rounded = (Decimal(f"{value:.{decimals}f}") for decimals in range(3, 28))
        fits = (n for n in rounded if (n < least, n > most) == (value < least, value > most))
        return f"{next(fits, value).normalize():,f}"

    day = "day " * (limit.measure == DAYS_TO)
    bounds = f"{day}{least:,f} to {most:,f}"
    if most.is_infinite():
        bounds = f"{least:,f} or more"
    elif least.is_infinite():
        bounds = f"{day}{most:,f} or {'sooner' if day else 'less'}"

    value = value_of(limit, run)
    if limit.measure == DAYS_TO:
        text = f"The {limit.statistic} player reaches “{limit.key}” {shown(value)}"
        if value.is_infinite():
            text = f"The {limit.statistic} player does not reach “{limit.key}” by day {run.days}"
    else:
        when = f"{'by' if limit.measure in COUNTED else 'on'} day {limit.day}"
        of = subject(run.rules, *limit.figure, run.plan)
        text = f"{of} {when} has a {limit.statistic} of {shown(value)}"
    return Verdict(
        least <= value <= most,
        f"{text}, and the limit is {bounds}",
        f"Live: {shown(value_of(limit, live))}" if live else "",
    )
