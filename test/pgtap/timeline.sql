-- What energy, income and limits do when the rules change under them.
\ir adventure.psql

CREATE FUNCTION clock_time() RETURNS timestamptz RETURN current_setting('game_rules.test_clock')::timestamptz;
CREATE PROCEDURE set_bar(bar text, amount integer, seconds integer, top integer) LANGUAGE sql AS $$
    INSERT INTO game_rules_draft.resources (key, name, refill_amount, refill_seconds, refill_up_to)
    VALUES (bar, bar, amount, seconds, top)
    ON CONFLICT (key) DO UPDATE SET refill_amount = amount, refill_seconds = seconds, refill_up_to = top;
    SELECT publish_rules('A test');
$$;
CREATE PROCEDURE empty_bar(id text, bar text) LANGUAGE sql AS $$
    SELECT create_character(id);
    SELECT spend_resources(id, jsonb_build_object(bar, balance(id, bar)));
$$;
CREATE FUNCTION next_refill(id text, bar text) RETURNS interval
RETURN (SELECT next_refill_at - clock_time() FROM wallet(id) WHERE resource = bar);
CREATE FUNCTION wait_for(id text, key text) RETURNS timestamptz
RETURN (SELECT available_at FROM action_options(id) WHERE action = key);

-- A top that rises and falls
SELECT create_character('elder'), grant_resources('elder', '{"medal": 1}');
CALL advance('1 hour');
CALL set_bar('stamina', 1, 60, 10);
SELECT rules_version() AS usual \gset
SELECT create_character(id) FROM unnest('{never, once, often}'::text[]) id;
SELECT grant_resources('once', '{"medal": 1}');
CALL advance('1 hour');
CALL set_bar('stamina', 1, 60, 100);
CALL advance('5 minutes');
SELECT is(balance('never', 'stamina'), 15::bigint, 'a higher top fills at the usual pace');
CALL advance('2 hours');
SELECT grant_resources('often', '{"medal": 1}');
SELECT revert_rules(:usual);
CALL advance('1 minute');
SELECT is(balance(id, 'stamina'), 100::bigint, format('a lower top takes nothing from %L', id))
FROM unnest('{elder, never, once, often}'::text[]) id;
SELECT is(balance('often', 'stamina', 'vampire'), 100::bigint, 'nor in a mode that was never played');
SELECT create_character('late');
SELECT is(balance('late', 'stamina'), 10::bigint, 'a character from after the event has none of it');
SELECT unlock_mode('late', 'vampire');
SELECT switch_mode('late', 'vampire');
SELECT is(balance('late', 'stamina'), 10::bigint, 'in any mode');
SELECT is(wallet_of('never'), '{"stamina": 100}', 'the view of balances has the energy that is due');
BEGIN;
SELECT set_config(name, '0', true)
FROM unnest('{parallel_setup_cost, parallel_tuple_cost, min_parallel_table_scan_size}'::text[]) name;
SET LOCAL parallel_leader_participation = off;
CREATE TABLE from_workers AS SELECT * FROM balances WHERE character_id = 'once';
COMMIT;
SELECT is((SELECT sum(amount) FROM from_workers), 3 * 100 + 1::numeric, 'in all three modes, also from parallel workers');
SELECT is((SELECT amount FROM resource_supply WHERE resource = 'stamina'), 110::numeric,
    'the supply has what the journal has');

-- An interval that changes
CALL set_bar('keys', 1, 86400, 30);
CALL empty_bar('slow', 'keys');
CALL advance('23 hours');
CALL set_bar('keys', 1, 3600, 30);
CALL advance('1 second');
SELECT is(balance('slow', 'keys'), 0::bigint, '23 hours of a day are not 23 refills of an hour');
SELECT is(next_refill('slow', 'keys'), '149 seconds', 'they are 23/24 of one');
CALL advance('29 minutes 59 seconds');
CALL set_bar('keys', 1, 86400, 30);
SELECT is(next_refill('slow', 'keys'), '13 hours', 'and 27.5 minutes of an hour are 11 hours of a day');

-- A bar that stops, and comes back
CALL advance('14 hours');
CALL change_rules($$UPDATE resources SET retired = true WHERE key = 'keys'$$);
CALL advance('10 days');
SELECT is(balance('slow', 'keys'), 2::bigint, 'retiring a bar keeps what was due, and adds no more');
CALL change_rules($$UPDATE resources SET retired = false WHERE key = 'keys'$$);
SELECT is(next_refill('slow', 'keys'), '23 hours', 'it comes back where it stopped');
CALL advance('24 hours');
CALL set_bar('keys', NULL, NULL, NULL);
CALL advance('10 days');
SELECT is(balance('slow', 'keys'), 3::bigint, 'so does one that ceases to refill');

