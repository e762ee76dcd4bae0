-- What the view resource_flows and the functions in functions/totals.sql are both built from.

CREATE OR REPLACE FUNCTION game_rules_data.entry_figures(
    wanted text, entry_action text, body bytea, entry_item_id text, counterparty_seq bigint)
RETURNS TABLE (
    measure text, key text, action text, subject text, item_id text, arrival bigint, detail jsonb,
    plus bigint, minus bigint)
LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20 ROWS 2 AS 'MODULE_PATHNAME', 'gr_entry_figures';
COMMENT ON FUNCTION game_rules_data.entry_figures IS
    'What one journal entry adds to a measure of the daily totals, or with NULL to all of them.';
CALL game_rules_data.expose('public', 'entry_figures');

CREATE OR REPLACE VIEW game_rules_data.pruned_journals AS
SELECT c.character_id, p.seq, c.summarized_seq, c.unsummarized_since,
    least((SELECT game_rules_data.view_clock()) - @RETRY_DAYS@ * interval '24 hours', c.last_entry_at, (
        SELECT j.recorded_at FROM game_rules_data.journal j
        WHERE j.character_id = c.character_id ORDER BY j.seq LIMIT 1)) AS until
FROM game_rules_data.characters c, LATERAL (
    SELECT k.seq FROM game_rules_data.checkpoints k WHERE k.character_id = c.character_id LIMIT 1) p;
COMMENT ON VIEW game_rules_data.pruned_journals IS
    'Each character''s last pruned entry, and a time that it was not later than.';

CREATE OR REPLACE VIEW game_rules_data.unrecorded_days AS
SELECT last_day - n AS day
FROM greatest(
        (SELECT max(day) FROM game_rules_data.daily_totals WHERE measure = 'unrecorded'),
        (SELECT (max(until) AT TIME ZONE 'UTC')::date FROM game_rules_data.pruned_journals
            WHERE unsummarized_since = '-infinity' AND seq > summarized_seq)) last_day,
    generate_series(0, last_day - least(last_day, (
        SELECT (min(published_at) AT TIME ZONE 'UTC')::date FROM game_rules_data.rule_versions))) n;
COMMENT ON VIEW game_rules_data.unrecorded_days IS
    'The days of which a version that kept no totals may have pruned entries.';

CREATE OR REPLACE VIEW game_rules_data.stock AS
SELECT character_id, mode, t.key COLLATE "C" AS resource, t.value AS amount
FROM (
    SELECT character_id, mode, wallet FROM game_rules_data.characters
    UNION ALL
    SELECT character_id, mode, tally FROM game_rules_data.books WHERE book = 'wallet'
    UNION ALL
    SELECT character_id, mode, resources FROM game_rules_data.parcels
) held, game_rules_data.tally_rows(held.wallet) t;
COMMENT ON VIEW game_rules_data.stock IS
    'The resources in each character''s wallets and parcels, as its last entries left them.';
