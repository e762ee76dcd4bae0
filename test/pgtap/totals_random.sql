-- Two random games with the same play.  One is left whole, and the other is summarized, pruned, erased and
-- imported as it goes.  Their reports have to agree with each other, and with the whole one's journal.
\ir helpers.psql
SELECT no_plan();
SET timezone = 'Asia/Tokyo';
SET game_rules.test_clock = '2040-01-01 00:00+00';
SELECT init('test secret');
CALL change_rules($$
    INSERT INTO cohorts (key, experiment) VALUES ('low', 'prices'), ('high', 'prices');
    UPDATE enhancement_levels SET destroy_chance = 0.5 WHERE level > 2$$);
CALL create_rich('p0', 'p1', 'p2', 'p3');

CREATE TABLE calls (n integer, moment timestamptz, call text, upkeep text);
SELECT setseed(0.28);
INSERT INTO calls
SELECT n, timestamptz '2040-01-01 00:00+00' + n * interval '50 min' + n / 150 * interval '15 days',
    format((ARRAY[
        $$grant_item(%1$L, 'warden_plate', %3$L)$$, $$grant_item(%1$L, 'iron_longsword', %3$L, rarity => 'epic')$$,
        $$enhance_item(%1$L, %3$L)$$, $$enhance_until(%1$L, %3$L, 4)$$, $$reforge_item(%1$L, %3$L)$$,
        $$transfer_item(%1$L, %2$L, %3$L)$$, $$destroy_item(%1$L, %3$L)$$, $$buy(%1$L, 'rare_core', 2)$$,
        $$roll_loot(%1$L, 'elite_monster', cost => '{"gold": 9}')$$,
        $$award_kill(ARRAY[%1$L, %2$L], 1, 5, gold => 40, loot_table => 'treasure_chest')$$,
        $$send_parcel(%1$L, '{"gold": 70}', price => '{"rare_core": 30}')$$,
        $$claim_parcel(%1$L, %2$L, (SELECT min(parcel_seq) FROM parcels WHERE sender_id = %2$L))$$,
        $$mail_gift(%1$L, '{"gold": 3}')$$, $$refund(%1$L, (last_entry(%1$L)).seq, 'Test')$$
    ])[1 + floor(random() * 14)], 'p' || who, 'p' || (who + 1) % 4, (ARRAY['plate', '0190a5e0-7c3b-7def-8a12-3456789abcde'])[1 + floor(random() * 2)]),
    format((ARRAY[
        $$SELECT summarize_journal(max_entries => %2$s)$$, $$SELECT prune_journal('infinity', max_entries => %2$s)$$,
        $$SELECT import_character(%1$L, d) FROM (SELECT d, erase_character(%1$L, true) FROM export_character(%1$L) d OFFSET 0) e$$
    ])[1 + floor(random() * random() * 40)], 'p' || who, 1 + floor(random() * 30)::integer)
FROM (SELECT n, floor(random() * 4)::integer AS who FROM generate_series(1, 450) n) drawn;

-- A refund is tried only of a recent entry, since the second game may have pruned an older one.
CREATE FUNCTION play(with_upkeep boolean) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    step calls;
    supply jsonb := '{}';
BEGIN
    FOR step IN SELECT * FROM calls ORDER BY n LOOP
        PERFORM set_config('game_rules.test_clock', step.moment::text, false);
        IF step.call !~ '^refund' OR (last_entry(substring(step.call, 'p\d'))).recorded_at > step.moment - interval '1 day' THEN
            PERFORM 1 / (coalesce(error_of('SELECT * FROM ' || step.call), 'RG') ~ '^RG')::integer;
        END IF;
        IF with_upkeep AND step.upkeep IS NOT NULL THEN
            EXECUTE step.upkeep;
        END IF;
        supply := supply || jsonb_build_object((step.moment AT TIME ZONE 'UTC')::date,
            (SELECT jsonb_object_agg(resource, amount) FROM resource_supply));
    END LOOP;
    RETURN supply;
END
$$;

CREATE VIEW reports AS
SELECT 'view ' || r AS line FROM resource_flows r
UNION ALL SELECT 'week ' || r FROM resource_flows_between('2040-01-03', '2040-01-09') r
UNION ALL SELECT 'flows ' || r FROM unnest('{NULL, prices}'::text[]) e, flows_between('-infinity', 'infinity', e) r
UNION ALL SELECT 'active ' || r FROM unnest('{NULL, prices}'::text[]) e, activity_between('-infinity', 'infinity', e) r
UNION ALL SELECT 'supply ' || r FROM supply_between('-infinity', 'infinity') r
UNION ALL SELECT 'odds ' || r FROM observed_odds() r
UNION ALL SELECT 'early ' || r FROM observed_odds('2040-01-02+00', '2040-01-05+00') r;

BEGIN;
SELECT play(false) AS supply \gset
SELECT ARRAY(TABLE reports) AS whole,
    ARRAY(SELECT ROW((recorded_at AT TIME ZONE 'UTC')::date, count(DISTINCT character_id))::text FROM journal
        WHERE action !~ 'transfer|parcel|mail|refund' GROUP BY (recorded_at AT TIME ZONE 'UTC')::date) AS active,
    (SELECT count(*) FROM journal, jsonb_array_elements(rolls) r WHERE r ->> 'purpose' = 'enhance') AS attempts,
    (SELECT sum(items) FROM items_by_level) AS items \gset
ROLLBACK;

SELECT is(play(true), :'supply', 'both games have the same supply every day');
SELECT set_eq($$SELECT DISTINCT split_part(upkeep, '(', 1) FROM calls WHERE upkeep IS NOT NULL$$,
    ARRAY['SELECT summarize_journal', 'SELECT prune_journal', 'SELECT import_character'], 'the second had all upkeep');
SELECT set_eq('SELECT DISTINCT kind FROM observed_odds()', '{enhance, failed_enhance, reforge, loot}'::text[], 'and all rolls');

CREATE FUNCTION reports_agree(whole text[], description text) RETURNS text
RETURN bag_eq('TABLE reports', whole, description);
SELECT reports_agree(:'whole', 'the reports are those of the whole game');
SELECT bag_eq($$SELECT ROW(day, characters)::text FROM activity_between('-infinity', 'infinity')$$, :'active'::text[],
    'the active characters are those of its journal');
SELECT is((SELECT sum(trials) FROM observed_odds() WHERE kind = 'enhance'), :attempts::numeric, 'and so are the attempts');
SELECT is((SELECT sum(sources - sinks) FROM flows_between('-infinity', 'infinity') WHERE kind = 'item'), :items::numeric,
    'the items made, less those destroyed, are the items there are');
SELECT is((SELECT jsonb_object_agg(day, amounts) FROM (
        SELECT day, jsonb_object_agg(resource, amount) AS amounts FROM supply_between('-infinity', 'infinity')
        WHERE :'supply'::jsonb ? day::text GROUP BY 1) days),
    :'supply', 'each day''s supply is what it was then');

SELECT summarize_journal();
SELECT reports_agree(:'whole', 'they stay so when all is summarized');
SET game_rules.test_clock = '2041-01-01';
SELECT prune_journal('infinity');
SELECT is_empty('TABLE journal', 'when all is pruned');
SELECT erase_character(character_id) FROM unnest('{p0, p1, p2, p3}'::text[]) character_id;
SELECT max(moment) AS last FROM calls \gset
SET game_rules.test_clock = :'last';
SELECT reports_agree(:'whole', 'and everyone erased, they are still the same');

SELECT * FROM finish();
