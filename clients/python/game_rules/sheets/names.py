"""The names of sheets as designers spell them, and those of a spreadsheet's columns."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches


def squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def own_part(name: str) -> str:
    """A name without what a download adds, as in "Balance - loot_entries (1)"."""
    return squashed(re.sub(r"(?i)(\(\d+\)|\.csv|\s)+$", "", name).split(" - ")[-1])


def is_set_aside(name: str) -> bool:
    return name.startswith("#")


def sheet_named(name: str, sheets: Collection[str]) -> str | None:
    return next((s for s in sheets if squashed(s) in (squashed(name), own_part(name))), None)


def plan_named(name: str) -> str | None:
    """The plan of game_rules_report in a tab or file such as "Plan daily"."""
    plan = re.fullmatch(r"(?i)(?:.* - )?plan(?:[\s_:-]+(.+?))??(?: ?\(\d+\))?(?:\.csv)?", name)
    return (plan[1] or "plan") if plan else None


def tab_in_address(tab: str) -> str:
    return tab if re.fullmatch(r"\w+", tab) else f"'{tab}'"


def singular(name: str) -> str:
    return re.sub("ies$", "y", name).rstrip("s")


def nearly_named(name: str, sheets: Collection[str]) -> str | None:
    """The sheet that a name misspells, or calls a new version of."""
    stem = re.sub(r"^(copyof|new)|(v?\d+|new|final|copy)$", "", squashed(name))
    known = {form: s for s in sheets for form in (squashed(s), singular(squashed(s)))}
    for spelling in stem, own_part(name):
        for close in get_close_matches(spelling, known, cutoff=0.82):
            # Another letter makes a short name another word, as in Status or Models.
            if len(close) > 6 or set(spelling) <= set(close):
                return known[close]
    return None


def renaming(file: str, sheets: Collection[str]) -> str:
    """The end of the advice for a file that supplies no sheet."""
    meant = nearly_named(file.rpartition(".")[0], sheets) or "after a sheet, such as item_templates"
    return f"{meant}, or start the file's name with # if it is no part of the rules"


def letters(column: int) -> str:
    """A for 1, and AA for 27."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
