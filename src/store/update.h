/*
 * update.h
 *		Updating a row that has been read.  For src/store alone.
 */
#ifndef GR_UPDATE_H
#define GR_UPDATE_H

#include "store/query.h"

/*
 * New values, each given like param_int8(set_column(&changes, "seq"), seq).  The
 * update can carry an INSERT into another table, whose parameters come first.
 */
typedef struct Changes
{
	const char *insert; /* NULL or a string constant, as the columns are */
	const char *columns[MAX_QUERY_COLUMNS];
	Params params;
} Changes;

extern Params *set_column(Changes *changes, const char *column);
extern void update_row(Table *table, ItemPointer place, Changes *changes);

#endif
