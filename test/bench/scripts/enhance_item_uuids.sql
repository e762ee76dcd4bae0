SELECT * FROM game_rules.enhance_item(id(:character), id(:item), request_id => id(:request));
