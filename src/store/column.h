/*
 * column.h
 *		A struct's members as the columns of a row.  For src/store alone.
 */
#ifndef GR_COLUMN_H
#define GR_COLUMN_H

#include "storage/itemptr.h"

#include "store/table.h"

/* A ctid is unique only within one relation, and a table may have children. */
typedef struct RowPlace
{
	Oid relid;
	ItemPointerData ctid;
} RowPlace;

extern Oid column_type(const Member *member);
extern bool member_to_datum(const Member *member, const void *row, Datum *value);
extern void *row_from_columns(const Table *table, const int *attnums, RowPlace place,
							  const Datum *values, const bool *nulls);
extern RowPlace *place_of_row(const void *row);

#endif
