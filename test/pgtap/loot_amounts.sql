-- How much one whole use of a loot table gives, and the odds of tables that are large.
\ir banners.psql
SELECT no_plan();
SELECT count(create_character(id)) FROM unnest('{aria, bram}' || numbered_ids('roller', 20)) id \gset

CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind, rolls) VALUES ('vein', 'Vein', 'weighted', 1),
        ('picks', 'Picks', 'weighted', 1), ('dig', 'Dig', 'weighted', 3), ('lottery', 'Lottery', 'box', 5),
        ('ten_pulls', 'Ten', 'weighted', 10), ('seasons', 'Seasons', 'each', 1),
        ('meters', 'Meters', 'each', 2), ('coins', 'Coins', 'each', 2);
    INSERT INTO loot_entries (loot_table, position, weight, resource, nested_table, min_quantity, max_quantity)
    VALUES ('vein', 1, 1, NULL, 'picks', 3, 5), ('picks', 1, 1, 'dust', NULL, 2, 3),
        ('dig', 1, 2, 'fur', NULL, 2, 4), ('dig', 2, 1, 'fur', NULL, 10, 10), ('dig', 3, 1, NULL, NULL, 1, 1),
        ('lottery', 1, 1, 'prize', NULL, 1, 1), ('lottery', 2, 7, 'dust', NULL, 1, 1),
        ('ten_pulls', 1, 1, NULL, 'banner', 1, 1);
    INSERT INTO loot_entries (loot_table, position, resource, nested_table, chance, guaranteed_after)
    VALUES ('seasons', 1, NULL, 'spring', 1, NULL), ('seasons', 2, NULL, 'summer', 1, NULL),
        ('seasons', 3, NULL, 'summer', 1, NULL), ('meters', 1, 'prize', NULL, 0, 3),
        ('coins', 1, 'prize', NULL, 0.5, NULL);
    INSERT INTO custom_actions (key, cost, loot_table) VALUES ('mine', '{"gold": 1}', 'vein')$$);

CREATE TABLE odds_now AS SELECT * FROM published_odds();
CREATE TABLE amounts_now AS SELECT * FROM published_amounts();
CREATE FUNCTION ranges(of_subject text) RETURNS text[]
RETURN ARRAY(SELECT concat_ws(' ', outcome, min_amount || '-' || max_amount, trim_scale(chance))
    FROM odds_now WHERE subject = of_subject);
CREATE FUNCTION amounts(of_subject text) RETURNS text[]
RETURN ARRAY(SELECT concat_ws(' ', outcome, min_amount || '-' || max_amount, trim_scale(round(mean_amount, 5)))
    FROM amounts_now WHERE subject = of_subject);

SELECT is(ranges('vein'), '{picks 3-5 1, dust 6-15 1}', '3 to 5 picks of 2 to 3 give 6 to 15');
SELECT is(amounts('vein'), '{picks 3-5 4, dust 6-15 10}', 'and 10 on average');
SELECT is(ranges('mine') || amounts('mine'), '{dust 6-15 1, dust 6-15 10}', 'as does an action that uses them');
SELECT results_eq($$SELECT min_amount, max_amount FROM loot_odds('aria', 'vein')$$,
    'VALUES (3::bigint, 5::bigint), (6, 15)', 'and a character is shown the same');
SELECT is(ranges('dig'), '{fur 2-12 0.5, fur 10-30 0.25, nothing 0.25}', 'each of the rolls may give an entry');
SELECT is(amounts('dig'), '{fur 2-30 12}', 'the amounts add up the entries of one resource');
SELECT is((amounts('lottery'))[1], 'prize 1-2 0.625', 'five draws of eight reach into two boxes at most');
SELECT is((amounts('ten_pulls'))[2:3], '{top_tier 1-10 0.16052, featured 1-10 0.10701}', 'the mean counts pity');

-- Every fifth roll of the three hits, and two of the three are of summer.
SELECT is(amounts('seasons'), '{spring 1-1 1, pearl 1-1 0.2, summer 2-2 2, horn 1-2 0.4}',
    'also where tables share it');

CREATE TABLE uses AS SELECT subject, gained
FROM (SELECT subject FROM amounts_now WHERE subject IN ('vein', 'dig', 'lottery', 'coins')
        UNION (SELECT subject FROM amounts_now WHERE kind = 'exploration' ORDER BY subject LIMIT 4)) s,
    unnest(numbered_ids('roller', 20)) id, pull(id, subject, 16);
