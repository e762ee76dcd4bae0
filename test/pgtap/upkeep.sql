-- The audit in batches, and upkeep().
\ir rentals.psql

CREATE FUNCTION run(keep_days integer DEFAULT NULL, shares integer DEFAULT 1) RETURNS SETOF upkeep_batch
LANGUAGE plpgsql AS $$
DECLARE
    batch upkeep_batch;
BEGIN
    LOOP
        batch := upkeep(batch.resume_at, keep_days, shares);
        RETURN NEXT batch;
        EXIT WHEN batch.resume_at IS NULL;
    END LOOP;
END
$$;

CREATE FUNCTION work_of(keep_days integer DEFAULT NULL) RETURNS jsonb
RETURN (SELECT jsonb_object_agg(task, done) FROM (SELECT task, sum(done) AS done FROM run(keep_days) GROUP BY 1) t);

CREATE FUNCTION sunk(resource text) RETURNS numeric
RETURN (SELECT coalesce(sum(f.sinks), 0) FROM resource_flows f WHERE f.resource = sunk.resource);

-- Each of these is about to lose something in another way.  Nobody else is.
CALL create_rich('wallet', 'item', 'parcel', 'gift', 'frozen', 'playing', 'spent');
SELECT count(grant_resources(id, '{"token": 10}')) FROM unnest('{wallet, parcel, frozen, playing, spent}'::text[]) id;
SELECT unlock_mode('wallet', 'vampire'), unlock_mode('playing', 'vampire');
SELECT grant_item('item', 'rental', 'sword'), send_parcel('parcel', '{"token": 10}', 'gift'),
    mail_gift('gift', '{"rare_core": 3}', '2030-01-05'), freeze_character('frozen', 'Moving'),
    spend_resources('spent', '{"token": 10}'), grant_resources('wallet', '{"token": 1}', mode => 'vampire');
SELECT count(create_character(id)) FROM unnest(numbered_ids('more', 600)) id;

CALL set_clock('2030-01-02');
SELECT count(*) AS entries FROM journal \gset
SELECT is(work_of() - 'index', jsonb_build_object('expire', 0, 'summarize', :entries, 'prune', 0,
    'audit', (SELECT count(*) FROM characters)), 'a run summarizes and audits');

CALL set_clock('2030-02-01');
SELECT grant_resources('playing', '{"gold": 1}', mode => 'vampire');
SELECT work_of() AS work \gset
SELECT bag_eq($$SELECT character_id, mode FROM journal WHERE action = 'expire'$$,
    $$VALUES ('wallet', 'base'), ('wallet', 'vampire'), ('item', 'base'), ('parcel', 'base'), ('gift', 'base')$$,
    'it journals losses in every mode, but not of the frozen or of those who are playing');
SELECT is(:'work'::jsonb - 'index' - 'audit', '{"expire": 5, "summarize": 6, "prune": 0}',
    'summarizes those too, and prunes nothing unasked');
SELECT is(ARRAY[sunk('token'), sunk('rare_core')], '{31, 3}', 'so the reports count them');
SELECT is(ARRAY(SELECT DISTINCT action FROM resource_flows WHERE resource IN ('token', 'rare_core') AND day = '2030-02-01'),
    '{expired}', 'all as the same sink');
SELECT alike(last_words('item'), '%sword%expired%', 'and history tells of them');
SELECT is(work_of() -> 'expire', '0', 'a second run finds nothing to journal');

SELECT unfreeze_character('frozen');
CALL set_clock('2030-02-01 00:10');
SELECT is(work_of() -> 'expire', '1', 'a player has left after ten minutes');
SELECT flows_are_the_supply();

SELECT is(work_of(32) -> 'prune', '0', 'it keeps the days that it is told to');
SELECT is(work_of(14) -> 'prune', to_jsonb(:entries), 'and prunes the rest');
SELECT is(ARRAY(SELECT reason_of('SELECT upkeep(' || arguments || ')') FROM unnest(ARRAY[
        'keep_days => 13', 'audit_shares => 0', $$'somewhere'$$, $$'1-000000000000000-ff'$$]) arguments),
    array_fill('invalid_argument'::text, '{4}'), 'fewer than 14 days, no shares and a made-up place are refused');
