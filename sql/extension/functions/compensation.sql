CREATE OR REPLACE FUNCTION game_rules_data.check_compensation(
    campaign text, since timestamptz, until timestamptz, action text, share numeric)
RETURNS void LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_check_compensation';
COMMENT ON FUNCTION game_rules_data.check_compensation IS
    'Refuses terms on which no character could be compensated.';

CREATE OR REPLACE FUNCTION game_rules_data.compensate_entries(
    character_id text, campaign text, seqs bigint[], share numeric, mode text,
    OUT entries integer, OUT returned jsonb)
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_compensate';
COMMENT ON FUNCTION game_rules_data.compensate_entries IS
    'Gives a character a share of what these entries paid, in one new entry.';

CREATE OR REPLACE FUNCTION game_rules_data.rehearse_compensation(
    character_id text, campaign text, seqs bigint[], share numeric, mode text,
    OUT entries integer, OUT returned jsonb)
LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'gr_rehearse_compensation';
COMMENT ON FUNCTION game_rules_data.rehearse_compensation IS 'What compensate_entries() would do.';

-- As in run_campaign(), refusals are caught in a rehearsal, which writes nothing.
CREATE OR REPLACE FUNCTION game_rules_data.compensation_due(
    id text, campaign text, seqs bigint[], share numeric, mode text,
    OUT entries integer, OUT returned jsonb, OUT refusal text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    SELECT * INTO entries, returned FROM game_rules_data.rehearse_compensation(id, campaign, seqs, share, mode);
EXCEPTION WHEN SQLSTATE 'RG003' OR SQLSTATE 'RG010' OR SQLSTATE 'RG013' THEN
    refusal := SQLERRM;
END
$$;
COMMENT ON FUNCTION game_rules_data.compensation_due IS
    'What compensate_entries() would give, or why this character cannot have it.';

CREATE OR REPLACE FUNCTION game_rules.compensate(
    campaign text, since timestamptz, until timestamptz, action text,
    rules_version integer DEFAULT @LEFT_OUT_INT@, share numeric DEFAULT 1, preview boolean DEFAULT false,
    from_character_id text DEFAULT NULL)
RETURNS game_rules.compensation_batch
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    batch game_rules.compensation_batch := ROW(0, 0::bigint, jsonb_build_object(), jsonb_build_object(), NULL::text);
    terms jsonb;
    part record;
    due record;
    last_paid text COLLATE "C";
BEGIN
    PERFORM game_rules_data.require(preview, 'preview');
    PERFORM game_rules_data.check_compensation(campaign, since, until, action, share);
    PERFORM game_rules_data.require_action(action);
    rules_version := game_rules_data.given(rules_version, 'rules_version');
    PERFORM game_rules_data.require_version(rules_version) WHERE rules_version IS NOT NULL;

    -- Another shard may know the action, so in a cluster the router checks this.
    PERFORM game_rules_data.require_known(action, game_rules_data.knows_action(action))
    WHERE NOT EXISTS (TABLE game_rules_data.shard);
    PERFORM game_rules_data.require_unpruned(since, until, campaign);

    terms := jsonb_build_object('compensates', action, 'since', since AT TIME ZONE 'UTC',
        'until', until AT TIME ZONE 'UTC', 'rules_version', rules_version, 'share', share);
    IF preview THEN
        PERFORM game_rules_data.check_campaign_terms(campaign, terms, NULL);
    ELSE
        PERFORM game_rules_data.start_campaign(campaign, terms, NULL);
    END IF;

    -- Each part becomes one entry, and so is of one mode and of a bounded size.
    FOR part IN
        SELECT e.character_id AS id, e.mode, array_agg(e.seq ORDER BY e.seq) AS seqs
        FROM (
            SELECT j.character_id, j.mode, j.seq,
                row_number() OVER (PARTITION BY j.character_id, j.mode ORDER BY j.seq) AS place
            FROM game_rules_data.journal j
            WHERE j.recorded_at >= since AND j.recorded_at < until AND j.action = compensate.action COLLATE "C"
                AND j.rules_version = coalesce(compensate.rules_version, j.rules_version)
                AND j.character_id >= coalesce(from_character_id, '') COLLATE "C") e
        GROUP BY e.character_id, e.mode, (e.place - 1) / @MAX_BATCH@ ORDER BY 1, 2, 3
    LOOP
        IF NOT preview AND batch.characters = @MAX_BATCH@ AND part.id <> last_paid THEN
            batch.next_character_id := part.id;
            EXIT;
        END IF;

        -- Only those who are due something are locked.  A refund may come before the lock does.
        due := game_rules_data.compensation_due(part.id, campaign, part.seqs, share, part.mode);
        IF due.entries > 0 AND NOT preview THEN
            PERFORM FROM game_rules_data.characters c WHERE c.character_id = part.id FOR NO KEY UPDATE;
            due := game_rules_data.compensation_due(part.id, campaign, part.seqs, share, part.mode);
            PERFORM game_rules_data.compensate_entries(part.id, campaign, part.seqs, share, part.mode)
            WHERE due.entries > 0;
        END IF;

        IF due.refusal IS NOT NULL THEN
            batch.refused := batch.refused || jsonb_build_object(part.id, due.refusal);
        ELSIF due.entries > 0 THEN
            batch.characters := batch.characters + (part.id IS DISTINCT FROM last_paid)::integer;
            batch.entries := batch.entries + due.entries;
            batch.returned := batch.returned || (
                SELECT jsonb_object_agg(key, value::numeric + coalesce((batch.returned -> key)::numeric, 0))
                FROM jsonb_each(due.returned));
            last_paid := part.id;
        END IF;
    END LOOP;
    RETURN batch;
END
$$;
COMMENT ON FUNCTION game_rules.compensate IS
    'Gives the next batch of characters a share of what they paid for an action from since up to until, '
    'and undoes nothing. Commit, and call again from next_character_id until that is NULL. A preview '
    'changes nothing, and covers all batches. A campaign pays for each entry once. Its share is rounded '
    'down for each entry, and is at most what no refund, cancel or other campaign has returned, even one '
    'that was clawed back. It returns no items, and nothing that would have expired since.';

CREATE OR REPLACE VIEW game_rules.compensations AS
SELECT k.campaign, k.character_id, j.seq, j.recorded_at, j.mode,
    split_part(c.key, '/', 1)::bigint AS for_seq, split_part(c.key, '/', 2) COLLATE "C" AS resource,
    c.value::bigint AS amount
FROM game_rules_data.campaign_claims k
JOIN game_rules_data.journal j ON j.character_id = k.character_id AND j.seq >= k.seq
    AND j.action = 'compensate' AND j.reason = k.campaign,
    jsonb_each(game_rules_data.entry_part(j.body, 'compensated')) c;
COMMENT ON VIEW game_rules.compensations IS
    'What each compensation in the journal gave back, by the entry that had paid it.';

CALL game_rules_data.expose('operator', 'compensate');
CALL game_rules_data.expose('support', 'compensations');
