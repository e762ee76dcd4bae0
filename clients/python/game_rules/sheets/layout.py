"""How the sheets look in a workbook, whatever its format."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import Literal, Union

from .catalogue import Column, Sheet
from .grid import TYPED
from .output import Refusal

Value = Union[str, bool, Decimal, date, None]
Format = Literal["text", "percent", "general"]

HEADER_COLOUR = "DDE5F0"
REQUIRED_COLOUR = "B7C9E6"
PERCENT_PLACES = 7

# What a spreadsheet can hold
MAX_DIGITS = 15
MAX_CHARACTERS = 32767

# Drop-downs reach this far below the last row.
SPARE_ROWS = 1000


@dataclass
class Heading:
    column: Column
    note: str
    format: Format
    width: int = 0  # in characters
    keys: tuple[str, int, int] | None = None  # the tab, column and last row of those that it offers

    @property
    def is_numeric(self) -> bool:
        return self.column.base_type in ("smallint", "integer", "bigint", "numeric")

    @property
    def side(self) -> str:
        """Where the header and the cells are aligned."""
        return "right" if self.is_numeric else "left"

    @property
    def choices(self) -> list[str]:
        return ["TRUE", "FALSE"] if self.column.type == "bool" else self.column.choices


@dataclass
class Tab:
    name: str
    headings: list[Heading]
    rows: list[list[Value]]

    @property
    def last_row(self) -> int:
        return len(self.rows) + SPARE_ROWS


def without_guard(cell: str, column: Column) -> str:
    """Drop an apostrophe that only keeps a CSV file's cell from becoming a formula or a number."""
    if column.type == "key":
        needless = re.fullmatch(r"'(?!0$)(.*\d.*|-+\w.*|true)", cell, re.IGNORECASE)
    else:
        needless = re.fullmatch(r"'[=+@-][^\r]*[\w!-,.-~]", cell)
    return cell[1:] if needless else cell


def typed(cell: str, heading: Heading, dates: dict[str, date]) -> Value:
    column = heading.column
    if cell == "":
        return None
    if column.type == "bool":
        return cell == "true"
    if column.type == "timestamptz":
        return dates.get(cell, cell)
    if not heading.is_numeric:
        return without_guard(cell, column)
    number = Decimal(cell.lstrip("x"))
    return number if len(number.as_tuple().digits) <= MAX_DIGITS else cell


def heading_of(sheet: Sheet, name: str) -> Heading:
    attribute = Column(
        name.lstrip("'"), "int8", "bigint", "An attribute. Empty for none.", False, []
    )
    column = next((column for column in sheet.columns if column.name == name), attribute)
    note = column.description + ("\nRequired." if column.required else "")
    if column.type == "timestamptz":
        note += "\nIn the game's time zone. A date alone is the start of the game's day."
    if column is sheet.columns[0]:
        note += f"\n\n{sheet.name}: {sheet.description}"
    if column.type in ("chance", "ratio"):
        return Heading(column, note, "percent")

    # A bundle is left general, since a cell that is formatted as text calculates no formula.
    return Heading(column, note, "text" if column.base_type == "text" else "general")


def tab_of(sheet: Sheet) -> Tab:
    csv.field_size_limit(len(sheet.csv) + 1)
    lines = csv.reader(io.StringIO(sheet.csv, newline=""))
    names = next(lines)

    # The attributes end a CSV file, but here they follow the required columns, to be in view.
    own = len(sheet.columns)
    split = max((n + 1 for n, column in enumerate(sheet.columns) if column.required), default=1)
    order = [*range(split), *range(own, len(names)), *range(split, own)]
    headings = [heading_of(sheet, names[place]) for place in order]
    rows = [[typed(line[n], h, sheet.dates) for n, h in zip(order, headings)] for line in lines]
    for place, heading in enumerate(headings):
        longest = max((len(str(row[place] or "")) for row in rows), default=0)
        if longest > MAX_CHARACTERS:
            raise Refusal(
                f"{sheet.name} has more text in a cell of {heading.column.name} than a workbook "
                "holds; export to a folder"
            )
        least = {"jsonb": 24, "timestamp with time zone": 16, "text": 14}
        longest = max(longest, least.get(heading.column.base_type, 6))
        heading.width = min(max(longest + 4, len(heading.column.name) + 4), 50)
    return Tab(sheet.name, headings, rows)


def tab_of_plan(name: str, rows: list[list[str]]) -> Tab:
    """A plan's values in their old cells. All but plain numbers are text, which means the same."""

    def plain(cell: str) -> Value:
        is_number = re.fullmatch(TYPED + r"(0|[1-9]\d*)(\.\d+)?", cell)
        return Decimal(cell[1:]) if is_number else cell.removeprefix(TYPED) or None

    headings = []
    for cells in zip_longest(*rows, fillvalue=""):
        column = Column(cells[0].removeprefix(TYPED), "text", "text", "", False, [])
        width = min(max(map(len, cells)) + 4, 50)
        headings.append(Heading(column, "A plan, for game_rules_report.", "general", width))
    return Tab(name, headings, [[plain(cell) for cell in row] for row in rows[1:]])


def lay_out(sheets: list[Sheet]) -> list[Tab]:
    tabs = [tab_of(sheet) for sheet in sheets]
    keys = {
        tab.name: (tab.name, place + 1, tab.last_row)
        for tab in tabs
        for place, heading in enumerate(tab.headings)
        if heading.column.name == "key"
    }
    for tab in tabs:
        for heading in tab.headings:
            heading.keys = keys.get(heading.column.refers_to or "")
    return tabs