SELECT each_row(tap) FROM (
    SELECT ok(min(nullif(got, 0)) >= min_amount AND max(got) <= max_amount
            AND abs(avg(got) - mean_amount) < 4 * stddev(got) / sqrt(count(*)),
        format('%s gives %s to %s %s, and %s on average', subject, min_amount, max_amount, outcome, mean_amount))
    FROM amounts_now JOIN uses USING (subject), coalesce((gained ->> outcome)::bigint, 0) got
    WHERE kind = 'loot' AND rarity IS NULL GROUP BY subject, outcome, min_amount, max_amount, mean_amount
) checks (tap);

UPDATE game_rules_draft.loot_entries SET max_quantity = 4 WHERE loot_table = 'picks';
SELECT each_row(row_has(a, '{"max_amount": 20, "mean_amount": 12, "rules_version": null}', 'the draft has amounts'))
FROM draft_amounts() a WHERE subject = 'mine';
SELECT publish_rules('More', '2100-01-01Z') AS later \gset
SELECT results_eq($$SELECT mean_amount FROM unnest('{2099-01-01Z, 2101-01-01Z}'::timestamptz[]) t, amounts_as_of(t)
    WHERE subject = 'mine' ORDER BY t$$, 'VALUES (10.0), (12)', 'and so has another date');
SELECT cancel_rules(:later) \gset

-- Forecasts

SELECT results_eq($$SELECT mean, p50, at_most FROM unnest('{meter, meters}'::text[]) t, loot_forecast(t, 'prize')$$,
    'VALUES (4.0, 4.0, 4::bigint), (2, 2, 2)', 'a forecast counts uses, so two rolls in each halve it');
SELECT row_has(loot_forecast('coins', 'prize'), '{"mean": 1.33333333333, "p50": 1, "p90": 2, "p99": 4}',
    'a use of two even chances hits three times in four');

-- Large tables

CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind) VALUES ('hoard', 'Hoard', 'weighted'),
        ('heap', 'Heap', 'weighted'), ('heaps', 'Heaps', 'each'), ('pities', 'Pities', 'each');
    INSERT INTO loot_entries (loot_table, position, resource, weight)
    SELECT 'hoard', n, 'dust', 1 + n % 4 FROM generate_series(1, 100000) n;
    INSERT INTO loot_entries (loot_table, position, nested_table, weight, min_quantity, max_quantity)
    VALUES ('heap', 1, 'hoard', 1, 999, 999);
    INSERT INTO loot_entries (loot_table, position, nested_table, chance)
    SELECT 'heaps', n, 'hoard', 1 FROM generate_series(1, 999) n;
    INSERT INTO loot_entries (loot_table, position, resource, chance, guaranteed_after)
    SELECT 'pities', n, CASE WHEN n = 99 THEN 'prize' ELSE 'dust' END, 0, n FROM generate_series(1, 99) n;
    INSERT INTO custom_actions (key, loot_table, max_uses) VALUES ('pity', 'pities', 1000)$$);
SELECT each_row(tap) FROM (
    SELECT is(count(*) FILTER (WHERE abs(chance / (1 - (1 - (1 + position % 4) / 250000::float8) ^ 999) - 1) < 1e-9
        AND max_amount = 999), 100000::bigint, 'every chance is known of a large table that ' || t || ' uses 999 times')
    FROM unnest('{heap, heaps}'::text[]) t, loot_odds('aria', t) WHERE loot_table = 'hoard' GROUP BY t
) checks (tap);

SELECT is((perform_action('bram', 'pity', 1000)).gained,
    jsonb_build_object('prize', 10, 'dust', (SELECT sum(1000 / (n + 1)) FROM generate_series(1, 98) n)),
    'a quantity of 1,000 brings each of 99 guarantees on time');
SELECT is_empty($$SELECT FROM loot_odds('bram', 'pities') WHERE misses <> 1000 % (position + 1)$$,
    'and leaves the misses since');
SELECT count(*) FROM refund('bram', 1, 'A ticket') \gset
SELECT is(max(misses), 0::bigint, 'which a refund takes back') FROM loot_odds('bram', 'pities');

SELECT audit_is_clean();
SELECT * FROM finish();
