-- Pruning the journal.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
\ir veteran.psql
SELECT count(*) AS old FROM journal \gset

SET game_rules.test_clock = '2040-01-15 00:00+00';
SELECT row_has(prune_journal('infinity'), '{"entries": 0, "cutoff": "2040-01-01T00:00:00+00:00"}',
    'the last 14 days are spared, whatever is asked');
SELECT is_empty('SELECT n FROM requests WHERE result_of(statement) <> result', 'so their requests replay');

SELECT spend_resources('aria', '{"gold": 1}', request_id => 'recent');
SET game_rules.test_clock = '2040-01-20 00:00+00';
SELECT future() AS future, export_character('aria') - 'journal' AS state \gset
SELECT is((prune_journal('2040-01-01')).entries, 0::bigint, 'and all from the given time on');

CREATE TABLE batches OF prune_batch;
SELECT $$INSERT INTO batches SELECT * FROM prune_journal('infinity', max_entries => 5)$$,
    'SELECT audit_is_clean()'
FROM generate_series(1, 7) \gexec
SELECT is(ARRAY[max(entries), sum(entries)], ARRAY[5.0, :old], 'batches are bounded, and get it all') FROM batches;
SELECT is(ARRAY[min(next_character_id), max(next_character_id) FILTER (WHERE entries < 5)], '{aria, NULL}',
    'each says where the next starts') FROM batches;
SELECT is(ARRAY(SELECT request_id FROM journal), '{recent}', 'only recent entries are left');
SELECT is(export_character('aria') - 'journal' - 'checkpoints', :'state', 'the character is untouched');
SELECT is(future(), :'future', 'its draws, pity and seq go on');
SELECT is_refused($$refund('aria', 2, 'Late')$$, 'no_such_entry', 'a pruned entry cannot be refunded');

CALL create_rich('cleo', 'dana', 'emil');
SELECT spend_resources(id, '{"gold": 1}') FROM unnest('{cleo, dana, dana}'::text[]) id;
UPDATE game_rules_data.characters SET wallet = NULL WHERE character_id = 'cleo';
DELETE FROM game_rules_data.journal WHERE (character_id, seq) = ('dana', 2);
UPDATE game_rules_data.items SET enhancement_level = 5 WHERE item_id = 'plate';
SELECT jsonb_agg(a) AS found FROM audit() a \gset

SET game_rules.test_clock = '2041-01-01 00:00+00';
SET client_min_messages = error;
SELECT row_has(prune_journal('infinity', 'b'), '{"characters": 2, "skipped": 1, "next_character_id": null}',
    'a batch starts where it is told, and passes over a journal that does not add up');
SELECT prune_journal('infinity');
SELECT is(ARRAY(SELECT DISTINCT character_id FROM journal), '{dana}', 'which stays as evidence');
SELECT is(jsonb_agg(a), :'found', 'pruning hides no tampering from audit') FROM audit() a;
SELECT is(ARRAY(SELECT DISTINCT character_id FROM audit() ORDER BY 1), '{aria, cleo, dana}', 'of any kind');

SELECT count(grant_resources(id, '{"gold": 1}')) FROM unnest(numbered_ids('p', 501)) id WHERE create_character(id);
SET game_rules.test_clock = '2042-01-01 00:00+00';
SELECT row_has(prune_journal('infinity'), '{"characters": 499, "skipped": 1}', 'a batch locks at most 500 characters');
SELECT is_refused('prune_journal(NULL)', 'missing_argument', 'a time is required');

SELECT * FROM finish();
