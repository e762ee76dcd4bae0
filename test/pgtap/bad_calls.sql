-- Each member of every action's call in a batch is given bad values.  The call is refused alone, with a
-- listed reason, or answers and leaves the books right.  The batch raises nothing.
\ir batch_calls.psql

SELECT each_row(concat_ws(E'\n',
    is(outcomes(jsonb_build_array(call)), '{answer}', proname || ' answers its valid call'),
    is(array_remove(array_remove(outcomes((
        SELECT jsonb_agg(call || jsonb_build_object('request_id', md5(member || value)) || jsonb_build_object(member, value))
        FROM unnest(members) member, bad_values)), 'answer'), 'refusal'), '{}', 'and refuses bad values or answers')))
FROM valid;

SELECT * FROM finish();
