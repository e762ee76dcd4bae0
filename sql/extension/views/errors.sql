CREATE OR REPLACE VIEW game_rules.error_codes (sqlstate, name, http_status, retryable, description) AS
VALUES
    ('RG001', 'not_initialized', 503, false,
        'The game has no published rules yet, or the extension needs its update.'),
    ('RG002', 'invalid_argument', 400, false, 'An argument is missing, malformed or not allowed.'),
    ('RG003', 'not_found', 404, false, 'A character, item, entry or key does not exist.'),
    ('RG004', 'insufficient_resources', 422, false, 'The character cannot pay.'),
    ('RG005', 'not_eligible', 422, false, 'The rules, a lock or an operator forbid it.'),
    ('RG006', 'max_level', 409, false, 'There is no higher level.'),
    ('RG007', 'stale_state', 409, false, 'What the caller expected has changed since.'),
    ('RG008', 'request_conflict', 409, false, 'The request id was used for another call.'),
    ('RG009', 'mode_locked', 403, false, 'The character has not unlocked the mode.'),
    ('RG010', 'out_of_range', 422, false, 'A number would not fit.'),
    ('RG011', 'undo_expired', 410, false, 'The time for an undo has passed.'),
    ('RG012', 'invalid_rules', 422, false, 'An import or a publish was refused.'),
    ('RG013', 'limit_exceeded', 413, false, 'A size or a count is past its stated limit.'),
    ('RG014', 'already_done', 409, false, 'It can happen only once, and has.'),
    ('40001', 'serialization_failure', 503, true, 'A concurrent transaction came first.'),
    ('40P01', 'deadlock_detected', 503, true, 'Two transactions waited for each other.'),
    ('08006', 'connection_failure', 503, true,
        'A router cannot reach a shard. The call may have been carried out.');
COMMENT ON VIEW game_rules.error_codes IS
    'Every error that a caller should expect, its HTTP status, and whether to retry.';

CREATE OR REPLACE FUNCTION game_rules_data.declared_reasons()
RETURNS TABLE (reason text, sqlstate text, description text)
LANGUAGE c STABLE PARALLEL SAFE ROWS 100 AS 'MODULE_PATHNAME', 'gr_declared_reasons';
COMMENT ON FUNCTION game_rules_data.declared_reasons IS 'The reasons that the library declares.';

CREATE OR REPLACE VIEW game_rules.refusal_reasons AS SELECT * FROM game_rules_data.declared_reasons();
COMMENT ON VIEW game_rules.refusal_reasons IS
    'Every cause for which a call is refused. An error has its reason as its constraint name.';

CALL game_rules_data.expose('public', 'error_codes', 'refusal_reasons', 'declared_reasons');
