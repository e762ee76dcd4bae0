"""Workbooks that were typed into LibreOffice as a designer would, and saved by it."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import uno
from checks import AWKWARD, check, database, rows, runs, same
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "ods": "calc8"}

LOCALE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop>
</item></oor:items>"""

# A line is a row, and a cell "English~German" is typed differently in each locale.
TABS = {
    "Settings": """
        Name|Value
        currency|gold
        first_mode|main
        time_zone|Europe/Berlin
        day_starts_at|04:00
        enhancement_bonus|1.125~1,125""",
    "modes": "\nkey|name\nmain|Main",
    "resources": "\nkey|name|tradeable\ngold|Złoto|TRUE~WAHR\n1101|剣|FALSE~FALSCH",
    "Loot Tables": """
        key|name|kind|rolls
        chest|Chest|Weighted|=1+1
        boss|Boss|each|=LEFT("a";0)""",
    "Loot Entries": """
        Drops
        loot_table|position|weight|resource|chance|pity_key|max_quantity|Comment
        chest|1|12.5~12,5|gold|-|-|=86400*1.1~=86400*1,1|=1/0
        |2|87.5~87,5|1101|n/a|-|1,500~1.500
        # The boss
        boss|1||gold|=1/3|-
        |2||1101|7%|-""",
    "custom_actions": """
        key|xp|max_uses|period|cooldown_seconds|starts_at|ends_at
        gift|5|1|Daily|1:30:00|3/4/2027~04.03.2027|
        feast|5|1||36:00:00|2027-03-04 00:00|2027-03-05 18:30""",
    "Scratch": "\n=1/0",
}

EXPECTED = {
    "enhancement_bonus::text, day_starts_at::text FROM settings": [
        ("1.125", "04:00:00")
    ],
    "key, name, tradeable FROM resources": [
        ("1101", "剣", False),
        ("gold", "Złoto", True),
    ],
    "key, rolls FROM loot_tables": [("boss", 1), ("chest", 2)],
    "loot_table, position, weight, chance::text, pity_key, max_quantity "
    "FROM loot_entries": [
        ("boss", 1, None, "0.333333333", None, 1),
        ("boss", 2, None, "0.07", None, 1),
        ("chest", 1, 125, None, None, 95040),
        ("chest", 2, 875, None, None, 1500),
    ],
    "key, period, cooldown_seconds, starts_at::text, ends_at::text "
    "FROM custom_actions": [
        ("feast", "ever", 129600, "2027-03-03 23:00:00+00", "2027-03-05 17:30:00+00"),
        ("gift", "day", 5400, "2027-03-04 03:00:00+00", None),
    ],
}

# A cell is "value as format".
FORMATTED = {
    "custom_actions": [
        "key|cost|xp|cooldown_seconds",
        '7 as 000|5 as 0" gold"|5000 as 0,"k"|2 as 0" h"',
        '8 as "a-"00|1500 as #,##0" gold"|1200 as [$$-409]#,##0.00|90 as 0 "min"',
        "b|1 gold|1.4E6 as 0.0E+00|2 as [H]:MM",
        "c|1 gold|1101 as #,##0|=2/1440 as MM:SS",
    ],
    "level_penalties": [
        "min_gap|max_gap|xp|gold",
        '-5 as 0;(0)|0 as 0;-0;"-"|=4/3 as 0.0"x"|0.6 as 0.0"%"',
    ],
}

AS_SHOWN = {
    "key, (cost ->> 'gold')::int, xp, cooldown_seconds FROM custom_actions": [
        ("007", 5, 5000, 7200),
        ("a-08", 1500, 1200, 5400),
        ("b", 1, 1400000, 172800),
        ("c", 1, 1101, 120),
    ],
    "min_gap, max_gap, xp::text, gold::text FROM level_penalties": [
        (-5, 0, "1.333333333", "0.006")
    ],
}


@contextmanager
def office(locale):
    """A LibreOffice with a profile of its own, which answers on a pipe of its own."""
    profile = Path(locale).resolve()
    (profile / "user").mkdir(parents=True)
    (profile / "user/registrymodifications.xcu").write_text(LOCALE.format(locale))
    address = f"pipe,name=game_rules_{os.getpid()}_{locale};urp;"
    options = [f"-env:UserInstallation={profile.as_uri()}", f"--accept={address}"]
    process = subprocess.Popen(["soffice", "--headless", *options], stdout=2)
    local = uno.getComponentContext().ServiceManager
    resolver = local.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while True:
        try:
            remote = resolver.resolve(f"uno:{address}StarOffice.ServiceManager")
            break
        except NoConnectException:
            assert process.poll() is None, "LibreOffice did not start"
            time.sleep(0.2)
    desktop = remote.createInstance("com.sun.star.frame.Desktop")
    try:
        yield desktop
    finally:
        desktop.terminate()
        process.wait()


