-- The daily reports: what each counts, and how they follow summarizing, pruning, erasure and import.
\ir helpers.psql
SELECT no_plan();
SET game_rules.test_clock = '2040-01-01 10:00+00';
SELECT init('test secret');
CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind) VALUES ('purse', 'Purse', 'each'), ('pouch', 'Pouch', 'each');
    INSERT INTO loot_entries (loot_table, position, chance, resource, item_template, nested_table, min_quantity, max_quantity)
    VALUES ('purse', 1, 1, 'gold', NULL, NULL, 7, 7), ('purse', 2, 1, NULL, 'leather_cap', NULL, 1, 1),
        ('purse', 3, 1, NULL, NULL, 'pouch', 1, 1), ('pouch', 1, 1, 'gold', NULL, NULL, 2, 2),
        ('pouch', 2, 1, 'rare_core', NULL, NULL, 3, 3)$$);
SELECT create_character(id), grant_resources(id, '{"gold": 10000}') FROM unnest('{aria, bram}'::text[]) id;
SELECT buy('aria', 'uncommon_shard', 6), sell('aria', 'uncommon_shard', 1), grant_item('aria', 'iron_longsword', 'sword'),
    enhance_item('aria', 'sword'), transfer_item('aria', 'bram', 'sword'), destroy_item('bram', 'sword');
SELECT roll_loot('aria', 'purse', cost => '{"gold": 50}');
SELECT * FROM award_kill('{bram}', 1, 0, gold => 100, loot_table => 'pouch');

CREATE VIEW first_day AS
SELECT format('%s %s %s %s +%s -%s', kind, key, action, subject, sources, sinks) COLLATE "default"
FROM flows_between('2040-01-01', '2040-01-01');
CREATE TABLE expected AS SELECT unnest(ARRAY[
    'resource gold grant_resources  +20000 -0',
    'resource gold buy offer/uncommon_shard +0 -600', 'resource uncommon_shard buy offer/uncommon_shard +6 -0',
    'resource gold sell offer/uncommon_shard +50 -0', 'resource uncommon_shard sell offer/uncommon_shard +0 -1',
    'resource gold enhance_item ladder/standard +0 -500', 'resource uncommon_shard enhance_item ladder/standard +0 -5',
    'item iron_longsword grant_item  +1 -0', 'item iron_longsword destroy_item  +0 -1',
    'resource gold roll_loot loot/purse +7 -50', 'item leather_cap roll_loot loot/purse +1 -0',
    'resource gold roll_loot loot/pouch +2 -0', 'resource rare_core roll_loot loot/pouch +3 -0',
    'resource gold award_kill  +100 -0', 'resource gold award_kill loot/pouch +2 -0',
    'resource rare_core award_kill loot/pouch +3 -0']);
SELECT bag_eq('TABLE first_day', 'TABLE expected',
    'flows name the offer, the ladder of an item that is gone, and each loot table''s own part');

SELECT row_has(summarize_journal(max_entries => 3), '{"entries": 3, "more": true}', 'a batch is bounded');
SELECT bag_eq('TABLE first_day', 'TABLE expected', 'a day that is partly summarized reads the same');
SELECT row_has(summarize_journal('2040-01-01'), '{"entries": 0}', 'a batch leaves what is not before its time');
SELECT row_has(summarize_journal(), '{"entries": 8, "more": false}', 'the next takes the rest');
SELECT row_has(summarize_journal(), '{"entries": 0, "characters": 0, "more": false}', 'and nothing twice');
SELECT bag_eq('TABLE first_day', 'TABLE expected', 'so does a summarized day');
SELECT is_empty($$SELECT FROM game_rules_data.daily_totals t WHERE t::text ~ 'aria|bram'$$, 'the totals name no player');