-- A publish that reaches a server after its time, as on a shard
CALL set_bar('keys', 1, 86400, 30);
CALL empty_bar('remote', 'keys');
CALL advance('23 hours');
SELECT grant_resources('remote', '{"medal": 1}');
CALL advance('-1 second');
CALL set_bar('keys', 1, 3600, 30);
CALL advance('2 seconds');
SELECT is(next_refill('remote', 'keys'), '149 seconds', 'a late publish converts the interval too');

-- Release 0.2.0 stored when the interval in progress began, and nothing else.
CALL advance('3 hours');
CALL empty_bar('stored', 'keys');
SELECT jsonb_set(document, '{modes, base, counters}', jsonb_build_object('refill:keys',
    (document #>> '{modes, base, counters, refill:keys}')::bigint - 150 * 60 * 1000000::bigint)) AS document
FROM export_character('stored') document \gset
SELECT erase_character('stored'), import_character('stored', :'document');
SELECT results_eq($$SELECT balance('stored', 'keys'), next_refill('stored', 'keys'), balance('stored', 'stamina', 'vampire')$$,
    $$VALUES (2::bigint, interval '30 minutes', 10::bigint)$$, 'a clock of 0.2.0 keeps its meaning');

-- The cap on income, and the currency.  A squire earns 1 a second.
CALL enlist('idler', 100);
SELECT hire('idler', 'squire');
CALL advance('20 hours');
CALL change_rules('UPDATE settings SET income_cap_seconds = 3600');
SELECT is((adventure('idler')).income_due, 8 * 3600::bigint, 'a lower cap takes nothing that was due');
CALL advance('1 hour');
SELECT is((collect_income('idler')).income, 8 * 3600::bigint, 'and adds nothing while that is over it');
CALL advance('5 hours');
CALL change_rules('UPDATE settings SET income_cap_seconds = 28800');
CALL advance('10 seconds');
SELECT is((collect_income('idler')).income, 3610::bigint, 'a higher cap does not reach back');
CALL advance('100 seconds');
CALL change_rules($$UPDATE settings SET currency = 'medal'$$);
CALL advance('7 seconds');
SELECT collect_income('idler');
SELECT is((last_entry('idler')).income - '{stamina, keys}'::text[], '{"gold": 100, "medal": 7}',
    'income is paid in the currency of its time');
CALL change_rules($$UPDATE settings SET currency = 'gold';
    UPDATE enhancement_levels SET cost = '{"gold": 100}', chance = 1;
    UPDATE rarities SET reforge_cost = '{"gold": 100}'$$);

-- Everything that pays counts the income that is due.
CREATE FUNCTION pays_from_income(call text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    id text := md5(call);
    statement text := 'SELECT * FROM ' || replace(call, 'ME', quote_literal(id));
BEGIN
    CALL enlist(id, 100);
    PERFORM hire(id, 'squire'), grant_item(id, 'sword', 'blade', rarity => 'rare');
    CALL advance('99 seconds');
    RETURN NEXT alike(error_of(statement), 'RG00_: %', call || ' is refused with 99 due');
    CALL advance('1 second');
    RETURN NEXT is(balance(id, 'gold'), 0::bigint, 'the balance has none of it');
    RETURN NEXT lives_ok(statement, call || ' goes ahead with 100');
END
$$;
SELECT pays_from_income(call) FROM unnest(ARRAY[
    $$transact(ME, 'pay', '[{"spend": {"gold": 100}}]')$$,
    $$transact(ME, 'show', '[{"require": {"gold": 100}}]')$$,
    $$enhance_item(ME, 'blade')$$, $$reforge_item(ME, 'blade')$$, $$roll_loot(ME, 'herbs', cost => '{"gold": 100}')$$,
    $$spend_resources(ME, '{"gold": 100}')$$, $$transfer_resources(ME, 'idler', '{"gold": 100}')$$,
    $$send_parcel(ME, '{"gold": 100}', 'idler')$$]) call;

CALL enlist('quoted', 100);
SELECT hire('quoted', 'squire'), grant_item('quoted', 'sword', 'blade', rarity => 'rare');
CALL advance('60 seconds');
SELECT is((enhance_quote('quoted', 'blade')).missing, '{"gold": 40}', 'a quote for enhancing counts it');
SELECT is((reforge_quote('quoted', 'blade')).missing, '{"gold": 40}', 'and one for reforging');
CALL advance('140 seconds');
SELECT is((enhance_until('quoted', 'blade', 5)).attempts, 2, 'enhance_until() spends all of it');
CALL advance('100 seconds');
SELECT is((refund('quoted', 2, 'A test')).taken, '{"gold": 100}', 'a refund takes from it');

-- The day of the challenges
SET game_rules.test_clock = '2031-01-05 01:00+00';
CALL enlist('busy', 100);
CALL enlist('away', 100);
SELECT hire('busy', 'squire');
CREATE FUNCTION challenges_end(id text) RETURNS timestamptz
RETURN (SELECT min(details ->> 'ends_at')::timestamptz FROM options(id) WHERE kind = 'daily_challenge');
CALL advance('1 hour');
CALL change_rules($$UPDATE settings SET day_starts_at = '04:00'$$);
SELECT is(ARRAY[challenges_end('busy'), challenges_end('away')], '{2031-01-06 04:00+00, 2031-01-06 04:00+00}',
    'a day that has begun goes on when days start later, whether or not the player has acted in it');
CALL change_rules($$UPDATE settings SET day_starts_at = '00:00'$$);

-- When an action is available
SET game_rules.test_clock = '2031-01-10 02:00+00';
CALL change_rules($$INSERT INTO custom_actions (key, name, reward, max_uses, period, cooldown_seconds)
    VALUES ('daily', 'Daily', '{"medal": 1}', 1, 'day', 0), ('rest', 'Rest', '{"medal": 1}', 1, 'day', 600)$$);
SELECT perform_action('often', 'daily');
CALL change_rules($$UPDATE settings SET day_starts_at = '04:00'$$);
SELECT is(wait_for('often', 'daily'), '2031-01-11 04:00+00', 'a later start of the day is waited for in full');
UPDATE game_rules_draft.settings SET day_starts_at = '06:00';
SELECT publish_rules('Later still', '2031-01-11 00:00+00') AS later \gset
SELECT is(wait_for('often', 'daily'), '2031-01-11 06:00+00', 'so is one that is only scheduled');
SELECT cancel_rules(:later);
UPDATE game_rules_draft.custom_actions SET max_uses = 2 WHERE key = 'daily';
SELECT publish_rules('Twice', '2031-01-10 12:00+00') AS twice \gset
SELECT is(wait_for('often', 'daily'), '2031-01-10 12:00+00', 'a scheduled version can end the wait');
SELECT cancel_rules(:twice);
SET game_rules.test_clock = '2031-01-11 03:59:59+00';
SELECT is_refused($$perform_action('often', 'daily')$$, 'no_uses_left', 'the call is refused until that time');
CALL advance('1 second');
SELECT lives_ok($$SELECT perform_action('often', 'daily')$$, 'and taken at it');

-- A clock that ran ahead
CALL advance('365 days');
SELECT seq AS ahead FROM perform_action('slow', 'rest') \gset
CALL empty_bar('slow', 'keys');
CALL advance('-365 days');
SELECT repair_clock('slow');
SELECT is_refused($$perform_action('slow', 'rest')$$, 'no_uses_left', 'a use from the future counts as one of today');
SELECT refund('slow', :ahead, 'A test');
SELECT lives_ok($$SELECT perform_action('slow', 'rest')$$, 'and its refund gives back the use and the cooldown');
SELECT is(next_refill('slow', 'keys'), '1 hour', 'energy runs from the repair');

-- A time zone that the server has lost.  No publish takes one, so the version is put in by hand.
CALL enlist('zoned', 100);
SELECT hire('zoned', 'squire');
CALL empty_bar('zoned', 'stamina');
INSERT INTO game_rules_data.rule_versions (
    version, effective_at, scheduled, published_at, published_by, note, checksum, document)
SELECT (SELECT max(version) + 1 FROM rule_versions), clock_time(), false, clock_time(), '', '', 'lost zone',
    jsonb_set(jsonb_set(document, '{sheets, settings, 0, time_zone}', '"Gone/Away"'),
        '{sheets, modes}', (SELECT jsonb_agg(m || '{"gold_income": 3}') FROM jsonb_array_elements(document #> '{sheets, modes}') m))
FROM game_rules_data.rule_versions WHERE version = rules_version();
SELECT lives_ok($$SELECT spend_resources('once', '{"stamina": 1}')$$,
    'under a live version whose zone is gone, what needs no calendar goes on');
SELECT is(error_of($$SELECT perform_action('once', 'daily')$$),
    'RG012: this server does not know the game''s time zone "Gone/Away"', 'and the rest says why not');
CALL advance('3 minutes');
SELECT is_refused($$collect_income('zoned')$$, 'unknown_time_zone', 'income waits, as it counts towards a day');
SELECT lives_ok($$SELECT publish_rules('A good zone')$$, 'good rules can be published');
CALL advance('1 minute');
SELECT is(balance('zoned', 'stamina'), 4::bigint, 'after which its time refills');
SELECT export_character('zoned') AS document \gset
SELECT erase_character('zoned'), import_character('zoned', :'document');
SELECT is((collect_income('zoned')).income, 3 * 180 + 60::bigint, 'and is paid at its rate, also after an import');
UPDATE game_rules_draft.settings SET time_zone = 'Gone/Away';
SELECT is(ARRAY(SELECT column_name FROM validate_rules()), '{time_zone}', 'a publish still needs a known zone');

SELECT audit_is_clean();
SELECT * FROM finish();
