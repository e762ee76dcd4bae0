/*
 * memory.h
 *		The player tables of one character who exists only in memory.
 */
#ifndef GR_MEMORY_H
#define GR_MEMORY_H

#include "store/table.h"

/* While the work runs, the store reads and writes tables that start empty, and no real one. */
extern void with_tables_in_memory(void (*work)(void *), void *argument);
extern bool tables_are_in_memory(void);

/* Call this between actions.  It ends the life of every row that has been fetched. */
extern void collect_garbage(void);

/* All the rows of a table that is not "in_mode", in order of their first member */
extern List *rows_in_memory(Table *table);

/* For table.c.  An insert returns false if there is a row with its key. */
extern List *memory_fetch(const struct Lookup *lookup, const struct Params *params);
extern bool memory_insert(Table *table, const char *mode, const void *row);
extern void memory_update(Table *table, const void *stored, const void *row);
extern void memory_delete(Table *table, const void *stored);

#endif
