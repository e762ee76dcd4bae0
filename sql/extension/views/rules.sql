-- A view runs its functions as its reader, who may not call version_at() or clock().
CREATE OR REPLACE FUNCTION game_rules.rules_version() RETURNS integer
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'gr_rules_version';
COMMENT ON FUNCTION game_rules.rules_version IS 'The version that is live; 0 before init().';

CREATE OR REPLACE VIEW game_rules.rule_versions AS
SELECT v.version,
    CASE WHEN v.cancelled_at IS NOT NULL THEN 'cancelled'
        WHEN v.version > live THEN 'scheduled'
        WHEN v.version = live THEN 'live'
        ELSE 'superseded' END AS status,
    v.effective_at, v.note, v.published_by, v.published_at, v.cancelled_by, v.cancelled_at,
    v.checksum
FROM game_rules_data.rule_versions v, game_rules.rules_version() live;
COMMENT ON VIEW game_rules.rule_versions IS
    'Every version of the rules: who published it, when and why. Equal rules have equal checksums.';

CREATE OR REPLACE VIEW game_rules.sheets AS
SELECT c.relname::text COLLATE "C" AS sheet, obj_description(c.oid, 'pg_class') AS description
FROM pg_class c
JOIN pg_depend d ON (d.classid, d.objid) = (c.tableoid, c.oid) AND d.deptype = 'e'
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = 'game_rules_draft' AND c.relkind = 'r';
COMMENT ON VIEW game_rules.sheets IS 'The draft tables that make up the rules.';

CALL game_rules_data.expose('public', 'rules_version');
CALL game_rules_data.expose('designer', 'rule_versions', 'sheets');
