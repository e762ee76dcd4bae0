-- Refunds of loot, kills, sales and destroyed items.
\ir banners.psql
SELECT no_plan();
CALL create_rich('aria', 'bram', 'cole');

CREATE FUNCTION undo(id text, seq bigint) RETURNS text
RETURN coalesce(reason_of(format('SELECT game_rules.refund(%L, %s, %L)', id, seq, 'A ticket')), 'done');

-- Misses

SELECT wallet_of('aria') AS wallet \gset
SELECT seq AS first FROM roll_loot('aria', 'meter', '{"gold": 160}') \gset
SELECT seq AS second FROM pull('aria', 'meter') \gset
SELECT is(undo('aria', :first), 'done', 'a pull can be refunded after later ones');
SELECT is(wallet_of('aria'), :'wallet', 'which returns its cost');
SELECT is(luck_of('aria', 'meter'), '{"prize": 1}', 'and takes back its own miss alone');

SELECT max(seq) AS hit FROM pull('aria', 'meter', 3) \gset
SELECT is(undo('aria', :second), 'changed_since', 'a miss that a hit has used up cannot be');
SELECT count(*) FROM pull('aria', 'meter') \gset
SELECT is(undo('aria', :hit), 'done', 'the hit can');
SELECT is(wallet_of('aria'), :'wallet', 'which takes back the prize');
SELECT is(luck_of('aria', 'meter'), '{"prize": 4}', 'and puts the old misses under the new');
SELECT is(undo('aria', :second), 'done', 'and then the miss can be too');
SELECT seq AS hit FROM pull('aria', 'meter') \gset
SELECT is((last_entry('aria')).rolls #> '{0, attempt}', '7', 'no refund has lowered the count of draws');
SELECT count(*) FROM spend_resources('aria', '{"prize": 1}') \gset
SELECT is(undo('aria', :hit), 'gain_spent', 'a prize that has been spent stands in the way');

-- Stock

CREATE TABLE pulls AS SELECT * FROM pull('bram', 'crate', 11);
SELECT seq AS won FROM pulls WHERE gained ? 'prize' AND n <= 10 \gset
SELECT is(undo('bram', :won), 'changed_since',
    'a pull from a box that has since been refilled cannot be refunded');
SELECT each_row(is(undo('bram', seq), 'done', 'until the pull that refilled it is'))
FROM pulls WHERE n = 11;
SELECT is(undo('bram', :won), 'done', 'and then it can');
SELECT is(luck_of('bram', 'crate'), '{"prize": 1, "nothing": 0}', 'which puts the prize back in the old box');
SELECT each_row(is(gained, '{"prize": 1}', 'to be drawn next')) FROM pull('bram', 'crate');

-- Kills

SELECT to_jsonb(e) AS experience, wallet_of('cole') AS wallet FROM experience('cole') e \gset
SELECT seq AS big, level FROM award_kill('{cole, aria}', 1, 100000, 500, 70, loot_table => 'banner')
WHERE character_id = 'cole' \gset
SELECT xp AS small_xp, seq AS small FROM award_kill('{cole}', :level, 7) \gset
SELECT is(undo('cole', :big), 'done', 'a kill can be refunded after later ones');
SELECT row_has(experience('cole'), jsonb_build_object('xp', :small_xp, 'job_xp', 0, 'level', 1),
    'which leaves their XP, and the level that it gives');
SELECT is(wallet_of('cole'), :'wallet', 'and takes back the gold and the loot');
SELECT is(luck_of('cole', 'banner'), '{"top_tier": 0, "featured": 0, "middle": 0}', 'and the misses');
SELECT is((experience('aria')).level, :level, 'the rest of the party keep theirs');
SELECT count(*) FROM set_experience('cole', xp => 1) \gset
SELECT is(undo('cole', :small), 'changed_since', 'XP that is gone cannot be taken back');

-- Sales and destroyed items

SELECT count(*) FROM grant_item('cole', 'warden_plate', 'plate', enhancement_level => 3) \gset
SELECT to_jsonb(i) - 'seq' AS item FROM items i WHERE item_id = 'plate' \gset
CREATE FUNCTION is_undone(call text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'SELECT game_rules.' || call;
    RETURN is(undo('cole', (last_entry('cole')).seq), 'done', call || ' can be refunded');
END
$$;
SELECT is_undone(call) FROM unnest(ARRAY[$$sell('cole', 'uncommon_shard', 5)$$,
    $$sell_item('cole', 'plate')$$, $$destroy_item('cole', 'plate')$$]) call;
SELECT is(wallet_of('cole'), :'wallet', 'goods and price go back');
SELECT each_row(is(to_jsonb(i) - 'seq', :'item', 'and the item is as it was'))
FROM items i WHERE item_id = 'plate';

-- 0.1.0 did not mark these entries as refundable.

SELECT seq AS old FROM sell('cole', 'uncommon_shard', 5) \gset
SELECT replace(export_character('cole')::text, '"refundable": true', '"refundable": false') AS document \gset
SELECT erase_character('cole'), import_character('cole', :'document') \gset
SELECT results_eq($$SELECT action, refundable FROM find_entries('-infinity')
    WHERE character_id = 'cole' AND action IN ('sell', 'grant_item') AND reversed_by IS NULL$$,
    $$VALUES ('sell', true), ('grant_item', false)$$, 'find_entries knows a sale without the mark');
SELECT is(undo('cole', :old), 'done', 'and it can be refunded');

SELECT audit_is_clean();
SELECT * FROM finish();
