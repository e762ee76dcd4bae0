"""The command economy: the real game, from its daily totals."""

from __future__ import annotations

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import chain, cycle
from typing import Any

import numpy as np

from ..sheets.database import Connection, connect, value
from ..sheets.output import Refusal, warn, wrong_arguments
from . import charts, inputs, odds, runs
from .charts import Bar, Days, Line
from .command import MAX_DAYS
from .inputs import Rules
from .page import BLUE, INK, ORANGE, Html, Page, card, folded, grid, point, tag
from .runs import Numbers, Run
from .simulation import DEFAULT_DAYS, MAX_CHARTED, OPEN_RESOURCES, resource_part
from .words import apart, change, count, percent, short, subject

FLOWS = """
SELECT day, coalesce(cohort, ''), key, action, coalesce(subject, ''), sum(sources), sum(sinks)
FROM game_rules.flows_between(%(first)s, %(last)s, %(experiment)s)
WHERE kind = 'resource' AND mode = coalesce(%(mode)s, mode)
GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5"""

ACTIVITY = """
SELECT day, coalesce(cohort, ''), characters
FROM game_rules.activity_between(%(first)s, %(last)s, %(experiment)s)"""

SUPPLY = """
SELECT day, resource, sum(amount), bool_and(complete)
FROM game_rules.supply_between(%(first)s - 1, %(last)s)
WHERE mode = coalesce(%(mode)s, mode) GROUP BY 1, 2 ORDER BY 1, 2"""

VERSIONS = """
SELECT version, effective_at AT TIME ZONE 'UTC', coalesce(note, '') FROM game_rules.rule_versions
WHERE status IN ('live', 'superseded') ORDER BY version"""

# Each measure, its word, and its colour
DIRECTIONS = (("sources", "Gained", BLUE), ("sinks", "Spent", ORANGE))

# The days on each side of a publish that are compared
AROUND_PUBLISH = 7

# The resources that are also drawn by plan and by cohort
MAX_COMPARED = 12

ABOUT_PLANS = (
    "Each plan is played by new characters, under the live rules. "
    "Its days are the game’s, and the real ones are those of UTC."
)


def listed(figures: dict[str, float]) -> str:
    return ", ".join(f"{short(figure)} ({name})" for name, figure in figures.items())


class Group:
    """All characters, or those of a cohort. Each array has an amount for each day."""

    def __init__(self, days: int) -> None:
        self.active = np.zeros(days)

        # By measure and resource, and then by action and subject
        self.flows: dict[tuple[str, str], dict[tuple[str, str], Numbers]] = defaultdict(
            lambda: defaultdict(lambda: np.zeros(days))
        )

    def total(self, measure: str, resource: str) -> Numbers:
        return sum(self.flows.get((measure, resource), {}).values(), np.zeros_like(self.active))

    def each(self, amounts: Numbers) -> Numbers:
        """For an active character, on each day that had any."""
        return np.asarray(amounts / np.where(self.active > 0, self.active, np.nan))

    def rate(self, amounts: Numbers, days: Any = slice(None)) -> float:
        """For an active character and day."""
        return float(amounts[days].sum() / (self.active[days].sum() or np.inf))


def group_of(run: Run) -> Group:
    """A simulation, counted as the daily totals would count it."""
    group = Group(run.days)
    acted = sum(run.daily("actions", key) for key in run.keys("actions"))
    group.active += np.count_nonzero(acted + np.zeros((run.days, run.players)), axis=1)
    for measure, _, _ in DIRECTIONS:
        for key in run.keys(measure):
            resource, _, action = key.partition("/")
            if action:
                group.flows[measure, resource][action, ""] = run.daily(measure, key).sum(axis=1)
    return group


