-- Waiting equals acting, and a publish changes nothing that was due, in a random history.
--
-- Characters come in twins that do the same things, but the busy one also makes harmless calls.
-- Only twins 1 and 2 play.  The others never act, and are created along the way.
\ir twins.psql

CREATE TABLE twins (number serial, idle text GENERATED ALWAYS AS ('idle' || number) STORED,
    busy text GENERATED ALWAYS AS ('busy' || number) STORED);

-- The quote of 'fortune' tells how much a character can pay, with the income that is due.
CALL change_rules($$
    INSERT INTO resources (key, name, refill_amount, refill_seconds, refill_up_to) VALUES
        ('bar_a', 'A', 1, 3600, 10), ('bar_b', 'B', 2, 86400, 30), ('bar_c', 'C', NULL, NULL, NULL);
    INSERT INTO custom_actions (key, name, cost, reward, max_uses, period, cooldown_seconds) VALUES
        ('fortune', 'Fortune', '{"gold": 1000000000000, "medal": 1000000000000}', '{}', NULL, 'ever', 0),
        ('login', 'Login', '{}', '{"renown": 1}', 1, 'day', 0),
        ('raid', 'Raid', '{}', '{"renown": 1}', 2, 'week', 7200);
    INSERT INTO modifiers (key, target, subject, factor, requires) VALUES
        ('capped', 'reward', 'gold', 1.5, '{"worn/cap": 1}'), ('banded', 'refill_up_to', 'bar_a', 2, '{"worn/band": 1}');
    UPDATE settings SET income_cap_seconds = 4 * 86400$$);

CREATE PROCEDURE add_twins() LANGUAGE sql AS $$
    WITH added AS (INSERT INTO twins DEFAULT VALUES RETURNING *)
    SELECT create_character(idle), create_character(busy), unlock_mode(busy, 'vampire') FROM added
$$;
CALL add_twins();
CALL add_twins();
CALL add_twins();

-- The sleeper never collects, and so meets the cap.
CALL enlist('sleeper');
SELECT hire('sleeper', 'squire');
SELECT unlock_mode(id, 'vampire'), start_adventuring(id, mode => m),
    grant_resources(id, '{"gold": 1000}', mode => m), hire(id, p || 'scout', 2, mode => m),
    grant_item(id, p || 'cap', 'cap', mode => m), equip_item(id, 'cap', mode => m),
    grant_item(id, p || 'band', 'band', mode => m), equip_item(id, 'band', mode => m),
    buy_upgrade(id, p || 'banner', mode => m)
FROM twins, unnest(ARRAY[idle, busy]) id, prefixes x (m, p) WHERE number <= 2 AND m <> 'goddess';

CREATE FUNCTION bars_of(id text) RETURNS TABLE (mode text, line wallet_line) LANGUAGE sql AS $$
    SELECT m, w FROM unnest('{base, vampire}'::text[]) m, wallet(id, m) w WHERE w.resource LIKE 'bar%'
$$;

