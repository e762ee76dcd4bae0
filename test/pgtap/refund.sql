-- Reversing an entry, and finding the entries to reverse.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
\ir small_adventure.psql
SET game_rules.test_clock = '2040-01-01 00:00+00';
CALL create_rich('aria', 'bram');
SELECT wallet_of('aria') AS start \gset

SELECT seq AS granted FROM grant_item('aria', 'warden_plate', 'plate') \gset
SELECT seq AS enhanced FROM enhance_item('aria', 'plate') \gset
CALL change_rules($$UPDATE enhancement_levels SET cost = '{"gold": 1}' WHERE level = 1;
    UPDATE enhancement_levels SET chance = 0, pity_step = 0.000001, on_failure = 'downgrade' WHERE level = 4;
    UPDATE enhancement_levels SET chance = 0, pity_step = 0.000001 WHERE level = 3;
    UPDATE enhancement_levels SET chance = 0, on_failure = 'destroy' WHERE level = 5$$);

SELECT row_has(refund('aria', :enhanced, 'Ticket 7', 'once'),
    '{"returned": {"gold": 500, "uncommon_shard": 5}, "taken": {}, "seq": 4, "replayed": false}',
    'a refund returns the price that was paid, not today''s');
SELECT is(wallet_of('aria'), :'start', 'to the wallet');
SELECT is((item_of('aria', 'plate')).enhancement_level, 0, 'and takes the level back');
SELECT row_has(last_entry('aria'), jsonb_build_object('action', 'refund', 'reverses', :enhanced,
    'reason', 'Ticket 7', 'operator', session_user, 'item_id', 'plate'),
    'its entry is linked, and says who and why');
SELECT row_has(refund('aria', :enhanced, 'Ticket 7', 'once'), '{"seq": 4, "replayed": true}', 'it replays');

SELECT seq AS traded FROM transfer_resources('aria', 'bram', '{"gold": 1}') \gset
SELECT is_refused(call, reason, what) FROM (VALUES
    (format($$refund('aria', %s, 'Again')$$, :enhanced), 'already_reversed', 'an entry is refunded once'),
    ($$refund('aria', 4, 'Back')$$, 'not_refundable', 'a refund is never refunded'),
    (format($$refund('aria', %s, 'No')$$, :traded), 'not_refundable', 'nor a trade'),
    ($$refund('aria', 99, 'No')$$, 'no_such_entry', 'the entry has to exist'),
    ($$refund('aria', 1, NULL)$$, 'missing_argument', 'a reason is required'),
    ($$refund('aria', 1, '')$$, 'invalid_argument', 'and says something'),
    ($$refund('aria', 1, 'Spent')$$, 'gain_spent', 'a gain that is spent cannot be taken back')
) cases (call, reason, what);

SELECT enhance_item('aria', 'plate');
SELECT is((last_entry('aria')).rolls -> 0 -> 'attempt', '2', 'a refunded draw is not used again');

-- Several attempts on one item
SELECT grant_item('aria', 'warden_plate', 'hard', enhancement_level => 3);
SELECT to_jsonb(i) - 'seq' AS fresh FROM items i WHERE item_id = 'hard' \gset
SELECT seq AS first FROM enhance_item('aria', 'hard') \gset
SELECT seq AS second FROM enhance_until('aria', 'hard', 3, max_attempts => 3) \gset
SELECT seq AS third FROM reforge_item('aria', 'hard') \gset
SELECT is_refused(format($$refund('aria', %s, 'Early')$$, :first), 'changed_since',
    'a later attempt blocks a refund');
SELECT is_refused(format($$refund('aria', %s, 'Early')$$, :second), 'changed_since',
    'and so does a later reforge');
SELECT equip_item('aria', 'hard'), lock_item('aria', 'hard');
SELECT is_refused(format($$refund('aria', %s, 'Listed')$$, :third), 'item_locked',
    'a locked item is left alone');
