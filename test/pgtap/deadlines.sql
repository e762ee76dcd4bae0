-- Resources that expire: their lengths and renewals, their ends, and what reverses them.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,lasts_seconds,period,lasts_periods,renewal,ends_at
    gold,Gold,,,,,
    gems,Gems,,,,,
    potion,Potion,1800,,,extend,
    ticket,Ticket,172800,,,,
    shield,Shield,3600,,,restart,
    wins,Wins,,day,,,
    streak,Streak,,day,2,restart,
    pass,Pass,,day,30,extend,
    weekly,Weekly,,week,,,
    season,Season,,month,2,extend,
    token,Token,,,,,2030-06-01 00:00$$);
CALL sheet('loot_tables', E'key,name\nbag,Bag');
CALL sheet('loot_entries', E'loot_table,position,weight,resource\nbag,1,1,token');
CALL sheet('shop_offers', E'key,resource,price,sell_price\ntoken,token,10,1');
CALL sheet('custom_actions', $$
    key,cost,requires,reward,max_uses,period
    drink,100 gold,,1 potion,,
    subscribe,500 gold,,1 pass,,
    daily,,1 pass,10 gems,1,day
    starter,1 ticket + 50 gold,,200 gems,,
    hunt,5 gold,,1 gems + 2 token,,
    exchange,5 gold,,1 token,,
    prize,3 token,,1 gems,,$$);
CALL publish();
CALL join_game('aria', 'bram', 'cleo', 'dara', 'eron', 'finn');

CREATE FUNCTION give(id text, resource text, amount bigint DEFAULT 1) RETURNS bigint
RETURN (grant_resources(id, jsonb_build_object(resource, amount))).seq;

-- Lengths and renewals

CALL at('01 10:00');
SELECT grant_resources('aria', '{"potion": 2, "ticket": 1, "shield": 5, "wins": 1, "streak": 1,
    "pass": 1, "weekly": 1, "season": 1, "token": 9}');
SELECT results_eq($$SELECT * FROM deadlines('aria')$$, $$SELECT 'resource', key, moment(at) FROM (VALUES
    ('pass', '31 00:00'), ('potion', '01 11:00'), ('season', '2030-03-01 00:00'), ('shield', '01 11:00'),
    ('streak', '03 00:00'), ('ticket', '03 10:00'), ('token', '2030-06-01 00:00'), ('weekly', '07 00:00'),
    ('wins', '02 00:00')) v (key, at)$$, 'a first gain starts each kind of deadline');
CALL at('01 10:20');
SELECT grant_resources('aria', '{"potion": 1, "ticket": 1, "shield": 1, "pass": 2, "season": 6}');
SELECT is(deadline_of('aria', key), moment(at), what) FROM (VALUES
    ('ticket', '03 10:00', 'a further gain keeps the deadline by default'),
    ('shield', '01 11:20', 'or restarts it'), ('potion', '01 11:30', 'or extends it'),
    ('pass', '2030-04-01 00:00', 'by a length for each unit'),
    ('season', '2031-03-01 00:00', 'in whole months too')) v (key, at, what);
SELECT spend_resources('aria', '{"ticket": 2}');
SELECT is(deadline_of('aria', 'ticket'), moment('03 10:00'), 'it runs on once all is spent');
SELECT give('bram', 'potion', 9223372036854775807), give('bram', 'season', 9223372036854775807);
SELECT results_eq($$SELECT DISTINCT expires_at FROM deadlines('bram')$$, $$SELECT moment('9999-01-01 00:00')$$,
    'no amount takes a deadline past the calendar');
SELECT is_refused($$transfer_resources('aria', 'bram', '{"potion": 1}')$$, 'not_tradeable',
    'a resource with a length cannot be traded');

-- The moment of a loss

CALL at('01 11:29:59.999999');
SELECT is(balance('aria', 'potion'), 3::bigint, 'all of it is there until the deadline');
CALL at('01 11:30');
SELECT is(balance('aria', 'potion'), 0::bigint, 'and gone at it');
SELECT ok(NOT wallet_of('aria', 'main') ?| '{potion, shield}' AND wallet_of('aria', 'main') ? 'pass',
    'from the view too');
