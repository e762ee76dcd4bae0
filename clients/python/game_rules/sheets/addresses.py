"""Putting the address of a workbook's cell, such as loot_entries!D14, in the server's messages."""

from __future__ import annotations

import re
from typing import Any

from .database import Connection, value
from .names import letters, renaming, squashed, tab_in_address
from .sources import Source

PROBLEM = re.compile(r"(\w+)(?:, row (.+?))?(?:(?:,|:) column (\S+(?: and \S+)*))?: (.*)")


class Addresses:
    def __init__(
        self, connection: Connection, sources: dict[str, Source], sheets: list[str]
    ) -> None:
        self.connection = connection
        self.sources = sources
        self.sheets = sheets
        self.places: dict[str, Any] = {}

    def locate(self, source: Source) -> Any:
        if source.sheet not in self.places:
            query = "SELECT game_rules.locate_cells(%s, %b)"
            places = value(self.connection, query, source.sheet, source.csv)
            places["columns"] = {squashed(name): n for name, n in places["columns"].items()}
            self.places[source.sheet] = places
        return self.places[source.sheet]

    def cell(self, source: Source, row: str | None, column: str | None, by_key: bool) -> str | None:
        """Such as D14, or A14 where there is no column, or None if the tab has no such row."""
        if row is None:
            return None
        if not by_key and column and re.fullmatch("[A-Z]{1,2}", column):
            if squashed(column) not in self.locate(source)["columns"]:
                return column + row
        places = self.locate(source)
        number = places["rows"].get(row) if by_key else row
        place = places["columns"].get(squashed((column or "").split(" and ")[0]))
        if places["value_column"]:
            number, place = place or (None if by_key else row), places["value_column"]
        if number is None:
            return None
        return f"{letters(place or 1)}{number}"

    def add_to(self, line: str, by_key: bool) -> str:
        """A problem of a cell names its row by number, and one of the rules by key."""
        if line.endswith(": there is no such sheet"):
            return f"{line}; name the file {renaming(line.rpartition(':')[0], self.sheets)}"
        problem = PROBLEM.fullmatch(line)
        source = self.sources.get(problem[1]) if problem else None
        if problem is None or source is None or source.tab is None:
            return line
        _, row, column, cause = problem.groups()
        if by_key and row is None and column is not None:
            row = source.sheet  # which is the key of a sheet's only row
        cell = self.cell(source, row, column, by_key)
        if cell is None:
            return line
        tab = tab_in_address(source.tab)
        if any(other.file != source.file for other in self.sources.values()):
            tab = f"[{source.file}]{tab}"
        names = [row if by_key and row != source.sheet else None, column]
        if cell == f"{column}{row}":
            names = []
        said = ", ".join(filter(None, names))
        return f"{tab}!{cell} ({said}): {cause}" if said else f"{tab}!{cell}: {cause}"
