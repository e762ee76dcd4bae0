-- Where each public function and view runs.
--
--   character   on the shard of its characters
--   any         on the first shard that answers
--   first       on shard 0, which holds the draft
--   all         on every shard at once
--   shared      on shard 0, whose change is then copied to the others
--   batch       in parts, each on the shard of its calls: see batch.sql
--   router      here, as a copy of shard 0's definition
--   refused     nowhere
--
-- Most need no line below.  What takes character_id or character_ids first goes by "character",
-- what is open to all by "any", and what only reads, for a designer, by "first".
--
-- A query gives the result.  Its table "answers" has the rows of the call, which is made only
-- if they are read, and its $1, $2... are the arguments.

CREATE OR REPLACE FUNCTION game_rules_router.campaign_query(name text, last_arguments text)
RETURNS text LANGUAGE sql IMMUTABLE AS $body$
    SELECT format($$
        WITH batches AS (
            SELECT b.* FROM game_rules_router.shards s, game_rules_remote.%I(s.shard, $1, $2,
                CASE WHEN $3 <> @LEFT_OUT_ARRAY@ THEN ARRAY(
                    SELECT id FROM unnest($3) id
                    WHERE id IS NULL OR game_rules_router.shard_of(id) = s.shard) ELSE $3 END,
                $4, $5, %s) b)
        SELECT sum(granted),
            (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM batches, jsonb_each(refused)),
            min(next_character_id COLLATE "C")
        FROM batches$$, name, last_arguments)
$body$;
COMMENT ON FUNCTION game_rules_router.campaign_query IS 'Gives each shard its part of a campaign.';

