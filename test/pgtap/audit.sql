-- audit() finds changes that went around the extension.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character('aria'), create_character('bram');
SELECT grant_resources('aria', '{"gold": 100}'), grant_resources('bram', '{"gold": 999}');
SELECT grant_item('aria', 'iron_longsword', 'sword'), spend_resources('aria', '{"gold": 30}');
SELECT grant_item('bram', 'warden_plate', 'plate');
SELECT audit_is_clean();

-- What the audit says after a statement on the internal tables, which is then undone.
CREATE FUNCTION found_after(tampering text, id text DEFAULT NULL) RETURNS text[]
LANGUAGE plpgsql SET search_path = game_rules_data AS $$
DECLARE
    findings text[];
BEGIN
    EXECUTE tampering;
    findings := ARRAY(SELECT concat_ws(' ', character_id, mode, kind, key,
            coalesce(expected, '-'), coalesce(actual, '-'))
        FROM (SELECT * FROM game_rules.audit() WHERE id IS NULL
            UNION ALL SELECT * FROM game_rules.audit(id) WHERE id IS NOT NULL) found);
    RAISE SQLSTATE 'TT000';
EXCEPTION WHEN SQLSTATE 'TT000' THEN
    RETURN findings;
END
$$;

\set copy_wallet 'UPDATE characters SET wallet = (SELECT wallet FROM characters WHERE character_id = ''bram'')'
SELECT is(found_after(:'copy_wallet'), '{aria base wallet gold 70 999}', 'a raised balance');
SELECT is(found_after(:'copy_wallet', 'aria'), '{aria base wallet gold 70 999}',
    'also in the audit of that character');
SELECT is(found_after(:'copy_wallet', 'bram'), '{}', 'but not in that of another');
SELECT is(found_after('UPDATE characters SET wallet = NULL'),
    '{aria base wallet gold 70 0, bram base wallet gold 999 0}', 'emptied wallets');
SELECT is(found_after($$INSERT INTO books SELECT 'aria', 'vampire', 'wallet', wallet
    FROM characters WHERE character_id = 'bram'$$), '{aria vampire wallet gold 0 999}',
    'a wallet in a mode that was never played');

SELECT is(found_after($$UPDATE items SET enhancement_level = 5 WHERE item_id = 'sword'$$),
    ARRAY['aria base item sword {"enhancement_level": 0} {"enhancement_level": 5}'], 'a raised level');
SELECT matches(array_to_string(found_after(tampering), E'\n'), expected, what) FROM (VALUES
    ($$UPDATE items SET rarity = 'legendary' WHERE item_id = 'sword'$$,
        '^aria base item sword .*common.*legendary', 'a raised rarity'),
    ($$UPDATE items SET bonus_properties = NULL$$, '^bram base item plate .*\[\]\}$', 'lost properties'),
    ($$UPDATE items SET locked = true$$, '^aria base item sword .*false.*true', 'a lock'),
    ($$UPDATE items SET equipped_slot = 'head'$$, '^aria base item sword .*null.*head', 'a slot'),
    ($$DELETE FROM items WHERE item_id = 'sword'$$, '^aria base item sword \{.*\} -$', 'a lost item'),
    ($$UPDATE items SET character_id = 'aria'$$,
        '^aria base item plate - \{.*\nbram base item plate \{.*\} -$', 'a stolen item')
) cases (tampering, expected, what);

SELECT is(found_after($$DELETE FROM journal WHERE character_id = 'aria' AND seq = 3$$),
    '{aria journal seq 2 3, aria base wallet gold 100 70}', 'a deleted last entry');
SELECT is(found_after($$DELETE FROM items WHERE item_id = 'sword';
    DELETE FROM journal WHERE item_id = 'sword'$$),
    '{aria journal - entry 3 follows a gap after entry 1}', 'an item removed along with its entry');
SELECT throws_ok($$SELECT found_after('UPDATE journal SET body = substr(body, 1, 6)')$$, 'XX001',
    NULL, 'a damaged entry is an error, not a crash');
SELECT is_refused($$audit('nobody')$$, 'no_such_character', 'an unknown character cannot be audited');

-- The audit reads characters and entries in pages.
SELECT count(create_character(id)) FROM unnest(numbered_ids('extra', 2100)) id;
SELECT count(grant_resources('bram', '{"gold": 1}')) FROM generate_series(1, 1100);
SELECT audit_is_clean();
SELECT is(cardinality(found_after('UPDATE characters SET seq = seq + 1')), 2102,
    'every character is audited once');

SELECT * FROM finish();
