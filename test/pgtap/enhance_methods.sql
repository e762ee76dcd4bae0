-- Failures that may destroy or take several levels, and the methods of a level.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();

-- Up to +7 all is certain.  The step to +8 has three methods, and that to +9 has none.
CALL draft_ladder('refine', VARIADIC array_fill('1,1 gold'::text, '{7}')
    || '{"0.08,10 gold,downgrade,1 rare_core", "0,1 gold,downgrade"}');
UPDATE game_rules_draft.enhancement_levels SET destroy_chance = 0.2, downgrade_levels = 3
WHERE (ladder, level) = ('refine', 8);
UPDATE game_rules_draft.enhancement_levels SET downgrade_levels = 20 WHERE (ladder, level) = ('refine', 9);
INSERT INTO game_rules_draft.enhancement_methods
    (ladder, level, method, chance, cost, on_failure, guaranteed_after, destroy_chance)
VALUES ('refine', 8, 'hd', 0.6, '{"rare_core": 2}', 'downgrade', NULL, 0),
    ('refine', 8, 'patient', 0, '{"gold": 5}', 'keep', 2, 0),
    ('refine', 8, 'Würfel', 0, '{"gold": 7}', 'keep', NULL, 0.5);

CALL draft_ladder('cruel', '0.5,free,destroy,,0.5');
INSERT INTO game_rules_draft.enhancement_methods (ladder, level, method, chance)
VALUES ('cruel', 1, 'gentle', 0.1);
CALL publish();
CALL make_rich('ann');

CREATE FUNCTION new_item(level integer, owner text DEFAULT 'ann') RETURNS text
RETURN (grant_item(owner, 'refine', enhancement_level => level)).item_id;

-- Quotes

SELECT new_item(7) AS sword \gset
SELECT results_eq(
    format($$SELECT method, cost, chance, on_failure, destroy_chance, downgrade_levels, eligible
        FROM enhance_options('ann', %L)$$, :'sword'),
    $$VALUES (NULL, '{"gold": 10}'::jsonb, 0.08, 'destroy', 0.2, 3, true),
        ('Würfel', '{"gold": 7}', 0, 'destroy', 0.5, 0, true),
        ('hd', '{"rare_core": 2}', 0.6, 'downgrade', 0, 1, true),
        ('patient', '{"gold": 5}', 0, 'keep', 0, 0, true)$$,
    'the options are the ordinary step and then each method');
SELECT results_eq(
    format($$SELECT cost, on_failure, error_code FROM enhance_options('ann', %L, true)$$, :'sword'),
    $$VALUES ('{"gold": 10, "rare_core": 1}'::jsonb, 'keep', NULL), ('{"gold": 7}', 'destroy', 'RG005'),
        ('{"rare_core": 2}', 'downgrade', 'RG005'), ('{"gold": 5}', 'keep', NULL)$$,
    'each has its own protection, or none');
SELECT each_row(is(on_failure, 'destroy', 'a quote names the worst that can happen'))
FROM enhance_quote('ann', :'sword');
SELECT new_item(9) AS finished \gset
SELECT results_eq(
    format($$SELECT method, error_code, destroy_chance FROM enhance_options('ann', %L)$$, :'finished'),
    $$VALUES (NULL, 'RG006', NULL::numeric)$$, 'at the top, one row says why there is no option');

-- Attempts

SELECT is_refused($$enhance_with('ann', new_item(7), 'HD')$$, 'no_such_key', 'a method must exist');
SELECT is_refused($$enhance_with('ann', new_item(7), 'gentle')$$, 'no_such_key', 'on the item''s ladder');
SELECT is_refused($$enhance_with('ann', new_item(6), 'hd')$$, 'no_method', 'and at the next level');
SELECT each_row(is(new_enhancement_level, 7, 'a null method is the ordinary step'))
FROM enhance_with('ann', new_item(6), NULL);
SELECT each_row(is(new_enhancement_level, 0, 'a long fall ends at +0'))
FROM enhance_item('ann', new_item(8));

SELECT each_row(row_has(r, '{"outcome": "kept", "chance": 0, "cost": {"gold": 5}}', 'a method has its own terms'))
FROM enhance_with('ann', :'sword', 'patient', request_id => 'tap') r;
SELECT results_eq($$SELECT action, rolls #>> '{0, purpose}' FROM last_entry('ann')$$,
    $$VALUES ('enhance_item' COLLATE "C", 'enhance/patient')$$,
    'it is journalled as enhance_item, with the method in its roll');
