/*
 * player_tables.c
 *		What is done to every player table alike.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/compat.h"
#include "store/claims.h"
#include "store/import_parts.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/once_keys.h"
#include "store/parcels.h"
#include "store/player_tables.h"
#include "store/query.h"

#define PAGE_ROWS 50

/* This steps from one id to the next in the table's key, however many rows each has. */
#define ORPHANS                                                                                    \
	"WITH RECURSIVE ids (id) AS ("                                                                 \
	" SELECT min(character_id) FROM game_rules_data.%s WHERE character_id >= $1 UNION ALL"         \
	" SELECT (SELECT min(character_id) FROM game_rules_data.%s WHERE character_id > id)"           \
	" FROM ids WHERE id < $2 OR (id IS NOT NULL AND $2 = ''))"                                     \
	" SELECT id FROM ids WHERE (id < $2 OR (id IS NOT NULL AND $2 = '')) AND"                      \
	" (SELECT true FROM game_rules_data.characters WHERE character_id = id) IS NULL"

/* The character's own row comes first, as it is the lock on the others. */
Table *const player_tables[] = {
	&character_table, &book_table,     &item_table,   &journal_table,     &checkpoint_table,
	&claim_table,     &once_use_table, &parcel_table, &import_part_table, NULL,
};

/* Kept for each table, in the order of the list */
static struct Statements
{
	Lookup all_rows;
	Lookup page;
	Statement delete_all;
	Statement orphans;
} statements[lengthof(player_tables)];

static const char *
keep(const char *sql)
{
	return MemoryContextStrdup(TopMemoryContext, sql);
}

static struct Statements *
statements_of(Table *table)
{
	int index = 0;

	while (player_tables[index] != table)
		index++;
	if (statements[index].all_rows.table == NULL)
		statements[index] = (struct Statements){
			{table, keep(psprintf("ORDER BY %s", table->members[0].name))},
			{table, keep(psprintf("AND %s > $2 ORDER BY %s LIMIT %d", table->members[0].name,
								  table->members[0].name, PAGE_ROWS))},
			{keep(psprintf("DELETE FROM game_rules_data.%s WHERE character_id = $1", table->name))},
			{keep(psprintf(ORPHANS, table->name, table->name))}};
	return &statements[index];
}

/* In order of the table's first member. */
List *
read_all_rows(Table *table, const Character *owner)
{
	return fetch_rows(&statements_of(table)->all_rows, PARAMS(text_param(owner->id)),
					  owner->access);
}

/* The same, a page at a time, for a table whose first member is the rest of its key. */
Walk
walk_all_rows(Table *table, const Character *owner)
{
	Parameter start = table->members[0].type == MEMBER_TEXT ? text_param("") : int8_param(0);

	return begin_walk(&statements_of(table)->page, PARAMS(text_param(owner->id), start),
					  owner->access, PAGE_ROWS);
}

/* Returns their number. */
int64
delete_all_rows(Table *table, const char *character_id)
{
	return (int64) write_rows(&statements_of(table)->delete_all, PARAMS(text_param(character_id)));
}

/* The ids that have rows in any table, but no character, from "first" to before "end", or "" for
 * all. */
List *
orphaned_ids(const char *first, const char *end)
{
	Tally seen = {0};
	List *orphans = NIL;

	for (Table *const *table = player_tables + 1; *table != NULL; table++)
	{
		/* The parts of an import are there before their character. */
		List *ids = *table == &import_part_table
						? NIL
						: select_texts(&statements_of(*table)->orphans,
									   PARAMS(text_param(first), text_param(end)), READING);

		foreach_ptr(const char, id, ids)
			tally_put(&seen, id, 1);
	}
	foreach_count(id, &seen)
		orphans = lappend(orphans, unconstify(char *, id->key));
	return orphans;
}
