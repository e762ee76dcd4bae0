"""game_rules_report economy, on six days of play with a publish in the middle."""

import os

from checks import check, database, rows, same
from game_rules.report.findings import evidence_needed
from game_rules.report.odds import Outcome
from reports import GOLD, HUNT, Page, figures, reports, save

reports("a game without rules has no economy", "economy", 1, "no rules are live")

# Each of 10 characters hunts twice a day, for 10 gold, and from the fourth day for 30.
database.execute("""
SET game_rules.test_clock = '2025-03-01 08:00Z';
INSERT INTO cohorts (key, experiment, weight) VALUES ('_a', 'x', 1), ('b', 'x', 1);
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

save("daily.json", starts_on="2025-03-03")
reports(
    "it draws",
    "economy daily.json --until 2025-03-06 --days 5 --players 5 --csv e.csv",
    0,
)
page = Page()
page.has("the supply", "h1", f"The supply of {GOLD} is 12 times as high, at 2,375")
page.has("each publish", "text", "v2")
page.has(
    "the notes, what moved, and the odds",
    "li",
    "v2: <i>Richer</i>",
    f"The gain of {GOLD} by {HUNT} is 3 times as high",
    "The rolls agree with the published odds",
)
page.has(
    "the causes, the cohorts and the plan",
    "figcaption",
    f"{GOLD}: {HUNT} gave 100%, and Shave took 100%",
    f"{GOLD} gained in a day of play: 44 (_a), 44 (b)",
    f"{GOLD} gained in a day of play: 44 (real), 120 (plan daily)",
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
    [400, 600, 1200, 1800, 2375],
)
same(
    "a plan starts on its date",
    amounts("plan_sources", "gold"),
    [(f"0{d}", 120) for d in range(3, 7)],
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

reports("days without play", "economy --days 2", 0, "ends where it began")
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
