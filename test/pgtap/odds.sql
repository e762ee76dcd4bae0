-- Published odds, their agreement with quotes and rolls, and observed odds.
\ir helpers.psql
SELECT no_plan();

SELECT each_row(is(chance, 0.2, 'before init() the odds are the shipped ones'))
FROM game_rules.published_odds() WHERE (subject, level, outcome) = ('standard', 5, 'enhanced');

SET game_rules.test_clock = '2030-01-01Z';
\ir rules.psql

CREATE FUNCTION odds(of_kind text, of_subject text) RETURNS text[]
RETURN ARRAY(
    SELECT concat_ws(' ', '+' || level, failures, outcome, rarity, min_amount || '-' || max_amount,
        trim_scale(round(chance, 6)), trim_scale(round(effective_chance, 6)))
    FROM game_rules.published_odds() WHERE (kind, subject) = (of_kind, of_subject));

CALL draft_ladder('kind', '0.5,1 gold,keep,,0.3', '0.2,1 gold,downgrade,,0,2');
CALL draft_ladder('cruel', '0.5,1 gold,destroy,,0.5', '0.5,1 gold,destroy,1 gold,0.5');
CALL draft_ladder('slow', '0,1 gold,keep,,0.000001', '0,1 gold');
INSERT INTO game_rules_draft.rarities (key, name, bonus_properties, reforge_cost)
VALUES ('odd', 'Odd', 2, '{"gold": 1}');
INSERT INTO game_rules_draft.properties (key, name, weight, retired)
VALUES ('a', '=1+1', 1, false), ('b', 'B, "é"', 2, false), ('c', 'C', 3, false),
    ('unweighted', 'U', 0, false), ('withdrawn', 'W', 9, true);
INSERT INTO game_rules_draft.property_ranges
SELECT unnest('{a, b, c, unweighted, withdrawn}'::text[]), 'odd', -1, 4;
INSERT INTO game_rules_draft.resources (key, name, retired) VALUES ('old', 'Old', true);
INSERT INTO game_rules_draft.loot_tables (key, name, rolls) VALUES ('box', 'Box', 2);
INSERT INTO game_rules_draft.loot_entries
    (loot_table, position, weight, resource, item_template, rarity, min_quantity, max_quantity)
VALUES ('box', 1, 5, NULL, NULL, NULL, 1, 1), ('box', 2, 3, 'gold', NULL, NULL, 1, 9),
    ('box', 3, 1, 'gold', NULL, NULL, 99, 99), ('box', 4, 1, NULL, 'kind', 'odd', 1, 1),
    ('box', 5, 90, 'old', NULL, NULL, 1, 1);
INSERT INTO game_rules_draft.modes (key, name, quest_failure_first, quest_failure_last)
VALUES ('trial', 'Trial', 0.25, 0.6);
INSERT INTO game_rules_draft.zones (key, mode, position, name)
VALUES ('near', 'trial', 1, 'Near'), ('far', 'trial', 2, 'Far');
INSERT INTO game_rules_draft.quests (key, mode, position, name, zone, seconds)
VALUES ('errand', 'trial', 1, 'Errand', 'near', 60), ('ordeal', 'trial', 2, 'Ordeal', 'far', 60);
INSERT INTO game_rules_draft.exploration_areas (key, mode, position, name, zone, seconds, loot_table)
VALUES ('cellar', 'trial', 1, 'Cellar', 'near', 60, 'box');
CREATE TABLE drafted AS SELECT * FROM game_rules.draft_odds();
SET game_rules.test_clock = '2030-01-02Z';
CALL publish();

SELECT is(odds('enhance', 'standard'), ARRAY['+1 0 enhanced 1 1',
    '+2 0 enhanced 0.8 0.8', '+2 0 kept 0.2 0.2', '+3 0 enhanced 0.6 0.6', '+3 0 kept 0.4 0.4',
    '+4 0 enhanced 0.4 0.4', '+4 0 kept 0.6 0.6', '+5 0 enhanced 0.2 0.2', '+5 0 kept 0.8 0.8'],
    'without pity a step has one chance');