CREATE OR REPLACE VIEW game_rules_router.listed_routes (names, route, query, hint) AS
VALUES
    ('{init, init_empty, actions}'::text[], 'first', NULL, NULL),
    ('{reveal_secret}', 'first',
        'SELECT game_rules_router.retired_secret(0, game_rules_router.require_retired($1))', NULL),

    ('{run_batch}', 'batch', NULL, NULL),

    ('{publish_rules}', 'shared',
        'SELECT game_rules_router.publish_once(0, session_user, NULL, $1, $2)', NULL),
    ('{revert_rules}', 'shared', $$
        SELECT game_rules_router.publish_once(0, session_user, $1, $2, $3)
        FROM game_rules_data.require($1, 'version')$$, NULL),
    ('{cancel_rules}', 'shared', 'SELECT game_rules_router.cancel_once(0, session_user, $1)', NULL),
    ('{publish_hotfix}', 'shared', 'SELECT game_rules_router.hotfix_once(0, session_user, $1)', NULL),
    ('{rotate_secret}', 'shared', 'SELECT game_rules_router.rotate_once(0, $1)', NULL),
    -- A name may have been used on one shard only.  The others are asked if shard 0 does not know it.
    ('{disable_action}', 'shared', $$
        SELECT game_rules_router.switch_off(0, $1, $2, EXISTS (
            SELECT FROM generate_series(0, game_rules_router.shard_count() - 1) shard
            WHERE game_rules_router.knows_action(shard, $1)))$$, NULL),
    ('{enable_action}', 'shared', NULL, NULL),

    ('{applied_modifiers, audit, compensations, debts, find_once_key, paid_milestones}', 'all', NULL, NULL),
    ('{find_entries}', 'all',
        'SELECT * FROM answers ORDER BY character_id COLLATE "C", seq DESC', NULL),
    ('{total_entries}', 'all', $$
        SELECT action COLLATE "C", mode COLLATE "C", resource COLLATE "C", sum(entries)::bigint,
            sum(characters)::bigint, sum(paid), sum(gained), sum(reversed)::bigint
        FROM answers GROUP BY 1, 2, 3 ORDER BY 1, 2, 3$$, NULL),
    ('{resource_flows, resource_flows_between}', 'all', $$
        SELECT day, mode COLLATE "C", resource COLLATE "C", action COLLATE "C", sum(sources), sum(sinks)
        FROM answers GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4$$, NULL),
    ('{flows_between}', 'all', $$
        SELECT day, mode COLLATE "C", kind COLLATE "C", key COLLATE "C", action COLLATE "C",
            subject COLLATE "C", cohort COLLATE "C", sum(sources), sum(sinks)
        FROM answers GROUP BY 1, 2, 3, 4, 5, 6, 7 ORDER BY 1, 2, 3, 4, 5, 6, 7$$, NULL),
    ('{activity_between}', 'all', $$
        SELECT day, cohort COLLATE "C", sum(characters)::bigint, bool_and(complete)
        FROM answers GROUP BY 1, 2 ORDER BY 1, 2$$, NULL),
    ('{supply_between}', 'all', $$
        SELECT day, mode COLLATE "C", resource COLLATE "C", sum(amount), bool_and(complete)
        FROM answers GROUP BY 1, 2, 3 ORDER BY 1, 2, 3$$, NULL),
    -- A character is compared with the others of its shard.
    ('{unusual_gains}', 'all', $$
        SELECT * FROM answers
        ORDER BY gained / typical DESC, character_id COLLATE "C", mode COLLATE "C", resource COLLATE "C"$$, NULL),
    ('{resource_supply}', 'all', $$
        SELECT mode, resource, sum(amount), sum(holders)::bigint, max(largest)
        FROM answers GROUP BY 1, 2$$, NULL),
    ('{items_by_level}', 'all', $$
        SELECT mode, template, rarity, enhancement_level, sum(items)::bigint
        FROM answers GROUP BY 1, 2, 3, 4$$, NULL),
    ('{campaigns}', 'all',
        'SELECT DISTINCT ON (campaign) * FROM answers ORDER BY campaign, gift IS NULL, started_at', NULL),
    ('{secrets}', 'all', $$
        SELECT generation, sha256, min(created_at),
            CASE WHEN count(retired_at) = count(*) THEN max(retired_at) END
        FROM answers GROUP BY 1, 2 ORDER BY 1, 2$$, NULL),
    ('{observed_odds}', 'all', $$
        SELECT kind, subject, level, outcome, published, n::bigint, k::bigint,
            trim_scale(round(k / n, 12)), bounds.*,
            round(published, 12) BETWEEN bounds.low AND bounds.high
        FROM (
            SELECT kind, subject, level, outcome, published, sum(trials) AS n, sum(hits) AS k
            FROM answers GROUP BY 1, 2, 3, 4, 5) totals,
            game_rules_data.wilson_interval(k, n, (
                SELECT game_rules_router.normal_score(0, round(coalesce($3, 0.95), 15))::numeric)) bounds
        ORDER BY kind, subject COLLATE "C", level, outcome COLLATE "C", published$$, NULL),

    ('{summarize_journal}', 'all', 'SELECT sum(entries), sum(characters), bool_or(more) FROM answers', NULL),
    -- Each shard does a batch.  All skip what is done, so they can resume from the least id.
    ('{prune_journal}', 'all', $$
        SELECT sum(entries), sum(characters), sum(skipped), min(cutoff),
            min(next_character_id COLLATE "C")
        FROM answers$$, NULL),
    ('{compensate}', 'all', $$
        SELECT sum(characters), sum(entries),
            (SELECT coalesce(jsonb_object_agg(key, amount), '{}') FROM (
                SELECT key, sum(value::numeric) AS amount FROM answers, jsonb_each(returned) GROUP BY 1) sums),
            (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM answers, jsonb_each(refused)),
            min(next_character_id COLLATE "C")
        FROM answers WHERE (SELECT $4 NOT LIKE 'custom:%' OR game_rules_router.require_known(0, $4, EXISTS (
            SELECT FROM game_rules_router.shards WHERE game_rules_router.knows_action(shard, $4))))
            AND (SELECT bool_and(game_rules_router.require_unpruned(shard, $2, $3, $1)) FROM game_rules_router.shards)$$, NULL),
    ('{audit_characters}', 'all', $$
        SELECT sum(characters), (
                SELECT coalesce(jsonb_agg(d ORDER BY d ->> 'character_id' COLLATE "C"), '[]')
                FROM answers, jsonb_array_elements(discrepancies) d
                WHERE (d ->> 'character_id' >= (SELECT min(next_character_id COLLATE "C") FROM answers)) IS NOT TRUE),
            min(next_character_id COLLATE "C")
        FROM answers$$, NULL),
    ('{upkeep}', 'all', $$
        SELECT min(task), sum(done),
            (SELECT coalesce(jsonb_agg(d), '[]') FROM answers, jsonb_array_elements(discrepancies) d),
            min(resume_at COLLATE "C")
        FROM answers$$, NULL),
    ('{mass_grant}', 'all', game_rules_router.campaign_query('mass_grant', '$6, $7'), NULL),
    ('{mass_mail}', 'all', game_rules_router.campaign_query('mass_mail', '$6, $7, $8, $9'), NULL),

    ('{grant_access, revoke_access, reapply_access, access_levels, unexplained_privileges}',
        'router', NULL, NULL),

    -- A check of sheets imports them and rolls back, which a routed call cannot do.
    ('{import_csv, import_sheets, import_rules, reset_draft}', 'refused', NULL,
        'Edit the draft on shard 0.'),
    -- PL/Proxy would fetch every row of every shard before it applied a WHERE clause.
    ('{characters, balances, items, journal, campaign_claims, parcels, auctions, bids}', 'refused', NULL,
        'Call a function that takes the character''s id, or query the shards.');
