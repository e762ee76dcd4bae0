"""Print the generated part of a client, from a database with the extension.

Usage: python3 -B generate.py typescript | python
"""

import json
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

import psycopg
from catalogue import Catalogue, Field, Function, read_catalogue

NOTICE = 'Generated from the extension by "make docs". Do not edit.'

# For each shape, its type in TypeScript and in Python. Any other is passed as text.
ARGUMENTS = {
    "text": ("string", "str"),
    "id": ("Id", "Id"),
    "boolean": ("boolean", "bool"),
    "integer": ("Whole", "Whole"),
    "bigint": ("Whole", "Whole"),
    "numeric": ("number | string", "float | Decimal | str"),
    "timestamptz": ("Date | string", "datetime"),
    "date": ("string", "date"),
    "jsonb": ("JsonInput", "Any"),
    "bundle": ("Amounts", "Mapping[str, Whole]"),
}
RESULTS = {
    "text": ("string", "str"),
    "boolean": ("boolean", "bool"),
    "integer": ("number", "int"),
    "bigint": ("bigint", "int"),
    "numeric": ("string", "Decimal"),
    "timestamptz": ("Date", "datetime"),
    "date": ("string", "date"),
    "jsonb": ("Json", "Any"),
    "bundle": ("Bundle", "dict[str, int]"),
    "goods": ("Goods", "dict[str, Any]"),
    "void": ("void", "None"),
}


def class_name(row: str) -> str:
    return row.title().replace("_", "")


def wrapped(text: str, first: str, others: str) -> str:
    return textwrap.fill(
        text,
        100,
        initial_indent=first,
        subsequent_indent=others,
        break_on_hyphens=False,
    )


class Writer:
    column: int
    null: str
    containers: dict[str, tuple[str, str]]  # As an argument, and as a result.

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def lines(self) -> Iterator[str]:
        raise NotImplementedError

    def type_of(self, field: Field, is_result: bool = True) -> str:
        shape = field.shape.rstrip("[]{}")
        known = RESULTS if is_result else ARGUMENTS
        name = known.get(shape, known["text"])[self.column]

        if shape in self.catalogue.rows:
            name = class_name(shape)
        null = f" | {self.null}" * field.nullable
        if field.shape.endswith("{}"):
            return self.containers["{}"][is_result].format(name + null)
        if field.shape.endswith("[]"):
            name = self.containers["[]"][is_result].format(name)
        return name if name in ("Any", "Json") else name + null

    def tables(self) -> dict[str, dict[str, Any]]:
        return {
            "SIGNATURES": {f.name: f.signature() for f in self.catalogue.functions},
            "COLUMNS": {
                row.name: {column.name: column.type for column in row.columns}
                for row in self.catalogue.rows.values()
            },
            "ERROR_CODES": self.catalogue.error_codes,
        }

    def table(self, entries: dict[str, Any], indent: str) -> str:
        lines = (f'{indent}"{key}": {json.dumps(v)},\n' for key, v in entries.items())
        return f"{{\n{''.join(lines)}}}"


