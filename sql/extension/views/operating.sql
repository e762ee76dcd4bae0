CREATE OR REPLACE VIEW game_rules.secrets AS
SELECT generation, encode(sha256(secret), 'hex') AS sha256, created_at, retired_at
FROM game_rules_data.open_secrets;
COMMENT ON VIEW game_rules.secrets IS
    'The hash of each secret. A roll names its secret by the first eight digits.';

CREATE OR REPLACE VIEW game_rules.actions AS
SELECT coalesce(a.action, d.action) COLLATE "C" AS action, d.action IS NULL AS enabled,
    d.disabled_at, d.disabled_by, d.reason
FROM (SELECT action FROM game_rules_data.declared_actions() WHERE has_switch
    UNION ALL SELECT action FROM game_rules_data.sheet_actions() WHERE NOT retired) a
FULL JOIN game_rules_data.disabled_actions d ON d.action = a.action
ORDER BY 1;
COMMENT ON VIEW game_rules.actions IS 'Every action, and whether an operator has switched it off.';

CREATE OR REPLACE VIEW game_rules.campaigns AS
SELECT campaign, gift, mode, started_at, started_by FROM game_rules_data.campaigns
UNION ALL
SELECT campaign, NULL, NULL, min(claimed_at), NULL FROM game_rules_data.campaign_claims k
WHERE NOT EXISTS (SELECT FROM game_rules_data.campaigns c WHERE c.campaign = k.campaign)
GROUP BY campaign;
COMMENT ON VIEW game_rules.campaigns IS
    'Every campaign, with its terms if a mass grant has fixed them.';

CREATE OR REPLACE VIEW game_rules.campaign_claims AS
SELECT character_id, campaign, seq, claimed_at FROM game_rules_data.campaign_claims;
COMMENT ON VIEW game_rules.campaign_claims IS 'Who has been given which campaign, in which entry.';

CALL game_rules_data.expose('public', 'secrets');
CALL game_rules_data.expose('support', 'actions', 'campaigns', 'campaign_claims');
