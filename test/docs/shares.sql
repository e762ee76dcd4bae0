SELECT members AS "Members", trim_scale(round(xp_share(members), 6)) AS "`xp_share`",
    trim_scale(round(job_xp_share(members), 6)) AS "`job_xp_share`"
FROM settings, generate_series(1, max_group_size) members;
