"""Reading an .xlsx workbook, a row at a time."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from . import grid
from .grid import Grid

ESCAPE = re.compile("_x(005F|00[01][0-9A-F]|FFF[EF])_")
LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|am/pm')
VALUE = re.compile(rb"<v>|<is>")


class Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's public readers give a formula or its value, and merged cells only in memory."""

    # A program that cannot calculate saves 0 for each formula, and asks for a calculation.
    awaits_calculation = False

    def parse_cell(self, element: Element) -> Any:
        cell = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            saved = element.findtext(VALUE_TAG)
            is_text = element.get("t") in ("str", "inlineStr")
            if (not saved and not is_text) or (saved == "0" and self.awaits_calculation):
                cell["data_type"] = "f"
        return cell


def number_reader(number_format: str, epoch: Any) -> Callable[[float], str]:
    """Only its format says whether a number is a percentage, a date or a time."""
    shown = LITERALS.sub("", number_format.lower()).split(";")[0]
    if not is_date_format(shown) and "[" not in shown:
        return lambda value: grid.number(value, "%" in shown)
    if "d" not in shown and "y" not in shown and (":" in shown or "[" in shown):
        return lambda value: grid.clock(value * 86400, "h" in shown, "s" in shown)
    return lambda value: (
        grid.moment(from_excel(value, epoch), "h" in shown)
        if 1 <= value < 2_900_000
        else grid.number(value, False)
    )


def read_tab(sheet: Any, awaits_calculation: bool) -> Grid:
    @lru_cache(maxsize=None)
    def reader_of(style: int) -> Callable[[float], str]:
        styled = ReadOnlyCell(sheet, 1, 1, None, style_id=style or 0)
        return number_reader(styled.number_format, sheet.parent.epoch)

    def content(cell: dict[str, Any]) -> str:
        kind, value = cell["data_type"], cell["value"]
        if kind == "f":
            return grid.NOT_CALCULATED
        if kind == "e":
            return grid.error(value or "")
        if value is None:
            return ""
        if kind == "n":
            return reader_of(cell["style_id"])(value)
        return grid.text(ESCAPE.sub(lambda m: chr(int(m[1], 16)), str(value)))

    tab = Grid(sheet.title)
    with sheet._get_source() as xml:
        if grid.count_filled_rows(xml, b"</row>", VALUE) > grid.MAX_FILLED_ROWS:
            raise grid.too_many_rows(tab.name)
    with sheet._get_source() as xml:
        parser = Parser(xml, sheet._shared_strings, data_only=True)
        parser.awaits_calculation = awaits_calculation
        for row, cells in parser.parse():
            hidden = parser.row_dimensions.pop(str(row), {}).get("hidden") in ("1", "true")
            tab.add(row, {c["column"]: held for c in cells if (held := content(c))}, hidden)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else []:
        tab.merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col)
    return tab


def read(path: Path, wanted: Callable[[str], bool]) -> Iterator[Grid]:
    # It warns of what it would lose if it saved the workbook.
    warnings.filterwarnings("ignore", module="openpyxl")
    reader = ExcelReader(path, read_only=True, data_only=True, keep_links=False)
    with closing(reader.archive):
        reader.read()
        properties = reader.archive.read(reader.parser.workbook_part_name)
        awaits_calculation = re.search(rb'fullCalcOnLoad="(1|true)"', properties) is not None
        for sheet in reader.wb.worksheets:
            if wanted(sheet.title):
                yield read_tab(sheet, awaits_calculation)
