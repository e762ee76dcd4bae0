"""Values to and from JSON, with no digit lost."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timezone
from decimal import Decimal
from typing import Any
from uuid import UUID

from . import catalogue
from .errors import bad_argument

NOT_STORABLE = re.compile("[\0\ud800-\udfff]")
DECODER = json.JSONDecoder(parse_float=Decimal)


def encode(value: object, name: str) -> str:
    """Write an argument, which an error calls by this name. No value is dropped or changed."""
    if isinstance(value, str) and NOT_STORABLE.search(value):
        raise bad_argument(name, "has a NUL or half a character")
    if value is None or isinstance(value, (str, int)):
        return json.dumps(value)
    if isinstance(value, (float, Decimal)):
        if not (value.is_finite() if isinstance(value, Decimal) else abs(value) < 2**53):
            raise bad_argument(name, f"has {value}, which is not exact; use an int")
        return str(value).removesuffix(".0")
    if isinstance(value, datetime) and value.utcoffset() is None:
        raise bad_argument(name, "has a time without a time zone")
    if isinstance(value, (date, UUID)):
        return f'"{value.isoformat() if isinstance(value, date) else value}"'
    if isinstance(value, Mapping):
        members = (f"{encode(str(k), name)}:{encode(v, name)}" for k, v in value.items())
        return f"{{{','.join(members)}}}"
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return f"[{','.join(encode(element, name) for element in value)}]"
    raise TypeError(f"{name} is or holds a {type(value).__name__}")


def parse(text: str | bytes | None) -> Any:
    # A database in SQL_ASCII gives bytes.
    return DECODER.decode(text.decode() if isinstance(text, bytes) else text or "null")


def to_time(text: str) -> datetime:
    if text.endswith("infinity") or text[4] != "-":  # The year has five digits or more.
        return (datetime.min if text[0] == "-" else datetime.max).replace(tzinfo=timezone.utc)
    return datetime.strptime(text, f"%Y-%m-%dT%H:%M:%S{'.%f' if '.' in text else ''}%z")


def convert(type: str, value: Any, changed: Any = None) -> Any:
    """The type is PostgreSQL's, or that with [] for a list or {} for a dict of such values."""
    if value is None or type == "void":
        return None
    if type.endswith("[]"):
        return [convert(type[:-2], element, changed) for element in value]
    if type.endswith("{}"):
        return {key: convert(type[:-2], member) for key, member in value.items()}
    if type in catalogue.COLUMNS:
        row = {key: convert(of, value.get(key)) for key, of in catalogue.COLUMNS[type].items()}
        if "replayed" in row:
            row["changed"] = changed or {}
        return getattr(catalogue, type.title().replace("_", ""))(**row)
    if type == "timestamptz":
        return to_time(value)
    if type == "date":
        return date.fromisoformat(value)
    return Decimal(value) if type == "numeric" else value
