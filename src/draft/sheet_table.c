/*
 * sheet_table.c
 *		A draft table, described as a sheet.
 *
 * Everything comes from the catalogue, so a new table or column in schema
 * game_rules_draft needs no new code.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/relation.h"
#include "catalog/namespace.h"
#include "catalog/pg_index.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "draft/sheet.h"
#include "pg/encoding.h"
#include "pg/refusal.h"

static bool
is_draft_domain(const Sheet *sheet, Oid type, const char *domain)
{
	return type == GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(domain),
								   ObjectIdGetDatum(RelationGetNamespace(sheet->table)));
}

/* Choose how a column's cells are read.  Returns false for a type that no cell can hold. */
static bool
choose_kind(const Sheet *sheet, const SheetColumn *column, CsvColumn *csv)
{
	switch (column->base_type)
	{
		case TEXTOID:
			csv->kind = is_draft_domain(sheet, column->type, "key") ? CSV_KEY : CSV_TEXT;
			return true;
		case BOOLOID:
			csv->kind = CSV_BOOLEAN;
			return true;
		case INT2OID:
		case INT4OID:
		case INT8OID:
			csv->kind = CSV_WHOLE;
			csv->max = PG_INT64_MAX >> (64 - BITS_PER_BYTE * get_typlen(column->base_type));
			return true;
		case NUMERICOID:
			csv->kind = is_draft_domain(sheet, column->type, "chance") ? CSV_CHANCE : CSV_DECIMAL;
			if (is_draft_domain(sheet, column->type, "ratio"))
				csv->kind = CSV_RATIO;
			return true;
		case TIMESTAMPTZOID:
			csv->kind = CSV_MOMENT;
			return true;
		case TIMEOID:
			csv->kind = CSV_TIME;
			return true;
		default:
			csv->kind =
				is_draft_domain(sheet, column->type, "bundle") ? CSV_BUNDLE : CSV_ATTRIBUTES;
			return csv->kind == CSV_BUNDLE || is_draft_domain(sheet, column->type, "keyed_numbers");
	}
}

static bool
counts_seconds(const char *column)
{
	const char *last_word = strrchr(column, '_');

	return strcmp(last_word ? last_word + 1 : column, "seconds") == 0;
}

static void
add_column(Sheet *sheet, Form_pg_attribute attribute)
{
	static const char *const joining[] = {"pity_key", "exclusive_group", NULL};
	SheetColumn *column = &sheet->columns[sheet->ncolumns];
	CsvColumn *csv = &sheet->csv_columns[sheet->ncolumns++];
	int32 typmod = attribute->atttypmod;

	column->attnum = attribute->attnum;
	column->type = attribute->atttypid;
	column->base_type = getBaseTypeAndTypmod(column->type, &typmod);
	if (!choose_kind(sheet, column, csv) || typmod >= 0 || attribute->attgenerated ||
		attribute->attidentity)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("column \"%s\" of sheet \"%s\" cannot be kept in a CSV file",
					   NameStr(attribute->attname), sheet->name),
				errhint("Use a column that is not generated, of type text, boolean, smallint, "
						"integer, bigint, timestamptz, time or unconstrained numeric, or of a "
						"domain of schema " DRAFT_SCHEMA "."));

	column->not_null = attribute->attnotnull;
	column->default_value = (Expr *) build_column_default(sheet->table, column->attnum);
	csv->name = to_utf8(pstrdup(NameStr(attribute->attname)));
	csv->is_length = csv->kind == CSV_WHOLE && counts_seconds(csv->name);
	csv->is_addend = strcmp(csv->name, "plus") == 0;
	csv->joins_rows = csv_is_one_of(csv->name, joining);
	column->choices = sheet_choices(sheet->table, column->attnum);

	/* Whatever its default, a forgotten cost must not mean free, nor a forgotten reward none. */
	csv->required = column->not_null && (column->default_value == NULL || csv->kind == CSV_BUNDLE);
}

/* Find the primary key. */
static void
find_key(Sheet *sheet)
{
	List *indexes = RelationGetIndexList(sheet->table);
	ListCell *cell;

	foreach(cell, indexes)
	{
		HeapTuple tuple = SearchSysCache1(INDEXRELID, ObjectIdGetDatum(lfirst_oid(cell)));
		Form_pg_index index;

		if (!HeapTupleIsValid(tuple))
			elog(ERROR, "cache lookup failed for index %u", lfirst_oid(cell));
		index = (Form_pg_index) GETSTRUCT(tuple);
		for (int i = 0; index->indisprimary && i < index->indnkeyatts; i++)
			sheet->key = lappend_int(sheet->key, index->indkey.values[i]);
		ReleaseSysCache(tuple);
	}
}

/* Open the draft table of that name, or raise RG003. */
Sheet *
sheet_open(const char *name, LOCKMODE lock)
{
	Sheet *sheet = palloc0(sizeof(Sheet));
	TupleDesc description;

	if (strlen(name) < NAMEDATALEN)
		sheet->table =
			relation_openrv_extended(makeRangeVar(DRAFT_SCHEMA, pstrdup(name), -1), lock, true);
	if (sheet->table == NULL || sheet->table->rd_rel->relkind != RELKIND_RELATION)
		refuse(REASON_no_such_sheet,
			   "sheet \"%s{sheet}\" does not exist" HINT
			   "A sheet has the name of a table in schema " DRAFT_SCHEMA
			   ". In psql, \\dt " DRAFT_SCHEMA ".* lists them.",
			   name);
	sheet->name = name;
	sheet->sql_name = quote_qualified_identifier(DRAFT_SCHEMA, name);

	description = RelationGetDescr(sheet->table);
	sheet->columns = palloc0(description->natts * sizeof(SheetColumn));
	sheet->csv_columns = palloc0(description->natts * sizeof(CsvColumn));
	for (int i = 0; i < description->natts; i++)
	{
		if (!TupleDescAttr(description, i)->attisdropped)
			add_column(sheet, TupleDescAttr(description, i));
	}
	find_key(sheet);
	sheet->one_row = sheet->key == NIL && RelationGetIndexList(sheet->table) != NIL;
	return sheet;
}
