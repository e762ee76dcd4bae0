"""A plan as a tab or CSV file, with a row for each setting, call, goal and limit.

The column "part" says which of those a row is. "what" has a setting's value, a call or a measure,
and "which" a call's first argument or a measure's key. Any other column is the member of its name.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import psycopg

from ..sheets import grid
from ..sheets.database import Connection, value
from ..sheets.grid import MERGED_LEFT, MERGED_UP, NOT_CALCULATED, TYPED
from ..sheets.names import letters, plan_named, tab_in_address
from ..sheets.output import Refusal
from ..sheets.sources import Source
from .plans import MAX_BYTES, Plan, parse_json

ARGUMENTS = """
SELECT proname::text, name, type::regtype::text
FROM pg_proc, unnest(proargnames, proargtypes::oid[]) WITH ORDINALITY a (name, type, place)
WHERE pronamespace = 'game_rules'::regnamespace AND 'request_id' = ANY (proargnames)
    AND type IS NOT NULL AND name !~ 'character_ids?$|^(request|sender)_id$'
ORDER BY place"""

# For each call, the types of its arguments in order
Calls = dict[str, dict[str, str]]

SETTINGS = ("name", "starts_on", "sessions", "days", "chance", "rounds")
LISTS = {"start": "start", "play": "play", "goal": "goals", "limit": "limits"}
REQUIREMENTS = ("requires", "requires_below")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
SECONDS = {"s": 1, "sec": 1, "min": 60, "h": 3600, "hour": 3600, "day": 86400}


def calls_of(connection: Connection) -> Calls:
    calls: Calls = {}
    for call, name, kind in connection.execute(ARGUMENTS):
        calls.setdefault(call, {})[name] = kind
    return calls


def word(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.lower())


def words(cell: str) -> list[str]:
    return re.split(r"\s*[,;\n]\s*", cell)


def number(cell: str) -> int | float:
    if re.fullmatch(r"-?[1-9]\d{0,2}([,\s]\d{3})+", cell):
        cell = re.sub(r"[,\s]", "", cell)
    if not (parts := re.fullmatch(r"(-?\d{1,30}(?:[.,]\d+)?)\s?(%?)", cell)):
        raise ValueError(f'"{cell}" is no number')
    exact = Decimal(parts[1].replace(",", ".")).scaleb(-2 if parts[2] else 0)
    return int(exact) if exact == int(exact) else float(exact)


def truth(cell: str) -> bool:
    if cell.lower() not in (*TRUTHS, "0", "1"):
        raise ValueError(f'"{cell}" is not yes or no')
    return TRUTHS.get(cell.lower(), cell == "1")


def seconds(cell: str) -> int | float:
    if clock := re.fullmatch(r"(\d+):(\d\d):(\d\d)", cell):
        return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3])
    length = re.fullmatch(rf"(.*\d)\s*({'|'.join(SECONDS)})s?", cell)
    return number(length[1]) * SECONDS[length[2]] if length else number(cell)


def bundle(connection: Connection, member: str, cell: str) -> Any:
    """The server reads it as a cell of custom_actions, in an import that is rolled back."""
    column = member if member in REQUIREMENTS else "cost"
    sheet = f"\ufeffsep=\t\nkey\t{column}\na\t{grid.text(cell)}\n"
    try:
        with connection.transaction(force_rollback=True):
            connection.execute(
                "SELECT game_rules.import_csv('custom_actions', %s)", [sheet.encode()]
            )
            return value(connection, f"SELECT {column} FROM game_rules_draft.custom_actions")
    except psycopg.Error as error:
        if error.diag.constraint_name != "invalid_sheet":
            raise
        raise ValueError((error.diag.message_detail or "").partition(": ")[2]) from None


def pick(cell: str) -> Any:
    """A name, several, * for any, or rules such as "worn = yes, lowest = level"."""
    if cell == "*":
        return {}
    if "=" not in cell:
        return words(cell) if len(words(cell)) > 1 else cell
    rules = dict(re.findall(r"(\w+)\s*=\s*([^\s,;=]+)", cell))
    if len(rules) != len(words(cell)) or len(rules) != cell.count("="):
        raise ValueError(f'"{cell}" is no pick such as worn = yes, lowest = level')
    return {name.lower(): TRUTHS.get(given.lower(), given) for name, given in rules.items()}


READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("times", "per_day", "chance", "rounds", "day", "at_least", "at_most"), number),
    **dict.fromkeys(("name", "key", "days", "reason", "note"), str),
    **dict.fromkeys(("call", "measure", "statistic"), word),
    "pause": seconds,
    "sessions": words,
}
TYPE_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("integer", "bigint", "numeric"), number),
    "boolean": truth,
    "text[]": words,
}


def value_of(connection: Connection, member: str, kind: str, cell: str) -> Any:
    """Raises ValueError with the cause."""
    text = cell.removeprefix(TYPED)
    if cell == NOT_CALCULATED:
        raise ValueError("the formula was never calculated; save the workbook in a spreadsheet")
    if cell in (MERGED_LEFT, MERGED_UP):
        raise ValueError("the cell is merged into another; unmerge them")
    if cell.startswith(TYPED + "#"):
        raise ValueError(f"the formula gives the error {text}")
    if member == "starts_on":
        return text.removesuffix(" 00:00:00")
    if re.fullmatch(TYPED + r"\d{4}-\d\d-\d\d", cell):
        raise ValueError(
            "the spreadsheet has made this a date; format it as text and type it again"
        )
    reader = READERS[member] if member in READERS else TYPE_READERS.get(kind, pick)
    if reader is not str and text.startswith(("{", "[")):
        return parse_json(text)
    if member in REQUIREMENTS or kind == "jsonb":
        return bundle(connection, member, text)
    if member not in READERS and (text == "*" or "=" in text):
        return pick(text)
    if reader is number and member != "chance" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
        raise ValueError(f'"{cell}" is ambiguous; write it without a mark for thousands')
    return reader(text)


class Reader:
    def __init__(self, source: Source, connection: Connection) -> None:
        self.source = source
        self.connection = connection
        self.calls = calls_of(connection)
        self.body: dict[str, Any] = {}
        self.problems: list[str] = []
        self.cells: dict[str, list[tuple[str, str, str]]] = {}  # by place: address, member, text

    def cell(self, row: int, column: int) -> str:
        tab = tab_in_address(self.source.tab or self.source.file)
        return f"{tab}!{letters(column + 1)}{row}"

    def address(self, place: str, cause: str) -> str:
        """The cell whose text or member the cause quotes, or else the row's first."""
        settings = [cell for setting in SETTINGS for cell in self.cells.get(setting, [])]
        cells = self.cells.get(place) or [(str(self.source), "", ""), *settings]
        for quoted in re.findall(r'"([^"]+)"', cause) + re.findall(r"^\w+", cause):
            for address, member, text in cells:
                if quoted in (member, text, *re.split(r"[\s,;=+]+", text)):
                    return address
        return cells[0][0]

    def add(self, row: int, header: list[str], line: list[str]) -> None:
        cells = dict(zip(header, line))  # noqa: B905
        part, types = word(cells.get("part", "")), self.calls.get(word(cells.get("what", "")), {})
        if part in SETTINGS and part not in self.body:
            place, members, names = part, self.body, {"what": part}
        elif part in LISTS:
            members = {}
            self.body.setdefault(LISTS[part], []).append(members)
            place = f"{LISTS[part]}[{len(self.body[LISTS[part]])}]"
            names = {"what": "measure", "which": "key"}
            if part in ("start", "play"):
                first = next(iter(types), "reason")
                names = {"what": "call", "which": "which" if first == "reason" else first}
        else:
            cause = f"must be one of {', '.join([*LISTS, *SETTINGS])}"
            cause = f"{part} is given twice" if part in SETTINGS else cause
            return self.problems.append(f"{self.cell(row, header.index('part'))}: {cause}")

        if not cells.get("what"):
            self.problems.append(f"{self.cell(row, header.index('what'))}: needs a value")
        for column, cell in enumerate(line):
            heading = header[column] if column < len(header) else ""
            if not cell or re.fullmatch(r"part|notes?|comments?|remarks|#.*", heading):
                continue
            member, address = names.get(heading, heading), self.cell(row, column)
            self.cells.setdefault(place, []).append((address, member, cell.removeprefix(TYPED)))
            try:
                if not heading:
                    raise ValueError("the column has no heading")
                if member in members or (part in SETTINGS and heading != "what"):
                    raise ValueError(f"{member} is given twice, or does not belong in this row")
                members[member] = value_of(self.connection, member, types.get(member, ""), cell)
            except ValueError as cause:
                self.problems.append(f"{address}: {cause}")


def read(source: Source, connection: Connection) -> Plan:
    if len(source.csv) > MAX_BYTES:
        raise Refusal(f"{source} has more than {MAX_BYTES} bytes, which is the limit of a plan")
    reader, header = Reader(source, connection), None
    for row, cells in enumerate(source.rows(), 1):
        line = [cell.strip().removeprefix("'") for cell in cells]
        if header is None:
            header = list(map(word, line)) if {"part", "what"} <= set(map(word, line)) else None
        elif not next(filter(None, line), "#").startswith(("#", "//")):
            reader.add(row, header, line)
    if header is None:
        raise Refusal(
            f"{source} has no header with the columns part and what; "
            "start its name with # if it is no plan"
        )
    if reader.problems:
        raise Refusal("\n".join(reader.problems))
    name = reader.body.get("name") or plan_named(source.tab or source.file) or ""
    return Plan(name, reader.body, reader.address)
