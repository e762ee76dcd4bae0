-- Actions that take time: queues, rushing, cancelling, their loot, and what else can end one.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,then_spend,lasts_seconds,refill_amount,refill_seconds,refill_up_to,cleared_by
    gold,Gold,,,,,,prestige
    gems,Gems,paid_gems,,,,,never
    paid_gems,Paid gems,,,,,,never
    bread,Bread,,,,,,never
    pearl,Pearl,,,,,,never
    oven,Oven,,7200,,,,never
    charm,Charm,,60,,,,never
    stamina,Stamina,,,1,60,10,never$$);
CALL sheet('resets', E'reset,threshold,currency,reward,root\nprestige,1,pearl,1,1');
CALL sheet('item_templates', E'key,name\nmould,Mould');
CALL sheet('queues', $$
    key,slots,waiting,rush_cost,rush_seconds
    oven,1,3,2 gems,600
    ship,2,0,,
    builder,1,0,,
    field,100,0,,$$);
CALL sheet('loot_tables', E'key,name,kind\nsea,Sea,each');
CALL sheet('loot_entries', $$
    loot_table,position,chance,guaranteed_after,resource,min_quantity,max_quantity
    sea,1,100%,,bread,1,1000000
    sea,2,0%,2,pearl,1,1$$);
CALL sheet('custom_actions', $$
    key,queue,seconds,cost,consumes,reward,xp,loot_table,max_uses,after
    bake,oven,3600,10 gold,,2 bread,5,,,
    cake,oven,1800,5 gems,,1 pearl,,,,
    cast,oven,600,1 charm + 6 stamina,mould,1 pearl,,,,
    sail,ship,100,1 gold,,,,sea,,
    hall,builder,86400,100 gold,,,,,1,
    feast,,,1 gold,,1 bread,,,,hall
    sow,field,1,,,1 bread,,,,
    pan,field,1,,,1 gold,,,,$$);
CALL sheet('modifiers', $$
    key,target,subject,plus,factor,requires
    second_oven,queue_slots,oven,1,,1 oven
    quick,duration,oven,,0.5,1 charm
    lucky,reward,pearl,,3,1 charm$$);
CALL publish();

-- The last job to wait is cancelled, the clock goes back, and another begins to wait.
CALL at('01 12:00');
CALL join_game('tardy');
SELECT FROM perform_action('tardy', 'bake');
SELECT seq AS second FROM perform_action('tardy', 'bake') \gset
CALL at('01 12:10');
SELECT FROM cancel_job('tardy', :second);
CALL at('01 12:05');
SELECT FROM perform_action('tardy', 'bake');
SELECT is_empty($$SELECT * FROM audit('tardy')$$, 'a job that is queued by a clock that went back passes the audit');
SELECT is((SELECT max(starts_at) FROM jobs('tardy')), moment('01 13:00'), 'and starts in its turn');
CALL at('01 00:00');
SELECT is((SELECT name FROM names() WHERE kind = 'queue' AND key = 'oven'), 'oven', 'a queue has a name');
CALL join_game('aria', 'bram', 'cleo', 'dara', 'eron', 'finn', 'gwen');

CREATE FUNCTION start(id text, action text) RETURNS bigint RETURN (perform_action(id, action)).seq;
CREATE FUNCTION plan_of(id text) RETURNS text
RETURN (SELECT string_agg(concat(action, to_char(starts_at, ' HH24:MI'), to_char(ends_at, '-HH24:MI')), ', ') FROM jobs(id));

-- A bakery with one oven and a queue of three

CALL at('01 10:00');
SELECT row_has(quote_of('aria', 'bake'), '{"reward": {"bread": 2}, "queue": "oven", "seconds": 3600}', 'a quote has the length');
SELECT row_has(perform_action('aria', 'bake'), '{"cost": {"gold": 10}, "gained": {}}', 'a job is paid for at once, and gives nothing yet');
SELECT start('aria', 'bake') FROM generate_series(1, 3);
SELECT is(plan_of('aria'), 'bake 10:00-11:00, bake 11:00-12:00, bake 12:00-13:00, bake 13:00-14:00', 'three more wait their turn');
SELECT is_refused($$perform_action('aria', 'bake')$$, 'queue_full', 'and no fourth');
SELECT is_refused($$perform_action('bram', 'bake', 2)$$, 'one_at_a_time', 'a job has a quantity of 1');
SELECT is_refused($$collect_jobs('aria')$$, 'not_finished', 'nothing is collected early');
SELECT is_refused($$collect_jobs('bram')$$, 'nothing_under_way', 'or without a job');
SELECT is_refused($$collect_jobs('aria', 'ovem')$$, 'no_such_key', 'or from an unknown queue');
CALL at('01 13:00');
SELECT start('aria', 'bake');
SELECT is(plan_of('aria'), 'bake 10:00-11:00, bake 11:00-12:00, bake 12:00-13:00, bake 13:00-14:00, bake 14:00-15:00',
    'jobs chain while the player is away, and finished ones hold no place');
