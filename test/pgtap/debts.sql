-- What a claw back could not take, and how later gains pay it.
\ir adventure.psql

CALL change_rules($$
    INSERT INTO resources (key, name, then_spend, cleared_by) VALUES
        ('gems', 'Gems', 'paid_gems', 'never'), ('paid_gems', 'Paid gems', NULL, 'never'),
        ('reserve', 'Reserve', NULL, 'never');
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to, then_spend)
    VALUES ('stamina', 'Stamina', 3, 60, 20, 'reserve')$$);

CREATE FUNCTION owed(id text) RETURNS jsonb
RETURN (SELECT coalesce(jsonb_object_agg(resource, amount), '{}') FROM debts WHERE character_id = id);
CREATE PROCEDURE owe(id text, bundle jsonb) LANGUAGE plpgsql AS $$
DECLARE
    granted bigint := (grant_resources(id, bundle)).seq;
BEGIN
    PERFORM spend_resources(id, (SELECT jsonb_object_agg(key, balance(id, key)) FROM jsonb_each(bundle)));
    PERFORM claw_back(id, granted, 'A chargeback');
END
$$;

CALL enlist('aria');
CALL enlist('friend');
SELECT grant_resources('friend', '{"paid_gems": 1000}');
CALL owe('aria', '{"paid_gems": 100}');
SELECT results_eq('SELECT character_id, mode, resource, amount FROM debts',
    $$VALUES ('aria' COLLATE "C", 'base' COLLATE "C", 'paid_gems' COLLATE "C", 100::bigint)$$,
    'what was spent is owed');
SELECT is(balance('aria', 'paid_gems'), 0::bigint, 'and no balance is negative');

-- Every gain pays

SELECT is((grant_resources('aria', '{"paid_gems": 10, "medal": 1}')).balances, '{"paid_gems": 0, "medal": 1}',
    'a grant pays it, and shows the balance that is left');
SELECT row_has(last_entry('aria'), '{"gained": {"paid_gems": 10, "medal": 1}, "paid": {}, "moved": {"medal": 1}}',
    'the entry has the whole gain, and what stayed');
SELECT each_row(matches(details, 'repaid 10 paid_gems.*debt of paid_gems.*100.*90', 'history tells of it'))
FROM history('aria', max_rows => 1);
SELECT grant_resources('aria', '{"gems": 10}');
SELECT is(owed('aria'), '{"paid_gems": 80}', 'so does a resource whose then_spend leads to it');
SELECT transfer_resources('friend', 'aria', '{"paid_gems": 10}');
SELECT claim_parcel('aria', 'friend', parcel_seq) FROM send_parcel('friend', '{"paid_gems": 10}', 'aria');
SELECT claim_parcel('aria', NULL, parcel_seq) FROM mail_gift('aria', '{"gems": 10}');
SELECT claim_parcel('friend', 'aria', parcel_seq) FROM send_parcel('aria', '{"medal": 1}', 'friend', '{"paid_gems": 10}');
SELECT is(owed('aria'), '{"paid_gems": 40}', 'and a transfer, mail, a gift and the price of a parcel');
SELECT is_refused($$transact('aria', 'quick', '[{"grant": {"gems": 10}}, {"spend": {"gems": 10}}]')$$,
    'cannot_pay', 'a gain cannot be spent first');

CALL earn('aria', 20000);
SELECT prestige('aria');
SELECT is(owed('aria'), '{"paid_gems": 40}', 'a reset leaves it');
SELECT unlock_mode('aria', 'vampire'), switch_mode('aria', 'vampire');
SELECT seq AS elsewhere, balances FROM grant_resources('aria', '{"gems": 55}') \gset
SELECT is(:'balances' || owed('aria'), '{"gems": 15}', 'a gain in another mode pays it, and keeps the rest');

-- Refunds

SELECT is((refund('aria', :elsewhere, 'A ticket')).taken, '{"gems": 15}', 'a refund takes what was kept');
SELECT results_eq('SELECT mode, resource, amount FROM debts',
    $$VALUES ('base' COLLATE "C", 'paid_gems' COLLATE "C", 40::bigint)$$, 'and the same debt is owed again');

CALL enlist('bram');
SELECT seq AS granted FROM grant_resources('bram', '{"gems": 100}') \gset
SELECT seq AS wagered FROM transact('bram', 'wager', '[{"spend": {"gems": 100}}, {"grant": {"gems": 30}}]') \gset
SELECT spend_resources('bram', '{"gems": 30}'), claw_back('bram', :granted, 'A chargeback');
SELECT refund('bram', :wagered, 'A ticket');
SELECT is(owed('bram'), '{"gems": 30}', 'what a refund returns, less what it takes, pays a debt');
SELECT is((grant_resources('bram', '{"paid_gems": 5}')).balances, '{"paid_gems": 5}',
    'then_spend does not lead backwards');

