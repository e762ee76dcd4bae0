-- Hiring, and the income that it brings.
\ir adventure.psql

SELECT create_character('idle'), grant_resources('idle', '{"gold": 1000}');
SELECT is_refused(call, 'not_adventuring', split_part(call, '(', 1) || ' waits for start_adventuring')
FROM unnest(ARRAY[$$hire('idle', 'squire')$$, $$collect_income('idle')$$,
    $$buy_upgrade('idle', 'banner')$$, $$start_quest('idle', 'errand')$$,
    $$start_exploration('idle', 'pond')$$, $$claim_achievement('idle', 'employer')$$]) call;
CALL earn('idle', 50000);
CALL advance('1 hour');
SELECT start_adventuring('idle');
SELECT row_has(collect_income('idle'), '{"income": 0, "balance": 51000}',
    'nothing is earned before it');
SELECT is((preview_of('idle', 'prestige')).progress, 0::bigint, 'not even towards a prestige');

-- 100, 115, 132.25 and 152.0875, each rounded up
CALL enlist('aria');
SELECT row_has(hire_quote('aria', 'squire', 4),
    '{"cost": {"gold": 501}, "missing": {}, "eligible": true}', 'a batch can be quoted');
SELECT row_has(hire('aria', 'squire', 4), '{"owned": 4, "cost": {"gold": 501}}', 'and hired');
CALL enlist('bram');
SELECT is(ARRAY(SELECT (hire('bram', 'squire')).cost ->> 'gold' FROM generate_series(1, 4)),
    '{100, 115, 133, 153}', 'for what single hires cost, each dearer than the last');
SELECT row_has(adventure('aria'), '{"power": 70, "income_per_second": 4, "income_due": 0}',
    'adventurers give power and income');

SELECT is_refused(format($$hire('aria', %s)$$, arguments), reason, 'hire refuses ' || what)
FROM (VALUES ($$'squire', 30$$, 'cannot_pay', 'a batch that cannot be paid in full'),
    ($$'squire', 0$$, 'invalid_argument', 'none'), ('NULL', 'missing_argument', 'NULL'),
    ($$'nobody'$$, 'no_such_key', 'an unknown key'), ($$'v_squire'$$, 'not_in_mode', 'another mode''s key'),
    ($$'knight'$$, 'zone_closed', 'one whose zone is shut'),
    ($$'squire', 900$$, 'out_of_range', 'a cost past bigint'),
    ($$'squire', 997$$, 'limit_exceeded', 'the 1,001st of a kind'),
    ($$'squire', rules_version => 9$$, 'not_as_expected', 'other rules than were shown')
) cases (arguments, reason, what);

CALL advance('10 seconds');
SELECT is((adventure('aria')).income_due, 40::bigint, 'a read shows what is due');
SELECT start_adventuring('aria');
SELECT row_has(collect_income('aria'), '{"income": 40, "balance": 9539}',
    'and leaves it to be collected, as does starting again');
SELECT is((collect_income('aria')).income, 0::bigint, 'once');

CALL advance('10 seconds');
SELECT buy_upgrade('aria', 'banner');
SELECT is((last_entry('aria')).income, '{"gold": 40}', 'a change of rate first settles at the old');
CALL advance('10 seconds');
SELECT is((collect_income('aria')).income, 80::bigint, 'and the new one runs from there');
SELECT is_refused($$buy_upgrade('aria', 'banner')$$, 'done_already', 'an upgrade is bought once');

CALL enlist('poor', 100);
SELECT hire('poor', 'squire');
CALL advance('114 seconds');
SELECT is((hire_quote('poor', 'squire')).missing, '{"gold": 1}', 'a quote counts what is due');
CALL advance('1 second');
SELECT is((hire('poor', 'squire')).owned, 2::bigint, 'and a purchase can spend it');

CALL enlist('often');
CALL enlist('once');
SELECT hire('often', 'scout'), hire('once', 'scout');
DO $$ BEGIN
    FOR second IN 1..3600 LOOP
        CALL advance('1 second');
        PERFORM collect_income('often');
        COMMIT;
    END LOOP;
END $$;
SELECT is((collect_income('once')).income, 1199::bigint, 'an hour at 0.333333 is 1,199');
SELECT is(wallet_of('often'), wallet_of('once'), 'and so is collecting every second of it');
CALL advance('1 second');
SELECT is((collect_income('once')).income, 1::bigint, 'the fraction is kept');

SELECT collect_income('bram');
CALL advance('-30 minutes');
SELECT is((collect_income('bram')).income, 0::bigint, 'a clock that steps back pays nothing');
SELECT hire('bram', 'squire');
CALL advance('30 minutes 1 second');
SELECT is((collect_income('bram')).income, 5::bigint, 'nor does the time that it then repeats');

CALL advance('8 hours');
SELECT is((adventure('bram')).income_due, 5::bigint * 8 * 3600, 'eight hours are paid in full');
CALL advance('500 years');
SELECT is((collect_income('bram')).income, 5::bigint * 8 * 3600, 'and centuries as eight hours');

SELECT grant_resources('bram', jsonb_build_object('gold', 9223372036854775800 - balance('bram', 'gold')));
CALL advance('1 hour');
SELECT row_has(collect_income('bram'), '{"income": 7, "balance": 9223372036854775807}',
    'income stops at a full wallet');
SELECT hire('bram', 'guard', 2);
CALL advance('1 hour');
SELECT row_has(fight_boss('bram', 'rat'), '{"gained": {"rare_core": 5}}', 'and so do rewards');
SELECT is((prestige('bram')).cleared_resources, '{"gold": 9223372036854775807}',
    'which can still be reset');

SELECT collect_income('aria');
CALL change_rules($$UPDATE adventurers SET income = 10 WHERE key = 'squire'$$);
CALL advance('10 seconds');
SELECT is((collect_income('aria')).income, 800::bigint, 'a publish changes the rate at once');
CALL advance('10 seconds');
SELECT is((collect_income('aria')).income, 800::bigint, 'and for good');

CALL change_rules($$UPDATE adventurers SET income = 1e9, power = 9223372036854775807;
    UPDATE upgrades SET income_multiplier = 1e9; UPDATE settings SET income_cap_seconds = 2147483647$$);
SELECT collect_income('aria');
CALL advance('100 years');
SELECT row_has(adventure('aria'),
    '{"power": 9223372036854775807, "income_per_second": 9223372036854.775807}',
    'power and income stop at their largest values');
SELECT is((collect_income('aria')).balance, 9223372036854775807, 'and the game goes on');

SELECT audit_is_clean();
SELECT * FROM finish();
