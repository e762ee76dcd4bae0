-- Resources that count by themselves, and the milestones that make quests, streaks and passes of them.
\ir live_game.psql

CALL sheet('resources', $$
    key,name,counts,period,lasts_periods,lasts_seconds,renewal,repeats_at,then_spend,cleared_by
    gold,Gold,,,,,,,,never
    gems,Gems,,,,,,,paid_gems,never
    paid_gems,Paid gems,,,,,,,,never
    ore,Ore,,,,,,,,never
    medal,Medal,,,,,,,,never
    wins,Wins,action/custom:win,day,,,,,,never
    big_spender,Spender,spent/gems,week,,,,,,never
    smith,Smith,action/enhance_item,,,,,,,prestige
    miner,Miner,gained/ore,,,,,,,never
    earner,Earner,metric/gold_earned,,,,,,,never
    purchases,Purchases,"action/pack, action/buy",,,,,,,never
    streak,Streak,,day,2,,restart,7,,never
    pass,Pass,,month,,,,,,never
    premium,Premium,,month,,,,,,never
    offer,Offer,,,,172800,,,,never
    echo,Echo,,,,,,,,never$$);
CALL sheet('resets', E'reset,threshold,currency,reward,root\nprestige,1,medal,1,1');
CALL sheet('item_templates', E'key,name,armor\nplate,Plate,50');
CALL sheet('settings', E'currency,first_mode,enhancement_bonus\ngold,main,0.1');
CALL sheet('enhancement_levels', E'ladder,level,chance,cost\nstandard,1,0,1 gold');
CALL sheet('queues', E'key\nmill');
CALL sheet('shop_offers', E'key,resource,price\nmedal,medal,100');
CALL sheet('custom_actions', $$
    key,cost,requires,reward,xp,max_uses,period,queue,seconds
    win,1 gold,,,,,ever,,
    pack,100 gems,,,,,ever,,
    grind,200 gems,,,,,ever,mill,60
    dig,1 gold,,10 ore,,,ever,,
    dig_deep,1 gold,2 level/miner,50 ore,,,ever,,
    study,1 gold,,,100,,ever,,
    login,,,1 streak,,1,day,,
    play,1 gold,,10 pass,,,ever,,$$);
CALL sheet('milestones', $$
    track,level,lane,amount,requires,reward,reward_items,automatic
    wins,1,,1,,1 medal,,
    wins,2,,3,,10 medal,,
    big_spender,1,,200,,1 medal,,
    big_spender,2,,500,,10 medal,,
    smith,1,,5,,1 medal,,
    smith,2,,10,,10 medal,,
    miner,1,,10,,1 gems,,true
    miner,2,,30,,10 gems,,true
    miner,3,,50,,,1 plate,true
    miner,4,,100,,100 gems,,true
    streak,1,,1,,1 medal,,true
    streak,2,,2,,2 medal,,true
    streak,7,,7,,70 medal,,true
    pass,1,,10,,1 medal,,
    pass,1,premium,,1 premium,1 gems,,
    pass,2,,20,,2 medal,,
    pass,2,premium,,1 premium,2 gems,,
    pass,70,,30,,4 medal,,
    pass,70,premium,,1 premium,4 gems,,
    echo,1,,1,,1 echo,,true
    echo,2,,2,,1 echo + 30 ore,,true
    echo,3,,3,1 premium,1 medal,,true
    ,9,,,,1 medal,,true
    ,10,,,,1 offer,,true$$);
CALL sheet('modifiers', $$
    key,target,subject,factor,requires_below
    first_time,cost,offer/medal,0.5,1 purchases
    first_pack,cost,action/pack,0.5,1 purchases$$);
CALL publish();
CALL join_game('aria', 'bram', 'cleo', 'dara', 'eron', 'finn', 'gwen', 'hugo');

CREATE FUNCTION track_of(id text, key text) RETURNS track LANGUAGE sql AS $$ SELECT * FROM tracks(id) WHERE track = key $$;
CREATE FUNCTION claim(id text, key text) RETURNS jsonb RETURN (claim_milestones(id, key)).gained;

-- Win 3 matches today

CALL at('01 10:00');
SELECT is_refused($$claim_milestones('aria', 'wins')$$, 'nothing_to_claim', 'nothing is paid before it is reached');
SELECT is_refused($$claim_milestones('aria', 'gold')$$, 'no_such_key', 'or for a resource that is no track');
SELECT perform_action('aria', 'win', 2);
SELECT row_has(track_of('aria', 'wins'), '{"amount": 2, "level": 1, "next_amount": 3, "claimable": 1,
    "expires_at": "2030-01-02T00:00:00+00:00"}', 'an action counts by its quantity');
