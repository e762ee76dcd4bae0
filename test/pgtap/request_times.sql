-- A retry replays although a time that it counts from the present has moved on.
\ir adventure.psql
\o /dev/null
\ir valid_calls.psql
\o

CREATE FUNCTION present() RETURNS timestamptz RETURN current_setting('game_rules.test_clock')::timestamptz;

CREATE FUNCTION answer(call text, moment timestamptz) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    replayed boolean;
BEGIN
    EXECUTE 'SELECT replayed FROM ' || call INTO replayed USING moment;
    RETURN CASE WHEN replayed THEN 'replayed' ELSE 'done' END;
EXCEPTION WHEN SQLSTATE 'RG008' THEN
    RETURN 'conflict';
END
$$;

-- It is all undone.
CREATE FUNCTION tries(call text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    first_time CONSTANT timestamptz := present() + '3 days';
    answers text[];
BEGIN
    answers := ARRAY[answer(call, first_time)];
    CALL advance('5 days');
    answers := answers || ARRAY[answer(call, present() + '3 days'), answer(call, first_time),
        answer(call, present() + '4 days'), answer(call, first_time - interval '1 day'), answer(call, 'infinity'),
        answer(replace(call, 'An example', 'Another'), present() + '3 days')];
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN answers;
END
$$;

SELECT each_row(is(tries(call_of(function, ARRAY[name])),
    '{done, replayed, replayed, conflict, conflict, conflict, conflict}',
    format('%s replays with its %s or one as far off, and with no other change', function::regproc, name)))
FROM parameters
WHERE type = 'timestamptz'::regtype AND function IN (SELECT function FROM parameters WHERE name = 'request_id');

\set cod '''send_parcel(''''cleo'''', ''''{"gold": 1}'''', ''''dara'''', ''''{"gold": 9}'''', $1, request_id => ''''cod'''')'''
SELECT FROM answer(:cod, present() + '30 days');
SELECT FROM claim_parcel('dara', 'cleo', (last_entry('cleo')).seq);
SELECT export_character('cleo') AS exported \gset
SELECT FROM erase_character('cleo');
DELETE FROM game_rules_data.erased;
SELECT FROM import_character('cleo', :'exported');
CALL advance('1 minute');
SELECT is(answer(:cod, present() + '30 days'), 'replayed', 'also once the parcel has ended, and its sender has moved');
SELECT is(answer(replace(:cod, '9', '8'), present() + '30 days'), 'conflict', 'but not at another price');

SELECT FROM recall_parcel('cleo', (mail_gift('cleo', '{"gold": 1}', request_id => 'for good')).parcel_seq);
SELECT is(answer($$mail_gift('cleo', '{"gold": 1}', $1, request_id => 'for good')$$, present() + '1 day'),
    'conflict', 'a time is no retry of a call that had none');

SELECT audit_is_clean();
SELECT * FROM finish();