SELECT is_empty($$SELECT FROM resource_supply WHERE resource = 'shield'$$, 'and from the supply');
SELECT is_refused($$spend_resources('aria', '{"potion": 1}')$$, 'cannot_pay', 'it pays for nothing');
SELECT seq AS bought FROM perform_action('aria', 'hunt') \gset
SELECT row_has(last_entry('aria'), '{"paid": {"gold": 5},
    "moved": {"gold": -5, "gems": 1, "token": 2, "potion": -3, "shield": -6}}', 'the next entry has the loss');
SELECT each_row(alike(details, '%expired 3 potion, 6%', 'which the history tells'))
FROM history('aria', max_rows => 1);
SELECT results_eq($$SELECT resource, sinks FROM resource_flows WHERE action = 'expired' ORDER BY 1$$,
    $$VALUES ('potion', 3::numeric), ('shield', 6)$$, 'as the sink "expired"');
SELECT is((refund('aria', :bought, 'A test')).returned, '{"gold": 5}', 'a refund of that entry leaves the loss');
SELECT give('aria', 'potion');
SELECT is(deadline_of('aria', 'potion'), moment('01 12:00'), 'a later gain starts a new life');

SELECT grant_resources('cleo', '{"shield": 2}', mode => 'hard');
SELECT is_empty($$SELECT FROM deadlines('cleo')$$, 'each mode has its own deadlines');
CALL at('01 12:30');
SELECT is(balance('cleo', 'shield', 'hard'), 0::bigint, 'which run while it is not active');
SELECT is(wallet_of('cleo', 'hard'), '{}', 'in the view as well');
SELECT set_experience('aria', 2);
SELECT is((last_entry('aria')).moved, '{"potion": -1}', 'an action that needs no wallet journals a loss too');

-- Refunds

CALL at('02 10:00');
SELECT seq AS first FROM perform_action('cleo', 'drink') \gset
SELECT seq AS second FROM perform_action('cleo', 'drink') \gset
SELECT seq AS third FROM perform_action('cleo', 'drink') \gset
CALL at('02 10:20');
SELECT refund('cleo', :first, 'A test');
SELECT is(deadline_of('cleo', 'potion'), moment('02 11:20'), 'a refund takes what is left of the time that a gain added');
CALL at('02 10:35');
SELECT refund('cleo', :second, 'A test');
SELECT is(deadline_of('cleo', 'potion'), moment('02 11:05'), 'and the gain that stays keeps its whole length');
CALL at('02 12:00');
SELECT perform_action('cleo', 'drink');
SELECT row_has(refund('cleo', :third, 'A test'), '{"returned": {"gold": 100}, "taken": {}}',
    'a refund takes nothing of a later life');
SELECT is(deadline_of('cleo', 'potion'), moment('02 12:30'), 'and none of its time');

SELECT give('dara', 'wins') AS first \gset
SELECT give('dara', 'wins') AS second \gset
SELECT refund('dara', :first, 'A test');
SELECT is(balance('dara', 'wins'), 1::bigint, 'a refund of the gain that began a life leaves the later ones');
SELECT give('dara', 'ticket') AS opened \gset
SELECT refund('dara', :opened, 'A test');
SELECT is(deadline_of('dara', 'ticket'), NULL, 'but ends the life if it was the only one');
SELECT give('dara', 'shield');
CALL at('02 12:30');
SELECT give('dara', 'shield') AS restarted \gset
SELECT refund('dara', :restarted, 'A test');
SELECT is(deadline_of('dara', 'shield'), moment('02 13:00'), 'a restart is undone');

SELECT give('dara', 'potion', 2);
SELECT seq AS first FROM spend_resources('dara', '{"potion": 1}') \gset
SELECT seq AS second FROM spend_resources('dara', '{"potion": 1, "gold": 7}') \gset
SELECT is((refund('dara', :first, 'A test')).returned, '{"potion": 1}', 'a refund of a spend gives it back');
SELECT is(deadline_of('dara', 'potion'), moment('02 13:30'), 'without adding time');
CALL at('02 14:00');
SELECT give('dara', 'potion');
SELECT is((refund('dara', :second, 'A test')).returned, '{"gold": 7}', 'but not what would have expired meanwhile');

