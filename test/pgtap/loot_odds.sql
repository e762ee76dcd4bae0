-- The published, personal and observed odds of loot, its forecasts, and runs of bad pulls.
\ir banners.psql
SELECT no_plan();
SELECT count(create_character(id)) FROM unnest('{aria, bram}' || numbered_ids('roller', 40)) id \gset

CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind, rolls) VALUES ('ten_pulls', 'Ten', 'weighted', 10),
        ('pack', 'Pack', 'weighted', 1), ('lottery', 'Lottery', 'box', 3), ('shadow', 'Shadow', 'first', 1),
        ('meters', 'Meters', 'each', 2), ('ticket', 'Ticket', 'each', 1), ('vat', 'Vat', 'box', 1);
    INSERT INTO loot_entries (loot_table, position, weight, resource, nested_table, max_quantity)
    VALUES ('ten_pulls', 1, 1, NULL, 'banner', 1),
        ('pack', 1, 1, NULL, 'wolf', 2), ('pack', 2, 3, 'fur', NULL, 1),
        ('lottery', 1, 1, 'prize', NULL, 1), ('lottery', 2, 3, 'dust', NULL, 1),
        ('vat', 1, 30000, 'prize', NULL, 1), ('vat', 2, 70000, 'dust', NULL, 1);
    INSERT INTO loot_entries (loot_table, position, resource, nested_table, chance, guaranteed_after)
    VALUES ('shadow', 1, 'dust', NULL, 1, NULL), ('shadow', 2, 'prize', NULL, 0.5, NULL),
        ('meters', 1, 'prize', NULL, 0, 3), ('ticket', 1, NULL, 'vat', 0.5, NULL);
    INSERT INTO custom_actions (key, name, cost, loot_table) VALUES ('wish', 'Wish', '{"gold": 1}', 'banner');
    INSERT INTO exploration_areas (key, mode, position, name, zone, seconds, loot_table)
    SELECT 'cellar', mode, 999, 'Cellar', key, 60, 'banner' FROM zones WHERE mode = 'base'
    ORDER BY position LIMIT 1$$);

CREATE TABLE published AS SELECT * FROM published_odds();
CREATE FUNCTION odds(of_subject text, of_kind text DEFAULT 'loot') RETURNS text[]
RETURN ARRAY(SELECT concat_ws(' ', outcome, trim_scale(round(chance, 6)), trim_scale(round(effective_chance, 6)))
    FROM published WHERE (kind, subject) = (of_kind, of_subject));

-- Published odds

SELECT is(odds('banner', 'nested_loot'), '{top_tier 0.006 0.016052}', 'the top tier comes at 1.6052% with pity');
SELECT is((odds('banner'))[1:2], '{featured 0.003 0.010701, standard 0.003 0.005351}',
    'and two thirds of that is the featured prize');
SELECT results_eq($$SELECT sum(chance), round(sum(effective_chance), 10) FROM published
    WHERE (kind, subject) = ('loot', 'banner')$$, 'VALUES (1.0, 1.0)', 'a banner''s chances add up to 1');
SELECT is(odds('cellar', 'exploration'), odds('banner'), 'an area has the odds of its table');
SELECT is(odds('wish', 'action'), odds('banner'), 'and so does an action');
SELECT is(odds('wolf'), '{fur 0.7 0.7, fang 0.15 0.15, claw 0.1 0.1, horn 0.1 0.1, pearl 0.0001 0.0001}',
    'a drop list has its own chances');

-- One time in four it is one or two wolves: 3/4 + (0.7 + 0.91) / 8, and (0.15 + 0.2775) / 8.
SELECT is((odds('pack'))[1:2], '{fur 0.95125 0.95125, fang 0.053438 0.053438}',
    'a prize has one row, however many ways lead to it');
SELECT is(odds('crate'), '{prize 0.1 0.1, nothing 0.9 0.9}', 'a box has the chances of its stock');

