"""Numbers and measures as a designer reads them."""

from __future__ import annotations

import math
from decimal import Decimal

from .inputs import EXPIRY, Rules
from .plans import Plan

SCALES = ((1e18, "Qi"), (1e15, "Qa"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


def exact(number: float, digits: int = 15) -> str:
    return f"{Decimal(f'{number + 0.0:.{digits}g}'):,f}"


def short(number: float, digits: int = 3) -> str:
    """Such as 0.25, 1,234, 12.3k and 4.5M."""
    if 10**digits <= abs(number) < 9999.5:
        return f"{number:,.0f}"
    number = float(f"{number:.{digits}g}")
    scale, unit = next((s for s in SCALES if abs(number) >= max(s[0], 1e4)), (1, ""))
    return exact(number / scale, digits) + unit


def apart(one: float, other: float) -> tuple[str, str]:
    """Both, with enough digits to differ."""
    digits = next((n for n in range(3, 15) if short(one, n) != short(other, n)), 3)
    return short(one, digits), short(other, digits)


def percent(share: float) -> str:
    return "over 99%" if 0.995 <= share < 1 else f"{exact(share * 100, 2 + (share >= 1))}%"


def change(before: float, after: float) -> str:
    """Such as "is up 20%", from amounts that differ."""
    if before <= 0 or after <= 0:
        return "is up" if after > before else "is down"
    if after >= 3 * before:
        return f"is {short(after / before, 2)} times as high"
    return f"is {'up' if after > before else 'down'} {percent(abs(after / before - 1))}"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def on_day(day: float, days: int) -> str:
    return f"on day {day:.0f}" if day < math.inf else f"not within {count(days, 'day')}"


def flow(verb: str, cause: str) -> str:
    return "Lost to expiry" if cause == EXPIRY else f"{verb} by {cause}"


def reason(key: str) -> str:
    return key.replace("_", " ").capitalize()


def item(rules: Rules, key: str, plan: Plan | None) -> str:
    """By its slot or its template, and by its id only where that is needed."""
    templates = plan.templates() if plan else {}
    if key.startswith("worn/"):
        return f"the item worn as {rules.name(key.removeprefix('worn/'), 'slots')}"
    if key not in templates:
        return f"the item “{key}”"
    name = rules.name(templates[key], "item_templates")
    return f"{name} ({key})" if list(templates.values()).count(templates[key]) > 1 else name


def subject(rules: Rules, measure: str, key: str, plan: Plan | None = None, cause: str = "") -> str:
    """What a figure is of, to start a sentence."""
    head, _, detail = key.partition("/")
    cause = cause or rules.action(detail)
    if measure == "sinks" and cause == EXPIRY:
        return f"The loss of {rules.name(head)} to expiry"
    by = f" by {cause}" if cause else ""
    return {
        "balance": f"The balance of {rules.name(key)}",
        "level": "The level",
        "track_level": f"The level of {rules.name(key)}",
        "item_level": f"The level of {item(rules, key, plan)}",
        "items": f"The number of {rules.name(key, 'item_templates')} held",
        "goal": f"The share who reach “{key}”",
        "days_to": f"The day of “{key}”",
        "sources": f"The gain of {rules.name(head)}{by}",
        "sinks": f"Spending of {rules.name(head)}{by}",
        "actions": f"Use of {rules.action(head)} {detail}".rstrip(),
        "refusals": f"The refusal “{reason(key)}”",
        "short_of": f"Running short of {rules.name(key)}",
    }[measure]
