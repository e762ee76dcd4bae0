/*
 * sheet_context.c
 *		What other sheets of the draft say about a sheet's cells.  The caller connects to SPI.
 *
 * import_sheets() therefore fills the sheets that are read here first.
 */
#include "postgres.h"

#include "commands/extension.h"
#include "executor/spi.h"
#include "utils/builtins.h"

#include "draft/sheet.h"
#include "pg/encoding.h"
#include "pg/time_zones.h"

/* Those that every game has, without a row in the sheet attributes */
#define BUILT_IN_ATTRIBUTES "VALUES ('damage'), ('armor'), ('evasion')"

/* Multiplying their weights would change a stock, or what a modifier's plus is worth. */
#define UNSCALED_TABLES                                                                            \
	"SELECT key FROM " DRAFT_SCHEMA ".loot_tables WHERE kind = 'box' "                             \
	"UNION SELECT split_part(subject, '/', 1) COLLATE \"C\" FROM " DRAFT_SCHEMA ".modifiers "      \
	"WHERE target = 'loot_chance' AND plus <> 0 AND subject IS NOT NULL AND NOT retired"

/* The values of a query's one column of text, which has no null. */
CsvKeys
sheet_query_keys(const char *query, bool read_only)
{
	CsvKeys keys = {0};

	sheet_check_result(SPI_execute(query, read_only, 0), query);
	keys.keys = palloc(SPI_processed * sizeof(char *));
	for (; keys.count < (int) SPI_processed; keys.count++)
		keys.keys[keys.count] =
			to_utf8(SPI_getvalue(SPI_tuptable->vals[keys.count], SPI_tuptable->tupdesc, 1));
	SPI_freetuptable(SPI_tuptable);
	csv_sort_keys(&keys);
	return keys;
}

static bool
has_kind(const Sheet *sheet, CsvKind kind)
{
	for (int i = 0; i < sheet->ncolumns; i++)
	{
		if (sheet->csv_columns[i].kind == kind)
			return true;
	}
	return false;
}

/* The one value of a query, which may find no row. */
static const char *
query_text(const char *query, const char *otherwise, bool read_only)
{
	CsvKeys found = sheet_query_keys(query, read_only);

	return found.count > 0 ? found.keys[0] : otherwise;
}

/* An earlier release took more than the names of zones, and a live game goes by what it has. */
static bool
is_live_zone(const char *zone, bool read_only)
{
	const char *query =
		"SELECT coalesce(document #>> '{sheets, settings, 0, time_zone}', '')"
		" FROM game_rules_data.rule_versions"
		" WHERE version = (SELECT game_rules_data.version_at(game_rules_data.clock()))";

	return strcmp(zone, query_text(query, "", read_only)) == 0;
}

void
sheet_load_calendar(Sheet *sheet, bool read_only)
{
	const char *zone;
	const char *day_start;

	if (!has_kind(sheet, CSV_MOMENT))
		return;

	zone = query_text("SELECT time_zone FROM " DRAFT_SCHEMA ".settings", "GMT", read_only);
	if (is_zone_name(zone) || is_live_zone(zone, read_only))
		sheet->zone = pg_tzset(zone);

	day_start = query_text("SELECT day_starts_at FROM " DRAFT_SCHEMA ".settings", NULL, read_only);
	for (int i = 0; i < sheet->ncolumns; i++)
		sheet->csv_columns[i].day_start = day_start;
}

/* Other columns of that domain count other things, such as a character's stats. */
static bool
holds_item_attributes(const CsvColumn *column)
{
	return column->kind == CSV_ATTRIBUTES &&
		   (strcmp(column->name, "attributes") == 0 || strcmp(column->name, "bonus") == 0);
}

/*
 * A weight is compared with those of the rows that have the same key in a
 * required column, such as loot_table, or else with all.  Those of the party's
 * power are multipliers instead.
 */
static void
mark_weights(Sheet *sheet, bool read_only)
{
	CsvColumn *weight = NULL;
	CsvColumn *group = NULL;

	for (int i = 0; i < sheet->ncolumns; i++)
	{
		CsvColumn *column = &sheet->csv_columns[i];

		if (column->kind == CSV_WHOLE && strcmp(column->name, "weight") == 0)
			weight = column;
		if (group == NULL && column->kind == CSV_KEY && column->required &&
			strcmp(column->name, "key") != 0)
			group = column;
	}
	if (weight == NULL || strcmp(sheet->name, "power_weights") == 0)
		return;
	weight->is_weight = true;
	if (group != NULL)
		group->groups_weights = true;

	/* The script of 0.1.0 reads its shipped sheets with this library too, and has no kinds. */
	if (group != NULL && strcmp(group->name, "loot_table") == 0 && !creating_extension)
		weight->keys = sheet_query_keys(UNSCALED_TABLES, read_only);
}

void
sheet_load_keys(Sheet *sheet, bool read_only)
{
	CsvKeys resources = {0};

	mark_weights(sheet, read_only);
	if (has_kind(sheet, CSV_BUNDLE))
		resources = sheet_query_keys("SELECT key FROM " DRAFT_SCHEMA ".resources", read_only);
	for (CsvColumn *column = sheet->csv_columns; column < sheet->csv_columns + sheet->ncolumns;
		 column++)
	{
		if (column->kind == CSV_BUNDLE)
			column->keys = resources;
		column->spreads = holds_item_attributes(column);
		if (column->spreads)
			column->keys = sheet_query_keys("SELECT key FROM " DRAFT_SCHEMA
											".attributes UNION " BUILT_IN_ATTRIBUTES,
											read_only);
	}
}