-- Of four uses two lie within a box (3/4), and two take one draw from one and two from another (5/8).
SELECT is((odds('lottery'))[1], 'prize 0.25 0.6875', 'a use may run into the next box');
SELECT is(odds('ticket'), '{prize 0.15 0.15, dust 0.35 0.35}', 'a nested box may be large');
SELECT is(odds('meters'), '{prize 0 0.5}', 'every fourth roll is every second use of two');
SELECT is(odds('shadow'), '{dust 1 1}', 'what is never tried is left out');
SELECT each_row(ok(effective_chance BETWEEN 0.1 AND 0.10701, 'ten pulls seldom give the featured prize twice'))
FROM published WHERE (subject, outcome) = ('ten_pulls', 'featured');

-- Forecasts

CREATE FUNCTION forecast(of_table text, outcome text, draft boolean DEFAULT false) RETURNS text
RETURN (SELECT concat_ws(' ', trim_scale(round(mean, 3)), p50, p90, p99, at_most)
    FROM loot_forecast(of_table, outcome, draft));
SELECT is(forecast('banner', 'top_tier'), '62.297 76 80 83 90', 'the pulls that the top tier takes');
SELECT matches(forecast('banner', 'featured'), '^93.446 \d+ \d+ \d+ 180$', 'and the featured prize');
SELECT is(forecast('crate', 'prize'), '5.5 5 9 10 10', 'any place in a box is as likely');
SELECT is(forecast('wolf', 'pearl'), '10000 6932 23025 46050', 'without pity there is no most');
SELECT is(forecast('vat', 'prize'), '3.333 2 7 13 70001', 'a large box is no trouble');
UPDATE game_rules_draft.loot_entries SET guaranteed_after = 6 WHERE loot_table = 'meter';
SELECT is(ARRAY[forecast('meter', 'prize'), forecast('meter', 'prize', draft => true)],
    '{4 4 4 4 4, 7 7 7 7 7}', 'the draft can be forecast');
SELECT is_refused(call, reason, call) FROM (VALUES
    ($$loot_forecast('shadow', 'prize')$$, 'out_of_range'),
    ($$loot_forecast('wolf', 'prize')$$, 'no_such_outcome'),
    ($$loot_forecast('none', 'prize')$$, 'no_such_key'), ($$loot_forecast('wolf', NULL)$$, 'missing_argument'),
    ($$loot_odds('aria', 'none')$$, 'no_such_key'), ($$loot_odds('nobody', 'wolf')$$, 'no_such_character'),
    ($$explain_loot_streak('aria', 'banner', 'featured')$$, 'no_such_outcome')) refusals (call, reason);

UPDATE game_rules_draft.loot_entries SET chance = 0.01, guaranteed_after = NULL, pity_step = 1e-9
WHERE loot_table = 'meter';
SELECT is_refused($$loot_forecast('meter', 'prize', true)$$, 'too_much_work',
    'a forecast says when a table is too much work');
SET client_min_messages = error;
SELECT results_eq($$SELECT chance, effective_chance FROM draft_odds() WHERE subject = 'meter'$$,
    'VALUES (0.01, NULL::numeric)', 'and the odds leave out only what they do not know');
SET client_min_messages = warning;

-- A character's own odds

SELECT results_eq($$SELECT loot_table, outcome, nested, chance, misses FROM loot_odds('aria', 'banner')$$,
    $$VALUES ('banner', 'top_tier', true, 0.006, 0::bigint), ('top_tier', 'featured', false, 0.003, 0),
        ('top_tier', 'standard', false, 0.003, NULL), ('banner', 'middle', false, 0.050694, 0),
        ('banner', 'dust', false, 0.943306, NULL)$$, 'a new character has the base chances');
CREATE TABLE quotes (of_table text, quoted jsonb, rolls jsonb);
DO $$
DECLARE
    of_table text;
    quoted jsonb;
BEGIN
    FOR of_table IN SELECT unnest(array_fill('banner'::text, '{400}') || array_fill('crate'::text, '{25}')) LOOP
        SELECT jsonb_object_agg(outcome, chance) INTO quoted FROM loot_odds('aria', of_table);
        PERFORM roll_loot('aria', of_table);
        INSERT INTO quotes VALUES (of_table, quoted, (last_entry('aria')).rolls);
    END LOOP;
