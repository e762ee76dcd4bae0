SELECT * FROM game_rules.enhance_until(:character, '20000000', 5, request_id => :request);
