-- What rule_warnings() finds in rules that can be published.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

-- The warnings after these statements, which are then undone.  Any problem is listed too.
CREATE FUNCTION warnings_after(statements text) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    warnings text[];
BEGIN
    EXECUTE statements;
    warnings := ARRAY(SELECT concat_ws(' ', sheet, row_key, column_name) || ': ' || problem
        FROM (SELECT * FROM validate_rules() UNION ALL SELECT * FROM rule_warnings()) found);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN warnings;
END
$$;

CREATE FUNCTION warns(statements text, VARIADIC warnings text[]) RETURNS text
RETURN is(warnings_after(statements), warnings, warnings[1]);

CREATE FUNCTION is_quiet(statements text, description text) RETURNS text
RETURN is(warnings_after(statements), '{}', description);

SELECT is_empty('SELECT * FROM rule_warnings()', 'the shipped rules have no warnings');

-- Rewards

SELECT key AS boss FROM bosses WHERE mode = 'goddess' ORDER BY position DESC LIMIT 1 \gset
SELECT warns(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 1}' WHERE key = %L$$, :'boss'),
    format('bosses %s reward: 1 legendary_spark is rounded down to nothing in mode goddess', :'boss'));
SELECT matches(error_of(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 1}' WHERE key = %L;
    CALL publish()$$, :'boss')), '^RG012: .* rounded down to nothing', 'which refuses a publish');
SELECT is_quiet(format($$UPDATE bosses SET reward = reward || '{"legendary_spark": 2}' WHERE key = %L$$, :'boss'),
    'two sparks come to one');

\set abyss 'INSERT INTO modes (key, position, name) VALUES (''abyss'', 4, ''Abyss'');'
\set abyss :abyss 'INSERT INTO zones (key, mode, position, name) VALUES (''shelf'', ''abyss'', 1, ''A'');'
\set abyss :abyss 'INSERT INTO adventurers (key, mode, position, name, cost, cost_growth, income, power) VALUES (''diver'', ''abyss'', 1, ''A'', ''{"gold": 15}'', 1, 2, 5);'
CREATE FUNCTION dive(power bigint, reward jsonb) RETURNS text
RETURN format($$INSERT INTO quests (key, mode, position, name, zone, seconds, power, reward)
    VALUES ('dive', 'abyss', 1, 'A', 'shelf', 30, %s, %L)$$, power, reward);

SELECT warns(:'abyss' || dive(1000000, '{"gold": 20}'),
    'modes abyss: has no first gold: no boss, quest or area that a newcomer can finish pays any');
SELECT is_quiet(:'abyss' || dive(0, '{"gold": 20}'), 'a quest that needs no power is a first gold');
SELECT is_quiet(:'abyss' || dive(0, '{"rare_core": 1}'), 'and so is one whose reward can be sold');

SELECT * FROM finish();
