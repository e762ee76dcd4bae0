"""The command economy: the real game, from its daily totals."""

from __future__ import annotations

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain, cycle
from operator import itemgetter
from typing import Any

import numpy as np

from ..sheets.database import Connection, connect, value
from ..sheets.output import Refusal, warn, wrong_arguments
from . import charts, inputs, odds, runs
from .charts import Bar, Days, Line
from .command import MAX_DAYS
from .groups import Comparison, Gap, Group, group_of
from .inputs import Rules
from .page import BLUE, INK, ORANGE, Html, Page, card, folded, grid, point, tag
from .runs import Numbers, Run
from .simulation import DEFAULT_DAYS, MAX_CHARTED, OPEN_RESOURCES, resource_part
from .words import apart, change, count, flow, percent, short, subject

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

# For each of the game's days, the UTC day of each session, counted from the first that is drawn
SESSIONS = """
SELECT array_agg(
    ((%(start)s::date + n + (at < %(day_starts_at)s::time)::int + at)
        AT TIME ZONE %(zone)s AT TIME ZONE 'UTC')::date - %(first)s)
FROM generate_series(0, %(days)s::int - 1) n, unnest(%(sessions)s::text[]::time[]) at
GROUP BY n ORDER BY n"""

# Each measure, its word, and its colour
DIRECTIONS = (("sources", "Gained", BLUE), ("sinks", "Spent", ORANGE))

# The days on each side of a publish that are compared
AROUND_PUBLISH = 7

# The resources that are also drawn by plan and by cohort
MAX_COMPARED = 12

ABOUT_PLANS = (
    "Each plan is played by new characters under the live rules, and so is compared only with the "
    "whole days since those were published. Its sessions get equal shares of their day, and count "
    "on their UTC days."
)

Points = list[tuple[str, str]]  # what was found, and its figures


def listed(names: Iterable[str], figures: Iterable[float]) -> str:
    return ", ".join(f"{short(n)} ({name})" for name, n in zip(names, figures))  # noqa: B905