END
$$;
SELECT is_empty($$SELECT FROM quotes
    WHERE (quoted -> (rolls #>> '{0, picked}'))::numeric <> round((rolls #> '{0, chance}')::numeric, 12)$$,
    'each pull rolls the chance that was quoted');
SELECT set_eq($$SELECT (quoted -> 'featured')::numeric / (quoted -> 'top_tier')::numeric FROM quotes
    WHERE of_table = 'banner'$$, 'VALUES (0.5), (1)', 'and the featured prize has half or all of its tier''s');

-- Observed odds.  These players leave a box once they have its prize.

SELECT count(*) FROM unnest(numbered_ids('roller', 40)) id, pull(id, 'ten_pulls', 20) \gset
SELECT count(*) FROM unnest(numbered_ids('roller', 40)) id, pull(id, 'pack') \gset
DO $$
DECLARE
    id text;
BEGIN
    FOREACH id IN ARRAY numbered_ids('roller', 40) LOOP
        WHILE NOT (roll_loot(id, 'crate')).gained ? 'prize' LOOP END LOOP;
    END LOOP;
END
$$;
CREATE TABLE seen AS SELECT * FROM observed_odds(confidence => 0.9999);
SELECT is_empty('SELECT * FROM seen WHERE NOT consistent', 'all comes as often as it should');
SELECT set_has($$SELECT subject, outcome, published FROM seen$$, $$VALUES ('banner', 'top_tier', 0.006),
    ('banner', 'top_tier', 0.066), ('banner', 'middle', 1), ('top_tier', 'featured', 0.5), ('pack', 'wolf', 0.25),
    ('wolf', 'pearl', 0.0001)$$, 'each table is held to its own chances, at each stage of pity');
SELECT is(sum(trials), 8400::numeric, 'every try counts') FROM seen WHERE outcome = 'top_tier';
SELECT each_row(is(trials, 43::bigint, 'but only the first pick from a box'))
FROM seen WHERE (subject, outcome) = ('crate', 'prize');
SELECT each_row(tap) FROM (
    SELECT is_binomial(count(*) FILTER (WHERE j.moved ? 'middle'), count(*), o.effective_chance,
        'uses of ten pulls give the middle tier as published')
    FROM journal j, published o
    WHERE j.rolls @> '[{"subject": "loot:ten_pulls"}]' AND (o.subject, o.outcome) = ('ten_pulls', 'middle')
    GROUP BY o.effective_chance
) checks (tap);

-- A run of bad pulls

SELECT is_empty($$SELECT FROM explain_loot_streak('bram', 'banner', 'top_tier')$$, 'no pulls are no run');
SELECT count(*) FROM pull('bram', 'spring', 3) \gset
SELECT seq AS refund FROM refund('bram', 3, 'A ticket') \gset
SELECT count(*) FROM pull('bram', 'summer', 3) \gset
SELECT results_eq($$SELECT loot_table, chance, success, reversed_by FROM explain_loot_streak('bram', 'summer', 'horn')$$,
    format($$VALUES ('spring', 0.0, false, NULL::bigint), ('spring', 0, false, NULL), ('spring', 0, false, %s),
        ('summer', 0, false, NULL), ('summer', 0, false, NULL), ('summer', 1, true, NULL)$$, :refund),
    'a run crosses the banners that share its misses, and shows refunds');
SELECT is(count(*) FILTER (WHERE NOT success), (luck_of('aria', 'banner') -> 'top_tier')::bigint,
    'it has all misses since the last hit') FROM explain_loot_streak('aria', 'banner', 'top_tier');
SELECT each_row(row_has(s, '{"chance": 0.006, "run_chance": 0.988036, "odds": "98.8%"}', 'and how likely they were'))
FROM explain_loot_streak('aria', 'banner', 'top_tier') s WHERE attempt = 2;
SELECT set_eq($$SELECT round(chance * (11 - attempt), 9) FROM unnest(numbered_ids('roller', 40)) id,
    explain_loot_streak(id, 'crate', 'prize')$$, ARRAY[1.0], 'a box''s chances rise as it empties');
SELECT set_eq($$SELECT picked, chance, success FROM unnest(numbered_ids('roller', 40)) id,
    explain_loot_streak(id, 'pack', 'wolf')$$, $$VALUES ('fur', 0.25, false), ('wolf', 0.25, true)$$,
    'a pick says what came instead');

SELECT * FROM finish();
