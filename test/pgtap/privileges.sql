-- What PUBLIC may do, and that a caller's objects and settings change nothing.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria');
SELECT grant_item('aria', 'warden_plate', 'plate');

CREATE VIEW routines AS
SELECT p.*, has_function_privilege('public', p.oid, 'EXECUTE') AS is_public
FROM pg_proc p WHERE pronamespace::regnamespace::text LIKE 'game\_rules%';

SELECT is_empty($$SELECT proname FROM routines WHERE is_public AND prosecdef$$,
    'nothing that runs as the owner is open to PUBLIC');
SELECT is_empty($$SELECT proname FROM routines
    WHERE is_public AND proargnames && '{character_id, character_ids}'$$,
    'nor anything that takes a character');
SELECT is_empty($$SELECT proname FROM routines
    WHERE prosecdef AND proconfig @> '{"search_path=pg_catalog, pg_temp"}' IS NOT TRUE$$,
    'all that runs as the owner fixes its search_path');
SELECT is_empty($$SELECT proname FROM routines WHERE proisstrict AND 'request_id' = ANY (proargnames)$$,
    'no action turns NULL into silence');
SELECT is_empty($$SELECT c.oid::regclass FROM pg_class c
    WHERE relnamespace::regnamespace::text LIKE 'game\_rules%' AND relkind IN ('r', 'v')
        AND has_table_privilege('public', c.oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER')
        AND (relkind = 'r' OR c.oid IN (SELECT attrelid FROM pg_attribute WHERE attname = 'character_id'))$$,
    'no table, and no view of players, is open to PUBLIC');

SELECT is_empty($$SELECT oid::regclass FROM pg_class
    WHERE relnamespace::regnamespace::text LIKE 'game\_rules%' AND relkind = 'v'
        AND pg_relation_is_updatable(oid, true) <> 0$$,
    'no view is writable');
SELECT throws_ok(statement, '55000', NULL, 'even a superuser cannot ' || statement)
FROM unnest(ARRAY['UPDATE items SET enhancement_level = 5', 'DELETE FROM journal',
    $$INSERT INTO access_levels VALUES ('me', 'operator')$$]) statement;

CREATE ROLE privileges_caller;
SET ROLE privileges_caller;
SELECT throws_ok('SELECT * FROM ' || call, '42501', NULL, 'a role without grants is denied ' || split_part(call, '(', 1))
FROM unnest(ARRAY[
    $$init()$$, $$publish_rules('Mine')$$, $$create_character('me')$$,
    $$grant_resources('aria', '{"gold": 1}')$$, $$enhance_item('aria', 'plate')$$,
    $$balance('aria', 'gold')$$, $$inventory('aria')$$, $$history('aria')$$, $$audit()$$,
    'characters', 'balances', 'items', 'journal', 'game_rules_data.secrets',
    'game_rules_draft.enhancement_levels']) call;
SELECT throws_ok($$SET game_rules.test_clock = '+1 day'$$, '42501', NULL, 'and the test clock');
SELECT is((SELECT name FROM error_codes WHERE sqlstate = 'RG004'), 'insufficient_resources',
    'it can read the error catalogue');
RESET ROLE;

-- After a publish, the formula itself has to load the rules.
CALL change_rules('UPDATE settings SET enhancement_bonus = 0.1');
SET ROLE privileges_caller;
SELECT is(enhancement_stat_bonus(100, 3), 30::bigint, 'and use formulas, under the live rules');
SELECT is(current_user, 'privileges_caller', 'which leave it the role that it was');
RESET ROLE;

GRANT EXECUTE ON FUNCTION enhance_item, history TO privileges_caller;
GRANT SELECT ON balances, items, journal, characters TO privileges_caller;
CREATE SCHEMA lookalikes AUTHORIZATION privileges_caller;
SELECT publish_rules('To be loaded by the caller');

-- The caller has tables, an operator and a function named like those that the extension uses.
SET ROLE privileges_caller;
SELECT format('CREATE TEMP TABLE %I ()', relname) FROM pg_class
WHERE relnamespace = 'game_rules_data'::regnamespace AND relkind = 'r' \gexec
CREATE FUNCTION lookalikes.never(text, text) RETURNS boolean RETURN false;
CREATE OPERATOR lookalikes.= (LEFTARG = text, RIGHTARG = text, FUNCTION = lookalikes.never);
CREATE FUNCTION lookalikes.sha256(bytea) RETURNS bytea RETURN '\x00000000'::bytea;
SET search_path = pg_temp, lookalikes, pg_catalog;
SELECT game_rules.enhancement_stat_bonus(100, 3) AS bonus \gset
SELECT new_enhancement_level FROM game_rules.enhance_item('aria', 'plate') \gset
SELECT count(*) AS entries FROM game_rules.history('aria') \gset
SELECT current_setting('search_path') AS path, current_setting('enable_seqscan') AS seqscan \gset
SET search_path = public, game_rules, pg_temp;

SELECT is(ARRAY[:bonus, :new_enhancement_level, :entries], '{30, 1, 3}',
    'EXECUTE is all that a caller needs, and its search_path changes nothing');
SELECT is((SELECT rolls -> 0 ->> 'secret' FROM journal WHERE action = 'enhance_item'),
    left(encode(sha256('test secret'), 'hex'), 8), 'not even while the rules are loaded');
SELECT is(ARRAY[:'path', :'seqscan'], ARRAY['pg_temp, lookalikes, pg_catalog', 'on'],
    'calls leave the caller''s settings as they were');
SELECT lives_ok(format('SELECT * FROM %s', name), 'SELECT is all that it needs for ' || name)
FROM unnest('{balances, items, journal, characters}'::text[]) name;
RESET ROLE;

SELECT * FROM finish();
