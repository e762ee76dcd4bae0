-- The ladders' part of observed_odds().
--
-- The purpose of an attempt's roll is enhance, and that of the roll after a failure that may
-- destroy is survive.  A method follows either after a slash, as it follows the ladder in a subject.

CREATE OR REPLACE FUNCTION game_rules_data.observe_enhancing(since timestamptz, until timestamptz)
RETURNS SETOF game_rules_data.odds_count LANGUAGE sql STABLE AS $$
    SELECT o.kind, substr(subject, length('ladder/') + 1) || substr(key, length(o.purpose) + 1), d.level,
        o.outcome, o.chance, (plus + minus)::bigint, o.hits::bigint
    FROM game_rules_data.rolls_between(since, until, 'enhance_roll'),
        jsonb_to_record(detail) d (level integer, chance numeric),
        LATERAL (VALUES ('enhance', 'enhance', 'enhanced', d.chance, plus),
            ('survive', 'failed_enhance', 'destroyed', 1 - d.chance, minus)
        ) o (purpose, kind, outcome, chance, hits)
    WHERE o.purpose = split_part(key, '/', 1) AND subject IS NOT NULL
$$;
COMMENT ON FUNCTION game_rules_data.observe_enhancing IS
    'Attempts and successes, by step and by the chance that pity had brought it to, and how many '
    'of the failures that could destroy did.';
