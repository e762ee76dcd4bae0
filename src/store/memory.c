/*
 * memory.c
 *		The player tables of one character who exists only in memory.
 *
 * This is the third way to a row, beside direct.c and a statement, so the engine loads and saves
 * a simulated player with the code that it has for a real one.  A table is a list of structs, in
 * order of their mode and their first member.
 *
 * A fetched row points into the stored one, so a write frees nothing.  Instead, the rows move to
 * a new memory context whenever the old one has doubled.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "pg/compat.h"
#include "store/memory.h"
#include "store/query.h"

/* The first block of a context, which most characters never outgrow */
#define FIRST_BLOCK_BYTES ((size_t) 128 * 1024)

typedef struct MemoryRow
{
	const char *mode;           /* empty unless the table is "in_mode" */
	struct MemoryRow *original; /* of a fetched row */
	int64 data[FLEXIBLE_ARRAY_MEMBER];
} MemoryRow;

typedef struct MemoryTable
{
	Table *table;
	List *rows;
} MemoryTable;

typedef struct Memory
{
	MemoryContext context; /* has all but this struct */
	MemoryContext spare;
	size_t most_bytes;
	List *tables;
} Memory;

/* The value of a first member */
typedef struct Key
{
	const char *text; /* NULL for a number */
	int64 number;
} Key;

static Memory *memory;

static MemoryContext
new_context(void)
{
	return AllocSetContextCreate(CurrentMemoryContext, "game_rules tables", FIRST_BLOCK_BYTES,
								 FIRST_BLOCK_BYTES, ALLOCSET_DEFAULT_MAXSIZE);
}

void
with_tables_in_memory(void (*work)(void *), void *argument)
{
	Memory fresh = {new_context(), new_context(), FIRST_BLOCK_BYTES};

	Assert(memory == NULL);
	PG_TRY();
	{
		memory = &fresh;
		work(argument);
	}
	PG_FINALLY();
	{
		memory = NULL;
	}
	PG_END_TRY();
	MemoryContextDelete(fresh.context);
	MemoryContextDelete(fresh.spare);
}

bool
tables_are_in_memory(void)
{
	return memory != NULL;
}

static MemoryTable *
find_table(Table *table)
{
	MemoryContext caller;
	MemoryTable *added;

	foreach_ptr(MemoryTable, known, memory->tables)
	{
		if (known->table == table)
			return known;
	}
	caller = MemoryContextSwitchTo(memory->context);
	added = palloc(sizeof(MemoryTable));
	*added = (MemoryTable){table};
	memory->tables = lappend(memory->tables, added);
	MemoryContextSwitchTo(caller);
	return added;
}

static size_t
row_size(const Table *table)
{
	return offsetof(MemoryRow, data) + table->size;
}

static const MemoryRow *
header_of(const void *row)
{
	return (const MemoryRow *) ((const char *) row - offsetof(MemoryRow, data));
}

static Key
key_of(const Table *table, const void *row)
{
	const Member *first = table->members;

	if (first->type == MEMBER_TEXT || first->type == MEMBER_KEY)
		return (Key){member_at(char *, row, first)};
	return (Key){NULL, member_at(int64, row, first)};
}

/* Without a key, every row of the mode is equal. */
static int
compare_row(const Table *table, const MemoryRow *row, const char *mode, const Key *key)
{
	int order = strcmp(row->mode, mode);
	Key own;

	if (order != 0 || key == NULL)
		return order;
	own = key_of(table, row->data);
	if (own.text != NULL && key->text != NULL)
		return strcmp(own.text, key->text);
	return (own.number > key->number) - (own.number < key->number);
}