class Economy:
    def __init__(self, connection: Connection, rules: Rules, options: Namespace) -> None:
        self.rules = rules
        versions = connection.execute(VERSIONS).fetchall()
        began = min(at for _, at, _ in versions).date()
        today: date = value(connection, "SELECT (now() AT TIME ZONE 'UTC')::date")
        self.last: date = min(options.until or today, today)
        self.first: date = max(self.last - timedelta((options.days or DEFAULT_DAYS) - 1), began)
        if self.last < began:
            raise wrong_arguments(f"the game began on {began}, which is after {self.last}")
        self.days = Days((self.last - self.first).days + 1, self.first)
        self.versions = [v for v in versions if self.first <= v[1].date() <= self.last]
        for version, at, _ in self.versions:
            since = at - datetime.combine(self.first, datetime.min.time())
            self.days.publishes[since / timedelta(1) + 0.5] = f"v{version}"

        self.rows: list[Sequence[object]] = []  # of the CSV file
        period = {"first": self.first, "last": self.last, "mode": options.mode}
        self.everyone = self.read_groups(connection, period, None)[""]
        self.experiments = {
            experiment: dict(sorted(groups.items()))
            for experiment in sorted({row["experiment"] for row in rules.rows("cohorts")})
            if (groups := self.read_groups(connection, period, experiment))
        }

        # The supply starts with the eve of the first day.
        self.supply: dict[str, Numbers] = defaultdict(lambda: np.zeros(self.days.count + 1))
        incomplete = {today}
        for day, resource, amount, complete in connection.execute(SUPPLY, period):
            self.supply[resource][self.place(day) + 1] = amount
            self.rows.append((day, "", "", "supply", resource, "", "", amount))
            incomplete |= set() if complete else {day}
        self.days.incomplete = [
            self.place(d) + 1 for d in incomplete if self.first <= d <= self.last
        ]
        self.plans: dict[str, Group] = {}

    def place(self, day: date) -> int:
        return (day - self.first).days

    def read_groups(
        self, connection: Connection, period: dict[str, Any], experiment: str | None
    ) -> dict[str, Group]:
        groups: dict[str, Group] = defaultdict(lambda: Group(self.days.count))
        arguments = {**period, "experiment": experiment}
        for day, cohort, characters in connection.execute(ACTIVITY, arguments):
            groups[cohort].active[self.place(day)] = characters
            self.rows.append((day, experiment, cohort, "active", "", "", "", characters))
        for day, cohort, key, action, topic, sources, sinks in connection.execute(FLOWS, arguments):
            for measure, amount in ("sources", sources), ("sinks", sinks):
                if amount:
                    groups[cohort].flows[measure, key][action, topic][self.place(day)] = amount
                    self.rows.append((day, experiment, cohort, measure, key, action, topic, amount))
        return groups

    def add_plan(self, run: Run, late: int) -> None:
        """The run began so many days after the first that is drawn, or before it if negative."""
        whole, group = group_of(run), Group(self.days.count)

        def shifted(amounts: Numbers) -> Numbers:
            return np.pad(amounts, (max(late, 0), 0))[-self.days.count :]

        group.active = shifted(whole.active)
        for figure, causes in whole.flows.items():
            group.flows[figure] = {cause: shifted(amounts) for cause, amounts in causes.items()}
        self.plans[run.plan.name] = group

    def cause(self, action: str, topic: str) -> str:
        name, of = self.rules.action(action), topic.partition("/")[2]
        return f"{name} ({of})" if of and action != f"custom:{of}" else name

    def resources(self) -> list[str]:
        """The currency, and then those with the most causes."""
        flows, currency = self.everyone.flows, self.rules.settings.get("currency")
        causes = dict.fromkeys(self.supply, 0)
        for (_, key), of_key in flows.items():
            causes[key] = causes.get(key, 0) + len(of_key)
        return sorted(causes, key=lambda key: (key != currency, -causes[key], key))

    def supply_title(self, key: str) -> str:
        start, end = self.supply[key][[0, -1]]
        name, (old, new) = self.rules.name(key), apart(start, end)
        if start == end:
            return f"The supply of {name} ends where it began, at {new}"
        if start == 0 or end == 0:
            return f"The supply of {name} went from {old} to {new}"
        return f"The supply of {name} {change(start, end)}, at {new}"

    def leaders(self, key: str) -> str:
        parts = []
        for measure, verb in ("sources", "gave"), ("sinks", "took"):
            totals = {c: a.sum() for c, a in self.everyone.flows.get((measure, key), {}).items()}
            top = max(totals, key=totals.__getitem__, default=None)
            share = percent(totals[top] / sum(totals.values())) if top else "any"
            parts.append(f"{self.cause(*top) if top else 'nothing'} {verb} {share}")
        return ", and ".join(parts)

    def resource_charts(self, key: str) -> Iterator[Html]:
        name, everyone, days = self.rules.name(key), self.everyone, self.days
        supply = [Line("Supply", self.supply[key][1:], INK)]
        yield charts.over_time(self.supply_title(key), "In wallets and parcels", days, supply)

        gained, spent = (everyone.total(measure, key) for measure, _, _ in DIRECTIONS)
        if not (gained + spent).any():
            return
        title = f"Players spent {short(spent.sum())} {name}, and gained none"
        if gained.any():
            title = (
                f"Players spent {percent(spent.sum() / gained.sum())} as much {name} as they gained"
            )
        lines = [Line("Gained", gained), Line("Spent", spent, ORANGE, "dashed")]
        yield charts.over_time(title, "In a day, by all players", days, lines)

        groups = []
        for measure, verb, colour in DIRECTIONS:
            causes = everyone.flows.get((measure, key), {}).items()
            totals = {self.cause(*cause): a.sum(keepdims=True) for cause, a in causes}
            for cause, total in charts.largest(totals):
                groups.append((f"{verb} by {cause}", [Bar(verb, total[0], colour)]))
        title = f"{name}: {self.leaders(key)}"
        yield charts.bars(title, f"Total in {count(days.count, 'day')}", groups)

    def beside(self, groups: dict[str, Group], key: str) -> Iterator[Html]:
        """Groups of any size side by side, by what one active character gains and spends."""
        for measure, verb, _ in DIRECTIONS:
            totals = {name: group.total(measure, key) for name, group in groups.items()}
            if any(total.any() for total in totals.values()):
                lines = charts.several({n: group.each(totals[n]) for n, group in groups.items()})
                rates = listed({n: group.rate(totals[n]) for n, group in groups.items()})
                title = f"{self.rules.name(key)} {verb.lower()} in a day of play: {rates}"
                yield charts.over_time(title, "For an active character", self.days, lines)

    def plan_charts(self, key: str) -> Iterator[Html]:
        """The plans over the real game, and the actions in which they differ most."""
        groups = {"real": self.everyone, **{f"plan {n}": plan for n, plan in self.plans.items()}}
        yield from self.beside(groups, key)
        rates: dict[str, Numbers] = defaultdict(lambda: np.zeros(len(groups)))
        for place, group in enumerate(groups.values()):
            for measure, verb, _ in DIRECTIONS:
                for (action, _), amounts in group.flows.get((measure, key), {}).items():
                    rates[f"{verb} by {self.rules.action(action)}"][place] += group.rate(amounts)
        gaps = sorted(rates, key=lambda cause: -float(np.ptp(rates[cause])))[:4]
        series = list(zip(groups, cycle(charts.COLOURS)))  # noqa: B905
        bars = [(c, [Bar(s[0], rates[c][n], s[1]) for n, s in enumerate(series)]) for c in gaps]
        if gaps:
            title = f"Plan and play differ most in {self.rules.name(key)} {gaps[0][0].lower()}"
            yield charts.bars(title + gaps[0][1:], "In a day, for an active character", bars)

    def moves(self) -> tuple[str, list[tuple[str, str]]]:
        """The causes that moved most at the last publish with whole days of play on both sides."""
        everyone = self.everyone
        whole = [n for n in np.flatnonzero(everyone.active) if n + 1 not in self.days.incomplete]
        for version, at, _ in reversed(self.versions):
            before = [n for n in whole if n < self.place(at.date())][-AROUND_PUBLISH:]
            after = [n for n in whole if n > self.place(at.date())][:AROUND_PUBLISH]
            if not before or not after:
                continue
            moves = []
            for (measure, key), causes in everyone.flows.items():
                both = everyone.total("sources", key) + everyone.total("sinks", key)
                weight = (2 if key == self.rules.settings.get("currency") else 1) / (
                    everyone.rate(both, before + after) or 1
                )
                for cause, amounts in causes.items():
                    old, new = everyone.rate(amounts, before), everyone.rate(amounts, after)

                    # It stands out if each day on one side is a tenth above each on the other.
                    earlier, later = (everyone.each(amounts)[days] for days in (before, after))
                    if earlier.max() * 1.1 < later.min() or later.max() * 1.1 < earlier.min():
                        text = f"{subject(self.rules, measure, key)} by {self.cause(*cause)}"
                        detail = "{} a day per active character; before: {}".format(
                            *apart(new, old)
                        )
                        moves.append(
                            (abs(new - old) * weight, f"{text} {change(old, new)}", detail)
                        )
            points = [(text, detail) for _, text, detail in sorted(moves, reverse=True)[:3]]
            title = f"In {count(len(after), 'day')} after v{version}, against {len(before)} before"
            return title, points or [("No source or sink stands out", "")]
        return "", []

    def activity_chart(self, groups: dict[str, Group]) -> Html:
        lines = charts.several({name: group.active for name, group in groups.items()})
        means = listed({name: group.active.mean() for name, group in groups.items()})
        title = f"Characters who play on an average day: {means}"
        return charts.over_time(title, "Active characters", self.days, lines)

    def sections(self) -> Iterator[str]:
        resources = self.resources()
        yield tag("h2", "Resources")
        if self.plans:
            yield tag("p.note", ABOUT_PLANS)
        for place, key in enumerate(resources):
            drawn = [grid(*self.resource_charts(key))] if place < MAX_CHARTED else []
            if self.plans and place < MAX_COMPARED:
                drawn.append(grid(*self.plan_charts(key)))
            held = f"{short(self.supply[key][-1])} held"
            yield resource_part(place, self.rules.name(key), held, drawn)

        for experiment, groups in self.experiments.items():
            pairs = [list(self.beside(groups, key)) for key in resources[:MAX_COMPARED]]
            first, *rest = [pair for pair in pairs if pair] or [[]]
            yield tag("h2", f"Experiment: {experiment}")
            yield grid(*first, self.activity_chart(groups))
            if rest:
                yield folded("More resources", *(grid(*pair) for pair in rest))

        yield tag("h2", "Players and publishes")
        publishes = [
            point(f"v{v}: {note}", f"{at:%Y-%m-%d %H:%M} UTC") for v, at, note in self.versions
        ]
        yield grid(
            self.activity_chart({"everyone": self.everyone}),
            card("Publishes", publishes[::-1] or [point("There was none in these days")]),
        )

    def figures(self) -> Iterator[Sequence[object]]:
        yield "day", "experiment", "cohort", "measure", "key", "action", "subject", "amount"
        yield from self.rows
        for name, group in self.plans.items():
            for (measure, key), causes in group.flows.items():
                for (action, _), amounts in causes.items():
                    for place in map(int, np.flatnonzero(amounts * group.active)):
                        day, each = self.first + timedelta(place), group.each(amounts)[place]
                        yield day, "", name, f"plan_{measure}", key, action, "", round(each, 6)