SELECT each_row(ok(replayed, 'a retry is replayed'))
FROM enhance_with('ann', :'sword', 'patient', request_id => 'tap');
SELECT is_refused(format($$enhance_with('ann', %L, 'hd', request_id => 'tap')$$, :'sword'), 'request_id_reused',
    'but not with another method');

SELECT each_row(is(outcome, 'kept', 'protection stops both kinds of harm'))
FROM enhance_item('ann', :'sword', protect => true);
SELECT is(jsonb_array_length((last_entry('ann')).rolls), 1, 'and needs no second draw');
SELECT each_row(is(outcome, 'enhanced', 'failures by any method count towards the pity of each'))
FROM enhance_with('ann', :'sword', 'patient');
SELECT results_eq(format($$SELECT chance, success FROM explain_streak('ann', %L)$$, :'sword'),
    $$VALUES (0, false), (0.08, false), (1, true)$$, 'a streak runs through all methods');

SELECT new_item(7) AS spare \gset
SELECT FROM disable_action('enhance_item');
SELECT is_refused($$enhance_with('ann', new_item(7), 'hd')$$, 'switched_off',
    'one switch stops both functions');
SELECT is(array_agg(error_code), '{RG005, RG005, RG005, RG005}', 'and the options say so')
FROM enhance_options('ann', :'spare');
SELECT FROM enable_action('enhance_item');

-- Published and observed odds

CREATE FUNCTION odds(of_subject text, of_level integer) RETURNS text[] RETURN ARRAY(
    SELECT concat_ws(' ', failures, outcome, min_amount, chance, effective_chance)
    FROM published_odds() WHERE (kind, subject, level) = ('enhance', of_subject, of_level));

SELECT is(odds('refine', 8),
    '{0 enhanced 0.08 0.08, 0 destroyed 0.184 0.184, 0 downgraded 3 0.736 0.736}',
    'a step of 8% that destroys at one failure in five is published as 8%, 18.4% and 73.6%');
SELECT is(odds('refine/hd', 8), '{0 enhanced 0.6 0.6, 0 downgraded 0.4 0.4}',
    'a method is a subject of its own');
SELECT is(odds('cruel', 1), '{0 enhanced 0.5 0.5, 0 destroyed 0.5 0.5, 1 enhanced 1}',
    'pity is listed where only another method can earn it');

CALL create_rich(VARIADIC numbered_ids('smith', 50));
CREATE TABLE attempts (id text, item text, method text, result enhance_result);
DO $$
DECLARE
    id text;
    item text;
    method text;
BEGIN
    FOR id, method IN
        SELECT c, m FROM unnest(numbered_ids('smith', 50)) c, unnest('{NULL, hd, Würfel}'::text[]) m,
            generate_series(1, CASE WHEN m IS NULL THEN 20 ELSE 5 END)
    LOOP
        item := new_item(7, id);
        INSERT INTO attempts VALUES (id, item, method, enhance_with(id, item, method));
    END LOOP;
END
$$;

SELECT each_row(tap) FROM (
    SELECT is_binomial(
        count(*) FILTER (WHERE (result).outcome = e.outcome
            AND (result).new_enhancement_level IS NOT DISTINCT FROM e.level),
        count(*), e.chance, concat_ws(' ', e.method, e.outcome, 'comes at', e.chance))
    FROM (VALUES (NULL, 'enhanced', 8, 0.08), (NULL, 'destroyed', NULL, 0.184),
        (NULL, 'downgraded', 4, 0.736), ('hd', 'enhanced', 8, 0.6), ('hd', 'downgraded', 6, 0.4),
        ('Würfel', 'destroyed', NULL, 0.5), ('Würfel', 'kept', 7, 0.5)) e (method, outcome, level, chance)
    JOIN attempts a ON a.method IS NOT DISTINCT FROM e.method GROUP BY e.method, e.outcome, e.chance
) checks (tap);

SELECT bag_eq($$SELECT kind, subject, outcome, published, trials, hits FROM observed_odds()
        WHERE kind = 'failed_enhance' OR subject = 'refine/hd'$$,
    $$SELECT 'enhance' AS kind, 'refine/hd' AS subject, 'enhanced' AS outcome, 0.6 AS published,
        count(*) AS trials, count(*) FILTER (WHERE (result).success) AS hits
    FROM attempts WHERE method = 'hd'
    UNION ALL
    SELECT 'failed_enhance', concat_ws('/', 'refine', method), 'destroyed',
        CASE WHEN method IS NULL THEN 0.2 ELSE 0.5 END, count(*),
        count(*) FILTER (WHERE (result).outcome = 'destroyed')
    FROM attempts WHERE method IS DISTINCT FROM 'hd' AND NOT (result).success GROUP BY method$$,
    'observed odds count each method, and the failures that destroyed');

