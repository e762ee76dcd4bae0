SELECT * FROM plain.enhance_item(:character, :item, request_id => :request);
