/*
 * clock_repair.c
 *		Undoing what a clock that ran ahead has left in a character.
 *
 * No stored time ever goes back by itself, or a clock that stepped back would pay
 * the same hour twice.  So a time far ahead stops income, energy, days and limits
 * until it comes, and only an operator can tell that it is wrong.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "adventure/adventure.h"
#include "engine/calendar.h"
#include "engine/pipeline.h"
#include "engine/uses.h"

static void
lower_counter(Tally *counters, const char *key, int64 most)
{
	if (tally_get_or(counters, key, most) > most)
		tally_put(counters, key, most);
}

static void
lower_progress(Player *player, const char *key, int64 most)
{
	if (tally_get_or(player_book(player, BOOK_PROGRESS), key, most) > most)
		change_number(player, BOOK_PROGRESS, key, most);
}

/* In every mode, since a switch carries the income's clock from one to the next. */
static void
repair_counters(const Call *call, Character *character)
{
	List *modes = stored_modes(character);
	ListCell *cell;

	foreach(cell, modes)
	{
		Tally *counters = open_book(character, lfirst(cell), BOOK_COUNTERS);

		lower_counter(counters, INCOME_UNTIL, call->now);
		lower_counter(counters, COUNTED_DAY, game_day(call->rules->settings, call->now));
		foreach_row(resource, call->rules->resources)
			lower_counter(counters, refill_key(resource), call->now);
	}
}

static void
repair_timer(Player *player, ContentRows rows)
{
	Timer timer = running_timer(player, rows);

	if (timer.content != NULL)
		lower_progress(player, timer_key(timer.content),
					   player->call->now + timer.content->seconds * USECS_PER_SEC);
}

/* What was done in the future counts as done now. */
static void
repair_clock(Call *call, Player *player)
{
	repair_counters(call, player->character);
	bring_uses_to_present(player);
	repair_timer(player, call->rules->quests);
	repair_timer(player, call->rules->exploration_areas);
	foreach_row(challenge, call->rules->daily_challenges)
	{
		lower_progress(player, challenge->progress_key, player_day(player));
		lower_progress(player, drawn_key(challenge), player_day(player));
	}

	if (player->character->last_entry_at > call->now)
	{
		player->redates_entries = true;
		player->character->last_entry_at = call->now;
	}
}
SQL_ACTION(repair_clock, .by_operator = true);
