"""A workbook's tab as the CSV file that the server reads.

A cell that is not text keeps its type, in the form that docs/development/sheets.md describes.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal
from typing import IO

from .names import letters
from .output import Refusal

# The server's limits for a sheet, with room for the rows above its header
MAX_BYTES = 128 * 1024 * 1024
MAX_ROWS = 200_000
MAX_FILLED_ROWS = MAX_ROWS + 100
MAX_COLUMNS = 256

# The last row of a spreadsheet
LAST_ROW = 16 * 1024 * 1024

TAB_START = re.compile(rb'<table:table table:name="([^"]*)"')

TYPED = "\x02"
NOT_CALCULATED = TYPED + "="
MERGED_LEFT = TYPED + "<"
MERGED_UP = TYPED + "^"

# What stands before a number as a cell shows it, its first digits, and what stands after it
SHOWN = re.compile(r"(\D*)(\d+)(?:.*\d)?(\D*)", re.DOTALL)


def text(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if value else ""


def words(shown: str) -> str:
    """A format's text without what cannot change a number's meaning, such as $ or brackets."""
    return " ".join(re.split(r'[\s"]+', shown)) if re.search("[\\w%‰×]", shown) else ""


def number(value: float | str, percent: bool = False, shown: str = "") -> str:
    """A number to 15 digits, with the words and leading zeros that its cell shows.

    So the server reads 2 in the format 0" h" as it would the text "2 h", and rounds it further.
    """
    exact = Decimal(f"{float(value):.15g}")
    if not exact.is_finite():
        return error("#NUM!")
    whole, point, decimals = f"{abs(exact).scaleb(2 * percent):f}".partition(".")
    parts = SHOWN.fullmatch(shown.replace("%", "") if percent else shown)
    before, digits, after = parts.groups() if parts else ("", "", "")
    whole = whole.zfill(len(digits) if digits.startswith("0") else 0)
    figure = f"{'-' * (exact < 0)}{whole}{point}{decimals}{'%' * percent}"
    return TYPED + (words(before) + figure + words(after)).strip()


def error(shown: str) -> str:
    return TYPED + "#" + re.sub(r'[\s"]', "", shown).lstrip("#")


def moment(value: datetime, shows_time: bool) -> str:
    """A date alone is the start of the game's day, which may not be midnight."""
    written = (value + timedelta(seconds=0.5)).isoformat(" ", "seconds")
    return TYPED + (written if shows_time else written.removesuffix(" 00:00:00"))


def clock(seconds: float, shows_time_of_day: bool) -> str:
    """A time or a length. One that shows as the time of day 1:30 stays as ambiguous as it looks."""
    whole, fraction = divmod(round(abs(seconds) * 1000), 1000)
    written = f"{'-' * (seconds < 0)}{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}"
    if fraction:
        written += f".{fraction:03}"
    return TYPED + (written.removesuffix(":00") if shows_time_of_day else written)


def too_many_rows(tab: str) -> Refusal:
    return Refusal(f'tab "{tab}" has more than {MAX_ROWS} rows, which is the limit of a sheet')


def filled_rows(xml: IO[bytes], row_end: bytes, value: re.Pattern[bytes]) -> Counter[str]:
    """How many rows hold a value, many times quicker than parsing tells.

    They are counted by tab in an .ods file, and otherwise under the empty name.
    """
    counts: Counter[str] = Counter()
    name, rest = "", b""
    while chunk := xml.read(1 << 22):
        *rows, rest = (rest[-65536:] + chunk).split(row_end)
        for row in rows:
            for start in TAB_START.findall(row):
                name = start.decode()
            counts[name] += value.search(row) is not None
    return counts


class Grid:
    """Rows and columns count from 1, and rows are added in order."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.hidden_rows = 0
        self._rows: dict[int, list[str]] = {}
        self._merges: list[tuple[int, int, int, int]] = []
        self._size = 0

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > MAX_BYTES:
            raise Refusal(f'tab "{self.name}" has more than {MAX_BYTES} bytes')

    def add(self, row: int, cells: dict[int, str], hidden: bool, repeats: int = 1) -> None:
        """Add a row's filled cells, by their columns."""
        if not cells:
            return
        if len(self._rows) + repeats > MAX_FILLED_ROWS or row + repeats - 1 > LAST_ROW:
            raise too_many_rows(self.name)
        if max(cells) > MAX_COLUMNS:
            raise Refusal(
                f"{self.name}!{letters(max(cells))}{row} has a value, but a sheet ends at column "
                f"{letters(MAX_COLUMNS)}; move it to another tab"
            )
        line = [cells.get(column, "") for column in range(1, max(cells) + 1)]
        self._grow(repeats * (sum(map(len, line)) + len(line)))
        self.hidden_rows += hidden * repeats
        for offset in range(repeats):
            self._rows[row + offset] = line.copy()

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self._merges.append((top, left, bottom, min(right, MAX_COLUMNS)))

    def _fill_merges(self) -> None:
        """A merged value counts in each of its rows, but only in its first column."""
        numbers = sorted(self._rows)
        for top, left, bottom, right in self._merges:
            shown = "".join(self._rows.get(top, [])[left - 1 : left])
            for row in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
                line = self._rows[row]
                self._grow(len(shown) + 2 * (right - left + 1))
                line += [""] * (right - len(line))
                for place in range(left - 1, right):
                    if place == left - 1 and line[place] in ("", shown):
                        line[place] = shown
                    elif shown or line[place]:
                        line[place] = MERGED_UP if place == left - 1 else MERGED_LEFT

    def as_csv(self) -> bytes:
        """With tabs, since commas would have the server presume a decimal point in text."""
        self._fill_merges()
        width = max(map(len, self._rows.values()), default=0)
        parts = ["\ufeffsep=\t"]
        last = 0
        for row, line in sorted(self._rows.items()):
            parts.append("\n" * (row - last) + "\t".join(line) + "\t" * (width - len(line)))
            last = row
        return "".join([*parts, "\n"]).encode()
