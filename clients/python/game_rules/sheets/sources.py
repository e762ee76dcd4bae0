"""Finding the sheets, and the plans of game_rules_report, in a workbook or a folder."""

from __future__ import annotations

import codecs
import csv
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import ods_read
from .grid import MAX_BYTES, Grid
from .names import is_set_aside, nearly_named, plan_named, renaming, sheet_named
from .output import Failure, Misuse, Refusal, say

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".xltx", ".fods", ".numbers")

# A workbook is a ZIP archive. Ordinary ones unpack to less than 100 times their size.
MAX_UNPACKED_BYTES = 1024 * 1024 * 1024
MAX_GROWTH = 200
SMALL_BYTES = 16 * 1024 * 1024

# UTF-32 comes first, since one of its marks starts like one of UTF-16.
MARKS = {
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "UTF-8": (codecs.BOM_UTF8,),
}


@dataclass
class Source:
    sheet: str
    file: str
    tab: str | None  # in a workbook
    csv: bytes

    def __str__(self) -> str:
        return self.file if self.tab is None else f'tab "{self.tab}" of {self.file}'

    def rows(self) -> list[list[str]]:
        """The cells of a plan. Those of a sheet are read by the server."""
        text = self.csv.decode("utf-8-sig")
        declared = re.match(r"sep=(.)\r?\n", text)
        header = re.search(r"(?i)\bpart\"? *([,;\t])", text)
        delimiter = (declared or header or ",,")[1]
        csv.field_size_limit(len(text) + 1)
        lines = io.StringIO(text[declared.end() if declared else 0 :], newline="")
        return list(csv.reader(lines, delimiter=delimiter))


def is_ignored(name: str) -> bool:
    """Hidden files, Excel's lock files, and the copies that export keeps."""
    return name.startswith((".", "~$")) or name.endswith(".bak")


def may_hold_sheets(path: Path) -> bool:
    return path.suffix.lower() in (".csv", *WORKBOOKS, *OTHER_WORKBOOKS)


def files_at(path: Path) -> list[Path]:
    if path.is_file() and may_hold_sheets(path):
        if is_set_aside(path.name):
            raise Misuse(f"{path} is skipped, as its name starts with #; rename it")
        return [path]
    if not path.exists():
        raise Misuse(f"{path} does not exist; name a workbook or a folder that does")
    if not path.is_dir():
        raise Misuse(f"{path} is not a folder, nor an .xlsx or .ods workbook")
    files = sorted(file for file in path.iterdir() if not is_ignored(file.name))
    if not any(may_hold_sheets(file) and not is_set_aside(file.name) for file in files):
        raise Misuse(f"{path} has no .csv files and no workbooks")
    return files


def check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(max(path.stat().st_size * MAX_GROWTH, SMALL_BYTES), MAX_UNPACKED_BYTES):
        raise Refusal(
            f"{path.name} unpacks to {unpacked} bytes, and the limits are {MAX_UNPACKED_BYTES} "
            f"bytes and {MAX_GROWTH} times its size"
        )


def read_workbook(path: Path, wanted: Callable[[str], bool]) -> Iterator[Grid]:
    check_size(path)
    if path.suffix.lower() == ".ods":
        return ods_read.read(path, wanted)

    # openpyxl takes longer to load than most folders take to publish.
    from . import xlsx_read

    return xlsx_read.read(path, wanted)


