-- Keeping a library of another version away from the tables; see src/pg/version.c.

CREATE OR REPLACE FUNCTION game_rules_data.check_version() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'gr_check_version';
COMMENT ON FUNCTION game_rules_data.check_version IS
    'Refuses a write unless the connection''s library is of the extension''s version.';

-- The libraries of 0.1.0 and 0.2.0 make no check of their own, but they call this function
-- whenever they load the rules.  Today's code calls version_at() instead.  They lack the
-- symbol of refuse(), so this one error is raised by hand.
CREATE OR REPLACE FUNCTION game_rules_data.live_version(moment timestamptz) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE EXCEPTION 'this connection has loaded an older library of game_rules'
        USING ERRCODE = 'RG001', CONSTRAINT = 'needs_update', COLUMN = '{}',
            DETAIL = format('That library asked for the rules of %s.', moment),
            HINT = 'Reconnect. If that does not help, install the new version''s files on this server.';
END
$$;
COMMENT ON FUNCTION game_rules_data.live_version IS 'Stops the libraries of 0.1.0 and 0.2.0.';
