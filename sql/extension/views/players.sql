CREATE OR REPLACE VIEW game_rules.characters AS
SELECT character_id, mode,
    coalesce(game_rules_data.tally_value(traits, 'level'), 1)::integer AS level,
    coalesce(game_rules_data.tally_value(traits, 'xp'), 0) AS xp,
    coalesce(game_rules_data.tally_value(traits, 'job_xp'), 0) AS job_xp,
    frozen, seq
FROM game_rules_data.characters;
COMMENT ON VIEW game_rules.characters IS
    'Every character, with its active mode, its level and XP there, and its last journal entry.';

CREATE OR REPLACE FUNCTION game_rules_data.deadline_of(resource text, mode text, records bytea)
RETURNS timestamptz LANGUAGE c STABLE PARALLEL SAFE COST 2 AS 'MODULE_PATHNAME', 'gr_deadline_of';
COMMENT ON FUNCTION game_rules_data.deadline_of IS
    'When a character that has these packed records loses a resource, or else infinity.';

CREATE OR REPLACE VIEW game_rules_data.stored_balances AS
SELECT w.character_id, w.mode, t.key COLLATE "C" AS resource, t.value AS amount
FROM (
    SELECT character_id, mode, wallet, records FROM game_rules_data.characters
    UNION ALL
    SELECT character_id, b.mode, b.tally, c.records
    FROM game_rules_data.books b JOIN game_rules_data.characters c USING (character_id)
    WHERE b.book = 'wallet'
) w, game_rules_data.tally_rows(w.wallet) t
WHERE game_rules_data.deadline_of(t.key, w.mode, w.records) > (SELECT game_rules_data.view_clock());
COMMENT ON VIEW game_rules_data.stored_balances IS
    'The balances that the journal adds up to, less those that have expired since.';

-- A parallel worker may meet a later version than its leader.  That does no harm here, since a
-- publish changes no energy that is due.
CREATE OR REPLACE FUNCTION game_rules_data.is_energy(resource text) RETURNS boolean
LANGUAGE c STABLE STRICT PARALLEL SAFE COST 2 AS 'MODULE_PATHNAME', 'gr_is_energy';
COMMENT ON FUNCTION game_rules_data.is_energy IS 'Whether a resource refills, or once did.';

CREATE OR REPLACE FUNCTION game_rules_data.energy_bars() RETURNS TABLE (mode text, resource text)
LANGUAGE c STABLE PARALLEL SAFE ROWS 1 AS 'MODULE_PATHNAME', 'gr_energy_bars';
COMMENT ON FUNCTION game_rules_data.energy_bars IS
    'Each mode, with each resource that refills or once did.';

CREATE OR REPLACE FUNCTION game_rules_data.energy_held(
    resource text, wallet bytea, counters bytea, active_counters bytea, last_entry_at timestamptz,
    mode text, records bytea, traits bytea, id text, worn game_rules_data.items[])
RETURNS bigint LANGUAGE c STABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_energy_held';
COMMENT ON FUNCTION game_rules_data.energy_held IS
    'What balance() says of a character that has these packed books, and wears these items.';

CREATE OR REPLACE FUNCTION game_rules_data.energy_has_conditions() RETURNS boolean
LANGUAGE c STABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'gr_energy_has_conditions';
COMMENT ON FUNCTION game_rules_data.energy_has_conditions IS
    'Whether any modifier of what time brings requires something of a character, or once did.';

CALL game_rules_data.expose(
    'public', 'deadline_of', 'is_energy', 'energy_bars', 'energy_held', 'energy_has_conditions');

-- A bar fills in every mode, also in one for which nothing is stored.
CREATE OR REPLACE VIEW game_rules.balances AS
SELECT * FROM game_rules_data.stored_balances WHERE NOT game_rules_data.is_energy(resource)
UNION ALL
SELECT c.character_id, bar.mode COLLATE "C", bar.resource COLLATE "C", amount
FROM game_rules_data.energy_bars() bar CROSS JOIN game_rules_data.characters c
LEFT JOIN game_rules_data.books w
    ON (w.character_id, w.mode, w.book) = (c.character_id, bar.mode, 'wallet')
LEFT JOIN game_rules_data.books n
    ON (n.character_id, n.mode, n.book) = (c.character_id, bar.mode, 'counters')
