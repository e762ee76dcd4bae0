-- Internal functions of a release that nothing calls any more.  Each keeps its declaration,
-- because a dump names a function on which anything was granted, and would not restore without it.
DO $$
DECLARE
    declaration text;
BEGIN
    FOREACH declaration IN ARRAY ARRAY[
        'check_document(document jsonb) RETURNS void',
        'describe_bonuses(bonuses jsonb) RETURNS text',
        'describe_chances(rolls jsonb) RETURNS text[]',
        'describe_change(change jsonb, action text) RETURNS text',
        'describe_entry(entry game_rules.journal, width integer) RETURNS text',
        'describe_item_change(change jsonb) RETURNS text',
        'document_rows(document jsonb)
            RETURNS TABLE (sheet text, key jsonb, place bigint, cells jsonb)',
        'erase_from_others(id text) RETURNS bigint',
        'findings(document jsonb)
            RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)',
        'item_entries(actions text[], since timestamptz, until timestamptz)
            RETURNS TABLE (rules_version integer, template text, rarity text, body bytea)',
        'item_rolls(actions text[], since timestamptz, until timestamptz)
            RETURNS TABLE (rules_version integer, template text, rarity text, rolls jsonb)',
        'keeps_changes(base jsonb, changed jsonb, later jsonb) RETURNS boolean',
        'odds_csv(document jsonb, version integer) RETURNS text',
        'rehearse_campaign(character_id text, gift jsonb, by_mail boolean, mode text) RETURNS void',
        'renamed_rows(document jsonb, earlier jsonb) RETURNS SETOF game_rules.rule_problem',
        'repeated_members(document json) RETURNS SETOF text',
        'replace_sheets(sheets text[], files bytea[], arrays jsonb[]) RETURNS integer',
        'rule_findings(document jsonb)
            RETURNS TABLE (sheet text, row_key text, column_name text, problem text, refuses boolean)',
        'store_character(character_id text, document jsonb) RETURNS void',
        'tidy_rows(sheet text, rows jsonb) RETURNS jsonb',
        'trim_numbers(value jsonb) RETURNS jsonb',
        'warn_of_kept_changes(cancelled integer) RETURNS void',
        'wrap(line text, width integer) RETURNS text']
    LOOP
        EXECUTE format(
            'CREATE OR REPLACE FUNCTION game_rules_data.%s LANGUAGE c AS %L, %L',
            declaration, 'MODULE_PATHNAME', 'gr_disused');
        EXECUTE format('COMMENT ON FUNCTION game_rules_data.%s IS %L',
            split_part(declaration, '(', 1), 'No longer used, and kept for old dumps.');
    END LOOP;
END
$$;
