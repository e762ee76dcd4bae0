"""The arguments of game_rules_sheets."""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import NoReturn

from .output import run_as, show, wrong_arguments

HELP = """\
game_rules_sheets moves the rules of a game between a database and spreadsheets.

Usage:
  game_rules_sheets new PATH       write the least game; needs no database
  game_rules_sheets export PATH    write the draft
  game_rules_sheets check PATH     show what publish would change, the odds and
                                   forecasts that move, and whatever would stop
                                   it; keep nothing
  game_rules_sheets publish PATH   publish the changes, all or nothing

PATH is an .xlsx or .ods workbook with a tab for each sheet, or a folder.  new
and export fill a folder with CSV files; check and publish read its CSV files
and workbooks.  A sheet that is not there keeps its rows in the draft.  When
export replaces a file that differs, it keeps the old one as NAME.N.bak.

Options of new and export, whose workbook has only the sheets with rows:
      --with SHEET,...  add these sheets
      --all             add every sheet

Options of check and publish:
  -m, --note TEXT   why the rules change; by default, the name of PATH
      --at TIME     take effect then, by default now; the year comes first, as in
                    "2030-06-01 18:00", which is in the game's time zone, or
                    "2030-06-01 18:00+02" or "2030-06-01 18:00 Europe/Paris"
      --hotfix      take effect now, and carry the changes into every version
                    that is scheduled
      --encoding NAME
                    of the CSV files that have no byte order mark, such as
                    Windows-1250 or CP932; by default UTF-8

It connects as psql does, so PGHOST, PGPORT, PGDATABASE, PGUSER, PGPASSWORD and
PGSERVICE apply.  The role needs the access level designer.

Exit status:
  0  done, or nothing to publish
  1  the files, the rules or the time were refused; nothing has changed
  2  wrong arguments, or a file or folder that cannot be used
  3  the database could not be reached, or failed the command"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise wrong_arguments(message)


def filled(value: str) -> str:
    """An empty time, as from an unset variable, must not mean now."""
    if not value:
        raise argparse.ArgumentTypeError("needs a value")
    if re.search("[\ud800-\udfff]", value):
        raise argparse.ArgumentTypeError("is not text in the terminal's encoding")
    return value


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f'there is no encoding "{name}"') from None
    return name


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("action", nargs="?")
    parser.add_argument("path", nargs="?")
    parser.add_argument("-h", "-?", "--help", action="store_true")
    parser.add_argument("--with", dest="sheets", type=filled, action="append", default=[])
    parser.add_argument("--all", action="store_true")
    parser.add_argument("-m", "--note", type=filled)
    parser.add_argument("--at", type=filled)
    parser.add_argument("--hotfix", action="store_true")
    parser.add_argument("--encoding", type=encoding)

    # A note may start with a dash, which argparse takes only after an equals sign.
    words = iter(arguments)
    options = parser.parse_intermixed_args(
        [f"--note={next(words, '')}" if w in ("-m", "--note") else w for w in words]
    )
    if options.help:
        return options
    if options.action in ("new", "export"):
        if options.note or options.at or options.hotfix or options.encoding:
            parser.error(f"{options.action} takes no options but --with and --all")
    elif options.action not in ("check", "publish"):
        parser.error("the command is new, export, check or publish")
    elif options.sheets or options.all:
        parser.error("only new and export take --with and --all")
    elif options.at and options.hotfix:
        parser.error("a hotfix takes effect now, so it takes no --at")
    if not options.path:
        parser.error(f"{options.action} needs a workbook or a folder")
    return options


def run(arguments: list[str]) -> None:
    options = parse(arguments)
    if options.help:
        return show(HELP)

    # Imported late, so that the help works and a missing library gets a message.
    from . import exporting, publishing

    path = Path(options.path)
    if options.action in ("new", "export"):
        added = [name for names in options.sheets for name in names.split(",")]
        write = exporting.new if options.action == "new" else exporting.export
        write(path, None if options.all else added)
    else:
        keep = options.action == "publish"
        request = publishing.Request(keep, options.note, options.at, options.hotfix)
        publishing.run(path, options.encoding, request)


def main() -> int:
    return run_as("game_rules_sheets", "psycopg 3 and openpyxl", run)
