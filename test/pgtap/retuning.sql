-- A publish that retunes or retires content leaves running quests and saved progress valid.
\ir adventure.psql

CALL change_rules($$UPDATE modes SET quest_failure_first = 0, quest_failure_last = 0$$);
CALL enlist('aria');
CALL clear_meadow('aria');
SELECT hire('aria', 'squire', 2), buy_upgrade('aria', 'banner');

SELECT ends_at FROM start_quest('aria', 'errand') \gset
CALL change_rules($$UPDATE quests SET seconds = 9999, power = 9999, reward = '{"gold": 7}'
    WHERE key = 'errand'$$);
SELECT is((adventure('aria')).quest_ends_at, :'ends_at', 'a retuned quest keeps its end');
CALL advance('1 minute');
SELECT is((finish_quest('aria')).gained, '{"gold": 7}', 'and pays by the live rules');

CALL change_rules($$INSERT INTO bosses VALUES ('bear', 'base', 9, 'Bear', 'meadow', 99999);
    INSERT INTO zones VALUES ('gate', 'base', 0, 'Gate');
    INSERT INTO quests VALUES ('knock', 'base', 0, 'Knock', 'gate', 1)$$);
SELECT is(ARRAY(SELECT key FROM options('aria') WHERE kind = 'zone' AND owned = 1),
    '{gate, meadow, forest}', 'new content shuts no zone that is open');

SELECT start_quest('aria', 'hunt'), start_exploration('aria', 'cave');
CALL change_rules($$DELETE FROM zones WHERE key = 'forest'; DELETE FROM quests WHERE key = 'hunt';
    DELETE FROM loot_tables WHERE key = 'hoard'; DELETE FROM bosses WHERE key = 'bear';
    DELETE FROM adventurers WHERE key = 'squire'; DELETE FROM upgrades WHERE key = 'banner';
    DELETE FROM item_templates WHERE key = 'band'$$);
CALL advance('5 minutes');
SELECT is(ARRAY(SELECT key FROM options('aria') WHERE action LIKE 'finish%' AND available),
    '{hunt, cave}', 'what is under way in a retired zone is still offered');
SELECT is((finish_quest('aria')).success, true, 'the quest can be finished');
SELECT is((finish_exploration('aria')).gained, '{"gold": 70}', 'and so can the exploration');
SELECT is_refused(call, 'retired', split_part(call, '(', 1) || ' refuses retired content')
FROM unnest(ARRAY[$$start_quest('aria', 'hunt')$$, $$start_exploration('aria', 'cave')$$,
    $$fight_boss('aria', 'troll')$$, $$hire('aria', 'squire')$$, $$buy_upgrade('aria', 'drill')$$]) call;
SELECT row_has(adventure('aria'), '{"zone": "peak", "power": 1050, "income_per_second": 4}',
    'the way leads past a retired zone, and retired adventurers and upgrades work on');
SELECT is(ARRAY(SELECT key FROM options('aria') WHERE key IN ('squire', 'knight', 'banner', 'drill')),
    '{squire, banner}', 'options() lists the retired content that is owned');
SELECT set_eq($$SELECT key FROM content('base', include_retired => true) WHERE retired
    EXCEPT SELECT key FROM content('base')$$,
    '{forest, bear, troll, hunt, cave, squire, knight, banner, drill, band}'::text[],
    'content() lists it on request');

SELECT grant_item('aria', 'cap', 'cap'), equip_item('aria', 'cap');
SELECT is((adventure('aria')).power, 2100::bigint, 'a set does without a retired piece');

CALL enlist('bram');
SELECT hire('bram', 'guard', 20), win('bram', 'knock');
CALL change_rules($$DELETE FROM bosses WHERE key = 'rat'; DELETE FROM resources WHERE key = 'medal';
    UPDATE bosses SET reward = '{"gold": 1, "medal": 1}' WHERE key = 'wolf';
    UPDATE upgrades SET retired = true WHERE key = 'wings'$$);
SELECT is((fight_boss('bram', 'wolf')).gained, '{"gold": 1}',
    'a retired boss is passed over, and a retired resource is left out of a reward');
SELECT grant_resources('bram', '{"aether": 1}'), buy_upgrade('bram', 'halo');
SELECT is((preview_of('bram', 'apotheosis')).eligible, true, 'apotheosis does without a retired upgrade');

SELECT start_quest('aria', 'climb');
CALL change_rules($$UPDATE quests SET mode = 'vampire', zone = 'v_peak' WHERE key = 'climb'$$);
CALL earn('aria', 10000);
SELECT prestige('aria');
SELECT row_has(adventure('aria'), '{"zone": "gate", "quest": null, "income_per_second": 0}',
    'a reset clears content that has been retired, or moved to another mode');

SELECT audit_is_clean();
SELECT * FROM finish();