class Economy:
    def __init__(self, connection: Connection, rules: Rules, options: Namespace) -> None:
        self.rules = rules
        self.currency = rules.settings.get("currency")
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
        incomplete = {began, today}
        for day, resource, amount, complete in connection.execute(SUPPLY, period):
            self.supply[resource][self.place(day) + 1] = amount
            self.rows.append((day, "", "", "supply", resource, "", "", amount))
            incomplete |= set() if complete else {day}
        self.days.incomplete = [
            self.place(d) + 1 for d in incomplete if self.first <= d <= self.last
        ]
        self.whole = [n for n in range(self.days.count) if n + 1 not in self.days.incomplete]
        self.played = [n for n in self.whole if self.everyone.active[n]]
        self.live, published, _ = max(versions, key=itemgetter(1))
        self.under_live = [n for n in self.played if n > self.place(published.date())]
        self.plans: dict[str, tuple[Comparison, list[Gap]]] = {}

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

    def places(self, connection: Connection, run: Run) -> Numbers:
        arguments = {
            "start": run.plan.body["starts_on"],
            "sessions": run.plan.body.get("sessions") or ["12:00"],
            "days": run.days,
            "first": self.first,
            "zone": self.rules.zone,
            "day_starts_at": self.rules.day_starts_at,
        }
        return np.array([places for (places,) in connection.execute(SESSIONS, arguments)])

    def cause(self, action: str, topic: str) -> str:
        name, of = self.rules.action(action), topic.partition("/")[2]
        return f"{name} ({of})" if of and action != f"custom:{of}" else name

    def resources(self) -> list[str]:
        """The currency, and then those with the most causes."""
        flows, currency = self.everyone.flows, self.currency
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

    def flow_title(self, key: str) -> str:
        name = self.rules.name(key)
        gained, spent = (self.everyone.total(measure, key).sum() for measure, _, _ in DIRECTIONS)
        if gained and spent:
            return f"Players spent {percent(spent / gained)} as much {name} as they gained"
        if gained:
            return f"Players gained {short(gained)} {name}, and spent none"
        return f"Players spent {short(spent)} {name}, and gained none" if spent else ""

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
        if not (title := self.flow_title(key)):
            return
        lines = [Line("Gained", gained), Line("Spent", spent, ORANGE, "dashed")]
        yield charts.over_time(title, "In a day, by all players", days, lines)

        groups = []
        for measure, verb, colour in DIRECTIONS:
            causes = everyone.flows.get((measure, key), {}).items()
            totals = {self.cause(*cause): a.sum(keepdims=True) for cause, a in causes}
            for cause, total in charts.largest(totals):
                groups.append((flow(verb, cause), [Bar(verb, total[0], colour)]))
        title = f"{name}: {self.leaders(key)}"
        yield charts.bars(title, f"Total in {count(days.count, 'day')}", groups)

    def beside(self, compared: Comparison, key: str, when: str) -> Iterator[Html]:
        for measure, verb, _ in DIRECTIONS:
            each = {n: g.each(g.total(measure, key)) for n, (g, _) in compared.sides.items()}
            if any(np.nansum(amounts) for amounts in each.values()):
                rates = listed(each, compared.rates(measure, key))
                title = f"{self.rules.name(key)} {verb.lower()} {when}: {rates}"
                lines = charts.several(each)
                yield charts.over_time(title, "For an active character", self.days, lines)

    def gap_subject(self, gap: Gap) -> str:
        return subject(self.rules, gap.measure, gap.resource, cause=self.cause(*gap.cause))

    def gap_chart(self, names: Iterable[str], gaps: list[Gap], title: str) -> Html:
        series = list(zip(names, cycle(charts.COLOURS)))  # noqa: B905
        groups = [
            (
                flow("Gained" if gap.measure == "sources" else "Spent", self.cause(*gap.cause)),
                [Bar(name, gap.rates[n], colour) for n, (name, colour) in enumerate(series)],
            )
            for gap in gaps[:4]
        ]
        return charts.bars(title, "In a day, for an active character", groups)

    def changes(self, gaps: list[Gap], old_side: str, after: str = "") -> Points:
        points = []
        for gap in gaps[:3]:
            old, new = apart(*gap.rates)
            text = f"{self.gap_subject(gap)} {change(*gap.rates)}{after}"
            points.append(
                (text, f"{new} for an active character on a median day; {old_side}: {old}")
            )
        return points

    def moves(self) -> tuple[str, Points]:
        """The causes that moved most at the last publish with whole days of play on both sides."""
        for version, at, _ in reversed(self.versions):
            before = [n for n in self.played if n < self.place(at.date())][-AROUND_PUBLISH:]
            after = [n for n in self.played if n > self.place(at.date())][:AROUND_PUBLISH]
            if before and after:
                sides = {"before": (self.everyone, before), "after": (self.everyone, after)}
                gaps = [gap for gap in Comparison(sides).gaps(self.currency) if gap.stands_out]
                title = (
                    f"In {count(len(after), 'day')} after v{version}, against {len(before)} before"
                )
                return title, self.changes(gaps, "before", f" after v{version}")
        return "", []

    def add_plan(self, run: Run, places: Numbers) -> tuple[str, Points]:
        """Returns how real play differs from it."""
        name, plan = (
            f"plan {run.plan.name}",
            group_of(run, places, self.under_live, self.days.count),
        )
        days = [n for n in self.under_live if plan.active[n]]
        if not days:
            text = f"It has no whole day of real play since v{self.live} to be compared with"
            return f"Against {name}", [(text, "")]
        compared = Comparison({"real": (self.everyone, days), name: (plan, days)})
        gaps = [gap for gap in compared.gaps(self.currency, by_subject=False) if gap.stands_out]
        self.plans[run.plan.name] = compared, gaps
        turned = [replace(gap, rates=gap.rates[::-1]) for gap in gaps]
        title = f"Against {name}, in {count(len(days), 'day')} since v{self.live}"
        return title, self.changes(turned, "plan", " against the plan")

    def plan_charts(self, key: str) -> Iterator[Html]:
        for compared, gaps in self.plans.values():
            drawn = list(self.beside(compared, key, f"on a typical day since v{self.live}"))
            if own := [gap for gap in gaps if gap.resource == key]:
                title = f"{self.gap_subject(own[0])} differs most clearly from the plan"
                drawn.append(self.gap_chart(compared.sides, own, title))
            yield grid(*drawn)

    def cohort_charts(self, groups: dict[str, Group]) -> Iterator[Html]:
        """A row for each resource, first those in which the cohorts differ."""
        days = self.whole or list(range(self.days.count))
        shared = [n for n in days if all(group.active[n] for group in groups.values())]
        sides = {name: (group, shared or days) for name, group in groups.items()}
        compared = Comparison(sides, paired=bool(shared))
        gaps = compared.gaps(self.currency)
        chief = [gap.resource for gap in gaps if gap.stands_out]
        for key in list(dict.fromkeys(chief + self.resources()))[:MAX_COMPARED]:
            drawn = list(self.beside(compared, key, "in a day of play"))
            if own := [gap for gap in gaps if gap.resource == key]:
                title = f"No source or sink of {self.rules.name(key)} stands out between cohorts"
                if own[0].stands_out:
                    title = f"{self.gap_subject(own[0])} differs most clearly between cohorts"
                drawn.insert(0, self.gap_chart(groups, own, title))
            if drawn:
                yield grid(*drawn)

    def activity_chart(self, groups: dict[str, Group]) -> Html:
        lines = charts.several({name: group.active for name, group in groups.items()})
        means = (group.active[self.whole or slice(None)].mean() for group in groups.values())
        title = f"Characters who play on an average day: {listed(groups, means)}"
        return charts.over_time(title, "Active characters", self.days, lines)

    def sections(self) -> Iterator[str]:
        resources = self.resources()
        yield tag("h2", "Resources")
        if self.plans:
            yield tag("p.note", ABOUT_PLANS)
        for place, key in enumerate(resources):
            drawn = [grid(*self.resource_charts(key))] if place < MAX_CHARTED else []
            if place < MAX_COMPARED:
                drawn += self.plan_charts(key)
            held = f"{short(self.supply[key][-1])} held"
            yield resource_part(place, self.rules.name(key), held, drawn)

        for experiment, groups in self.experiments.items():
            rows = list(self.cohort_charts(groups))
            yield tag("h2", f"Experiment: {experiment}")
            yield from rows[:1]
            yield folded(
                "Active characters, and more resources",
                grid(self.activity_chart(groups)),
                *rows[1:],
            )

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
        for name, (compared, _) in self.plans.items():
            group, _ = compared.sides[f"plan {name}"]
            for (measure, key), causes in group.flows.items():
                for (action, _), amounts in causes.items():
                    for place in map(int, np.flatnonzero(amounts * group.active)):
                        day, each = self.first + timedelta(place), group.each(amounts)[place]
                        yield day, "", name, f"plan_{measure}", key, action, "", round(each, 6)


