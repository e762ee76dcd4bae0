-- What each access level may do.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character('aria');

CREATE ROLE access_support;
CREATE ROLE access_backend;
CREATE ROLE access_designer;
CREATE ROLE access_operator;
CREATE ROLE "access ""odd""; role";
SELECT grant_access('access_' || level, level)
FROM unnest('{support, backend, designer, operator}'::text[]) level;

-- Whether a role gets past the permission checks.  The statement is rolled back.
CREATE FUNCTION may(who text, statement text) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('role', who, true);
    EXECUTE statement;
    RAISE SQLSTATE 'TT000';
EXCEPTION
    WHEN SQLSTATE 'TT000' OR SQLSTATE 'RG003' OR SQLSTATE 'RG005' THEN RETURN true;
    WHEN insufficient_privilege OR object_not_in_prerequisite_state THEN RETURN false;
END
$$;

SELECT is(
    ARRAY(SELECT level FROM unnest('{support, backend, designer, operator}'::text[]) level
        WHERE may('access_' || level, statement)),
    allowed::text[], format('%s: %s', allowed, split_part(statement, E'\n', 1)))
FROM (VALUES
    ('{support, backend, designer, operator}', $$SELECT xp_share(2)$$),
    ('{support, backend, operator}', $$SELECT balance('aria', 'gold')$$),
    ('{support, backend, operator}', $$SELECT history('aria')$$),
    ('{support, backend, operator}', $$SELECT audit()$$),
    ('{support, backend, operator}', $$SELECT * FROM characters, balances, items, journal$$),
    ('{support, backend, operator}', $$SELECT verify_roll('aria', 1)$$),
    ('{support, backend, operator}', $$SELECT export_character('aria')$$),
    ('{backend, operator}', $$SELECT create_character('bram')$$),
    ('{backend, operator}', $$SELECT grant_resources('aria', '{"gold": 1}')$$),
    ('{backend, operator}', $$SELECT grant_item('aria', 'emberfang')$$),
    ('{designer, operator}', $$UPDATE game_rules_draft.enhancement_levels SET chance = 1$$),
    ('{designer, operator}', $$SELECT import_csv('slots', convert_to(export_csv('slots'), 'UTF8'))$$),
    ('{designer, operator}', $$SELECT publish_rules('Mine')$$),
    ('{operator}', $$SELECT refund('aria', 1, 'Mine')$$),
    ('{operator}', $$SELECT reveal_secret(1)$$),
    ('{operator}', $$SELECT rotate_secret('known')$$),
    ('{operator}', $$SELECT unfreeze_character('aria')$$),
    ('{operator}', $$SELECT enable_action('buy')$$),
    ('{operator}', $$SELECT mass_grant('mine', '{"gold": 1}')$$),
    ('{operator}', $$SELECT adopt_character('bram')$$),
    ('{operator}', $$SELECT erase_character('aria')$$),
    ('{operator}', $$SELECT prune_journal('infinity')$$),
    ('{operator}', $$SELECT grant_access('access_support', 'operator')$$),
    ('{operator}', $$SELECT revoke_access('access_backend')$$),
    ('{operator}', $$SELECT unexplained_privileges()$$),
    ('{}', $$SELECT grant_access('access_operator', 'router')$$),
    ('{}', $$SELECT game_rules_data.shared_state(0)$$),
    ('{}', $$SELECT * FROM game_rules_data.secrets$$),
    ('{}', $$UPDATE game_rules_data.characters SET frozen = false$$),
    ('{}', $$UPDATE characters SET frozen = false$$),
    ('{}', $$DELETE FROM journal$$),
    ('{}', $$SET game_rules.test_clock = '+1 day'$$),
    ('{}', $$CREATE TRIGGER mine BEFORE UPDATE ON game_rules_draft.slots
        FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()$$),
    ('{}', $$CREATE TABLE game_rules_draft.mine ()$$)
) cases (allowed, statement);

SELECT is_empty($$SELECT name FROM game_rules_data.exposed
    JOIN pg_class ON (relname, relnamespace) = (name, 'game_rules'::regnamespace)
    WHERE relkind = 'v' AND NOT may('access_' || replace(level, 'public', 'designer'),
        format('SELECT * FROM game_rules.%I', name))$$,
    'each view can be read at its own level, with the functions that it calls');

SELECT grant_access('access "odd"; role', level) FROM unnest('{backend, designer, designer}'::text[]) level;
SELECT ok(may('access "odd"; role', $$SELECT create_character('bram'), publish_rules('Mine')$$),
    'levels add up, for a role of any name');
SELECT grant_access('access "odd"; role', 'support');
SELECT revoke_access('access "odd"; role', 'backend');
SELECT ok(NOT may('access "odd"; role', $$SELECT create_character('bram')$$), 'one can be revoked');
SELECT ok(may('access "odd"; role', $$SELECT balance('aria', 'gold'), publish_rules('Mine')$$),
    'which leaves what the others allow');
SELECT revoke_access('access "odd"; role');
SELECT lives_ok('DROP ROLE "access ""odd""; role"', 'revoking all leaves no privilege behind');

CREATE ROLE access_router;
SELECT grant_access('access_router', 'router');
SELECT ok(may('access_router', 'SELECT game_rules_data.shared_state(0), game_rules_data.catalogue()'),
    'a superuser can let a router in');
SELECT ok(NOT may('access_router', 'TABLE game_rules_data.secrets'), 'which opens no table to it');
SELECT ok(may('access_operator', 'SELECT reapply_access()'), 'an operator can reapply that level');
SELECT is_empty('SELECT * FROM unexplained_privileges()', 'the levels explain all that they grant');
SELECT revoke_access('access_router');
SELECT lives_ok('DROP ROLE access_router', 'and revoking all includes it');