SELECT row_has(claim_milestones('aria', 'wins'), '{"gained": {"medal": 1}, "milestones": [{"level": 1, "lane": "free"}]}', 'a tier is claimed');
SELECT is_refused($$claim_milestones('aria', 'wins')$$, 'nothing_to_claim', 'once');
CALL at('02 10:00');
SELECT seq AS won FROM perform_action('aria', 'win') \gset
SELECT is(claim('aria', 'wins'), '{"medal": 1}', 'yesterday''s wins are gone, and so are its claims');
SELECT refund('aria', :won, 'A test');
SELECT is(balance('aria', 'wins'), 0::bigint, 'a refund takes its count back');
SELECT seq AS won FROM transact('aria', 'win', '[{"spend": {"gold": 1}}]') \gset
SELECT is_refused($$claim_milestones('aria', 'wins')$$, 'nothing_to_claim', 'but keeps the claim');
SELECT spend_resources('aria', '{"wins": 1}');
SELECT is((refund('aria', :won, 'A test')).returned, '{"gold": 1}', 'a count that is gone stops no refund');

-- Spend 500 gems this week

SELECT grant_resources('bram', '{"gems": 120, "paid_gems": 1000}');
SELECT is((perform_action('bram', 'pack', 3)).cost, '{"gems": 120, "paid_gems": 130}', 'each use of a quantity is counted before the next');
SELECT is(balance('bram', 'big_spender'), 250::bigint, 'spending counts what another resource paid in its place');
SELECT is((buy('cleo', 'medal', 3)).price, 250::bigint, 'the shop counts each purchase too');
SELECT grant_resources('bram', '{"gems": 300, "ore": 1}');
SELECT transfer_resources('bram', 'cleo', '{"gems": 300, "ore": 1}'), transfer_resources('cleo', 'bram', '{"gems": 300, "ore": 1}');
SELECT recall_parcel('bram', (send_parcel('bram', '{"gems": 300, "ore": 1}', 'cleo')).seq);
SELECT cancel_job('bram', (perform_action('bram', 'grind')).seq);
SELECT perform_action('bram', 'grind');
SELECT is(ARRAY[balance('bram', 'big_spender'), balance('bram', 'miner'), balance('cleo', 'miner')], '{250, 1, 0}',
    'trades, parcels, queueing and cancelling count nothing');
CALL at('02 10:01');
SELECT collect_jobs('bram'), spend_resources('bram', '{"gems": 50}');
SELECT is(claim('bram', 'big_spender'), '{"medal": 11}', 'a job counts when it is collected, and all tiers are paid together');
SELECT is_refused($$transfer_resources('bram', 'cleo', '{"miner": 1}')$$, 'not_tradeable', 'a track cannot be traded');

-- Enhance 10 times

SELECT grant_item('cleo', 'plate', 'plate'), enhance_item('cleo', 'plate'), enhance_until('cleo', 'plate', 1, max_attempts => 9);
SELECT is(claim('cleo', 'smith'), '{"medal": 11}', 'every attempt counts');
SELECT start_adventuring('cleo');
SELECT seq AS killed FROM award_kill('{cleo}', 1, 0, gold => 5) \gset
SELECT refund('cleo', :killed, 'A test');
SELECT is(balance('cleo', 'earner'), 5::bigint, 'a metric counts, and is not refunded');
SELECT prestige('cleo');
SELECT enhance_until('cleo', (grant_item('cleo', 'plate')).item_id, 1, max_attempts => 10);
SELECT row_has(track_of('cleo', 'smith'), '{"amount": 10, "claimable": 0}', 'a reset clears a track, and keeps its claims');

-- Professions, and levels that pay by themselves

SELECT is_refused($$perform_action('dara', 'dig_deep')$$, 'requirement_not_met', 'a track''s level gates an action');
SELECT perform_action('dara', 'dig', 3);
SELECT is(balance('dara', 'gems'), 11::bigint, 'automatic rows are paid as they are reached');
SELECT perform_action('dara', 'dig_deep');
SELECT is((last_entry('dara')).changes @> '[{"key": "miner/level", "before": 2, "after": 3}]', true, 'an entry says which level was reached');
SELECT each_row(alike(details, '%miner reached level 3%milestone miner 3 free paid%', 'and so does the history')) FROM history('dara', max_rows => 1);
SELECT seq AS granted FROM grant_resources('eron', '{"ore": 100}') \gset
SELECT row_has(last_entry('eron'), '{"gained": {"ore": 100, "miner": 100, "gems": 111}}', 'several come in one action');
SELECT is((SELECT count(*) FROM inventory('eron')), 1::bigint, 'with their items');
SELECT is(ARRAY(SELECT level FROM paid_milestones WHERE (character_id, seq, track) = ('eron', :granted, 'miner') ORDER BY 1),
    '{1, 2, 3, 4}', 'and a view lists them');
