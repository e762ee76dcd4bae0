-- The draft and the schedule of a game that starts empty, before any version is live.
\ir helpers.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;

SELECT is(reason_of('SELECT diff_rules()'), 'not_initialized', 'there is nothing to compare before a start');
SELECT FROM init_empty();
SELECT is_empty('SELECT diff_rules()', 'an empty draft changes nothing');

INSERT INTO resources (key, name) VALUES ('coin', 'Coin');
INSERT INTO modes (key, position, name) VALUES ('main', 1, 'Main');
INSERT INTO settings (currency, first_mode) VALUES ('coin', 'main');
SELECT results_eq('SELECT sheet, change FROM diff_rules()',
    $$VALUES ('modes', 'added'), ('resources', 'added'), ('settings', 'added')$$,
    'every row of the first draft is added');

SELECT FROM publish_rules('Launch', '2100-01-01');
SELECT is(count(*), 3::bigint, 'also while the launch is pending') FROM diff_rules();
SELECT lives_ok('SELECT cancel_rules(1)', 'which can be cancelled');
SELECT is(publish_hotfix('Now'), 2, 'a hotfix with nothing to fix is the first publish');
SELECT is_empty('SELECT diff_rules()', 'of the whole draft');

SELECT * FROM finish();
