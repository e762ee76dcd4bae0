-- The steps of plain.enhance_item(), sent one by one.  pgbench has no HMAC, so
-- the draw comes with the read.  \gset stops the run unless it gets one row.
BEGIN;

UPDATE plain.characters SET seq = seq + 1 WHERE character_id = :character AND NOT frozen
RETURNING mode, seq \gset

SELECT j.seq IS NOT NULL AS replayed, g.rules_version, i.enhancement_level AS level,
    i.enhance_draws + 1 AS attempt, s.chance, s.favourable, s.cost, s.resources, s.amounts,
    plain.draw(g.secret, i.character_id, i.mode, i.arrival, i.enhance_draws + 1) AS draw
FROM plain.game g
JOIN plain.items i ON (i.character_id, i.mode, i.item_id) = (:character, :mode, :item)
JOIN plain.steps s ON (s.rules_version, s.template, s.from_level)
    = (g.rules_version, i.template, i.enhancement_level)
LEFT JOIN plain.journal j ON (j.character_id, j.request_id) = (:character, :request)
WHERE NOT i.locked \gset

\if :replayed
ROLLBACK;
\else
\set new_level CASE WHEN :draw < :favourable THEN :level + 1 ELSE :level END

-- pgbench cannot see the count of rows, from which an application would learn of a shortfall.
UPDATE plain.balances
SET amount = amount - (:amounts::bigint[])[array_position(:resources::text[], resource)]
WHERE character_id = :character AND mode = :mode AND resource = ANY (:resources::text[])
    AND amount >= (:amounts::bigint[])[array_position(:resources::text[], resource)];

UPDATE plain.items SET enhancement_level = :new_level, enhance_draws = :attempt, seq = :seq
WHERE character_id = :character AND mode = :mode AND item_id = :item;

INSERT INTO plain.journal (character_id, seq, recorded_at, rules_version, mode, action, item_id,
    request_id, paid, old_level, new_level, attempt, draw, chance)
VALUES (:character, :seq, clock_timestamp(), :rules_version, :mode, 'enhance_item', :item,
    :request, :cost, :level, :new_level, :attempt, :draw, :chance);

COMMIT;
\endif
