\echo Use "CREATE EXTENSION game_rules" to load this file. \quit

CREATE SCHEMA game_rules;
COMMENT ON SCHEMA game_rules IS 'The functions, views and result types that a game calls.';
GRANT USAGE ON SCHEMA game_rules TO PUBLIC;

CREATE SCHEMA game_rules_draft;
COMMENT ON SCHEMA game_rules_draft IS
    'The editable rules, one table per spreadsheet. Players meet them after publish_rules().';

CREATE SCHEMA game_rules_data;
COMMENT ON SCHEMA game_rules_data IS 'Internal. Only the extension reads or writes here.';

-- A draft column's domain tells the CSV reader what its cells mean.

CREATE DOMAIN game_rules_draft.key AS text COLLATE "C"
    CHECK (VALUE ~ '^[a-z][a-z0-9_]{0,62}$');
COMMENT ON DOMAIN game_rules_draft.key IS
    'A name for programs: up to 63 lower-case letters, digits and underscores, a letter first.';

CREATE DOMAIN game_rules_draft.chance AS numeric
    CHECK (VALUE BETWEEN 0 AND 1 AND min_scale(VALUE) <= 9);
COMMENT ON DOMAIN game_rules_draft.chance IS 'From 0 to 1, with at most 9 decimal places.';

CREATE DOMAIN game_rules_draft.factor AS numeric
    CHECK (VALUE BETWEEN 0 AND 1000000000 AND min_scale(VALUE) <= 9);
COMMENT ON DOMAIN game_rules_draft.factor IS
    'A multiplier from 0 to 1000000000, with at most 9 decimal places.';

CREATE DOMAIN game_rules_draft.amount AS bigint CHECK (VALUE >= 0);
COMMENT ON DOMAIN game_rules_draft.amount IS 'A whole number, 0 or more.';

CREATE DOMAIN game_rules_draft.bundle AS jsonb
    CHECK (jsonb_typeof(VALUE) = 'object' AND NOT VALUE @? 'strict $.* ?
        (@.type() != "number" || @ < 1 || @ > 9223372036854775807 || @.floor() != @)');
COMMENT ON DOMAIN game_rules_draft.bundle IS
    'Positive whole amounts by resource: {"gold": 500, "rare_core": 2} in SQL, '
    '500 gold + 2 rare_core in a sheet.';

CREATE DOMAIN game_rules_draft.reset AS text
    CHECK (VALUE IN ('prestige', 'transcendence', 'apotheosis', 'never'));
COMMENT ON DOMAIN game_rules_draft.reset IS 'One of prestige, transcendence, apotheosis and never.';
