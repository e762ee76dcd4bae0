#!/usr/bin/python3
"""Keep a copy of the journal in an SQLite file, and print each new entry.

    feed.py FILE

docs/feed.md makes the slot and the publication.  PGHOST, PGDATABASE, PGUSER and
the like say where the game is.  Stop the program at any time, and start it again:
it goes on where it was.
"""

import json
import sqlite3
import sys
import time
from typing import Any

import psycopg

# Peeking leaves the changes in the slot.  It returns whole transactions.
#
# A message is "M", 1 byte of flags, 8 of position, the prefix, a zero, 4 bytes of
# length, and the content in the database's encoding.  This makes "prefix content"
# of ours, and NULL of all else.
PEEK = r"""
    SELECT lsn::text,
        CASE WHEN substr(data, 1, 2) = '\x4d01' AND substr(data, 11, 11) = 'game_rules.'
        THEN convert_from(
            overlay(substr(data, 11), ' ', position('\x00' IN substr(data, 11)), 5),
            getdatabaseencoding()) END
    FROM pg_logical_slot_peek_binary_changes('game_feed', %s, 1000,
        'proto_version', '1', 'publication_names', 'game_feed', 'messages', 'true')
"""
ADVANCE = "SELECT pg_replication_slot_advance('game_feed', %s)"

SCHEMA = """
    CREATE TABLE IF NOT EXISTS entries (
        character_id TEXT, seq INTEGER, entry TEXT, PRIMARY KEY (character_id, seq))
"""

# The game cannot correct what it has pruned, so follow each trade and party here.
BLANK = """
    WITH RECURSIVE shared (character_id, seq) AS (
        SELECT character_id, seq FROM entries
        WHERE :character_id IN (character_id, json_extract(entry, '$.counterparty'))
        UNION
        SELECT json_extract(entry, '$.counterparty'),
            json_extract(entry, '$.counterparty_seq')
        FROM shared JOIN entries USING (character_id, seq))
    UPDATE entries SET entry = json_set(entry, '$.reason', NULL,
        '$.counterparty', nullif(json_extract(entry, '$.counterparty'), :character_id))
    WHERE (character_id, seq) IN shared AND (json_extract(entry, '$.reason') IS NOT NULL
        OR json_extract(entry, '$.counterparty') = :character_id)
"""


def handle(copy: sqlite3.Connection, prefix: str, text: str) -> None:
    """After a crash a message can come again, so doing this twice does no harm."""
    message = json.loads(text)

    if prefix == "game_rules.erasure":
        copy.execute(BLANK, message)
        copy.execute("DELETE FROM entries WHERE character_id = :character_id", message)
    elif prefix == "game_rules.old_entry":
        row = (message["character_id"], message["seq"], text)
        copy.execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", row)
    elif prefix == "game_rules.entry":
        row = (message["character_id"], message["seq"], text)
        if copy.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", row).rowcount:
            print(text, flush=True)


def take_batch(game: psycopg.Connection[Any], copy: sqlite3.Connection) -> bool:
    """Returns whether there was anything to take."""
    [(end,)] = game.execute("SELECT pg_current_wal_flush_lsn()::text")
    changes = game.execute(PEEK, (end,)).fetchall()

    with copy:
        for _, message in changes:
            if message is not None:
                handle(copy, *message.split(" ", 1))

    # Only now that the copy is committed may the server forget.  The slot moves
    # on even if nothing came, or the server would keep all its WAL for it.
    game.execute(ADVANCE, (changes[-1][0] if changes else end,))
    return bool(changes)


def main() -> int:
    if len(sys.argv) != 2:
        print("usage: feed.py FILE", file=sys.stderr)
        return 2

    copy = sqlite3.connect(sys.argv[1])
    copy.execute(SCHEMA)
    while True:
        try:
            with psycopg.connect(autocommit=True, client_encoding="UTF8") as game:
                while True:
                    if not take_batch(game, copy):
                        time.sleep(0.5)
        except psycopg.OperationalError as error:
            print(f"trying again: {error}", file=sys.stderr)
            time.sleep(1)


if __name__ == "__main__":
    sys.exit(main())
