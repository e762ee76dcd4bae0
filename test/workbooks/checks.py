"""What the scripts of this folder share. Each check is a line for GameRules::Sheets."""

import json
import os
import re
import subprocess
import sys

import psycopg

os.chdir(sys.argv[1])
database = psycopg.connect(autocommit=True)

# Keys and text that a spreadsheet or a reader could take for something else
AWKWARD = r"""
INSERT INTO game_rules_draft.resources (key, name, lore) VALUES
    ('007', '=1+1', E' two\n lines &  <more> '), ('1e5', '+3 Sword', ''),
    ('SEPT2', '#N/A', '-'), ('Total', '''Tis', 'n/a'), ('true', '''=a', E'@home\ttab'),
    ('gold_x1000_pack', 'Złoto 剣 🗡', '_x1000_'), ('-', '# 1', '04.03.2027'),
    ('escape', '_x000A_', '_x005F_');
INSERT INTO game_rules_draft.attributes (key, name) VALUES ('01', 'Odd');
UPDATE game_rules_draft.item_templates SET attributes = '{"01": -3}'
WHERE key = 'emberfang';
INSERT INTO game_rules_draft.custom_actions (key, cost, max_uses, xp, starts_at)
VALUES ('gift', '{"007": 2}', 1, 9007199254740993, '2027-10-31 00:30Z');
INSERT INTO game_rules_draft.custom_actions (key, cost, xp, starts_at, ends_at)
VALUES ('fair', '{"007": 1}', 1, '2027-07-01 04:00+02', '2027-07-02 00:00+02');
INSERT INTO game_rules_draft.modifiers (key, target, factor, exclusive_group)
VALUES ('a', 'xp', 2, 'none'), ('b', 'xp', 2, '0'), ('c', 'xp', 2, 'false');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.123456789 WHERE level = 5;
UPDATE game_rules_draft.settings
SET enhancement_bonus = 1.125, time_zone = 'Europe/Berlin', day_starts_at = '04:00';
SELECT game_rules.publish_rules('Awkward')"""


def check(name, passed, got):
    print(json.dumps({"name": name, "passed": bool(passed), "got": str(got)}))


def same(name, got, expected):
    check(name, got == expected, f"got      {got}\nexpected {expected}")


def runs(name, arguments, status, *patterns, program="game_rules_sheets"):
    """Check the command's exit status, and that it prints each pattern."""
    command = [program, *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    printed = done.stdout + done.stderr
    missing = [pattern for pattern in patterns if not re.search(pattern, printed)]
    got = f"status {done.returncode}, lacking {missing}:\n{printed}"
    check(name, done.returncode == status and not missing, got)


def rows(query):
    return database.execute(query).fetchall()
