-- The time zone of a game, and its dates.
\ir helpers.psql
\ir rules.psql
SELECT no_plan();
SET search_path = public, game_rules, game_rules_draft;
SET client_min_messages = error;

CREATE FUNCTION zone_problem(zone text) RETURNS text LANGUAGE sql AS $$
    UPDATE settings SET time_zone = zone;
    SELECT problem FROM validate_rules();
$$;

SELECT each_row(is(zone_problem(zone), NULL, zone || ' is a zone'))
FROM unnest('{UTC, Asia/Tokyo, america/new_york, Etc/GMT-9}'::text[]) zone;
SELECT each_row(is(zone_problem(zone), format('"%s" is not the name of a time zone: write %s', zone, advice),
    zone || ' is not'))
FROM (VALUES
    ('UTC+9', 'a city''s zone, or Etc/GMT-9 for a clock that is always 9:00 ahead of UTC'),
    ('-05:00', 'a city''s zone, or Etc/GMT+5 for a clock that is always 5:00 behind UTC'),
    ('Nonsense5', 'one of pg_timezone_names, such as America/New_York'),
    ('localtime', 'one of pg_timezone_names, such as America/New_York'),
    ('Asia/Tokyo9', 'one of pg_timezone_names, such as Asia/Tokyo'),
    ('Europe/Pariss', 'one of pg_timezone_names, such as Europe/Paris'),
    ('sao paulo', 'one of pg_timezone_names, such as America/Sao_Paulo')) wrong (zone, advice);

CREATE FUNCTION import_gift() RETURNS integer
RETURN import_csv('custom_actions',
    E'key,reward,max_uses,period,starts_at,ends_at\ngift,1 gold,1,day,2031-05-01,2031-05-08');

UPDATE settings SET time_zone = 'UTC+9';
SELECT matches(error_of('SELECT import_gift()'), 'time_zone in settings does not exist',
    'no date is read in what is no zone');

CALL publish_unchecked();
SELECT import_gift();
SELECT is((SELECT starts_at FROM custom_actions), '2031-05-01 09:00Z', 'unless the live game goes by it');
SELECT lives_ok('CALL publish()', 'which can then be published');
SELECT isnt(zone_problem('UTC+8'), NULL, 'but not with another offset');

-- A date without a time

UPDATE settings SET time_zone = 'Asia/Tokyo', day_starts_at = '04:00';
SELECT import_gift();
SELECT results_eq('SELECT starts_at, ends_at FROM custom_actions',
    $$VALUES (timestamptz '2031-05-01 04:00+09', timestamptz '2031-05-08 04:00+09')$$,
    'a date without a time is the start of the game''s day');
CALL publish();

CREATE FUNCTION takes_gift_at(moment timestamptz) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('game_rules.test_clock', moment::text, true), perform_action('aria', 'gift');
    RETURN true;
EXCEPTION WHEN SQLSTATE 'RG000' THEN
    RETURN false;
END
$$;
SELECT create_character('aria');
SELECT is(count(*), 7::bigint, 'so a daily gift from 1 to 8 May pays seven times')
FROM generate_series(timestamptz '2031-04-30Z', '2031-05-09Z', '1 hour') moment WHERE takes_gift_at(moment);

SELECT import_rules(replace(export_rules(), '2031-05-07T19:00:00+00:00', '2031-05-09'));
SELECT is((SELECT ends_at FROM custom_actions), '2031-05-09 04:00+09', 'a document is read likewise');

SET TimeZone = 'Asia/Tokyo';
UPDATE custom_actions SET starts_at = '2031-05-01', ends_at = '2031-05-08';
SELECT is(ARRAY(SELECT column_name FROM validate_rules() WHERE problem LIKE 'is at midnight%'),
    '{starts_at, ends_at}', 'the midnight that SQL makes of a date is refused');
SET TimeZone = 'UTC';
UPDATE custom_actions SET starts_at = '2031-05-01', ends_at = '2031-05-08';
SELECT alike((SELECT problem FROM validate_rules()), '%its 7 days touch 8 of the game''s%',
    'so is the midnight of another zone');
UPDATE custom_actions SET starts_at = '2031-05-01 04:00+09', ends_at = '2031-05-08 04:00+09';
UPDATE settings SET day_starts_at = '05:00';
SELECT alike((SELECT problem FROM validate_rules()), '%its 7 days touch 8 of the game''s%',
    'and a start of the day that moves away from the dates');
UPDATE custom_actions SET ends_at = '2031-05-08 12:00+09';
SELECT is_empty('SELECT * FROM validate_rules()', 'but not a span that is no whole number of days');
UPDATE custom_actions SET starts_at = '2031-05-01 00:00+09', ends_at = '2031-05-08 00:00+09';
UPDATE custom_actions SET period = 'ever';
SELECT is_empty('SELECT * FROM validate_rules()', 'nor any dates of an action without a period');

SELECT * FROM finish();