class Collector:
    """Gathers the sheets of several files, and all that is wrong with those files."""

    def __init__(self, sheets: list[str], encoding: str | None, plans: list[Source] | None) -> None:
        self.sheets = sheets
        self.plans = plans  # or None to pass them over
        self.encoding = encoding or "UTF-8"
        self.sources: dict[str, Source] = {}
        self.problems: list[str] = []

    def is_plan(self, name: str) -> bool:
        return plan_named(name) is not None and sheet_named(name, self.sheets) is None

    def keep(self, source: Source) -> None:
        if self.plans is not None and self.is_plan(source.tab or source.file):
            return self.plans.append(source)
        first = self.sources.setdefault(source.sheet, source)
        if first is not source:
            self.problems.append(
                f"the sheet {source.sheet} is given twice, as {first} and as {source}; "
                "remove one, or start its name with #"
            )

    def add_csv(self, path: Path) -> None:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path.name} has more than {MAX_BYTES} bytes")
        content = path.read_bytes()
        encoding = next((e for e in MARKS if content.startswith(MARKS[e])), self.encoding)
        try:
            content = content.decode(encoding).encode("utf-8-sig")
        except UnicodeError as error:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Refusal(
                f"{path.name}: line {line} is not {encoding}; hand the workbook itself to this "
                "command, save the sheet as CSV UTF-8, or name its encoding with --encoding"
            ) from None

        # The server refuses a name that is no sheet, along with the problems of the cells.
        name = os.fsencode(path.name).decode(errors="replace")
        self.keep(Source(sheet_named(name, self.sheets) or name, path.name, None, content))

    def add_tab(self, path: Path, tab: Grid) -> None:
        source = Source(sheet_named(tab.name, self.sheets) or "", path.name, tab.name, tab.as_csv())
        if tab.hidden_rows:
            say(f"{source} has hidden rows ({tab.hidden_rows}), which count like the others")
        self.keep(source)

    def add_workbook(self, path: Path) -> None:
        skipped: list[str] = []
        plans: list[str] = []
        before = len(self.sources), len(self.problems)

        def wanted(name: str) -> bool:
            if is_set_aside(name):
                skipped.append(name)
            elif sheet_named(name, self.sheets):
                return True
            elif plan_named(name):
                plans.append(name)
                return self.plans is not None
            elif meant := nearly_named(name, self.sheets):
                self.problems.append(
                    f'tab "{name}" of {path.name} nearly names a sheet; call it {meant}, '
                    "or start its name with # if it is your own"
                )
            else:
                skipped.append(name)
            return False

        try:
            for tab in read_workbook(path, wanted):
                self.add_tab(path, tab)
        except (Failure, ImportError, PermissionError, FileNotFoundError):
            raise
        except Exception as error:  # A damaged file can make its parsers raise anything.
            raise Refusal(
                f"{path.name} is damaged, has a password, or is no {path.suffix} workbook "
                f"({error}); open it in a spreadsheet and save it again"
            ) from None
        if skipped:
            say(f"skipping your own tabs of {path.name}: {', '.join(skipped)}")
        if not plans and before == (len(self.sources), len(self.problems)):
            raise Refusal(
                f"{path.name} has no tab that names a sheet; "
                f"name the tab {renaming(path.name, self.sheets)}"
            )

    def add_folder(self, path: Path) -> None:
        """It may hold old copies as well as edits, so it is neither read nor passed over."""
        for file in path.rglob("*"):
            passed = self.is_plan(file.name) or any(map(is_ignored, file.relative_to(path).parts))
            if may_hold_sheets(file) and not passed:
                raise Refusal(
                    f"the subfolder {path.name} has {file.name}, but subfolders are not read; "
                    "move its files up, or start its name with # if they are no part of the rules"
                )

    def add(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if is_set_aside(path.name):
            say(f"skipping {path.name}")
        elif suffix in OTHER_WORKBOOKS:
            raise Refusal(
                f"{path.name} is a kind of workbook that is not read; save it as .xlsx or .ods, "
                "or start its name with # if it is no part of the rules"
            )
        elif path.is_dir():
            self.add_folder(path)
        elif suffix == ".csv":
            if self.plans is not None or not self.is_plan(path.name):
                self.add_csv(path)
        elif suffix in WORKBOOKS:
            self.add_workbook(path)
        elif sheet := sheet_named(re.sub(r"[\s\d]*(\..*)?$", "", path.name), self.sheets):
            say(f"skipping {path.name}: it is no workbook or CSV file; name it {sheet}.csv")


def read(
    files: list[Path], sheets: list[str], encoding: str | None, plans: list[Source] | None = None
) -> dict[str, Source]:
    """The sheets. The plans are added to their list, if there is one."""
    collector = Collector(sheets, encoding, plans)
    for file in files:
        try:
            collector.add(file)
        except Refusal as refusal:
            collector.problems.append(str(refusal))
    if collector.problems:
        raise Refusal("\n".join(collector.problems))
    if not collector.sources and plans is None:
        raise Refusal("there are only plans here, and no sheets")
    return collector.sources
