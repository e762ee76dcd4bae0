-- The words of history(), and the parts of a roll's subject.
--
-- Function bodies are parsed at their first call, so this setting comes before any.  19 lacks it.
SELECT 'SET standard_conforming_strings = off', 'SET escape_string_warning = off'
WHERE current_setting('server_version_num')::integer < 190000 \gexec
\ir helpers.psql
SELECT no_plan();
SELECT init('test secret');
SELECT create_character('aria'), create_character('bram');

CREATE FUNCTION last_words(id text) RETURNS text
RETURN (SELECT details FROM history(id, max_rows => 1));

SELECT FROM grant_resources('aria', '{"uncommon_shard": 5, "rare_core": 1, "gold": 500}', 'x01 剣');
SELECT is(last_words('aria'), E'base, rules v1\n+500 gold\n+1 rare_core\n+5 uncommon_shard\n"x01 剣"',
    'history does not depend on standard_conforming_strings');
SELECT is(rotate_secret('second secret'), 2, 'and neither does rotating the secret');

SELECT FROM transfer_resources('aria', 'bram', '{"gold": 5}');
SELECT is(last_words('aria'), E'base, rules v1\nwith bram\n-5 gold', 'a trade names the other side');

-- The words for a body, without the first line.  src/store/entry.c describes the bytes.
CREATE FUNCTION words_of(body bytea, reason text DEFAULT NULL, width integer DEFAULT 60) RETURNS text
RETURN substring(game_rules_data.word_entry(width, decode('01', 'hex') || body, 1, 'm', 'act', 'axe',
    NULL, NULL, NULL, NULL, reason), E'v1\n(.*)');
CREATE FUNCTION hex(digits text) RETURNS bytea RETURN decode(digits, 'hex');
CREATE FUNCTION packed(key text) RETURNS bytea RETURN convert_to(key, 'UTF8') || hex('00');

SELECT is(words_of(hex('05 01 00') || packed(key) || hex('02 04')), words, 'a change reads ' || words)
FROM (VALUES
    ('adopted:base:1', 'adopted into base'),
    ('adopted:base:12', 'adopted into base, part 12'),
    ('adopted:Mod:hd-1.2:1', 'adopted into Mod:hd-1.2'),
    ('adopted:mod:1:3', 'adopted into mod:1, part 3'),
    ('unlocked:mod:夜', 'unlocked mode mod:夜'),
    ('switches:a:b', 'switched to a:b'),
    ('apotheoses:a:b', 'apotheosis 2 in a:b'),
    ('stat:unlocked:{after}', 'stat:unlocked:{after} 1 -> 2'),
    ('unlocked', 'unlocked 1 -> 2')) cases (key, words);

SELECT is(words_of(hex('06 01') || change), 'axe ' || words, 'an item''s change reads ' || words)
FROM (VALUES
    (hex('0e 00') || packed('hatchet') || packed('rare') || hex('03'), 'arrived: +3 hatchet'),
    (hex('05 00') || packed('hatchet') || packed('rare'), 'left'),
    (hex('8b01 00 0300 0401'), '+3 -> +4'),
    (hex('13 00 00 02') || packed('luck') || hex('04') || packed('haste') || hex('01'),
        'now has luck 2, haste -1'),
    (hex('13 00 01') || packed('luck') || hex('04 00'), 'now has no properties'),
    (hex('43 00 00') || packed('hand'), 'in hand'),
    (hex('43 00') || packed('hand') || hex('00'), 'unequipped'),
    (hex('8301 00 00 01'), 'locked'),
    (hex('8301 00 01 00'), 'unlocked'),
    (hex('23 00 00 01') || packed('4') || hex('02'), 'stays as it was')) cases (change, words);

-- Each chance is one in eight: lost, won and lost at +3, then won for gold.  A pick follows.
CREATE TABLE rolled AS SELECT hex('07 05 aabbccdd')
    || hex('00') || packed('item:1') || packed('enhance') || hex('01 08 05 01 06')
    || hex('04 02 08 00 01 06') || hex('04 03 08 07 01 06')
    || hex('00') || packed('kill') || packed('gold') || hex('01 08 00 01 00')
    || hex('01') || packed('loot:mod:Chest') || packed('drop') || hex('01 04 02 03') || packed('ore')
    AS body;
SELECT each_row(is(words_of(body), E'lost +3 at 12.5% x2\nwon +3 at 12.5%\nwon gold at 12.5%',
    'equal chances are counted, in the order of the first of each')) FROM rolled;
SELECT results_eq($$
    SELECT subject_kind, subject_key, chance, success, level::integer, picked
    FROM rolled, game_rules_data.entry_rolls(hex('01') || body) OFFSET 2$$,
    $$VALUES ('item', '1', 0.125, false, 3, NULL), ('kill', NULL, 0.125, true, NULL, NULL),
        ('loot', 'mod:Chest', 0.75, NULL, NULL, 'ore')$$,
    'a subject''s key is all that follows its kind');

SELECT is(words_of('', reason, 12), lines, description) FROM (VALUES
    ('one two six seven', E'"one two six\nseven"', 'lines break at the last space that fits'),
    (repeat('x', 15), E'"xxxxxxxxxxx\nxxxx"', 'a word is broken only if it is too long'),
    (E'a\nb\tc\033d', '"a b c d"', 'control characters become spaces'),
    (repeat('剣', 8), E'"剣剣剣剣剣\n剣剣剣"', 'wide characters get half as many places'),
    (E'剣剣\u3000剣剣剣剣', E'"剣剣\u3000剣剣\n剣剣"', 'and nothing is lost around a wide space')
) cases (reason, lines, description);

SELECT throws_ok($$SELECT game_rules_data.wrap('text', 10)$$, '0A000', NULL,
    'a function that is kept only for old dumps says so');

SELECT * FROM finish();
