-- What the views and the public functions are built from.

CREATE OR REPLACE PROCEDURE game_rules_data.expose(level text, VARIADIC names text[])
LANGUAGE sql AS $$
    INSERT INTO game_rules_data.exposed SELECT unnest(names), level
    ON CONFLICT (name) DO UPDATE SET level = excluded.level;
$$;
COMMENT ON PROCEDURE game_rules_data.expose IS
    'Declares the access level of functions and views. That of an action follows from its C.';

CREATE OR REPLACE FUNCTION game_rules_data.clock() RETURNS timestamptz
LANGUAGE c VOLATILE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_clock';
COMMENT ON FUNCTION game_rules_data.clock IS 'The wall clock, or game_rules.test_clock.';

CREATE OR REPLACE FUNCTION game_rules_data.view_clock() RETURNS timestamptz
LANGUAGE c STABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_clock';
COMMENT ON FUNCTION game_rules_data.view_clock IS
    'The same for a view, which reads it once by writing (SELECT view_clock()).';
CALL game_rules_data.expose('public', 'view_clock');

CREATE OR REPLACE FUNCTION game_rules_data.seal(secret bytea, key bytea, salt bytea) RETURNS bytea
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_seal';
COMMENT ON FUNCTION game_rules_data.seal IS 'Seals a secret, or opens a sealed one.';
CALL game_rules_data.expose('public', 'seal');

CREATE OR REPLACE VIEW game_rules_data.open_secrets AS
SELECT generation,
    game_rules_data.seal(secret, (SELECT key FROM game_rules_data.secret_seal), salt) AS secret,
    created_at, retired_at
FROM game_rules_data.secrets;
COMMENT ON VIEW game_rules_data.open_secrets IS 'The secrets as the draws use them.';

-- The message and the hint are formats, as in src/pg/refusal.h, with %s for a value of any type.
-- What follows a line break in the message's format is the detail.
CREATE OR REPLACE FUNCTION game_rules_data.refuse(
    reason text, message text, VARIADIC hint_and_values "any")
RETURNS void LANGUAGE c STABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_refuse';
COMMENT ON FUNCTION game_rules_data.refuse IS 'Raises the error of one of the refusal_reasons.';
CALL game_rules_data.expose('public', 'refuse'); -- a trigger runs it as whoever writes

CREATE OR REPLACE FUNCTION game_rules_data.require(value anyelement, name text) RETURNS void
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF value IS NULL THEN
        PERFORM game_rules_data.refuse('missing_argument', '%s{argument} must not be null',
            'Pass a value for %s.', name, name);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require IS 'Refuses a NULL argument.';

CREATE OR REPLACE FUNCTION game_rules_data.given(value anyelement, name text) RETURNS anyelement
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_given';
COMMENT ON FUNCTION game_rules_data.given IS
    'An optional argument that refuses NULL: its value, or NULL if it was left out.';

CREATE OR REPLACE FUNCTION game_rules_data.check_quota(count bigint, quota bigint, what text)
RETURNS void LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF count > quota THEN
        PERFORM game_rules_data.refuse('limit_exceeded', '%s{what}: %s{count} is past the limit of %s{limit}',
            'Stay within %s.', what, count, quota, quota);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.check_quota IS 'Refuses what is past a stated limit.';

CREATE OR REPLACE FUNCTION game_rules_data.batch_size(
    given integer, name text, standard integer, quota integer)
RETURNS integer LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF given < 1 THEN
        PERFORM game_rules_data.refuse('invalid_argument', '%s{argument} must be at least %s{least}, not %s{actual}',
            'Pass a whole number of 1 or more.', name, 1, given);
    END IF;
    PERFORM game_rules_data.check_quota(given, quota, name);
    RETURN coalesce(given, standard);
END
$$;
COMMENT ON FUNCTION game_rules_data.batch_size IS 'An optional count of things to do, checked.';

CREATE OR REPLACE FUNCTION game_rules_data.declared_actions()
RETURNS TABLE (action text, symbol text, level text, has_switch boolean)
LANGUAGE c STABLE ROWS 50 AS 'MODULE_PATHNAME', 'gr_declared_actions';
COMMENT ON FUNCTION game_rules_data.declared_actions IS
    'The actions that the library declares, each with the C symbol that its functions name.';

CREATE OR REPLACE FUNCTION game_rules_data.sheet_actions() RETURNS TABLE (action text, retired boolean)
LANGUAGE c STABLE ROWS 50 AS 'MODULE_PATHNAME', 'gr_sheet_actions';
COMMENT ON FUNCTION game_rules_data.sheet_actions IS 'Each row of custom_actions, as custom:NAME.';

