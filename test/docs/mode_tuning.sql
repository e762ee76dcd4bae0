SELECT label AS "Column of `mode_tuning`", format('`%s`', key), value
FROM game_rules_draft.modes, LATERAL (VALUES
    (1, '`unlocked_by`: an apotheosis in', '`' || unlocked_by || '`'),
    (2, '`gold_income`: from adventurers and `award_kill`', '×' || gold_income),
    (3, '`boss_hp`', '×' || boss_hp),
    (4, '`rewards`: of bosses and quests', '×' || rewards),
    (5, '`quest_failure_first`: in the first zone', pg_temp.percent(quest_failure_first)),
    (6, '`quest_failure_last`: in the last', pg_temp.percent(quest_failure_last)),
    (7, '`purchase_costs`: the shop, hiring, and upgrades of kind `upgrade`', '×' || purchase_costs),
    (8, '`reset_thresholds`: of prestige and transcendence', '×' || reset_thresholds)) lines (n, label, value)
ORDER BY position, n
\crosstabview
