CREATE OR REPLACE FUNCTION game_rules.switch_mode(
    character_id text, to_mode text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.switch_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_switch_mode';
COMMENT ON FUNCTION game_rules.switch_mode IS
    'Makes an unlocked mode the active one. The income of the mode that is left is settled, and '
    'pauses.';

CREATE OR REPLACE FUNCTION game_rules.unlock_mode(
    character_id text, mode text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL)
RETURNS game_rules.action_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_unlock_mode';
COMMENT ON FUNCTION game_rules.unlock_mode IS 'Opens a mode to a character without its apotheosis.';

CREATE OR REPLACE FUNCTION game_rules.modes(character_id text)
RETURNS SETOF game_rules.mode_access
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_modes';
COMMENT ON FUNCTION game_rules.modes IS
    'The modes, which of them a character has unlocked, and which is active.';

CREATE OR REPLACE FUNCTION game_rules.content(mode text, include_retired boolean DEFAULT NULL)
RETURNS SETOF game_rules.content_row
LANGUAGE c STABLE
AS 'MODULE_PATHNAME', 'gr_content';
COMMENT ON FUNCTION game_rules.content IS 'Everything that belongs to one mode.';

CREATE OR REPLACE FUNCTION game_rules.lifetime_records(character_id text)
RETURNS SETOF game_rules.lifetime_record
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_lifetime_records';
COMMENT ON FUNCTION game_rules.lifetime_records IS
    'What a character has done in each mode since starting to adventure there.';

CREATE OR REPLACE FUNCTION game_rules_data.with_array(object jsonb, key text, elements refcursor)
RETURNS jsonb LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'gr_with_array';
COMMENT ON FUNCTION game_rules_data.with_array IS
    'Reads and closes a cursor of objects, and adds them to an object as an array, in far less '
    'memory than jsonb_agg() and jsonb_set().';

CREATE OR REPLACE FUNCTION game_rules.mode_state(character_id text, mode text DEFAULT NULL)
RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    a constant game_rules.adventure_state := game_rules.adventure($1, $2);
    items refcursor;
BEGIN
    OPEN items NO SCROLL FOR SELECT to_jsonb(i) FROM game_rules.inventory($1, a.mode) i;
    RETURN game_rules_data.with_array(
        to_jsonb(a) || to_jsonb(game_rules.experience($1, a.mode)) || jsonb_build_object(
            'character_id', $1,
            'balances', (
                SELECT coalesce(jsonb_object_agg(w.resource, w.amount), '{}')
                FROM game_rules.wallet($1, a.mode) w WHERE w.amount <> 0),
            'records', (
                SELECT coalesce(jsonb_object_agg(r.metric, r.value), '{}')
                FROM game_rules.lifetime_records($1) r WHERE r.mode = a.mode),
            'stats', to_jsonb(ARRAY(SELECT s FROM game_rules.stats($1, a.mode) s)),
            'sheet', to_jsonb(ARRAY(SELECT s FROM game_rules.character_sheet($1, a.mode) s)),
            'options', to_jsonb(ARRAY(SELECT o FROM game_rules.options($1, a.mode) o)),
            'resets', to_jsonb(ARRAY(SELECT r FROM game_rules.reset_preview($1, a.mode) r))),
        'items', items);
END
$$;
COMMENT ON FUNCTION game_rules.mode_state IS
    'All that a character has and can do in one mode, as one document. It has the columns of '
    'adventure() and experience(), and balances, records, stats, sheet, items, options and resets.';

CALL game_rules_data.expose('support', 'modes', 'lifetime_records', 'mode_state');
CALL game_rules_data.expose('public', 'content');