CREATE OR REPLACE FUNCTION game_rules_data.is_trade(action text) RETURNS boolean
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_is_trade';
COMMENT ON FUNCTION game_rules_data.is_trade IS 'Whether an action only moves things between two.';

CREATE OR REPLACE FUNCTION game_rules_data.require_initialized() RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM game_rules_data.rule_versions) THEN
        PERFORM game_rules_data.refuse('not_initialized', 'game_rules is not initialized',
            CASE WHEN EXISTS (SELECT FROM game_rules_data.secrets)
                THEN 'Publish the first rules with game_rules.publish_rules().'
                ELSE 'Run SELECT game_rules.init() once.' END);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.require_initialized IS 'Refuses a call before the first rules.';

CREATE OR REPLACE FUNCTION game_rules_data.require_character(character_id text) RETURNS void
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_require_existing';
COMMENT ON FUNCTION game_rules_data.require_character IS
    'Refuses a character id exactly as the functions written in C do.';

CREATE OR REPLACE FUNCTION game_rules_data.resolve_mode(character_id text, item_id text, mode text)
RETURNS text LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_resolve_mode';
COMMENT ON FUNCTION game_rules_data.resolve_mode IS
    'Checks these arguments as the functions written in C do, and returns the mode that is meant.';

-- Nothing is published ahead of a pending version, so later numbers take effect later.
CREATE OR REPLACE FUNCTION game_rules_data.version_at(moment timestamptz) RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT coalesce(max(version), 0) FROM game_rules_data.rule_versions
    WHERE cancelled_at IS NULL AND (NOT scheduled OR effective_at <= moment)
$$;
COMMENT ON FUNCTION game_rules_data.version_at IS
    'The version that is live when the clock shows this; 0 before init().';

CREATE OR REPLACE FUNCTION game_rules_data.shipped_document() RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object('format', 1, 'sheets', jsonb_object_agg(sheet, rows))
    FROM game_rules_data.shipped_sheets
$$;
COMMENT ON FUNCTION game_rules_data.shipped_document IS 'The default rules as one document.';

-- A view runs its functions as its reader, so these stay open to all.  They see
-- only their arguments, and nobody can name them without access to this schema.

CREATE OR REPLACE FUNCTION game_rules_data.tally_value(tally bytea, key text) RETURNS bigint
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_tally_value';
COMMENT ON FUNCTION game_rules_data.tally_value IS 'One number of a packed tally, or NULL.';

CREATE OR REPLACE FUNCTION game_rules_data.tally_rows(tally bytea)
RETURNS TABLE (key text, value bigint)
LANGUAGE c IMMUTABLE PARALLEL SAFE ROWS 5 AS 'MODULE_PATHNAME', 'gr_tally_rows';
COMMENT ON FUNCTION game_rules_data.tally_rows IS 'A packed tally as rows.';

CREATE OR REPLACE FUNCTION game_rules_data.tally_json(tally bytea) RETURNS jsonb
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_tally_json';
COMMENT ON FUNCTION game_rules_data.tally_json IS 'A packed tally as an object.';

CREATE OR REPLACE FUNCTION game_rules_data.bonuses_json(bonuses bytea) RETURNS jsonb
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_bonuses_json';
COMMENT ON FUNCTION game_rules_data.bonuses_json IS 'Packed bonus properties as an array.';

CREATE OR REPLACE FUNCTION game_rules_data.entry_part(
    body bytea, part text, item_id text DEFAULT NULL)
RETURNS jsonb LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20 AS 'MODULE_PATHNAME', 'gr_entry_part';
COMMENT ON FUNCTION game_rules_data.entry_part IS 'One part of a journal entry''s packed body.';

CREATE OR REPLACE FUNCTION game_rules_data.entry_uuid(body bytea, name text) RETURNS text
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2 AS 'MODULE_PATHNAME', 'gr_entry_uuid';
COMMENT ON FUNCTION game_rules_data.entry_uuid IS
    'The item_id or the request_id of a journal entry, if its body has it as a UUID.';

CREATE OR REPLACE VIEW game_rules_data.entries AS
SELECT character_id, seq, recorded_at, rules_version, mode, action,
    coalesce(item_id, game_rules_data.entry_uuid(body, 'item_id')) AS item_id,
    coalesce(request_id, game_rules_data.entry_uuid(body, 'request_id')) AS request_id,
    counterparty, counterparty_seq, reverses, reason, operator, body
FROM game_rules_data.journal;
COMMENT ON VIEW game_rules_data.entries IS 'The journal, with every item_id and request_id as text.';

CALL game_rules_data.expose(
    'public', 'tally_value', 'tally_rows', 'tally_json', 'bonuses_json', 'entry_part', 'entry_uuid',
    'declared_actions', 'sheet_actions');
