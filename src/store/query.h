/*
 * query.h
 *		Running the store's statements.  For src/store alone.
 */
#ifndef GR_QUERY_H
#define GR_QUERY_H

#include "catalog/pg_type.h"
#include "executor/spi.h"

#include "store/table.h"

#define MAX_QUERY_COLUMNS 32

/* Declare one as static.  Its first run prepares it, taking the types from the parameters. */
typedef struct Statement
{
	const char *sql;
	SPIPlanPtr plan;
} Statement;

typedef struct Parameter
{
	Oid type;
	Datum value;
	bool isnull;
} Parameter;

typedef struct Params
{
	int count;
	Parameter list[MAX_QUERY_COLUMNS];
} Params;

/* $1, $2 and so on, as in PARAMS(text_param(id), int8_param(seq)) */
#define PARAMS(...) (&(Params){lengthof(((Parameter[]){__VA_ARGS__})), {__VA_ARGS__}})
#define NO_PARAMS (&(Params){0})

#define int8_param(number) ((Parameter){INT8OID, Int64GetDatum(number)})
#define time_param(time) ((Parameter){TIMESTAMPTZOID, Int64GetDatum(time)})

extern Parameter text_param(const char *text);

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
extern List *select_texts(Statement *query, Params *params, Access access);
extern int64 select_int8(Statement *query, Params *params, Access access, int64 if_none);
extern bool next_row(Selection *rows);
extern uint64 write_rows(Statement *query, Params *params);
extern void write_one_row(Statement *query, Params *params);

/* Each returns a copy in the current memory context; a null is NULL or zero. */
extern char *column_text(Selection *rows);
extern int64 column_int8(Selection *rows);

typedef enum RowLock
{
	UNLOCKED,
	FOR_NO_KEY_UPDATE,
	FOR_NO_KEY_UPDATE_SKIP_LOCKED,
	FOR_UPDATE
} RowLock;

/*
 * table.c: a way to find rows of one character, who is $1.  Declare one as static.
 *
 * It needs no executor if it has a key, which lists the columns of an index.  Its
 * condition must then say no more than that the first of those equal the parameters
 * and the rest are not null, and ask for no order but theirs.  A key that does not
 * begin with character_id is compared with the parameters from $2 on.
 *
 * Tables in memory take $2 for the mode if they are "in_mode", and a further parameter for
 * the first member.  Any other lookup that a simulation reaches says its condition in C too.
 */
typedef struct Lookup
{
	Table *table;
	const char *condition; /* what follows "WHERE character_id = $1" */
	const char *key;
	RowLock lock;
	bool (*holds)(const void *row, const Params *params);
	int limit;           /* the condition's LIMIT, for tables in memory */
	Statement statement; /* private */
} Lookup;

extern List *fetch_rows(Lookup *lookup, Params *params, Access access);
extern void *fetch_row(Lookup *lookup, Params *params, Access access);
extern Walk begin_walk(Lookup *lookup, const Params *params, Access access, int page_rows);
extern void end_page(Walk *walk);

#endif
