#!/usr/bin/python3
"""One tap of "Enhance", charged once however often it has to be sent.

    enhance.py CHARACTER ITEM

PGHOST, PGDATABASE, PGUSER and the like say where the game is.  The exit status
is 0 for a result, 1 for a refusal, 2 for wrong arguments and 3 for a failure.
"""

import sys
import time
import uuid
from typing import NamedTuple

import psycopg
from psycopg.rows import class_row

TRIES = 5

ENHANCE = """
    SELECT outcome, new_enhancement_level, replayed
    FROM game_rules.enhance_item(%s, %s, request_id => %s)
"""


class Result(NamedTuple):
    outcome: str
    new_enhancement_level: int
    replayed: bool


def send(character: str, item: str, request_id: str) -> Result:
    # With autocommit, the one statement is the whole transaction.
    with psycopg.connect(autocommit=True) as connection:
        cursor = connection.cursor(row_factory=class_row(Result))
        [result] = cursor.execute(ENHANCE, (character, item, request_id))
        return result


def is_transient(error: psycopg.OperationalError) -> bool:
    """Was it a conflict, or a connection that was lost or that the server ended?"""
    state = error.sqlstate
    return state is None or state.startswith(("40001", "40P01", "08", "57P"))


def enhance(character: str, item: str) -> Result:
    # Made once for the tap, and not for each try: by this the database knows a repeat.
    request_id = str(uuid.uuid4())

    for tries in range(1, TRIES):
        try:
            return send(character, item, request_id)
        except psycopg.OperationalError as error:
            if not is_transient(error):
                raise
        time.sleep(0.05 * 2**tries)
    return send(character, item, request_id)


def main() -> int:
    if len(sys.argv) != 3:
        print("usage: enhance.py CHARACTER ITEM", file=sys.stderr)
        return 2

    try:
        result = enhance(sys.argv[1], sys.argv[2])
    except psycopg.Error as error:
        if error.sqlstate and error.sqlstate.startswith("RG"):
            message = error.diag.message_primary
            print(f"refused with {error.sqlstate}: {message}", file=sys.stderr)
            return 1
        # If the connection was lost, the tap may have counted all the same.
        print(f"failed: {error}", file=sys.stderr)
        return 3

    note = " (replayed)" if result.replayed else ""
    print(f"{result.outcome}: +{result.new_enhancement_level}{note}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
