/*
 * player_luck.c
 *		A player's misses, and what it has drawn from boxes: the book of luck.
 */
#include "postgres.h"

#include "engine/player_luck.h"
#include "rules/loot.h"
#include "rules/luck.h"

int64
luck_number(const Player *player, const char *key)
{
	return book_number(player, BOOK_LUCK, key);
}

/* The journal has a run of rises as one change, but every fall, which a refund must see. */
void
change_luck(Player *player, const char *key, int64 value)
{
	int64 before = luck_number(player, key);
	int64 latest;
	Change *change;

	if (value == before)
		return;
	tally_set(player_page(player, BOOK_LUCK, key), key, value);

	latest = value > before ? tally_get_or(&player->luck_changes, key, -1) : -1;
	change = latest >= 0 ? list_nth(player->entry.changes, (int) latest) : NULL;
	if (change == NULL || change->after < change->before)
	{
		change = palloc(sizeof(Change));
		*change = (Change){BOOK_LUCK, key, before};
		tally_put(&player->luck_changes, key, list_length(player->entry.changes));
		player->entry.changes = lappend(player->entry.changes, change);
	}
	change->after = value;
}

static void
read_luck(const Player *player, const LootTable *table, int64 *luck)
{
	foreach_row(entry, table->entries)
		*luck++ = entry->luck_key ? luck_number(player, entry->luck_key) : 0;
}

/* The player's numbers under the table's name, whichever rules they date from. */
static Tally
stored_luck(const Player *player, const LootTable *table)
{
	const char *prefix = luck_prefix(table);
	Tally stored = {0};

	foreach_count(count, player_page(player, BOOK_LUCK, prefix))
	{
		if (strncmp(count->key, prefix, strlen(prefix)) == 0)
			tally_put(&stored, count->key, count->value);
	}
	return stored;
}

/* Hand on the numbers of entries that a publish has changed.  Any without an heir wait for one. */
static void
inherit_luck(Player *player, const LootTable *table, int64 *luck)
{
	Tally strays = stored_luck(player, table);
	const LootEntry **heirs;

	foreach_row(entry, table->entries)
	{
		if (entry->luck_key != NULL)
			tally_set(&strays, entry->luck_key, 0);
	}
	if (strays.size > 0)
	{
		heirs = find_heirs(table, luck, &strays);
		for (int i = 0; i < strays.size; i++)
		{
			const Count *stray = &strays.counts[i];
			int64 own;

			if (heirs[i] == NULL)
				continue;
			own = luck_number(player, heirs[i]->luck_key);
			change_luck(player, stray->key, 0);
			change_luck(player, heirs[i]->luck_key,
						table->kind == LOOT_BOX ? saturating_add(own, stray->value)
												: Max(own, stray->value));
		}
		read_luck(player, table, luck);
	}
	if (strays.counts != NULL)
		pfree(strays.counts);
}

/* The luck with which the player meets the table's next roll.  An empty box is refilled. */
int64 *
player_luck(Player *player, const LootTable *table)
{
	int64 *luck;

	if (!table->has_luck)
		return NULL;
	luck = palloc(table->entries.count * sizeof(int64));
	read_luck(player, table, luck);
	inherit_luck(player, table, luck);

	if (table->kind == LOOT_BOX && loot_total_weight(table, luck) == 0)
	{
		Tally drawn = stored_luck(player, table);

		foreach_count(count, &drawn)
			change_luck(player, count->key, 0);
		read_luck(player, table, luck);
	}
	return luck;
}

/* Store what a roll has made of player_luck(), and free it. */
void
save_luck(Player *player, const LootTable *table, int64 *luck)
{
	if (luck == NULL)
		return;
	for (int i = 0; i < table->entries.count; i++)
	{
		if (table->entries.rows[i].luck_key != NULL)
			change_luck(player, table->entries.rows[i].luck_key, luck[i]);
	}
	pfree(luck);
}
