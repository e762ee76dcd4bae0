/*
 * update.c
 *		Updating a row that has been read, by its ctid and only in the columns that changed.
 *
 * The SQL for each set of columns is made on first use, from constants alone,
 * and kept with its plan.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "store/update.h"

typedef struct Update
{
	struct Update *next;
	const char *insert;
	const char *columns[MAX_QUERY_COLUMNS];
	Statement statement;
} Update;

Params *
set_column(Changes *changes, const char *column)
{
	/* The last parameter is kept for the ctid. */
	if (changes->params.count >= MAX_QUERY_COLUMNS - 1)
		elog(ERROR, "too many columns in an update");
	changes->columns[changes->params.count] = column;
	return &changes->params;
}

/* An INSERT cannot miss its row, so it is the UPDATE's count that the statement returns. */
static char *
update_sql(const Table *table, const Changes *changes)
{
	const char *separator = "SET";
	StringInfoData sql;

	initStringInfo(&sql);
	if (changes->insert != NULL)
		appendStringInfo(&sql, "WITH inserted AS (%s) ", changes->insert);
	appendStringInfo(&sql, "UPDATE %s ", table->name);
	for (int i = 0; i < changes->params.count; i++)
	{
		if (changes->columns[i] == NULL)
			continue;
		appendStringInfo(&sql, "%s %s = $%d", separator, changes->columns[i], i + 1);
		separator = ",";
	}
	appendStringInfo(&sql, " WHERE ctid = $%d", changes->params.count + 1);
	return sql.data;
}

static Statement *
update_statement(Table *table, const Changes *changes)
{
	Update *update;

	for (update = table->updates; update != NULL; update = update->next)
	{
		if (update->insert == changes->insert &&
			memcmp(update->columns, changes->columns, sizeof(update->columns)) == 0)
			return &update->statement;
	}

	update = MemoryContextAllocZero(TopMemoryContext, sizeof(Update));
	update->statement.sql = MemoryContextStrdup(TopMemoryContext, update_sql(table, changes));
	update->insert = changes->insert;
	memcpy(update->columns, changes->columns, sizeof(update->columns));
	update->next = table->updates;
	table->updates = update;
	return &update->statement;
}

/*
 * The place is the row's ctid, read under its character's lock.  That keeps other
 * writers away, and our lock on the table keeps it from being rewritten, so the
 * row stays there until this update moves it.
 */
void
update_row(Table *table, ItemPointer place, Changes *changes)
{
	Statement *query = update_statement(table, changes);

	param_place(&changes->params, place);
	write_one_row(query, &changes->params);
}