GRANT UPDATE (frozen) ON game_rules_data.characters TO access_support;
GRANT SELECT, DELETE ON journal TO access_support, access_designer;
GRANT SELECT ON balances TO access_backend WITH GRANT OPTION;
GRANT EXECUTE ON FUNCTION refund TO PUBLIC;
GRANT CREATE ON SCHEMA game_rules TO access_backend;
GRANT pg_write_all_data TO access_backend;
SET ROLE access_backend;
GRANT SELECT ON balances TO access_designer;
RESET ROLE;
SELECT bag_eq($$SELECT role::text, privilege, split_part(object, '(', 1) FROM unexplained_privileges()$$,
    $$VALUES ('access_support', 'UPDATE (frozen)', 'game_rules_data.characters'),
        ('access_support', 'DELETE', 'game_rules.journal'),
        ('access_designer', 'SELECT', 'game_rules.journal'),
        ('access_designer', 'DELETE', 'game_rules.journal'),
        ('access_designer', 'SELECT', 'game_rules.balances'),
        ('access_backend', 'GRANT OPTION FOR SELECT', 'game_rules.balances'),
        ('access_backend', 'CREATE', 'SCHEMA game_rules'),
        ('access_backend', 'MEMBER', 'ROLE pg_write_all_data'),
        ('public', 'EXECUTE', 'ROUTINE game_rules.refund')$$,
    'what was granted by hand is listed');
SELECT remedy FROM unexplained_privileges() ORDER BY role DESC \gexec
SELECT is_empty('SELECT * FROM unexplained_privileges()', 'the remedies revoke it');
SELECT ok(may('access_backend', 'TABLE balances') AND may('access_support', 'TABLE journal'),
    'and leave the levels whole');

-- This privilege spans databases, so no other test may see it committed.
BEGIN;
GRANT SET ON PARAMETER game_rules.test_clock TO access_backend;
SELECT is((SELECT (role, privilege, object)::text FROM unexplained_privileges()),
    '(access_backend,SET,"PARAMETER game_rules.test_clock")', 'leave to set the clock is listed');
SELECT remedy FROM unexplained_privileges() \gexec
SELECT is_empty('SELECT * FROM unexplained_privileges()', 'and revoked');
COMMIT;

REVOKE EXECUTE ON FUNCTION grant_resources, run_batch FROM access_backend;
REVOKE UPDATE ON game_rules_draft.enhancement_levels FROM access_designer;
SELECT reapply_access();
SELECT ok(NOT may('access_backend', $$SELECT grant_resources('aria', '{"gold": 1}')$$)
    AND NOT may('access_backend', $$SELECT run_batch('[]')$$)
    AND NOT may('access_designer', 'UPDATE game_rules_draft.enhancement_levels SET chance = 1'),
    'what was revoked by hand is not reapplied');
SELECT grant_access('access_backend', 'backend');
SELECT ok(may('access_backend', $$SELECT run_batch('[]')$$), 'but comes back if the level is given again');

DROP OWNED BY access_backend, access_designer;
DROP ROLE access_designer;
SELECT ok(NOT may('access_backend', $$SELECT create_character('bram')$$), 'privileges can get lost');
SET client_min_messages = error;
SELECT reapply_access();
SELECT ok(may('access_backend', $$SELECT create_character('bram')$$), 'one call brings them back');
SELECT is((SELECT count(*) FROM access_levels), 3::bigint, 'the levels of a dropped role are gone');

CREATE ROLE access_designer;
ALTER ROLE access_backend RENAME TO access_renamed;
CREATE ROLE access_backend;
SELECT is_empty('SELECT * FROM unexplained_privileges()', 'a renamed role keeps its level');
DROP OWNED BY access_renamed;
SELECT reapply_access();
SELECT ok(may('access_renamed', $$SELECT create_character('cleo')$$), 'and is given it again');
SELECT ok(NOT may('access_backend', $$SELECT create_character('dara')$$), 'but not a role that takes its name');
SELECT ok(NOT may('access_designer', 'SELECT reset_draft()'), 'or that of a dropped role');
SELECT grant_access('access_backend', 'designer');
SELECT results_eq($$SELECT role, level FROM access_levels WHERE role ~ 'backend|designer|renamed' ORDER BY 1$$,
    $$VALUES ('access_backend'::name, 'designer'), ('access_renamed', 'backend')$$, 'which can have a level of its own');
ALTER ROLE access_renamed RENAME TO access_retired;
SELECT revoke_access('access_retired');
SELECT is_empty($$SELECT FROM access_levels WHERE role ~ 'renamed|retired'$$, 'a level is revoked under the new name');

INSERT INTO game_rules_data.role_levels VALUES ('access_absent', 'support'); -- as a restore does
SELECT results_eq('SELECT role FROM access_levels WHERE NOT role_exists', '{access_absent}'::name[],
    'a role that a restore did not find stays listed');
SELECT revoke_access('access_absent');
SELECT is_empty('SELECT FROM access_levels WHERE NOT role_exists', 'until it is revoked');

SELECT is_refused(call, reason, call || ' is refused') FROM (VALUES
    ($$grant_access('access_nobody', 'support')$$, 'no_such_role'),
    ($$grant_access('public', 'operator')$$, 'no_such_role'),
    ($$grant_access('access_support', 'public')$$, 'invalid_argument'),
    ($$grant_access('access_support', NULL)$$, 'missing_argument'),
    ($$grant_access(NULL, 'support')$$, 'missing_argument'),
    ($$revoke_access('access_nobody')$$, 'no_such_role'),
    ($$revoke_access('access_support', 'admin')$$, 'invalid_argument')
) cases (call, reason);

SELECT * FROM finish();
