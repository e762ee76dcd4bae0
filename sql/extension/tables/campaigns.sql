CREATE TABLE game_rules_data.campaigns (
    campaign text COLLATE "C" PRIMARY KEY,
    gift jsonb NOT NULL,
    mode text COLLATE "C",
    started_at timestamptz NOT NULL,
    started_by text NOT NULL
);
COMMENT ON TABLE game_rules_data.campaigns IS 'The terms on which each mass grant was started.';

CREATE TABLE game_rules_data.campaign_claims (
    seq bigint NOT NULL,
    claimed_at timestamptz NOT NULL,
    character_id text COLLATE "C",
    campaign text COLLATE "C",
    PRIMARY KEY (character_id, campaign)
);
COMMENT ON TABLE game_rules_data.campaign_claims IS 'Who has been given which campaign. Never pruned.';
