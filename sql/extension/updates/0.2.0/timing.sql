-- "rates" is a digest of every sheet that a rate of income depends on.  The modifiers are those that
-- is_timed() in C picks, less any that were over by "since".  A change of this function
-- needs a delta that drops the column "timing" and adds it again.
CREATE FUNCTION game_rules_data.timing_of(document jsonb, since timestamptz) RETURNS jsonb
LANGUAGE sql IMMUTABLE SET search_path = pg_catalog, pg_temp AS $$
    WITH timed AS (
        SELECT m - 'name' AS m FROM jsonb_path_query(document, '$.sheets.modifiers[*] ? (
            !(@.retired == true) && (@.target starts with "refill_" || @.target == "queue_slots"
                || @.target == "reward"
                && exists($.sheets.adventurers[0])
                && (!exists(@.subject ? (@ != null)) || @.subject == $.sheets.settings[0].currency)))') m
        WHERE coalesce((m ->> 'ends_at')::timestamptz > since, true))
    SELECT jsonb_build_object(
        'modifiers', ARRAY(TABLE timed),
        'requirements', (SELECT count(*) FROM timed WHERE m @? '$.requires.*' OR m @? '$.requires_below.*'),
        'slots', (SELECT jsonb_object_agg(q ->> 'key', q -> 'slots')
            FROM jsonb_path_query(document, '$.sheets.queues[*]') q WHERE q ->> 'key' IS NOT NULL),
        'milestones', CASE WHEN document @? '$.sheets.milestones[0]'
            THEN encode(sha256(convert_to(document #>> '{sheets, milestones}', getdatabaseencoding())), 'hex')
            ELSE '' END,
        'loot', CASE WHEN document @? '$.sheets.queues[0]' THEN encode(sha256(convert_to(concat(
            document #> '{sheets, loot_tables}', document #> '{sheets, loot_entries}'), getdatabaseencoding())), 'hex') END,
        'refills', ARRAY(
            SELECT jsonb_build_object('key', r -> 'key', 'amount', r -> 'refill_amount',
                'seconds', r -> 'refill_seconds', 'up_to', r -> 'refill_up_to')
            FROM jsonb_path_query(document, '$.sheets.resources[*] ? (@.refill_amount >= 1
                && @.refill_seconds >= 1 && @.refill_up_to >= 1 && !(@.retired == true))') r),
        'currency', document #> '{sheets, settings, 0, currency}',
        'income_cap_seconds', document #> '{sheets, settings, 0, income_cap_seconds}',
        'time_zone', coalesce(document #>> '{sheets, settings, 0, time_zone}', 'UTC'),
        'day_starts_at', coalesce(document #>> '{sheets, settings, 0, day_starts_at}', '00:00:00'),
        'rates', (
            SELECT encode(sha256(string_agg(sha256(convert_to(
                concat(document #> ARRAY['sheets', sheet]), getdatabaseencoding())), '' ORDER BY sheet)), 'hex')
            FROM unnest('{adventurers, equipment_sets, item_templates, modes, slots, upgrades}'::text[]) sheet
            WHERE document @? '$.sheets.adventurers[0]'))
$$;
COMMENT ON FUNCTION game_rules_data.timing_of IS
    'What a rules document says about energy, income, queues, tracks and the day, in short.';

ALTER TABLE game_rules_data.rule_versions
    ADD COLUMN timing jsonb GENERATED ALWAYS AS (game_rules_data.timing_of(document, effective_at)) STORED;
