CREATE TYPE game_rules.bag_state AS (items integer, size integer, room integer);
COMMENT ON TYPE game_rules.bag_state IS
    'How many items are not worn, how many the bag holds, and how many more fit. '
    'The last two are NULL in a game without a bag.';
