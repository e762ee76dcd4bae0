"""Workbooks that the command and openpyxl have written, and folders."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
from checks import AWKWARD, database, rows, runs, same


def book(path, **tabs):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, lines in tabs.items():
        tab = workbook.create_sheet(name)
        for line in lines:
            tab.append(line)
    Path(path).parent.mkdir(exist_ok=True)
    workbook.save(path)
    return workbook


def folder(name, files):
    for file, content in files.items():
        path = Path(name, file)
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def rewritten(source, target, member, old, new):
    with zipfile.ZipFile(source) as given:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as written:
            for name in given.namelist():
                content = given.read(name)
                assert name != member or old in content
                written.writestr(
                    name, content.replace(old, new, 1) if name == member else content
                )


def new_game():
    runs("new writes what is in use", "new a.xlsx --with loot-entries", 0, "Wrote 4 ")
    runs("and replaces nothing", "new a.xlsx", 2, "exists already")
    runs("an added sheet must exist", "new b.xlsx --with pets", 2, 'no sheet "pets"')
    runs("all may be asked for", "new all.ods --all", 0)
    runs("which make a game", "check all.ods", 0, "3 rows", "would be version 1")

    tab = openpyxl.load_workbook("a.xlsx")["loot_entries"]
    lists = {str(v.sqref)[0]: v.formula1 for v in tab.data_validations.dataValidation}
    same("headers are frozen", tab.freeze_panes, "B2")
    same("and described", tab["B1"].comment.text, "Its place in the table.\nRequired.")
    same("keys are offered", lists, {"D": "resources!$A$2:$A$1001"})
    same("and typed as text", tab.column_dimensions["A"].number_format, "@")


def round_trip():
    for path in "game.xlsx", "game.ods":
        runs(f"export writes {path}", f"export {path}", 0, "Exported")
        runs(f"{path} changes nothing", f"publish {path}", 0, "Nothing to publish")
    workbook = openpyxl.load_workbook("game.xlsx")
    (row,) = [row for row in workbook["resources"] if row[0].value == "007"]
    cells = [(cell.value, cell.data_type) for cell in row[:2]]
    same("keys and names are plain text", cells, [("007", "s"), ("=1+1", "s")])
    header, *lines = workbook["custom_actions"].values
    place = header.index("starts_at")
    same(
        "dates are dates in the game's zone, unless the clocks repeat their hour",
        [line[place : place + 2] for line in lines],
        [
            (datetime.datetime(2027, 7, 1), datetime.datetime(2027, 7, 2)),
            ("2027-10-31T02:30:00+02:00", None),
        ],
    )
    same("an empty sheet is left out", "property_pools" in workbook, False)
    Path("game.ods").write_text("edited")
    runs("export replaces a workbook", "export game.ods", 0, "kept as game.ods.1.bak")
    same("and keeps the old one", Path("game.ods.1.bak").read_text(), "edited")


def cells():
    actions = [
        ["key", "xp", "max_uses", "cooldown_seconds", "starts_at", "Notes"],
        ["gift", 95040.000000000015, 1, datetime.timedelta(hours=36), None, "=1/0"],
        [1101, 1, 1, "90 min", datetime.datetime(2027, 3, 4, 18)],
    ]
    levels = [["ladder", "level", "chance", "cost"]]
    levels += [["new", 1, 1 / 3, "free"], ["new", 2, 0.07000000000000001, "free"]]
    levels += [["standard", level, 1, "free"] for level in range(1, 6)]
    tabs = {"Custom Actions": actions, "enhancement-levels": levels, "Ideas": [[1]]}
    book("typed.xlsx", **tabs)
    runs("typed cells are published", "publish typed.xlsx", 0, "own tabs.*: Ideas")
    same(
        "chances are rounded to nine places",
        rows(
            "SELECT chance::text FROM game_rules_draft.enhancement_levels "
            "WHERE ladder = 'new' ORDER BY level"
        ),
        [("0.333333333",), ("0.07",)],
    )
    same(
        "amounts, lengths and dates are what they show",
        rows(
            "SELECT key, xp, cooldown_seconds, (starts_at AT TIME ZONE 'UTC')::text "
            "FROM game_rules_draft.custom_actions ORDER BY key"
        ),
        [("1101", 1, 5400, "2027-03-04 17:00:00"), ("gift", 95040, 129600, None)],
    )

    actions[1][1], actions[2][2], actions[2][3] = "=1+1", "#DIV/0!", "1:30"
    actions.append([datetime.date(2027, 9, 2), 1, 1, None, None, None, "stray"])
    settings = [["Name", "Value"], ["currency", "gold"], [], ["market_fee", 20]]
    book("bad.xlsx", settings=settings, **tabs)
    runs(
        "each bad cell is refused by its address",
        "check bad.xlsx",
        1,
        r"'Custom Actions'!B2 \(xp\): the formula was never calculated",
        r"'Custom Actions'!C3 \(max_uses\): \"#DIV/0!\" is the error",
        r"'Custom Actions'!D3 \(cooldown_seconds\): \"1:30\" is ambiguous",
        r"'Custom Actions'!A4 \(key\): the spreadsheet has made this cell a date",
        r"'Custom Actions'!G4: \"stray\" stands under no header",
        r"settings!B4 \(market_fee\): \"20\" is ambiguous",
    )
    book("zero.xlsx", custom_actions=actions[:2])
    sheet = "xl/worksheets/sheet1.xml"
    rewritten("zero.xlsx", "0.xlsx", sheet, b"1+1</f>", b"1+1</f><v>0</v>")
    runs("a formula's placeholder is no value", "check 0.xlsx", 1, "B2.*never calc")

    actions = [["Title"], ["key", "cost"], ["gift", "1 gold"], ["1101", "1 gol"], ["X"]]
    book("rules.xlsx", custom_actions=actions)
    runs(
        "so is each problem of the rules",
        "check rules.xlsx",
        1,
        r"custom_actions!B4 \(1101, cost\): .*gol",
    )


def formatted(path, tab, lines):
    """A cell of the lines may be a pair of a value and its format."""
    values = [[c[0] if isinstance(c, tuple) else c for c in line] for line in lines]
    workbook = book(path, **{tab: values})
    for line, cells in zip(lines, workbook[tab], strict=True):
        for given, cell in zip(line, cells, strict=False):
            if isinstance(given, tuple):
                cell.number_format = given[1]
    workbook.save(path)
    return workbook


def traps():
    entries = [["loot_table", "position", "chance", "pity_key", "weight", "rarity"]]
    entries += [["a", 1, (0.05, "0%"), "None", "1/3"], ["a", 2, 0.6, 0, (5, '0" pts"')]]
    entries += [["Bosses"], ["a", "∞", (0.5, "0%"), "'none", None, "none"]]
    workbook = formatted("traps/Loot.xlsx", "loot_entries", entries)
    workbook["loot_entries"].merge_cells("A4:F4")
    workbook.save("traps/Loot.xlsx")
    folder("traps", {"custom_actions.csv.csv": "key,xp,max_uses\ngift,1,∞\n"})
    folder("traps", {"slots - Copy.csv": "key"})
    runs(
        "what could be misread is refused, with what to write",
        "check traps",
        1,
        r"\[Loot.xlsx\]loot_entries!C3 \(chance\): .* write 60% or 0.6%",
        r"!D2 \(pity_key\): \"None\" would join .*; leave the cell empty",
        r"!D3 \(pity_key\): \"0\" would join",
        r"!E2 \(weight\): \"1/3\" is not a number; write one such as 70, 12.5 or 70%",
        r"!E3 \(weight\): \"5 pts\" .* format the cell as a plain number",
        r"slots - Copy.csv: there is no such sheet; name the file slots,",
        r"!A4: the cell is merged across columns; unmerge",
        r"max_uses: \"∞\" is not a number; .* or leave the cell empty",
        r"(?s)\A(?!.*!([B-F]4|[D-F]5))",
    )

    settings = [["currency", "gold"], ["first_mode", "base"], ["time_zone", "Mars"]]
    book("upright.xlsx", settings=settings)
    runs("a setting has an address", "check upright.xlsx", 1, r"settings!B3 \(time_z")
    book("flat.xlsx", settings=list(zip(*settings, strict=True)))
    runs("in either layout", "check flat.xlsx", 1, r"settings!C2 \(time_zone")


def tabs_and_files():
    slots = rows("SELECT game_rules.export_csv('slots')")[0][0]
    edited = slots.replace("Main Hand", "Ręka")
    lines = [line.split(",") for line in edited.splitlines()]
    change = r"slots +\| main_hand .* Ręka"

    for number, name in enumerate(["Balance - slots.csv", "Slots (1).CSV"]):
        folder(f"name{number}", {name: edited})
        runs(f"{name} is a sheet", f"check name{number}", 0, change)
    for number, name in enumerate(["Balance.XLSX", "Balance.xlsm"]):
        book(f"beside{number}/{name}", slots=lines)
        runs(f"{name} in a folder is read", f"check beside{number}", 0, change)
    folder("beside0", {"slots.csv": slots})
    runs("a sheet given twice is refused", "check beside0", 1, "slots is given twice")

    folder("odd", {"slots.csv": slots, "new/slots.csv": edited, "old.xls": "x"})
    folder("odd", {"#old/slots.csv": slots, "broken.xlsx": "PK", "art/a.png": "x"})
    tabs = "#slots,Notes,Status,Models,loot_entrys,Loot Entry,Rarity,Qeusts"
    book("odd/near.xlsx", **dict.fromkeys(tabs.split(","), []))
    book("odd/loot_tables.xlsx", Sheet1=[["key"]])
    runs(
        "nothing that may hold an edit is passed over",
        "publish odd",
        1,
        "subfolder new has slots.csv",
        "old.xls is a kind of workbook that is not read",
        "broken.xlsx is damaged",
        'tab "loot_entrys" of near.xlsx nearly names a sheet; call it loot_entries',
        "skipping your own tabs of near.xlsx: #slots, Notes, Status, Models\n",
        '"Loot Entry" .* call it loot_entries',
        '"Rarity" .* call it rarities',
        '"Qeusts" .* call it quests',
        "loot_tables.xlsx has no tab that names a sheet; name the tab loot_tables",
        r"(?s)\A(?!.*subfolder (#old|art))",
    )

    folder("marked", {"slots.csv": edited.encode("utf-16")})
    runs("a mark outranks --encoding", "check marked --encoding CP932", 0, change)


def limits():
    book("one.xlsx", slots=[["key"]])
    sheet, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    many = b"".join(b"<row><c><v>%d</v></c></row>" % n for n in range(200_200))
    rewritten("one.xlsx", "long.xlsx", sheet, end, many + end)
    runs("too many rows are refused", "check long.xlsx", 1, "more than 200000 rows")
    rewritten("one.xlsx", "bomb.xlsx", sheet, end, b" " * 20_000_000 + end)
    runs("so is what unpacks to far more", "check bomb.xlsx", 1, "unpacks to 200")

    row = b"<table:table-row>"
    repeated = b'<table:table-row table:number-rows-repeated="999999999">'
    rewritten("all.ods", "long.ods", "content.xml", row, repeated)
    runs("and a row that is repeated", "check long.ods", 1, "more than 200000 rows")


database.execute("SELECT game_rules.init_empty()")
new_game()
database.execute("DROP EXTENSION game_rules; CREATE EXTENSION game_rules")
database.execute("SELECT game_rules.init()")
database.execute(AWKWARD)
round_trip()
cells()
traps()
tabs_and_files()
limits()
