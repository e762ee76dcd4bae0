SELECT * FROM game_rules.enhance_item(:character, :item, request_id => :request);
