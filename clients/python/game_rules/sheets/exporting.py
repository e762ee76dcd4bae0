"""The commands new and export."""

from __future__ import annotations

import io
from itertools import count
from pathlib import Path

from . import catalogue, ods_write
from .catalogue import Sheet
from .database import connect
from .layout import Tab, lay_out, tab_of_plan
from .names import sheet_named
from .output import Misuse, say, show, wrong_arguments
from .sources import OTHER_WORKBOOKS, WORKBOOKS, Collector, Source, read_workbook


def plans_in(path: Path, sheets: list[str]) -> list[Tab]:
    """No database holds a workbook's plans, so they go from the old workbook to the new."""
    plans: list[Source] = []
    if path.is_file():
        try:
            for tab in read_workbook(path, Collector(sheets, None, plans).is_plan):
                plans.append(Source("", path.name, tab.name, tab.as_csv()))
        except Exception as error:  # A damaged file can make its parsers raise anything.
            say(f"cannot look for plans in the old {path.name}: {error}")
    return [tab_of_plan(plan.tab or "", plan.rows()) for plan in plans]


def workbook_of(tabs: list[Tab], suffix: str) -> bytes:
    workbook = io.BytesIO()
    if suffix == ".ods":
        ods_write.write(tabs, workbook)
    else:
        from . import xlsx_write  # which is slow to load

        xlsx_write.write(tabs, workbook)
    return workbook.getvalue()


def install(path: Path, content: bytes) -> None:
    """Write a file, and lose nothing that was there."""
    if path.exists():
        if path.read_bytes() == content:
            return
        copies = (path.with_name(f"{path.name}.{n}.bak") for n in count(1))
        copy = next(copy for copy in copies if not copy.exists())
        path.rename(copy)
        say(f"{path} differed, and is kept as {copy}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def choose(sheets: list[Sheet], added: list[str]) -> list[Sheet]:
    """The sheets that have rows, and those that are asked for."""
    names = [sheet.name for sheet in sheets]
    for name in added:
        if sheet_named(name, names) is None:
            raise wrong_arguments(f'there is no sheet "{name}" among {", ".join(names)}')
    wanted = {sheet_named(name, names) for name in added}
    return [s for s in sheets if s.name in wanted or s.csv.count("\n") > 1] or sheets


def write(path: Path, sheets: list[Sheet], added: list[str] | None) -> int:
    """Write a workbook or a folder, and count its sheets. With None, all sheets are added."""
    suffix = path.suffix.lower()
    chosen = sheets if added is None else choose(sheets, added)
    if suffix in (".xlsx", ".ods"):
        plans = plans_in(path, [sheet.name for sheet in sheets])
        install(path, workbook_of(lay_out(chosen) + plans, suffix))
        return len(chosen)
    if suffix in (*WORKBOOKS, *OTHER_WORKBOOKS, ".csv"):
        raise Misuse(f"cannot write {path}: name an .xlsx or .ods workbook, or a folder")
    for sheet in sheets:
        # Without the byte order mark, Excel would not take the file for UTF-8.
        install(path / Path(f"{sheet.name}.csv").name, sheet.csv.encode("utf-8-sig"))
    return len(sheets)


def new(path: Path, added: list[str] | None) -> None:
    if path.is_dir() and any(not file.name.startswith(".") for file in path.iterdir()):
        raise Misuse(f"{path} is not empty")
    if path.is_file():
        raise Misuse(f"{path} exists already")
    sheets = catalogue.of_new_game()
    written = write(path, sheets, added)
    show(f"Wrote {written} sheets. Fill those that the game needs, and publish {path}.")
    if written < len(sheets):
        show(f"There are {len(sheets) - written} more, which --with or --all would add.")


def export(path: Path, added: list[str] | None) -> None:
    with connect() as connection, connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        sheets = catalogue.of_draft(connection)
        catalogue.add_dates(connection, sheets)
    catalogue.arrange(sheets)
    show(f"Exported {write(path, sheets, added)} sheets.")
