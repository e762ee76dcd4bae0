/*
 * table.c
 *		Reading and writing the rows of a player table, as structs.
 *
 * A row goes through direct.c if it can, and otherwise through a statement.  The
 * cost of one grows with each column that it names.  So a row is selected as one
 * composite value, and updated by its ctid and only in the columns that changed.
 * The SQL for each set of columns is made on first use, from constants alone, and
 * kept with its plan.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "store/column.h"
#include "store/direct.h"

typedef enum Verb
{
	VERB_INSERT,
	VERB_INSERT_NEW,
	VERB_UPDATE,
	VERB_DELETE
} Verb;

/* A set of a table's members, by their places in its list */
typedef uint32 Columns;

#define COLUMN_BIT(table, member) ((Columns) 1 << ((member) - (table)->members))

typedef struct Write
{
	struct Write *next;
	Verb verb;
	Columns columns;
	Statement statement;
} Write;

typedef struct TableState
{
	Write *writes;

	/* Where each member is in a row of this type and width */
	Oid row_type;
	int natts;
	int attnums[MAX_QUERY_COLUMNS];
} TableState;

static TableState *
state_of(Table *table)
{
	if (table->state == NULL)
		table->state = MemoryContextAllocZero(TopMemoryContext, sizeof(TableState));
	return table->state;
}

/* Tables only gain columns, so their number tells when to look again. */
static const int *
locate_members(Table *table, TupleDesc shape)
{
	TableState *state = state_of(table);

	if (state->row_type == shape->tdtypeid && state->natts == shape->natts)
		return state->attnums;

	state->row_type = InvalidOid;
	foreach_member(member, table->members)
	{
		int attnum = SPI_fnumber(shape, member->name);

		if (attnum <= 0 || SPI_gettypeid(shape, attnum) != column_type(member))
			elog(ERROR, "column \"%s\" of %s is missing or changed", member->name, table->name);
		state->attnums[member - table->members] = attnum;
	}
	state->row_type = shape->tdtypeid;
	state->natts = shape->natts;
	return state->attnums;
}

static void *
unfold_row(Table *table, Datum place, Datum composite)
{
	HeapTupleHeader header = DatumGetHeapTupleHeader(composite);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	TupleDesc shape = lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header), -1);
	const int *attnums = locate_members(table, shape);
	Datum values[MaxHeapAttributeNumber];
	bool nulls[MaxHeapAttributeNumber];

	heap_deform_tuple(&tuple, shape, values, nulls);
	ReleaseTupleDesc(shape);
	return row_from_columns(table, attnums, (ItemPointer) DatumGetPointer(place), values, nulls);
}

Params
owner_params(const char *character_id)
{
	Params params = {0};

	param_text(&params, character_id);
	return params;
}

List *
fetch_rows(Lookup *lookup, Params *params, Access access)
{
	static const char *const lock_clauses[] = {
		[UNLOCKED] = "", [FOR_NO_KEY_UPDATE] = " FOR NO KEY UPDATE", [FOR_UPDATE] = " FOR UPDATE"};
	List *found;
	Selection rows;

	if (direct_fetch(lookup, params, access, &found))
		return found;
	if (lookup->statement.sql == NULL)
		lookup->statement.sql = MemoryContextStrdup(
			TopMemoryContext,
			psprintf("SELECT ctid, t FROM game_rules_data.%s t WHERE character_id = $1 %s%s",
					 lookup->table->name, lookup->condition, lock_clauses[lookup->lock]));

	found = NIL;
	select_rows(&lookup->statement, params, access, &rows);
	while (next_row(&rows))
		found = lappend(found, unfold_row(lookup->table, rows.values[0], rows.values[1]));
	return found;
}

/* NULL if there is none. */
void *
fetch_row(Lookup *lookup, Params *params, Access access)
{
	List *found = fetch_rows(lookup, params, access);

	return found != NIL ? linitial(found) : NULL;
}

