-- Ids that are UUIDs are stored in 16 bytes, and behave as any other id does.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE FUNCTION id(n integer) RETURNS text RETURN md5(n::text)::uuid::text;
CALL create_rich(id(1), id(2));
SELECT count(grant_item(id(who), 'warden_plate', id(10))) FROM generate_series(1, 2) who;

CREATE FUNCTION enhanced(who integer, request text) RETURNS jsonb
LANGUAGE sql AS $$ SELECT to_jsonb(enhance_item(id(who), id(10), request_id => request)) $$;

SELECT enhanced(1, id(20)) AS first \gset
SELECT is(enhanced(1, id(20)), :'first'::jsonb || '{"replayed": true}', 'a request replays');
SELECT is(enhanced(2, id(20)) -> 'replayed', 'false', 'but not for another character');
SELECT is(enhanced(1, upper(id(20))) -> 'replayed', 'false', 'nor in another spelling');
SELECT is((last_entry(id(1))).request_id, upper(id(20)), 'which is kept as it was written');
SELECT is_refused('lock_item(id(1), id(10), request_id => id(20))', 'request_id_reused',
    'it cannot be used for another call');

SELECT row_has(last_entry(id(2)), jsonb_build_object('item_id', id(10), 'request_id', id(20)),
    'the journal shows both ids');
SELECT is((last_entry(id(2))).items #>> '{0, item_id}', id(10), 'also in the item''s change');
SELECT is((SELECT count(*) FROM history(id(2), item_id => id(10))), 2::bigint, 'history finds the item');
SELECT is((SELECT count(*) FROM explain_streak(id(2), id(10))), 1::bigint, 'and so does a streak');
SELECT is(ARRAY(SELECT DISTINCT item_id FROM find_entries('-infinity', action => 'enhance_item')),
    ARRAY[id(10)], 'a search names it');
SELECT is((SELECT sum(trials) FROM observed_odds() WHERE kind = 'enhance'), 3::numeric,
    'observed odds count its attempts');

-- It has a cost, a roll and a result.
SELECT each_row(cmp_ok(pg_column_size(j), '<=', 216, 'an enhancement is a row of at most 216 bytes'))
FROM (SELECT * FROM game_rules_data.journal WHERE character_id = id(2) ORDER BY seq DESC LIMIT 1) j;

SELECT export_character(id(1)) AS document \gset
SELECT erase_character(id(1), moved => true);
SELECT is(reason_of(format('SELECT import_character(id(1), %L)', replace(:'document', upper(id(20)), id(20)))),
    'damaged_document', 'an import refuses two entries with one request id');
SELECT import_character(id(1), :'document');
SELECT is(export_character(id(1)), :'document', 'an export comes back whole');
SELECT is(enhanced(1, id(20)), :'first'::jsonb || '{"replayed": true}', 'and its request replays');

-- An erasure packs the other side of a transfer again.
CALL create_rich(id(3));
SELECT transfer_resources(id(2), id(3), '{"gold": 1}', request_id => id(21));
SELECT erase_character(id(3));
SELECT ok((transfer_resources(id(2), id(3), '{"gold": 1}', request_id => id(21))).replayed,
    'a request replays after its counterparty is erased');

-- Two ids whose 64-bit keys are the same for this character: their CRCs differ by its polynomial.
\set one 00000000-0000-4000-8000-000000000000
\set other 00000000-0000-4000-8000-00f176ec0501
SELECT is(ARRAY[enhanced(2, :'one') -> 'replayed', enhanced(2, :'other') -> 'replayed',
        enhanced(2, :'other') -> 'replayed'], '{false, false, true}', 'ids that share a key are told apart');
SELECT is(count(DISTINCT request_key), 1::bigint, 'and those do share one')
FROM (SELECT request_key FROM game_rules_data.journal WHERE character_id = id(2) ORDER BY seq DESC LIMIT 2) j;

-- With a check of an operator's own, the journal is read by SQL.
ALTER TABLE game_rules_data.journal ADD CHECK (seq > 0);
SELECT is(ARRAY[enhanced(2, :'one') -> 'replayed', enhanced(1, :'one') -> 'replayed',
        enhanced(1, :'one') -> 'replayed'], '{true, false, true}', 'requests replay that way too');

-- Each length of a key, the engine's own words and what begins like them, and near misses of a UUID
CREATE TABLE texts AS SELECT unnest(ARRAY['a', 'z9', '_:/', '----', 'kept', 'kept2', 'enhance', 'enhanced',
    'item:', 'item:7', 'item:É', 'item:item:', 'A', 'abc d', 'é', repeat('long_key', 15), id(30),
    upper(id(30)), replace(id(30), '-', '_'), left(id(30), 35) || 'g', id(30) || '0']) AS text;
SELECT adopt_character(id(4), items => jsonb_agg(jsonb_build_object('template', 'warden_plate', 'item_id', text)))
FROM texts;
SELECT bag_eq($$SELECT i ->> 'item_id' FROM jsonb_array_elements((last_entry(id(4))).items) i$$, 'TABLE texts',
    'every text comes out of an entry as it went in');
SELECT audit_is_clean();

SELECT * FROM finish();