-- A starter offer for 48 hours after the backend opens it

SELECT row_has(quote_of('eron', 'starter'), '{"missing": {"ticket": 1}, "closes_at": null}', 'an offer waits to be opened');
SELECT give('eron', 'ticket'), give('finn', 'ticket');
SELECT row_has(quote_of('eron', 'starter'), '{"missing": {}, "reward": {"gems": 200},
    "closes_at": "2030-01-04T14:00:00+00:00"}', 'its quote then shows when it closes');
CALL at('04 13:59:59');
SELECT is((perform_action('eron', 'starter')).gained, '{"gems": 200}', 'it can be taken until then');
CALL at('04 14:00');
SELECT is_refused($$perform_action('finn', 'starter')$$, 'cannot_pay', 'and no longer');

-- A subscription for 30 days, with a daily claim

CREATE FUNCTION pay_for_pass(id text, receipt text, passes integer DEFAULT 1) RETURNS bigint
RETURN (transact(id, 'receipt', jsonb_build_array(jsonb_build_object('once', receipt),
    jsonb_build_object('grant', jsonb_build_object('pass', passes))))).seq;

SELECT is_refused($$perform_action('eron', 'daily')$$, 'requirement_not_met', 'a daily claim needs the pass');
SELECT pay_for_pass('eron', 'r1') AS first \gset
SELECT perform_action('eron', 'subscribe'), perform_action('finn', 'subscribe');
SELECT pay_for_pass('dara', 'r2', 12) AS yearly \gset
SELECT pay_for_pass('cleo', 'r3') AS only \gset
SELECT is(deadline_of('eron', 'pass'), moment('2030-03-05 00:00'), 'a second purchase extends it');
CREATE FUNCTION claims(id text, days integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    paid integer := 0;
BEGIN
    FOR day IN 0..days - 1 LOOP
        CALL at(to_char(timestamp '2030-01-04 20:00' + day * interval '1 day', 'YYYY-MM-DD HH24:MI'));
        paid := paid + (reason_of(format('SELECT perform_action(%L, ''daily'')', id)) IS NULL)::integer;
    END LOOP;
    RETURN paid;
END
$$;
SELECT is((claw_back('cleo', :only, 'A chargeback')).taken, '{"pass": 1}', 'a chargeback takes the pass');
SELECT is_refused($$perform_action('cleo', 'daily')$$, 'requirement_not_met', 'and ends the claims');
SELECT pay_for_pass('cleo', 'r4') AS stolen \gset
SELECT pay_for_pass('cleo', 'r5'), give('cleo', 'season') AS stolen_season \gset
SELECT give('cleo', 'season'), claw_back('cleo', :stolen, 'A chargeback'), refund('cleo', :stolen_season, 'A test');
SELECT is(ARRAY[deadline_of('cleo', 'pass'), deadline_of('cleo', 'season')], ARRAY[moment('2030-02-03 00:00'), moment('2030-03-01 00:00')],
    'of two purchases, the honest one lasts just as it would alone');
SELECT is(claims('finn', 40), 30, 'one purchase pays on 30 days');
SELECT claw_back('eron', :first, 'A chargeback');
SELECT is(deadline_of('eron', 'pass'), moment('2030-03-05 00:00'),
    'a chargeback of days that are over leaves those of the next purchase');

CALL at('2030-05-01 00:00');
SELECT perform_action('dara', 'subscribe'), spend_resources('dara', '{"pass": 12}');
CALL at('2030-05-20 00:00');
SELECT prune_journal('infinity');
SELECT row_has(claw_back('dara', :yearly, 'A chargeback'), '{"taken": {"pass": 1}, "spent": {"pass": 11}}',
    'a pruned receipt can be clawed back');
SELECT is(deadline_of('dara', 'pass'), moment('2030-06-19 00:00'), 'with what is left of its time');
SELECT is_empty('TABLE debts', 'and leaves no debt');

-- An event's currency

SELECT seq AS bought FROM buy('bram', 'token', 10) \gset
SELECT transfer_resources('bram', 'finn', '{"token": 4}'), grant_resources('finn', '{"token": 1}', mode => 'hard');
SELECT is((quote_of('bram', action)).closes_at, closes, what) FROM (VALUES
    ('prize', moment('2030-06-01 00:00'), 'an action closes with what it costs'),
    ('exchange', moment('2030-06-01 00:00'), 'or with all that it gives'),
    ('hunt', NULL, 'but not with a part of that')) v (action, closes, what);
CALL at('2030-06-01 00:00');
SELECT is_empty($$SELECT FROM balances WHERE resource = 'token'
    UNION ALL SELECT FROM resource_supply WHERE resource = 'token'$$, 'it is gone everywhere at its end');
SELECT is_empty($$SELECT FROM shop('bram')$$, 'and from the shop');
SELECT is_refused(call, 'ended', call || ' is over') FROM unnest(ARRAY[$$buy('bram', 'token')$$,
    $$perform_action('bram', 'prize')$$, $$perform_action('bram', 'exchange')$$,
    $$grant_resources('bram', '{"token": 1}')$$]) call;
SELECT is((perform_action('bram', 'hunt')).gained, '{"gems": 1}', 'an action gives the rest of its reward');
SELECT is((award_kill('{bram}', 1, 0, loot_table => 'bag')).loot, '{}', 'loot gives none');
SELECT row_has(refund('bram', :bought, 'A test'), '{"returned": {"gold": 100}, "taken": {}}',
    'a refund has none to take');
SELECT give('finn', 'gold'), grant_resources('finn', '{"gold": 1}', mode => 'hard');
SELECT is((SELECT sum(sources - sinks) FROM resource_flows WHERE resource = 'token' AND day >= '2030-05-20'),
    0::numeric, 'and its flows add up to nothing once its holders have acted');

-- Publishes, clocks and copies

SELECT give('finn', 'potion');
CALL change_rules($$UPDATE resources SET lasts_seconds = NULL, renewal = NULL WHERE key = 'potion'$$);
SELECT is(deadline_of('finn', 'potion'), moment('2030-06-01 00:30'), 'a publish leaves a running deadline');
SELECT export_character('finn') AS finn \gset
SELECT erase_character('finn'), import_character('finn', :'finn');
CALL at('2030-06-01 00:30');
SELECT is(balance('finn', 'potion'), 0::bigint, 'and so do an export and an import');

CALL at('2035-01-01 00:00');
SELECT give('finn', 'shield');
CALL at('2030-06-02 00:00');
SELECT repair_clock('finn');
SELECT is(deadline_of('finn', 'shield'), moment('2030-06-02 01:00'), 'a repair of the clock brings a deadline back');

SELECT give('finn', 'pass');
CALL change_rules($$UPDATE settings SET day_starts_at = '04:00'$$);
SELECT give('finn', 'pass');
SELECT is(deadline_of('finn', 'pass'), moment('2030-08-01 04:00'), 'a later start of the day costs an extension no day');

CALL change_rules($$INSERT INTO resets VALUES ('prestige', 1, 'gems', 1, 1); UPDATE resources SET cleared_by = 'prestige' WHERE key = 'pass'$$);
SELECT start_adventuring('finn');
SELECT award_kill('{finn}', 1, 0, gold => 5);
SELECT prestige('finn'), give('finn', 'pass');
SELECT is(deadline_of('finn', 'pass'), moment('2030-07-01 04:00'), 'a reset clears the time along with the resource');

SELECT alike(problems_after(format('UPDATE resources SET %s WHERE key = %L', change, key)), problem, change || ' is a problem')
FROM (VALUES ('shield', $$period = 'day'$$, '%not both'), ('shield', 'lasts_periods = 2', '%needs a period%'),
    ('gems', $$renewal = 'extend'$$, '%needs a length%'), ('shield', 'tradeable = true', '%cannot be traded%'),
    ('shield', 'refill_amount = 1, refill_seconds = 1, refill_up_to = 1', '%refills cannot have a deadline%'),
    ('gold', 'lasts_seconds = 5', '%currency cannot%'), ('gems', $$then_spend = 'token'$$, '%must not expire')
) v (key, change, problem);

SELECT audit_is_clean();
SELECT * FROM finish();
