/*
 * sheet.h
 *		A draft table as a sheet, and reading and writing its rows as CSV or JSON.
 *
 * The caller of any function that runs a query is connected to SPI.
 */
#ifndef GR_SHEET_H
#define GR_SHEET_H

#include "nodes/execnodes.h"
#include "pgtime.h"
#include "storage/lockdefs.h"
#include "utils/array.h"
#include "utils/jsonb.h"

#include "csv/read.h"

#define DRAFT_SCHEMA "game_rules_draft"

/* Keeps out every other writer, and no reader */
#define SHEET_REPLACE_LOCK ShareRowExclusiveLock

/* What the server needs to know of a column, beyond its CsvColumn */
typedef struct SheetColumn
{
	AttrNumber attnum;
	Oid type;
	Oid base_type;
	bool not_null;
	Expr *default_value; /* or NULL */
	List *choices;       /* the only words that it takes, or NIL */
} SheetColumn;

typedef struct Sheet
{
	Relation table;
	const char *name;
	const char *sql_name; /* qualified and quoted */
	int ncolumns;
	CsvColumn *csv_columns;
	SheetColumn *columns;
	List *key;    /* the attribute numbers of its primary key, in order */
	bool one_row; /* it has an index, but no such key */
	pg_tz *zone;  /* of its dates; NULL if the draft names one that does not exist */
} Sheet;

/* sheet_table.c */
extern Sheet *sheet_open(const char *name, LOCKMODE lock);

/* sheet_choices.c */
extern List *sheet_choices(Relation table, AttrNumber attnum);
extern const char *sheet_choose(const List *choices, CsvValue *value);

/* sheet_length.c */
extern const char *sheet_read_length(const CsvColumn *column, CsvValue *value);

/* sheet_context.c */
extern CsvKeys sheet_query_keys(const char *query, bool read_only);
extern void sheet_load_calendar(Sheet *sheet, bool read_only);
extern void sheet_load_keys(Sheet *sheet, bool read_only);

/* sheet_value.c */
extern const char *sheet_make_datum(const Sheet *sheet, const SheetColumn *column,
									const CsvValue *value, Datum *datum);
extern CsvValue sheet_make_value(const Sheet *sheet, const SheetColumn *column, Datum datum);

/* sheet_json.c */
extern bool sheet_json_row(const Sheet *sheet, Jsonb *rows, int index, CsvProblems *problems,
						   CsvRow *row);

/* sheet_check.c */
typedef struct SheetChecker SheetChecker;
extern SheetChecker *sheet_check_begin(const Sheet *sheet, EState *estate, CsvProblems *problems);
extern void sheet_check_row(SheetChecker *checker, int row, TupleTableSlot *slot,
							Bitmapset *refused);
extern void sheet_check_end(SheetChecker *checker);

/* sheet_file.c */
extern void define_csv_encoding(void);
extern CsvFile *sheet_open_file(const Sheet *sheet, Datum content);

/* sheet_places.c */
extern char *sheet_places(const Sheet *sheet, Datum content);

/* sheet_read.c */
extern ArrayType *sheet_read(const Sheet *sheet, Datum content);
extern ArrayType *sheet_read_json(const Sheet *sheet, Jsonb *rows);

/* sheet_rows.c */
extern void sheet_check_result(int result, const char *query);
extern Datum sheet_rows_as_jsonb(const Sheet *sheet, ArrayType *rows);
extern int sheet_replace_rows(const Sheet *sheet, ArrayType *rows);

/* sheet_export.c */
extern const char *sheet_export(const Sheet *sheet);

#endif
