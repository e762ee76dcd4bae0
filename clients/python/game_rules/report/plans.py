"""A plan and its limits. The server judges all of a plan but those."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..sheets.output import Refusal

MAX_BYTES = 1024 * 1024

# The day on which a player reaches a goal, which limits take as a measure
DAYS_TO = "days_to"

# The measures that are taken at the end of each day, and those that are counted during it
HELD = ("balance", "level", "track_level", "item_level", "items", "goal")
COUNTED = ("sources", "sinks", "actions", "refusals", "short_of")

PLACE = re.compile(r"(\w+(?:\[\d+\])?): (.*)", re.DOTALL)


@dataclass
class Limit:
    measure: str
    key: str = ""
    statistic: str = "median"
    day: int | None = None
    at_least: float = -math.inf
    at_most: float = math.inf

    @property
    def figure(self) -> tuple[str, str]:
        return self.measure, self.key

    def end_by(self, last: int) -> int:
        """Fill in the last day where the limit names none. Returns the days that it needs."""
        if self.measure != DAYS_TO:
            self.day = self.day or last
            return self.day
        if self.at_most == math.inf:
            self.at_most = max(last, self.at_least)
        return math.ceil(self.at_most)


def limit_of(members: Any, goals: list[str]) -> Limit:
    """Raises ValueError with the cause."""
    if not isinstance(members, dict) or "measure" not in members:
        raise ValueError('a limit needs a "measure"')
    for name, given in members.items():
        if name not in Limit.__annotations__:
            raise ValueError(f'a limit has no "{name}", only {", ".join(Limit.__annotations__)}')
        if name in ("measure", "key", "statistic"):
            if not isinstance(given, str):
                raise ValueError(f'"{name}" must be text')
        elif type(given) not in (int, float) or not abs(given) < 1e30:
            raise ValueError(f'"{name}" must be a number')
    limit = Limit(**members)
    if limit.measure == "goal" and "statistic" not in members:
        limit.statistic = "mean"
    if limit.measure not in (DAYS_TO, *HELD, *COUNTED):
        raise ValueError(f'"measure" is one of {", ".join((DAYS_TO, *HELD, *COUNTED))}')
    if not re.fullmatch(r"median|mean|p[1-9]\d?", limit.statistic):
        raise ValueError('"statistic" is median, mean, or a percentile from p1 to p99')
    if limit.day is not None and (type(limit.day) is not int or limit.day < 1):
        raise ValueError('"day" must be a whole number, from 1')
    if "at_least" not in members and "at_most" not in members:
        raise ValueError("a limit needs at_least, at_most or both")
    if limit.at_least > limit.at_most:
        raise ValueError('"at_least" is more than at_most')
    if limit.measure in (DAYS_TO, "goal") and limit.key not in goals:
        raise ValueError(f'the plan has no goal "{limit.key}"')
    if limit.measure == "goal" and max(members.get("at_least", 0), members.get("at_most", 0)) > 1:
        raise ValueError("a goal's bounds are shares of the players, such as 0.8 for 80%")
    if limit.measure == DAYS_TO and (limit.day or limit.statistic == "mean"):
        raise ValueError(f'{DAYS_TO} takes no "day" and no "mean", as some may never get there')
    return limit


@dataclass
class Plan:
    name: str
    body: dict[str, Any]
    address: Callable[[str, str], str]  # of a place such as play[2], given the cause of its problem
    limits: list[Limit] = field(default_factory=list)

    def __post_init__(self) -> None:
        limits = self.body.get("limits", [])
        if not isinstance(limits, list):
            raise Refusal(self.locate("limits: must be a list"))
        for number, members in enumerate(limits, 1):
            try:
                self.limits.append(limit_of(members, self.goals))
            except ValueError as cause:
                raise Refusal(self.locate(f"limits[{number}]: {cause}")) from None

    @property
    def goals(self) -> list[str]:
        goals = self.body.get("goals")
        listed = goals if isinstance(goals, list) else []
        return [goal.get("name", "") for goal in listed if isinstance(goal, dict)]

    def templates(self) -> dict[str, str]:
        """Of the items that it grants, by their ids."""
        calls = [call for part in ("start", "play") for call in self.body.get(part) or []]
        pairs = [(call.get("item_id"), call.get("template")) for call in calls]
        return {item: of for item, of in pairs if isinstance(item, str) and isinstance(of, str)}

    def locate(self, message: str) -> str:
        """Put the file or the cell in a message that may begin with a place."""
        parts = PLACE.fullmatch(message)
        place, cause = parts.groups() if parts else ("", message)
        return f"{self.address(place, cause)}: {cause}"


def without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    unique: dict[str, Any] = {}
    for name, value in members:
        if name in unique:
            raise ValueError(f'"{name}" is given twice')
        unique[name] = value
    return unique


def parse_json(text: str | bytes) -> Any:
    """Raises ValueError for what is no JSON, or would lose a member."""
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read_json(path: Path) -> Plan:
    if path.stat().st_size > MAX_BYTES:
        raise Refusal(f"{path.name} has more than {MAX_BYTES} bytes, which is the limit of a plan")
    try:
        body = parse_json(path.read_bytes())
    except ValueError as cause:
        raise Refusal(f"{path.name} cannot be read as JSON: {cause}") from None
    if not isinstance(body, dict):
        raise Refusal(f"{path.name} must hold one plan, as a JSON object")
    name = str(body.get("name") or path.stem)
    return Plan(name, body, lambda place, _: f"{path.name}, {place}" if place else path.name)
