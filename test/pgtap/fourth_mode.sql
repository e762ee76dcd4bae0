-- A designer adds a mode with sheets alone, and a character plays it to its apotheosis.
\ir adventure.psql

CALL enlist('aria', 1, 'goddess');
CALL ascend('aria', 'g_');
SELECT apotheosis('aria');
CALL enlist('bram');

-- Add lines to the end of a sheet, as a spreadsheet would, which writes their empty cells too.
CREATE FUNCTION append(sheet text, VARIADIC lines text[]) RETURNS bigint
RETURN import_csv(sheet, convert_to(export_csv(sheet) || (
    SELECT string_agg(line || repeat(',', regexp_count(header, ',') - regexp_count(line, ',')), E'\n')
    FROM unnest(lines) line, split_part(export_csv(sheet), E'\n', 1) header), 'UTF8'));

SELECT append('modes', 'abyss,4,The Abyss,goddess,50%,x3,2,0%,0%,2,0.1,indigo,no'),
    append('resources', 'pearl,Pearl,abyss,prestige,,no'),
    append('loot_tables', 'oysters,Oysters,1,no'),
    append('loot_entries', 'oysters,1,1,pearl,,,2,2'),
    append('zones', 'shelf,abyss,1,The Shelf,Light still falls here.,no', 'trench,abyss,2,The Trench,,no'),
    append('bosses', 'eel,abyss,1,Eel,shelf,20,50 gold,,no'),
    append('quests', 'dive,abyss,1,Dive,shelf,10,0,25 gold,,no'),
    append('exploration_areas', 'reef,abyss,1,Reef,trench,10,oysters,,no'),
    append('adventurers', 'diver,abyss,1,Diver,,25 gold,1.5,20,30,,no'),
    append('upgrades', 'gills,abyss,1,Gills,transcendence_upgrade,,2 aether + 2 pearl,2,1,,no');
SELECT is_empty('SELECT * FROM validate_rules()', 'the sheets are valid');
SELECT is_refused($$content('abyss')$$, 'no_such_key', 'and unknown until they are published');
SELECT publish_rules('The Abyss');

SELECT is((SELECT colours FROM mode_tuning WHERE mode = 'abyss'), 'indigo', 'the mode has its tuning');
SELECT results_eq($$SELECT kind, key, zone FROM content('abyss')$$, $$VALUES
    ('zone', 'shelf', NULL), ('zone', 'trench', NULL), ('boss', 'eel', 'shelf'), ('quest', 'dive', 'shelf'),
    ('exploration_area', 'reef', 'trench'), ('adventurer', 'diver', NULL),
    ('transcendence_upgrade', 'gills', NULL), ('material', 'pearl', NULL)$$, 'and its content');
SELECT is_refused($$switch_mode('bram', 'abyss')$$, 'mode_locked', 'it is locked');
SELECT is((switch_mode('aria', 'abyss')).new_mode, 'abyss', 'except to those who have earned it already');

SELECT start_adventuring('aria');
SELECT row_has(win('aria', 'dive'), '{"chance": 1, "gained": {"gold": 50}}', 'its quests follow its tuning');
SELECT is((hire('aria', 'diver')).cost, '{"gold": 50}', 'and so do its costs');
SELECT row_has(option_of('aria', 'boss', 'eel'), '{"progress": 60, "goal": 60}', 'its bosses');
SELECT fight_boss('aria', 'eel');
CALL advance('90 seconds');
SELECT is((collect_income('aria')).income, 900::bigint, 'its income');
CALL earn('aria', 18000);
SELECT is((transcendence('aria')).gained, '{"aether": 2}', 'and its thresholds');

SELECT win('aria', 'dive'), hire('aria', 'diver'), fight_boss('aria', 'eel'),
    start_exploration('aria', 'reef');
CALL advance('10 seconds');
SELECT finish_exploration('aria'), buy_upgrade('aria', 'gills'), apotheosis('aria');
SELECT is(record_of('aria', 'apotheoses', 'abyss'), 1::bigint, 'it plays to its apotheosis');

SELECT audit_is_clean();
SELECT * FROM finish();
