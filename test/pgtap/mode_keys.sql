-- All that a character owns is keyed by mode.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
CALL create_rich('aria', 'bram');
SELECT grant_item('aria', 'warden_plate', 'plate'), equip_item('aria', 'plate');

SELECT is_refused(format($$%s, mode => %L)$$, call, mode), reason,
    format('%s refuses %s', split_part(call, '(', 1), what))
FROM unnest(ARRAY[$$grant_resources('aria', '{"gold": 1}'$$, $$grant_item('aria', 'emberfang'$$,
    $$enhance_item('aria', 'plate'$$, $$transfer_resources('aria', 'bram', '{"gold": 1}'$$]) call,
    (VALUES ('vampire', 'mode_locked', 'a locked mode'), ('no_such', 'no_such_key', 'an unknown mode'))
        modes (mode, reason, what);
SELECT is(balance('aria', 'gold', 'vampire'), 0::bigint, 'a locked mode reads as empty');
SELECT is_refused($$inventory('aria', 'no_such')$$, 'no_such_key', 'an unknown one cannot be read');

CALL change_rules($$UPDATE modes SET unlocked_by = NULL WHERE key = 'vampire'$$);
SELECT wallet_of('aria') AS base_wallet, to_jsonb(item_of('aria', 'plate')) AS base_plate \gset

SELECT is_refused($$spend_resources('aria', '{"gold": 1}', mode => 'vampire')$$, 'cannot_pay',
    'the gold of one mode buys nothing in another');
SELECT is_refused($$destroy_item('aria', 'plate', mode => 'vampire')$$, 'no_such_item',
    'and its items are not found there');
SELECT row_has(grant_resources('aria', '{"gold": 600, "uncommon_shard": 5}', request_id => 'first',
    mode => 'vampire'), '{"balances": {"gold": 600, "uncommon_shard": 5}, "seq": 4}',
    'each mode has a wallet, and they share one count of entries');
SELECT is_refused($$grant_resources('aria', '{"gold": 600, "uncommon_shard": 5}',
    request_id => 'first', mode => 'base')$$, 'request_id_reused', 'request ids span modes');

SELECT grant_item('aria', 'warden_plate', 'plate', mode => 'vampire');
SELECT enhance_item('aria', 'plate', mode => 'vampire');
SELECT is((last_entry('aria')).rolls -> 0 -> 'draw', '574662285',
    'a mode has its own arrivals and draws, as in test/unit/draw.c');
SELECT equip_item('aria', 'plate', mode => 'vampire');
SELECT row_has(item_of('aria', 'plate', 'vampire'), '{"armor": 63, "equipped_slot": "chest"}',
    'and its own item ids and slots');
SELECT row_has(enhance_quote('aria', 'plate', mode => 'vampire'),
    '{"missing": {"gold": 1900, "uncommon_shard": 10, "rare_core": 2}}', 'and quotes');

SELECT trade('aria', 'bram', '{"gold": 100, "items": ["plate"]}', '{}', mode => 'vampire');
SELECT is(ARRAY[wallet_of('aria', 'vampire'), wallet_of('bram', 'vampire')],
    ARRAY['{}', '{"gold": 100}']::jsonb[], 'a trade stays within its mode');
SELECT is((SELECT value FROM equipment_stats('aria', 'vampire') WHERE stat = 'armor'), 0::bigint,
    'equipment counts only in its mode');
SELECT is(wallet_of('aria'), :'base_wallet', 'the active mode''s wallet is untouched');
SELECT is(to_jsonb(item_of('aria', 'plate')), :'base_plate', 'and so are its items');
SELECT is(ARRAY(SELECT mode FROM journal_entries('bram')), '{vampire, base}',
    'one journal covers all modes');

-- Vlad starts in vampire mode, which is then locked for everyone else.
CALL change_rules($$UPDATE settings SET first_mode = 'vampire'$$);
CALL create_rich('vlad');
CALL change_rules($$UPDATE settings SET first_mode = 'base';
    UPDATE modes SET unlocked_by = 'base' WHERE key = 'vampire'$$);
SELECT is((last_entry('vlad')).mode, 'vampire', 'a call without a mode is in the active one');
SELECT is_refused($$transfer_resources('vlad', 'aria', '{"gold": 1}')$$, 'mode_locked',
    'a trade needs the first character''s mode unlocked for both');
SELECT transfer_resources('aria', 'vlad', '{"gold": 7}');
SELECT is(wallet_of('vlad', 'base'), '{"gold": 7}', 'but not active for both');

SELECT audit_is_clean();
SELECT * FROM finish();
