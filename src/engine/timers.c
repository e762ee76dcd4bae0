/*
 * timers.c
 *		When the things end that a player has under way: jobs, quests and explorations.
 *
 * A timer's name is KIND:KEY.  It stays after its end, until what it timed is collected.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/timers.h"

/* The ends of those of one kind, by key. */
Tally
timers_of(const Tally *progress, const char *kind)
{
	return tally_after_prefix(progress, psprintf(TIMER_PREFIX "%s:", kind));
}

/* A book leaves out zeros, so the one instant that is zero has to be skipped. */
void
set_timer(Player *player, const char *name, TimestampTz ends_at)
{
	change_again(player, BOOK_PROGRESS, psprintf(TIMER_PREFIX "%s", name),
				 ends_at != 0 ? ends_at : -1);
}

void
stop_timer(Player *player, const char *name)
{
	change_number(player, BOOK_PROGRESS, psprintf(TIMER_PREFIX "%s", name), 0);
}

/* NULL if it has ended. */
Refusal *
unfinished_refusal(const Call *call, const char *noun, const char *key, TimestampTz ends_at)
{
	if (call->now >= ends_at)
		return NULL;
	return with_time(make_refusal(REASON_not_finished,
								  "%s{kind} \"%s{key}\" ends at %s" HINT "Finish it then.", noun,
								  key, timestamptz_to_str(ends_at)),
					 "available_at", ends_at);
}
