-- What the journal records, and reading it.
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character('aria'), create_character('bram');
SELECT is_empty($$SELECT * FROM history('aria')$$, 'a new character has no history');

SELECT grant_resources('aria', '{"gold": 9000, "uncommon_shard": 20, "rare_core": 5}', 'quest', 'r1');
SELECT row_has(last_entry('aria'), '{"seq": 1, "mode": "base", "action": "grant_resources",
    "moved": {"gold": 9000, "uncommon_shard": 20, "rare_core": 5}, "paid": {}, "items": [],
    "rolls": [], "reason": "quest", "request_id": "r1", "rules_version": 1, "counterparty": null}',
    'an entry says what moved, why, and under which rules');

SELECT grant_item('aria', 'warden_plate', 'plate', enhancement_level => 1,
    bonus_properties => '[{"property": "armor", "value": 99}]');
SELECT row_has((last_entry('aria')).items #> '{0, after}', '{"template": "warden_plate",
    "rarity": "rare", "enhancement_level": 1,
    "bonus_properties": [{"property": "armor", "value": 99}]}', 'a new item is recorded whole');

-- The draw is the first of the vectors in test/unit/draw.c.
SELECT publish_rules('The same again');
SELECT enhance_item('aria', 'plate');
SELECT row_has(last_entry('aria'), '{"seq": 3, "item_id": "plate", "rules_version": 2,
    "moved": {"gold": -2000, "uncommon_shard": -10, "rare_core": -2},
    "items": [{"item_id": "plate",
        "before": {"enhancement_level": 1}, "after": {"enhancement_level": 2}}]}',
    'an attempt is one entry, with its cost and its effect');
SELECT is((last_entry('aria')).rolls, jsonb_build_array('{"subject": "item:1", "purpose": "enhance",
    "attempt": 1, "range": 1000000000, "draw": 140066711, "chance": 0.8, "level": 2, "success": true}'
    || jsonb_build_object('secret', left(encode(sha256('test secret'), 'hex'), 8))),
    'a roll has its draw and chance, and names its secret by a hash');

SELECT new_bonus_properties AS rolled FROM reforge_item('aria', 'plate') \gset
SELECT is((last_entry('aria')).items -> 0, jsonb_build_object('item_id', 'plate',
    'before', '{"bonus_properties": [{"property": "armor", "value": 99}]}'::jsonb,
    'after', jsonb_build_object('bonus_properties', :'rolled'::jsonb)),
    'a reforge records the properties that it replaced');

SELECT trade('bram', 'aria', '{}', '{"gold": 100, "items": ["plate"]}');
SELECT spend_resources('aria', '{"gold": 1}');

SELECT is(ARRAY(SELECT seq || ' ' || action FROM history('aria')), ARRAY['6 spend_resources',
    '5 trade', '4 reforge_item', '3 enhance_item', '2 grant_item', '1 grant_resources'],
    'history counts from 1 without gaps, and lists the newest first');
SELECT is(ARRAY(SELECT seq FROM history('bram')), '{1}', 'each character counts for itself');
SELECT is(ARRAY(SELECT seq FROM history('aria', 5, 2)), '{4, 3}', 'it is read in pages');
SELECT is(ARRAY(SELECT seq FROM history('aria', item_id => 'plate')), '{5, 4, 3, 2}',
    'an item''s history includes its trades');
SELECT is(ARRAY(SELECT seq FROM history('aria', action => 'trade')), '{5}', 'or that of one action');
SELECT is_refused($$history('nobody')$$, 'no_such_character', 'an unknown character has no history');
SELECT is_refused($$history('aria', max_rows => 0)$$, 'invalid_argument', 'a page has at least one row');

SELECT count(grant_resources('bram', '{"gold": 1}')) FROM generate_series(1, 60);
SELECT is((SELECT count(*) FROM history('bram')), 50::bigint, 'and 50 by default');

SELECT bag_eq($$SELECT character_id, key COLLATE "C", sum(value::bigint)
    FROM journal, jsonb_each_text(moved) GROUP BY 1, 2 HAVING sum(value::bigint) <> 0$$,
    'SELECT character_id, resource, amount::numeric FROM balances',
    'balances are what the journal adds up to');

SELECT audit_is_clean();
SELECT * FROM finish();
