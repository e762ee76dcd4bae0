SELECT format('`%s`', reason) AS "Reason", format('`%s`', sqlstate) AS "SQLSTATE",
    pg_temp.prose(description) AS "When"
FROM refusal_reasons;
