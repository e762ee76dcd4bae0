SELECT name AS "`key`", format('`%s`', dignity_rank(min_dignity)), value
FROM (
    SELECT min_dignity, pg_temp.band(min_dignity, max_dignity,
        min_dignity = min(min_dignity) OVER (), min_dignity = max(min_dignity) OVER ()) AS band
    FROM dignity_ranks) ranks,
    LATERAL (VALUES (1, 'Dignity', band), (2, '`shop_price`', shop_price_multiplier(min_dignity)::text))
        lines (n, name, value)
ORDER BY min_dignity DESC, n
\crosstabview