LEFT JOIN game_rules_data.books t
    ON (t.character_id, t.mode, t.book) = (c.character_id, bar.mode, 'traits'),
    game_rules_data.energy_held(bar.resource,
        CASE bar.mode WHEN c.mode THEN c.wallet ELSE w.tally END,
        CASE bar.mode WHEN c.mode THEN c.counters ELSE n.tally END, c.counters, c.last_entry_at,
        bar.mode, c.records, CASE bar.mode WHEN c.mode THEN c.traits ELSE t.tally END,
        c.character_id, ARRAY(
            SELECT i FROM game_rules_data.items i
            WHERE (i.character_id, i.mode) = (c.character_id, bar.mode COLLATE "C") AND i.equipped_slot IS NOT NULL
                AND (SELECT game_rules_data.energy_has_conditions())
            ORDER BY i.equipped_slot)) amount
WHERE amount <> 0;
COMMENT ON VIEW game_rules.balances IS
    'Every balance above zero, in every mode, with the energy that is due.';

CREATE OR REPLACE VIEW game_rules.debts AS
SELECT character_id, split_part(t.key, '/', 2) COLLATE "C" AS mode,
    split_part(substr(t.key, length('debt:') + 1), '/', 1) COLLATE "C" AS resource, t.value AS amount
FROM game_rules_data.characters, game_rules_data.tally_rows(records) t
WHERE starts_with(t.key, 'debt:');
COMMENT ON VIEW game_rules.debts IS
    'What characters owe, by the mode in which each debt arose, as their last entries left it.';

CREATE OR REPLACE FUNCTION game_rules_data.template_end(template text) RETURNS timestamptz
LANGUAGE c STABLE STRICT PARALLEL SAFE COST 2 AS 'MODULE_PATHNAME', 'gr_template_end';
COMMENT ON FUNCTION game_rules_data.template_end IS 'The ends_at of an item template, or else infinity.';
CALL game_rules_data.expose('public', 'template_end');

CREATE OR REPLACE VIEW game_rules.items AS
SELECT character_id, mode, item_id, template, rarity, enhancement_level,
    game_rules_data.bonuses_json(bonus_properties) AS bonus_properties,
    equipped_slot, locked,
    game_rules_data.tally_json(failures) AS failures,
    seq
FROM game_rules_data.items
WHERE least(expires_at, game_rules_data.template_end(template)) > (SELECT game_rules_data.view_clock());
COMMENT ON VIEW game_rules.items IS
    'Every item held, in every mode, with its failures by level and the seq of its last change.';

CREATE OR REPLACE VIEW game_rules.journal AS
SELECT character_id, seq, recorded_at, mode, action, item_id,
    game_rules_data.entry_part(body, 'moved') AS moved,
    game_rules_data.entry_part(body, 'paid') AS paid,
    game_rules_data.entry_part(body, 'gained') AS gained,
    game_rules_data.entry_part(body, 'income') AS income,
    game_rules_data.entry_part(body, 'items', item_id) AS items,
    game_rules_data.entry_part(body, 'changes') AS changes,
    game_rules_data.entry_part(body, 'rolls') AS rolls,
    counterparty, counterparty_seq, reason, request_id, rules_version, reverses, operator
FROM game_rules_data.entries;
COMMENT ON VIEW game_rules.journal IS
    'Every change to every character. A balance is the sum of moved: gained and income, less '
    'paid, what went to debts and what expired.';

CREATE OR REPLACE VIEW game_rules.applied_modifiers AS
SELECT character_id, seq, recorded_at, mode, action, modifier COLLATE "C" AS modifier
FROM game_rules_data.journal, jsonb_object_keys(game_rules_data.entry_part(body, 'modifiers')) modifier;
COMMENT ON VIEW game_rules.applied_modifiers IS 'Each journal entry with each modifier that changed it.';

CREATE OR REPLACE VIEW game_rules.paid_milestones AS
SELECT character_id, seq, recorded_at, mode, split_part(m.key, ' ', 1) COLLATE "C" AS track,
    split_part(m.key, ' ', 2)::integer AS level, split_part(m.key, ' ', 3) COLLATE "C" AS lane,
    m.value::bigint AS times
FROM game_rules_data.journal, jsonb_each(game_rules_data.entry_part(body, 'milestones')) m;
COMMENT ON VIEW game_rules.paid_milestones IS
    'Each journal entry with each milestone that it paid, claimed or automatic.';

CALL game_rules_data.expose(
    'support', 'paid_milestones', 'characters', 'balances', 'debts', 'items', 'journal', 'applied_modifiers');
