"""Writing an .xlsx workbook."""

from __future__ import annotations

import re
from datetime import date, datetime
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from .layout import HEADER_COLOUR, PERCENT_PLACES, REQUIRED_COLOUR, Heading, Tab, Value
from .names import letters

FORMATS = {"text": "@", "percent": f"0.0{'#' * (PERCENT_PLACES - 1)}%", "general": "General"}

# Without a format of its own, LibreOffice shows a truth as 0 or 1.
TYPE_FORMATS = {bool: '"TRUE";"TRUE";"FALSE"', date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm"}

ALIGNMENTS = {side: Alignment(horizontal=side, indent=1) for side in ("left", "right")}

# What XML cannot hold, and an underscore that would pass for the start of its escape
TO_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def cell_of(sheet: Any, value: Value, heading: Heading) -> Any:
    if value is None:
        return None
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, TO_ESCAPE.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        cell.data_type = "s"  # and so never a formula or an error
    else:
        cell = WriteOnlyCell(sheet, value)
    cell.number_format = TYPE_FORMATS.get(type(value), FORMATS[heading.format])
    cell.alignment = ALIGNMENTS[heading.side]
    return cell


def header_of(sheet: Any, heading: Heading) -> Any:
    cell = cell_of(sheet, heading.column.name, heading)
    cell.font = Font(name="Calibri", size=11, bold=True)
    cell.fill = PatternFill("solid", REQUIRED_COLOUR if heading.column.required else HEADER_COLOUR)
    cell.comment = Comment(
        heading.note, "game_rules", width=360, height=60 + len(heading.note) // 2
    )
    return cell


def offered(heading: Heading) -> str | None:
    """The formula of a column's drop-down, if it has one."""
    if heading.keys is not None:
        tab, column, last_row = heading.keys
        return f"{tab}!${letters(column)}$2:${letters(column)}${last_row}"
    return f'"{",".join(heading.choices)}"' if heading.choices else None


def add_tab(workbook: Any, tab: Tab) -> None:
    sheet = workbook.create_sheet(tab.name)
    sheet.freeze_panes = "B2"
    for place, heading in enumerate(tab.headings):
        column = letters(place + 1)
        sheet.column_dimensions[column].width = heading.width
        sheet.column_dimensions[column].number_format = FORMATS[heading.format]
        sheet.column_dimensions[column].alignment = ALIGNMENTS[heading.side]
        if formula := offered(heading):
            # It offers, and leaves refusing to the server.
            choice = DataValidation("list", formula, allow_blank=True, showErrorMessage=False)
            choice.add(f"{column}2:{column}{tab.last_row}")
            sheet.data_validations.append(choice)

    sheet.append([header_of(sheet, heading) for heading in tab.headings])
    for row in tab.rows:
        sheet.append([cell_of(sheet, *cell) for cell in zip(row, tab.headings)])


def write(tabs: list[Tab], file: IO[bytes]) -> None:
    workbook = Workbook(write_only=True)
    for tab in tabs:
        add_tab(workbook, tab)
    workbook.save(file)
