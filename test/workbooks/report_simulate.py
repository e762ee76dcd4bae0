"""game_rules_report simulate: its figures, findings, limits and page."""

from itertools import count
from pathlib import Path
from unittest.mock import patch

from checks import check, database, rows, runs, same
from game_rules.report import runs as playing
from game_rules.report.inputs import Rules
from game_rules.report.plans import Plan
from game_rules.report.words import subject
from reports import GOAL, GOLD, HUNT, Page, figures, reports, save


def days_to(**bounds):
    return {"measure": "days_to", "key": GOAL, **bounds}


save("daily.json", limits=[days_to(at_least=5, at_most=5)])
small = "simulate daily.json --players 40 --days 10"
reports(
    "a game with no live rules is played alone", small, 0, "on day 5", "1 limit holds"
)

database.execute("SELECT publish_rules('First')")
database.execute(
    """UPDATE custom_actions SET reward = '{"gold": 6}' WHERE key = 'hunt'"""
)
runs(
    "a broken limit has a status of its own",
    f"{small} --csv one.csv --jobs 1",
    4,
    "a limit of daily is broken: .* on day 9, and the limit is day 5 to 5",
    program="game_rules_report",
)
page = Page()
page.has(
    "the title is the finding",
    "h1",
    f"The median player reaches “{GOAL}” 4 days later with the draft",
)
page.has("a broken limit is on the page", "h3", "1 of 1 limit is broken")
page.has("the sources fall as the reward does", "li", f"The gain of {GOLD} is down 40%")
check(
    "an unchanged roll is no finding",
    not any("Gem" in t for t in page.texts["li"]),
    page.texts,
)
page.has("shortages are drawn", "figcaption", f"Players are most often short of {GOLD}")
page.has("names stay text in charts", "text", GOLD, HUNT, "Shave", "Cannot pay")
check("the page has no script", "script" not in page.texts, page.texts.keys())
same(
    "and fetches nothing", [link for link in page.links if not link.startswith("#")], []
)

named = Rules("", '{"sheets": {"item_templates": [{"key": "s", "name": "Sword"}]}}')
armed = Plan("", {"start": [{"template": "s", "item_id": "w"}]}, lambda *_: "")
same(
    "ids and keys are put into words",
    [
        subject(named, *of, armed)
        for of in [("item_level", "w"), ("sinks", "ore/expired")]
    ],
    ["The level of Sword", "The loss of ore to expiry"],
)

# The work seems long, since each look at the clock takes three seconds.
with patch.object(playing, "connect", wraps=playing.connect) as connect:
    with patch.object(playing, "time", monotonic=count(0, 3).__next__):
        reports(
            "long work shows its progress",
            f"{small} --csv three.csv --jobs 3",
            4,
            r"Played \d\d%, about \d+ s to go",
            "Played 100%",
        )
same("work is spread over connections", connect.call_count, 3)
same("which changes no figure", figures("three.csv"), figures("one.csv"))
for rules in "draft", "live":
    expected = database.execute(
        "SELECT * FROM simulate(%s, 40, 10, 0, %s) WHERE mean <> 0",
        [Path("daily.json").read_text(), rules == "draft"],
    )
    got = [row[2:] for row in figures("one.csv") if row[1] == rules and float(row[5])]
    same(
        f"the {rules} figures are those of simulate()",
        sorted((int(r[0]), r[1], r[2].lstrip("'"), *map(float, r[3:])) for r in got),
        sorted((*row[:3], *map(float, row[3:])) for row in expected),
    )
keys = {row[4] for row in figures("one.csv")}
check("names stay text in the figures", {f"'{GOAL}", "'007", "gold"} <= keys, keys)

# The same odds, but each draw now gives the other outcome.
database.execute(
    "SELECT reset_draft(); UPDATE loot_entries SET position = 3 WHERE position = 1"
)
reports(
    "other luck is no finding", f"{small} --csv luck.csv", 0, "^No difference is larger"
)
gems = [row[5] for row in figures("luck.csv") if row[2:5] == ["10", "balance", "'007"]]
check("though the figures differ", len(set(gems)) == 2, gems)
reports(
    "too few players are said to be so", f"{small} --players 3", 0, "^There are too few"
)