SELECT results_eq($$SELECT * FROM queues('aria') WHERE queue = 'oven'$$, $$VALUES ('oven', 1, 4, 1, 1, 3)$$, 'a queue can be drawn');
SELECT row_has(collect_jobs('aria', request_id => 'c1'), '{"gained": {"bread": 6}, "jobs": [{"job_seq": 2, "action": "bake"},
    {"job_seq": 3, "action": "bake"}, {"job_seq": 4, "action": "bake"}]}', 'all that have finished are collected, oldest first');
SELECT is((SELECT xp FROM experience('aria')), 15::bigint, 'with their XP');
SELECT row_has(collect_jobs('aria', request_id => 'c1'), '{"gained": {"bread": 6}, "replayed": true}', 'once');

SELECT grant_resources('bram', '{"gems": 11, "paid_gems": 100}');
SELECT start('bram', 'bake') AS first \gset
SELECT start('bram', 'cake') AS second \gset
SELECT start('bram', 'bake') AS third \gset
CALL at('01 13:05');
SELECT is(ARRAY(SELECT rush_cost FROM jobs('bram')), ARRAY['{"gems": 12}', NULL, NULL]::jsonb[], 'a running job has a price for each period begun');
SELECT is_refused(format('rush_job(''bram'', %s)', :second), 'job_waiting', 'a waiting one cannot be rushed');
SELECT row_has(rush_job('bram', :first, 601), '{"cost": {"gems": 4}, "ends_at": "2030-01-01T13:49:59+00:00"}', 'it can be rushed in part');
SELECT transact('bram', 'hourglass', format('[{"speed_up": {"job_seq": %s, "seconds": 599}}]', :first)::jsonb);
SELECT is(plan_of('bram'), 'bake 13:00-13:40, cake 13:40-14:10, bake 14:10-15:10', 'or by a step, for nothing');
SELECT is_refused(format('refund(''bram'', %s, ''A test'')', (last_entry('bram')).seq), 'not_refundable', 'which cannot be refunded');
SELECT is((rush_job('bram', :first)).cost, '{"gems": 2, "paid_gems": 6}', 'by default it is rushed to its end');
SELECT is(plan_of('bram'), 'bake 13:00-13:05, cake 13:05-13:35, bake 13:35-14:35', 'and the others move up');
SELECT is_refused(format('cancel_job(''bram'', %s)', :first), 'job_finished', 'a finished job cannot be cancelled');
SELECT is_refused(format('cancel_job(''aria'', %s)', 999), 'no_such_job', 'nor an unknown one');

SELECT grant_resources('bram', '{"gems": 2}');
SELECT start('bram', 'cake') AS fourth \gset
CALL change_rules($$UPDATE custom_actions SET cost = '{"gems": 50}', seconds = 60, reward = '{"pearl": 9}', retired = true WHERE key = 'cake';
    UPDATE custom_actions SET reward = '{"bread": 1}', xp = 1 WHERE key = 'bake'$$);
CALL at('01 13:15');
SELECT rush_job('bram', :second, 60);
SELECT is((cancel_job('bram', :second)).returned, '{"gems": 5}', 'a cancel returns what was paid, and nothing that rushed it');
SELECT is(plan_of('bram'), 'bake 13:00-13:05, bake 13:15-14:15, cake 14:15-14:45', 'the others move up, and keep their lengths');
SELECT is_refused(format('refund(''bram'', %s, ''A test'')', :second), 'already_reversed', 'its price comes back only once');
SELECT export_character('bram', 0) AS bram \gset
SELECT is((cancel_job('bram', :fourth)).returned, '{"gems": 2, "paid_gems": 3}', 'free and paid gems come back as they were taken');
SELECT erase_character('bram');
SELECT is_empty($$SELECT FROM game_rules_data.books WHERE character_id = 'bram'$$, 'an erasure takes the jobs along');
SELECT import_character('bram', :'bram', true);
CALL at('01 15:00');
SELECT is((collect_jobs('bram')).gained, '{"bread": 4, "pearl": 1}', 'an export keeps them, and they pay what they promised, even if retired');

