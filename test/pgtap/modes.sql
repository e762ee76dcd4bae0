-- Unlocking and switching modes, their tuning, and keeping them apart.
\ir adventure.psql

CREATE FUNCTION unlocked(id text) RETURNS text[]
RETURN ARRAY(SELECT mode FROM modes(id) WHERE unlocked);

SELECT results_eq($$SELECT mode, unlocked_by, gold_income, boss_hp, rewards, quest_failure_first,
    quest_failure_last, purchase_costs, reset_thresholds, colours FROM mode_tuning$$, $$VALUES
    ('base', NULL, 1, 1::numeric, 1, 0.1, 0.4, 1, 1::numeric, 'teal, purple'),
    ('vampire', 'base', 0.3, 2, 1, 0.2, 0.6, 1, 3, 'crimson, black'),
    ('goddess', 'vampire', 0.1, 5, 0.6, 0.3, 0.7, 1.5, 10, 'gold, white, soft blue')$$,
    'the three modes ship with their tuning');

CALL enlist('aria');
SELECT results_eq($$SELECT mode, unlocked, active FROM modes('aria')$$,
    $$VALUES ('base', true, true), ('vampire', false, false), ('goddess', false, false)$$,
    'a new character has only base');
SELECT is_refused($$switch_mode('aria', 'vampire')$$, 'mode_locked', 'and cannot switch to a locked mode');
SELECT is_refused($$switch_mode('aria', 'no_such')$$, 'no_such_key', 'or an unknown one');
SELECT is_refused($$unlock_mode('aria', NULL)$$, 'missing_argument', 'unlock_mode needs its mode');

CALL ascend('aria');
SELECT is((apotheosis('aria')).unlocked_modes, '["vampire"]', 'apotheosis in base unlocks vampire');
CALL ascend('aria');
SELECT is((apotheosis('aria')).unlocked_modes, '[]', 'a second one unlocks nothing more');
SELECT row_has(switch_mode('aria', 'vampire'), '{"old_mode": "base", "new_mode": "vampire"}',
    'and keeps the unlock');
SELECT is((adventure('aria')).adventuring, false, 'each mode''s adventure is started by itself');
SELECT start_adventuring('aria');
CALL ascend('aria', 'v_');
SELECT is((apotheosis('aria')).unlocked_modes, '["goddess"]', 'apotheosis in vampire unlocks goddess');
SELECT switch_mode('aria', 'base');
CALL earn('aria', 100000);
SELECT prestige('aria'), transcendence('aria');
CALL ascend('aria');
SELECT apotheosis('aria');
SELECT is(unlocked('aria'), '{base, vampire, goddess}', 'no later reset takes an unlock away');

-- The same content, in each mode.  Each character is named after its mode.
SELECT format('CALL enlist(%1$L, 10000, %1$L)', mode) FROM prefixes \gexec
SELECT is(unlocked('goddess'), '{base, goddess}', 'an operator can unlock one mode');
SELECT each_row(is(ARRAY[(option_of(mode, 'boss', p || 'rat')).goal, (preview_of(mode, 'prestige')).goal,
        (preview_of(mode, 'transcendence')).goal], goals::bigint[], mode || ' scales HP and thresholds'))
FROM prefixes JOIN (VALUES ('base', '{100, 10000, 100000}'), ('vampire', '{200, 30000, 300000}'),
    ('goddess', '{500, 100000, 1000000}')) cases (mode, goals) USING (mode);
SELECT hire('goddess', 'g_guard', 46);
SELECT is_refused($$fight_boss('goddess', 'g_rat')$$, 'too_weak', 'a fight is against the scaled HP');
SELECT hire('goddess', 'g_guard', 51);
SELECT is((fight_boss('goddess', 'g_rat')).gained, '{"gold": 300, "rare_core": 3}',
    'a boss takes the rewards multiplier alone, rounded down');
SELECT is((win('goddess', 'g_errand')).gained, '{"gold": 60}', 'and so does a quest');
SELECT fight_boss('goddess', 'g_wolf'), win('goddess', 'g_escort');
SELECT is((claim_achievement('goddess', 'g_employer')).gained, '{"medal": 10}', 'but no achievement');
SELECT is(ARRAY[(hire('goddess', 'g_squire', 3)).cost ->> 'gold',
    (buy_upgrade('goddess', 'g_banner')).cost ->> 'gold', (buy('goddess', 'g_band')).price::text],
    '{522, 152, 500}', 'hiring, upgrades and equipment take the purchase multiplier, rounded up');
