/*
 * clock_repair.c
 *		Undoing what a clock that ran ahead has left in a character.
 *
 * No stored time ever goes back by itself, or a clock that stepped back would pay
 * the same hour twice.  So a time far ahead stops income, energy, days and limits
 * until it comes, and only an operator can tell that it is wrong.  Which numbers
 * are times follows from their declarations with STORED_CLOCK().
 */
#include "postgres.h"

#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/timeline.h"
#include "store/items.h"

static bool
is_key_of(const StoredClock *clock, const char *key)
{
	size_t before = strcspn(clock->keys, "*");
	size_t after;

	if (clock->keys[before] == '\0')
		return strcmp(key, clock->keys) == 0;
	after = strlen(clock->keys) - before - 1;
	return strlen(key) >= before + after && strncmp(key, clock->keys, before) == 0 &&
		   strcmp(key + strlen(key) - after, clock->keys + before + 1) == 0;
}

/* A refund relies on the order of the two changes: see follow_repair(). */
static void
move_count(Player *player, const StoredClock *clock, const Count *count)
{
	const char *slash = strchr(count->key, '/');
	int64 latest = clock->latest(player, count->key);
	const char *key;

	if (slash == NULL || strtoll(slash + 1, NULL, 10) <= latest)
		return;
	key = psprintf("%.*s/" INT64_FORMAT, (int) (slash - count->key), count->key, latest);
	change_number(player, clock->book, count->key, 0);
	change_number(player, clock->book, key,
				  saturating_add(book_number(player, clock->book, key), count->value));
}

static void
repair_in_mode(Player *player, const StoredClock *clock, const char *mode)
{
	Tally *book = open_book(player->character, mode, clock->book);
	Tally before = tally_copy(book);

	foreach_count(count, &before)
	{
		if (!is_key_of(clock, count->key))
			continue;
		if (clock->in_key)
			move_count(player, clock, count);
		else if (clock->book == BOOK_COUNTERS)
			tally_put(book, count->key, Min(count->value, clock->latest(player, count->key)));
		else
			change_number(player, clock->book, count->key,
						  Min(count->value, clock->latest(player, count->key)));
	}
}

/* No item has more time left than it began with. */
static void
repair_items(Player *player)
{
	Walk walk = walk_items(player->character, player->mode->key);

	for (const GameItem *item; (item = next_held_item(player, &walk)) != NULL;)
	{
		TimestampTz latest = deadline_from_now(player->call, item);

		if (latest != 0 && item->expires_at > latest)
			require_item(player, item->id)->expires_at = latest;
	}
}

/* What was done in the future counts as done now. */
static void
repair_clock(Call *call, Player *player)
{
	List *modes = stored_modes(player->character);

	/* An entry is of one mode, but the counters are not journalled. */
	for (const StoredClock *clock = stored_clocks; clock != NULL; clock = clock->next)
	{
		foreach_ptr(const char, mode, modes)
		{
			if (clock->book == BOOK_COUNTERS || strcmp(mode, player->mode->key) == 0)
				repair_in_mode(player, clock, mode);
		}
	}
	repair_items(player);

	if (player->character->last_entry_at > call->now)
	{
		player->redates_entries = true;
		player->character->last_entry_at = call->now;
	}
}
SQL_ACTION(repair_clock, .by_operator = true);
