CREATE OR REPLACE VIEW game_rules.characters AS
SELECT character_id, mode,
    coalesce(game_rules_data.tally_value(traits, 'level'), 1)::integer AS level,
    coalesce(game_rules_data.tally_value(traits, 'xp'), 0) AS xp,
    coalesce(game_rules_data.tally_value(traits, 'job_xp'), 0) AS job_xp,
    frozen, seq
FROM game_rules_data.characters;
COMMENT ON VIEW game_rules.characters IS
    'Every character, with its active mode, its level and XP there, and its last journal entry.';

CREATE OR REPLACE VIEW game_rules.balances AS
SELECT w.character_id, w.mode, t.key COLLATE "C" AS resource, t.value AS amount
FROM (
    SELECT character_id, mode, wallet FROM game_rules_data.characters
    UNION ALL
    SELECT character_id, mode, tally FROM game_rules_data.books WHERE book = 'wallet'
) w, game_rules_data.tally_rows(w.wallet) t;
COMMENT ON VIEW game_rules.balances IS 'Every balance above zero, in every mode.';

CREATE OR REPLACE VIEW game_rules.items AS
SELECT character_id, mode, item_id, template, rarity, enhancement_level,
    game_rules_data.bonuses_json(bonus_properties) AS bonus_properties,
    equipped_slot, locked,
    game_rules_data.tally_json(failures) AS failures,
    seq
FROM game_rules_data.items;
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
FROM game_rules_data.journal;
COMMENT ON VIEW game_rules.journal IS
    'Every change to every character. A balance is the sum of moved: gained and income less paid.';

CALL game_rules_data.expose('support', 'characters', 'balances', 'items', 'journal');
