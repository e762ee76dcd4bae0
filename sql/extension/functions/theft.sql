-- Following an item, and undoing what passed between two characters.

CREATE OR REPLACE FUNCTION game_rules.item_trail(
    character_id text, item_id text, before_seq bigint DEFAULT NULL, mode text DEFAULT NULL)
RETURNS SETOF game_rules.item_step
LANGUAGE c STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS 'MODULE_PATHNAME', 'gr_item_trail';
COMMENT ON FUNCTION game_rules.item_trail IS
    'Follows the last item that a character got under an id, from its making through every owner and id. '
    'With before_seq, it is the last before that entry. The events are made, gave, received, sent, '
    'returned, removed and expired, and at the end held or in_parcel. Where entries are missing, the event '
    'says why: pruned, erased, or elsewhere for those that an imported character made in another game.';

CREATE OR REPLACE FUNCTION game_rules_data.reverse_trade_with(
    character_id text, other_character_id text, seq bigint, reason text, make_good boolean DEFAULT false,
    request_id text DEFAULT NULL)
RETURNS game_rules.reversal_result LANGUAGE c AS 'MODULE_PATHNAME', 'gr_reverse_trade';
COMMENT ON FUNCTION game_rules_data.reverse_trade_with IS
    'reverse_trade(), with both characters named so that they can be locked in order.';

-- If the other side has been erased since a reversal, its retry names a character that does not exist.
CREATE OR REPLACE FUNCTION game_rules.reverse_trade(
    character_id text, seq bigint, reason text, make_good boolean DEFAULT false, request_id text DEFAULT NULL)
RETURNS game_rules.reversal_result
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT * FROM game_rules_data.reverse_trade_with($1, coalesce(
        (SELECT coalesce(j.counterparty, '(erased)') FROM game_rules_data.journal j
            WHERE j.character_id = $1 COLLATE "C" AND j.seq > $2 AND j.reverses = $2
                AND j.action = 'reverse_trade' LIMIT 1),
        (SELECT j.counterparty FROM game_rules_data.journal j
            WHERE j.character_id = $1 COLLATE "C" AND j.seq = $2)), $2, $3, $4, $5)
$$;
COMMENT ON FUNCTION game_rules.reverse_trade IS
    'Undoes a trade, a transfer, a claimed parcel or a won auction, given either side''s entry. What each '
    'side still has goes back, also out of its parcels and jobs, and resources that are gone become its '
    'debt to the game. With make_good, the game gives those to the other side, in this call or a later one, '
    'but only once. A market fee is returned. A further call also moves items that have come back. Neither a '
    'freeze, a binding nor the switches of trading stop it. Both entries have to be in the journal, and '
    'neither clawed back.';

CALL game_rules_data.expose('support', 'item_trail');
CALL game_rules_data.expose('operator', 'reverse_trade');
