-- Every character holds 60 kinds of resource and 1,000 items.
INSERT INTO game_rules_draft.resources (key, name)
SELECT 'r' || left(md5(n::text), 11), 'Material ' || n FROM generate_series(1, 495) n;
SELECT game_rules.publish_rules('more resources');

-- Add this many kinds to the first character's wallet.
CREATE PROCEDURE add_kinds(wanted integer)
BEGIN ATOMIC
    SELECT game_rules.grant_resources(id(10000000), jsonb_object_agg(key, 1000))
    FROM (
        SELECT key FROM game_rules_draft.resources
        WHERE name LIKE 'Material %' AND game_rules.balance(id(10000000), key) = 0
        ORDER BY key LIMIT wanted) lacking;
END;
CALL add_kinds(55);

SELECT count(game_rules.grant_item(id(10000000), 'warden_plate', id(20000000 + n),
    enhancement_level => n % 5))
FROM generate_series(5, 999) n;
CALL copy_characters(1, :characters);
