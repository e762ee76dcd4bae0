-- The comments of these result types tell no more than their columns and their functions' comments do.
CREATE TEMPORARY TABLE plain_types AS SELECT unnest('{
    action_option, action_result, adventurer_yield, buy_result, cancel_result, cohort_membership, content_row,
    cost_result, deadline, delivery_result, entry_total, equip_result, experience_result, exploration_result,
    forgive_result, gain_result, gift_result, hire_terms, history_entry, item_detail, item_figures, item_step,
    enhance_terms, milestones_result, mode_access, quest_result, reforge_result, reforge_terms, refund_result,
    reset_result, resource_flow, reward_result, rule_problem, rush_result, sell_result, stat_state, stat_total,
    summary_batch, switch_result, timer_result, track, undo_result, unexplained_privilege}'::regtype[]) AS type;

WITH functions AS (
    SELECT p.oid, p.proname, p.pronargs, p.proretset, p.prorettype, e.level, c.relkind, c.relname,
        array_position('{backend, support, public, designer, operator}', e.level) AS rank,
        CASE WHEN c.oid IS NOT NULL THEN string_to_array(regexp_replace(
            array_to_string(pg_temp.columns_of(c.oid), ', '), ', seq, replayed boolean$', ', …'), ', ') END AS columns,
        ARRAY(
            SELECT pg_temp.typed(part[1], part[2]) || coalesce(' = ' || CASE
                WHEN part[3] ~ '<left out>|1111' THEN 'omitted' ELSE split_part(part[3], '::', 1) END, '')
            FROM string_to_table(pg_get_function_arguments(p.oid), ', ') argument,
                regexp_match(argument, '^"?(\w+)"? ([a-z \[\]]+)(?: DEFAULT (.*))?$') part) AS arguments,
        CASE WHEN c.relkind = 'c' AND p.prorettype NOT IN (TABLE plain_types)
            THEN obj_description(p.prorettype, 'pg_type') END AS about
    FROM pg_proc p
    JOIN game_rules_data.exposed e ON e.name = p.proname AND p.pronamespace = 'game_rules'::regnamespace
    LEFT JOIN pg_class c ON c.reltype = p.prorettype
), results AS (
    -- A long result is spelled out only the first time.
    SELECT *, CASE
        WHEN relkind = 'v' THEN format('as in the [view](#views) `%s`', relname)
        WHEN (about IS NOT NULL OR cardinality(columns) > 3) AND row_number() OVER namesakes > 1
        THEN format('as for [`%s`](#%1$s)', first_value(proname) OVER namesakes) END AS elsewhere
    FROM functions WINDOW namesakes AS (PARTITION BY prorettype ORDER BY rank, proname, pronargs)
), entries AS (
    SELECT rank, level, proname, string_agg(format(E'```text\n%s\n```\n\n%s',
        concat_ws(E'\n',
            pg_temp.listed(proname || '(', string_to_array(regexp_replace(array_to_string(arguments, ', '),
                'reason = NULL, request_id = NULL, mode = NULL$', '…'), ', '), ')'),
            CASE WHEN elsewhere IS NULL THEN pg_temp.listed(CASE WHEN proretset THEN '→ rows of ' ELSE '→ ' END,
                coalesce(columns, ARRAY[format_type(prorettype, NULL)])) END),
        concat_ws(E'\n', pg_temp.prose(obj_description(oid, 'pg_proc')),
            CASE WHEN proretset THEN 'Each row: ' ELSE 'Result: ' END
                || coalesce(elsewhere || '.', pg_temp.prose(lower(left(about, 1)) || substr(about, 2))))),
        E'\n\n' ORDER BY pronargs) AS entry
    FROM results GROUP BY rank, level, proname
)
SELECT format(E'## %s\n\n%s\n\n%s',
    CASE level WHEN 'public' THEN 'Functions open to all' ELSE 'Functions of level ' || level END,
    pg_temp.listed('', array_agg(format('[%s](#%1$s)', proname) ORDER BY proname)),
    string_agg(format(E'### %s\n\n%s', proname, entry), E'\n\n' ORDER BY proname)) AS markdown
FROM entries GROUP BY rank, level ORDER BY rank;
