SELECT format('`%s`', sqlstate) AS "SQLSTATE", format('`%s`', name) AS "Name", http_status AS "HTTP",
    CASE WHEN retryable THEN 'yes' END AS "Retry", pg_temp.prose(description) AS "When"
FROM error_codes;
