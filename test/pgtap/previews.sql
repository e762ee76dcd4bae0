-- What a player is told before a reset, a hire, a challenge, or getting and enhancing an item.
\ir adventure.psql

CREATE PROCEDURE veteran(id text)
LANGUAGE sql AS $$
    CALL enlist(id);
    CALL clear_meadow(id);
    CALL ascend(id);
    SELECT grant_resources(id, '{"renown": 6}'), buy_upgrade(id, 'legacy'),
        buy_upgrade(id, 'banner'), claim_achievement(id, 'employer'),
        grant_item(id, 'sword', 'blade'), adjust_stat(id, 'strength', 2), set_experience(id, xp => 5),
        start_quest(id, 'errand'), start_exploration(id, 'cave');
    CALL earn(id, 800000);
$$;

CALL veteran('aria');
SELECT set_eq($$SELECT * FROM holdings('aria') WHERE key <> 'gold'$$, $$VALUES
    ('adventurer', 'guard', 100::bigint, 'prestige'), ('upgrade', 'banner', 1, 'prestige'),
    ('boss', 'rat', 1, 'prestige'), ('boss', 'wolf', 1, 'prestige'),
    ('quest', 'errand', 1, 'prestige'), ('quest', 'escort', 1, 'prestige'),
    ('zone', 'forest', 1, 'prestige'), ('running_quest', 'errand', 1, 'prestige'),
    ('running_exploration_area', 'cave', 1, 'prestige'),
    ('prestige_upgrade', 'legacy', 1, 'transcendence'), ('resource', 'renown', 1, 'transcendence'),
    ('transcendence_upgrade', 'halo', 1, 'apotheosis'),
    ('transcendence_upgrade', 'wings', 1, 'apotheosis'), ('resource', 'rare_core', 5, 'apotheosis'),
    ('item', 'blade', 1, 'apotheosis'), ('experience', 'xp', 5, 'apotheosis'),
    ('stat', 'strength', 12, 'apotheosis'),
    ('achievement', 'employer', 1, 'never'), ('resource', 'medal', 10, 'never')$$,
    'each holding comes with the least reset that takes it');

-- Does a reset leave just what the holdings said that it would, and its reward?
CREATE FUNCTION leaves_as_told(reset text, survivors text[]) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    told holding[];
    gained jsonb;
BEGIN
    CALL veteran(reset);
    told := ARRAY(SELECT h FROM holdings(reset) h WHERE cleared_by = ANY (survivors));
    EXECUTE format('SELECT gained FROM %I($1)', reset) USING reset INTO gained;
    RETURN is(ARRAY(SELECT h FROM holdings(reset) h WHERE NOT gained ? key),
        ARRAY(SELECT h FROM unnest(told) h WHERE NOT gained ? key), reset || ' leaves what was told');
END
$$;
SELECT leaves_as_told('prestige', '{transcendence, apotheosis, never}');
SELECT leaves_as_told('transcendence', '{apotheosis, never}');
SELECT leaves_as_told('apotheosis', '{never}');

CALL enlist('bram', 100);
SELECT hire('bram', 'squire');
CALL advance('10 seconds');
SELECT results_eq($$SELECT * FROM holdings('bram')$$,
    $$VALUES ('resource', 'gold', 10::bigint, 'prestige'), ('adventurer', 'squire', 1, 'prestige')$$,
    'income that is due counts as held');
SELECT unlock_mode('bram', 'vampire');
SELECT is_empty($$SELECT * FROM holdings('bram', 'vampire')$$, 'each mode has its own');

CALL enlist('cleo', 10000, 'vampire');
SELECT row_has(hire_yield('cleo', 'v_squire'), '{"income_per_second": 0.3, "power": 10}',
    'a yield has the mode''s multiplier');
SELECT buy_upgrade('cleo', 'v_banner'), hire('cleo', 'v_squire', 10);
SELECT row_has(hire_yield('cleo', 'v_squire'), '{"income_per_second": 0.6, "power": 10}',
    'and those of the upgrades, however many are hired');
SELECT is((adventure('cleo')).income_per_second, 6.0, 'so ten earn ten times as much');
CALL change_rules($$INSERT INTO modifiers (key, position, target, subject, factor, requires)
    VALUES ('boost', 0, 'reward', 'gold', 1.5, '{"rare_core": 7}')$$);
SELECT grant_resources('cleo', '{"rare_core": 7}');
SELECT is(ARRAY[(hire_yield('cleo', 'v_squire')).income_per_second, (adventure('cleo')).income_per_second],
    '{0.9, 9}', 'and a modifier raises both');
CALL change_rules('UPDATE modifiers SET retired = true');
SELECT is_refused($$hire_yield('cleo', 'nobody')$$, 'no_such_key', 'an unknown adventurer has none');
SELECT is_refused($$hire_yield('cleo', 'squire')$$, 'not_in_mode', 'nor has one of another mode');

CALL advance('9 hours');
SELECT results_eq($$SELECT DISTINCT (details ->> 'ends_at')::timestamptz FROM options('cleo')
    WHERE kind = 'daily_challenge'$$, $$VALUES (timestamptz '2030-01-02 00:00+00')$$,
    'a daily challenge says when the day turns over');

SELECT row_has(item_preview('sword'), '{"attributes": {"damage": 34}, "signature_effect": null}',
    'a preview has a template''s attributes');
SELECT row_has(item_preview('lamp'), '{"attributes": {}, "signature_effect": "glow"}', 'and its effect');
SELECT is((item_preview('sword', 3)).attributes, '{"damage": 39}', 'with 5% more for each level');
SELECT is_refused($$item_preview('sword', 6)$$, 'invalid_argument', 'up to the top of its ladder');
SELECT is_refused($$item_preview('spoon')$$, 'no_such_key', 'an unknown template has none');

SELECT * FROM finish();
