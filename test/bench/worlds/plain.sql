-- The same game in plain tables, copied from the extension's, and enhance_item()
-- in PL/pgSQL.  test/pgtap/bench_plpgsql.sql holds it to the extension's results.
--
-- It is meant to be hard to beat.  It has no foreign keys, its rules are
-- flattened for one lookup, and it leaves out what the default rules do not use:
-- pity, protection, harmful failures and scheduled versions.
CREATE EXTENSION pgcrypto;
CREATE SCHEMA plain;

CREATE TABLE plain.game (rules_version integer NOT NULL, secret bytea NOT NULL);
INSERT INTO plain.game
SELECT (SELECT max(version) FROM game_rules_data.rule_versions), secret
FROM game_rules_data.open_secrets WHERE retired_at IS NULL;

CREATE TABLE plain.steps (
    rules_version integer,
    template text COLLATE "C",
    from_level integer,
    chance numeric NOT NULL,
    favourable bigint NOT NULL,
    cost jsonb NOT NULL,
    resources text[] NOT NULL,
    amounts bigint[] NOT NULL,
    PRIMARY KEY (rules_version, template, from_level)
);
INSERT INTO plain.steps
SELECT g.rules_version, t.key, l.level - 1, trim_scale(l.chance), l.chance * 1e9, cost.bundle, c.*
FROM plain.game g, game_rules_draft.item_templates t, game_rules_draft.enhancement_levels l,
    game_rules.enhancement_cost(l.level) cost (bundle),
    LATERAL (SELECT array_agg(key), array_agg(value::bigint) FROM jsonb_each(cost.bundle)) c
WHERE t.damage + t.armor + t.evasion > 0;

CREATE TABLE plain.characters (
    seq bigint NOT NULL,
    frozen boolean NOT NULL,
    character_id text COLLATE "C" PRIMARY KEY,
    mode text COLLATE "C" NOT NULL
) WITH (fillfactor = 60);
INSERT INTO plain.characters SELECT seq, frozen, character_id, mode FROM game_rules.characters;

CREATE TABLE plain.balances (
    amount bigint NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C",
    resource text COLLATE "C",
    PRIMARY KEY (character_id, mode, resource)
) WITH (fillfactor = 60);
INSERT INTO plain.balances SELECT amount, character_id, mode, resource FROM game_rules.balances;

CREATE TABLE plain.items (
    arrival bigint NOT NULL,
    seq bigint NOT NULL,
    enhance_draws bigint NOT NULL,
    enhancement_level integer NOT NULL,
    locked boolean NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C",
    item_id text COLLATE "C",
    template text COLLATE "C" NOT NULL,
    rarity text COLLATE "C" NOT NULL,
    bonus_properties bytea,
    PRIMARY KEY (character_id, mode, item_id)
) WITH (fillfactor = 85);
INSERT INTO plain.items
SELECT arrival, seq, enhance_draws, enhancement_level, locked, character_id, mode, item_id,
    template, rarity, bonus_properties
FROM game_rules_data.items;

CREATE TABLE plain.journal (
    seq bigint,
    recorded_at timestamptz NOT NULL,
    attempt bigint,
    draw bigint,
    rules_version integer NOT NULL,
    old_level integer,
    new_level integer,
    expected_level integer,
    expected_version integer,
    character_id text COLLATE "C",
    mode text COLLATE "C" NOT NULL,
    action text COLLATE "C" NOT NULL,
    item_id text COLLATE "C",
    request_id text COLLATE "C",
    reason text,
    chance numeric,
    paid jsonb,
    PRIMARY KEY (character_id, seq)
);
CREATE UNIQUE INDEX ON plain.journal (character_id, request_id) WHERE request_id IS NOT NULL;
INSERT INTO plain.journal (
    character_id, seq, recorded_at, rules_version, mode, action, item_id, request_id)
SELECT character_id, seq, recorded_at, rules_version, mode, action, item_id, request_id
FROM game_rules.journal;

-- The extension's draw, from 0 to 999,999,999.
CREATE FUNCTION plain.draw(
    secret bytea, character_id text, mode text, arrival bigint, attempt bigint)
RETURNS bigint
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    excess CONSTANT bigint := 709551616;  -- 2^64 modulo 10^9
    subject text := 'item:' || arrival::text;
    block bigint := 0;
    digest text;
    word bigint;
BEGIN
    LOOP
        digest := encode(public.hmac(
            int8send(1)
            || int8send(octet_length(character_id)) || textsend(character_id)
            || int8send(octet_length(mode)) || textsend(mode)
            || int8send(octet_length(subject)) || textsend(subject)
            || (int8send(7) || 'enhance'::bytea) || int8send(attempt) || int8send(block),
            secret, 'sha256'), 'hex');

        -- A negative word stands for itself plus 2^64.  The highest would favour low draws.
        FOR start IN 1 .. 49 BY 16 LOOP
            word := ('x' || substr(digest, start, 16))::bit(64)::bigint;
            IF word >= 0 THEN
                RETURN word % 1000000000;
            ELSIF word < -excess THEN
                RETURN (word % 1000000000 + 1000000000 + excess) % 1000000000;
            END IF;
        END LOOP;
        block := block + 1;
    END LOOP;
