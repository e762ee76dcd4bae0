SELECT format(E'With `%s`:\n\n%s', sqlstate,
    string_agg(format('- `%s`: %s', reason, pg_temp.prose(description)), E'\n' ORDER BY n)) AS markdown
FROM (SELECT *, row_number() OVER () AS n FROM refusal_reasons) r
GROUP BY sqlstate ORDER BY min(n);