def report(options: Namespace) -> Page:
    with connect("levels designer and support") as connection:
        connection.add_notice_handler(lambda notice: warn(f"WARNING:  {notice.message_primary}"))
        plans, _ = inputs.read(connection, options)
        with connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            rules = inputs.live_rules(connection)
            if rules is None:
                raise Refusal("no rules are live yet, so there is no economy to draw")
            if options.mode and options.mode not in (row["key"] for row in rules.rows("modes")):
                raise wrong_arguments(f'there is no mode "{options.mode}"')
            economy = Economy(connection, rules, options)
            rolls = odds.Rolls(connection, economy.first, economy.last)

        played = []
        for plan in plans:
            plan.body["starts_on"] = plan.body.get("starts_on") or str(economy.first)
            runs.check(connection, Run(plan, rules, 1, 1))
            start = date.fromisoformat(plan.body["starts_on"])
            days = (economy.last - start).days + 1
            if not 1 <= days <= MAX_DAYS:
                cause = f"must be in the {MAX_DAYS:,} days up to {economy.last}, or left out"
                raise Refusal(plan.locate(f'"starts_on" {cause}'))
            played.append((Run(plan, rules, days, options.players), economy.place(start)))
    runs.play([run for run, _ in played], options)
    for run, late in played:
        economy.add_plan(run, late)

    chief = economy.resources()[:OPEN_RESOURCES]
    supply = [(economy.supply_title(key), economy.leaders(key)) for key in chief]
    supply = supply or [("Nothing was held, gained or spent in these days", "")]
    parts = [("Supply", supply), economy.moves(), ("Odds", rolls.highlights())]
    cards = [card(title, (point(*p) for p in points)) for title, points in parts if points]
    lines = [f"  {title}: {text}" for title, points in parts for text, _ in points]
    modes = "all modes together" if len(rules.rows("modes")) > 1 else ""
    about = [f"The real economy, {economy.first} to {economy.last}", options.mode or modes]
    return Page(
        " · ".join(filter(None, about)),
        [(rolls.highlights() if rolls.off else supply)[0][0], *lines],
        [grid(*cards), *economy.sections(), *rolls.section()],
        chain(economy.figures(), rolls.figures()),
    )
