"""Print new_game.json, from a database with the extension.

That file lets "game_rules_sheets new" work without a database.
"""

import json
import re
import sys
from dataclasses import astuple
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, "clients/python")

from game_rules.sheets import catalogue, database  # noqa: E402

LEAST_GAME = {
    "settings": [{"currency": "gold", "first_mode": "main"}],
    "modes": [{"key": "main", "name": "Main"}],
    "resources": [{"key": "gold", "name": "Gold"}],
}

# The compiler's bindings. In a macro, the sheet is "sheet".
BINDING = re.compile(
    r"(?:REFERENCE|PARENT)(?:_AS\((\w+), (\w+), [\w.]+|\((\w+), (\w+)), (\w+)"
)

targets = {}
for source in sorted(Path("src").glob("*/*.[ch]")):
    for found in BINDING.finditer(source.read_text(encoding="utf-8")):
        sheet, column, target = filter(None, found.groups())
        targets[sheet, column] = target

with database.connect() as connection, connection.transaction(force_rollback=True):
    connection.execute("SET LOCAL client_min_messages = warning")
    document = json.dumps({"format": 1, "sheets": LEAST_GAME})
    connection.execute("SELECT game_rules.import_rules(%s)", [document])
    sheets = catalogue.of_draft(connection)

# What a new game starts with comes first.
places = {name: place for place, name in enumerate(LEAST_GAME)}
sheets.sort(key=lambda sheet: places.get(sheet.name, len(places)))

# A line for each column keeps changes small.
written = []
for sheet in sheets:
    for column in sheet.columns:
        if column.type == "key":
            general = targets.get(("sheet", column.name))
            column.refers_to = targets.get((sheet.name, column.name), general)
    columns = ",\n".join(f"  {json.dumps(astuple(column))}" for column in sheet.columns)
    written.append(
        f'{{"name": "{sheet.name}", "description": {json.dumps(sheet.description)},\n'
        f' "csv": {json.dumps(sheet.csv)},\n "columns": [\n{columns}\n]}}'
    )
print("[\n" + ",\n".join(written) + "\n]")
