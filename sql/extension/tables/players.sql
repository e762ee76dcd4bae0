-- Every key starts with character_id, and nothing here refers to another table,
-- so characters can be spread over servers.  Checks and foreign keys would be
-- paid for by every action; the extension is the only writer, and audit() the
-- check.  src/store/pack.c describes the bytea columns, where NULL means empty.

-- Free space and an untoasted wallet keep the updates on their page.
CREATE TABLE game_rules_data.characters (
    seq bigint NOT NULL DEFAULT 0,
    last_entry_at timestamptz NOT NULL DEFAULT '-infinity',
    frozen boolean NOT NULL DEFAULT false,
    character_id text COLLATE "C" PRIMARY KEY,
    mode text COLLATE "C" NOT NULL,
    records bytea,
    traits bytea,
    counters bytea,
    wallet bytea
) WITH (fillfactor = 60, toast_tuple_target = 8160);
COMMENT ON TABLE game_rules_data.characters IS
    'Each character''s one lock, with the most used books of its active mode.';

CREATE TABLE game_rules_data.books (
    character_id text COLLATE "C",
    mode text COLLATE "C",
    book text COLLATE "C",
    tally bytea NOT NULL,
    PRIMARY KEY (character_id, mode, book)
) WITH (fillfactor = 60, toast_tuple_target = 8160);
COMMENT ON TABLE game_rules_data.books IS 'The books that are not in a character''s own row.';

CREATE TABLE game_rules_data.items (
    arrival bigint NOT NULL,
    seq bigint NOT NULL,
    enhance_draws bigint NOT NULL,
    reforge_draws bigint NOT NULL,
    enhancement_level integer NOT NULL,
    locked boolean NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C",
    item_id text COLLATE "C",
    template text COLLATE "C" NOT NULL,
    rarity text COLLATE "C",
    equipped_slot text COLLATE "C",
    bonus_properties bytea,
    failures bytea,
    attribute_changes bytea,
    data text,
    bound boolean NOT NULL DEFAULT false,
    serial bigint,
    lasts_seconds bigint,
    expires_at timestamptz,
    PRIMARY KEY (character_id, mode, item_id)
) WITH (fillfactor = 85);
CREATE UNIQUE INDEX items_equipped ON game_rules_data.items (character_id, mode, equipped_slot)
    WHERE equipped_slot IS NOT NULL;
COMMENT ON TABLE game_rules_data.items IS 'The items that characters hold.';

-- Fixed-width columns come first, so that none needs padding.  An item_id or a request_id that is
-- a UUID is in the body instead, so read those from the view game_rules_data.entries.
CREATE TABLE game_rules_data.journal (
    seq bigint,
    recorded_at timestamptz NOT NULL,
    fingerprint bigint,
    counterparty_seq bigint,
    reverses bigint,
    rules_version integer NOT NULL,
    character_id text COLLATE "C",
    mode text COLLATE "C" NOT NULL,
    action text COLLATE "C" NOT NULL,
    item_id text COLLATE "C",
    counterparty text COLLATE "C",
    request_id text COLLATE "C",
    reason text,
    operator text,
    body bytea NOT NULL,
    request_key bigint,
    PRIMARY KEY (character_id, seq)
);

-- "POSIX" is "C" by another name, and a lookup that uses the name can use only
-- this index.  Otherwise, while characters have few entries, the planner may
-- choose the primary key, and each action read its character's whole journal.
CREATE UNIQUE INDEX journal_request
    ON game_rules_data.journal (character_id COLLATE "POSIX", request_id)
    WHERE request_id IS NOT NULL;

-- For request ids that are UUIDs: see src/store/uuids.c.  The character's lock keeps them unique.
CREATE INDEX journal_request_key ON game_rules_data.journal (request_key) WHERE request_key IS NOT NULL;
CREATE INDEX journal_counterparty ON game_rules_data.journal (counterparty)
    WHERE counterparty IS NOT NULL;

-- For reports by time.  New pages are summarized later, so an action only looks it up.
-- src/store/time_index.c keeps it narrow.
CREATE INDEX journal_time ON game_rules_data.journal
    USING brin (recorded_at timestamptz_minmax_multi_ops (values_per_range = 8))
    WITH (autosummarize = on, pages_per_range = 32);
COMMENT ON TABLE game_rules_data.journal IS 'One entry for every change to a character.';

CREATE TABLE game_rules_data.checkpoints (
    character_id text COLLATE "C",
    mode text COLLATE "C",
    seq bigint NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (character_id, mode)
);
COMMENT ON TABLE game_rules_data.checkpoints IS
    'What a character''s pruned entries, up to seq, came to in each mode.';