CREATE FUNCTION entries_read_by(query text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    journal regclass := 'game_rules_data.journal';
    fetched text := 'SELECT pg_stat_get_xact_tuples_returned($1) + sum(pg_stat_get_xact_tuples_returned(indexrelid))
        FROM pg_index WHERE indrelid = $1';
    before bigint;
    after bigint;
BEGIN
    EXECUTE fetched INTO before USING journal;
    EXECUTE format('SELECT count(r::text) FROM (SELECT * FROM %s) r', query);
    EXECUTE fetched INTO after USING journal;
    RETURN after - before;
END
$$;
SELECT cmp_ok(entries_read_by('journal'), '>', 0::bigint, 'reading the journal is noticed');
SELECT each_row(is(entries_read_by(report), 0::bigint, report || ' reads no summarized entry'))
FROM unnest(ARRAY[$$resource_flows WHERE day = '2040-01-01'$$, $$flows_between('2040-01-01', '2040-01-01')$$,
    $$activity_between('2040-01-01', '2040-01-01')$$, $$supply_between('2040-01-01', '2040-01-01')$$,
    $$observed_odds('2040-01-01+00', '2040-01-02+00')$$]) report;

-- Cohorts, and who is active.  SHA-256 decides the cohorts, so the expected ones are looked up.
SET game_rules.test_clock = '2040-01-02 10:00+00';
CALL change_rules($$INSERT INTO cohorts (key, experiment) VALUES ('low', 'prices'), ('high', 'prices'), ('all', 'other')$$);
SELECT cohort AS arias FROM cohorts_of('aria') WHERE experiment = 'prices' \gset
SELECT spend_resources('aria', '{"gold": 1}'), transfer_resources('aria', 'bram', '{"gold": 9}'),
    mail_gift('bram', '{"gold": 5, "items": [{"template": "oak_buckler"}]}'), grant_campaign('bram', 'sorry', '{"rare_core": 1}');
SELECT summarize_journal(), spend_resources('aria', '{"gold": 2}');
CALL change_rules($$UPDATE cohorts SET retired = true$$);
SELECT spend_resources('aria', '{"gold": 4}');
SELECT results_eq($$SELECT day::text, characters, complete FROM activity_between('-infinity', 'infinity')$$,
    $$VALUES ('2040-01-01', 2::bigint, true), ('2040-01-02', 1, true)$$,
    'a character is active once a day, and not by what comes to it');
SELECT results_eq($$SELECT cohort, sinks FROM flows_between('-infinity', 'infinity', 'prices') WHERE sinks > 0$$,
    format('VALUES (%L, 3.0)', :'arias'), 'a cohort has what its members did while the experiment ran');
SELECT results_eq($$SELECT day::text, cohort, characters FROM activity_between('-infinity', 'infinity', 'other')$$,
    $$VALUES ('2040-01-02', 'all', 1::bigint)$$, 'in each experiment');
SELECT is_refused($$flows_between('2040-01-01', '2040-01-01', 'typo')$$, 'no_such_key', 'which has to exist');

-- The supply
SET game_rules.test_clock = '2040-01-04 10:00+00';
SELECT claim_parcel('bram', NULL, parcel_seq) FROM parcels;
SELECT results_eq($$SELECT key, sources FROM flows_between('2040-01-04', '2040-01-04')$$, $$VALUES ('oak_buckler', 1.0)$$,
    'a mailed item is made when it is claimed');
SELECT export_character('aria') AS document, balance('aria', 'gold') AS arias \gset
SET game_rules.test_clock = '2040-01-05 10:00+00';
SELECT erase_character('aria', moved => true);
SET game_rules.test_clock = '2040-01-06 10:00+00';
SELECT import_character('aria', :'document');
SET game_rules.test_clock = '2040-01-07 10:00+00';
SELECT send_parcel('bram', '{"gold": 16}', 'aria'), erase_character('bram');
SELECT is(ARRAY(SELECT amount FROM supply_between('-infinity', 'infinity') WHERE resource = 'gold'),
    ARRAY[19011, 19009, 19009, 19009, 19009 - :arias, 19009, :arias + 16]::numeric[],
    'the supply is that of each day''s end, with characters that leave and arrive, and mail that stays');
SELECT bag_eq('TABLE first_day', 'TABLE expected', 'erasures and the import have changed no flow');

-- A clock that ran ahead
SET game_rules.test_clock = '2041-01-01 10:00+00';
SELECT spend_resources('aria', '{"gold": 8}'), summarize_journal();
SET game_rules.test_clock = '2040-01-08 10:00+00';
SELECT repair_clock('aria');
SELECT results_eq($$SELECT day::text, sinks FROM resource_flows WHERE day > '2040-01-07'$$, $$VALUES ('2040-01-08', 8.0)$$,
    'a repair of the clock moves summarized entries to their new day');
SELECT results_eq($$SELECT day::text FROM activity_between('2040-01-08', 'infinity')$$, $$VALUES ('2040-01-08')$$,
    'and the character with them');

-- Pruned dates
SELECT is_empty($$SELECT FROM history('aria') WHERE action = 'pruned'$$, 'a whole history has no mark');
SET game_rules.test_clock = '2040-03-01 10:00+00';
SELECT spend_resources('aria', '{"gold": 1}'), prune_journal('2040-01-08+00');
SELECT is(ARRAY(SELECT action FROM history('aria')), '{spend_resources, repair_clock, spend_resources, pruned}',
    'history ends by saying what is pruned');
SELECT is(ARRAY(SELECT action FROM history('aria', since => '2040-01-01', until => '2040-01-02')), '{pruned}',
    'also where it has nothing else');
SELECT is(ARRAY(SELECT action FROM history('aria', since => '2040-01-08')), '{spend_resources, repair_clock, spend_resources}',
    'but not for later dates');
SELECT is((SELECT count(*) FROM history('aria', max_rows => 3)), 3::bigint, 'nor beyond a full page');
SELECT is_empty($$SELECT FROM history('aria', (SELECT min(seq) FROM history('aria')))$$, 'and paging ends there');
SET client_min_messages = error;
SELECT results_eq($$SELECT action, entries FROM total_entries('2040-01-01+00', '2040-01-02+00')$$,
    $$VALUES ('pruned', NULL::bigint)$$, 'total_entries() says so too');
SELECT is_empty($$SELECT FROM total_entries('2040-01-08+00') WHERE action = 'pruned'$$, 'only for pruned days');
SELECT is_refused($$unusual_gains('2040-01-01+00')$$, 'no_such_entry', 'unusual gains are not sought where entries are gone');
SELECT is_empty($$SELECT FROM history('aria', until => '2040-01-01 10:00+00')$$, 'nothing is pruned from before the first entry');
SELECT alike(error_of($$SELECT verify_roll('aria', 3)$$), '%entry 3, since it has been pruned', 'a pruned roll is called so');
SELECT alike(error_of($$SELECT verify_roll('aria', 99)$$), '%entry 99', 'and no other');

-- Unusual gains
SELECT create_character('p' || n), grant_resources('p' || n, jsonb_build_object('gold', 100 + 10 * n, 'rare_core', 2 ^ n))
FROM generate_series(1, 11) n;
SELECT count(*) FROM generate_series(1, 500) n, roll_loot('p3', 'pouch', request_id => n::text);
SELECT transfer_resources('aria', 'p1', '{"gold": 5000}'), summarize_journal();
SELECT results_eq($$SELECT * FROM unusual_gains('2040-03-01+00')$$,
    $$VALUES ('p3', 'base', 'gold', 1130.0, 170.0, 'roll_loot', 'loot/pouch', 1000.0)$$,
    'a gain far from the others'' is found with its cause, but no trade, and none within a wide spread');
SELECT is_empty($$SELECT * FROM unusual_gains('2040-02-01+00', '2040-03-01+00')$$, 'only in its period');
SELECT grant_resources('p5', '{"legendary_spark": 1000000}'), summarize_journal();
SELECT each_row(row_has(g, '{"character_id": "p5", "gained": 1000000, "typical": null}', 'so is one that nobody else had'))
FROM unusual_gains('2040-03-01+00') g WHERE resource = 'legendary_spark';

SELECT grant_resources('p1', '{"gold": 1}'), grant_resources('p2', '{"gold": 1}');
UPDATE game_rules_data.journal SET body = '\xffff' WHERE character_id = 'p1';
SELECT row_has(summarize_journal(), '{"entries": 2}', 'a damaged entry holds up no summary');
UPDATE game_rules_data.characters SET wallet = '\xffff' WHERE character_id = 'p1';
SELECT lives_ok($$SELECT erase_character('p1')$$, 'and a damaged wallet no erasure');

-- Items that end in a parcel
SELECT create_character('sender'), create_character('addressee');
SELECT grant_campaign('sender', 'rentals', '{"items": [{"template": "emberfang", "lasts_seconds": 60}]}'),
    grant_item('sender', 'warden_plate', 'plate');
SELECT send_parcel('sender', jsonb_build_object('items', jsonb_build_array(item_id)), 'addressee') FROM inventory('sender');
SELECT mail_gift('addressee', '{"items": [{"template": "warden_plate"}]}');
SET game_rules.test_clock = '2040-04-01 10:00+00';
SELECT grant_resources('sender', '{"gold": 1}');
SELECT erase_character('sender');
SELECT decline_parcel('addressee', NULL, parcel_seq) FROM parcels_of('addressee');
SELECT bag_eq($$SELECT key, action, sinks FROM flows_between('2040-04-01', '2040-04-01') WHERE sinks > 0$$,
    $$VALUES ('emberfang', 'expired', 1.0), ('warden_plate', 'decline_parcel', 1)$$,
    'an item that ends in a parcel is destroyed, unless it is a gift that was never made');

-- A backlog, in which many items have had one id
SELECT create_character('smith'), grant_resources('smith', '{"gold": 1000000, "uncommon_shard": 10000}'), summarize_journal();
SET game_rules.test_clock = '2040-05-01 10:00+00';
SELECT grant_item('smith', 'iron_longsword', 'kept'), enhance_item('smith', 'kept');
SELECT count(ROW(grant_item('smith', 'warden_plate', 'work'), enhance_item('smith', 'work'), destroy_item('smith', 'work'),
    CASE WHEN n = 5 THEN destroy_item('smith', 'kept') END))
FROM generate_series(1, 500) n;
SELECT cmp_ok(entries_read_by('summarize_journal(max_entries => 7)'), '<', 100::bigint,
    'a batch reads on only until its items have left');
SELECT is((summarize_journal()).entries, 1496::bigint, 'the next takes the rest of the backlog');
SELECT results_eq($$SELECT subject, sinks FROM flows_between('2040-05-01', '2040-05-01') WHERE key = 'gold'$$,
    $$VALUES ('ladder/standard', 501 * 500.0)$$, 'and each item''s ladder was found');

SELECT * FROM finish();
