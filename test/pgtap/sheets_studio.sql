-- A studio's own sheets: its keys, its attributes and its dates.
\ir helpers.psql
SELECT no_plan();

-- Imports warn of the column that this file adds.
SET client_min_messages = error;

SELECT init_empty() \gset

CREATE FUNCTION import(sheet text, csv text) RETURNS integer
RETURN import_csv(sheet, convert_to(csv, 'UTF8'));

-- Some columns of each line of a sheet's export, by their names.
CREATE FUNCTION exported(sheet text, VARIADIC names text[]) RETURNS text[]
RETURN ARRAY(
    SELECT (SELECT string_agg(cells[array_position(header, name)], ',') FROM unnest(names) name)
    FROM string_to_array(rtrim(export_csv(sheet), E'\n'), E'\n') lines,
        string_to_array(lines[1], ',') header,
        unnest(lines[2:]) line, string_to_array(line, ',') cells);

CREATE FUNCTION survives_export(sheet text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    before text := export_rules();
BEGIN
    PERFORM import(sheet, export_csv(sheet));
    RETURN export_rules() = before;
END
$$;

-- Keys and attributes.  By name, the sheets that use them would come before those that list them.

SELECT import_sheets(array_agg(sheet), array_agg(convert_to(csv, 'UTF8'))) AS imported
FROM (VALUES
    ('enhancement_levels', E'level,Chance (per 10000),cost,atk\n'
        '1,7000,5 x 1101 + 2 IronOre,2\n2,1/8,"2,000 Gold, 3 x 007",4'),
    ('item_templates', E'key,name,slot,Damage,ATK,Move Speed\n'
        '1101,Sword,hand,3,25,\n1e5,Club,hand,,53,-3\n-x,Twig,hand,,,'),
    ('slots', E'key,name,accepts\nhand,Hand,hand'),
    ('resources', E'key,name\ngold,Gold\n1101,Ore\nIronOre,Iron\n007,Bond'),
    ('attributes', E'key,name\natk,Attack\nmove_speed,Speed'),
    ('modes', E'key,name\nmain,Main'),
    ('settings', E'currency,first_mode,time_zone\ngold,main,America/New_York')) files (sheet, csv) \gset

SELECT results_eq('SELECT chance::numeric, cost::jsonb, bonus::jsonb
        FROM game_rules_draft.enhancement_levels ORDER BY level',
    $$VALUES (0.7, '{"1101": 5, "IronOre": 2}'::jsonb, '{"atk": 2}'::jsonb),
        (0.125, '{"gold": 2000, "007": 3}', '{"atk": 4}')$$,
    'cells are read by the resources and attributes that come with them');
SELECT is((SELECT jsonb_object_agg(key, jsonb_build_array(damage, attributes))
        FROM game_rules_draft.item_templates),
    '{"1101": [3, {"atk": 25}], "1e5": [0, {"atk": 53, "move_speed": -3}], "-x": [0, null]}',
    'a template takes an attribute from a column of its own');
SELECT is(exported('item_templates', 'key', 'attributes', 'atk', 'move_speed'),
    $${"'-x,,,", "1101,,25,", "'1e5,,53,-3"}$$,
    'and is exported in that form, with keys that a spreadsheet leaves alone');
SELECT is(publish_rules('Our game'), 1, 'the sheets make a game');
SELECT matches(error_of($$SELECT import('item_templates', E'key,name,luck\na,A,1')$$),
    'RG012: .* "luck" is not one of the columns .* or a key of the sheet attributes',
    'a column that is no attribute is refused');

INSERT INTO game_rules_draft.attributes (key, name) VALUES ('value', 'Worth');
UPDATE game_rules_draft.item_templates SET attributes = '{"value": 4, "unlisted": -1, "atk": 1}'
WHERE key = '-x';
SELECT is((exported('item_templates', 'attributes', 'value', 'atk'))[1], '4 value + -1 unlisted,0,1',
    'an attribute that cannot head a column stays in the common cell');
SELECT ok(survives_export(sheet), sheet || ' survives export and import')
FROM unnest('{item_templates, enhancement_levels, resources}'::text[]) sheet;

-- Dates

ALTER EVENT TRIGGER game_rules_keep_sheets DISABLE;
ALTER TABLE game_rules_draft.resources ADD starts_at timestamptz;
SET TimeZone = 'Asia/Tokyo';
SET DateStyle = 'SQL, DMY';

SELECT import('resources',
    E'key,name,starts_at\na,A,2026-01-02\nb,B,7/25/2026 6:00 PM\nc,C,25.07.2026 18:00+02\nd,D,') \gset
SELECT is(ARRAY(SELECT starts_at FROM game_rules_draft.resources ORDER BY key),
    '{2026-01-02 05:00Z, 2026-07-25 22:00Z, 2026-07-25 16:00Z, NULL}',
    'a date without an offset is in the game''s zone, not the session''s');
SELECT is(exported('resources', 'starts_at'),
    '{2026-01-02T00:00:00-05:00, 2026-07-25T18:00:00-04:00, 2026-07-25T12:00:00-04:00, ""}',
    'in which it is exported');
SELECT ok(survives_export('resources'), 'and read back');
SELECT is(export_rules()::jsonb #>> '{sheets, resources, 0, starts_at}',
    '2026-01-02T05:00:00+00:00', 'a document has it in UTC');
SELECT matches(error_of($$SELECT import('resources', E'key,name,starts_at\na,A,03/04/2026')$$),
    'RG012: .* could be 2026-04-03 or 2026-03-04', 'a day that could be a month is refused');

UPDATE game_rules_draft.settings SET time_zone = 'Mars/Olympus';
SELECT matches(error_of($$SELECT import('resources', E'key,name,starts_at\na,A,2026-01-02')$$),
    'RG012: .* time_zone in settings does not exist', 'so is a date in a zone that does not exist');

-- Lengths, periods and weights

CREATE FUNCTION cooldown(cell text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM import('custom_actions', format(E'key;cooldown_seconds\na;%s', cell));
    RETURN (SELECT cooldown_seconds FROM game_rules_draft.custom_actions);
EXCEPTION WHEN SQLSTATE 'RG012' THEN
    RETURN substring(SQLERRM, '" ((is|has|breaks) [^;"]*)(;|$)');
END
$$;
SELECT each_row(is(cooldown(cell), expected, format('the length %s: %s', cell, expected)))
FROM (VALUES ('5400', '5400'), ('1:30:00', '5400'), ('36:00:00', '129600'), ('2h', '7200'),
    ('90 min', '5400'), ('1 Day', '86400'), ('1h30m', '5400'), ('1,5 h', '5400'),
    ('1 day, 2 hours', '93600'), ('2 weeks', '1209600'), ('1:30', 'is ambiguous as a length'),
    ('1 day 1:30', 'is not a length of time'), ('1h 30', 'is not a length of time'),
    ('1.500 min', 'is not a length of time'), ('1 500 h', 'is not a length of time'),
    ('2-3 h', 'is not a length of time'), ('soon', 'is not a length of time'),
    ('1 month', 'has no fixed length'), ('0.5 s', 'is not a whole number of seconds'),
    ('99999 days', 'is more than 2147483647 seconds')) cases (cell, expected);

SELECT import('custom_actions', E'key,period\na,Daily\nb,weekly') \gset
SELECT is(exported('custom_actions', 'period'), '{day, week}', 'Daily is the period day');

CREATE FUNCTION import_loot(kind text) RETURNS integer
RETURN import_sheets('{loot_entries, loot_tables}', ARRAY[
    convert_to(E'position,weight,loot_table\n1,12.5,a\n1,3,b\n2,87.5,a', 'UTF8'),
    convert_to(E'key,name,kind\nb,B,box\na,A,' || kind, 'UTF8')]);
SELECT import_loot('weighted') \gset
SELECT is(exported('loot_entries', 'weight'), '{125, 875, 3}', 'weights are made whole table by table');
SELECT matches(error_of($$SELECT import_loot('box')$$), 'row 2, column weight: the weight must be whole',
    'but a stock is not multiplied');
SELECT matches(error_of($$SELECT import_sheets('{loot_entries, modifiers}', ARRAY[
        E'loot_table,position,weight\na,1,0.5'::bytea,
        E'key,target,subject,plus\nlucky,loot_chance,a/gold,2'])$$),
    'row 2, column weight: the weight must be whole', 'nor is a weight that a modifier adds to');
SELECT matches(error_of($$SELECT import('power_weights', E'stat,weight\ndamage,1.5')$$),
    'not a whole number', 'nor is a weight that is no share');

SELECT import('cohorts', E'key,experiment,weight\na,x,33.333333333%\nb,x,66.666666667%\nc,y,1') \gset
SELECT is(exported('cohorts', 'weight'), '{333333333, 666666667, 1}', 'weights fit their column');
SELECT matches(error_of($$SELECT import('cohorts', E'key,experiment,weight\na,x,3000000000.5')$$),
    'row 2, column weight: the weight is too large', 'or are refused');

-- Headings in the sheet of actions

UPDATE game_rules_draft.settings SET time_zone = 'UTC';
SELECT import('custom_actions', E'key,name,max_uses\nSHOP,,\n---,,\nTODO,More,\nseen_intro,,1') \gset
SELECT is(ARRAY(SELECT row_key FROM validate_rules() WHERE problem LIKE 'takes nothing%' ORDER BY 1),
    '{SHOP, TODO}', 'an action that does nothing is not published');

-- What a modifier adds

SELECT alike(error_of(format($$SELECT import('modifiers', E'key,target,plus\na,xp,%s')$$, cell)),
    'RG012: %' || cause, cell || ' is no plus')
FROM (VALUES ('+100%', 'would add 1, % write a factor of 2'), ('x2', 'write it under factor')) v (cell, cause);

-- Where the cells are

SELECT is(locate_cells('enhancement_levels', E'Title\n,Level,Chance in %,cost,Notes\n\n,02,5,free,'),
    '{"value_column": 0, "rows": {"standard 2": 4},
        "columns": {"": 1, "level": 2, "chance": 3, "cost": 4, "Notes": 5}}',
    'a row is found by the key that its problems have');
SELECT import('settings', E'Setting,Value\nfirst_mode,main\nCurrency,gold\nundo_seconds,2 min') \gset
SELECT is(exported('settings', 'currency', 'undo_seconds'), '{"gold,120"}', 'settings may be upright');

-- The largest sheet

INSERT INTO game_rules_draft.resources (key, name) SELECT n, n FROM generate_series(5, 200000) n;
SELECT is(import('resources', export_csv('resources')), 200000, '200,000 rows go out and come back in');

SELECT * FROM finish();
