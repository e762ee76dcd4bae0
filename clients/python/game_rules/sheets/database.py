"""The connection, and the exit status of each of its errors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

from . import output
from .output import Failure, Refusal, warn

Connection = psycopg.Connection[tuple[Any, ...]]

REFUSALS = ("RG012", "RG013")

NO_EXTENSION = "this database has no game_rules; check PGDATABASE"
NOT_UPDATED = "this needs ALTER EXTENSION game_rules UPDATE"
ADVICE = {
    "3F000": NO_EXTENSION,
    "42P01": NO_EXTENSION,
    "42883": NOT_UPDATED,
    "RG001": f"{NOT_UPDATED}, or for a new game SELECT game_rules.init_empty()",
}


def describe(error: psycopg.Error) -> str:
    """An error as psql shows it."""
    if error.diag.message_primary is None:
        return str(error).strip()
    parts = {
        "ERROR": error.diag.message_primary,
        "DETAIL": error.diag.message_detail,
        "HINT": error.diag.message_hint,
    }
    return "\n".join(f"{label}:  {text}" for label, text in parts.items() if text)


@contextmanager
def connect(levels: str = "level designer") -> Iterator[Connection]:
    """Connect by the PG* variables. A database's error becomes a Failure."""
    try:
        with psycopg.connect(
            autocommit=True,
            prepare_threshold=None,
            client_encoding="UTF8",
            fallback_application_name=output.program,
        ) as connection:
            yield connection
    except psycopg.Error as error:
        warn(describe(error))
        kind = Refusal if error.sqlstate in REFUSALS else Failure
        advice = {**ADVICE, "42501": f"the role needs the access {levels}; check PGUSER"}
        raise kind(advice.get(error.sqlstate or "", "")) from None


def use_game_zone(connection: Connection) -> None:
    """For the rest of the transaction. A zone that does not exist is a problem of the rules."""
    with suppress(psycopg.DataError), connection.transaction():
        connection.execute(
            "SELECT set_config('TimeZone', time_zone, true) FROM game_rules_draft.settings"
        )


def value(connection: Connection, query: str, *arguments: object) -> Any:
    """The first value of a query that has a row."""
    return connection.execute(query, arguments or None).fetchall()[0][0]
