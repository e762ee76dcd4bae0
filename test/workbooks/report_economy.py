"""game_rules_report economy, on six days of play with a publish in the middle."""

import os

from checks import check, database, rows, same
from game_rules.report.findings import evidence_needed
from game_rules.report.odds import Outcome
from reports import GOLD, HUNT, Page, figures, reports, save

reports("a game without rules has no economy", "economy", 1, "no rules are live")

# Each of 10 characters hunts twice a day, for 10 gold, and from the fourth day for 30.
# A shave costs one cohort less. The game is nine hours ahead of UTC.
database.execute("""
SET game_rules.test_clock = '2025-03-01 08:00Z';
INSERT INTO cohorts (key, experiment, weight) VALUES ('_a', 'x', 1), ('b', 'x', 1);
INSERT INTO modifiers (key, target, subject, factor, cohorts)
VALUES ('cheap', 'cost', 'action/shave', 0.2, 'b');
UPDATE settings SET time_zone = 'Asia/Tokyo', day_starts_at = '04:00';
SELECT publish_rules('First');
SELECT create_character('p' || n) FROM generate_series(1, 10) n""")
for day in range(1, 7):
    database.execute(f"SET game_rules.test_clock = '2025-03-0{day} 12:00Z'")
    if day == 4:
        database.execute(
            """UPDATE custom_actions SET reward = '{"gold": 30}' WHERE key = 'hunt'"""
        )
        database.execute("SELECT publish_rules('<i>Richer</i>')")
    rows("SELECT perform_action('p' || n / 2, 'hunt') FROM generate_series(2, 21) n")
rows("SELECT perform_action('p1', 'shave'), summarize_journal()")

# Its session at 08:00 is on the UTC day before.
save("daily.json", starts_on="2025-03-06")
reports(
    "it draws",
    "economy daily.json --until 2025-03-06 --days 5 --players 5 --csv e.csv",
    0,
)
page = Page()
moved = f"The gain of {GOLD} by {HUNT} is 3 times as high after v2"
page.has("the title is what moved", "h1", moved)
page.has("each publish", "text", "v2")
page.has(
    "the notes, the supply, the plan and the odds",
    "li",
    "v2: <i>Richer</i>",
    f"The supply of {GOLD} is 12 times as high, at 2,395",
    f"Spending of {GOLD} by Shave is down 98% against the plan",
    "The rolls agree with the published odds",
)
page.has(
    "the causes, the cohorts and the plan",
    "figcaption",
    f"{GOLD}: {HUNT} gave 100%, and Shave took 100%",
    f"{GOLD} gained in a day of play: 44 (_a), 44 (b)",
    f"{GOLD} gained on a typical day since v2: 60 (real), 90 (plan daily)",
)
check("the page has no script", "script" not in page.texts, page.texts.keys())


def amounts(measure, key):
    found = [
        row for row in figures("e.csv") if row[3:5] == [measure, key] and not row[1]
    ]
    return [(row[0][-2:], float(row[7])) for row in found]


same(
    "the supply of each day",
    [n for _, n in amounts("supply", "gold")][-5:],
    [400, 600, 1200, 1800, 2395],
)
same(
    "a plan starts on its date, and its sessions count on their UTC days",
    amounts("plan_sources", "gold"),
    [("05", 60), ("06", 120)],
)
same("the rolls of these days", amounts("trials", "'007"), [("", 100)])

for name, published, trials, hits, is_off in [
    ("one lucky roll", 0.01, 1, 1, False),
    ("three deviations", 0.5, 10000, 5150, False),
    ("five deviations", 0.5, 10000, 5250, True),
    ("a miss of what is certain", 1, 100, 99, True),
]:
    evidence = Outcome("loot", "a", "b", published, trials, hits).evidence
    same(
        f"whether {name} is beyond luck among 100 chances",
        evidence > evidence_needed(100),
        is_off,
    )

reports(
    "a new game's title is a finding",
    "economy --until 2025-03-03",
    0,
    "^Players gained 600 .* and spent none",
)

# Six days with a shave, and one on which play stops early
for day in range(7, 14):
    database.execute(f"SET game_rules.test_clock = '2025-03-{day} 12:00Z'")
    for call in ["hunt", "shave", "hunt"][: 1 if day == 13 else 3]:
        rows(f"SELECT perform_action('p' || n, '{call}') FROM generate_series(1, 10) n")
calls = [{"call": "perform_action", "action": "hunt", "times": 2}]
save("same.json", starts_on=None, sessions=["21:00"], play=calls)
reports(
    "a partial day hides no change",
    "economy same.json --players 2 --until 2025-03-13",
    0,
    "3 times as high",
)
page = Page()
page.has(
    "a plan that was followed agrees",
    "figcaption",
    f"{GOLD} gained on a typical day since v2: 60 (real), 60 (plan same)",
)
check(
    "the tested price is drawn",
    any("by Shave differs most clearly between" in t for t in page.texts["figcaption"]),
    page.texts["figcaption"],
)

reports("days without play", "economy --days 2", 0, "ends where it began")
rows(
    "SELECT set_config('game_rules.test_clock', (now() - interval '24h')::text, false)"
)
rows("SELECT perform_action('p1', 'hunt')")
reports("yesterday and today", "economy --days 2", 0)
Page().has(
    "today is in no average",
    "figcaption",
    "Characters who play on an average day: 1 (everyone)",
)
reports(
    "a time before the game", "economy --until 2025-02-01", 2, "began on 2025-03-01"
)
reports("an unknown mode", "economy --mode hard", 2, 'no mode "hard"')
database.execute(
    "CREATE ROLE designer LOGIN; SELECT grant_access('designer', 'designer')"
)
os.environ["PGUSER"] = "designer"
reports(
    "a designer alone may not read the totals",
    "economy",
    3,
    "levels designer and support",
)
reports("but may simulate", "simulate daily.json --players 2 --days 2", 0)