-- All that a player sees of energy, income, limits and rentals.
CREATE FUNCTION seen_by(id text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_array(ARRAY(SELECT b FROM bars_of(id) b), ARRAY(
        SELECT (action, missing, remaining, available_at) FROM action_options(id)), ARRAY(
        SELECT (template, equipped_slot) FROM inventory(id) ORDER BY 1), ARRAY(
        SELECT (kind, expires_at, goods - 'items', jsonb_array_length(goods -> 'items')) FROM parcels
        WHERE sender_id = id ORDER BY parcel_seq))
$$;

-- A publish tops up a bar that it makes refill for the first time in a character's life.
CREATE TABLE begun (id text, bar text, PRIMARY KEY (id, bar));
CREATE PROCEDURE note_begun_bars() LANGUAGE sql AS $$
    INSERT INTO begun SELECT character_id, r ->> 'key'
    FROM characters, jsonb_path_query(export_rules(rules_version())::jsonb,
        '$.sheets.resources[*] ? (@.refill_up_to > 0 && !(@.retired == true))') r
    ON CONFLICT DO NOTHING
$$;

CREATE FUNCTION due_to_all() RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_object_agg(character_id, jsonb_build_array(
        ARRAY(SELECT balance(id, bar, m) FROM begun, unnest('{base, vampire}'::text[]) m
            WHERE id = character_id ORDER BY bar, m),
        (SELECT missing FROM action_options(character_id) WHERE action = 'fortune')))
    FROM characters
$$;

CREATE FUNCTION taken_at(id text, action text, moment timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('game_rules.test_clock', moment::text, false), perform_action(id, action);
    RAISE SQLSTATE 'TAKEN';
EXCEPTION
    WHEN SQLSTATE 'TAKEN' THEN RETURN true;
    WHEN SQLSTATE 'RG005' OR SQLSTATE 'RG014' THEN RETURN false;
END
$$;

CREATE PROCEDURE edit_draft() LANGUAGE plpgsql SET search_path = public, game_rules_draft AS $$
DECLARE
    bar text := one_of('bar_a'::text, 'bar_b', 'bar_c');
BEGIN
    EXECUTE format(one_of(
        'UPDATE resources SET refill_amount = %2$s, refill_seconds = %3$s, refill_up_to = %4$s WHERE key = %1$L'::text,
        'UPDATE resources SET refill_amount = %2$s, refill_seconds = %3$s, refill_up_to = %4$s WHERE key = %1$L',
        'UPDATE resources SET refill_seconds = %3$s WHERE refill_seconds > 0',
        'UPDATE resources SET refill_up_to = %4$s WHERE refill_seconds > 0',
        'UPDATE resources SET (refill_amount, refill_seconds, refill_up_to) = (NULL, NULL, NULL) WHERE key = %1$L',
        'UPDATE resources SET retired = NOT retired WHERE key = %1$L',
        'UPDATE modes SET gold_income = %2$s * 0.7',
        'UPDATE adventurers SET income = %2$s * 0.123457',
        'UPDATE upgrades SET income_multiplier = %2$s + 0.5',
        'UPDATE equipment_sets SET income_multiplier = %2$s + 0.5',
        $e$UPDATE item_templates SET min_level = %2$s WHERE slot = 'head'$e$,
        $e$UPDATE settings SET currency = CASE currency WHEN 'gold' THEN 'medal' ELSE 'gold' END$e$,
        'UPDATE settings SET income_cap_seconds = (3 + %2$s) * 86400',
        $e$UPDATE settings SET day_starts_at = make_time(%4$s %% 24, 0, 0)$e$,
        'UPDATE settings SET time_zone = %5$L',
        $e$UPDATE custom_actions SET max_uses = %2$s, period = %6$L WHERE key = 'raid'$e$,
        $e$UPDATE custom_actions SET cooldown_seconds = %3$s WHERE key = 'raid'$e$),
        bar, one_of(1, 2, 3), one_of(601, 3600, 9973, 86400), one_of(5, 10, 47, 300),
        one_of('UTC'::text, 'America/Los_Angeles', 'Asia/Tokyo'), one_of('day'::text, 'week', 'month'));
    UPDATE modifiers m SET retired = r.retired OR r.refill_seconds IS NULL
    FROM resources r WHERE m.key = 'banded' AND r.key = m.subject;
END
$$;

CREATE FUNCTION owe(id text, bundle jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    granted bigint := (grant_resources(id, bundle)).seq;
BEGIN
    PERFORM transact(id, 'spree', jsonb_build_array(jsonb_build_object('spend', jsonb_build_object(key, amount))))
    FROM jsonb_object_keys(bundle) key, balance(id, key) amount WHERE amount > 0;
    PERFORM claw_back(id, granted, 'A chargeback');
END
$$;

-- Rent two of a kind: one to wear, and one to list beside a coin.
CREATE FUNCTION rent(id text, template text, seconds integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    spec jsonb := jsonb_build_object('template', template, 'lasts_seconds', seconds);
    got jsonb := (transact(id, 'rent', jsonb_build_array(jsonb_build_object('grant',
        jsonb_build_object('renown', 1, 'items', ARRAY[spec, spec]))))).gained;
BEGIN
    PERFORM equip_item(id, got #>> '{items, 0, item_id}'), send_parcel(id,
        jsonb_build_object('renown', 1, 'items', ARRAY[got #> '{items, 1, item_id}']), price => '{"gold": 1}');
END
$$;

CREATE PROCEDURE play(step integer) LANGUAGE plpgsql AS $$
DECLARE
    pair twins := (SELECT t FROM twins t WHERE number = (SELECT one_of(1, 2)));
    call text := format(one_of(
        $c$SELECT spend_resources(%%1$L, jsonb_build_object(%1$L, balance(%%1$L, %1$L)))$c$::text,
        $c$SELECT spend_resources(%%1$L, '{"%1$s": 3}')$c$,
        $c$SELECT grant_resources(%%1$L, '{"%1$s": 4}')$c$,
        $c$SELECT collect_income(%%1$L), owe(%%1$L, '{"%1$s": 25, "medal": 9000}')$c$,
        'SELECT switch_mode(%%L, %2$L)', 'SELECT rent(%%L, %3$L, %4$s)', 'SELECT rent(%%L, %3$L, %4$s)',
        $c$SELECT perform_action(%%L, 'login')$c$, $c$SELECT perform_action(%%L, 'raid')$c$),
        one_of('bar_a'::text, 'bar_b', 'bar_c'), one_of('base'::text, 'vampire'),
        one_of('cap'::text, 'band', 'v_cap', 'v_band'), one_of(601, 9973, 86400));
BEGIN
    INSERT INTO checks VALUES (step, 'twins are refused alike',
        to_jsonb(left(error_of(format(call, pair.idle)), 5)), to_jsonb(left(error_of(format(call, pair.busy)), 5)));
END
$$;

DO $$
DECLARE
    before jsonb;
    collected timestamptz := clock_time();
BEGIN
    FOR step IN 1..160 LOOP
        CALL advance(interval '1 microsecond' + random() ^ 2 * interval '9 hours');

        -- The cap is the one thing that may cost the idle twin anything.
        IF clock_time() > collected + interval '3 days' THEN
            PERFORM collect_income(idle) FROM twins WHERE number <= 2;
            collected := clock_time();
        END IF;
        PERFORM collect_income(busy) FROM twins WHERE number <= 2;
        PERFORM grant_resources(busy, '{"aether": 1}', mode => one_of('base'::text, 'vampire')) FROM twins;
        IF random() < 0.7 THEN
            CALL play(step);
        END IF;

        IF random() < 0.6 THEN
            CALL note_begun_bars();
            before := due_to_all();
            INSERT INTO done VALUES (change_versions());
            INSERT INTO checks VALUES (step, 'a publish changes nothing that is due', due_to_all(), before);
        END IF;
        IF step % 50 = 0 THEN
            CALL add_twins();
        END IF;

        INSERT INTO checks SELECT step, 'waiting equals acting', seen_by(idle), seen_by(busy) FROM twins;
        INSERT INTO checks SELECT step, 'the view agrees with wallet()',
            (SELECT jsonb_object_agg(mode || resource, amount) FROM balances
                WHERE character_id = idle AND resource LIKE 'bar%' AND mode <> 'goddess'),
            (SELECT jsonb_object_agg(mode || (line).resource, (line).amount) FROM bars_of(idle)
                WHERE (line).amount > 0)
        FROM twins WHERE number = 1 + step % 3;
        INSERT INTO checks SELECT step, 'a call is taken from available_at on', to_jsonb(ARRAY[
            taken_at(idle, action, available_at - interval '1 microsecond'),
            taken_at(idle, action, available_at)]), '[false, true]'
        FROM twins, action_options(idle) WHERE number <= 2 AND available_at IS NOT NULL;
        COMMIT;
    END LOOP;
END
$$;

SELECT * FROM verdicts(:seed);
SELECT is((SELECT count(DISTINCT property) FROM checks), 5::bigint, 'every property was tried');
SELECT set_eq('TABLE done', '{publish, schedule, cancel, revert}'::text[], 'and every way to change the rules');
SELECT isnt_empty($$SELECT FROM begun WHERE id = 'sleeper'$$, 'with bars to compare');
SELECT isnt_empty($$SELECT FROM resource_flows WHERE action = 'debt'$$, 'and debts to pay');
SELECT isnt_empty($$SELECT FROM journal, jsonb_array_elements(items) i
    WHERE i @> '{"expired": true}' AND i -> 'before' ? 'equipped_slot'$$, 'and worn items that expire');
SELECT audit_is_clean();
SELECT * FROM finish();
