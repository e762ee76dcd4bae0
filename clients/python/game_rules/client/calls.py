"""A call: its arguments, the statement that makes a try of it, and what its rows mean."""

from __future__ import annotations

import os
import re
import time
from typing import Any
from uuid import UUID

from .catalogue import SIGNATURES
from .errors import Fault
from .values import convert, encode, parse

NAMES_CHARACTERS = re.compile("character_ids?$|^sender_id$")
ERROR_MEMBERS = ("message", "sqlstate", "reason", "details", "hint")
RUN_BATCH = """SELECT result::text, changed::text, error::text
    FROM game_rules.run_batch(%s) ORDER BY call_number"""
SET_TIMEOUT = """SELECT set_config('statement_timeout', '{0}ms', true)
    WHERE current_setting('statement_timeout')::interval NOT BETWEEN '1ms' AND '{0}ms';"""


def new_request_id() -> str:
    """A UUID of version 7, whose time lets the server refuse one that it may have forgotten."""
    bits = bytearray((time.time_ns() // 1_000_000).to_bytes(6, "big") + os.urandom(10))
    bits[6] = 0x70 | bits[6] & 0x0F
    bits[8] = 0x80 | bits[8] & 0x3F
    return str(UUID(bytes=bytes(bits)))


def as_text(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [as_text(element) for element in value]
    return str(value) if isinstance(value, UUID) or type(value) is int else value


class Call:
    def __init__(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> None:
        signature = SIGNATURES[name]
        takes: dict[str, str] = signature["takes"]
        given = {**dict(zip(takes, values)), **named}  # noqa: B905

        for key, value in given.items():
            given[key] = as_text(value) if takes[key].startswith("text") else value
        if "request_id" in takes and given.get("request_id") is None:
            given["request_id"] = new_request_id()

        self.name = name
        self.returns: str = signature["returns"]
        self.request_id: str | None = given.get("request_id")
        self.is_action = signature["kind"] == "action"
        self.writes = signature["kind"] != "read"

        # It can be sent again when nobody knows what became of a try.
        self.repeatable = not self.writes or self.request_id is not None

        # Those among whose calls it keeps its place.
        self.characters = {
            character
            for key, value in given.items()
            if self.writes and NAMES_CHARACTERS.search(key)
            for character in (value if isinstance(value, list) else [value])
            if isinstance(character, str)
        }
        self.types = {key: takes[key] for key in given}
        self.members = ",".join(f'"{key}":{encode(value, key)}' for key, value in given.items())


def statement(calls: list[Call]) -> tuple[str, list[str]]:
    """The SQL and its parameters for one try of several actions, or of any one call."""
    first = calls[0]
    if first.is_action:
        entries = ",".join(f'{{"call":"{call.name}",{call.members}}}' for call in calls)
        return RUN_BATCH, [f"[{entries}]"]

    # Arguments and results travel as JSON, as in a batch, whatever a connection's settings are.
    columns = ",".join(f'"{key}" {type}' for key, type in first.types.items()) or "nothing text"
    passed = ",".join(f'"{key}" => a."{key}"' for key in first.types)
    sql = f"""SELECT to_json(r)::text
        FROM jsonb_to_record(%s) a({columns}), game_rules."{first.name}"({passed}) r"""
    return sql, [f"{{{first.members}}}"]


def limited_statement(calls: list[Call], seconds: float) -> tuple[str, list[str]]:
    """The same, after a statement that makes the server give up on it when we do.

    It would not notice that we hang up, so the pool's size would not bound its work.
    """
    sql, values = statement(calls)
    return SET_TIMEOUT.format(min(int(seconds * 1000) + 1, 2**31 - 1)) + sql, values


def outcomes(calls: list[Call], rows: list[tuple[Any, ...]]) -> list[Any]:
    """Each call's result, or its Fault."""
    first = calls[0]
    if not first.is_action:
        values = [parse(text) for (text,) in rows]
        return [convert(first.returns, values if first.returns.endswith("[]") else values[0])]

    found = []
    for place, call in enumerate(calls):
        result, changed, error = map(parse, rows[place])
        if error:
            # A router gives an error of one shard's statement to each of its calls.
            fields = {key: error[key] for key in ERROR_MEMBERS if error.get(key) is not None}
            found.append(Fault(**fields, shared=len(calls) > 1 and "reason" not in fields))
        else:
            found.append(convert(call.returns, result, convert("character_change{}", changed)))
    return found