COMMENT ON VIEW game_rules_router.listed_routes IS 'The routes that a signature does not imply.';

DROP FUNCTION IF EXISTS game_rules_router.route_of(text, text, text);
CREATE OR REPLACE FUNCTION game_rules_router.route_of(
    e game_rules_router.entry, OUT route text, OUT query text, OUT hint text)
LANGUAGE sql STABLE AS $$
    SELECT coalesce(r.route, CASE
            WHEN e.argument_names[1] IN ('character_id', 'character_ids') THEN 'character'
            WHEN e.level = 'public' THEN 'any'
            WHEN e.level = 'designer' AND NOT game_rules_router.writes(e) THEN 'first' END),
        r.query, r.hint
    FROM (SELECT) one LEFT JOIN game_rules_router.listed_routes r ON e.name = ANY (r.names)
$$;
COMMENT ON FUNCTION game_rules_router.route_of IS 'The route of a public function or view, or NULL.';

CREATE OR REPLACE PROCEDURE game_rules_router.require_routes(entries game_rules_router.entry[])
LANGUAGE plpgsql AS $$
DECLARE
    problems text[] := ARRAY(
        SELECT DISTINCT format('game_rules.%s has no route: %s.', e.name, problem)
        FROM unnest(entries) e, game_rules_router.route_of(e) way, LATERAL (SELECT CASE
            WHEN way.route IS NULL THEN 'it is not listed, takes no character_id or character_ids '
                'first, is not open to all, and is no read of a designer''s'
            WHEN way.route IN ('router', 'refused') THEN NULL
            WHEN e.result = 'record' THEN 'its result needs a named type'
            WHEN e.arguments ~ '(^|, )VARIADIC ' OR e.argument_types::text ~ '[{,]any'
                THEN 'its arguments are variadic or polymorphic' END) p (problem)
        WHERE e.kind <> 'type' AND problem IS NOT NULL ORDER BY 1);
BEGIN
    IF cardinality(problems) > 0 THEN
        RAISE EXCEPTION 'the shards offer what this router cannot route'
            USING ERRCODE = 'RG003', CONSTRAINT = 'no_such_route', DETAIL = array_to_string(problems, E'\n'),
                HINT = 'Use the game_rules_cluster that came with the shards'' extension. '
                    'Routes are listed in its sql/router/routes.sql.';
    END IF;
END
$$;
COMMENT ON PROCEDURE game_rules_router.require_routes IS 'Names every entry that cannot be routed.';
