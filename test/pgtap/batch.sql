-- run_batch(): its calls, its answers, and who may make them.  test/t/batch.pl holds it to the plain functions.
\ir live_game.psql

CALL sheet('resources', E'key,name,counts\ngold,Gold,\nore,Ore,\nminer,Miner,gained/ore');
CALL sheet('item_templates', E'key,name,armor\nplate,Plate,50');
CALL sheet('milestones', E'track,level,amount,reward,automatic\nminer,1,5,7 gold,true');
CALL publish();
CALL join_game('aria', 'bram');

CREATE FUNCTION gift(id text, request text, more jsonb DEFAULT '{}') RETURNS jsonb
RETURN jsonb_build_object('call', 'grant_resources', 'character_id', id, 'request_id', request,
    'resources', '{"gold": 1}'::jsonb) || more;

CREATE FUNCTION batch(VARIADIC calls jsonb[]) RETURNS SETOF batch_result
LANGUAGE sql AS $$ SELECT * FROM run_batch(to_jsonb(calls)) $$;

CREATE FUNCTION reasons(VARIADIC calls jsonb[]) RETURNS text
RETURN (SELECT string_agg(coalesce(error ->> 'reason', 'done'), ' ' ORDER BY call_number) FROM batch(VARIADIC calls));

-- Answers

SELECT results_eq($$SELECT * FROM run_batch('[
    {"call": "spend_resources", "character_id": "aria", "resources": {"gold": "9000"}, "request_id": "a"},
    {"call": "spend_resources", "character_id": "aria", "resources": {"gold": 1100}, "request_id": "b"},
    {"call": "transfer_resources", "character_id": "aria", "to_character_id": "bram",
        "resources": {"gold": 1000}, "request_id": "b"}]')$$,
    $$VALUES
    (1, '{"balances": {"gold": 1000}, "seq": 2, "replayed": false}'::jsonb,
        '{"aria": {"mode": "main", "last_seq": 2, "level": 1, "balances": {"gold": 1000}, "items": {}, "events": []}}'::jsonb,
        NULL::jsonb),
    (2, NULL, NULL, '{"sqlstate": "RG004", "reason": "cannot_pay", "message": "character \"aria\" lacks 100 gold",
        "hint": "Nothing was taken. Try again when the character has enough.",
        "details": {"character_id": "aria", "missing": {"gold": 100}, "needed": {"gold": 1100}}}'),
    (3, '{"seq": 3, "replayed": false}',
        '{"aria": {"mode": "main", "last_seq": 3, "level": 1, "balances": {"gold": 0}, "items": {}, "events": []},
          "bram": {"mode": "main", "last_seq": 2, "level": 1, "balances": {"gold": 11000}, "items": {}, "events": []}}',
        NULL)$$,
    'each call sees the earlier ones, and a refused one uses up neither goods nor its request id');

SELECT is_empty($$SELECT * FROM run_batch('[]')$$, 'an empty batch has no rows');

SELECT each_row(concat_ws(E'\n',
    is(changed -> 'aria' -> 'events', '[{"event": "level_reached", "track": "miner", "level": 1},
    {"event": "milestone_paid", "track": "miner", "level": 1, "lane": "free", "times": 1}]', 'a track makes events'),
    is(changed -> 'aria' -> 'balances', '{"ore": 5, "miner": 5, "gold": 7}', 'and what it counts and pays has changed')))
FROM batch(gift('aria', 'ore', '{"resources": {"ore": 5}}'));

