"""What the tests of game_rules_report share: a small game, and a reader of pages."""

import csv
import io
import json
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from html.parser import HTMLParser
from pathlib import Path

from checks import check, database
from game_rules.report.command import main

# Markup, mathematics and a formula, for whatever would take a name for one
GOLD = "<script>$\\x$</script> & 金貨"
HUNT = "_$a^b$ <b>"
GOAL = "=rich"

# A hunt gives 10 gold, and a gem half of the time. A shave costs 25 gold.
GAME = """
DROP EXTENSION IF EXISTS game_rules CASCADE;
CREATE EXTENSION game_rules;
SELECT game_rules.init_empty('a secret');
SET search_path = game_rules_draft, game_rules;
INSERT INTO modes (key, position, name) VALUES ('main', 1, 'Main');
INSERT INTO resources (key, name) VALUES ('gold', $n${}$n$), ('007', 'Gem');
INSERT INTO settings (currency, first_mode) VALUES ('gold', 'main');
INSERT INTO loot_tables (key, name) VALUES ('woods', 'Woods');
INSERT INTO loot_entries (loot_table, position, resource, weight)
VALUES ('woods', 1, '007', 1), ('woods', 2, NULL, 1);
INSERT INTO custom_actions (key, name, cost, reward, loot_table, may_gain)
VALUES ('hunt', $n${}$n$, '{{}}', '{{"gold": 10}}', 'woods', true),
    ('shave', 'Shave', '{{"gold": 25}}', NULL, NULL, false)""".format(GOLD, HUNT)

# 40 gold a day, so a total of 200 on day 5
DAILY = {
    "starts_on": "2027-03-01",
    "sessions": ["08:00", "20:00"],
    "play": [
        {"call": "perform_action", "action": "hunt", "times": 2},
        {"call": "perform_action", "action": "shave"},
    ],
    "goals": [{"name": GOAL, "measure": "sources", "key": "gold", "at_least": 200}],
}

database.execute(GAME)


def reports(name, arguments, status, *patterns):
    """As checks.runs, but in this process, which saves loading matplotlib each time."""
    sys.argv[1:], printed = arguments.split(), io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        ended = main()
    missing = [
        pattern for pattern in patterns if not re.search(pattern, printed.getvalue())
    ]
    got = f"status {ended}, lacking {missing}:\n{printed.getvalue()}"
    check(name, ended == status and not missing, got)


def save(file, **plan):
    Path(file).write_text(json.dumps({**DAILY, **plan}))


def figures(file):
    with open(file, encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines))[1:]


class Page(HTMLParser):
    """The text of each kind of element, and all that the page refers to."""

    def __init__(self, file="report.html"):
        super().__init__()
        self.texts, self.links, self.last = {}, set(), None
        self.feed(Path(file).read_text(encoding="utf-8"))

    def handle_starttag(self, name, attributes):
        self.last = self.texts.setdefault(name, [])
        self.links |= {
            value for key, value in attributes if key.endswith(("href", "src"))
        }

    def handle_data(self, text):
        if text.strip():
            self.last.append(text.strip().replace("\N{NO-BREAK SPACE}", " "))

    def has(self, name, element, *texts):
        found = self.texts.get(element, [])
        check(name, all(text in found for text in texts), "\n".join(found))
