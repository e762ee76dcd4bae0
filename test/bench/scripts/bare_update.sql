UPDATE plain.characters SET seq = seq + 1 WHERE character_id = :character;
