-- A request id that carries its time is not paid again after its entry has been pruned.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');

CREATE FUNCTION v7(made timestamptz) RETURNS text
RETURN (lpad(to_hex((extract(epoch FROM made) * 1000)::bigint), 12, '0') || '7abc8def0123456789ab')::uuid::text;

-- 'paid', 'replayed', or the reason of the refusal.  It changes nothing.
CREATE FUNCTION outcome(id text, request text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    reason text;
BEGIN
    RAISE EXCEPTION USING CONSTRAINT = CASE
        WHEN (grant_resources(id, '{"gold": 5}', request_id => request)).replayed THEN 'replayed' ELSE 'paid' END;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME;
    RETURN reason;
END
$$;

SET game_rules.test_clock = '2040-01-01 12:00+00';
SELECT count(create_character(id)) FROM unnest('{aria, bram, cleo, dana}'::text[]) id;
SELECT grant_resources('aria', '{"gold": 5}', request_id => v7('2040-01-01 11:59+00'));
SELECT grant_resources('bram', '{"gold": 5}', request_id => v7('2040-01-02 12:00+00'));
SELECT grant_resources('dana', '{"gold": 5}', request_id => v7('2099-01-01'));
SET game_rules.test_clock = '2040-03-01 12:00+00';
SELECT grant_resources('aria', '{"gold": 5}', request_id => v7('2040-01-01 11:00+00'));

SET game_rules.test_clock = '2040-06-01';
SELECT is(outcome('aria', v7('2040-01-01 11:59+00')), 'replayed', 'an old request replays while its entry is there');
SELECT is(outcome('aria', v7('2039-01-01')), 'paid', 'and an old id is new while nothing is pruned');

SELECT is((prune_journal('2040-02-01')).entries, 3::bigint, 'January is pruned');
SELECT each_row(is(outcome('aria', request), expected, what)) FROM (VALUES
    (v7('2040-01-01 11:59+00'), 'request_too_old', 'a pruned request is refused'),
    (upper(v7('2040-01-01 11:59+00')), 'request_too_old', 'in upper case too'),
    (v7('2040-01-01 12:00+00'), 'request_too_old', 'so is any id up to the last pruned entry'),
    (v7('2040-01-01 12:00:00.001+00'), 'paid', 'but no later one'),
    (v7('2040-01-01 11:00+00'), 'replayed', 'an older one whose entry is still there replays'),
    (replace(v7('2040-01-01 11:59+00'), '-7abc', '-4abc'), 'paid', 'a UUID of another version has no time')
) cases (request, expected, what);
SELECT is(outcome('cleo', v7('2040-01-01 11:59+00')), 'paid', 'a character with nothing pruned takes any id');
SELECT is(outcome('bram', v7('2040-01-02 12:00+00')), 'request_too_old',
    'a request is refused even if its clock was a day ahead');
SELECT is(outcome('dana', v7('2040-06-01')), 'paid', 'and a clock that was years ahead blocks no new one');
SELECT is_refused($$award_kill('{cleo, aria}', 1, 10, request_id => v7('2040-01-01 11:59+00'))$$,
    'request_too_old', 'any member refuses a party''s request');
SELECT is((SELECT error ->> 'reason' FROM run_batch(jsonb_build_array(jsonb_build_object('call', 'grant_resources',
        'character_id', 'aria', 'resources', '{"gold": 5}'::jsonb, 'request_id', v7('2040-01-01 11:59+00'))))),
    'request_too_old', 'and so does a batch');

SELECT export_character('bram') AS document \gset
SELECT erase_character('bram', moved => true), import_character('bram', :'document');
SELECT is(outcome('bram', v7('2040-01-02 12:00+00')), 'request_too_old', 'the limit moves with a character');

SELECT erase_character('bram', moved => true),
    import_character('bram', :'document'::jsonb #- '{checkpoints, 0, notes, pruned_until}'
        #- '{checkpoints, 0, notes, requested_until}');
SELECT is(ARRAY[outcome('bram', v7('2040-01-01 11:59+00')), outcome('bram', v7('2040-02-01'))],
    '{request_too_old, paid}', 'and holds for a checkpoint of 0.2.0, which has no time');
SELECT audit_is_clean();

SELECT * FROM finish();
