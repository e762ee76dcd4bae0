/*
 * expiry.c
 *		Knowing without a read whether any of a player's items or parcels may have expired.
 *
 * Whatever reads an item or a parcel leaves out what is past its deadline.  The rows
 * stay until their owner's next entry in that mode, which looks through all of them
 * only if the mode's counters say so:
 *
 *		next_expiry		no item, held or in a parcel, has an earlier deadline of its own
 *		ended			the resources and templates that had ended at the last look, as a digest
 */
#include "postgres.h"

#include "engine/expiry.h"

#define ENDED "ended"

static int64
ended_by_now(const Call *call)
{
	return digest_of_ended(&call->rules->resource_endings, call->now) +
		   digest_of_ended(&call->rules->template_endings, call->now);
}

/* The answer stays the same until keep_next_expiry(). */
bool
expiry_is_due(const Player *player)
{
	const Tally *counters = player_book(player, BOOK_COUNTERS);

	return tally_get_or(counters, NEXT_EXPIRY, DT_NOEND) <= player->call->now ||
		   tally_get(counters, ENDED) != ended_by_now(player->call);
}

/* Zero stands for never. */
static TimestampTz
sooner(TimestampTz one, TimestampTz other)
{
	return one == 0 || other == 0 ? one + other : Min(one, other);
}

/* The player has this item when the call ends, held or in a parcel. */
void
watch_deadline(Player *player, const GameItem *item)
{
	player->next_expiry = sooner(player->next_expiry, item->expires_at);
}

/* Called last in every action.  If expiry was due, each item that is left has been watched. */
void
keep_next_expiry(Player *player)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);

	if (expiry_is_due(player))
	{
		tally_set(counters, NEXT_EXPIRY, player->next_expiry);
		tally_set(counters, ENDED, ended_by_now(player->call));
	}
	else if (player->next_expiry != 0)
		tally_set(counters, NEXT_EXPIRY,
				  sooner(tally_get(counters, NEXT_EXPIRY), player->next_expiry));
}
