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
 * An entry that has lost or changed its pity_key goes on from the key's misses.  The key keeps
 * them too, for other entries, but they fall and rise again so that a refund sees it.  Entries
 * that go to the same new key bring them only once, unless that has just been emptied.
 */
static void
leave_pity_key(Player *player, const LootEntry *entry, const char *note, bool emptied)
{
	const char *shared = noted_pity_key(note);
	int64 misses = luck_number(player, shared);

	change_luck(player, shared, 0);
	change_luck(player, shared, misses);
	change_luck(player, note, saturating_add(UNKEYED, misses));
	change_luck(player, carried_note(shared, shared), misses);
	if (entry->pity_key != NULL)
	{
		const char *carried = carried_note(shared, entry->luck_key);

		if (!emptied && luck_number(player, carried) == misses)
			return;
		change_luck(player, carried, misses);
	}
	change_luck(player, entry->luck_key, Max(misses, luck_number(player, entry->luck_key)));
}

/* What it took along does not count twice, unless another entry has used the key since. */
static bool
rejoin_pity_key(Player *player, const LootEntry *entry, const Count *note)
{
	bool emptied = luck_number(player, entry->luck_key) == note->value - UNKEYED;

	if (emptied)
		change_luck(player, entry->luck_key, 0);
	change_luck(player, note->key, 0);
	return emptied;
}

/* Follow the entries that a publish has taken from, or given back, the pity_key of a note. */
static void
follow_pity_keys(Player *player, const LootTable *table, const Tally *notes)
{
	int64 *all_free = palloc0(table->entries.count * sizeof(int64));
	const LootEntry **heirs = find_heirs(table, all_free, notes);
	bool emptied = false;

	for (int i = 0; i < notes->size; i++)
	{
		const Count *note = &notes->counts[i];

		if (heirs[i] != NULL && strcmp(heirs[i]->luck_key, noted_pity_key(note->key)) == 0)
		{
			emptied |= rejoin_pity_key(player, heirs[i], note);
			heirs[i] = NULL;
		}
	}
	for (int i = 0; i < notes->size; i++)
	{
		const LootEntry *heir = heirs[i];

		/* One that was counting under its own key already is not the entry of this note. */
		if (heir != NULL && notes->counts[i].value == KEYED &&
			(heir->keyed_note == NULL || luck_number(player, heir->keyed_note) != KEYED))
			leave_pity_key(player, heir, notes->counts[i].key, emptied);
	}
	pfree(heirs);
	pfree(all_free);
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

/*
 * A player has no note of a pity_key that it used only in other tables, or under an earlier
 * release.  If no table has the key now, the first entry that had it takes its misses along.
 */
static void
assume_notes(const Player *player, const LootTable *table, Tally *notes)
{
	const Tally *former = &player->call->world->former_pity_keys;
	const char *prefix = former->size > 0 ? luck_prefix(table) : NULL;

	foreach_count(note, former)
	{
		const char *shared;
		int64 misses;

		if (after_prefix(note->key, prefix) == NULL || tally_get(notes, note->key) != 0)
			continue;
		shared = noted_pity_key(note->key);
		misses = luck_number(player, shared);
		if (misses > 0 && luck_number(player, carried_note(shared, shared)) != misses)
			tally_put(notes, note->key, KEYED);
	}
}

/* Bring the player's numbers, and "luck" with them, up to the table as it is now. */
static void
inherit_luck(Player *player, const LootTable *table, int64 *luck)
{
	Tally strays = stored_luck(player, table);
	Tally notes = {0};

	foreach_row(entry, table->entries)
	{
		if (entry->luck_key != NULL)
			tally_set(&strays, entry->luck_key, 0);
		if (entry->keyed_note != NULL && tally_get(&strays, entry->keyed_note) == KEYED)
			tally_set(&strays, entry->keyed_note, 0);
	}
	for (int i = strays.size - 1; i >= 0; i--)
	{
		if (noted_pity_key(strays.counts[i].key) == NULL)
			continue;
		tally_put(&notes, strays.counts[i].key, strays.counts[i].value);
		tally_set(&strays, strays.counts[i].key, 0);
	}
	assume_notes(player, table, &notes);

	if (notes.size > 0)
	{
		follow_pity_keys(player, table, &notes);
		read_luck(player, table, luck);
		pfree(notes.counts);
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
		if (entry->keyed_note != NULL)
			change_luck(player, entry->keyed_note, KEYED);
	}
	pfree(luck);
}
