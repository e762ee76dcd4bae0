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

/* The number falls and rises again, so that the refund of an earlier entry sees it. */
static void
renew_luck(Player *player, const char *key, int64 value)
{
	change_luck(player, key, 0);
	change_luck(player, key, value);
}

static void
copy_misses(Player *player, const PityLink *link, int64 misses)
{
	renew_luck(player, link->from, luck_number(player, link->from));
	change_luck(player, copy_note(link->from, link->to), misses);
	change_luck(player, link->to, Max(misses, luck_number(player, link->to)));
}

/* If one key once got a copy of the other's misses, a hit under either has used those up. */
static void
move_misses(Player *player, const PityLink *link)
{
	const char *notes[] = {copy_note(link->from, link->to), copy_note(link->to, link->from)};
	int64 copied = Max(luck_number(player, notes[0]), luck_number(player, notes[1]));
	int64 fewer = Min(luck_number(player, link->from), luck_number(player, link->to));
	int64 more = Max(luck_number(player, link->from), luck_number(player, link->to));

	if (fewer < copied && more >= copied)
		more = Max(fewer, more - copied);
	change_luck(player, notes[0], 0);
	change_luck(player, notes[1], 0);
	change_luck(player, link->from, 0);
	change_luck(player, link->to, more);
}

/* The links of one publish.  Each copy is of the misses as they were before any of them. */
static void
follow_step(Player *player, const PityLink *links, int count)
{
	Tally before = {0};

	for (int i = 0; i < count; i++)
		tally_put(&before, links[i].from, luck_number(player, links[i].from));
	for (int i = 0; i < count; i++)
	{
		if (links[i].copies)
			copy_misses(player, &links[i], tally_get(&before, links[i].from));
		else
			move_misses(player, &links[i]);
	}
}

/* Follow each publish that has changed a pity_key since the player last rolled with pity. */
static void
follow_links(Player *player)
{
	const Tally *all = &player->call->world->pity_links;
	int64 followed = all->size > 0 ? luck_number(player, LINKS_FOLLOWED) : 0;
	int first = all->size;
	PityLink *links;

	while (first > 0 && strtoll(all->counts[first - 1].key, NULL, 10) > followed)
		first--;
	if (first == all->size)
		return;

	links = palloc(all->size * sizeof(PityLink));
	for (int i = first; i < all->size; i++)
		links[i] = read_pity_link(all->counts[i].key);
	for (int next = first + 1; next <= all->size; next++)
	{
		if (next < all->size && links[next].step == links[first].step)
			continue;
		follow_step(player, &links[first], next - first);
		first = next;
	}
	renew_luck(player, LINKS_FOLLOWED, links[all->size - 1].step);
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
	if (table->kind != LOOT_BOX)
		follow_links(player);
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
