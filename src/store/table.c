/*
 * table.c
 *		Reading and writing the rows of a player table, as structs.
 *
 * A row goes through direct.c if it can, and otherwise through a statement.  The
 * cost of one grows with each column that it names.  So a row is selected as one
 * composite value, and updated by its place and only in the columns that changed.
 * The SQL for each set of columns is made on first use, from constants alone, and
 * kept with its plan.  During a simulation, every row goes through memory.c instead.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "store/column.h"
#include "store/direct.h"
#include "store/memory.h"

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

/* A condition for one stored row, and its parameters */
#define AT_PLACE "tableoid = $1 AND ctid = $2"
#define PLACE_PARAMS(stored)                                                                       \
	PARAMS((Parameter){OIDOID, ObjectIdGetDatum(place_of_row(stored)->relid)},                     \
		   (Parameter){TIDOID, PointerGetDatum(&place_of_row(stored)->ctid)})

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
unfold_row(Table *table, Datum relid, Datum ctid, Datum composite)
{
	RowPlace place = {DatumGetObjectId(relid), *(ItemPointer) DatumGetPointer(ctid)};
	HeapTupleHeader header = DatumGetHeapTupleHeader(composite);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	TupleDesc shape = lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header), -1);
	const int *attnums = locate_members(table, shape);
	Datum values[MaxHeapAttributeNumber];
	bool nulls[MaxHeapAttributeNumber];

	heap_deform_tuple(&tuple, shape, values, nulls);
	ReleaseTupleDesc(shape);
	return row_from_columns(table, attnums, place, values, nulls);
}

List *
fetch_rows(Lookup *lookup, Params *params, Access access)
{
	static const char *const lock_clauses[] = {[UNLOCKED] = "",
											   [FOR_NO_KEY_UPDATE] = " FOR NO KEY UPDATE",
											   [FOR_NO_KEY_UPDATE_SKIP_LOCKED] =
												   " FOR NO KEY UPDATE SKIP LOCKED",
											   [FOR_UPDATE] = " FOR UPDATE"};
	List *found;
	Selection rows;

	if (tables_are_in_memory())
		return memory_fetch(lookup, params);
	if (direct_fetch(lookup, params, access, &found))
		return found;
	if (lookup->statement.sql == NULL)
		lookup->statement.sql = MemoryContextStrdup(
			TopMemoryContext,
			psprintf(
				"SELECT tableoid, ctid, t FROM game_rules_data.%s t WHERE character_id = $1 %s%s",
				lookup->table->name, lookup->condition, lock_clauses[lookup->lock]));

	found = NIL;
	select_rows(&lookup->statement, params, access, &rows);
	while (next_row(&rows))
		found = lappend(found,
						unfold_row(lookup->table, rows.values[0], rows.values[1], rows.values[2]));
	return found;
}

/* NULL if there is none. */
void *
fetch_row(Lookup *lookup, Params *params, Access access)
{
	List *found = fetch_rows(lookup, params, access);

	return found != NIL ? linitial(found) : NULL;
}

static Parameter
member_param(const Member *member, const void *row)
{
	Parameter param = {column_type(member)};

	param.isnull = !member_to_datum(member, row, &param.value);
	return param;
}

/*
 * The lookup must select the first page_rows rows, in order of the table's first
 * member, in which that member is greater than the last parameter.
 */
Walk
begin_walk(Lookup *lookup, const Params *params, Access access, int page_rows)
{
	return (Walk){
		lookup, memcpy(palloc(sizeof(Params)), params, sizeof(Params)), access, page_rows,
		AllocSetContextCreate(CurrentMemoryContext, "game_rules page", ALLOCSET_DEFAULT_SIZES)};
}

void *
next_in_walk(Walk *walk)
{
	Assert(walk->memory != NULL);
	if (walk->page == NIL || walk->taken == walk->page_rows)
	{
		MemoryContext caller;

		if (walk->page != NIL)
			walk->params->list[walk->params->count - 1] =
				member_param(&walk->lookup->table->members[0], llast(walk->page));
		MemoryContextReset(walk->memory);
		caller = MemoryContextSwitchTo(walk->memory);
		walk->page = fetch_rows(walk->lookup, walk->params, walk->access);
		walk->taken = 0;
		MemoryContextSwitchTo(caller);
	}
	if (walk->taken < list_length(walk->page))
		return list_nth(walk->page, walk->taken++);
	MemoryContextDelete(walk->memory);
	walk->memory = NULL;
	return NULL;
}

/* The row in hand was the last of a page that the lookup cut short, and more may follow. */
void
end_page(Walk *walk)
{
	Assert(walk->taken == list_length(walk->page));
	walk->taken = walk->page_rows;
}

/* The parameters are the owner or the place, and then the columns in order. */
static char *
write_sql(const Table *table, Verb verb, Columns columns)
{
	bool has_mode = verb <= VERB_INSERT_NEW && table->in_mode;
	int number = has_mode || verb >= VERB_UPDATE ? 2 : 1;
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
		return psprintf("DELETE FROM game_rules_data.%s WHERE " AT_PLACE, table->name);
	if (verb == VERB_UPDATE)
		return psprintf("UPDATE game_rules_data.%s SET (%s) = ROW(%s) WHERE " AT_PLACE, table->name,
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
		if (stored != NULL && same_member(member, stored, row))
			continue;
		if (params->count == MAX_QUERY_COLUMNS)
			elog(ERROR, "too many parameters");
		params->list[params->count++] = member_param(member, row);
		columns |= COLUMN_BIT(table, member);
	}
	return columns;
}

/* The parameters hold the owner so far. */
static Statement *
prepare_insert(Table *table, Verb verb, const char *mode, const void *row, Params *params)
{
	if (table->in_mode)
		params->list[params->count++] = text_param(mode);
	return write_statement(table, verb, add_columns(table, NULL, row, params));
}

void
insert_row(Table *table, const char *character_id, const char *mode, const void *row)
{
	if (tables_are_in_memory())
	{
		if (!memory_insert(table, mode, row))
			elog(ERROR, "a row of %s has been inserted twice", table->name);
	}
	else if (!direct_insert(table, character_id, mode, row))
	{
		Params *params = PARAMS(text_param(character_id));

		write_one_row(prepare_insert(table, VERB_INSERT, mode, row, params), params);
	}
}

/* Returns false, and changes nothing, if there is a row with its key. */
bool
insert_new_row(Table *table, const char *character_id, const char *mode, const void *row)
{
	Params *params = PARAMS(text_param(character_id));

	if (tables_are_in_memory())
		return memory_insert(table, mode, row);
	return write_rows(prepare_insert(table, VERB_INSERT_NEW, mode, row, params), params) == 1;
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
	Params *params;

	if (tables_are_in_memory())
	{
		memory_update(table, stored, row);
		return;
	}
	if (same_row(table, stored, row) || direct_update(table, stored, row))
		return;
	params = PLACE_PARAMS(stored);
	write_one_row(write_statement(table, VERB_UPDATE, add_columns(table, stored, row, params)),
				  params);
}

void
delete_row(Table *table, const void *stored)
{
	if (tables_are_in_memory())
		memory_delete(table, stored);
	else if (!direct_delete(table, stored))
		write_one_row(write_statement(table, VERB_DELETE, 0), PLACE_PARAMS(stored));
}
