"""The names of sheets as designers spell them, and those of a spreadsheet's columns."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches


def squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def own_part(name: str) -> str:
    """A name without what a download adds, as in "Balance - loot_entries (1)"."""
    return squashed(re.sub(r"\(\d+\)\s*$", "", name).split(" - ")[-1])


def is_set_aside(name: str) -> bool:
    return name.startswith("#")


def sheet_named(name: str, sheets: Collection[str]) -> str | None:
    return next((s for s in sheets if squashed(s) in (squashed(name), own_part(name))), None)


def nearly_named(name: str, sheets: Collection[str]) -> str | None:
    """The sheet that a name misspells, or calls a new version of."""
    stem = re.sub(r"^(copyof|new)|(v?\d+|new|final|copy)$", "", squashed(name))
    known = {squashed(sheet): sheet for sheet in sheets}
    for spelling in stem, own_part(name):
        for close in get_close_matches(spelling, known, n=1, cutoff=0.82):
            return known[close]
    return None


def letters(column: int) -> str:
    """A for 1, and AA for 27."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
