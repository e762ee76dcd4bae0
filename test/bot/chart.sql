-- Draws a character's game as SVG: a panel for each mode, all on one axis of days.

CREATE FUNCTION bot.chart_marker(reset text, x numeric, y numeric) RETURNS text
RETURN format('<path d="M%s %s %s"/>', x, y, CASE reset
    WHEN 'prestige' THEN 'm-0.5 -4 h1 v8 h-1 z'
    WHEN 'transcendence' THEN 'm0 -5 l5 10 h-10 z'
    ELSE 'm-5 -5 h10 v10 h-10 z' END);

-- One mode.  The plot is 720 by 150, with its origin at the top left.
CREATE FUNCTION bot.chart_panel(id text, mode text, day_width numeric, colour text)
RETURNS SETOF text LANGUAGE sql AS $$
    WITH content AS (
        SELECT kind, key, row_number() OVER (PARTITION BY kind ORDER BY ordinality) AS n,
            count(*) OVER (PARTITION BY kind) AS total
        FROM game_rules.content($2) WITH ORDINALITY
    ), points AS (
        SELECT e.number, e.kind, e.key,
            round(extract(epoch FROM e.elapsed) / 86400 * day_width, 1) AS x,
            round(150 - coalesce(150.0 * c.n / c.total, 0), 1) AS y
        FROM bot.events e LEFT JOIN content c USING (kind, key)
        WHERE (e.id, e.mode) = ($1, $2) AND e.kind IN ('boss', 'reset')
    )
    SELECT format('<path d="M0 %s h720" stroke="#e4e4e4"/><text x="-8" y="%s" text-anchor="end">%s</text>',
        y, y + 4, n)
    FROM content, round(150 - 150.0 * n / total, 1) y
    WHERE kind = 'zone' AND n % ceil(total / 6.0) = 0
    UNION ALL
    SELECT format('<path d="M0 150 %s Z" fill="%s" fill-opacity="0.3" stroke="%2$s"/>',
        string_agg(format('H%s V%s', x, y), ' ' ORDER BY number), colour)
    FROM points
    UNION ALL
    SELECT string_agg(bot.chart_marker(key, x, 160), E'\n' ORDER BY number)
    FROM points WHERE kind = 'reset'
$$;

CREATE FUNCTION bot.chart(id text) RETURNS SETOF text LANGUAGE sql AS $$
    WITH panels AS (
        SELECT m.mode, 210 * m.ordinality - 120 AS top, f.elapsed,
            (ARRAY['#0f7f7f', '#a3132f', '#a87b00'])[m.ordinality] AS colour
        FROM game_rules.modes($1) WITH ORDINALITY m
        JOIN bot.firsts f ON (f.id, f.mode, f.kind, f.key) = ($1, m.mode, 'reset', 'apotheosis')
    ), axis AS (
        SELECT days, 720 / days AS day_width, bottom
        FROM (SELECT 14 * ceil(bot.days(max(elapsed)) / 14), max(top) + 190 FROM panels)
            a (days, bottom)
    )
    SELECT format('<svg xmlns="http://www.w3.org/2000/svg" width="800" height="%1$s" viewBox="0 0 800 %1$s" '
        'font-family="sans-serif" font-size="12" fill="#333">'
        '<rect width="800" height="%1$s" fill="#fff"/>'
        '<text x="50" y="26" font-size="16" font-weight="bold">Zones cleared of bosses in each run</text>',
        bottom + 35)
    FROM axis
    UNION ALL
    SELECT bot.chart_marker(reset, x, 44) || format('<text x="%s" y="48">%s</text>', x + 10, reset)
    FROM (VALUES ('prestige', 55), ('transcendence', 145), ('apotheosis', 275)) legend (reset, x)
    UNION ALL
    SELECT format('<g transform="translate(50 %s)">%s%s</g>', top,
        format('<text y="-10" font-weight="bold">%s: %s days</text>',
            initcap(mode), round(bot.days(elapsed))),
        array_to_string(ARRAY(SELECT bot.chart_panel($1, mode, day_width, colour)), E'\n'))
    FROM panels, axis
    UNION ALL
    SELECT format('<text x="%s" y="%s" text-anchor="middle">%s</text>',
        round(50 + day * day_width, 1), bottom, day)
    FROM axis, generate_series(0, days, 14) day
    UNION ALL
    SELECT format('<text x="410" y="%s" text-anchor="middle">Days since starting the mode</text></svg>',
        bottom + 22)
    FROM axis
$$;