SELECT grant_resources('goddess', '{"g_herb": 2, "renown": 5}');
SELECT is((craft('goddess', 'g_brew')).cost || (buy_upgrade('goddess', 'g_legacy')).cost,
    '{"g_herb": 2, "renown": 5}', 'recipes and prestige upgrades do not');
SELECT hire('vampire', 'v_squire', 3);
CALL advance('100 seconds');
SELECT is(ARRAY[(collect_income('vampire')).income, (collect_income('goddess')).income],
    ARRAY[3 * 30, 3 * 10 * 2 * 3]::bigint[], 'income takes the gold multiplier');

-- Nothing crosses.
CALL enlist('bram');
CALL clear_meadow('bram');
SELECT unlock_mode('bram', 'vampire'), hire('bram', 'squire', request_id => 'hire'),
    grant_item('bram', 'sword', 'sword'), equip_item('bram', 'sword'), set_experience('bram', 9),
    adjust_stat('bram', 'strength', 5), claim_achievement('bram', 'employer'),
    start_exploration('bram', 'pond');
CALL advance('10 seconds');
SELECT switch_mode('bram', 'vampire');
SELECT row_has(last_entry('bram'), '{"mode": "base", "income": {"gold": 10}}',
    'a switch settles the mode that is left');
SELECT mode_state('bram', 'base') - 'as_of' AS left_behind \gset

SELECT start_adventuring('bram');
SELECT row_has(mode_state('bram'), '{"mode": "vampire", "balances": {}, "items": [], "level": 1,
    "power": 30, "zone": "v_meadow", "exploration": null, "records": {}}', 'the next mode starts empty');
SELECT is_refused($$claim_achievement('bram', 'v_employer')$$, 'goal_not_reached', 'with no count of hires');
SELECT is_refused($$finish_exploration('bram')$$, 'nothing_under_way', 'and nothing under way');
SELECT row_has(hire('bram', 'squire', request_id => 'hire'), '{"owned": 1, "replayed": true}',
    'a request id retried after a switch replays');
CALL ascend('bram', 'v_');
SELECT apotheosis('bram');
CALL advance('1 minute');
SELECT switch_mode('bram', 'base');
SELECT is(mode_state('bram') - 'as_of', :'left_behind',
    'a mode is found as it was left, its income paused, even after an apotheosis elsewhere');
CALL advance('10 seconds');
SELECT is((collect_income('bram')).income, 10::bigint, 'and earns again from the return');

SELECT switch_mode('bram', 'vampire');
CALL advance('1 hour');
SELECT finish_exploration('bram', mode => 'base');
SELECT is(ARRAY[balance('bram', 'herb', 'base'), balance('bram', 'herb')], '{6, 0}',
    'a base reward that arrives after a switch lands in base');
SELECT is((collect_income('bram', mode => 'base')).income, 0::bigint, 'where no income has accrued');

SELECT grant_resources('bram', '{"gold": 100}'), hire('bram', 'v_squire');
CALL advance('1 hour');
SELECT collect_income('bram');
CALL advance('-1 hour');
SELECT switch_mode('bram', 'base');
CALL advance('1 hour');
SELECT is((collect_income('bram')).income, 0::bigint, 'an hour that is repeated is not paid in two modes');
CALL advance('10 seconds');
SELECT switch_mode('bram', 'base');
SELECT is((collect_income('bram')).income, 10::bigint, 'switching to the active mode loses nothing');

CALL change_rules($$UPDATE modes SET retired = true WHERE key = 'goddess'$$);
SELECT is_refused($$switch_mode('aria', 'goddess')$$, 'retired', 'nobody enters a retired mode');
SELECT is(unlocked('aria'), '{base, vampire}', 'or sees it listed');
SELECT is((hire('goddess', 'g_guard')).owned, 98::bigint, 'but whoever is in it plays on');
SELECT is((switch_mode('goddess', 'base')).new_mode, 'base', 'and can leave');

SELECT audit_is_clean();
SELECT * FROM finish();