-- A second oven, rented for two hours

CALL at('02 10:00');
SELECT start('cleo', 'bake'), start('dara', 'bake') FROM generate_series(1, 4);
CALL at('02 10:30');
SELECT grant_resources(id, '{"oven": 1}'), start(id, 'bake') FROM unnest('{cleo, dara}'::text[]) id;
\set planned 'bake 10:00-11:00, bake 10:30-11:30, bake 11:00-12:00, bake 11:30-12:30, bake 12:00-13:00'
SELECT is(plan_of('cleo'), :'planned', 'a modifier adds a slot from its own moment on');
CALL at('02 12:00');
SELECT start(id, 'bake') FROM unnest('{cleo, dara}'::text[]) id;
SELECT is(plan_of('cleo'), :'planned' || ', bake 13:00-14:00', 'a job is not planned for a slot that will be lost');
CALL at('02 12:45');
SELECT grant_resources('dara', '{"gold": 1}');
CALL at('02 13:30');
CALL change_rules($$UPDATE queues SET slots = 3 WHERE key = 'oven'$$);
SELECT is(ARRAY[plan_of('cleo'), plan_of('dara')], array_fill(:'planned' || ', bake 13:00-14:00', '{2}'),
    'when it is lost, running jobs finish, whoever looks and whatever is published later');

SELECT start('aria', 'bake') FROM generate_series(1, 6);
SELECT grant_resources('aria', '{"oven": 1}');
SELECT alike(plan_of('aria'), '%, bake 13:30-14:30, bake 14:30-15:30, bake 14:30-15:30', 'a queue has all its own slots until a deadline');
CALL at('02 16:00');
SELECT collect_jobs('aria');

-- What a job holds

CALL at('03 10:00');
SELECT grant_resources('eron', '{"charm": 1}'), grant_item('eron', 'mould', 'mould');
SELECT seq AS cast FROM perform_action('eron', 'cast', item_id => 'mould') \gset
SELECT is(plan_of('eron'), 'cast 10:00-10:05', 'a modifier shortens a job');
CALL at('03 10:04');
SELECT is((cancel_job('eron', :cast)).returned #- '{items, 0, rarity}', '{"stamina": 2, "items": [{"item_id": "mould", "template": "mould"}]}',
    'a cancel returns items, energy only up to its top, and nothing that has expired');
SELECT grant_resources('eron', '{"charm": 1}');
SELECT perform_action('eron', 'cast', item_id => 'mould');
CALL at('03 11:00');
SELECT is((collect_jobs('eron')).gained, '{"pearl": 3}', 'the modifiers of a reward are those of its start');

CALL change_rules($$UPDATE custom_actions SET retired = false, cost = '{"gems": 50, "gold": 7}' WHERE key = 'cake'$$);
SELECT seq AS receipt FROM transact('eron', 'receipt', '[{"once": "r1"}, {"grant": {"paid_gems": 80}}]') \gset
SELECT start('eron', 'cake'), start('eron', 'bake');
SELECT balance('eron', 'gold') AS gold \gset
SELECT row_has(claw_back('eron', :receipt, 'A chargeback'), '{"taken": {"paid_gems": 80}, "spent": {}}', 'a chargeback reaches into a job');
SELECT is(plan_of('eron') || balance('eron', 'gold') - :gold, 'bake 11:00-12:007', 'which ends, and returns the rest of its price');

SELECT start_adventuring('finn');
SELECT award_kill('{finn}', 1, 0, gold => 5);
SELECT start('finn', 'bake') AS baking \gset
SELECT is_refused($$prestige('finn')$$, 'held_in_job', 'a reset waits for a job that holds what it clears');
SELECT is((refund('finn', :baking, 'A test')).returned, '{"gold": 10}', 'a refund returns a job''s price');
SELECT start('finn', 'pan');
CALL at('03 11:00:01');
SELECT is_refused($$prestige('finn')$$, 'held_in_job', 'and a reset waits for a finished job that gives what it clears');
SELECT collect_jobs('finn');
SELECT start('finn', 'sow') AS sowing \gset
SELECT prestige('finn');
SELECT is(plan_of('finn'), 'sow 11:00-11:00', 'and ends it; other jobs outlive a reset');
CALL at('03 11:01');
SELECT disable_action('custom:sow');
SELECT is_refused($$collect_jobs('finn')$$, 'switched_off', 'a switch holds back a job''s reward');
SELECT enable_action('custom:sow');
SELECT start('finn', 'sow') FROM generate_series(1, 99);
SELECT is_refused($$perform_action('finn', 'sow')$$, 'limit_exceeded', 'at most 100 wait to be collected');
SELECT start('aria', 'sow') AS sowing \gset
CALL at('03 11:02');
SELECT is((collect_jobs('finn')).gained, '{"bread": 100}', 'and come in one call');
SELECT collect_jobs('aria', 'field');
SELECT is_refused(format('refund(''aria'', %s, ''A test'')', :sowing), 'changed_since', 'a collected job cannot be refunded');

