/*
 * table.h
 *		Reading and writing the rows of a player table, as structs.
 *
 * Every such table has a column character_id, and is listed in player_tables.
 * Erasure, the audit of orphans, export and import go by that list.
 */
#ifndef GR_TABLE_H
#define GR_TABLE_H

#include "nodes/pg_list.h"

#include "rules/member.h"

#define MAX_TABLE_INDEXES 8

/*
 * A reader sees everything as of its calling statement.  A writer, having waited
 * for a lock, must see what was committed meanwhile.
 */
typedef enum Access
{
	READING,
	WRITING
} Access;

typedef struct Table
{
	const char *name;      /* in schema game_rules_data */
	const Member *members; /* every column but character_id, and a mode that "in_mode" covers */
	size_t size;           /* of the struct */
	bool in_mode;          /* it has a column mode, which the struct lacks */
	bool in_time_order;    /* new rows go only at its end, or on pages that have been emptied */

	/* The member of an export that lists its rows; NULL if export.c writes them itself. */
	const char *exported_as;

	/* The names of its indexes but the primary key.  With any other, rows are written by SQL. */
	const char *indexes[MAX_TABLE_INDEXES];

	struct TableState *state;      /* private to table.c */
	struct Inspection *inspection; /* private to layout.c */
} Table;

#define TABLE_OF(record, list) .members = (list), .size = sizeof(record)

/* Going through any number of rows, with one page in memory.  Its members are the store's. */
typedef struct Walk
{
	struct Lookup *lookup;
	struct Params *params;
	Access access;
	int page_rows;
	MemoryContext memory; /* of the page */
	List *page;
	int taken;
} Walk;

/* The next row, or NULL after the last.  It lasts only until the next call. */
extern void *next_in_walk(Walk *walk);

/* The mode counts only for a table that is "in_mode". */
extern void insert_row(Table *table, const char *character_id, const char *mode, const void *row);
extern bool insert_new_row(Table *table, const char *character_id, const char *mode,
						   const void *row);

/* "stored" is the very struct that a writer fetched, unchanged.  It can be used once. */
extern void update_row(Table *table, const void *stored, const void *row);
extern void delete_row(Table *table, const void *stored);

#endif