SELECT unlock_item('aria', 'hard');
SELECT refund('aria', seq, 'In turn') FROM unnest(ARRAY[:third, :second, :first]) seq;
SELECT each_row(is(to_jsonb(i) - 'seq', :'fresh'::jsonb || '{"equipped_slot": "chest"}',
    'newest first, refunds restore level, pity and properties, and leave the item where it is'))
FROM items i WHERE item_id = 'hard';

-- Items that arrive and leave
SELECT seq AS bought FROM buy('aria', 'leather_cap', 2) \gset
SELECT each_row(is(jsonb_array_length(taken -> 'items'), 2, 'a purchase''s items are taken back'))
FROM refund('aria', :bought, 'Misclick');
SELECT is_empty($$SELECT FROM items WHERE template = 'leather_cap'$$, 'and are gone');

SELECT seq AS given FROM grant_item('aria', 'oak_buckler', 'twin') \gset
SELECT transfer_item('aria', 'bram', 'twin');
SELECT is_refused(format($$refund('aria', %s, 'Gone')$$, :given), 'changed_since',
    'an item that has left cannot be');
SELECT grant_item('aria', 'oak_buckler', 'twin');
SELECT is_refused(format($$refund('aria', %s, 'Gone')$$, :given), 'changed_since',
    'nor can its double, which has taken its id');

SELECT grant_item('aria', 'warden_plate', id, enhancement_level => 4) FROM unnest('{frail, brittle}'::text[]) id;
SELECT to_jsonb(i) - 'seq' AS whole, (SELECT max(arrival) FROM game_rules_data.items) AS arrival
FROM items i WHERE item_id = 'frail' \gset
SELECT seq AS broke FROM enhance_item('aria', 'frail') \gset
SELECT refund('aria', :broke, 'Lag');
SELECT each_row(is(to_jsonb(i) - 'seq', :'whole', 'a destroyed item comes back as it was'))
FROM items i WHERE item_id = 'frail';
SELECT each_row(is(arrival, :arrival::bigint + 1, 'as a new arrival, with new draws'))
FROM game_rules_data.items WHERE item_id = 'frail';

SELECT seq AS broke FROM enhance_item('aria', 'brittle') \gset
SELECT grant_item('aria', 'leather_cap', 'brittle');
SELECT returned #>> '{items, 0, item_id}' AS new_id FROM refund('aria', :broke, 'Lag') \gset
SELECT is(ARRAY[(item_of('aria', 'brittle')).display_name, (item_of('aria', :'new_id')).display_name],
    '{Leather Cap, +4 Warden Plate}', 'if its id is taken it gets another, and the other item stays');

-- Modes, and the adventure
SELECT unlock_mode('aria', 'vampire');
SELECT seq AS abroad FROM grant_resources('aria', '{"gold": 5}', mode => 'vampire') \gset
SELECT freeze_character('aria'), refund('aria', :abroad, 'Cheat'), unfreeze_character('aria');
SELECT is(balance('aria', 'gold', 'vampire'), 0::bigint, 'a refund is in its entry''s mode, frozen or not');

SELECT start_adventuring('bram'), hire('bram', 'test_porter', 2);
SELECT seq AS crafted FROM craft('bram', 'test_plate') \gset
SELECT row_has(refund('bram', :crafted, 'Oops'), '{"returned": {"gold": 7, "rare_core": 1}}', 'crafting can be refunded');
SET game_rules.test_clock = '2040-01-01 00:00:10+00';
SELECT seq AS hired FROM hire('bram', 'test_porter') \gset
SELECT seq AS hired_again FROM hire('bram', 'test_porter') \gset
SELECT is_refused(format($$refund('bram', %s, 'Early')$$, :hired), 'changed_since',
    'a later hire blocks a refund');
SELECT refund('bram', :hired_again, 'Oops');
SELECT row_has(refund('bram', :hired, 'Oops'), '{"returned": {"gold": 100}, "taken": {}}',
    'the income that a hire settled is no part of its refund');
