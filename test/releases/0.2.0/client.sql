-- A program written against 0.2.0, for the world in dump.sql.  It changes nothing.
-- client.out is what it printed there, through psql -X -q -A -t.
\set ON_ERROR_STOP on
BEGIN;
SET LOCAL search_path = public, game_rules;
SET LOCAL timezone = 'UTC';
SET LOCAL datestyle = 'ISO';
SET LOCAL game_rules.test_clock = '2030-02-02 00:00+00';

CREATE FUNCTION pg_temp.code_of(call text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'SELECT FROM ' || call;
    RETURN 'accepted';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END
$$;

\echo == What is stored
SELECT * FROM their_report ORDER BY character_id COLLATE "C", item_id COLLATE "C";
SELECT id, w.* FROM unnest('{olga, dara, cleo}'::text[]) id, wallet(id) w ORDER BY 1, resource COLLATE "C";
SELECT m, item_id, template, rarity, enhancement_level, equipped_slot, locked
FROM unnest('{base, night}'::text[]) m, inventory('olga', m) ORDER BY 1, item_id COLLATE "C";
SELECT character_id, seq, action, mode, request_id, rules_version, reason, paid, gained,
    jsonb_path_query_array(rolls, '$[*].draw')
FROM journal ORDER BY character_id COLLATE "C", seq;
SELECT sender_id, parcel_seq, kind, to_character_id, goods -> 'gold',
    jsonb_path_query_array(goods, '$.items[*].template'), price, note, expires_at, recallable, unit_price
FROM parcels ORDER BY sender_id COLLATE "C", to_character_id COLLATE "C", parcel_seq;
SELECT t, position, chance, misses, remaining
FROM unnest('{tiers, drops, lucky_dip}'::text[]) t, loot_odds('olga', t) WHERE loot_table = t ORDER BY 1, 2;
SELECT action, eligible, error_code, remaining, available_at FROM action_options('olga') ORDER BY 1;
SELECT k, u.* FROM unnest(ARRAY['pruned receipt', 'receipt 1', 'erin''s receipt']) k, find_once_key(k) u;
SELECT 'problems', count(*) FROM audit();
SELECT 'version', rules_version();
SELECT 'draft', chance FROM game_rules_draft.enhancement_levels WHERE level = 2;
SELECT 'secret', encode(reveal_secret(1), 'escape');

\echo == Replays
SELECT format('SELECT %s, r.* FROM %s r', position, call) FROM requests ORDER BY position \gexec
SELECT 'entries', count(*) FROM journal;

\echo == Refusals
SELECT call, pg_temp.code_of(call) FROM unnest(ARRAY[
    $$grant_resources('olga', '{"gold": 6}', request_id => 'r0')$$,
    $$grant_item('olga', 'medal')$$,
    $$destroy_item('olga', 'relic')$$,
    $$transfer_item('olga', 'dara', 'pike')$$,
    $$spend_resources('finn', '{"gold": 1}')$$,
    $$craft('olga', 'forge')$$,
    $$perform_action('olga', 'salvage', item_id => 'plate')$$,
    $$perform_action('olga', 'daily_gift')$$,
    $$perform_action('olga', 'raid')$$,
    $$perform_action('olga', 'starter')$$,
    $$finish_quest('olga')$$,
    $$claim_achievement('olga', 'employer')$$,
    $$transact('cleo', 'store', '[{"once": "pruned receipt"}]')$$,
    $$transact('cleo', 'store', '[{"once": "erin''s receipt"}]')$$,
    $$grant_campaign('olga', 'launch', '{"gold": 8}')$$,
    $$grant_campaign('olga', 'beta', '{"gold": 1}')$$,
    $$balance('erin', 'gold')$$]) call;
SELECT 'erased and adopted', adopt_character('erin');

\echo == Next rolls
SET LOCAL game_rules.test_clock = '2030-02-02 12:00+00';
SET LOCAL ROLE game;
SELECT r.* FROM unnest('{olga, cleo}'::text[]) id, collect_income(id) r;
SELECT seq, success, chance FROM enhance_item('olga', 'base_heirloom');
SELECT seq, success, chance FROM enhance_item('olga', 'plate');
SELECT seq FROM unlock_item('olga', 'relic');
SELECT seq, success, chance FROM enhance_with('olga', 'relic', 'rash');
SELECT seq FROM reforge_item('olga', 'pike');
SELECT n, (SELECT count(*) FROM roll_loot('olga', t))
FROM unnest('{tiers, tiers, drops, tiers, tiers, tiers, lucky_dip, lucky_dip}'::text[]) WITH ORDINALITY u (t, n);
SELECT seq FROM perform_action('olga', 'raid');
SELECT seq FROM perform_action('olga', 'daily_gift');
SELECT seq FROM transact('olga', 'wager', '[{"roll": {"name": "luck", "chance": 0.5, "then": []}}]');
SELECT seq FROM transact('cleo', 'dice', '[{"roll": {"name": "die33", "chance": 0.5, "then": []}}]');
SELECT seq FROM finish_quest('olga');
SELECT seq FROM finish_exploration('olga');
SELECT seq FROM enhance_item('olga', 'night_heirloom', mode => 'night');
SELECT seq FROM spend_resources('dara', '{"vigour": 30}');
RESET ROLE;
SELECT format('SELECT seq FROM claim_parcel(%L, %L, %s)', coalesce(to_character_id, 'cleo'), sender_id, parcel_seq)
FROM parcels WHERE expires_at > '2030-02-03' AND (kind = 'listing' OR to_character_id IS NOT NULL)
ORDER BY sender_id COLLATE "C", to_character_id COLLATE "C", parcel_seq \gexec
SELECT format('SELECT seq FROM recall_parcel(%L, %s)', sender_id, parcel_seq)
FROM parcels ORDER BY sender_id COLLATE "C", parcel_seq \gexec
SELECT character_id, j.seq, action, paid, gained, r ->> 'purpose', r ->> 'attempt', r ->> 'draw'
FROM journal j LEFT JOIN LATERAL jsonb_array_elements(rolls) WITH ORDINALITY e (r, n) ON true
WHERE recorded_at >= '2030-02-02' ORDER BY character_id COLLATE "C", j.seq, n;
SELECT template, rarity, enhancement_level,
    jsonb_path_query_array(bonus_properties, '$[*].property'),
    jsonb_path_query_array(bonus_properties, '$[*].value')
FROM inventory('olga') ORDER BY 1, 2, 3, 4, 5;
SELECT id, w.* FROM unnest('{olga, dara}'::text[]) id, wallet(id) w ORDER BY 1, resource COLLATE "C";

\echo == The scheduled version
SET LOCAL game_rules.test_clock = '2100-01-02 00:00+00';
SELECT FROM grant_item('olga', 'plate', 'late', enhancement_level => 1);
SELECT rules_version, chance FROM enhance_quote('olga', 'late');
SELECT count(*), sum(chance) FROM loot_odds('olga', 'chest');
SELECT 'problems', count(*) FROM audit();
ROLLBACK;
