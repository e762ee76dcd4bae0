-- Published odds.  To the functions in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules_data.list_odds(document jsonb, version integer)
RETURNS SETOF game_rules.odds LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds';
COMMENT ON FUNCTION game_rules_data.list_odds IS 'The odds that a rules document gives now.';

CREATE OR REPLACE FUNCTION game_rules_data.odds_at(document jsonb, version integer, as_of timestamptz)
RETURNS SETOF game_rules.odds LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds';
COMMENT ON FUNCTION game_rules_data.odds_at IS 'The odds that a rules document gives at that time.';

CREATE OR REPLACE FUNCTION game_rules_data.odds_csv_at(document jsonb, version integer, as_of timestamptz)
RETURNS text LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds_csv';
COMMENT ON FUNCTION game_rules_data.odds_csv_at IS 'odds_at() as CSV.';

CREATE OR REPLACE FUNCTION game_rules_data.odds_of_versions(versions integer[])
RETURNS SETOF game_rules.odds LANGUAGE sql STABLE AS $$
    SELECT o.* FROM game_rules_data.rule_versions v,
        game_rules_data.list_odds(v.document, v.version) o
    WHERE v.version = ANY (versions)
$$;
COMMENT ON FUNCTION game_rules_data.odds_of_versions IS 'The odds of each of these versions.';

CREATE OR REPLACE FUNCTION game_rules_data.version_as_of(
    as_of timestamptz, OUT version integer, OUT document jsonb)
LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    PERFORM game_rules_data.require_initialized();
    SELECT v.version, v.document INTO version, document FROM game_rules_data.rule_versions v
    WHERE v.cancelled_at IS NULL AND v.effective_at <= as_of ORDER BY v.version DESC LIMIT 1;
    IF NOT FOUND THEN
        PERFORM game_rules_data.refuse('no_such_version', 'no rules were live at %s{as_of}',
            'The first took effect at %s{effective_at}.', as_of,
            (game_rules_data.require_version(1)).effective_at);
    END IF;
END
$$;
COMMENT ON FUNCTION game_rules_data.version_as_of IS 'The version that was or will be live then.';

CREATE OR REPLACE FUNCTION game_rules.published_odds() RETURNS SETOF game_rules.odds
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds';
COMMENT ON FUNCTION game_rules.published_odds IS
    'The chance of every outcome that the live rules leave to a roll, with the modifiers that '
    'hold for everyone.';

CREATE OR REPLACE FUNCTION game_rules.odds_for(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.odds
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_odds_for';
COMMENT ON FUNCTION game_rules.odds_for IS 'published_odds() with this character''s modifiers.';

CREATE OR REPLACE FUNCTION game_rules.published_odds_csv() RETURNS text
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_odds_csv';
COMMENT ON FUNCTION game_rules.published_odds_csv IS 'published_odds() as a CSV file.';

-- Not for everyone, since a time to come shows what is scheduled.
CREATE OR REPLACE FUNCTION game_rules.odds_as_of(as_of timestamptz) RETURNS SETOF game_rules.odds
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT o.* FROM game_rules_data.version_as_of(as_of) v,
        game_rules_data.odds_at(v.document, v.version, as_of) o
$$;
COMMENT ON FUNCTION game_rules.odds_as_of IS 'published_odds() as it was, or will be, at that time.';

CREATE OR REPLACE FUNCTION game_rules.odds_csv_as_of(as_of timestamptz) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT game_rules_data.odds_csv_at(v.document, v.version, as_of)
    FROM game_rules_data.version_as_of(as_of) v
$$;
COMMENT ON FUNCTION game_rules.odds_csv_as_of IS 'odds_as_of() as a CSV file.';

CREATE OR REPLACE FUNCTION game_rules.draft_odds() RETURNS SETOF game_rules.odds
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.list_odds(
        game_rules_data.carry_forward(game_rules_data.draft_document()), NULL)
$$;
COMMENT ON FUNCTION game_rules.draft_odds IS 'The odds that publishing the draft would give.';

CALL game_rules_data.expose('public', 'published_odds', 'published_odds_csv');
CALL game_rules_data.expose('support', 'odds_for');
CALL game_rules_data.expose('designer', 'odds_as_of', 'odds_csv_as_of', 'draft_odds');