-- A building that is upgraded once, in a day

SELECT start('gwen', 'hall') AS hall \gset
SELECT is_refused($$perform_action('gwen', 'hall')$$, 'no_uses_left', 'a job uses up its limit at once');
SELECT cancel_job('gwen', :hall);
SELECT start('gwen', 'hall');
CALL at('04 12:00');
SELECT is_refused($$perform_action('gwen', 'feast')$$, 'out_of_order', 'a cancel gives the use back, and what comes after waits');
SELECT collect_jobs('gwen');
SELECT is((perform_action('gwen', 'feast')).gained, '{"bread": 1}', 'until it is collected');

-- An expedition that rolls loot

CREATE FUNCTION hauls(statements text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    rolls jsonb;
BEGIN
    EXECUTE statements;
    SELECT jsonb_agg(gained ORDER BY seq) INTO rolls FROM journal
    WHERE (character_id, action) = ('gwen', 'collect_jobs') AND gained <> '{}';
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN rolls;
END
$$;
CREATE FUNCTION voyage(back text, meanwhile text DEFAULT '') RETURNS text
RETURN format($$SELECT start('gwen', 'sail'); %s; SELECT set_config('game_rules.test_clock', %L, false); SELECT collect_jobs('gwen');$$,
    meanwhile, moment(back));

SELECT hauls(voyage('04 13:00') || voyage('04 14:00') || voyage('04 15:00')) AS due \gset
SELECT is(jsonb_path_query_array(:'due', '$[*].pearl'), '[1]', 'three voyages meet the guarantee of their table');
SELECT is(hauls(voyage('05 13:00', $$SELECT cancel_job('gwen', start('gwen', 'sail'))$$) || voyage('09 00:00') || voyage('20 00:00')),
    :'due', 'cancelling, starting again and collecting late change no roll');
SELECT is(hauls(voyage('04 13:00', $$SELECT roll_loot('gwen', 'sea'), roll_loot('gwen', 'sea')$$) || voyage('04 14:00') || voyage('04 15:00')),
    :'due', 'nor do pulls of the same table, with their misses');
SELECT is(hauls(voyage('04 13:00') || voyage('04 14:00') || replace(voyage('04 15:00'), 'SELECT collect', $$SELECT grant_resources('gwen', '{"charm": 1}'), collect$$)),
    :'due', 'or a charm that is put on at the end');
SELECT is(hauls(voyage('04 13:00') || voyage('04 14:00') || $$SELECT grant_resources('gwen', '{"charm": 1}');$$
        || voyage('04 15:00', $$CALL change_rules('UPDATE modifiers SET factor = 5 WHERE key = ''lucky''')$$)) #> '{2, pearl}',
    '3', 'one that held at the start counts, as it was then');

SELECT is(hauls(voyage('04 13:00', $$CALL at('04 12:30'); CALL change_rules('UPDATE loot_entries SET min_quantity = 2000000, max_quantity = 2000000')$$)) -> 0,
    :'due'::jsonb -> 0, 'and a richer table is only for later jobs');
SELECT is(hauls(voyage('04 13:00') || voyage('04 14:00') || $$SELECT grant_resources('gwen', '{"charm": 1}');$$
        || voyage('04 15:00', $$CALL change_rules('UPDATE modifiers SET subject = ''bread'' WHERE key = ''lucky''')$$)) -> 2,
    :'due'::jsonb -> 2 || '{"pearl": 3}', 'even if its row has since been put to another use');

-- Two jobs that roll one table

CALL change_rules($$
    INSERT INTO loot_tables (key, name, kind) VALUES ('reef', 'Reef', 'weighted');
    INSERT INTO loot_entries (loot_table, position, weight, resource) VALUES ('reef', 1, 1, 'pearl'), ('reef', 2, 999999, 'bread');
    INSERT INTO custom_actions (key, queue, seconds, loot_table) VALUES ('dive', 'field', 1, 'reef'), ('trawl', 'field', 1, 'reef');
    INSERT INTO modifiers (key, target, subject, plus, requires) VALUES ('keen', 'loot_chance', 'reef/bread', 1000000, '{"charm": 1}')$$);
CALL join_game('hugo', 'iris', 'joss');
SELECT start('hugo', 'dive'), grant_resources('hugo', '{"charm": 1}'), start('hugo', 'trawl');
CALL at('04 12:01');
SELECT collect_jobs('hugo');
SELECT is(ARRAY(SELECT published FROM observed_odds('-infinity') WHERE (subject, outcome) = ('reef', 'pearl') ORDER BY 1), '{0.0000005, 0.000001}',
    'each roll is held to the weights of its own job');
SELECT is(ARRAY(SELECT chance FROM explain_loot_streak('hugo', 'reef', 'pearl')), '{0.0000005}', 'and has a streak of its own');
SELECT start('iris', 'dive');
CALL at('04 12:02');
CALL change_rules($$UPDATE loot_entries SET weight = 1000000 - weight WHERE loot_table = 'reef'$$);
SELECT collect_jobs('iris');
SELECT is(ARRAY(SELECT published FROM observed_odds(moment('04 12:02')) WHERE (subject, outcome) = ('reef', 'pearl')), '{0.000001}',
    'and to those that its table had when it was queued');
SELECT roll_loot('hugo', 'sea'), start('hugo', 'sail');
CALL at('04 12:04');
SELECT collect_jobs('hugo');
SELECT each_row(matches(details, 'misses of pearl in sea for job\s+sail: 0 -> 1', 'the history tells a job''s misses'))
FROM history('hugo', max_rows => 1);

-- What a cancel leaves behind

SELECT seq AS receipt FROM transact('iris', 'receipt', '[{"once": "r2"}, {"grant": {"paid_gems": 100}}]') \gset
SELECT start('iris', 'cake'), start('iris', 'cake'), claw_back('iris', :receipt, 'A chargeback');
CALL at('04 14:00');
SELECT start('iris', 'bake');
SELECT is(plan_of('iris'), 'bake 14:00-15:00', 'a job does not take over the wait of those that were cancelled');

SELECT grant_resources('joss', '{"charm": 1}'),
    transact('joss', 'rent', '[{"grant": {"items": [{"template": "mould", "lasts_seconds": 60}]}}]');
SELECT r.seq AS cast FROM inventory('joss') i, perform_action('joss', 'cast', item_id => i.item_id) r \gset
CALL at('04 14:01');
SELECT is((cancel_job('joss', :cast)).returned -> 'items', NULL, 'a cancel returns no item that has expired');

CALL change_rules($$INSERT INTO milestones (level, reward, automatic) VALUES (1, '{"pearl": 1}', true)$$);
SELECT start('joss', 'bake') AS baking \gset
SELECT is_refused(format('claw_back(''joss'', %s, ''A test'')', :baking), 'held_in_job',
    'what a job''s entry paid in passing is not clawed back while a cancel can still reverse that entry');
SELECT cancel_job('joss', :baking);
SELECT flows_add_up();
CALL change_rules('DELETE FROM milestones');

-- Pruning and clocks

CALL change_rules($$UPDATE custom_actions SET seconds = 40 * 86400 WHERE key = 'hall'$$);
SELECT start('cleo', 'hall') AS hall \gset
CALL at('30 00:00');
SELECT is((prune_journal('infinity')).skipped, 0, 'a job is no reason to skip a character');
SELECT is((SELECT min(seq) FROM journal WHERE character_id = 'cleo'), :hall::bigint, 'pruning stops at a job that has not finished');
SELECT is((collect_jobs('cleo')).gained, '{"bread": 6}', 'and those before it still pay');
CALL at('2035-01-01 00:00');
SELECT start('dara', 'bake');
CALL at('30 00:00');
SELECT repair_clock('dara');
SELECT alike(plan_of('dara'), '%, bake 00:00-01:00', 'a repair of the clock starts a job anew');

SELECT alike(problems_after(statement), problem, what) FROM (VALUES
    ($$UPDATE custom_actions SET queue = NULL WHERE key = 'bake'$$, '%needs both seconds and a queue', 'a job without a queue is a problem'),
    ($$UPDATE queues SET rush_seconds = NULL$$, '%needs both rush_cost and rush_seconds', 'and so is half a price for rushing')
) v (statement, problem, what);

SELECT audit_is_clean();
SELECT * FROM finish();
