CREATE TYPE game_rules.display_name AS (
    kind text, key text, name text, description text, retired boolean, slot text);
COMMENT ON TYPE game_rules.display_name IS
    'What players call one key of the rules. The slot is the kind that a template fits, or that '
    'a slot accepts.';
