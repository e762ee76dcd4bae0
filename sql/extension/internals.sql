-- What the views and the public functions are built from.

CREATE OR REPLACE PROCEDURE game_rules_data.expose(level text, VARIADIC names text[])
LANGUAGE sql AS $$
    INSERT INTO game_rules_data.exposed SELECT unnest(names), level
    ON CONFLICT (name) DO UPDATE SET level = excluded.level;
$$;
COMMENT ON PROCEDURE game_rules_data.expose IS
    'Declares the access level of functions and views in schema game_rules.';
