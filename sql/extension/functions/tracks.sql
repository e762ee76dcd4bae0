-- Tracks and their milestones.

CREATE OR REPLACE FUNCTION game_rules.tracks(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.track
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_tracks';
COMMENT ON FUNCTION game_rules.tracks IS
    'Where a character is on each track.';

CREATE OR REPLACE FUNCTION game_rules.milestones_of(
    character_id text, track text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.milestone
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_milestones_of';
COMMENT ON FUNCTION game_rules.milestones_of IS
    'Each milestone of a track, with its reward and its state for a character.';

CREATE OR REPLACE FUNCTION game_rules.claim_milestones(
    character_id text, track text,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.milestones_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_claim_milestones';
COMMENT ON FUNCTION game_rules.claim_milestones IS
    'Pays every milestone of a track that is reached, allowed and unclaimed.';

CREATE OR REPLACE FUNCTION game_rules.track_level(track text, amount bigint)
RETURNS integer
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED
AS 'MODULE_PATHNAME', 'gr_track_level';
COMMENT ON FUNCTION game_rules.track_level IS 'The level that an amount reaches on a track, or 0.';

CALL game_rules_data.expose('public', 'track_level');
CALL game_rules_data.expose('support', 'tracks', 'milestones_of');