END
$$;

CREATE FUNCTION plain.enhance_item(
    character_id text, item_id text, expected_level integer DEFAULT NULL,
    rules_version integer DEFAULT NULL, reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.enhance_result
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    player record;
    item record;
    first plain.journal;
    draw bigint;
    new_level integer;
    charged integer;
BEGIN
    IF character_id IS NULL OR item_id IS NULL OR request_id = '' THEN
        RAISE 'an id is null or empty' USING ERRCODE = 'RG002';
    END IF;

    -- Taking the lock by the update saves a statement, and only a replay has to undo it.
    UPDATE plain.characters c SET seq = c.seq + 1 WHERE c.character_id = character_id
    RETURNING c.seq, c.mode, c.frozen INTO player;
    IF NOT FOUND THEN
        RAISE 'character "%" does not exist', character_id USING ERRCODE = 'RG003';
    END IF;

    PERFORM FROM plain.journal j WHERE j.character_id = character_id AND j.request_id = request_id;
    IF FOUND THEN
        SELECT * INTO first
        FROM plain.journal j WHERE j.character_id = character_id AND j.request_id = request_id;
        IF (first.action, first.item_id, first.expected_level, first.expected_version, first.reason)
            IS DISTINCT FROM ('enhance_item', item_id, expected_level, rules_version, reason)
        THEN
            RAISE 'request id "%" was used for another call', request_id USING ERRCODE = 'RG008';
        END IF;
        UPDATE plain.characters c SET seq = c.seq - 1 WHERE c.character_id = character_id;
        RETURN (first.new_level > first.old_level, first.new_level, first.chance, first.paid,
            CASE WHEN first.new_level > first.old_level THEN 'enhanced' ELSE 'kept' END,
            first.seq, true)::game_rules.enhance_result;
    END IF;

    SELECT i.ctid, i.arrival, i.enhance_draws + 1 AS attempt, i.enhancement_level AS level,
        i.locked, g.rules_version, g.secret, s.chance, s.favourable, s.cost, s.resources, s.amounts
    INTO item
    FROM plain.items i CROSS JOIN plain.game g
    LEFT JOIN plain.steps s ON (s.rules_version, s.template, s.from_level)
        = (g.rules_version, i.template, i.enhancement_level)
    WHERE i.character_id = character_id AND i.mode = player.mode AND i.item_id = item_id;

    IF NOT FOUND THEN
        RAISE 'character "%" has no item "%"', character_id, item_id USING ERRCODE = 'RG003';
    ELSIF expected_level <> item.level OR rules_version <> item.rules_version THEN
        RAISE 'the level or the rules are not as expected' USING ERRCODE = 'RG007';
    ELSIF player.frozen OR item.locked OR (item.chance IS NULL AND item.level = 0) THEN
        RAISE 'item "%" cannot be enhanced', item_id USING ERRCODE = 'RG005';
    ELSIF item.chance IS NULL THEN
        RAISE 'item "%" is at the top level', item_id USING ERRCODE = 'RG006';
    END IF;

    UPDATE plain.balances b
    SET amount = b.amount - item.amounts[array_position(item.resources, b.resource)]
    WHERE b.character_id = character_id AND b.mode = player.mode
        AND b.resource = ANY (item.resources)
        AND b.amount >= item.amounts[array_position(item.resources, b.resource)];
    GET DIAGNOSTICS charged = ROW_COUNT;
    IF charged < cardinality(item.resources) THEN
        RAISE 'character "%" cannot pay %', character_id, item.cost USING ERRCODE = 'RG004';
    END IF;

    draw := plain.draw(item.secret, character_id, player.mode, item.arrival, item.attempt);
    new_level := item.level + (draw < item.favourable)::integer;

    UPDATE plain.items i
    SET enhancement_level = new_level, enhance_draws = item.attempt, seq = player.seq
    WHERE i.ctid = item.ctid;

    INSERT INTO plain.journal (
        character_id, seq, recorded_at, rules_version, mode, action, item_id, request_id,
        expected_level, expected_version, reason, paid, old_level, new_level, attempt, draw, chance)
    VALUES (character_id, player.seq, clock_timestamp(), item.rules_version, player.mode,
        'enhance_item', item_id, request_id, expected_level, rules_version, reason, item.cost,
        item.level, new_level, item.attempt, draw, item.chance);

    RETURN (new_level > item.level, new_level, item.chance, item.cost,
        CASE WHEN new_level > item.level THEN 'enhanced' ELSE 'kept' END,
        player.seq, false)::game_rules.enhance_result;
END
$$;
