"""What a command prints, and how it ends."""

from __future__ import annotations

import io
import signal
import sys
from collections.abc import Callable, Sequence

program = ""  # the command that is running


class Failure(Exception):
    """The database could not be reached, or failed the command."""

    status = 3


class Misuse(Failure):
    """The arguments are wrong, or a file or folder cannot be used."""

    status = 2


class Refusal(Failure):
    """The files, the rules or the time were refused."""

    status = 1


def wrong_arguments(cause: str) -> Misuse:
    return Misuse(f"{cause}; see {program} --help")


def show(text: str) -> None:
    print(text, flush=True)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def say(text: str) -> None:
    for line in text.splitlines():
        warn(f"{program}: {line}")


def show_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns. A long cell widens only its own row."""
    widths = [min(max(map(len, column)), 60) for column in zip(header, *rows)]
    lines = [
        " " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip()
        for row in (header, *rows)
    ]
    lines.insert(1, "+".join("-" * (width + 2) for width in widths))
    show("\n".join([title, *lines, ""]))


def run_as(name: str, libraries: str, command: Callable[[list[str]], None]) -> int:
    """Run a command with the program's arguments, and return its exit status."""
    global program
    program = name
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        command(sys.argv[1:])
    except Failure as failure:
        say(str(failure))
        return failure.status
    except ImportError as error:
        say(f"{error}; install the libraries {libraries} for {sys.executable}")
        return Failure.status
    except OSError as error:
        say(f"cannot use {error.filename or 'a file'}: {error.strerror or error}")
        return Misuse.status
    except KeyboardInterrupt:
        return 130
    return 0
