-- Publishing a fix ahead of a scheduled sale.
\ir helpers.psql
SET game_rules.test_clock = '2030-01-01 00:00+00';
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

CREATE PROCEDURE set_price(offer text, gold bigint)
LANGUAGE sql AS $$ UPDATE shop_offers SET price = gold WHERE key = offer $$;

-- What a shard and a core cost on a day of January.
CREATE FUNCTION prices_on(day integer) RETURNS bigint[]
LANGUAGE plpgsql SET game_rules.test_clock = '2030-01-01 00:00+00' AS $$
BEGIN
    PERFORM set_config('game_rules.test_clock', format('2030-01-%s 00:00+00', day), true);
    RETURN ARRAY(SELECT price FROM shop('ann') WHERE offer IN ('uncommon_shard', 'rare_core'));
END
$$;

SELECT FROM create_character('ann');
CALL set_price('uncommon_shard', 80);
INSERT INTO resources (key, name) VALUES ('egg', 'Egg');
SELECT FROM publish_rules('Sale', '2030-01-10 00:00+00');

SET client_min_messages = error;
SELECT is(publish_hotfix('Nothing'), 1, 'the sale alone is no fix');
SELECT is(reason_of('SELECT publish_hotfix(NULL)'), 'missing_argument', 'a fix needs a note');

CALL set_price('rare_core', 1100);
SELECT is(publish_hotfix('Cores'), 3, 'a fix is published while a sale is scheduled');
SELECT is(prices_on(1), '{100, 1100}', 'it is live at once, though the draft held the sale');
SELECT is(prices_on(10), '{80, 1100}', 'the sale starts on time, with the fix');
SELECT ok(export_rules(3) !~ '"egg"', 'a row that the sale adds waits for it');
SELECT is(export_rules(), export_rules(4), 'the draft builds on the newest version');
SELECT is(publish_hotfix('Cores'), 3, 'a repeated call returns the same version');
SELECT results_eq('SELECT version, status, note FROM rule_versions WHERE version > 1 ORDER BY 1',
    $$VALUES (2, 'cancelled', 'Sale'), (3, 'live', 'Cores'), (4, 'scheduled', 'Sale')$$,
    'the sale has a new number, and no version has changed');

SELECT FROM revert_rules(3, 'Sale over', '2030-01-20 00:00+00');
CALL set_price('rare_core', 1200);
SELECT FROM publish_hotfix('Cores again');
SELECT is(ARRAY[prices_on(1), prices_on(10), prices_on(20)], '{{100, 1200}, {80, 1200}, {100, 1200}}',
    'a fix is carried into the start of an event and into its end');

SELECT FROM cancel_rules(8);
SELECT FROM reset_draft();
CALL set_price('rare_core', 1300);
UPDATE shop_offers SET sell_price = 40 WHERE key = 'uncommon_shard';
DELETE FROM shop_offers WHERE key = 'leather_cap';
INSERT INTO resources (key, name) VALUES ('ward', 'Ward');
SELECT is(publish_hotfix('From the live rules'), 9, 'a draft may build on the live version instead');
SELECT is(ARRAY[prices_on(1), prices_on(10)], '{{100, 1300}, {80, 1300}}', 'the sale is not undone');
SELECT bag_eq('SELECT row_key, change, column_name FROM diff_rules(7, 10)',
    $$VALUES ('rare_core', 'changed', 'price'), ('uncommon_shard', 'changed', 'sell_price'),
        ('leather_cap', 'changed', 'retired'), ('ward', 'added', NULL)$$,
    'and gains just the fix, also in a row that both change');

CALL set_price('uncommon_shard', 120);
UPDATE resources SET name = 'Painted egg' WHERE key = 'egg';
SELECT is(problems_of($$SELECT publish_hotfix('Clash')$$), ARRAY[
    'resources, row egg: scheduled version 10 changes it too',
    'shop_offers, row uncommon_shard, column price: scheduled version 10 changes it too'],
    'what both have changed is refused, by name');

SELECT FROM reset_draft(10);
UPDATE shop_offers SET sell_price = 90 WHERE key = 'uncommon_shard';
SELECT matches(error_of($$SELECT publish_hotfix('Loses money in the sale')$$),
    '^RG012: the fix cannot be carried into scheduled version 10: .*sold back for 90',
    'and so is a fix that a scheduled version is not valid with');
SELECT is_refused($$publish_hotfix('Again')$$, 'hotfix_conflict', 'for a reason of its own');
SELECT results_eq($$SELECT version FROM rule_versions WHERE status IN ('live', 'scheduled') ORDER BY 1$$,
    'VALUES (9), (10)', 'neither changed the schedule');

SELECT FROM reset_draft(10);
SET game_rules.test_clock = '2030-01-15 00:00+00';
CALL set_price('rare_core', 1400);
SELECT is(publish_hotfix('Plain'), 11, 'with nothing scheduled, it is a publish');
SELECT is(prices_on(15), '{80, 1400}', 'of the whole draft');

SELECT * FROM finish();