SELECT each_row(concat_ws(E'\n',
    is(jsonb_path_query_array(result, '$[*].character_id'), '["bram", "aria"]', 'a party has a result for each'),
    is(changed #> '{bram, events}', '[{"event": "level_reached", "track": "level", "level": 3}]', 'a level is an event')))
FROM batch('{"call": "award_kill", "character_ids": ["bram", "aria"], "monster_level": 1, "xp": 400, "request_id": "kill"}');

CREATE TABLE calls (name, call) AS VALUES
    ('grant', '{"call": "grant_item", "character_id": "aria", "template": "plate", "item_id": "p", "request_id": "p1"}'::jsonb),
    ('give', '{"call": "transfer_item", "character_id": "aria", "to_character_id": "bram", "item_id": "p", "request_id": "p2"}');
CREATE FUNCTION call(of_name text) RETURNS jsonb RETURN (SELECT call FROM calls WHERE name = of_name);

SELECT results_eq($$SELECT result -> 'replayed', changed #> '{aria, items, p, seq}', changed #> '{aria, items, p}' = 'null',
        changed #>> '{bram, items, p, template}'
    FROM batch(call('grant'), call('give'), call('grant'), call('give'))$$,
    $$VALUES ('false'::jsonb, '6'::jsonb, false, NULL), ('false', NULL, true, 'plate'),
        ('true', NULL, true, NULL), ('true', NULL, true, 'plate')$$,
    'an item that has gone is null, and a replay shows how things are now');

SELECT each_row(is(result #>> '{balances, gold}', '9223372036854775807', 'amounts keep all 64 bits'))
FROM create_character('rich'), batch(gift('rich', 'all', '{"resources": {"gold": "9223372036854775807"}}'));

-- Requests

SELECT row_has(spend_resources('aria', '{"gold": 9000}', request_id => 'a'), '{"seq": 2, "replayed": true}',
    'a plain function replays a request of a batch');
SELECT FROM mail_gift('aria', '{"gold": 1}', '2030-02-01 09:00:00.25+09', request_id => 'mail');
SELECT each_row(is(result -> 'replayed', 'true', 'and a batch one of a plain function'))
FROM batch('{"call": "mail_gift", "character_id": "aria", "gift": {"gold": 1}, "request_id": "mail",
    "expires_at": "2030-02-01T00:00:00.25Z", "note": null}');
SELECT is(reasons(gift('aria', 'twice'), gift('aria', 'twice', '{"reason": "Another"}'), gift('bram', 'twice')),
    'done request_id_reused done', 'a request id is for one call of a character');

SELECT is(reasons(VARIADIC ARRAY(
    SELECT jsonb_build_object('call', 'transact', 'character_id', id, 'action', 'redeem', 'request_id', 'receipt',
        'steps', steps::jsonb)
    FROM (VALUES ('aria', '[{"once": "r"}, {"spend": {"gold": 99999}}]'), ('bram', '[{"once": "r"}]'),
        ('aria', '[{"once": "r"}]')) tries (id, steps))),
    'cannot_pay done key_used', 'a once key is used by the first call that succeeds');

-- A malformed call is refused alone.

SELECT each_row(is(reasons(gift('aria', 'before ' || n), call::jsonb, gift('aria', 'after ' || n)),
    format('done %s done', reason), format('%s: %s', reason, left(call::jsonb::text, 150))))
FROM (SELECT row_number() OVER (), * FROM (
    SELECT 'invalid_argument', unnest(ARRAY['null', '7', '[]', '{}', '{"call": 1}'])
    UNION ALL
    SELECT 'no_such_action', gift('aria', 'x', jsonb_build_object('call', name))::text
    FROM unnest(ARRAY['', 'nothing', 'balance', 'create_character', 'refund', 'freeze_character', 'run_batch',
        'game_rules.buy', 'GRANT_RESOURCES', repeat('x', 100)]) name
    UNION ALL
    SELECT 'missing_argument', (gift('aria', 'x') - name)::text FROM unnest('{request_id, character_id, resources}'::text[]) name
    UNION ALL
    SELECT reason, gift('aria', 'x', more::jsonb)::text FROM (VALUES
        ('missing_argument', '{"request_id": null}'), ('missing_argument', '{"expected_cost": null}'),
        ('invalid_argument', '{"request_id": ""}'), ('invalid_argument', '{"character_id": 7}'),
        ('invalid_argument', '{"resource": "gold"}'), ('invalid_argument', '{"expected_last_seq": 1.5}'),
        ('invalid_argument', '{"expected_last_seq": "1e3"}'), ('invalid_argument', '{"expected_modifiers": [1]}'),
        ('out_of_range', '{"expected_last_seq": "9223372036854775808"}'),
        ('no_such_character', '{"character_id": "nobody"}')) damage (reason, more)
    UNION ALL
    SELECT 'invalid_argument', jsonb_build_object('call', 'mail_gift', 'character_id', 'aria', 'request_id', 'x',
        'gift', '{"gold": 1}'::jsonb, 'expires_at', time)::text
    FROM unnest('{tomorrow, 2030-02-01, 2030-02-01T10:00, 2030-02-30T10:00Z, 2030-02-01T10:00+99,
        2030-02-01T10:00 Mars/Olympus, 2030-02-01T10:00:1.2.3Z, 01-02-2030T10:00Z}'::text[]) time
    UNION ALL
    VALUES ('out_of_range', '{"call": "set_experience", "character_id": "aria", "level": 2147483648, "request_id": "x"}'),
        ('missing_argument', '{"call": "transact", "character_id": "aria", "action": "a", "steps": [{"once": "n"}],
            "rules_version": null, "request_id": "x"}')) cases) numbered (n, reason, call);

SELECT is_refused($$run_batch(NULL)$$, 'missing_argument', 'a batch needs calls');
SELECT is_refused($$run_batch(gift('aria', 'x'))$$, 'invalid_argument', 'in an array');
SELECT is_refused($$batch(VARIADIC array_fill(gift('aria', 'x'), '{1001}'))$$, 'limit_exceeded', 'of at most 1,000');

-- No call is a subtransaction, which would have a transaction id of its own.

SELECT count(create_character(id)) AS created FROM unnest(numbered_ids('n', 100)) id \gset
BEGIN;
SELECT is(count(result), 500::bigint, 'half of 1,000 calls are refused') FROM batch(VARIADIC ARRAY(
    SELECT gift('n' || n % 100 + 1, 'r' || n, CASE WHEN n > 250 AND n <= 750 THEN '{"call": "spend_resources",
        "resources": {"ore": 1}}' ELSE '{}' END::jsonb) FROM generate_series(1, 1000) n));
SELECT results_eq($$SELECT DISTINCT xmin::text FROM game_rules_data.journal WHERE character_id LIKE 'n%'$$,
    'SELECT pg_current_xact_id()::xid::text', 'and the others are written by the transaction itself');
COMMIT;

-- A trigger looks at the memory during the first and the last call.  Those between make items, and are refused.

CREATE TABLE memory (bytes numeric);
CREATE FUNCTION note_memory() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO public.memory SELECT sum(used_bytes) FROM pg_backend_memory_contexts;
    RETURN NEW;
END
$$;
CREATE TRIGGER note_memory BEFORE INSERT ON game_rules_data.once_keys FOR EACH ROW EXECUTE FUNCTION note_memory();
SELECT is(count(result), 2::bigint, 'all but two calls are refused') FROM batch(VARIADIC ARRAY(
    SELECT jsonb_build_object('call', 'transact', 'character_id', 'aria', 'action', 'a', 'request_id', 'm' || n, 'steps',
        jsonb_build_array(jsonb_build_object('once', 'm' || n), '{"grant": {"items": [{"template": "plate"}]}}'::jsonb)
            || CASE WHEN n IN (1, 500) THEN '[]' ELSE '{"spend": {"ore": 1000}}' END::jsonb)
    FROM generate_series(1, 500) n));
SELECT cmp_ok(max(bytes) - min(bytes), '<', 500 * 1024.0, 'and each keeps no more than its answer') FROM memory;
DROP TRIGGER note_memory ON game_rules_data.once_keys;

-- Rights

CREATE ROLE batch_backend;
CREATE ROLE batch_support;
CREATE ROLE batch_stranger;
SELECT grant_access('batch_backend', 'backend'), grant_access('batch_support', 'support');
REVOKE EXECUTE ON FUNCTION grant_item FROM batch_backend;
CREATE FUNCTION as_backend(VARIADIC calls jsonb[]) RETURNS text SECURITY DEFINER RETURN reasons(VARIADIC calls);
ALTER FUNCTION as_backend OWNER TO batch_backend;
GRANT SELECT ON calls TO PUBLIC;

SELECT is(as_backend(gift('aria', 'owner'), call('grant')), 'done not_permitted',
    'within a SECURITY DEFINER function, the rights are those of its owner');

SET ROLE batch_backend;
SELECT is(reasons(gift('aria', 'mine'), call('grant'), gift('aria', 'x', '{"call": "freeze_character"}')),
    'done not_permitted no_such_action', 'a revoked function is refused alone, even for a replay');
SELECT each_row(is(error, '{"sqlstate": "42501", "reason": "not_permitted", "details": {"function": "grant_item"},
    "hint": "A call in a batch needs the same right as the function itself.",
    "message": "permission denied for function grant_item"}', 'as PostgreSQL would refuse it')) FROM batch(call('grant'));
SELECT results_eq($$SELECT current_user::text FROM batch(gift('aria', 'who'))$$, $$VALUES ('batch_backend' COLLATE "C")$$,
    'the caller is itself again afterwards');

SET ROLE batch_support;
SELECT throws_ok($$SELECT * FROM run_batch('[]')$$, '42501', NULL, 'support cannot run a batch');
RESET ROLE;
GRANT EXECUTE ON FUNCTION run_batch TO batch_support;
SET ROLE batch_support;
SELECT is(reasons(gift('aria', 'support')), 'not_permitted', 'and the right to run_batch() alone allows no call');
SET ROLE batch_stranger;
SELECT is(as_backend(gift('aria', 'lent')), 'done', 'a role with no level can be lent one by a function');
RESET ROLE;

SELECT disable_action('grant_resources');
SELECT is(reasons(gift('aria', 'off')), 'switched_off', 'a switch holds in a batch');
SELECT enable_action('grant_resources');

-- An operator's trigger runs within a statement, which no refusal can be caught across.
CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM game_rules.balance('nobody', 'gold');
    RETURN NEW;
END
$$;
CREATE TRIGGER meddle BEFORE INSERT ON game_rules_data.once_keys FOR EACH ROW EXECUTE FUNCTION meddle();
SELECT is_refused($$batch(gift('aria', 'undone'), '{"call": "transact", "character_id": "aria", "action": "a",
    "steps": [{"once": "t"}], "request_id": "t"}')$$, 'no_such_character', 'an error in a trigger fails the whole batch');
DROP TRIGGER meddle ON game_rules_data.once_keys;
SELECT is_refused($$balance('nobody', 'gold')$$, 'no_such_character', 'and leaves no catcher behind');

SELECT audit_is_clean();
SELECT * FROM finish();
