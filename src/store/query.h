/*
 * query.h
 *		Running the store's statements.  For src/store alone.
 */
#ifndef GR_QUERY_H
#define GR_QUERY_H

#include "datatype/timestamp.h"
#include "executor/spi.h"
#include "storage/itemptr.h"

#include "store/session.h"

#define MAX_QUERY_COLUMNS 32

/* Declare one as static.  Its first run prepares it, taking the types from the parameters. */
typedef struct Statement
{
	const char *sql;
	SPIPlanPtr plan;
} Statement;

typedef struct Params
{
	int count;
	Oid types[MAX_QUERY_COLUMNS];
	Datum values[MAX_QUERY_COLUMNS];
	char nulls[MAX_QUERY_COLUMNS];
} Params;

/* A NULL pointer is a null, and so is a zero given to param_optional_int8(). */
extern void param_text(Params *params, const char *value);
extern void param_bytea(Params *params, const bytea *value);
extern void param_bool(Params *params, bool value);
extern void param_int4(Params *params, int32 value);
extern void param_int8(Params *params, int64 value);
extern void param_optional_int8(Params *params, int64 value);
extern void param_time(Params *params, TimestampTz value);
extern void param_place(Params *params, ItemPointer value);

/* The rows of a SELECT, read in order and each from left to right. */
typedef struct Selection
{
	SPITupleTable *table;
	uint64 next_row;
	int next_column;
	Datum values[MAX_QUERY_COLUMNS];
	bool nulls[MAX_QUERY_COLUMNS];
} Selection;

extern void select_rows(Statement *query, Params *params, Access access, Selection *rows);
extern bool next_row(Selection *rows);
extern uint64 write_rows(Statement *query, Params *params);
extern void write_one_row(Statement *query, Params *params);

/* Declare one as static, with its name and its columns. */
typedef struct Table
{
	const char *name;
	const char *columns[MAX_QUERY_COLUMNS]; /* those that unfold_row() gives, in this order */

	/* Private */
	int attnums[MAX_QUERY_COLUMNS];
	struct Update *updates; /* see update.c */
} Table;

extern void unfold_row(Selection *rows, Table *table);

/* Each returns a copy in the current memory context; a null is NULL or zero. */
extern char *column_text(Selection *rows);
extern bytea *column_bytea(Selection *rows);
extern bool column_bool(Selection *rows);
extern int32 column_int4(Selection *rows);
extern int64 column_int8(Selection *rows);
extern ItemPointerData column_place(Selection *rows);

#endif
