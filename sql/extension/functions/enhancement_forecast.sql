-- What a climb up a ladder takes.  To the function in C, a null document means the live rules.

CREATE OR REPLACE FUNCTION game_rules_data.forecast_climb(
    document jsonb, from_level integer, to_level integer, ladder text, protect boolean)
RETURNS SETOF game_rules.forecast LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_climb IS 'A forecast under a rules document.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_forecast(
    from_level integer, to_level integer, ladder text DEFAULT NULL, protect boolean DEFAULT NULL,
    draft boolean DEFAULT NULL)
RETURNS SETOF game_rules.forecast
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_climb(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        from_level, to_level, ladder, protect)
$$;
COMMENT ON FUNCTION game_rules.enhancement_forecast IS
    'The mean and percentiles of the attempts and the cost between two levels of a ladder, under '
    'the live rules or the draft, without modifiers.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_climb_with(
    document jsonb, from_level integer, to_level integer, method text, ladder text, protect boolean)
RETURNS SETOF game_rules.forecast LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_climb_with IS 'forecast_climb() by a method.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_forecast_with(
    from_level integer, to_level integer, method text, ladder text DEFAULT NULL,
    protect boolean DEFAULT NULL, draft boolean DEFAULT NULL)
RETURNS SETOF game_rules.forecast
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_climb_with(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        from_level, to_level, method, ladder, protect)
$$;
COMMENT ON FUNCTION game_rules.enhancement_forecast_with IS
    'enhancement_forecast() for a player who uses this method at every level that offers it.';

CREATE OR REPLACE FUNCTION game_rules_data.forecast_climb_under(
    document jsonb, from_level integer, to_level integer, modifiers text[], method text, ladder text,
    protect boolean)
RETURNS SETOF game_rules.forecast LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_forecast';
COMMENT ON FUNCTION game_rules_data.forecast_climb_under IS 'forecast_climb_with() with modifiers.';

CREATE OR REPLACE FUNCTION game_rules.enhancement_forecast_under(
    from_level integer, to_level integer, modifiers text[], method text DEFAULT NULL,
    ladder text DEFAULT NULL, protect boolean DEFAULT NULL, draft boolean DEFAULT NULL)
RETURNS SETOF game_rules.forecast
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.forecast_climb_under(
        CASE WHEN draft THEN game_rules_data.carry_forward(game_rules_data.draft_document()) END,
        from_level, to_level, modifiers, method, ladder, protect)
$$;
COMMENT ON FUNCTION game_rules.enhancement_forecast_under IS
    'enhancement_forecast() for a player who has these modifiers throughout, whatever their conditions.';

CALL game_rules_data.expose(
    'designer', 'enhancement_forecast', 'enhancement_forecast_with', 'enhancement_forecast_under');
