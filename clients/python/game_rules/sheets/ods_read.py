"""Reading an .ods workbook, a row at a time.

The libraries for this either hold the whole document in memory, or read an error as an empty cell.
"""

from __future__ import annotations

import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from . import grid
from .grid import Grid

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
BREAKS = {TEXT + "tab": "\t", TEXT + "line-break": "\n"}
MAX_SPACES = 1000


def text_of(element: Element) -> str:
    if element.tag == TEXT + "s":
        return " " * min(int(element.get(TEXT + "c", 1)), MAX_SPACES)
    inner = "".join(text_of(child) + (child.tail or "") for child in element)
    return BREAKS.get(element.tag, element.text or "") + inner


def seconds_of(duration: str) -> float:
    parts = DURATION.fullmatch(duration)
    if parts is None:
        raise ValueError(f"{duration} is no duration")
    seconds = sum(float(n) * unit for n, unit in zip(parts.groups("0")[1:], (86400, 3600, 60, 1)))
    return -seconds if parts[1] else seconds


def content(cell: Element) -> str:
    kind = cell.get(CALC + "value-type") or cell.get(OFFICE + "value-type")
    if kind == "boolean":
        return grid.text(cell.attrib[OFFICE + "boolean-value"])

    lines = [text_of(child) for child in cell if child.tag == TEXT + "p"]
    shown = "\n".join(lines)
    if kind in ("float", "currency", "percentage"):
        value = cell.attrib[OFFICE + "value"]

        # The k of 5k for 5000 only stands for the digits that the format leaves out.
        is_short = 10 ** sum(map(str.isdigit, shown[:100])) <= abs(float(value))
        return grid.number(
            value, kind == "percentage", "" if is_short or kind == "currency" else shown
        )
    if kind == "error":
        return grid.error(shown)
    if kind == "date":
        moment = datetime.fromisoformat(cell.attrib[OFFICE + "date-value"][:19])
        return grid.moment(moment, ":" in shown)
    if kind == "time":
        seconds = seconds_of(cell.attrib[OFFICE + "time-value"])
        figures = [int(figure) for figure in re.findall(r"\d+", shown)]
        is_time_of_day = len(figures) == 2 and figures[0] < 24 and figures[1] == seconds // 60 % 60
        return grid.clock(seconds, is_time_of_day)
    if kind is None and not lines and TABLE + "formula" in cell.attrib:
        return grid.NOT_CALCULATED
    return grid.text(cell.get(OFFICE + "string-value") or shown)


def add_row(tab: Grid, number: int, row: Element) -> int:
    """Returns how many rows the element stands for."""
    cells: dict[int, str] = {}
    column = 1
    for cell in row:
        repeats = int(cell.get(TABLE + "number-columns-repeated", 1))
        if held := content(cell):
            for offset in range(min(repeats, grid.MAX_COLUMNS + 1)):
                cells[column + offset] = held
        height = int(cell.get(TABLE + "number-rows-spanned", 1))
        width = int(cell.get(TABLE + "number-columns-spanned", 1))
        if height > 1 or width > 1:
            tab.merge(number, column, number + height - 1, column + width - 1)
        column += repeats
    repeats = int(row.get(TABLE + "number-rows-repeated", 1))
    tab.add(number, cells, row.get(TABLE + "visibility", "visible") != "visible", repeats)
    return repeats


def read(path: Path, wanted: Callable[[str], bool]) -> Iterator[Grid]:
    tab = None
    number = 1
    with zipfile.ZipFile(path) as archive, archive.open("content.xml") as xml:
        filled = grid.filled_rows(xml, b"</table:table-row>", re.compile(b"value-type"))
        xml.seek(0)
        for event, element in iterparse(xml, ("start", "end")):
            if element.tag == TABLE + "table-row" and event == "end":
                if tab is not None:
                    number += add_row(tab, number, element)
                element.clear()
            elif element.tag == TABLE + "table" and event == "start":
                name = element.get(TABLE + "name", "")
                tab, number = Grid(name) if wanted(name) else None, 1
                if tab is not None and filled[name] > grid.MAX_FILLED_ROWS:
                    raise grid.too_many_rows(name)
            elif element.tag == TABLE + "table" and tab is not None:
                yield tab