-- Forgiving

SELECT is_refused($$forgive_debt('aria', 'paid_gems', 'Kind')$$, 'no_such_debt', 'a debt has its mode');
SELECT is_refused($$forgive_debt('bram', 'gems', '')$$, 'invalid_argument', 'forgiving needs a reason');
SELECT freeze_character('aria');
SELECT row_has(forgive_debt('aria', 'paid_gems', 'Kind', 'tap', 'base'), '{"forgiven": 40, "replayed": false}',
    'an operator ends a debt');
SELECT row_has(forgive_debt('aria', 'paid_gems', 'Kind', 'tap', 'base'), '{"forgiven": 40, "replayed": true}',
    'which replays');
SELECT is(owed('aria'), '{}', 'and nothing is owed');

-- Waiting equals acting.  Each twin earns 1 gold a second, and 3 stamina a minute.

CALL enlist('idle', 100);
CALL enlist('busy', 100);
SELECT hire(id, 'squire'), spend_resources(id, '{"stamina": 20}') FROM unnest('{idle, busy}'::text[]) id;
CALL owe('idle', '{"gold": 700, "stamina": 10, "reserve": 24}');
CALL owe('busy', '{"gold": 700, "stamina": 10, "reserve": 24}');
SELECT results_eq($$SELECT next_refill_at, full_at FROM wallet('idle') WHERE resource = 'stamina'$$,
    $$VALUES ('2030-01-01 00:12+00'::timestamptz, '2030-01-01 00:18+00'::timestamptz)$$,
    'a bar''s times allow for the 34 that it has to pay');

CREATE PROCEDURE pass(minutes integer) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..minutes * 3 LOOP
        CALL advance('20 seconds');
        PERFORM collect_income('busy');
    END LOOP;
END
$$;
CALL pass(5);
SELECT is(owed('busy'), '{"gold": 400, "reserve": 19}', 'income and refills pay debts');
SELECT seq AS granted FROM grant_resources('idle', '{"gold": 50}') \gset
SELECT refund('idle', :granted, 'A ticket');
SELECT is(owed('idle'), owed('busy'), 'a refund leaves what the income of its entry paid');
CALL pass(10);
SELECT is(wallet_of('idle'), '{"stamina": 11}', 'the view of balances allows for the debt');
SELECT is(wallet_of('idle', 'vampire'), '{"stamina": 20}', 'and the bar of another mode pays nothing');
SELECT is_refused($$forgive_debt('idle', 'gold', 'Kind')$$, 'no_such_debt', 'what is due has paid already');
SELECT is((hire_quote('idle', 'squire', 2)).missing, '{"gold": 48}', 'a quote counts only what is left');
CALL pass(45);
SELECT row_has(collect_income('idle'), '{"income": 3300, "balance": 2900}', 'an hour pays the debt and the rest');
SELECT is(wallet_of('idle'), '{"gold": 2900, "stamina": 20}', 'a bar pays more than its top, and then fills');
SELECT is(wallet_of('busy') || owed('busy'), wallet_of('idle') || owed('idle'), 'waiting equals acting');

SELECT results_eq(
    $$SELECT mode, resource, sum(sources - sinks) FROM resource_flows GROUP BY 1, 2
        HAVING sum(sources - sinks) <> 0 ORDER BY 1, 2$$,
    $$SELECT mode COLLATE "default", resource COLLATE "default", amount FROM resource_supply ORDER BY 1, 2$$,
    'the flows add up to the supply');
SELECT is((SELECT sum(sinks) FROM resource_flows WHERE action = 'debt' AND resource = 'gold'), 1450::numeric,
    'with payments as the action debt');
SELECT audit_is_clean();

SELECT export_character('bram') AS exported \gset
SELECT erase_character('bram');
SELECT is_refused(format($$import_character('bram', %L)$$, :'exported'::jsonb #- '{records, debt:gems/base}'),
    'damaged_document', 'a debt cannot be left out of an export');
SELECT import_character('bram', :'exported');
CALL advance('100 days');
SELECT prune_journal('infinity');
SELECT is(owed('bram'), '{"gems": 30}', 'it outlives a move and a prune');
SELECT audit_is_clean();

SELECT * FROM finish();