def report(options: Namespace) -> Page:
    with connect("levels designer and support") as connection:
        connection.add_notice_handler(lambda notice: warn(f"WARNING:  {notice.message_primary}"))
        plans = inputs.Files(connection, options).plans()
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

            # The game's next day may begin on the last UTC day.
            run = Run(plan, rules, min(days + 1, MAX_DAYS), options.players)
            played.append((run, economy.places(connection, run)))
    runs.play([run for run, _ in played], options)

    chief = economy.resources()[:OPEN_RESOURCES]
    supply = [(economy.supply_title(key), economy.leaders(key)) for key in chief]
    supply = supply or [("Nothing was held, gained or spent in these days", "")]
    when, moves = economy.moves()
    headline = supply[0][0]
    if rolls.off or moves:
        headline = (rolls.highlights() if rolls.off else moves)[0][0]
    elif chief and not economy.supply[chief[0]][0]:
        headline = economy.flow_title(chief[0]) or headline  # every supply begins at 0

    compared = [(when, moves), *(economy.add_plan(*each) for each in played)]
    parts = [(t, points or [("No source or sink stands out", "")]) for t, points in compared if t]
    parts += [("Supply", supply), ("Odds", rolls.highlights())]
    cards = [card(title, (point(*p) for p in points)) for title, points in parts if points]
    lines = [f"  {title}: {text}" for title, points in parts for text, _ in points]
    modes = "all modes together" if len(rules.rows("modes")) > 1 else ""
    about = [f"The real economy, {economy.first} to {economy.last}", options.mode or modes]
    return Page(
        " · ".join(filter(None, about)),
        [headline, *lines],
        [grid(*cards), *economy.sections(), *rolls.section()],
        chain(economy.figures(), rolls.figures()),
    )
