"""Playing plans on several connections, and what each player ends up with."""

from __future__ import annotations

import json
import math
import re
import sys
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any

import numpy as np
import psycopg
from numpy.typing import NDArray

from ..sheets.database import Connection, connect, value
from ..sheets.output import Refusal, warn, wrong_arguments
from .inputs import Rules
from .plans import COUNTED, DAYS_TO, Plan

Numbers = NDArray[Any]
Figure = tuple[str, str]  # a measure and its key

MAX_PLAYER_DAYS = 1_000_000

# A call plays at most about this many, so that progress shows.
CALL_PLAYER_DAYS = 1500

# The amounts come as text, which numpy reads many times faster than psycopg reads an array.
PLAY = """
SELECT day, measure, key, array_to_string(amounts, ' ')
FROM game_rules.simulate_players(%s::jsonb, %s::jsonb, %s, %s, %s, %s)"""

IS_REASON = "SELECT %s IN (SELECT reason FROM game_rules.refusal_reasons)"

# The measures that a limit can have, and a goal cannot
NO_GOALS = (DAYS_TO, "goal", "refusals")


def percentile(amounts: Numbers, percent: int) -> Any:
    """Over the players, as percentile_disc() takes it."""
    return np.sort(amounts)[..., math.ceil(amounts.shape[-1] * percent / 100) - 1]


@dataclass
class Run:
    """One plan under one set of rules."""

    plan: Plan
    rules: Rules
    days: int
    players: int
    amounts: dict[Figure, Numbers] = field(default_factory=dict)  # by day and player

    def add(self, first: int, rows: list[tuple[Any, ...]]) -> None:
        """Each figure is kept in the smallest type that holds it."""
        for day, measure, key, text in rows:
            new = np.fromstring(text, np.int64, sep=" ")
            if not new.any():
                continue
            kept = self.amounts.get((measure, key))
            kept = np.zeros((self.days, self.players), np.int8) if kept is None else kept
            needed = np.min_scalar_type(min(int(new.min()), -int(new.max()) - 1))
            kept = kept.astype(np.promote_types(kept.dtype, needed), copy=False)
            kept[day - 1, first : first + len(new)] = new
            self.amounts[measure, key] = kept

    def daily(self, measure: str, key: str, kind: type = float) -> Numbers:
        if (measure, key) not in self.amounts:
            return np.zeros((self.days, self.players), kind)
        return self.amounts[measure, key].astype(kind)

    def outcome(
        self, measure: str, key: str, day: int | None = None, kind: type = float
    ) -> Numbers:
        """For each player: the amount on a day, the total up to it, or the day of a goal."""
        if measure == DAYS_TO:
            daily = self.daily("goal", key)[:day]
            return np.where(daily.any(axis=0), daily.argmax(axis=0) + 1, math.inf)
        daily = self.daily(measure, key, kind)[:day]
        return np.asarray(daily.sum(axis=0) if measure in COUNTED else daily[-1])

    def keys(self, measure: str) -> list[str]:
        return sorted(key for of, key in self.amounts if of == measure)


def play_some(
    connection: Connection, run: Run, body: dict[str, Any], *arguments: int
) -> list[tuple[Any, ...]]:
    """The arguments are the players, the days, the seed and the first player."""
    try:
        return connection.execute(
            PLAY, [json.dumps(body), run.rules.document, *arguments]
        ).fetchall()
    except psycopg.Error as error:
        if not (error.sqlstate or "").startswith(("RG", "22")) or error.sqlstate == "RG001":
            raise

        # A goal past the plan's own stands for a limit.
        message, own = error.diag.message_primary or "", len(run.plan.goals)
        if (goal := re.match(r"goals\[(\d+)\]", message)) and int(goal[1]) > own:
            if body is not run.plan.body:
                message = f"limits[{int(goal[1]) - own}]{message[goal.end() :]}"
        lines = [run.plan.locate(message), error.diag.message_hint]
        raise Refusal("\n".join(filter(None, lines))) from None


def check(connection: Connection, run: Run, with_limits: bool = False) -> None:
    """Refuse a bad plan at once. The server checks the names in its limits as those of goals."""
    play_some(connection, run, run.plan.body, 1, 1, 0, 1)
    if not with_limits or not run.plan.limits:
        return
    goals = list(run.plan.body.get("goals") or [])
    for number, limit in enumerate(run.plan.limits, 1):
        if limit.measure == "refusals" and not value(connection, IS_REASON, limit.key):
            raise Refusal(run.plan.locate(f'limits[{number}]: there is no reason "{limit.key}"'))
        measure, key = ("level", "") if limit.measure in NO_GOALS else limit.figure
        goals.append({"name": f"limits[{number}]", "measure": measure, "key": key, "at_least": 1})
    play_some(connection, run, {**run.plan.body, "goals": goals}, 1, 1, 0, 1)


class Progress:
    """Once the work is long: one line on a terminal, and a line for each tenth in a log."""

    def __init__(self, total: int) -> None:
        self.total, self.done, self.shown = total, 0, 0
        self.start = time.monotonic()

    def add(self, players: int) -> None:
        self.done += players
        spent = time.monotonic() - self.start
        left = spent * (self.total - self.done) / self.done
        line = f"Played {self.done * 100 // self.total}%" + f", about {left:.0f} s to go" * (
            left > 1
        )
        if spent > 2 and sys.stderr.isatty():
            end = "\n" if self.done == self.total else ""
            print(f"\r{line:<60}", end=end, file=sys.stderr, flush=True)
        elif spent > 2 and self.done * 10 // self.total > self.shown:
            self.shown = self.done * 10 // self.total
            warn(line)


def play(runs: list[Run], options: Namespace) -> None:
    """Fill the runs. A player's draws depend on its number alone, so any split gives the same."""
    ranges = []
    for run in runs:
        if run.players * run.days > MAX_PLAYER_DAYS:
            raise wrong_arguments(f"the players times the days may be at most {MAX_PLAYER_DAYS:,}")
        size = math.ceil(min(run.players / options.jobs, CALL_PLAYER_DAYS / run.days))
        ranges += [(run, n, min(size, run.players - n)) for n in range(0, run.players, size)]
    idle: SimpleQueue[Connection] = SimpleQueue()

    def play_range(run: Run, first: int, players: int) -> list[tuple[Any, ...]]:
        connection = idle.get()
        try:
            arguments = players, run.days, options.seed, first + 1
            return play_some(connection, run, run.plan.body, *arguments)
        finally:
            idle.put(connection)

    with ExitStack() as stack:
        connections = [stack.enter_context(connect()) for _ in ranges[: options.jobs]]
        for connection in connections:
            idle.put(connection)
        pool = stack.enter_context(ThreadPoolExecutor(options.jobs))
        progress = Progress(sum(run.players for run in runs))
        try:
            calls = {pool.submit(play_range, *part): part for part in ranges}
            for call in as_completed(calls):
                run, first, players = calls.pop(call)
                run.add(first, call.result())
                progress.add(players)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for connection in connections:
                if not connection.closed:
                    connection.cancel()
            raise
