-- compensate() gives back prices and undoes nothing, and no price comes back twice.
\ir repairs.psql

CREATE FUNCTION amends(campaign text, action text, share numeric DEFAULT 1, preview boolean DEFAULT false)
RETURNS compensation_batch
RETURN compensate(campaign, '2030-01-01', '2031-01-01', action, share => share, preview => preview);

-- Enhancing that has been built on, which no refund reaches

CALL create_rich('aria', 'bram');
SELECT grant_item(id, 'warden_plate', 'plate') FROM unnest('{aria, bram}'::text[]) id;
SELECT wallet_of('aria') AS before \gset
SELECT count(enhance_item(id, 'plate')) FROM unnest('{aria, bram}'::text[]) id, generate_series(1, 3);
CALL change_rules('UPDATE settings SET market_fee = 0.1');
SELECT cost AS later FROM enhance_item('bram', 'plate') \gset
SELECT freeze_character('bram');
CREATE TABLE items_before AS TABLE items;
SELECT jsonb_object_agg(resource, paid) AS paid FROM total_entries('2030-01-01', '2031-01-01', 'enhance_item', 2) \gset
\set report '{"characters": 2, "entries": 6, "refused": {}, "next_character_id": null, "returned": ' :paid '}'
\set terms '''oops'', ''2030-01-01 00:00+00'', ''2031-01-01 00:00+00'', ''enhance_item'', 2'

BEGIN READ ONLY;
SELECT to_jsonb(p) AS previewed FROM compensate(:terms, preview => true) p \gset
COMMIT;
SELECT is(:'previewed'::jsonb, :'report', 'a preview writes nothing, and has what the version''s entries paid');
SELECT is(to_jsonb(compensate(:terms)), :'report', 'the real run reports the same, with a frozen character too');
SELECT is(wallet_of('aria'), :'before', 'the whole price is back');
SELECT set_eq('TABLE items', 'TABLE items_before', 'and the items are as they were');
SELECT results_eq($$SELECT for_seq, jsonb_object_agg(resource, amount) FROM compensations
        WHERE (campaign, character_id) = ('oops', 'aria') GROUP BY 1 ORDER BY 1$$,
    $$SELECT seq, paid FROM journal WHERE (character_id, action) = ('aria', 'enhance_item') ORDER BY 1$$,
    'the view has each entry''s part');
SELECT set_eq($$SELECT character_id FROM campaign_claims WHERE campaign = 'oops'$$, '{aria, bram}'::text[], 'each has a claim');
SELECT each_row(matches(details, 'for entries from seq 3 to 5.*"oops"', 'history tells of it'))
FROM history('aria', action => 'compensate');

SET TimeZone = 'Asia/Tokyo';
SELECT row_has(compensate(:terms), '{"characters": 0, "entries": 0, "returned": {}}', 'a second run, in any time zone, pays nothing');
RESET TimeZone;
SELECT row_has(amends('wider', 'enhance_item'), jsonb_build_object('entries', 1, 'returned', :'later'::jsonb),
    'and a campaign that overlaps pays only for the other entries');

SELECT is_refused(call, reason, what || ' is refused') FROM (VALUES
    ($$amends('oops', 'enhance_item')$$, 'campaign_differs', 'resuming on other terms'),
    ($$amends('oops', 'enhance_item', preview => true)$$, 'campaign_differs', 'a preview of that'),
    ($$mass_grant('oops', '{"gold": 1}')$$, 'campaign_differs', 'a gift under its name'),
    ($$amends('x', 'buy', 1.5)$$, 'invalid_argument', 'more than the price'),
    ($$amends('x', 'buy', 0)$$, 'nothing_to_do', 'none of it'),
    ($$amends('x', 'bye')$$, 'no_such_action', 'an unknown action'),
    ($$amends('x', 'custom:pul')$$, 'no_such_action', 'an unknown one of the game''s own'),
    ($$amends('x', 'perform_action')$$, 'no_such_action', 'a function whose entries have other names'),
    ($$compensate('x', '2030-01-01', 'infinity', 'buy', 99)$$, 'no_such_version', 'an unknown version'),
    ($$amends('x', NULL)$$, 'missing_argument', 'no action'),
    ($$amends('x', 'claim_parcel')$$, 'not_refundable', 'a price that another player got'),
    ($$amends('x', 'claw_back')$$, 'not_refundable', 'what an operator took'),
    ($$compensate('x', '2030-02-01', '2030-01-01', 'buy')$$, 'invalid_argument', 'a period that ends before it starts'),
    ($$refund('aria', last_seq('aria'), 'Why')$$, 'not_refundable', 'a refund of a compensation')
) cases (call, reason, what);
SELECT alike(error_of($$SELECT amends('oops', 'buy')$$), '%is a compensation on other terms', 'a conflict speaks of no gift');

-- Shares, and free and paid gems

CALL arrive('cleo');
SELECT grant_resources('cleo', '{"gems": 35, "paid_gems": 65}');
SELECT seq AS pull FROM perform_action('cleo', 'pull') \gset
SELECT is((amends('half', 'custom:pull', 0.5)).returned, '{"gems": 17, "paid_gems": 32}',
    'a share of each kind of gem comes back as it was taken, rounded down');
SELECT is((amends('half', 'custom:pull', 0.5)).returned, '{}', 'once in a campaign');
CALL move_back('cleo');
SELECT is((amends('half', 'custom:pull', 0.5)).returned, '{}', 'also after an export and an import');
SELECT is((amends('tenth', 'custom:pull', 0.1)).returned, '{"gems": 3, "paid_gems": 6}', 'another campaign adds its share');
SELECT is((refund('cleo', :pull, 'A ticket')).returned, '{"gems": 15, "paid_gems": 27}', 'a refund returns the rest');
SELECT is((amends('all', 'custom:pull')).returned, '{}', 'after which nothing is left');
SELECT perform_action('cleo', 'pull');
SELECT is((amends('half', 'custom:pull', 0.5)).returned, '{"gems": 17, "paid_gems": 32}', 'a further run pays for a new entry');
SELECT is((amends('most', 'custom:pull', 0.9)).returned, '{"gems": 18, "paid_gems": 33}', 'shares stop at the price');
SELECT audit_is_clean();

-- The audit

SELECT matches(found_after(statement), expected, 'the audit finds ' || what) FROM (VALUES
    ($$UPDATE journal SET action = 'collect_income' WHERE reason = 'tenth'$$,
        'cleo journal entry 5 gives other than the prices', 'a compensation that was hidden'),
    ($$UPDATE journal SET action = 'collect_income' WHERE reason = 'most';
        SELECT amends('twice', 'custom:pull'); UPDATE journal SET action = 'compensate' WHERE reason = 'most'$$,
        '^(cleo journal entry 10 gives back more than was left of the price of entry 7\n)+', 'a price that came back twice'),
    ($$UPDATE journal SET action = 'collect_income' WHERE reason = 'most';
        SELECT game_rules.refund('cleo', 7, 'Why'); UPDATE journal SET action = 'compensate' WHERE reason = 'most'$$,
        '^cleo journal entry 10 is not the reverse of entry 7$', 'a refund of what had come back'),
    ($$DELETE FROM campaign_claims WHERE campaign = 'tenth'$$, '^cleo claim of entry 5$', 'a deleted claim')
) cases (statement, expected, what);

-- Jobs

CALL arrive('dara');
SELECT seq AS job FROM perform_action('dara', 'bake') \gset
SELECT cancel_job('dara', seq) FROM perform_action('dara', 'bake');
SELECT row_has(amends('oven', 'custom:bake', 0.3), '{"entries": 1, "returned": {"gold": 30}}', 'a cancelled job has had its price');
SELECT cancel_job('dara', :job);
SELECT is(gold_of('dara'), '{1000}', 'and a cancel returns only what is left of one');
SELECT is((amends('oven 2', 'custom:bake')).returned, '{}', 'which is then nothing');

CALL arrive('erin');
SELECT spend_resources('erin', gold(900)), perform_action('erin', 'bake'), claw_back('erin', 1, 'A chargeback');
SELECT is((amends('oven 3', 'custom:bake')).returned, '{}', 'so has a job that a claw-back has cancelled');

SELECT create_character('finn');
SELECT transact('finn', 'pack', '[{"once": "receipt"}, {"grant": {"gold": 100}}]'), perform_action('finn', 'bake');
SELECT amends('oven 4', 'custom:bake', 0.4);

-- Debts, deadlines and modes

CALL arrive('gwen');
SELECT grant_resources('gwen', '{"ticket": 2}'), perform_action('gwen', 'ride');
SELECT is((amends('rides', 'custom:ride', preview => true)).returned, '{"ticket": 1, "gold": 7}', 'what has a deadline comes back');
CALL let_pass('1 hour');
SELECT is((amends('rides', 'custom:ride')).returned, gold(7), 'unless it would have expired');

SELECT row_has(amends('spends', 'spend_resources'), '{"returned": {"gold": 900}}', 'a debtor is compensated');
SELECT is(ARRAY[balance('erin', 'gold'), (SELECT count(*) FROM debts)], '{0, 0}', 'which pays its debt');
SELECT unlock_mode('gwen', 'vampire'), grant_resources('gwen', gold(50), mode => 'vampire');
SELECT spend_resources('gwen', gold(20), mode => mode) FROM unnest('{base, vampire}'::text[]) mode;
SELECT spend_resources('dara', gold(1)), grant_resources('dara', gold(9223372036854775807 - 999));
SELECT each_row(ok((characters, entries) = (1, 2::bigint) AND refused ->> 'dara' ~ 'cannot hold', 'a full wallet is passed over'))
FROM amends('spends', 'spend_resources');
SELECT is(ARRAY[wallet_of('gwen'), wallet_of('gwen', 'vampire')], ARRAY[gold(1000), gold(50)], 'each mode gets its own');
SELECT claw_back('dara', 8, 'Too much');
SELECT row_has(amends('spends', 'spend_resources'), '{"returned": {"gold": 1}, "refused": {}}', 'and the next run tries the other again');
SELECT unfreeze_character('bram');
SELECT flows_add_up();
SELECT audit_is_clean();

-- Pruning

CALL let_pass('30 days');
SELECT prune_journal('infinity');
SELECT is_empty('TABLE compensations', 'the compensations are pruned with their entries');
SET client_min_messages = error;
SELECT is_refused($$amends('late', 'custom:bake')$$, 'no_such_entry', 'a campaign cannot start over pruned entries');
SELECT is_refused($$amends('late', 'custom:bake', preview => true)$$, 'no_such_entry', 'nor show totals that lack them');
SELECT is((amends('spends', 'spend_resources')).returned, '{}', 'one that has started can go on, and pays nothing again');
CREATE OR REPLACE FUNCTION amends(campaign text, action text, share numeric DEFAULT 1, preview boolean DEFAULT false)
RETURNS compensation_batch
RETURN compensate(campaign, '2030-01-30', '2031-01-01', action, share => share, preview => preview);
SELECT claw_back('finn', 1, 'A chargeback');
SELECT is(gold_of('finn'), '{1}', 'and a job that has outlived them holds only the rest of its price');

-- Batches

SELECT count(*) FROM unnest(numbered_ids('p', 1002)) id, create_character(id), grant_resources(id, gold(5));
SELECT count(transact(id, 'fee', '[{"spend": {"gold": 2}}]')) FROM unnest(numbered_ids('p', 1002)) id;
SELECT row_has(amends('fees', 'custom:fee', preview => true), '{"characters": 1002, "next_character_id": null}', 'a preview covers all');
SELECT row_has(amends('fees', 'custom:fee'), '{"characters": 1000, "returned": {"gold": 2000}, "next_character_id": "p998"}',
    'a batch has a thousand characters');
SELECT row_has(compensate('fees', '2030-01-30', '2031-01-01', 'custom:fee', from_character_id => 'p999'),
    '{"characters": 1, "next_character_id": null}', 'the next starts where it is told to');
SELECT row_has(amends('fees', 'custom:fee'), '{"characters": 1, "next_character_id": null}', 'and a new run finds who is left');

SELECT count(transact('gwen', 'toll', '[{"spend": {"gold": 1}}]')) FROM generate_series(1, 1001);
SELECT row_has(amends('tolls', 'custom:toll'), '{"characters": 1, "entries": 1001, "returned": {"gold": 1001}}',
    'one character can have more entries than one compensation lists');
SELECT audit_is_clean();

SELECT * FROM finish();
