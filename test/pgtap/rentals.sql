-- Items that expire.
\ir rentals.psql

-- One rental each is worn, locked, listed and in another mode.
CALL enlist('aria');
CALL enlist('bram');
SELECT unlock_mode('aria', 'vampire'), grant_item('aria', 'rental', 'away', mode => 'vampire');
SELECT grant_item('aria', 'rental', id) FROM unnest('{worn, locked, listed, traded}'::text[]) id;
SELECT equip_item('aria', 'worn'), lock_item('aria', 'locked'), grant_item('aria', 'sword', 'own');
SELECT seq AS listing FROM send_parcel('aria', '{"items": ["listed"]}', price => '{"gold": 5}') \gset
SELECT grant_campaign('aria', 'trial',
    '{"items": [{"template": "cap", "lasts_seconds": 604800}, {"template": "band"}]}');
SELECT equip_item('aria', item_id) FROM inventory('aria') WHERE template IN ('cap', 'band');

CALL advance('3 days');
SELECT transfer_item('aria', 'bram', 'traded');
SELECT is(deadline_of_item('bram', 'traded'), '2030-01-08', 'a trade does not renew a rental');
SELECT seq AS mail FROM send_parcel('bram', '{"items": ["traded"]}', 'aria') \gset
SELECT claim_parcel('aria', 'bram', :mail);
SELECT seq AS destroyed FROM destroy_item('aria', 'traded') \gset
SELECT refund('aria', :destroyed, 'A mistake');
SELECT is(deadline_of_item('aria', 'traded'), '2030-01-08', 'nor does mail, or a refund');
SELECT seq AS destroyed FROM destroy_item('aria', 'traded') \gset
SELECT is((SELECT count(*) FROM deadlines('aria')), 3::bigint, 'deadlines() lists those that are held');
SELECT is((SELECT (goods #>> '{items, 0, expires_at}')::timestamptz FROM parcels), '2030-01-08',
    'a buyer sees when the goods expire');

CREATE VIEW seen AS SELECT
    cardinality(ids_of('aria')) AS inventory, cardinality(ids_of('aria', 'vampire')) AS other_mode,
    (SELECT count(*) FROM items) AS items, (SELECT sum(items) FROM items_by_level) AS by_level,
    (SELECT count(*) FROM parcels WHERE template = 'rental') AS market,
    (SELECT coalesce(sum(value), 0) FROM equipment_stats('aria') WHERE stat = 'damage') AS damage,
    (SELECT power FROM adventure('aria')), (preview_of('aria', 'apotheosis')).cleared_items;

CALL set_clock('2030-01-07 23:59:59.999999');
SELECT row_has((SELECT s FROM seen s), '{"inventory": 5, "other_mode": 1, "items": 6, "by_level": 7,
    "market": 1, "damage": 100, "power": 460, "cleared_items": 5}', 'all count until the last moment');
CALL advance('1 microsecond');
\set after '{"inventory": 2, "other_mode": 0, "items": 2, "by_level": 2, "market": 0, "damage": 0, "power": 30, "cleared_items": 2}'
SELECT row_has((SELECT s FROM seen s), :'after', 'and are gone everywhere at the same instant');
SELECT is_refused($$enhance_item('aria', 'worn')$$, 'no_such_item', 'an expired item cannot be used');
SELECT is_refused(format($$claim_parcel('bram', 'aria', %s)$$, :listing), 'parcel_ended', 'or bought');
SELECT is_empty($$SELECT * FROM deadlines('aria')$$, 'and has no deadline');
SELECT audit_is_clean();
SELECT ok(survives_export('aria'), 'an export carries items that have expired since the last entry');

-- The next entry, which takes an id and a slot that have come free.
BEGIN;
SELECT equip_item('aria', 'own');
SELECT equipped_slot AS slot FROM item_of('aria', 'own') \gset
ROLLBACK;
SELECT is(:'slot'::text, 'main_hand', 'its slot is free');
SELECT seq AS next FROM grant_item('aria', 'lamp', 'locked') \gset
SELECT is((SELECT count(*) FROM jsonb_array_elements((last_entry('aria')).items) i WHERE i @> '{"expired": true}'),
    3::bigint, 'the next entry journals the loss');
SELECT matches(last_words('aria'), '1 item expired in parcel.*locked expired.*worn expired.*locked arrived',
    'and history tells it');
SELECT is((SELECT count(*) FROM game_rules_data.items WHERE mode = 'vampire'), 1::bigint, 'in that mode alone');
SELECT refund('aria', :next, 'A mistake');
SELECT row_has((SELECT s FROM seen s), :'after', 'a refund of that entry brings none of them back');
SELECT is((refund('aria', :destroyed, 'A mistake')).returned, '{}',
    'a refund returns no item that would have expired meanwhile');
SELECT ok(survives_export('aria'), 'an export carries the losses');
SELECT audit_is_clean();

-- Reversing the gain of an item that has expired touches no later item of its id.
CALL enlist('cleo', 1000);
SELECT seq AS bought, gained #>> '{items, 0, item_id}' AS first FROM buy('cleo', 'rental') \gset
SELECT seq AS receipt, gained #>> '{items, 0, item_id}' AS second FROM transact('cleo', 'purchase',
    '[{"once": "receipt 1"}, {"grant": {"items": [{"template": "sword", "lasts_seconds": 60}]}}]') \gset
SELECT seq AS given FROM grant_item('cleo', 'rental', 'loan') \gset
SELECT seq AS unswept FROM grant_item('cleo', 'rental', 'idle') \gset
SELECT transfer_item('cleo', 'bram', 'loan');
SELECT seq AS edited FROM transact('cleo', 'engrave', jsonb_build_array(jsonb_build_object('edit_item',
    jsonb_build_object('item_id', :'first', 'data', '{"name": "Mine"}'::jsonb)))) \gset
CALL advance('7 days');
SELECT is((refund('cleo', :unswept, 'Unused')).taken, '{}', 'a refund may be the entry that journals the loss');
SELECT grant_item('cleo', 'sword', :'first'), grant_item('cleo', 'sword', :'second');
SELECT is_refused(format($$refund('cleo', %s, 'Late')$$, :bought), 'changed_since',
    'what was done to the item before it expired is still refunded first');
SELECT refund('cleo', :edited, 'Late');
SELECT row_has(refund('cleo', :bought, 'Late'), '{"returned": {"gold": 60}, "taken": {}}',
    'then the price comes back, and nothing is taken');
SELECT is_refused(format($$refund('cleo', %s, 'Late')$$, :given), 'changed_since',
    'but not for an item that was given away');
CALL advance('20 days');
SELECT prune_journal('2030-01-20');
SELECT is((claw_back('cleo', :receipt, 'A chargeback')).taken, '{}', 'a claw-back takes nothing, also after pruning');
SELECT set_eq($$SELECT unnest(ids_of('cleo'))$$, ARRAY[:'first', :'second'], 'so the later items stay');
SELECT audit_is_clean();

-- A mailed gift, and a clock that ran ahead
SELECT seq AS gift FROM mail_gift('cleo', '{"items": [{"template": "rental", "lasts_seconds": 3600}]}') \gset
CALL set_clock('2031-01-01');
SELECT is((SELECT goods #> '{items, 0, lasts_seconds}' FROM parcels), '3600', 'a gift waits with all its time');
SELECT gained #>> '{items, 0, item_id}' AS claimed FROM claim_parcel('cleo', NULL, :gift) \gset
SELECT is(deadline_of_item('cleo', :'claimed'), '2031-01-01 01:00', 'which starts when it is claimed');
CALL set_clock('2030-03-01');
SELECT repair_clock('cleo');
SELECT is(deadline_of_item('cleo', :'claimed'), '2030-03-01 01:00', 'a repair leaves it no more than its length');
SELECT audit_is_clean();
SELECT is_refused(format($$mail_gift('cleo', '{"items": [{"template": "sword", "lasts_seconds": %s}]}')$$, bad),
    'invalid_argument', format('a length of %s is refused', bad))
FROM unnest('{0, -1, 1.5, 3000000000}'::text[]) bad;

-- Templates that end, in a game so large that the others are fetched on demand
CALL enlist('dora');
SELECT grant_item('dora', 'lamp', 'lamp'), grant_item('dora', 'sword', 'old'), grant_item('dora', 'rental', 'new');
CALL change_rules($$
    INSERT INTO item_templates (key, name) SELECT 'filler_' || n, 'Filler' FROM generate_series(1, 1000) n;
    UPDATE item_templates SET ends_at = '2030-03-02 00:00+00' WHERE key = 'lamp';
    UPDATE item_templates SET lasts_seconds = 60 WHERE key IN ('sword', 'rental');
    INSERT INTO shop_offers (key, item_template, price) VALUES ('lamp', 'lamp', 60);
    INSERT INTO loot_tables (key, name, kind) VALUES ('chest', 'Chest', 'each'), ('lamps', 'Lamps', 'each');
    INSERT INTO loot_entries (loot_table, position, chance, item_template, resource)
        VALUES ('chest', 1, 1, 'lamp', NULL), ('chest', 2, 1, NULL, 'medal'), ('lamps', 1, 1, 'lamp', NULL);
    INSERT INTO custom_actions (key, name, consumes, reward, reward_items, max_uses) VALUES
        ('melt', 'Melt', 'rarity/common', '{"medal": 1}', '{}', NULL), ('hand_in', 'Hand in', 'rental', '{"medal": 1}', '{}', 9),
        ('parade', 'Parade', NULL, '{"medal": 1}', '{"lamp": 1}', 9), ('douse', 'Douse', 'lamp', '{"medal": 1}', '{}', 9);
    INSERT INTO custom_actions (key, name, requires, xp, max_uses) VALUES ('shine', 'Shine', '{"worn/lamp": 1}', 1, 9)$$);
SELECT results_eq($$SELECT key COLLATE "default", expires_at FROM deadlines('dora')$$,
    $$VALUES ('lamp', '2030-03-02'::timestamptz), ('new', '2030-03-08')$$,
    'a publish ends the items that exist, but changes no length of theirs');
SELECT is_refused(format($$sell_item('dora', %L)$$, id), 'not_bought_back', 'the shop buys no item with a deadline')
FROM unnest('{lamp, new}'::text[]) id;
SELECT is_refused($$perform_action('dora', 'melt', item_id => 'new')$$, 'wrong_item', 'nor is one used up by its rarity');
SELECT lives_ok($$SELECT perform_action('dora', 'hand_in', item_id => 'new')$$, 'but only by its template');
SELECT lives_ok($$SELECT perform_action('dora', 'melt', item_id => 'old')$$, 'an item from before the length has none');

CALL change_rules($$UPDATE item_templates SET ends_at = '2030-03-03 00:00+00' WHERE key = 'lamp'$$);
CALL set_clock('2030-03-02');
SELECT lock_item('dora', 'lamp');
SELECT is(ids_of('dora'), '{lamp}', 'an end can be put off');
CALL set_clock('2030-03-03');
SELECT is_empty($$SELECT FROM items WHERE character_id = 'dora'$$, 'and comes for a character that does nothing');
SELECT grant_resources('dora', '{"aether": 2}'), buy_upgrade('dora', 'halo');
SELECT is((SELECT count(*) FROM journal WHERE character_id = 'dora' AND items @> '[{"expired": true}]'),
    1::bigint, 'an action that has nothing to do with items journals it');
SELECT is_refused(call, 'ended', call || ' is refused') FROM unnest(ARRAY[
    $$grant_item('dora', 'lamp')$$, $$mail_gift('dora', '{"items": [{"template": "lamp"}]}')$$,
    $$grant_campaign('dora', 'late', '{"items": [{"template": "lamp"}]}')$$, $$buy('dora', 'lamp')$$]) call;
SELECT is_refused($$roll_loot('dora', 'lamps')$$, 'nothing_to_give', 'and so is a table that has nothing else');
SELECT is((roll_loot('dora', 'chest')).gained, '{"medal": 1}', 'loot leaves it out');
SELECT is((perform_action('dora', 'parade')).gained, '{"medal": 1}', 'and so does a reward');
SELECT set_eq($$SELECT action FROM action_options('dora')$$, '{melt, hand_in, parade}'::text[],
    'an action that takes nothing else, or needs it worn, has closed');

-- A locked item that has expired holds up no reset.
CALL enlist('edda');
SELECT grant_item('edda', 'rental', 'a'), lock_item('edda', 'a'), grant_item('edda', 'rental', 'b'),
    send_parcel('edda', '{"items": ["b"]}', 'bram');
CALL ascend('edda');
SELECT is_refused($$apotheosis('edda')$$, 'item_locked', 'a locked rental holds up a reset');
CALL advance('1 minute');
SELECT lives_ok($$SELECT apotheosis('edda')$$, 'until it expires');

-- Income and energy up to the very moment at which worn rentals expire.  A set raises the income by
-- a quarter.  The cap doubles it besides, and the band triples the refills.
CALL change_rules($$
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to) VALUES ('zest', 'Zest', 1, 10, 10000);
    INSERT INTO modifiers (key, target, subject, factor, requires) VALUES
        ('capped', 'reward', 'gold', 2, '{"worn/cap": 1}'), ('banded', 'refill_amount', 'zest', 3, '{"worn/band": 1}')$$);
CALL enlist('finn', 100);
SELECT hire('finn', 'squire'), spend_resources('finn', '{"zest": 10000}'), grant_campaign('finn', 'trial',
    '{"items": [{"template": "cap", "lasts_seconds": 1000}, {"template": "band", "lasts_seconds": 400}]}');
SELECT equip_item('finn', item_id) FROM inventory('finn');
CALL advance('300 seconds');
SELECT is(wallet_of('finn') -> 'zest', '90', 'the view of balances counts what is worn');
CALL advance('1700 seconds');
SELECT is(balance('finn', 'zest'), 40 * 3 + 160::bigint, 'energy goes by a worn item until it expires');
SELECT is(wallet_of('finn') -> 'zest', '280', 'in the view too');
SELECT ok(survives_export('finn'), 'an import leaves the rate of income as it was stored');
SELECT is((collect_income('finn')).balance, (400 * 1.25 * 2 + 600 * 2 + 1000)::bigint, 'income is exact across both deadlines');
CALL advance('100 seconds');
SELECT is((collect_income('finn')).balance, 3300::bigint, 'and goes on at the plain rate');

-- How often an action that has nothing to do with items looks for items or parcels
CREATE FUNCTION looks_of_a_grant(id text) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
    looks text := $q$SELECT sum(seq_scan + idx_scan) FROM pg_stat_xact_user_tables
        WHERE relname IN ('items', 'parcels')$q$;
    before numeric;
    after numeric;
BEGIN
    EXECUTE looks INTO before;
    PERFORM grant_resources(id, '{"medal": 1}');
    EXECUTE looks INTO after;
    RETURN after - before;
END
$$;
CALL change_rules('DELETE FROM modifiers');
CALL enlist('gwen');
SELECT grant_item('gwen', 'rental', 'a'), equip_item('gwen', 'a'), grant_item('gwen', 'rental', 'b'),
    send_parcel('gwen', '{"items": ["b"]}', 'bram');
SELECT is(looks_of_a_grant('gwen'), 0.0, 'running deadlines cost an action no read');
CALL advance('1 minute');
SELECT cmp_ok(looks_of_a_grant('gwen'), '>', 0.0, 'those that are due are looked for');
SELECT is(looks_of_a_grant('gwen'), 0.0, 'once');

-- The shop does not buy a rental back, so it may be worth more than it costs.
SELECT lives_ok($$CALL change_rules($e$UPDATE item_templates SET value = 1000 WHERE key = 'rental'$e$)$$,
    'a cheap rental makes no loop');

-- The audit
SELECT grant_item('edda', 'rental', 'a');
SELECT audit_is_clean();
UPDATE game_rules_data.items SET expires_at = NULL WHERE character_id = 'edda';
SELECT results_eq($$SELECT kind, key COLLATE "default" FROM audit('edda')$$, $$VALUES ('item', 'a')$$,
    'the audit finds a rental that was made to last');
UPDATE game_rules_data.characters SET counters = NULL WHERE character_id = 'edda';
SELECT isnt_empty($$SELECT FROM audit('edda') WHERE key = 'next_expiry'$$, 'and counters that have lost its deadline');

SELECT * FROM finish();