def save(document, path):
    kind = PropertyValue(Name="FilterName", Value=FILTERS[path.split(".")[1]])
    document.storeToURL(Path(path).resolve().as_uri(), (kind,))
    return path


def typed_workbook(desktop, is_german):
    document = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
    for place, (name, text) in enumerate(TABS.items()):
        document.Sheets.insertNewByName(name, place)
        for row, line in enumerate(text.splitlines()[1:]):
            for column, typed in enumerate(line.strip().split("|")):
                cell = document.Sheets[place].getCellByPosition(column, row)
                cell.FormulaLocal = typed.split("~")[-is_german]
    entries = document.Sheets["Loot Entries"]
    for merged in "A1:H1", "A3:A4", "A5:H5", "A6:A7":
        entries.getCellRangeByName(merged).merge(True)
    entries.Rows[3].IsVisible = False
    return document


def publish_typed(desktop, locale):
    document = typed_workbook(desktop, locale == "de-DE")
    shown = document.Sheets["Loot Entries"].getCellRangeByName("C3").String
    same(f"LibreOffice is in {locale}", shown, "12,5" if locale == "de-DE" else "12.5")
    for suffix in FILTERS:
        path = save(document, f"{locale}.{suffix}")
        database.execute("DROP EXTENSION game_rules; CREATE EXTENSION game_rules")
        database.execute("SELECT game_rules.init_empty()")
        runs(f"{path} publishes", f"publish {path}", 0, "hidden rows", "Scratch")
        for query, expected in EXPECTED.items():
            same(f"{path}: {query}", rows(f"SELECT {query} ORDER BY 1, 2"), expected)

    entries = document.Sheets["Loot Entries"]
    entries.getCellRangeByName("C3").FormulaLocal = "=1/0"
    entries.getCellRangeByName("E7").FormulaLocal = "=SQRT(-1)"
    entries.getCellRangeByName("F6:G6").merge(True)
    for suffix in FILTERS:
        runs(
            f"errors and a merged pair in {locale}.{suffix} are refused",
            f"check {save(document, f'bad.{suffix}')}",
            1,
            r"'Loot Entries'!C3 \(weight\): \"#DIV/0!\" is the error",
            r"'Loot Entries'!E7 \(chance\): .* is the error",
            r"'Loot Entries'!F6: the cell is merged across",
        )
    document.close(True)


def publish_formatted(desktop):
    document = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
    formats = document.NumberFormats
    for name, lines in FORMATTED.items():
        document.Sheets.insertNewByName(name, 0)
        for row, line in enumerate(lines):
            for column, typed in enumerate(line.split("|")):
                cell = document.Sheets[0].getCellByPosition(column, row)
                cell.Formula, _, code = typed.partition(" as ")
                if code:
                    known = formats.queryKey(code, Locale(), False)
                    cell.NumberFormat = (
                        known if known >= 0 else formats.addNew(code, Locale())
                    )
    for suffix in FILTERS:
        database.execute("DROP EXTENSION game_rules; CREATE EXTENSION game_rules")
        database.execute("SELECT game_rules.init()")
        path = save(document, f"formatted.{suffix}")
        runs(f"{path} publishes", f"publish {path}", 0)
        for query, expected in AS_SHOWN.items():
            same(f"{path}: {query}", rows(f"SELECT {query} ORDER BY 1"), expected)
    document.close(True)


def save_export_again(desktop, locale):
    database.execute("DROP EXTENSION game_rules; CREATE EXTENSION game_rules")
    database.execute("SELECT game_rules.init()")
    database.execute(AWKWARD)
    for suffix in FILTERS:
        path = Path(f"export-{locale}.{suffix}").resolve()
        runs(f"{path.name} is exported", f"export {path.name}", 0)
        document = desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, ())
        tab = document.Sheets["resources"]
        note = tab.getCellRangeByName("B1").Annotation.String
        check("it has notes", "What players see" in note, note)
        offered = tab.getCellRangeByName("C900").Validation.Formula1
        check("and drop-downs", "modes" in offered, offered)
        again = save(document, f"again.{suffix}")
        runs("and saving it changes nothing", f"check {again}", 0, "No changes")
        document.close(True)


database.execute("SET search_path = game_rules_draft; SET TimeZone = UTC")
for locale in "en-US", "de-DE":
    with office(locale) as desktop:
        publish_typed(desktop, locale)
        save_export_again(desktop, locale)
        if locale == "en-US":
            publish_formatted(desktop)
