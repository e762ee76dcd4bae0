-- Erasure and the audit know every table that has a character_id.
\ir helpers.psql
SELECT no_plan();

\o /dev/null
SELECT game_rules.init();
\o

CREATE VIEW player_tables AS
SELECT attrelid::regclass AS name FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
WHERE relnamespace = 'game_rules_data'::regnamespace AND relkind = 'r' AND attname = 'character_id';

-- Leave one row of any content, then say what the audit and an erasure make of it.
CREATE FUNCTION fate_of_a_row(name regclass) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    orphans bigint;
    remaining bigint;
BEGIN
    EXECUTE (
        SELECT format('INSERT INTO %s (%s) VALUES (%s)', name, string_agg(attname, ', '),
            string_agg(quote_literal(CASE atttypid WHEN 'timestamptz'::regtype THEN 'epoch' ELSE '1' END), ', '))
        FROM pg_attribute WHERE attrelid = name AND attnum > 0 AND attnotnull);
    SELECT count(*) INTO orphans FROM game_rules.audit() WHERE character_id = '1' AND kind = 'character';
    PERFORM game_rules.erase_character('1');
    EXECUTE format('SELECT count(*) FROM %s', name) INTO remaining;
    RETURN format('%s found, %s left', orphans, remaining);
END
$$;

SELECT cmp_ok(count(*), '>=', 6::bigint, 'the catalogue lists the player tables') FROM player_tables;
SELECT each_row(is(fate_of_a_row(name), '1 found, 0 left', format('a stray row of %s is found and erased', name)))
FROM player_tables WHERE name NOT IN ('game_rules_data.characters'::regclass, 'game_rules_data.import_parts');
SELECT is(fate_of_a_row('game_rules_data.import_parts'), '0 found, 0 left', 'a part of an import is no fault, and is erased');

SELECT * FROM finish();