-- The steps take 1 + 0.5 + 0.1 and 1 + 0.8 + 0.64 attempts.
SELECT is(odds('enhance', 'kind'), ARRAY['+1 0 enhanced 0.5 0.625', '+1 0 kept 0.5 0.375',
    '+1 1 enhanced 0.8', '+1 1 kept 0.2', '+1 2 enhanced 1',
    '+2 0 enhanced 0.2 0.409836', '+2 0 downgraded 0.8 0.590164', '+2 2 enhanced 1'],
    'with pity it has one for each rise, and an effective one from the start');
SELECT is(odds('enhance', 'cruel'), ARRAY['+1 0 enhanced 0.5 0.5', '+1 0 destroyed 0.5 0.5',
    '+2 0 enhanced 0.5 0.5', '+2 0 destroyed 0.5 0.5', '+2 1 enhanced 1'],
    'a destroyed item earns no pity');
SELECT is(odds('protected_enhance', 'cruel'), ARRAY['+2 0 enhanced 0.5 0.666667',
    '+2 0 kept 0.5 0.333333', '+2 1 enhanced 1'], 'a protected one does');
SELECT results_eq($$SELECT level, count(*)::int, max(failures), max(chance)
    FROM game_rules.published_odds() WHERE (subject, outcome) = ('slow', 'enhanced')
    GROUP BY 1 ORDER BY 1$$, 'VALUES (1, 1002, 1000000, 1.0), (2, 1, 0, 0)',
    'a very slow pity is listed for 1,000 failures and where it becomes certain');

-- a is among two picks with 1/6 + 2/6 * 1/4 + 3/6 * 1/3, and likewise b and c.
SELECT is(odds('reforge', 'odd'),
    ARRAY['a -1-4 0.166667 0.416667', 'b -1-4 0.333333 0.733333', 'c -1-4 0.5 0.85'],
    'a property''s effective chance allows for no duplicates');
SELECT is(odds('new_item', 'odd'), odds('reforge', 'odd'), 'a new item rolls as a reforge does');
SELECT is(odds('reforge', 'uncommon'), '{}', 'what cannot be reforged has no odds for it');
SELECT is_empty($$SELECT subject FROM game_rules.published_odds() WHERE kind = 'new_item'
    GROUP BY subject, rolls HAVING abs(sum(effective_chance) - rolls) > 1e-10$$,
    'the effective chances of a rarity add up to its number of properties');
SELECT is(odds('loot', 'box'), ARRAY['nothing 0.5 0.75', 'gold 1-18 0.3 0.51', 'gold 99-198 0.1 0.19',
    'kind odd 1-2 0.1 0.19'], 'a loot table lists each drop but the retired, per roll and per use');
SELECT is_empty($$SELECT kind, subject FROM game_rules.published_odds()
    GROUP BY kind, subject, level, failures HAVING abs(sum(chance) - 1) > 1e-12$$,
    'the chances of any one roll add up to 1');
SELECT bag_eq($$SELECT to_jsonb(o) - 'rules_version' FROM game_rules.published_odds() o$$,
    $$SELECT to_jsonb(o) - 'rules_version' FROM drafted o$$, 'the draft''s odds became the live ones');

SELECT game_rules.published_odds_csv() AS csv \gset
SELECT ok(starts_with(:'csv', (SELECT string_agg(attname, ',' ORDER BY attnum) || E'\n'
    FROM pg_attribute WHERE attrelid = 'game_rules.odds'::regclass)), 'the CSV has the same columns');
SELECT is(count(*), (SELECT count(*) + 2 FROM game_rules.published_odds()), 'and the same rows')
FROM string_to_table(:'csv', E'\n');
SELECT alike(:'csv'::text, E'%\n2,reforge,odd,,,a,''=1+1,,-1,4,2,0.16666666666666666667,0.416666666667\n'
    '2,reforge,odd,,,b,"B, ""é""",%', 'in which a name stays text');

-- Play

