\if :call / :characters % 3 = 0
SELECT * FROM game_rules.enhance_item(:character, :item, request_id => :request);
\elif :call / :characters % 3 = 1
SELECT * FROM game_rules.award_kill(ARRAY[:character], 50, 100, gold => 20, gold_chance => 0.5,
    request_id => :request);
\else
SELECT * FROM game_rules.collect_income(:character, request_id => :request);
\endif
