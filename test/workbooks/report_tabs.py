"""Plans as tabs of a workbook, beside sheets that are not imported yet."""

import datetime
import shutil
from pathlib import Path

import openpyxl
from checks import check, database, rows, runs, same
from game_rules.report import plan_tabs
from game_rules.sheets.sources import Source
from reports import GOAL, figures, reports, save

# It nearly names the sheet custom_actions.
TAB = "Plan custom_actions"
PLAN = [
    ["Someone who plays twice a day"],
    ["Part", "What", "Which", "Times", "Name", "At least", "At most", "Notes"],
    ["name", "daily"],
    ["starts on", datetime.datetime(2027, 3, 1)],
    ["sessions", "8:00, 20:00"],
    ["chance", "100%"],
    [],
    ["# Each session"],
    ["play", "perform_action", "hunt", 2, None, None, None, "until tired"],
    ["play", "Perform Action", "shave"],
    ["goal", "sources", "gold", None, f"'{GOAL}", 200],
    ["limit", "days to", f"'{GOAL}", None, None, 2, 3],
]


def edit(file, tab, **cells):
    book = openpyxl.load_workbook("rules.xlsx")
    for address, content in cells.items():
        book[tab][address] = content
    book.save(file)


database.execute("SELECT publish_rules('First')")
runs("export", "export rules.xlsx", 0)
book = openpyxl.load_workbook("rules.xlsx")
tab = book.create_sheet(TAB)
for row in PLAN:
    tab.append(row)
reward = (
    next(c.column_letter for c in book["custom_actions"][1] if c.value == "reward")
    + "2"
)
book["custom_actions"][reward] = "20 gold"
book.save("rules.xlsx")

small = "--players 30 --days 6"
draft = rows("SELECT export_rules()")
reports(
    "a workbook is played",
    f"simulate rules.xlsx {small} --csv tab.csv",
    0,
    "2 days sooner",
    "holds",
)
same("and the draft stays as it was", rows("SELECT export_rules()"), draft)

edit("bad.xlsx", "custom_actions", **{reward: "20 glod"})
reports(
    "a bad sheet has its address",
    "simulate bad.xlsx",
    1,
    f"custom_actions!{reward}.*glod",
)
for name, cells, patterns in [
    ("an unknown name", {"C10": "shove"}, ["'!C10: .*shove"]),
    ("a number out of range", {"D9": 0}, ["'!D9: .*times"]),
    (
        "a date with a time",
        {"B4": datetime.datetime(2027, 3, 1, 9)},
        ["'!B4: .*starts_on"],
    ),
    (
        "a bad bundle",
        {"B10": "grant_resources", "C10": "5k"},
        ['!C10: "5k" is not a list'],
    ),
    ("a limit's goal", {"C12": "poor"}, ['!C12: the plan has no goal "poor"']),
    (
        "cells that cannot be read",
        {
            "A3": "nome",
            "B6": "=1/2",
            "D9": "two",
            "D10": datetime.date(2027, 1, 7),
            "J9": 1,
        },
        [
            "!A3: must be one of",
            "!B6: .*never calc",
            "!D9: .*no number",
            "!D10: .*date",
            "!J9: .*no head",
        ],
    ),
    ("no header", {"A2": "Step"}, ["has no header"]),
]:
    edit("bad.xlsx", TAB, **cells)
    reports(f"a plan is refused for {name}", "simulate bad.xlsx", 1, *patterns)

runs(
    "game_rules_sheets passes over a plan, even a bad one",
    "check bad.xlsx",
    0,
    "No problems",
)
runs("publish", "publish rules.xlsx", 0, "Published version 2")
runs("an export over the workbook", "export rules.xlsx", 0)
save("daily.json")
reports(
    "keeps its plan", f"simulate rules.xlsx {small} --csv kept.csv", 0, "1 limit holds"
)
reports(
    "which is played as its JSON is", f"simulate daily.json {small} --csv json.csv", 0
)
same("with the same figures", figures("kept.csv"), figures("json.csv"))
before = [row for row in figures("tab.csv") if row[1] == "draft" and float(row[5])]
same("as before", [row for row in figures("kept.csv") if float(row[5])], before)

Path("folder").mkdir()
shutil.copy("rules.xlsx", "folder")
Path("folder/Game - plan payer.csv").write_text(
    "part;what;which\nplay;grant_resources;5 Gold\n"
)
runs("a folder may have plans", "check folder", 0, "nothing to publish")
reports(
    "of which one is chosen",
    f"simulate folder {small} --plan payer",
    0,
    "payer: .* ends at 30 ",
)

CELLS = """part,what,which,protect,requires,pause,chance,days
play,enhance_item,"worn = yes, lowest = level",yes,"1,500 gold + 2 x 007",2 h,"0,25",1-7
play,buy,"007, 1101",,,1:30:00,5%
play,claim_milestones,*
play,grant_resources,"2,000 Gold + 2 Rare Core"
play,sell_item,"{""every"": true}"
"""
plan = plan_tabs.read(Source("", "plan.csv", None, CELLS.encode()), database)
expected = [
    {
        "call": "enhance_item",
        "item_id": {"worn": True, "lowest": "level"},
        "protect": True,
        "requires": {"gold": 1500, "007": 2},
        "pause": 7200,
        "chance": 0.25,
        "days": "1-7",
    },
    {"call": "buy", "offer": ["007", "1101"], "pause": 5400, "chance": 0.05},
    {"call": "claim_milestones", "track": {}},
    {"call": "grant_resources", "resources": {"gold": 2000, "rare_core": 2}},
    {"call": "sell_item", "item_id": {"every": True}},
]
check("cells become members of their types", plan.body == {"play": expected}, plan.body)