CALL make_rich('ann');
SELECT FROM generate_series(1, 150) n, unnest('{kind, cruel}'::text[]) t,
    game_rules.grant_item('ann', t, t || n);
CREATE TABLE attempts (item game_rules.items, protect boolean, quoted numeric, seq bigint);
DO $$
DECLARE
    item game_rules.items;
    protect boolean;
    quoted numeric;
BEGIN
    FOR round IN 1..6 LOOP
        FOR item IN SELECT * FROM game_rules.items WHERE enhancement_level < 2 ORDER BY item_id LOOP
            protect := (item.template, item.enhancement_level) = ('cruel', 1) AND item.item_id < 'cruel5';
            quoted := (game_rules.enhance_quote('ann', item.item_id, protect)).chance;
            INSERT INTO attempts SELECT item, protect, quoted, seq
            FROM game_rules.enhance_item('ann', item.item_id, protect => protect);
        END LOOP;
    END LOOP;
END
$$;
CREATE TABLE live AS SELECT * FROM game_rules.published_odds();
CREATE VIEW agreement AS
SELECT (item).template, (item).enhancement_level + 1 AS level, quoted,
    (rolls #> '{0, chance}')::numeric AS rolled, (rolls #> '{0, success}')::boolean AS success,
    (SELECT chance FROM live
        WHERE kind = CASE WHEN protect THEN 'protected_enhance' ELSE 'enhance' END
            AND (subject, level, outcome) = ((item).template, (item).enhancement_level + 1, 'enhanced')
            AND failures <= coalesce(((item).failures -> level::text)::integer, 0)
        ORDER BY failures DESC LIMIT 1) AS published
FROM attempts JOIN game_rules.journal USING (seq);
SELECT set_eq('SELECT quoted, published, rolled FROM agreement',
    'VALUES (0.2, 0.2, 0.2), (0.5, 0.5, 0.5), (0.8, 0.8, 0.8), (1, 1, 1)',
    'quote, published odds and recorded roll agree at every stage of pity');

SELECT FROM game_rules.grant_item('ann', 'kind', 'forge', 'odd');
SELECT FROM generate_series(1, 1000) n, game_rules.reforge_item('ann', 'forge', reason => n::text);
SELECT set_eq($$SELECT rolls #>> '{0, picked}', (rolls #> '{0, chance}')::numeric
    FROM game_rules.journal WHERE action = 'reforge_item'$$,
    $$SELECT outcome, chance FROM live WHERE (kind, subject) = ('reforge', 'odd')$$,
    'a reforge''s first pick records the published chance');
SELECT FROM generate_series(1, 500) n, game_rules.roll_loot('ann', 'box', reason => n::text);
SELECT set_eq($$SELECT picked, chance FROM game_rules.journal,
        jsonb_to_recordset(rolls) r (subject text, picked text, chance numeric)
    WHERE subject = 'loot:box' AND picked IS NOT NULL$$,
    $$SELECT outcome, chance FROM live WHERE (kind, subject) = ('loot', 'box')$$, 'and so does a drop');

-- Observed odds

CREATE TABLE seen AS SELECT * FROM game_rules.observed_odds(confidence => 0.9999);
SELECT bag_eq($$SELECT subject, level, published, trials, hits FROM seen WHERE kind = 'enhance'$$,
    'SELECT template, level, published, count(*), sum(success::integer)
    FROM agreement GROUP BY 1, 2, 3', 'every attempt is observed, those that destroyed their item too');
SELECT results_eq($$SELECT outcome, round(published, 4), trials FROM seen WHERE kind <> 'enhance'$$,
    $$VALUES ('gold', 0.4, 1000::bigint), ('kind', 0.1, 1000), ('nothing', 0.5, 1000),
        ('a', 0.4167, 1000), ('b', 0.7333, 1000), ('c', 0.85, 1000)$$, 'and every drop and reforge');
SELECT is_empty('SELECT * FROM seen WHERE NOT consistent', 'they come as often as published');

SET game_rules.test_clock = '2030-01-03Z';
SELECT FROM game_rules.create_character('bob');
SELECT FROM game_rules.transfer_item('ann', 'bob', 'forge');
SELECT FROM game_rules.grant_item('ann', 'slow', 'forge', 'rare', 1,
    '[{"property": "armor", "value": 5}]');
SELECT FROM game_rules.reforge_item('ann', 'forge');
SELECT FROM game_rules.enhance_until('ann', 'forge', 2, max_attempts => 10);
SELECT bag_eq($$SELECT * FROM game_rules.observed_odds(until => '2030-01-03Z', confidence => 0.9999)$$,
    'TABLE seen', 'an item that has left is not mistaken for the next one with its id');

-- With no hits, Wilson's upper bound is z^2 / (n + z^2), and z is 1.959964.
SELECT results_eq($$SELECT subject, trials, hits, observed, low, round(high, 6), consistent
    FROM game_rules.observed_odds(since => '2030-01-03Z')$$,
    $$VALUES ('slow', 10::bigint, 0::bigint, 0.0, 0.0, 0.277533, true)$$,
    'a span has its own rolls, less a reforge of an unusual number of properties');
SELECT ok(bool_or(NOT consistent), 'a narrow interval flags ordinary luck')
FROM game_rules.observed_odds(confidence => 0.01);
SELECT is(reason_of(format('SELECT game_rules.observed_odds(confidence => %L)', c)), 'invalid_argument',
    'a confidence of ' || c || ' is refused')
FROM unnest('{0, 1, 95, NaN}'::numeric[]) c;

-- Quests and exploration

SELECT is(odds('quest', 'errand') || odds('quest', 'ordeal'), ARRAY['succeeded 0.75 0.75',
    'failed 0.25 0.25', 'succeeded 0.4 0.4', 'failed 0.6 0.6'],
    'quests fail as their mode says, from its first zone to its last');
SELECT is(odds('exploration', 'cellar'), odds('loot', 'box'), 'an area has the odds of its loot table');

SELECT FROM game_rules.switch_mode('bob', 'trial');
SELECT FROM game_rules.start_adventuring('bob');
SELECT FROM game_rules.start_quest('bob', 'errand');
SET game_rules.test_clock = '2030-01-04Z';
SELECT success::integer AS won FROM game_rules.finish_quest('bob') \gset
SELECT results_eq($$SELECT subject, published, trials, hits FROM game_rules.observed_odds()
    WHERE kind = 'quest'$$, format($$VALUES ('errand', 0.75, 1::bigint, %s::bigint)$$, :won),
    'a quest is rolled at its published chance, and observed');

-- Other dates

UPDATE game_rules_draft.enhancement_levels SET chance = 0.3 WHERE (ladder, level) = ('standard', 5);
CALL publish('2030-02-01Z');
UPDATE game_rules_draft.enhancement_levels SET chance = 0.4 WHERE (ladder, level) = ('standard', 5);
SELECT FROM game_rules.cancel_rules(game_rules.publish_rules('Called off', '2030-03-01Z'));
SELECT results_eq($$SELECT rules_version, chance
    FROM unnest('{2030-01-01Z, 2030-01-02Z, NULL, 2030-02-01Z, infinity}'::timestamptz[]) t,
        game_rules.odds_as_of(t)
    WHERE (subject, level, outcome) = ('standard', 5, 'enhanced')$$,
    'VALUES (1, 0.2), (2, 0.2), (2, 0.2), (3, 0.3), (3, 0.3)',
    'odds as of a date are those of the version live then');
SELECT is(game_rules.odds_csv_as_of('2030-01-31Z'), :'csv', 'in the CSV too');
SELECT is(reason_of($$SELECT game_rules.odds_as_of('2029-12-31Z')$$), 'no_such_version',
    'there are none before the first version');

CREATE ROLE odds_reader;
SET ROLE odds_reader;
SELECT is(game_rules.published_odds_csv(), :'csv', 'anyone may read the live odds');
SELECT throws_ok($$SELECT game_rules.odds_as_of('2030-02-01Z')$$, '42501', NULL, 'but not scheduled ones');
RESET ROLE;

SELECT * FROM finish();
