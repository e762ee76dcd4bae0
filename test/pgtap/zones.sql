-- Power and bosses, quests, exploration, crafting and sets.
\ir adventure.psql

CALL enlist('aria');
SELECT is((adventure('aria')).power, 30::bigint, 'stats add power by their weights');
SELECT grant_item('aria', 'sword', 'sword'), grant_resources('aria', '{"uncommon_shard": 5}');
SELECT is((adventure('aria')).power, 30::bigint, 'gear in the bag adds none');
SELECT equip_item('aria', 'sword');
SELECT is(error_of($$SELECT fight_boss('aria', 'rat')$$),
    'RG005: boss "rat" needs 100 power, and the party has 98', 'a weak party is refused');
SELECT enhance_item('aria', 'sword');
SELECT is((adventure('aria')).power, 100::bigint, 'enhancing equipped gear raises power');
SELECT is((fight_boss('aria', 'rat')).gained, '{"gold": 501, "rare_core": 5}', 'and wins the fight');
SELECT is_refused($$fight_boss('aria', 'rat')$$, 'done_already', 'a boss falls once a run');

SELECT grant_item('aria', 'lamp', 'lamp',
    bonus_properties => '[{"property": "critical_chance", "value": 3}]');
SELECT equip_item('aria', 'lamp'), adjust_stat('aria', 'strength', 1);
SELECT is((adventure('aria')).power, 100::bigint + 3 * 5 + 7 + 3,
    'bonus properties, signature effects and changed stats count');

CALL enlist('bram');
SELECT hire('bram', 'guard', 100);
SELECT is(error_of($$SELECT fight_boss('bram', 'wolf')$$), 'RG005: boss "rat" comes first',
    'bosses come in order');
SELECT is(error_of($$SELECT start_quest('bram', 'escort')$$), 'RG005: quest "errand" comes first',
    'and so do quests');
SELECT fight_boss('bram', 'rat'), fight_boss('bram', 'wolf'), win('bram', 'errand');
SELECT is(error_of('SELECT ' || call), 'RG005: zone "forest" is not open yet',
    split_part(call, '(', 1) || ' waits for the last quest of the zone before')
FROM unnest(ARRAY[$$fight_boss('bram', 'troll')$$, $$start_quest('bram', 'hunt')$$,
    $$start_exploration('bram', 'cave')$$, $$buy_upgrade('bram', 'drill')$$,
    $$buy('bram', 'band')$$]) call;
SELECT row_has(win('bram', 'escort'), '{"quest": "escort", "chance": 0.9, "gained": {"gold": 200}}',
    'a quest pays its reward');
SELECT is((adventure('bram')).zone, 'forest', 'and the last one opens the next zone, only');
SELECT is((win('bram', 'errand')).gained, '{"gold": 101}', 'a quest can be repeated');

SELECT win('aria', 'errand');
SELECT is(error_of($$SELECT start_quest('aria', 'escort')$$),
    'RG005: quest "escort" needs 150 power, and the party has 125', 'a quest may need power');
SELECT hire('aria', 'guard', 10), win('aria', 'escort');
SELECT is((adventure('aria')).zone, 'meadow', 'a zone waits for the last boss too');
SELECT fight_boss('aria', 'wolf');
SELECT is((adventure('aria')).zone, 'forest', 'whichever of the two comes last');

-- Timers
SET game_rules.test_clock = '2031-01-01 00:00+00';
SELECT is_refused(format($$%s('aria')$$, action), 'nothing_under_way', action || ' needs one under way')
FROM unnest('{finish_quest, abandon_quest, finish_exploration, abandon_exploration}'::text[]) action;
SELECT is((start_quest('aria', 'errand')).ends_at, '2031-01-01 00:01+00', 'a quest takes its time');
SELECT start_exploration('aria', 'pond');
SELECT row_has(adventure('aria'), '{"quest": "errand", "exploration": "pond",
    "exploration_ends_at": "2031-01-01T00:05:00+00:00"}', 'an exploration can run beside it');
SELECT is_refused($$start_quest('aria', 'hunt')$$, 'under_way', 'but not a second quest');
SELECT is_refused($$start_exploration('aria', 'cave')$$, 'under_way', 'nor a second exploration');
CALL advance('59.999999 seconds');
SELECT is_refused($$finish_quest('aria')$$, 'not_finished', 'it cannot be finished a microsecond early');
CALL advance('0.000001 seconds');
SELECT is((finish_quest('aria')).quest, 'errand', 'but can on time');
SELECT is_refused($$finish_quest('aria')$$, 'nothing_under_way', 'once');
SELECT is_refused($$finish_exploration('aria')$$, 'not_finished', 'an exploration keeps its own time');
CALL advance('10 years');
SELECT row_has(finish_exploration('aria'), '{"area": "pond", "gained": {"herb": 6}}',
    'and waits for years, with the rolls of its loot table');
SELECT start_exploration('aria', 'pond'), abandon_exploration('aria');
SELECT is((adventure('aria')).exploration, NULL, 'it can be abandoned');

SELECT record_of('aria', 'gold_earned') AS earned \gset
SELECT start_exploration('aria', 'cave');
CALL advance('5 minutes');
SELECT finish_exploration('aria');
SELECT is(record_of('aria', 'gold_earned'), :earned + 70::bigint, 'gold that is found is earned');

SET game_rules.test_clock = '1999-12-31 23:59+00';
CALL enlist('epoch');
SELECT start_quest('epoch', 'errand');
SET game_rules.test_clock = '2042-01-01 00:00+00';
SELECT is((finish_quest('epoch')).quest, 'errand', 'a quest may end at PostgreSQL''s time zero');

-- Crafting and sets
SELECT is_refused($$craft('aria', 'brew', 4)$$, 'cannot_pay', 'a batch needs all its materials');
SELECT is_refused($$craft('aria', 'brew', 9223372036854775807)$$, 'out_of_range', 'and a cost that fits');
SELECT gained #>> '{items, 0, item_id}' AS cap FROM craft('aria', 'weave') \gset
SELECT row_has(item_of('aria', :'cap'), '{"template": "cap", "rarity": "rare"}',
    'a recipe makes an ordinary item');
SELECT create_character('smith'), grant_resources('smith', '{"herb": 5}');
SELECT row_has(craft('smith', 'brew', 2), '{"gained": {"uncommon_shard": 6}, "cost": {"herb": 4}}',
    'or resources, with or without the adventure');

SELECT gained #>> '{items, 0, item_id}' AS band FROM buy('bram', 'band') \gset
SELECT hire('bram', 'squire', 4), grant_item('bram', 'band', 'spare'), grant_item('bram', 'cap', 'cap');
SELECT equip_item('bram', :'band'), equip_item('bram', 'spare');
SELECT row_has(option_of('bram', 'equipment_set', 'guard'), '{"owned": 0, "progress": 1, "goal": 2}',
    'two of one piece do not make a set');
SELECT equip_item('bram', 'cap');
SELECT row_has(adventure('bram'), '{"power": 2140, "income_per_second": 5}',
    'one of each multiplies power and income');
SELECT buy_upgrade('bram', 'drill');
SELECT is((adventure('bram')).power, 3210::bigint, 'and stacks with upgrades');
CALL advance('10 seconds');
SELECT transfer_item('bram', 'aria', 'cap');
SELECT is((last_entry('bram')).income, '{"gold": 50}', 'giving a piece away settles with the bonus');
SELECT row_has(adventure('bram'), '{"power": 1605, "income_per_second": 4}', 'and ends it');

SELECT audit_is_clean();
SELECT * FROM finish();
