-- A plan that is played for real, with the same secret and clock, measures the same on every day.
-- The real player below follows docs/simulating.md, and acts only through run_batch().
\ir helpers.psql
\ir simulated_game.psql
SELECT no_plan();

CREATE TABLE made (player text, day integer, call text, seq bigint, offer text);
CREATE TABLE evenings (player text, day integer, measure text, key text, amount bigint);

CREATE FUNCTION game_time() RETURNS timestamptz RETURN current_setting('game_rules.test_clock')::timestamptz;
CREATE FUNCTION go_to(moment timestamptz) RETURNS text RETURN set_config('game_rules.test_clock', moment::text, false);

-- What a player could pass for the argument, in its default order, with all that a pick can ask of it.
CREATE FUNCTION choices(id text, call text, argument text) RETURNS TABLE (value jsonb, facts jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    active text := (SELECT mode FROM characters WHERE character_id = id);
BEGIN
    CASE
    WHEN argument IN ('item_id', 'item_ids') THEN RETURN QUERY
        SELECT to_jsonb(i.item_id), i.attributes || jsonb_build_object('template', i.template, 'rarity', i.rarity,
            'slot', i.slot, 'worn', i.equipped_slot IS NOT NULL, 'level', i.enhancement_level)
        FROM item_details(id) i
        JOIN game_rules_data.items s ON (s.character_id, s.mode, s.item_id) = (id, active, i.item_id)
        ORDER BY s.arrival;
    WHEN argument = 'track' THEN RETURN QUERY
        SELECT to_jsonb(track), '{}'::jsonb FROM tracks(id) ORDER BY track;
    WHEN argument = 'job_seq' THEN RETURN QUERY
        SELECT to_jsonb(job_seq), '{}'::jsonb FROM jobs(id);
    WHEN argument = 'parcel_seq' THEN RETURN QUERY
        SELECT to_jsonb(parcel_seq), '{}'::jsonb FROM parcels WHERE id IN (sender_id, to_character_id) AND mode = active
        UNION SELECT to_jsonb(parcel_seq), '{}' FROM auctions WHERE sender_id = id AND mode = active ORDER BY 1;
    WHEN argument = 'seq' THEN RETURN QUERY
        SELECT to_jsonb(m.seq), '{}'::jsonb FROM made m
        WHERE m.player = id AND m.call IN ('adjust_stat', 'set_stat') ORDER BY m.seq;
    WHEN argument = 'action' THEN RETURN QUERY
        SELECT to_jsonb(q.action), jsonb_build_object('category', a.category, 'seconds', q.seconds,
            'cost', (SELECT sum(c.value::bigint) FROM jsonb_each(q.cost) c))
        FROM action_quotes(id) q JOIN game_rules_draft.custom_actions a ON a.key = q.action
        WHERE q.eligible ORDER BY q.action;
    WHEN argument = 'offer' THEN RETURN QUERY
        SELECT to_jsonb(offer), jsonb_build_object('cost', price) FROM shop(id) WHERE price IS NOT NULL;
    ELSE RETURN QUERY
        SELECT to_jsonb(o.key), jsonb_build_object('seconds', o.seconds,
            'cost', (SELECT sum(c.value::bigint) FROM jsonb_each(o.cost) c))
        FROM options(id) WITH ORDINALITY o WHERE o.action = call AND o.eligible ORDER BY ordinality;
    END CASE;
END
$$;

-- The ways to make a call, as its arguments, the most wanted first.
CREATE FUNCTION candidates(id text, call jsonb) RETURNS jsonb[] LANGUAGE plpgsql AS $$
DECLARE
    arguments jsonb := call - '{times, days, pause, requires, requires_below}'::text[];
    argument text;
    pick jsonb;
    picked jsonb[];
BEGIN
    SELECT key, value INTO argument, pick FROM jsonb_each(arguments) WHERE jsonb_typeof(value) IN ('object', 'array')
        AND key NOT IN ('resources', 'cost', 'price', 'goods', 'gift', 'steps');
    IF argument IS NULL THEN
        RETURN ARRAY[arguments];
    ELSIF jsonb_typeof(pick) = 'array' THEN
        picked := ARRAY(SELECT jsonb_array_elements(pick));
    ELSE
        picked := ARRAY(
            SELECT c.value FROM choices(id, call ->> 'call', argument) WITH ORDINALITY c (value, facts, position),
                LATERAL (SELECT c.facts || jsonb_build_object('position', c.position)) f (facts)
            WHERE f.facts @> (pick - '{lowest, highest, every, below_level}'::text[])
                AND ((f.facts -> 'level') < (pick -> 'below_level')) IS NOT FALSE
            ORDER BY coalesce((f.facts ->> (pick ->> 'lowest'))::bigint, -(f.facts ->> (pick ->> 'highest'))::bigint, 0),
                c.position);
    END IF;
    IF argument = 'item_ids' THEN
        picked := ARRAY(SELECT to_jsonb(picked[:n]) FROM generate_series(1, cardinality(picked)) n);
    END IF;
    RETURN ARRAY(SELECT arguments || jsonb_build_object(argument, value) FROM unnest(picked) value);
END
$$;

CREATE FUNCTION is_wanted(id text, call jsonb) RETURNS boolean
RETURN CASE WHEN call ?| '{requires, requires_below}' THEN (
    SELECT NOT EXISTS (SELECT FROM jsonb_each(call -> 'requires') WHERE coalesce(held -> key, '0') < value)
        AND NOT EXISTS (SELECT FROM jsonb_each(call -> 'requires_below') WHERE coalesce(held -> key, '0') >= value)
    FROM (SELECT character_state(id) -> 'balances' || to_jsonb(experience(id))) s (held)) ELSE true END;

-- Make the first that is not refused.  Returns whether there was one.
CREATE FUNCTION try_in_turn(id text, day integer, ways jsonb[]) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    way jsonb;
    seq bigint;
BEGIN
    FOREACH way IN ARRAY ways LOOP
        -- A simulated player is alone in its game, and so has all once keys to itself.
        way := replace(way::text, '"once": "', '"once": "' || id)::jsonb || CASE
            WHEN way ->> 'call' = 'award_kill' THEN jsonb_build_object('character_ids', ARRAY[id])
            WHEN way ->> 'call' IN ('claim_parcel', 'decline_parcel')
                THEN jsonb_build_object('character_id', id, 'sender_id', NULL)
            ELSE jsonb_build_object('character_id', id) END;
        SELECT changed -> id ->> 'last_seq' INTO seq
        FROM run_batch(jsonb_build_array(way || jsonb_build_object('request_id', gen_random_uuid())));
        CONTINUE WHEN seq IS NULL;
        INSERT INTO made VALUES (id, day, way ->> 'call', seq, (
            SELECT value FROM jsonb_each_text(way) WHERE key IN
                ('offer', 'adventurer', 'upgrade', 'boss', 'recipe', 'quest', 'area', 'achievement', 'challenge')));
        RETURN true;
    END LOOP;
    RETURN false;
END
$$;

CREATE PROCEDURE play_calls(id text, day integer, calls jsonb, until timestamptz) LANGUAGE plpgsql AS $$
DECLARE
    call jsonb;
    fixed jsonb;
BEGIN
    FOR call IN SELECT jsonb_array_elements(calls) LOOP
        CONTINUE WHEN NOT call -> 'days' @> to_jsonb(day) OR NOT is_wanted(id, call);
        FOREACH fixed IN ARRAY CASE WHEN call @? '$.*.every' THEN candidates(id, call) ELSE '{NULL}' END LOOP
            FOR i IN 1 .. coalesce((call ->> 'times')::integer, 1) LOOP
                EXIT WHEN game_time() >= until OR (fixed IS NULL AND i > 1 AND NOT is_wanted(id, call));
                EXIT WHEN NOT try_in_turn(id, day, CASE WHEN fixed IS NULL THEN candidates(id, call) ELSE ARRAY[fixed] END);
                PERFORM go_to(game_time() + coalesce((call ->> 'pause')::integer, 0) * interval '1 second');
            END LOOP;
        END LOOP;
    END LOOP;
END
$$;

-- With the income that waits to be collected
CREATE FUNCTION funds(id text, OUT balances jsonb) LANGUAGE plpgsql AS $$
BEGIN
    balances := character_state(id) -> 'balances';
    PERFORM collect_income(id);
    balances := character_state(id) -> 'balances';
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' OR SQLSTATE 'RG005' THEN
    RETURN;
END
$$;

CREATE FUNCTION holdings(id text) RETURNS TABLE (measure text, key text, amount bigint) LANGUAGE sql AS $$
    SELECT 'balance', key, value::bigint FROM jsonb_each(funds(id))
    UNION ALL SELECT 'level', '', level FROM experience(id)
    UNION ALL SELECT 'track_level', track, level FROM tracks(id) WHERE track <> 'level'
    UNION ALL SELECT 'items', template, count(*) FROM inventory(id) GROUP BY template
    UNION ALL SELECT 'item_level', name, enhancement_level
    FROM inventory(id), unnest(ARRAY[item_id, 'worn/' || equipped_slot]) name
    WHERE name LIKE 'worn/%' OR name IN ('plate', 'pike', 'buckler')
$$;

CREATE PROCEDURE play_for_real(plan jsonb, id text, days integer) LANGUAGE plpgsql AS $$
DECLARE
    times timestamptz[]; -- of the day's sessions, and of its end
BEGIN
    FOR day IN 1 .. days LOOP
        times := ARRAY(
            SELECT ((plan ->> 'starts_on')::date + day - 1 + (t::time <= '04:00')::integer + t::time)
                AT TIME ZONE 'Europe/Berlin'
            FROM jsonb_array_elements_text(plan -> 'sessions' || '"04:00"') t ORDER BY 1);
        IF day = 1 THEN
            PERFORM go_to(times[1]);
            PERFORM create_character(id);
            CALL play_calls(id, day, plan -> 'start', 'infinity');
        END IF;
        FOR session IN 1 .. cardinality(times) - 1 LOOP
            PERFORM go_to(greatest(game_time(), times[session]));
            CALL play_calls(id, day, plan -> 'play', times[session + 1]);
            COMMIT;
        END LOOP;
        PERFORM go_to(times[cardinality(times)] - interval '1 microsecond');
        INSERT INTO evenings SELECT id, day, * FROM holdings(id);
    END LOOP;
END
$$;

CALL play_for_real(whole_plan(), 'player 1', 6);
CALL play_for_real(whole_plan(), 'player 2', 6);

CREATE TABLE simulated AS
SELECT 'player ' || n AS player, day, measure, key, amount
FROM simulate_players(whole_plan(), export_rules()::jsonb, 2, 6, 7), unnest(amounts) WITH ORDINALITY a (amount, n)
WHERE amount <> 0;

SELECT bag_eq(
    format('SELECT * FROM simulated WHERE measure = %L', measure),
    format('SELECT * FROM evenings WHERE measure = %L AND amount <> 0', measure),
    format('each player has the same %s on each evening', measure))
FROM unnest('{balance, level, track_level, items, item_level}'::text[]) measure;

SELECT bag_eq($$SELECT player, day, key, amount FROM simulated WHERE measure = 'actions'$$, $$
    SELECT player, day, key, count(*)
    FROM made JOIN journal j ON (character_id, j.seq) = (player, made.seq), unnest(ARRAY[action, action || '/' || offer]) key
    WHERE key IS NOT NULL GROUP BY 1, 2, 3$$, 'and has taken the same actions');

SELECT bag_eq(
    format('SELECT day, key, sum(amount) FROM simulated WHERE measure = %L GROUP BY 1, 2', measure),
    format($$SELECT day - date '2030-03-27', key, sum(%1$I)
        FROM resource_flows, unnest(ARRAY[resource, resource || '/' || action]) key
        WHERE %1$I <> 0 GROUP BY 1, 2$$, measure),
    format('the %s are those of the daily totals', measure))
FROM unnest('{sources, sinks}'::text[]) measure;

-- The plan has to reach what it is meant to.
SELECT set_eq('SELECT call FROM made', $$
    SELECT proname::text FROM pg_proc JOIN game_rules_data.exposed ON name = proname
    WHERE pronamespace = 'game_rules'::regnamespace AND level = 'backend' AND 'request_id' = ANY (proargnames)
        AND proname NOT IN ('trade', 'transfer_item', 'transfer_resources', 'place_bid', 'settle_auction')$$,
    'every action that needs one character has succeeded in the plan');
SELECT set_has($$SELECT key FROM simulated WHERE measure IN ('sources', 'sinks', 'actions')$$,
    $$VALUES ('gold/income'), ('vigour/income'), ('tonic/custom:hunt'), ('elixir/expired'), ('confetti/expired'),
        ('hunts/expired'), ('gold/expired'), ('custom:toast'), ('custom:revel')$$,
    'income, energy, deadlines and dated actions have played a part');
SELECT is((SELECT count(DISTINCT cohort) FROM characters, cohorts_of(character_id)), 2::bigint, 'and both cohorts');
SELECT set_has($$SELECT book FROM game_rules_data.books WHERE game_rules_data.tally_value(tally, 'spread') > 0$$,
    $$VALUES ('draws'), ('uses'), ('parcels')$$, 'books have spread over pages');
SELECT cmp_ok(max(seq - reverses), '>', 400::bigint, 'a job was cancelled long after it was queued')
FROM journal WHERE action = 'cancel_job';
SELECT cmp_ok(min(seq), '>', 700::bigint, 'the players have acted often enough to leave garbage') FROM characters;

SELECT * FROM finish();