SELECT id AS smith, item AS broken, (result).seq AS fatal FROM attempts
WHERE method = 'Würfel' AND (result).outcome = 'destroyed' LIMIT 1 \gset
SELECT results_eq(format('SELECT purpose, attempt, verified FROM verify_roll(%L, %s)', :'smith', :fatal),
    $$VALUES ('enhance/Würfel', 1::bigint, true), ('survive/Würfel', 1, true)$$,
    'both draws of a failure can be verified');
SELECT is_empty($$SELECT FROM journal, jsonb_to_recordset(rolls) r (subject text, purpose text, attempt int)
    GROUP BY character_id, subject, split_part(purpose, '/', 1), attempt HAVING count(*) > 1$$,
    'no draw is used twice');

-- Refunds and exports

SELECT FROM refund(:'smith', :fatal, 'A ticket');
SELECT is((item_of(:'smith', :'broken')).enhancement_level, 7, 'a refund brings back a destroyed item');
SELECT id AS faller, item AS fallen, (result).seq AS fall FROM attempts
WHERE method IS NULL AND (result).outcome = 'downgraded' LIMIT 1 \gset
SELECT FROM refund(:'faller', :fall, 'A ticket');
SELECT is((item_of(:'faller', :'fallen')).enhancement_level, 7, 'and all the levels of a fall');

SELECT export_character(:'smith') AS exported \gset
SELECT FROM erase_character(:'smith');
SELECT FROM import_character(:'smith', :'exported');
SELECT is(count(*) FILTER (WHERE verified), 2::bigint, 'the rolls of a method survive export and import')
FROM verify_roll(:'smith', :fatal);
SELECT audit_is_clean();

-- Forecasts

CREATE FUNCTION means(method text) RETURNS text[] RETURN ARRAY(
    SELECT concat_ws(' ', coalesce(resource, measure), round(mean, 4))
    FROM enhancement_forecast_with(7, 8, method, 'refine'));

-- Of 12.5 attempts at +8, 2.3 destroy the item, and 9.2 cost three certain steps of 1 gold.
SELECT is(means(NULL), '{attempts 40.1000, gold 152.6000, items_destroyed 2.3000}',
    'a forecast counts the levels climbed again and the items lost');

-- Of 5/3 attempts at +8, 2/3 cost one ordinary step.
SELECT is(means('hd'), '{attempts 2.3333, gold 0.6667, rare_core 3.3333}',
    'a method is used where it is offered');
SELECT is_refused($$enhancement_forecast_with(7, 8, 'gentle', 'refine')$$, 'no_such_key',
    'it has to be one of that ladder');

-- Validation

INSERT INTO game_rules_draft.enhancement_methods (ladder, level, method, chance, cost)
VALUES ('refine', 10, 'hd', 1, '{}');
SELECT results_eq('SELECT sheet, row_key, column_name FROM validate_rules()',
    $$VALUES ('enhancement_methods', 'refine 10 hd', 'level')$$, 'a method needs its level');
UPDATE game_rules_draft.enhancement_methods SET level = 9, cost = '{"tin": 1}' WHERE level = 10;
SELECT results_eq('SELECT sheet, row_key, column_name FROM validate_rules()',
    $$VALUES ('enhancement_methods', 'refine 9 hd', 'cost')$$, 'and a cost that exists');
UPDATE game_rules_draft.enhancement_methods
SET cost = '{}', on_failure = 'destroy', destroy_chance = 0.5, downgrade_levels = 2 WHERE level = 9;
SELECT bag_eq($$SELECT column_name FROM rule_warnings() WHERE sheet = 'enhancement_methods'$$,
    ARRAY['downgrade_levels'], 'a column that on_failure overrules is warned of');
SELECT bag_eq('SELECT column_name FROM validate_rules()', ARRAY['destroy_chance'],
    'and is a problem if more items would be destroyed than it says');

-- No ladder at all

CALL change_rules('DELETE FROM enhancement_methods; DELETE FROM enhancement_levels;
    UPDATE item_templates SET ladder = NULL');
SELECT is_refused($$enhance_item('ann', new_item(0))$$, 'cannot_improve', 'a game can do without enhancing');
SELECT is_empty($$SELECT FROM published_odds() WHERE kind = 'enhance'$$, 'and publishes no odds of it');

SELECT * FROM finish();