/* The place of the first row that is equal, or else where it would be. */
static int
find_place(const MemoryTable *found, const char *mode, const Key *key)
{
	int low = 0;

	for (int high = list_length(found->rows); low < high;)
	{
		int middle = low + (high - low) / 2;

		if (compare_row(found->table, list_nth(found->rows, middle), mode, key) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool
is_at(const MemoryTable *found, int place, const char *mode, const Key *key)
{
	return place < list_length(found->rows) &&
		   compare_row(found->table, list_nth(found->rows, place), mode, key) == 0;
}

/* The caller may change it, as it may change a row that has come from disk. */
static void *
fetched_copy(const Table *table, MemoryRow *row)
{
	MemoryRow *copy = memcpy(palloc(row_size(table)), row, row_size(table));

	copy->original = row;
	foreach_member(member, table->members)
	{
		if (member->type == MEMBER_TALLY)
			copy_member(member, copy->data, row->data);
	}
	return copy->data;
}

static List *
fetch(const Lookup *lookup, const Params *params, const char *mode, const Key *key)
{
	const MemoryTable *found = find_table(lookup->table);
	List *rows = NIL;

	for (int place = find_place(found, mode, key); is_at(found, place, mode, key); place++)
	{
		MemoryRow *row = list_nth(found->rows, place);

		if (lookup->holds != NULL && !lookup->holds(row->data, params))
			continue;
		rows = lappend(rows, fetched_copy(lookup->table, row));
		if (list_length(rows) == lookup->limit)
			break;
	}
	return rows;
}

List *
memory_fetch(const Lookup *lookup, const Params *params)
{
	const Parameter *next = &params->list[1];
	const char *mode = lookup->table->in_mode ? TextDatumGetCString(next++->value) : "";
	Key key = {0};

	if (lookup->holds == NULL && lookup->key == NULL)
		elog(ERROR, "cannot look in memory for rows \"%s\"", lookup->condition);
	if (lookup->holds != NULL || next == &params->list[params->count])
		return fetch(lookup, params, mode, NULL);

	if (next->type == TEXTOID)
		key.text = TextDatumGetCString(next->value);
	else
		key.number = DatumGetInt64(next->value);
	return fetch(lookup, params, mode, &key);
}

List *
rows_in_memory(Table *table)
{
	return fetch(&(Lookup){table}, NULL, "", NULL);
}

static void
keep_keys(Count *counts, int count)
{
	for (int i = 0; i < count; i++)
		counts[i].key = pstrdup(counts[i].key);
}

/* Copy a member and all that it points to. */
static void
keep_member(const Member *member, void *to, const void *from)
{
	copy_member(member, to, from);
	if (member->type == MEMBER_TALLY)
		keep_keys(member_at(Tally, to, member).counts, member_at(Tally, to, member).size);
	else if (member->type == MEMBER_BONUSES)
		keep_keys(member_at(Bonuses, to, member).properties, member_at(Bonuses, to, member).count);
	else if (member->type == MEMBER_BYTES && member_at(bytea *, to, member) != NULL)
		member_at(Datum, to, member) = datumCopy(member_at(Datum, to, member), false, -1);
	else if ((member->type == MEMBER_TEXT || member->type == MEMBER_KEY) &&
			 member_at(char *, to, member) != NULL)
		member_at(char *, to, member) = pstrdup(member_at(char *, to, member));
}

static void
add_row(MemoryTable *found, int place, const char *mode, const void *row)
{
	MemoryContext caller = MemoryContextSwitchTo(memory->context);
	MemoryRow *kept = palloc0(row_size(found->table));

	kept->mode = pstrdup(mode);
	foreach_member(member, found->table->members)
		keep_member(member, kept->data, row);
	found->rows = list_insert_nth(found->rows, place, kept);
	MemoryContextSwitchTo(caller);
}

bool
memory_insert(Table *table, const char *mode, const void *row)
{
	MemoryTable *found = find_table(table);
	const char *in_mode = table->in_mode ? mode : "";
	Key key = key_of(table, row);
	int place = find_place(found, in_mode, &key);

	if (is_at(found, place, in_mode, &key))
		return false;
	add_row(found, place, in_mode, row);
	return true;
}

/* Only a table's sole row can change its first member. */
void
memory_update(Table *table, const void *stored, const void *row)
{
	MemoryContext caller = MemoryContextSwitchTo(memory->context);

	foreach_member(member, table->members)
	{
		if (!same_member(member, stored, row))
			keep_member(member, header_of(stored)->original->data, row);
	}
	MemoryContextSwitchTo(caller);
}

void
memory_delete(Table *table, const void *stored)
{
	MemoryTable *found = find_table(table);
	Key key = key_of(table, stored);
	int place = find_place(found, header_of(stored)->mode, &key);

	if (!is_at(found, place, header_of(stored)->mode, &key))
		elog(ERROR, "a row of %s has been deleted twice", table->name);
	found->rows = list_delete_nth_cell(found->rows, place);
}

void
collect_garbage(void)
{
	Memory old = *memory;

	if (MemoryContextMemAllocated(old.context, false) <= old.most_bytes)
		return;

	*memory = (Memory){old.spare, old.context};
	foreach_ptr(const MemoryTable, table, old.tables)
	{
		MemoryTable *moved = find_table(table->table);

		foreach_ptr(const MemoryRow, row, table->rows)
			add_row(moved, foreach_current_index(row), row->mode, row->data);
	}
	MemoryContextReset(old.context);
	memory->most_bytes = 2 * MemoryContextMemAllocated(memory->context, false);
}
