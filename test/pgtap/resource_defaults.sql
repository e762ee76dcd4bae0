-- What a resource is when its row says no more than it has to.
\ir helpers.psql
SELECT no_plan();

SELECT init('test secret');
CALL change_rules($$
    INSERT INTO resources (key, name) VALUES ('gems', 'Gems');
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to)
    VALUES ('stamina', 'Stamina', 1, 300, 10);
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to, tradeable)
    VALUES ('hearts', 'Hearts', 1, 300, 10, true)$$);
SELECT create_character('aria'), create_character('bram');
SELECT grant_resources('aria', '{"gems": 5, "renown": 1, "aether": 1}');

CREATE FUNCTION giving(resource text) RETURNS text
RETURN format($$transfer_resources('aria', 'bram', '{"%s": 1}')$$, resource);

SELECT lives_ok('SELECT ' || giving('gems'), 'a plain resource is tradeable');
SELECT is_refused(giving('stamina'), 'not_tradeable', 'one that refills is not');
SELECT lives_ok('SELECT ' || giving('hearts'), 'unless its row says so');
SELECT is_refused(giving('renown'), 'not_tradeable', 'the shipped renown is not');
SELECT is_refused(giving('aether'), 'not_tradeable', 'nor is aether');
SELECT is((SELECT cleared_by FROM holdings('aria') WHERE key = 'gems'), 'never', 'no reset clears a new resource');

SELECT import_csv('resources', convert_to(export_csv('resources'), 'UTF8')), import_rules(export_rules());
SELECT is_empty('SELECT * FROM diff_rules()', 'exports keep all of that');

CALL change_rules($$
    UPDATE resources SET refill_amount = 1, refill_seconds = 60, refill_up_to = 9 WHERE key = 'gems'$$);
SELECT is_refused(giving('gems'), 'not_tradeable', 'a resource that comes to refill stops being tradeable');

SELECT * FROM finish();