database.execute("SELECT reset_draft()")
database.execute(
    "INSERT INTO custom_actions (key, cost, max_uses, xp) VALUES ('nap', '{}', 1, 1)"
)
save("nap.json", play=[{"call": "perform_action", "action": "nap"}])
reports(
    "what only the draft has is played",
    "simulate nap.json --players 2",
    0,
    "live rules refuse",
)

# By day 2 a player has gained 80 gold, paid for 3 shaves, and been refused 1.
for name, limit, status, pattern in [
    (
        "a total",
        {"measure": "sinks", "key": "gold", "day": 2, "at_most": 74},
        4,
        "median of 75",
    ),
    (
        "a mean",
        {
            "measure": "balance",
            "key": "gold",
            "day": 2,
            "statistic": "mean",
            "at_least": 5,
            "at_most": 5,
        },
        0,
        "holds",
    ),
    (
        "a percentile",
        {
            "measure": "balance",
            "key": "007",
            "day": 1,
            "statistic": "p99",
            "at_most": 2,
        },
        4,
        "p99 of [34]",
    ),
    ("a goal that nobody reaches", days_to(at_most=4), 4, "does not reach .* by day 4"),
    ("only a first day, and a goal out of reach", days_to(at_least=2), 4, "day 2 to 4"),
    ("a share", {"measure": "goal", "key": GOAL, "at_least": 0.8}, 4, "mean of 0,"),
    ("a share above 1", {"measure": "goal", "key": GOAL, "at_most": 50}, 1, "shares"),
    (
        "more days than are played",
        days_to(at_most=5),
        1,
        r"limits\[1\]: it needs 5 days",
    ),
    (
        "an unknown key",
        {"measure": "balance", "key": "glod", "at_most": 1},
        1,
        r"limits\[1\]: .*glod",
    ),
    (
        "an unknown reason",
        {"measure": "refusals", "key": "no", "at_most": 1},
        1,
        "no reason",
    ),
    ("an unknown goal", days_to(key="poor", at_most=1), 1, 'no goal "poor"'),
    ("an unknown member", days_to(atmost=1), 1, 'no "atmost"'),
    ("no bound", days_to(), 1, "needs at_least"),
]:
    database.execute("SELECT reset_draft()")
    save("limit.json", limits=[limit])
    reports(
        f"a limit with {name}",
        "simulate limit.json --players 20 --days 4",
        status,
        pattern,
    )

gold = {"measure": "balance", "key": "gold"}
save(
    "rich.json",
    sessions=["12:00"],
    play=[{"call": "grant_resources", "resources": {"gold": 10**17 + 1}}],
    limits=[{**gold, "at_most": 3 * 10**18 + 29}, {**gold, "at_least": 1, "day": 40}],
)
reports(
    "a limit is exact, and another's day is not its own",
    "simulate rich.json --players 1",
    4,
    "day 30 has a median of 3,000,000,000,000,000,030, .* 3,000,000,000,000,000,029 or",
)

save("typo.json", play=[{"call": "perform_action", "action": "hnut"}])
Path("twice.json").write_text('{"play": [], "play": []}')
for arguments, status, pattern in [
    ("simulate typo.json", 1, r"typo.json, play\[1\]: .*hnut"),
    ("simulate twice.json", 1, '"play" is given twice'),
    ("simulate none.json", 2, "does not exist"),
    ("simulate daily.json --plan payer", 2, 'no plan "payer" among daily'),
    ("simulate daily.json -o daily.json", 2, "must end in .html"),
    ("simulate . --csv figures.csv", 2, "would be read as a sheet"),
    ("simulate daily.json --players 10000 --days 101", 2, "at most 1,000,000"),
]:
    reports(f'"{arguments}" is refused', arguments, status, pattern)
same(
    "nothing was published or played",
    rows("SELECT count(*) FROM rule_versions"),
    [(1,)],
)
