"""What the command prints, and how it ends."""

from __future__ import annotations

import sys
from collections.abc import Sequence


class Failure(Exception):
    """The database could not be reached, or failed the command."""

    status = 3


class Misuse(Failure):
    """The arguments are wrong, or a file or folder cannot be used."""

    status = 2


class Refusal(Failure):
    """The files, the rules or the time were refused."""

    status = 1


def wrong_arguments(cause: str) -> Misuse:
    return Misuse(f"{cause}; see game_rules_sheets --help")


def show(text: str) -> None:
    print(text, flush=True)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def say(text: str) -> None:
    for line in text.splitlines():
        warn(f"game_rules_sheets: {line}")


def show_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns. A long cell widens only its own row."""
    widths = [min(max(map(len, column)), 60) for column in zip(header, *rows)]
    lines = [
        " " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip()
        for row in (header, *rows)
    ]
    lines.insert(1, "+".join("-" * (width + 2) for width in widths))
    show("\n".join([title, *lines, ""]))
