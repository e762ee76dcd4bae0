-- Filled by the install script, and so never dumped.
CREATE TABLE game_rules_data.shipped_sheets (
    sheet text COLLATE "C" PRIMARY KEY,
    rows jsonb NOT NULL
);
COMMENT ON TABLE game_rules_data.shipped_sheets IS 'The default rules, which init() copies.';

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

CREATE TABLE game_rules_data.rule_versions (
    version integer PRIMARY KEY CHECK (version > 0),
    effective_at timestamptz NOT NULL,
    -- One that was not scheduled is live at once, whatever a clock says later.
    scheduled boolean NOT NULL,
    published_at timestamptz NOT NULL,
    published_by text NOT NULL,
    note text NOT NULL,
    checksum text NOT NULL,
    cancelled_at timestamptz,
    cancelled_by text,
    document jsonb NOT NULL,
    -- Generated, so that a version has it however it arrives, as from an old dump.
    timing jsonb GENERATED ALWAYS AS (game_rules_data.timing_of(document, effective_at)) STORED,
    -- See pity_links.sql.  NULL in a version that an earlier release published.
    pity_links text[],
    -- The two versions whose difference is what its designer changed.  NULL likewise, and in the first.
    edits integer[]
);
COMMENT ON TABLE game_rules_data.rule_versions IS
    'Every published version of the rules, each a whole snapshot.';

CREATE TABLE game_rules_data.rule_parts (
    checksum text COLLATE "C",
    sheet text COLLATE "C",
    first_key bytea,
    content jsonb NOT NULL,
    PRIMARY KEY (checksum, sheet, first_key)
) WITH (toast_tuple_target = 8160); -- Parts are too small to gain much by compression.
COMMENT ON TABLE game_rules_data.rule_parts IS
    'A second copy of each large version, cut up so that a connection reads only what it uses.';

CREATE TABLE game_rules_data.secrets (
    generation integer PRIMARY KEY,
    secret bytea NOT NULL CHECK (length(secret) > 0),
    created_at timestamptz NOT NULL,
    retired_at timestamptz,
    salt bytea -- Unless this is null, the secret is sealed.  Read it from open_secrets.
);
CREATE UNIQUE INDEX secrets_one_in_use ON game_rules_data.secrets ((true)) WHERE retired_at IS NULL;
COMMENT ON TABLE game_rules_data.secrets IS 'The key of all draws, and those before it.';

CREATE TABLE game_rules_data.secret_seal (key bytea PRIMARY KEY);
CREATE UNIQUE INDEX secret_seal_one_row ON game_rules_data.secret_seal ((true));
COMMENT ON TABLE game_rules_data.secret_seal IS
    'What the secrets are sealed with. It is written once, so no later stream of changes has it.';

CREATE TABLE game_rules_data.disabled_actions (
    action text COLLATE "C" PRIMARY KEY,
    disabled_at timestamptz NOT NULL,
    disabled_by text NOT NULL,
    reason text
);
COMMENT ON TABLE game_rules_data.disabled_actions IS 'Actions that an operator has switched off.';

CREATE FUNCTION game_rules_data.invalidate_cache() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_invalidate_cache';
COMMENT ON FUNCTION game_rules_data.invalidate_cache IS
    'Makes every backend read the rules, the secret and the switches again.';

-- BEFORE covers a statement that reads its own rows and then fails, and the row
-- trigger is the only kind that logical replication fires.
DO $$
DECLARE
    watched text;
BEGIN
    FOREACH watched IN ARRAY '{rule_versions, secrets, disabled_actions}'::text[] LOOP
        EXECUTE format($sql$
            CREATE TRIGGER invalidate_before BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE
                ON game_rules_data.%1$I EXECUTE FUNCTION game_rules_data.invalidate_cache();
            CREATE TRIGGER invalidate_after AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE
                ON game_rules_data.%1$I EXECUTE FUNCTION game_rules_data.invalidate_cache();
            CREATE TRIGGER invalidate_row AFTER INSERT OR UPDATE OR DELETE
                ON game_rules_data.%1$I
                FOR EACH ROW EXECUTE FUNCTION game_rules_data.invalidate_cache();
            ALTER TABLE game_rules_data.%1$I
                ENABLE ALWAYS TRIGGER invalidate_before,
                ENABLE ALWAYS TRIGGER invalidate_after,
                ENABLE ALWAYS TRIGGER invalidate_row$sql$, watched);
    END LOOP;
END
$$;

CREATE FUNCTION game_rules_data.refuse_change() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM game_rules_data.refuse('version_is_final',
        'a published version of the rules cannot be changed or removed', 'Publish a new version instead.');
    RETURN NULL;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_change IS 'Keeps published versions as they are.';

CREATE TRIGGER immutable
    BEFORE DELETE OR TRUNCATE OR UPDATE OF version, effective_at, scheduled, checksum, document
    ON game_rules_data.rule_versions EXECUTE FUNCTION game_rules_data.refuse_change();

CREATE FUNCTION game_rules_data.refuse_late_cancel() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM game_rules_data.commit_before(NEW.version, NEW.effective_at, cancels => true);
    RETURN NULL;
END
$$;
COMMENT ON FUNCTION game_rules_data.refuse_late_cancel IS
    'Keeps a version that players have met while its cancellation waited for COMMIT.';

CREATE CONSTRAINT TRIGGER cancelled_in_time AFTER UPDATE OF cancelled_at
    ON game_rules_data.rule_versions DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION game_rules_data.refuse_late_cancel();
