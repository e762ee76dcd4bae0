"""The arguments of game_rules_report."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from datetime import date
from pathlib import Path

from ..sheets.command import Parser, encoding, filled
from ..sheets.output import Failure, Misuse, run_as, show

HELP = """\
game_rules_report draws a game's economy as one HTML file, which opens offline.

Usage:
  game_rules_report simulate PATH...    play plans under the draft and under the
                                        live rules, and check their limits
  game_rules_report economy [PATH...]   draw the real game, with any plans laid
                                        over it

A PATH is a plan in a .json file, a workbook, or a folder of those and of CSV
files.  A tab or CSV file with a name such as "plan daily" is a plan.  simulate
plays any sheets among them as if they were imported; the draft stays as it is.

Options:
  -o, --output FILE  the page; by default report.html
      --csv FILE     write the figures too
      --plan NAME    play only this plan; may be repeated
      --players N    for each plan; by default 200
      --seed N       by default 0
  -j, --jobs N       how many connections play at once; by default 4
      --encoding NAME
                     of the CSV files that have no byte order mark
      --days N       how many to play or to draw; by default 30, or as many as
                     the limits need

Options of economy:
      --until DATE   the last UTC day, as in 2030-06-30; by default today
      --mode KEY     count only this mode; by default all together

It connects as psql does, so PGHOST, PGPORT, PGDATABASE, PGUSER, PGPASSWORD and
PGSERVICE apply.  The role needs the access level designer, and for economy also
support.

Exit status:
  0  done, and every limit holds
  1  a plan or the rules were refused
  2  wrong arguments, or a file or folder that cannot be used
  3  the database could not be reached, or failed the command
  4  the page was written, and a limit is broken"""

MAX_PLAYERS = 10_000
MAX_DAYS = 3660
MAX_JOBS = 64


class BrokenLimit(Failure):
    status = 4


def whole(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return int(text)

    return number


def day(text: str) -> date:
    try:
        if (given := date.fromisoformat(text)).year in range(1970, 9000):
            return given
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("needs a date such as 2030-06-30")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("action", nargs="?")
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("-h", "-?", "--help", action="store_true")
    parser.add_argument("-o", "--output", type=Path, default="report.html")
    parser.add_argument("--csv", type=Path)
    parser.add_argument("--plan", type=filled, action="append", default=[])
    parser.add_argument("--players", type=whole(1, MAX_PLAYERS), default=200)
    parser.add_argument("--days", type=whole(1, MAX_DAYS))
    parser.add_argument("--seed", type=whole(0, 2**31 - 1), default=0)
    parser.add_argument("-j", "--jobs", type=whole(1, MAX_JOBS), default=4)
    parser.add_argument("--encoding", type=encoding)
    parser.add_argument("--until", type=day)
    parser.add_argument("--mode", type=filled)

    options = parser.parse_intermixed_args(arguments)
    if options.help:
        return options
    if options.action not in ("simulate", "economy"):
        parser.error("the command is simulate or economy")
    if not options.paths and (options.action == "simulate" or options.plan):
        parser.error("name a plan, or a workbook or folder that has one")
    if options.action == "simulate" and (options.until or options.mode):
        parser.error("only economy takes --until and --mode")
    if options.output.suffix.lower() not in (".html", ".htm"):
        parser.error("the name of the page must end in .html")
    if options.csv and options.csv.suffix.lower() != ".csv":
        parser.error("the name of the figures must end in .csv")
    for file in options.output, options.csv:
        if file and not file.parent.is_dir():
            raise Misuse(f"cannot write {file}: there is no folder {file.parent}")
    if options.csv and {options.csv.resolve(), options.csv.resolve().parent} & {
        path.resolve() for path in options.paths
    }:
        raise Misuse(f"{options.csv} would be read as a sheet; write the figures elsewhere")
    return options


def run(arguments: list[str]) -> None:
    options = parse(arguments)
    if options.help:
        return show(HELP)

    # Imported late, so that the help works and a missing library gets a message.
    from . import economy, simulation

    page = simulation.report(options) if options.action == "simulate" else economy.report(options)
    page.write(options.output, options.csv)
    show("\n".join([*page.summary, f"Wrote {options.output}."]))
    if page.broken:
        raise BrokenLimit("\n".join(page.broken))


def main() -> int:
    return run_as("game_rules_report", "psycopg 3, openpyxl and matplotlib", run)
