/*
 * player_luck.c
 *		A player's misses, and what it has drawn from boxes: the book of luck.
 */
#include "postgres.h"

#include "engine/player_luck.h"
#include "rules/loot.h"
#include "rules/luck.h"

/* Each job action has a book within the book.  No key of the rules has an at sign. */
static const char *
stored_key(const Player *player, const char *key)
{
	return player->job_action ? psprintf("%s@%s", player->job_action, key) : key;
}

int64
luck_number(const Player *player, const char *key)
{
	return book_number(player, BOOK_LUCK, stored_key(player, key));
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
	key = stored_key(player, key);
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
	const char *prefix = stored_key(player, luck_prefix(table));
	Tally stored = {0};

	foreach_count(count, player_page(player, BOOK_LUCK, prefix))
	{
		if (after_prefix(count->key, prefix) != NULL)
			tally_put(&stored, count->key + strlen(stored_key(player, "")), count->value);
	}
	return stored;
}

/*
 * Bring the misses of a key that is no longer used to its heir.  If one of the two once got a copy
 * of the other's misses, a hit under either has used those up for both.
 */
static void
move_misses(Player *player, const char *from, const char *to)
{
	const char *notes[] = {copy_note(from, to), copy_note(to, from)};
	int64 copied = Max(luck_number(player, notes[0]), luck_number(player, notes[1])) - COPIED;
	int64 fewer = Min(luck_number(player, from), luck_number(player, to));
	int64 more = Max(luck_number(player, from), luck_number(player, to));

	if (fewer < copied && more >= copied)
		more = Max(fewer, more - copied);
	change_luck(player, notes[0], 0);
	change_luck(player, notes[1], 0);
	change_luck(player, from, 0);
	change_luck(player, to, more);
}

static void
collect_misses(Player *player, const char *key)
{
	Tally former = linked_keys(&player->call->world->pity_links, key, "replaces");

	foreach_count(from, &former)
		move_misses(player, from->key, key);
}

/* This happens before either key is used again, so the copy is of the misses at the publish. */
static void
copy_misses(Player *player, const char *from, const char *to)
{
	const char *note = copy_note(from, to);
	int64 misses;

	if (luck_number(player, note) != 0)
		return;
	collect_misses(player, from);
	misses = luck_number(player, from);

	/* They fall and rise again, so that a refund sees it. */
	change_luck(player, from, 0);
	change_luck(player, from, misses);
	change_luck(player, note, saturating_add(COPIED, misses));
	change_luck(player, to, Max(misses, luck_number(player, to)));
}

/* Follow the publishes that have changed a pity_key.  All entries with this key do the same. */
static void
follow_links(Player *player, const char *key)
{
	const Tally *links = &player->call->world->pity_links;
	Tally sources = linked_keys(links, key, "copies");
	Tally copies = linked_keys(links, key, "copied_by");

	collect_misses(player, key);
	foreach_count(from, &sources)
		copy_misses(player, from->key, key);
	foreach_count(to, &copies)
		copy_misses(player, key, to->key);
}

/* Hand on the numbers of entries that a publish has changed.  Any without an heir wait for one. */
static void
hand_on(Player *player, const LootTable *table, const int64 *luck, const Tally *strays)
{
	const LootEntry **heirs = find_heirs(table, luck, strays);

	for (int i = 0; i < strays->size; i++)
	{
		const Count *stray = &strays->counts[i];
		int64 own;

		if (heirs[i] == NULL)
			continue;
		own = luck_number(player, heirs[i]->luck_key);
		change_luck(player, stray->key, 0);
		change_luck(player, heirs[i]->luck_key,
					table->kind == LOOT_BOX ? saturating_add(own, stray->value)
											: Max(own, stray->value));
	}
}

/* Bring the player's numbers, and "luck" with them, up to the table as it is now. */
static void
inherit_luck(Player *player, const LootTable *table, int64 *luck)
{
	Tally strays = stored_luck(player, table);

	foreach_row(entry, table->entries)
	{
		if (entry->luck_key != NULL)
			tally_set(&strays, entry->luck_key, 0);
	}
	if (strays.size > 0)
	{
		hand_on(player, table, luck, &strays);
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
	foreach_row(entry, table->entries)
	{
		if (entry->luck_key != NULL && player->call->world->pity_links.size > 0)
			follow_links(player, entry->luck_key);
	}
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
		const LootEntry *entry = &table->entries.rows[i];

		if (entry->luck_key != NULL)
			change_luck(player, entry->luck_key, luck[i]);
	}
	pfree(luck);
}
