-- Actions that take time.  perform_action() queues them.

CREATE OR REPLACE FUNCTION game_rules.jobs(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.job
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_jobs';
COMMENT ON FUNCTION game_rules.jobs IS
    'A character''s jobs that have not been collected, oldest first.';

CREATE OR REPLACE FUNCTION game_rules.queues(character_id text, mode text DEFAULT NULL)
RETURNS SETOF game_rules.queue
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_queues';
COMMENT ON FUNCTION game_rules.queues IS 'How many jobs each queue can take for a character, and has.';

CREATE OR REPLACE FUNCTION game_rules.collect_jobs(
    character_id text, queue text DEFAULT NULL,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.collect_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_collect_jobs';
COMMENT ON FUNCTION game_rules.collect_jobs IS
    'Gives what every finished job gives, or those of one queue, oldest first. Any that would take '
    'the call past its limits stay for the next. It fails if none has finished.';

CREATE OR REPLACE FUNCTION game_rules.rush_job(
    character_id text, job_seq bigint, seconds bigint DEFAULT @LEFT_OUT_INT@,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.rush_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_rush_job';
COMMENT ON FUNCTION game_rules.rush_job IS
    'Pays to shorten a running job by so many seconds, or else to its end.';

CREATE OR REPLACE FUNCTION game_rules.cancel_job(
    character_id text, job_seq bigint,
    reason text DEFAULT NULL, request_id text DEFAULT NULL, mode text DEFAULT NULL)
RETURNS game_rules.cancel_result
LANGUAGE c SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_cancel_job';
COMMENT ON FUNCTION game_rules.cancel_job IS
    'Ends a job that has not finished, and gives back its price and its use.';

CALL game_rules_data.expose('support', 'jobs', 'queues');
