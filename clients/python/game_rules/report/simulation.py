"""The command simulate: the draft beside the live rules."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterator, Sequence

import numpy as np

from ..sheets.database import Connection, connect, value
from ..sheets.output import Refusal
from . import charts, inputs, runs
from .charts import Bar, Days, Line
from .command import MAX_DAYS
from .findings import FALSE_ALARM, Difference, evidence_needed, find
from .limits import judge
from .page import BLUE, GREY, ORANGE, Html, Page, card, folded, grid, join, point, tag
from .plans import COUNTED, DAYS_TO, Plan
from .runs import Numbers, Run, percentile
from .words import apart, change, count, on_day, percent, reason, short, subject

DEFAULT_DAYS = 30
FINDINGS_SHOWN = 3  # of each plan, at the top
OPEN_RESOURCES = 3
MAX_CHARTED = 50  # goals, levels or resources of one plan

TODAY = "SELECT (now() AT TIME ZONE %s - %s::time::interval)::date::text"


def beside_it(live: str) -> str:
    return " " + f"(live: {live})".replace(" ", "\N{NO-BREAK SPACE}")


def resource_part(place: int, name: str, figures: str, drawn: Sequence[str]) -> Html:
    summary = join([tag("b", name), tag("span.note", figures)])
    return folded(summary, *drawn, is_open=place < OPEN_RESOURCES) if drawn else tag("p", summary)


class Outcome:
    """A plan under the draft, and under the live rules if they differ and can play it."""

    def __init__(self, draft: Run) -> None:
        self.draft = draft
        self.live: Run | None = None
        self.note = ""
        self.findings: list[Difference] = []
        self.plan, self.rules, self.days = draft.plan, draft.rules, draft.days

    @property
    def runs(self) -> list[Run]:
        return [self.draft, self.live] if self.live else [self.draft]

    def keys(self, *measures: str) -> list[str]:
        return sorted({key for run in self.runs for of in measures for key in run.keys(of)})

    def means(self, measure: str, key: str) -> Numbers:
        return np.array([run.outcome(measure, key).mean() for run in self.runs])

    def medians(self, measure: str, key: str) -> list[float]:
        return [percentile(run.outcome(measure, key), 50) for run in self.runs]

    def subject(self, measure: str, key: str) -> str:
        return subject(self.rules, measure, key, self.plan)

    def sentence(self, finding: Difference) -> tuple[str, str]:
        """What was found, and its figures."""
        measure, key, day = finding.measure, finding.key, finding.day
        if measure != DAYS_TO:
            new, old = apart(finding.draft, finding.live)
            return (
                f"{self.subject(measure, key)} {change(finding.live, finding.draft)}",
                f"A mean of {new} {'by' if measure in COUNTED else 'on'} day {day}; live: {old}",
            )
        draft, live = self.medians(measure, key)
        shares = [percent(share) for share in self.means("goal", key)]
        detail = f"{shares[0]} of players reach it by day {day}; live: {shares[1]}"
        later = finding.draft > finding.live
        way = "later" if later else "sooner"
        if draft == live or (draft > live) != later:
            return f"Players reach “{key}” {way}", detail
        if max(draft, live) == math.inf:
            how = "no longer" if later else "now"
            return f"The median player {how} reaches “{key}” within {count(day, 'day')}", detail
        return (
            f"The median player reaches “{key}” {count(int(abs(draft - live)), 'day')} {way}",
            f"On day {draft:.0f}; live: on day {live:.0f}",
        )

    def goal_title(self, key: str) -> str:
        draft, *live = self.medians(DAYS_TO, key)
        beside = "".join(beside_it(on_day(day, self.days)) for day in live if day != draft)
        if draft < math.inf:
            return f"The median player reaches “{key}” {on_day(draft, self.days)}{beside}"
        share = self.means("goal", key)[0]
        who = f"Only {percent(share)} of players reach" if share else "No player reaches"
        return f"{who} “{key}” within {count(self.days, 'day')}{beside}"

    def held_title(self, measure: str, key: str) -> str:
        medians = self.medians(measure, key)
        draft, live = apart(medians[0], medians[-1])
        beside = beside_it(live) * (live != draft)
        return f"{self.subject(measure, key)} ends at {draft} for the median player{beside}"

    def shortage_title(self) -> str:
        totals = {key: self.means("short_of", key)[0] for key in self.draft.keys("short_of")}
        if not totals:
            return "Players are never refused for lack of a resource"
        most = max(totals, key=totals.__getitem__)
        return f"Players are most often short of {self.rules.name(most)}"

    def resources(self) -> list[str]:
        """The currency, then those with findings, then those with the most flows."""
        found = [finding.key for finding in self.findings]
        flows = [key.partition("/")[0] for key in self.keys("sources") + self.keys("sinks")]
        return sorted(
            (key for key in self.keys("balance", "sources", "sinks") if "/" not in key),
            key=lambda key: (
                key != self.rules.settings.get("currency"),
                found.index(key) if key in found else len(found),
                -flows.count(key),
            ),
        )

    def highlights(self) -> list[tuple[str, str]]:
        """The chief findings, each about something else. Without any, how the plan ends."""
        chief: dict[str, Difference] = {}
        for finding in self.findings:
            chief.setdefault(finding.key.partition("/")[0], finding)
        if chief:
            return [self.sentence(finding) for finding in chief.values()][:FINDINGS_SHOWN]
        titles = [self.goal_title(goal) for goal in self.plan.goals[:FINDINGS_SHOWN]]
        titles += [self.held_title("balance", key) for key in self.resources()[:1]]
        return [(title, "") for title in [*titles, self.shortage_title()]]

    def lines(self, measure: str, key: str) -> list[Line]:
        lines = []
        for run in reversed(self.runs):
            daily = run.daily(measure, key)
            line = Line("Draft" if self.live else "Median", percentile(daily, 50))
            if measure == "goal":
                line = Line("Draft" if self.live else "Reached", daily.mean(axis=1))
            else:
                line.spread = percentile(daily, 10), percentile(daily, 90)
            if run is self.live:
                line.label, line.colour, line.dash = "Live", GREY, "dashed"
            lines.append(line)
        return lines

    def bars(self, title: str, unit: str, means: dict[str, Numbers], colour: str = BLUE) -> Html:
        series = ("Draft" if self.live else "Mean", colour), ("Live", GREY)
        groups = [
            (name, [Bar(series[n][0], mean, series[n][1]) for n, mean in enumerate(each)])
            for name, each in charts.largest(means)
        ]
        return charts.bars(title, f"{unit}, in {count(self.days, 'day')}", groups)

    def goal_chart(self, goal: str) -> Html:
        title, lines = self.goal_title(goal), self.lines("goal", goal)
        return charts.over_time(title, "Players who reached it", Days(self.days), lines, True)

    def held_chart(self, measure: str, key: str) -> Html:
        unit = "Held at the day’s end" if measure == "balance" else "Level"
        lines = self.lines(measure, key)
        return charts.over_time(self.held_title(measure, key), unit, Days(self.days), lines)

    def flow_charts(self, resource: str) -> Iterator[Html]:
        """Sources and sinks have an axis each, as one side may dwarf the other."""
        for measure, verb, unit, colour in (
            ("sources", "gives", "Gained by a player", BLUE),
            ("sinks", "takes", "Spent or lost by a player", ORANGE),
        ):
            flows = {
                self.rules.action(key.partition("/")[2]): self.means(measure, key)
                for key in self.keys(measure)
                if key.startswith(f"{resource}/")
            }
            leader = f"nothing {verb} it in the draft"
            if total := sum(means[0] for means in flows.values()):
                name, means = max(flows.items(), key=lambda flow: float(flow[1][0]))
                leader = f"{name} {verb} {percent(means[0] / total)}"
            yield self.bars(f"{self.rules.name(resource)}: {leader}", unit, flows, colour)

    def section(self, anchor: str) -> Iterator[str]:
        yield tag("h2", f"Plan: {self.plan.name}", id=anchor)
        yield tag("p.note", f"Day 1 is {self.plan.body['starts_on']}.")
        goals = [self.goal_chart(goal) for goal in self.plan.goals[:MAX_CHARTED]]
        levels = [
            self.held_chart(measure, key)
            for measure in ("level", "item_level", "track_level")
            for key in self.keys(measure)[:MAX_CHARTED]
            if any(run.daily(measure, key).max() > (measure == "level") for run in self.runs)
        ]
        fill = -len(goals) % 3 if goals else 3  # the last row
        yield grid(*goals, *levels[:fill])
        if levels[fill:]:
            yield folded(
                "More levels of the player, its items and its tracks", grid(*levels[fill:])
            )

        yield tag("h3", "Resources")
        for place, key in enumerate(self.resources()):
            gained, spent = (short(self.means(of, key)[0]) for of in ("sources", "sinks"))
            figures, drawn = f"A player gains {gained} and spends {spent}", []
            if place < MAX_CHARTED:
                drawn.append(grid(self.held_chart("balance", key), *self.flow_charts(key)))
            yield resource_part(place, self.rules.name(key), figures, drawn)

        if refusals := {reason(k): self.means("refusals", k) for k in self.keys("refusals")}:
            shortages = {
                self.rules.name(k): self.means("short_of", k) for k in self.keys("short_of")
            }
            common = max(refusals, key=lambda key: float(refusals[key][0]))
            yield tag("h3", "What held players back")
            yield grid(
                self.bars(self.shortage_title(), "Refusals of a player", shortages),
                self.bars(
                    f"The most common refusal is “{common}”", "Refusals of a player", refusals
                ),
            )
        if self.findings:
            yield folded(
                f"All differences that are larger than the noise ({len(self.findings)})",
                tag("section.card", tag("ul", *(point(*self.sentence(f)) for f in self.findings))),
            )


def figures_of(outcomes: list[Outcome]) -> Iterator[Sequence[object]]:
    """The rows of simulate(), for each plan and set of rules."""
    yield "plan", "rules", "day", "measure", "key", "mean", "p10", "p50", "p90"
    for outcome in outcomes:
        figures = {figure for run in outcome.runs for figure in run.amounts}
        for figure in sorted(figures | {("goal", goal) for goal in outcome.plan.goals}):
            for run in outcome.runs:
                amounts = run.amounts.get(figure, np.zeros((run.days, 1), int))
                means, rules = amounts.mean(axis=1), "draft" if run is outcome.draft else "live"
                spread = np.transpose([percentile(amounts, p) for p in (10, 50, 90)]).tolist()
                for day, row in enumerate(spread):
                    yield run.plan.name, rules, day + 1, *figure, round(means[day], 6), *row


def page_of(outcomes: list[Outcome], about: str) -> Page:
    pairs = [(outcome.live, outcome.draft) for outcome in outcomes if outcome.live]
    findings, comparisons = find(pairs)
    sections: list[str] = []
    cards, lines, limits, broken = [], [], [], []
    for number, outcome in enumerate(outcomes, 1):
        name = outcome.plan.name
        outcome.findings = [finding for finding in findings if finding.run is outcome.draft]
        points = outcome.highlights()
        if outcome.note:
            points.insert(0, ("Only the draft is shown", outcome.note))
        elif findings and not outcome.findings:
            points.insert(0, ("No difference is larger than the noise", ""))
        cards.append(card(tag("a", name, href=f"#plan{number}"), (point(*p) for p in points)))
        lines += [f"  {name}: {text}. {detail}".rstrip() for text, detail in points]
        sections += outcome.section(f"plan{number}")
        for limit in outcome.plan.limits:
            verdict = judge(limit, outcome.draft, outcome.live)
            text = f"{'✓ Holds' if verdict.holds else '✗ Broken'} for {name}: {verdict.text}"
            limits.append((verdict.holds, point(text, verdict.live, not verdict.holds)))
            if not verdict.holds:
                broken.append(f"a limit of {name} is broken: {verdict.text}")

    first = next(o for o in outcomes if not findings or o.draft is findings[0].run)
    title = first.highlights()[0][0] + " with the draft" * bool(findings)
    title += f" (plan {first.plan.name})" * (len(outcomes) > 1)
    if pairs and not findings:
        title = f"No difference is larger than the noise of {first.draft.players:,} players"
        if first.draft.players <= 2 * evidence_needed(comparisons) and comparisons:
            title = "There are too few players to tell a difference from noise"

    body: list[str] = [grid(*cards)]
    held = [text for holds, text in limits if holds]
    if broken:
        count_of = f"{len(broken)} of {count(len(limits), 'limit')}"
        heading = f"{count_of} {'is' if len(broken) == 1 else 'are'} broken"
        title = title if findings else heading
        body.insert(
            0,
            card(heading if findings else "Limits", (text for holds, text in limits if not holds)),
        )
    if held:
        lines.append(f"{count(len(held), 'limit')} {'holds' if len(held) == 1 else 'hold'}.")
        body.append(folded(f"✓ {lines[-1][:-1]}", tag("section.card", tag("ul", *held))))
    if pairs:
        method = (
            "Each player had the same luck under both rules. The chance that any difference "
            f"listed here is only noise is under {percent(FALSE_ALARM)}. More players find "
            "smaller ones."
        )
        body.append(tag("p.note", method))
    return Page(about, [title, *lines], body + sections, figures_of(outcomes), broken)


def days_for(plans: list[Plan], asked: int | None) -> int:
    days = last = asked or DEFAULT_DAYS
    for plan in plans:
        for number, limit in enumerate(plan.limits, 1):
            if (needed := limit.end_by(last)) > (asked or MAX_DAYS):
                cause = f"it needs {needed:,} days, and --days is {asked or MAX_DAYS:,}"
                raise Refusal(plan.locate(f"limits[{number}]: {cause}"))
            days = max(days, needed)
    return days


def prepare(connection: Connection, options: Namespace) -> tuple[list[Outcome], str]:
    plans, draft, differs = inputs.draft_rules(inputs.Files(connection, options))
    days = days_for(plans, options.days)
    live = inputs.live_rules(connection)

    # All connections must agree on the first day, even at midnight.
    today = value(connection, TODAY, draft.zone, draft.day_starts_at)
    outcomes = []
    for plan in plans:
        plan.body["starts_on"] = plan.body.get("starts_on") or today
        outcome = Outcome(Run(plan, draft, days, options.players))
        runs.check(connection, outcome.draft, with_limits=True)
        outcomes.append(outcome)
        if live and differs:
            outcome.live = Run(plan, live, days, options.players)
            try:
                runs.check(connection, outcome.live)
            except Refusal as refusal:
                cause = str(refusal).splitlines()[0]
                outcome.live, outcome.note = None, f"The live rules refuse this plan. {cause}"

    versus = (
        "" if live is None else f", {'beside' if differs else 'which equals'} live {live.label}"
    )
    size = f"{count(options.players, 'player')} for {count(days, 'day')}, seed {options.seed}"
    return outcomes, f"A simulation of {draft.label}{versus} · {size}"


def report(options: Namespace) -> Page:
    with connect() as connection:
        outcomes, about = prepare(connection, options)
    runs.play([run for outcome in outcomes for run in outcome.runs], options)
    return page_of(outcomes, about)