SELECT is((refund('eron', :granted, 'A test')).taken, '{"ore": 100, "miner": 100}', 'a refund keeps their claims, and so leaves their rewards');
SELECT is(ARRAY(SELECT track_level('miner', n) FROM unnest('{9, 10, 49, 5000}'::bigint[]) n), '{0, 1, 2, 4}', 'any number has a level');
SELECT perform_action('dara', 'study', 9);
SELECT is(ARRAY[balance('dara', 'medal')::text, deadline_of('dara', 'offer')::text], ARRAY['1', moment('04 10:01')::text],
    'reaching level 10 opens an offer for 48 hours');
SELECT set_experience('dara', 1), set_experience('dara', 10);
SELECT is(balance('dara', 'offer'), 1::bigint, 'once');

SELECT grant_resources('finn', '{"echo": 1}');
SELECT is(wallet_of('finn', 'main') - 'gold', '{"echo": 3, "ore": 30, "miner": 30, "gems": 11}', 'a milestone feeds its own track and others, and ends');
SELECT ok((last_entry('finn')).changes @> '[{"key": "echo/level", "before": 0, "after": 3}]', 'with the levels that it reached so');
SELECT grant_campaign('finn', 'gift', '{"premium": 1}');
SELECT perform_action('finn', 'win');
SELECT is(balance('finn', 'medal'), 1::bigint, 'a row that an operator allows is paid by the next action');
CALL change_rules($$INSERT INTO milestones (track, level, lane, reward, automatic) VALUES ('miner', 1, 'extra', '{"medal": 5}', true)$$);
SELECT perform_action('finn', 'win');
SELECT is(balance('finn', 'medal'), 6::bigint, 'and so is one that a publish adds');

-- A login streak of 7 days that repeats

CREATE FUNCTION logins(id text, VARIADIC days integer[]) RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    paid bigint[];
    day integer;
BEGIN
    FOREACH day IN ARRAY days LOOP
        CALL at(to_char(day, 'FM00') || ' 12:00');
        paid := paid || -balance(id, 'medal');
        PERFORM error_of(format('SELECT perform_action(%L, ''login'')', id));
        paid[cardinality(paid)] := paid[cardinality(paid)] + balance(id, 'medal');
    END LOOP;
    RETURN paid;
END
$$;
SELECT is(logins('gwen', 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14), '{1, 0, 2, 0, 0, 0, 0, 70, 1, 2, 1, 2}',
    'a day counts once, the eighth is the first again, and so is the one after a missed day');
SELECT grant_resources('hugo', '{"streak": 23}');
SELECT is(wallet_of('hugo', 'main') - 'gold', '{"streak": 2, "medal": 222}', 'a gain of several lives pays each');

CALL join_game('kira');
SELECT grant_resources('kira', '{"streak": 7}');
CALL change_rules($$DELETE FROM milestones WHERE (track, level) = ('streak', 7); UPDATE resources SET repeats_at = 6 WHERE key = 'streak'$$);
SELECT perform_action('kira', 'win');
SELECT is(balance('kira', 'streak'), 7::bigint, 'a publish that lowers repeats_at waits for the next gain');
CALL change_rules($$INSERT INTO milestones (track, level, amount) VALUES ('streak', 7, 7); UPDATE resources SET repeats_at = 7 WHERE key = 'streak'$$);

-- A monthly pass with a premium lane

CREATE FUNCTION buy_premium(id text, receipt text) RETURNS bigint
RETURN (transact(id, 'receipt', jsonb_build_array(jsonb_build_object('once', receipt), '{"grant": {"premium": 1}}'::jsonb))).seq;

SELECT perform_action(id, 'play', 2) FROM unnest('{aria, gwen, hugo, eron}'::text[]) id;
SELECT is(claim('aria', 'pass'), '{"medal": 3}', 'the free lane needs no ticket');
SELECT is(ARRAY(SELECT state FROM milestones_of('aria', 'pass')), '{claimed, locked, claimed, locked, ahead, ahead}', 'each row has its state');
SELECT buy_premium('aria', 'r1') AS late \gset
SELECT is(claim('aria', 'pass'), '{"gems": 3}', 'a late ticket opens every tier that is reached');
SELECT is_refused($$claim_milestones('aria', 'pass')$$, 'nothing_to_claim', 'once');
SELECT claw_back('aria', :late, 'A chargeback'), perform_action('aria', 'play');
SELECT is(claim('aria', 'pass'), '{"medal": 4}', 'after a chargeback it pays no more');

