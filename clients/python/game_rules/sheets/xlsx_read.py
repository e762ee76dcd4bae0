"""Reading an .xlsx workbook, a row at a time."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from . import grid
from .grid import Grid

ESCAPE = re.compile("_x(005F|00[01][0-9A-F]|FFF[EF])_")
LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|am/pm')
TOKENS = re.compile(r'"([^"]*)"|\\(.)|([_*].|\[[^\]]*\])|General|[#?]+|@', re.IGNORECASE)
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


def sample(number_format: str) -> str:
    """How a format shows zero, as far as its words and leading zeros go."""

    def shown(token: re.Match[str]) -> str:
        quoted, escaped, unseen = token.groups()
        return quoted or escaped or ("" if unseen or quoted == "" else "0")

    zeros = re.sub(r"#[#,]*(?=0)", "", number_format)
    return TOKENS.sub(shown, zeros).split(";")[0]


def number_reader(number_format: str, epoch: Any) -> Callable[[float], str]:
    """Only its format says whether a number is a percentage, a date or a time."""
    codes = LITERALS.sub("", number_format.lower()).split(";")[0]
    if not is_date_format(codes) and "[" not in codes:
        # The k of 0,"k" only stands for the digits that the format leaves out.
        shown = "" if re.search(r"[0#?],(?![0#?])", codes) else sample(number_format)
        return lambda value: grid.number(value, "%" in codes, shown)
    if "d" not in codes and "y" not in codes and (":" in codes or "[" in codes):
        is_time_of_day = "h" in codes and "s" not in codes and "[" not in codes
        return lambda value: grid.clock(value * 86400, is_time_of_day)
    return lambda value: (
        grid.moment(from_excel(value, epoch), "h" in codes)
        if 1 <= value < 2_900_000
        else grid.number(value)
    )


class Workbook:
    """It reads only the parts that the wanted tabs need, and the shared texts last."""

    def __init__(self, path: Path) -> None:
        self.reader = ExcelReader(path, read_only=True, data_only=True, keep_links=False)
        self.archive = self.reader.archive
        self.reader.read_manifest()
        self.reader.read_workbook()
        apply_stylesheet(self.archive, self.reader.wb)
        properties = self.archive.read(self.reader.parser.workbook_part_name)
        self.awaits_calculation = re.search(rb'fullCalcOnLoad="(1|true)"', properties) is not None
        self.number_readers: dict[int, Callable[[float], str]] = {}
        self.texts: list[str] = []

    def read_texts(self) -> None:
        """openpyxl's own reader drops the escape of an underscore, so that _x000A_ is ambiguous."""
        if part := self.reader.package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as xml:
                for _, element in iterparse(xml):
                    if element.tag.endswith("}si"):
                        self.texts.append(Text.from_tree(element).content)
                        element.clear()

    def number(self, value: float, style: int) -> str:
        if style not in self.number_readers:
            book = self.reader.wb
            styled = ReadOnlyCell(SimpleNamespace(parent=book), 1, 1, None, style_id=style)
            self.number_readers[style] = number_reader(styled.number_format, book.epoch)
        return self.number_readers[style](value)

    def content(self, cell: dict[str, Any]) -> str:
        kind, value = cell["data_type"], cell["value"]
        if kind == "f":
            return grid.NOT_CALCULATED
        if kind == "e":
            return grid.error(value or "")
        if value is None:
            return ""
        if kind == "n":
            return self.number(value, cell["style_id"] or 0)
        return grid.text(ESCAPE.sub(lambda m: chr(int(m[1], 16)), str(value)))

    def read_tab(self, name: str, part: str) -> Grid:
        tab = Grid(name)
        with self.archive.open(part) as xml:
            parser = Parser(xml, self.texts, data_only=True)
            parser.awaits_calculation = self.awaits_calculation
            for row, cells in parser.parse():
                hidden = parser.row_dimensions.pop(str(row), {}).get("hidden") in ("1", "true")
                filled = {c["column"]: held for c in cells if (held := self.content(c))}
                tab.add(row, filled, hidden)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else []:
            tab.merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col)
        return tab


def read(path: Path, wanted: Callable[[str], bool]) -> Iterator[Grid]:
    # openpyxl warns of what it would lose if it saved the workbook.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = Workbook(path)
    with book.archive:
        found = book.reader.parser.find_sheets()
        tabs = [(tab.name, part.target) for tab, part in found if wanted(tab.name)]
        for name, part in tabs:
            with book.archive.open(part) as xml:
                if grid.filled_rows(xml, b"</row>", VALUE)[""] > grid.MAX_FILLED_ROWS:
                    raise grid.too_many_rows(name)
        book.read_texts()
        for name, part in tabs:
            yield book.read_tab(name, part)
