/*
 * column.c
 *		A struct's members as the columns of a row.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"

#include "store/column.h"
#include "store/pack.h"

/*
 * A fetched struct comes with its place.  Its character's lock keeps other writers
 * away, and our lock on the table keeps that from being rewritten, so the row
 * stays there until we move it.
 */
typedef struct Fetched
{
	RowPlace place;
	int64 row[FLEXIBLE_ARRAY_MEMBER];
} Fetched;

Oid
column_type(const Member *member)
{
	static const Oid types[] = {
		[MEMBER_TEXT] = TEXTOID,        [MEMBER_KEY] = TEXTOID,    [MEMBER_BOOL] = BOOLOID,
		[MEMBER_INT32] = INT4OID,       [MEMBER_INT64] = INT8OID,  [MEMBER_SEQ] = INT8OID,
		[MEMBER_TIME] = TIMESTAMPTZOID, [MEMBER_BYTES] = BYTEAOID, [MEMBER_TALLY] = BYTEAOID,
		[MEMBER_BONUSES] = BYTEAOID,
	};

	return types[member->type];
}

/* Returns false for a null. */
bool
member_to_datum(const Member *member, const void *row, Datum *value)
{
	const void *pointer = NULL;

	switch (member->type)
	{
		case MEMBER_BOOL:
			*value = BoolGetDatum(member_at(bool, row, member));
			return true;
		case MEMBER_INT32:
			*value = Int32GetDatum(member_at(int32, row, member));
			return true;
		case MEMBER_INT64:
		case MEMBER_SEQ:
		case MEMBER_TIME:
			*value = Int64GetDatum(member_at(int64, row, member));
			return !member->optional || member_at(int64, row, member) != 0;
		case MEMBER_TEXT:
		case MEMBER_KEY:
			if (member_at(char *, row, member) != NULL)
				pointer = cstring_to_text(member_at(char *, row, member));
			break;
		case MEMBER_BYTES:
			pointer = member_at(bytea *, row, member);
			break;
		case MEMBER_TALLY:
			pointer = tally_to_column(&member_at(Tally, row, member));
			break;
		case MEMBER_BONUSES:
			pointer = bonuses_to_column(&member_at(Bonuses, row, member));
			break;
	}
	*value = PointerGetDatum(pointer);
	return pointer != NULL;
}

/* The member gets a copy, in the current memory context.  The value is not null. */
static void
member_from_datum(const Member *member, void *row, Datum value)
{
	switch (member->type)
	{
		case MEMBER_BOOL:
			member_at(bool, row, member) = DatumGetBool(value);
			break;
		case MEMBER_INT32:
			member_at(int32, row, member) = DatumGetInt32(value);
			break;
		case MEMBER_INT64:
		case MEMBER_SEQ:
		case MEMBER_TIME:
			member_at(int64, row, member) = DatumGetInt64(value);
			break;
		case MEMBER_TEXT:
		case MEMBER_KEY:
			member_at(char *, row, member) = TextDatumGetCString(value);
			break;
		case MEMBER_BYTES:
			member_at(bytea *, row, member) = DatumGetByteaPCopy(value);
			break;
		case MEMBER_TALLY:
			member_at(Tally, row, member) = tally_from_column(DatumGetByteaPCopy(value));
			break;
		case MEMBER_BONUSES:
			member_at(Bonuses, row, member) = bonuses_from_column(DatumGetByteaPCopy(value));
			break;
	}
}

/* A new struct.  "attnums" says where each member is among the values. */
void *
row_from_columns(const Table *table, const int *attnums, RowPlace place, const Datum *values,
				 const bool *nulls)
{
	Fetched *fetched = palloc0(offsetof(Fetched, row) + table->size);

	fetched->place = place;
	foreach_member(member, table->members)
	{
		int attnum = attnums[member - table->members];

		if (!nulls[attnum - 1])
			member_from_datum(member, fetched->row, values[attnum - 1]);
	}
	return fetched->row;
}

/* The place of a struct that row_from_columns() made. */
RowPlace *
place_of_row(const void *row)
{
	return &((Fetched *) ((const char *) row - offsetof(Fetched, row)))->place;
}