SELECT audit_is_clean();

-- Damage of three kinds: a balance, bytes that cannot be read, and rows without a character.
SELECT count(grant_resources(id, '{"gold": 1}')) FROM unnest('{more1, more2, more2, more3, more99}'::text[]) id;
UPDATE game_rules_data.characters SET wallet = NULL WHERE character_id = 'more1';
DELETE FROM game_rules_data.characters WHERE character_id IN ('more3', 'more99');

CREATE FUNCTION batches(most integer DEFAULT NULL) RETURNS SETOF audit_batch LANGUAGE plpgsql AS $$
DECLARE
    batch audit_batch;
BEGIN
    LOOP
        batch := audit_characters(batch.next_character_id, most);
        RETURN NEXT batch;
        EXIT WHEN batch.next_character_id IS NULL;
    END LOOP;
END
$$;

SELECT is(ARRAY(SELECT characters FROM batches()), ARRAY[500, (SELECT count(*)::integer - 500 FROM characters)],
    'a batch of the audit has 500 characters');
SELECT is((audit_characters('more1', 2)).next_character_id, 'more2', 'or ends before it would pass its entries');
SELECT is((audit_characters('more2', 1)).characters > 0, true, 'but takes its first character whole');
SELECT bag_eq(format('SELECT d FROM batches(%s), jsonb_array_elements(discrepancies) d', most),
    'SELECT to_jsonb(a) FROM audit() a', format('batches of %s entries find what audit() does', most))
FROM unnest('{1, 1000}'::integer[]) most;

UPDATE game_rules_data.journal SET body = '\x09' WHERE (character_id, seq) = ('more2', 2);
SELECT is(ARRAY(SELECT d ->> 'character_id' FROM batches(), jsonb_array_elements(discrepancies) d ORDER BY 1),
    '{more1, more2, more3, more99}', 'and go on past what cannot be read');
DELETE FROM game_rules_data.journal WHERE character_id IN ('more3', 'more99') OR (character_id, seq) = ('more2', 2);
UPDATE game_rules_data.characters SET seq = 1 WHERE character_id = 'more2';
SELECT erase_character('more2');

CREATE TABLE shares AS SELECT n, b.* FROM generate_series(1, 5) n, run(shares => 5 + 0 * n) b WHERE task = 'audit';
CREATE VIEW reported AS SELECT n FROM shares, jsonb_array_elements(discrepancies) d WHERE d ->> 'character_id' = 'more1';
SELECT is(sum(done), (SELECT count(*) + 5.0 - (SELECT min(n) FROM reported) FROM characters),
    'five runs of a fifth audit everyone once, and the damaged from then on') FROM shares;
SELECT cmp_ok(max(done), '<', 200::bigint, 'and none does most of it') FROM shares;
SELECT is(ARRAY(SELECT d ->> 'character_id' FROM generate_series(1, 3) n, run(shares => 1000 + 0 * n), jsonb_array_elements(discrepancies) d),
    '{more1, more1, more1}', 'every later run reports the damage');
SELECT erase_character('more1'), work_of();
SELECT is_empty('TABLE game_rules_data.audit_failures', 'until it is gone');

SELECT count(spend_resources('spent', '{"gold": 1}')) FROM generate_series(1, 2);
SELECT work_of();
DELETE FROM game_rules_data.journal WHERE character_id = 'spent' AND seq = (last_entry('spent')).seq - 1;
CALL set_clock('2031-01-01');
SET client_min_messages = error;
SELECT is(ARRAY(SELECT DISTINCT d ->> 'character_id' FROM run(14), jsonb_array_elements(discrepancies) d
    WHERE task = 'prune'), '{spent}', 'a journal that cannot be pruned is reported at once');

SELECT * FROM finish();