class TypeScript(Writer):
    column = 0
    null = "null"
    containers = {"[]": ("readonly {}[]", "{}[]"), "{}": ("", "Record<string, {}>")}

    def comment(self, text: str, indent: str) -> str:
        text = text.replace("*/", "*\\/")
        return wrapped(f"/** {text} */", indent, f"{indent} * ")

    def union(self, name: str, members: list[str]) -> str:
        listed = " | ".join(f"'{member}'" for member in members)
        return wrapped(f"export type {name} = {listed};", "", "  ") + "\n"

    def method(self, function: Function) -> Iterator[str]:
        result = self.type_of(function.result)
        if function.kind == "action":
            row = result.removesuffix("[]")
            result = result.replace(row, f"Applied<{row}>")

        yield self.comment(function.comment, "  ")
        if not function.arguments:
            yield f"  {function.name}: () => Promise<{result}>;"
            return
        yield f"  {function.name}: (args{'' if function.required else '?'}: {{"
        for place, field in enumerate(function.arguments):
            mark = "?" * (place >= function.required)
            yield f"    {field.name}{mark}: {self.type_of(field, False)};"
        yield f"  }}) => Promise<{result}>;"

    def lines(self) -> Iterator[str]:
        functions = self.catalogue.functions

        yield f"// {NOTICE}"
        yield "import type {"
        yield "  Amounts, Bundle, Goods, Id, Json, JsonInput, Signature, Whole,"
        yield "} from './types.js';\n"
        yield self.union("Reason", self.catalogue.reasons)
        yield self.union(
            "ActionName", [f.name for f in functions if f.kind == "action"]
        )
        yield "/** An action's result, with what it changed for each character. */"
        yield "export type Applied<Result> ="
        yield "  Result & { changed: Record<string, CharacterChange> };\n"
        for row in self.catalogue.rows.values():
            yield self.comment(row.comment, "")
            yield f"export interface {class_name(row.name)} {{"
            yield from (f"  {c.name}: {self.type_of(c)};" for c in row.columns)
            yield "}\n"

        yield "export interface Methods {"
        for function in functions:
            yield from self.method(function)
        yield "}"

        types = ["Signature", "Record<string, string>", "[string, number]"]
        for (name, entries), type in zip(self.tables().items(), types, strict=True):
            table = self.table(entries, "  ")
            yield f"\nexport const {name}: Record<string, {type}> = {table};"


class Python(Writer):
    column = 1
    null = "None"
    containers = {"[]": ("Sequence[{}]", "list[{}]"), "{}": ("", "dict[str, {}]")}
    header = f'''\
        """{NOTICE}"""

        # fmt: off
        # ruff: noqa: E501
        # mypy: disable-error-code="empty-body"
        from __future__ import annotations

        from collections.abc import Mapping, Sequence
        from dataclasses import dataclass
        from datetime import date, datetime
        from decimal import Decimal
        from typing import Any, Literal

        from .methods import Caller, Id, Whole, method
        '''

    def comment(self, text: str, indent: str) -> str:
        return wrapped(f'""{json.dumps(text, ensure_ascii=False)}""', indent, indent)

    def method(self, function: Function) -> Iterator[str]:
        # A NUL stands for a space at which no line may break.
        listed = [
            f"{field.name}: {self.type_of(field, False)}".replace(" ", "\0")
            for field in function.arguments
        ]
        optional = [f"{argument}\0=\0..." for argument in listed[function.required :]]
        listed[function.required :] = ["*", *optional] if optional else []
        result = f") -> {self.type_of(function.result)}:".replace(" ", "\0")
        text = f"def\0{function.name}({', '.join(['self', *listed])}{result}"

        yield "\n    @method"
        yield wrapped(text, " " * 4, " " * 12).replace("\0", " ")
        yield self.comment(function.comment, " " * 8)

    def lines(self) -> Iterator[str]:
        yield textwrap.dedent(self.header)
        yield wrapped(
            f"Reason = Literal{json.dumps(self.catalogue.reasons)}", "", " " * 4
        )
        for row in self.catalogue.rows.values():
            yield f"\n\n@dataclass(frozen=True)\nclass {class_name(row.name)}:"
            yield self.comment(row.comment, " " * 4) + "\n"
            yield from (f"    {c.name}: {self.type_of(c)}" for c in row.columns)
            if row.columns[-1].name == "replayed":
                yield "    changed: dict[str, CharacterChange]"

        yield "\n\nclass Methods(Caller):"
        yield '    """Every action and read."""'
        for function in self.catalogue.functions:
            yield from self.method(function)
        yield ""
        for name, entries in self.tables().items():
            yield f"\n{name}: dict[str, Any] = {self.table(entries, ' ' * 4)}"


with psycopg.connect() as connection:
    writer = {"typescript": TypeScript, "python": Python}[sys.argv[1]]
    text = "\n".join(writer(read_catalogue(connection)).lines())
    sys.stdout.buffer.write(f"{text}\n".encode())
