-- Prestige, transcendence and apotheosis: what each needs, pays and clears.
\ir adventure.psql

-- A character with some of everything, who qualifies for all three.
CREATE PROCEDURE veteran(id text)
LANGUAGE sql AS $$
    CALL enlist(id);
    CALL clear_meadow(id);
    CALL ascend(id);
    SELECT grant_resources(id, '{"renown": 6, "aether": 1, "herb": 1}'), buy_upgrade(id, 'legacy'),
        buy_upgrade(id, 'banner'), hire(id, 'squire'), claim_achievement(id, 'employer'),
        grant_item(id, 'sword', 'sword'), equip_item(id, 'sword'), adjust_stat(id, 'strength', 2),
        set_experience(id, 5), start_quest(id, 'hunt'), start_exploration(id, 'cave');
    CALL earn(id, 800000);
    CALL advance('10 seconds');
$$;

CREATE FUNCTION holdings(id text) RETURNS text[]
RETURN ARRAY(
    SELECT key FROM options(id) WHERE owned > 0 OR action LIKE 'finish%'
    UNION SELECT item_id FROM inventory(id)
    UNION SELECT 'level' FROM experience(id) WHERE level > 1
    UNION SELECT stat FROM stats(id) WHERE value = 12
    ORDER BY 1);

CALL enlist('aria', 1000000);
CALL earn('aria', 9999);
SELECT is(error_of($$SELECT prestige('aria')$$),
    'RG005: prestige needs 10000 gold earned, and the character has 9999', 'granted gold is not earned');
SELECT row_has(preview_of('aria', 'prestige'),
    '{"eligible": false, "progress": 9999, "goal": 10000, "reward": {}}', 'the preview says how far it is');
CALL earn('aria', 1);
SELECT spend_resources('aria', '{"gold": 1010000}');
SELECT is((prestige('aria')).gained, '{"renown": 10}', 'earned gold counts though it is spent');
SELECT is_refused($$prestige('aria')$$, 'goal_not_reached', 'and counts once');
CALL earn('aria', 39999);
SELECT is((preview_of('aria', 'prestige')).reward, '{"renown": 19}', 'the reward rounds down');
CALL earn('aria', 1);
SELECT is((prestige('aria')).gained, '{"renown": 20}', 'and is twice as much at four times the gold');
SELECT row_has(preview_of('aria', 'transcendence'), '{"progress": 50000, "goal": 100000}',
    'gold towards transcendence adds up across prestiges');
SELECT is_refused($$transcendence('aria')$$, 'goal_not_reached', 'to a threshold of its own');
CALL earn('aria', 50000);
SELECT is((transcendence('aria')).gained, '{"aether": 2}', 'which pays its own currency');
SELECT is(ARRAY(SELECT progress FROM reset_preview('aria')), '{0, 0, 0}', 'and starts both anew');
SELECT is((preview_of('aria', 'prestige')).error_code, 'RG005', 'a preview names the error to expect');
SELECT buy_upgrade('aria', 'halo');
SELECT is(error_of($$SELECT apotheosis('aria')$$),
    'RG005: apotheosis needs 2 transcendence upgrades, and the character has 1',
    'apotheosis needs every transcendence upgrade');

-- Each character is named after its reset.
CREATE TABLE outcomes (id text, preview reset_terms, result reset_result);
SELECT format('CALL veteran(%L)', reset),
    format('INSERT INTO outcomes SELECT %1$L, preview_of(%1$L, %1$L), %1$I(%1$L)', reset)
FROM unnest('{prestige, transcendence, apotheosis}'::text[]) reset \gexec
CALL veteran('none');

SELECT is(holdings(id), kept::text[], id || ' leaves what it should')
FROM (VALUES
    ('none', '{banner, cave, employer, errand, escort, forest, guard, halo, hunt, legacy, level, meadow,
        rat, squire, strength, sword, wings, wolf}'),
    ('prestige', '{employer, halo, legacy, level, meadow, strength, sword, wings}'),
    ('transcendence', '{employer, halo, level, meadow, strength, sword, wings}'),
    ('apotheosis', '{employer, meadow}')) cases (id, kept);
SELECT is(wallet_of(id), kept::jsonb, id || ' leaves the resources that it should')
FROM (VALUES ('prestige', '{"renown": 90, "aether": 1, "herb": 1, "rare_core": 5, "medal": 10}'),
    ('transcendence', '{"aether": 5, "herb": 1, "rare_core": 5, "medal": 10}'),
    ('apotheosis', '{"medal": 10}')) cases (id, kept);
SELECT each_row(row_has(result, jsonb_build_object('gained', (preview).reward, 'cleared_resources',
    (preview).cleared_resources, 'unlocked_modes', (preview).unlocked_modes),
    id || ' does what its preview said, with income due'))
FROM outcomes;
SELECT is(ARRAY(SELECT cleared_items FROM reset_preview('none')), '{0, 0, 1}',
    'only the preview of apotheosis warns of items');
SELECT is((preview_of('none', 'prestige')).cleared_parts, '["adventurers", "upgrades", "zones"]',
    'a preview names the parts that go');
SELECT each_row(row_has(adventure(id), '{"adventuring": true, "income_per_second": 0, "income_due": 0}',
    id || ' ends the income, but not the adventure'))
FROM outcomes;
SELECT is(record_of('apotheosis', 'bosses'), 2::bigint, 'lifetime records are never cleared');

SELECT seq AS change FROM adjust_stat('none', 'strength', 3) \gset
SELECT lock_item('none', 'sword');
SELECT is(error_of($$SELECT apotheosis('none')$$), 'RG005: item "sword" is locked',
    'a locked item holds back apotheosis');
SELECT is(ARRAY(SELECT eligible FROM reset_preview('none')), '{t, t, f}', 'alone, as the preview says');
SELECT unlock_item('none', 'sword'), apotheosis('none');
SELECT isnt(error_of(format($$SELECT undo_stat_change('none', %s)$$, :change)), NULL,
    'a change to a stat that has been reset cannot be undone');

-- What is cleared is data.
CALL change_rules($$UPDATE reset_parts SET cleared_by = 'prestige' WHERE part IN ('items', 'achievements');
    UPDATE reset_parts SET cleared_by = 'never' WHERE part = 'zones';
    DELETE FROM reset_parts WHERE part = 'adventurers';
    UPDATE resources SET cleared_by = 'prestige' WHERE key = 'herb'$$);
CALL veteran('odd');
SELECT ok((prestige('odd')).cleared_resources ? 'herb', 'the rules say which resources go');
SELECT is(holdings('odd'), '{cave, errand, escort, forest, guard, halo, hunt, legacy, level, meadow, rat,
    squire, strength, wings, wolf}', 'and which parts');
SELECT is((adventure('odd')).income_per_second, 3.3, 'and what stays goes on earning');

CALL change_rules($$UPDATE resets SET currency = 'gold', reward = 20000 WHERE reset = 'prestige';
    UPDATE upgrades SET cost = '{"gold": 1}'$$);
CALL earn('aria', 10000);
SELECT is((prestige('aria')).gained, '{"gold": 20000}', 'a reset may pay in gold');
SELECT is_refused($$prestige('aria')$$, 'goal_not_reached', 'which does not earn the next one');

CALL change_rules($$DELETE FROM resets$$);
SELECT is(error_of($$SELECT prestige('aria')$$), 'RG005: mode "base" has no prestige',
    'a game may leave a reset out');
SELECT is_refused($$transcendence('aria')$$, 'no_such_reset', 'or both');

SELECT audit_is_clean();
SELECT * FROM finish();