/* The parameters are the owner or the ctid, and then the columns in order. */
static char *
write_sql(const Table *table, Verb verb, Columns columns)
{
	bool has_mode = verb <= VERB_INSERT_NEW && table->in_mode;
	int number = has_mode ? 2 : 1;
	StringInfo names = makeStringInfo();
	StringInfo values = makeStringInfo();

	appendStringInfoString(names, has_mode ? ", mode" : "");
	appendStringInfoString(values, has_mode ? ", $2" : "");
	foreach_member(member, table->members)
	{
		if (!(columns & COLUMN_BIT(table, member)))
			continue;
		appendStringInfo(names, ", %s", member->name);
		appendStringInfo(values, ", $%d", ++number);
	}

	if (verb == VERB_DELETE)
		return psprintf("DELETE FROM game_rules_data.%s WHERE ctid = $1", table->name);
	if (verb == VERB_UPDATE)
		return psprintf("UPDATE game_rules_data.%s SET (%s) = ROW(%s) WHERE ctid = $1", table->name,
						names->data + 2, values->data + 2);
	return psprintf("INSERT INTO game_rules_data.%s (character_id%s) VALUES ($1%s)%s", table->name,
					names->data, values->data,
					verb == VERB_INSERT_NEW ? " ON CONFLICT DO NOTHING" : "");
}

static Statement *
write_statement(Table *table, Verb verb, Columns columns)
{
	TableState *state = state_of(table);
	Write *write;
	char *sql;

	for (write = state->writes; write != NULL; write = write->next)
	{
		if (write->verb == verb && write->columns == columns)
			return &write->statement;
	}

	sql = MemoryContextStrdup(TopMemoryContext, write_sql(table, verb, columns));
	write = MemoryContextAlloc(TopMemoryContext, sizeof(Write));
	*write = (Write){state->writes, verb, columns, {sql}};
	state->writes = write;
	return &write->statement;
}

/* Add the values that have to be written: for an update, those that differ from the stored. */
static Columns
add_columns(const Table *table, const void *stored, const void *row, Params *params)
{
	Columns columns = 0;

	foreach_member(member, table->members)
	{
		Datum value;
		bool present;

		if (stored != NULL && same_member(member, stored, row))
			continue;
		present = member_to_datum(member, row, &value);
		add_param(params, column_type(member), value, present);
		columns |= COLUMN_BIT(table, member);
	}
	return columns;
}

static Statement *
prepare_insert(Table *table, Verb verb, const char *mode, const void *row, Params *params)
{
	if (table->in_mode)
		param_text(params, mode);
	return write_statement(table, verb, add_columns(table, NULL, row, params));
}

void
insert_row(Table *table, const char *character_id, const char *mode, const void *row)
{
	Params params;

	if (direct_insert(table, character_id, mode, row))
		return;
	params = owner_params(character_id);
	write_one_row(prepare_insert(table, VERB_INSERT, mode, row, &params), &params);
}

/* Returns false, and changes nothing, if there is a row with its key. */
bool
insert_new_row(Table *table, const char *character_id, const char *mode, const void *row)
{
	Params params = owner_params(character_id);

	return write_rows(prepare_insert(table, VERB_INSERT_NEW, mode, row, &params), &params) == 1;
}

static Params
place_params(const void *stored)
{
	Params params = {0};

	add_param(&params, TIDOID, PointerGetDatum(place_of_row(stored)), true);
	return params;
}

static bool
same_row(const Table *table, const void *a, const void *b)
{
	foreach_member(member, table->members)
	{
		if (!same_member(member, a, b))
			return false;
	}
	return true;
}

void
update_row(Table *table, const void *stored, const void *row)
{
	Params params;
	Columns columns;

	if (same_row(table, stored, row) || direct_update(table, stored, row))
		return;
	params = place_params(stored);
	columns = add_columns(table, stored, row, &params);
	write_one_row(write_statement(table, VERB_UPDATE, columns), &params);
}

void
delete_row(Table *table, const void *stored)
{
	Params params = place_params(stored);

	if (!direct_delete(table, stored))
		write_one_row(write_statement(table, VERB_DELETE, 0), &params);
}
