/*
 * loot_notes.c
 *		Which loot table gave which part of an entry's gain.
 *
 * As a rule, all that an entry gained of a resource or a template came from the one table
 * whose roll hit it, and the rolls say enough.  Otherwise the entry notes each table's part.
 */
#include "postgres.h"

#include "engine/loot_notes.h"
#include "pg/compat.h"

/* In the notes, before KEY TABLE: how much of that resource or template the table gave */
#define DROP_NOTE "loot:"

typedef struct Drop
{
	const char *key;
	Tally by_table;
} Drop;

/* NULL if the roll is not one of loot. */
const char *
rolled_table(const Roll *roll)
{
	return after_prefix(roll->subject, "loot:");
}

static const char *
first_table_to_hit(const Entry *entry, const char *key)
{
	for (int i = 0; i < entry->rolls.count; i++)
	{
		const Roll *roll = &entry->rolls.rolls[i];

		if (roll->outcome != NULL && strcmp(roll->outcome, key) == 0 &&
			(roll->kind == ROLL_PICK || roll->draw < roll->favourable) && rolled_table(roll))
			return rolled_table(roll);
	}
	return NULL;
}

void
count_drop(Player *player, const char *table, const char *key, int64 amount)
{
	Drop *drop = NULL;

	foreach_ptr(Drop, known, player->drops)
		drop = strcmp(known->key, key) == 0 ? known : drop;
	if (drop == NULL)
	{
		drop = palloc0(sizeof(Drop));
		drop->key = key;
		player->drops = lappend(player->drops, drop);
	}
	tally_put(&drop->by_table, table, saturating_add(tally_get(&drop->by_table, table), amount));
}

static int64
total_gained(const Entry *entry, const char *key)
{
	int64 total = tally_get(&entry->gained, key);

	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->before == NULL && strcmp(change->after->template_key, key) == 0)
			total = saturating_add(total, 1);
	}
	return total;
}

/* For an entry that has all its gains and items. */
void
note_drops(Player *player)
{
	Entry *entry = &player->entry;

	foreach_ptr(const Drop, drop, player->drops)
	{
		if (drop->by_table.size == 1 &&
			drop->by_table.counts[0].value == total_gained(entry, drop->key))
			continue;
		foreach_count(part, &drop->by_table)
			tally_put(&entry->notes, psprintf(DROP_NOTE "%s %s", drop->key, part->key),
					  part->value);
	}
}

/* The parts of this total, by table.  They may come to less or, if items passed through, to more.
 */
Tally
drops_by_table(const Entry *entry, const char *key, int64 total)
{
	const char *table = first_table_to_hit(entry, key);
	Tally noted;

	if (table == NULL)
		return (Tally){0};
	noted = tally_after_prefix(&entry->notes, psprintf(DROP_NOTE "%s ", key));
	return noted.size > 0 ? noted : tally_of(table, total);
}