SET game_rules.test_clock = '2040-01-01 00:10:10+00';
SELECT seq AS spent FROM spend_resources('bram', '{"gold": 1}') \gset
SELECT is((last_entry('bram')).income, '{"gold": 1200}', 'and two porters are left to earn');
SELECT prestige('bram');
SELECT is_refused(format($$refund('bram', %s, 'Late')$$, :spent), 'reset_since',
    'no refund reaches behind a reset');

-- What a refusal says
CREATE FUNCTION refusal_of(id text, seq bigint) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    hint text;
BEGIN
    PERFORM refund(id, seq, 'Try');
    RETURN NULL;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint := PG_EXCEPTION_HINT;
    RETURN SQLERRM || '. ' || hint;
END
$$;
CALL create_rich('emil');
SELECT grant_item('emil', 'warden_plate', 'plate'), enhance_item('emil', 'plate'), reforge_item('emil', 'plate');
SELECT alike(refusal_of('emil', 2), 'item "plate" has changed since entry 2, in entry 4 (reforge_item). Refund entry 4 first%',
    'a refusal names the entry to refund next');
SELECT transfer_item('emil', 'aria', 'plate', 'gift'), grant_item('emil', 'warden_plate', 'plate');
SELECT alike(refusal_of('emil', 2), '% in entry 5 (transfer_item). Entry 5 cannot be refunded. Make amends%',
    'or one that cannot be, wherever it stands');
SELECT alike(refusal_of('emil', 1), 'character "emil" has spent % gold% of what entry 1 gave. Refund what it was spent on%',
    'or says that the gain is spent');
SELECT start_adventuring('emil');
SELECT seq AS hired FROM hire('emil', 'test_porter') \gset
SELECT hire('emil', 'test_porter');
SELECT alike(refusal_of('emil', :hired), format('%% in entry %s (hire). Refund entry %1$s first%%', :hired + 1),
    'a later hire is named too');

-- A mispriced hour
CALL create_rich('cleo', 'dana');
CALL change_rules($$UPDATE shop_offers SET price = 1000 WHERE key = 'uncommon_shard'$$);
SELECT max(version) AS wrong FROM rule_versions \gset
SET game_rules.test_clock = '2041-01-01 12:00+00';
SELECT buy('cleo', 'uncommon_shard', 2), buy('dana', 'uncommon_shard'), buy('cleo', 'uncommon_shard'),
    lock_item('aria', 'plate');
SET game_rules.test_clock = '2041-01-01 13:00+00';
CALL change_rules($$UPDATE shop_offers SET price = 100 WHERE key = 'uncommon_shard'$$);
SELECT buy('dana', 'uncommon_shard'), refund('dana', 2, 'Asked first');

SELECT results_eq($$SELECT character_id, seq::int, refundable, reversed_by::int
    FROM find_entries('2041-01-01 12:00+00', '2041-01-01 13:00+00', 'buy')$$,
    $$VALUES ('cleo', 3, true, NULL), ('cleo', 2, true, NULL), ('dana', 2, false, 4)$$,
    'entries are found by time and action, newest first, with refunds made since');
SELECT is((SELECT count(*) FROM find_entries('2041-01-01', rules_version => :wrong)), 4::bigint, 'or by rules version');
SELECT results_eq($$SELECT action, resource, entries::int, characters::int, paid::int, gained::int, reversed::int
    FROM total_entries('2041-01-01 12:00+00', '2041-01-01 13:00+00')$$,
    $$VALUES ('buy', 'gold', 3, 2, 4000, 0, 1), ('buy', 'uncommon_shard', 3, 2, 0, 4, 1),
        ('lock_item', NULL, 1, 1, 0, 0, 0)$$, 'with totals');
SELECT count(refund(character_id, seq, 'Mispriced')) FROM find_entries('2041-01-01', rules_version => :wrong)
WHERE refundable;
SELECT is(wallet_of('cleo'), :'start', 'and can be refunded in that order');
SELECT is_refused('find_entries(NULL)', 'missing_argument', 'a search has a start');

SELECT audit_is_clean();
SELECT * FROM finish();