SELECT buy_premium('gwen', 'r2'), buy_premium('hugo', 'r3') AS disputed \gset
CALL at('2030-02-10 00:00');
CALL change_rules($$UPDATE milestones SET amount = amount + 5 WHERE track = 'pass'$$);
SELECT row_has(track_of('gwen', 'pass'), '{"amount": 0, "level": 0, "claimable": 4}', 'the next month starts by itself');
SELECT perform_action('gwen', 'play', 2);
SELECT is(claim('gwen', 'pass'), '{"medal": 4, "gems": 3}', 'last month''s tiers are not lost, by the rules and the ticket of that month');
SELECT buy_premium('eron', 'r4');
SELECT is(claim('eron', 'pass'), '{"medal": 3}', 'this month''s ticket opens none of them');
SELECT claw_back('hugo', :disputed, 'A chargeback');
SELECT flows_add_up();
SELECT export_character('hugo', 0) AS hugo \gset
SELECT erase_character('hugo'), import_character('hugo', :'hugo');
SELECT is(claim('hugo', 'pass'), '{"medal": 3}', 'a late chargeback closes them, and an export keeps the rest');

-- A weekly quest whose second lane needs the monthly ticket

CALL change_rules($$INSERT INTO milestones (track, level, lane, requires, reward)
    VALUES ('big_spender', 1, 'premium', '{"premium": 1}', '{"ore": 1}')$$);
CALL join_game('iris', 'joss');
CREATE PROCEDURE splurge(day text) LANGUAGE sql AS $$
    CALL at(day || ' 00:00');
    SELECT grant_resources(id, '{"big_spender": 200}') FROM unnest('{iris, joss}'::text[]) id;
$$;
CREATE FUNCTION premium_due(id text) RETURNS bigint
RETURN (SELECT claimable FROM milestones_of(id, 'big_spender') WHERE lane = 'premium');

SELECT buy_premium('iris', 'r5'), buy_premium('joss', 'r6') AS february \gset
CALL splurge('2030-02-11');
CALL splurge('2030-02-18');
CALL at('2030-03-01 00:00');
SELECT buy_premium('iris', 'r7') AS march, buy_premium('joss', 'r8') \gset
CALL splurge('2030-03-04');
CALL splurge('2030-03-11');
CALL splurge('2030-03-18');
CALL at('2030-03-25 00:00');
SELECT is(premium_due('iris'), 5::bigint, 'each week with a ticket leaves its tier to be claimed');
SELECT claw_back('iris', :march, 'A chargeback'), refund('joss', :february, 'A test');
SELECT is(ARRAY[premium_due('iris'), premium_due('joss')], '{2, 3}', 'a reversal takes the weeks of its own ticket, and no others');

-- A season without milestones

SELECT grant_resources('iris', '{"wins": 1}'), claim('iris', 'wins'), grant_resources('iris', '{"wins": 2}');
CALL at('2030-03-26 00:00');
CREATE TABLE shelved AS TABLE game_rules_draft.milestones;
CREATE TABLE counting AS TABLE game_rules_draft.resources;
CALL change_rules('DELETE FROM milestones; UPDATE resources SET counts = NULL, repeats_at = NULL;
    UPDATE custom_actions SET requires = NULL');
SELECT grant_resources('iris', '{"gold": 1}');
CALL change_rules('INSERT INTO milestones TABLE public.shelved;
    UPDATE resources r SET (counts, repeats_at) = (c.counts, c.repeats_at) FROM public.counting c WHERE c.key = r.key');
SELECT perform_action('iris', 'win');
SELECT is(claim('iris', 'wins'), '{"medal": 11}', 'a life that is found to be over meanwhile forgets its claims, and keeps what it was owed');

SELECT alike(problems_after(statement), problem, what) FROM (VALUES
    ($$UPDATE resources SET counts = 'action/wim' WHERE key = 'wins'$$, '%counts: "action/wim" names no action%', 'an unknown count is a problem'),
    ($$UPDATE resources SET counts = 'action/trade' WHERE key = 'wins'$$, '%counts: "action/trade" names no action%', 'and one that never counts'),
    ($$UPDATE resources SET counts = 'action/cancel_job' WHERE key = 'wins'$$, '%counts: "action/cancel_job"%', 'or would count for nothing done'),
    ($$UPDATE resources SET counts = 'gained/wins' WHERE key = 'wins'$$, '%cannot count its own gains', 'or would double a gain'),
    ($$UPDATE resources SET tradeable = true WHERE key = 'miner'$$, '%cannot be traded', 'a tradeable track'),
    ($$UPDATE resources SET repeats_at = 5 WHERE key = 'streak'$$, '%repeats at 5', 'a row past the repeat'),
    ($$UPDATE milestones SET amount = 1 WHERE track = 'wins'$$, '%must be more than the 1 of level 1', 'amounts that do not rise'),
    ($$UPDATE milestones SET amount = 16 WHERE lane = 'premium' AND level = 1$$, '%differs from the 15%', 'lanes that disagree'),
    ($$UPDATE milestones SET track = 'gold' WHERE track = 'smith'$$, '%counts gained/gold', 'and the currency as a track')
) v (statement, problem, what);

SELECT audit_is_clean();
SELECT * FROM finish();
