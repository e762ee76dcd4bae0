/*
 * timeline.c
 *		The one walk through the time that has passed for a player, and the stored clocks.
 *
 * Nothing runs in the background.  When a call needs what time has brought, that
 * time is cut into stretches, and each timed thing advances through them in order.
 * A thing must end the same wherever a stretch is cut in two, and whether or not
 * it is saved at the cut.  That is what makes waiting equal acting.
 *
 * The walk changes only the player in memory, and knows the time and the rules only
 * from the player's call.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "pgtime.h"
#include "utils/fmgrprotos.h"

#include "compile/calendar.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "engine/standing.h"
#include "engine/timeline.h"

/* The clock that dated a version may be so far ahead of this server's without being wrong. */
#define CLOCK_SKEW USECS_PER_MINUTE

StoredClock *stored_clocks;

static Era
live_era(const Call *call)
{
	const Settings *settings = call->rules->settings;

	return (Era){.until = DT_NOEND,
				 .version = call->world->version,
				 .rates_since = call->world->others.rates_since,
				 .first_refilling = call->rules->first_refilling,
				 .currency = settings->currency->key,
				 .income_cap_seconds = settings->income_cap_seconds};
}

/* The first era from "low" on that ends after this time, or else the number of eras. */
static int
find_era(const List *eras, int low, TimestampTz time)
{
	for (int high = list_length(eras); low < high;)
	{
		int middle = low + (high - low) / 2;

		if (((const Era *) list_nth(eras, middle))->until <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* NULL for the live one. */
static const Era *
era_at(const Call *call, TimestampTz time)
{
	const List *eras = call->world->others.eras;
	int found = find_era(eras, 0, time);

	return found < list_length(eras) ? list_nth(eras, found) : NULL;
}

/* Rules with the milestones of that time.  They last only until other_rules() is called again. */
const Ruleset *
milestones_at(const Call *call, TimestampTz time)
{
	const Era *era = era_at(call, time);

	return era == NULL || era->milestones_since == call->world->others.milestones_since
			   ? call->rules
			   : other_rules(era->checksum);
}

/* A loot table as it was at that time, or else as it is. */
const LootTable *
loot_table_at(const Call *call, const char *key, TimestampTz time)
{
	const Era *era = era_at(call, time);
	const LootTable *table = NULL;

	if (era != NULL && era->loot_since != call->world->others.loot_since)
		table = find_row(borrow_rules(era->checksum)->loot_tables, key);
	return table ? table : require_row(call->rules->loot_tables, key, "loot table");
}

/* Move on to the stretch that begins where this one ends, and that goes to the end of its era. */
bool
next_stretch(const Call *call, Stretch *stretch)
{
	const List *eras = call->world->others.eras;
	const Era *era;

	if (stretch->last)
		return false;

	stretch->from = stretch->until;
	stretch->next_era = find_era(eras, stretch->next_era, stretch->from);
	era = stretch->next_era < list_length(eras) ? list_nth(eras, stretch->next_era) : NULL;

	/* A wrong clock dated the end of an era that is over before its time, so it is left out. */
	stretch->last =
		era == NULL || era->until > call->now + CLOCK_SKEW || stretch->from == call->now;
	stretch->era = stretch->last ? live_era(call) : *era;
	stretch->until = Min(stretch->era.until, call->now);
	Assert(stretch->last ? stretch->from <= stretch->until : stretch->from < stretch->until);
	return true;
}

static int
by_start(const ListCell *a, const ListCell *b)
{
	int64 first = ((const Modifier *) lfirst(a))->starts_at;
	int64 second = ((const Modifier *) lfirst(b))->starts_at;

	return (first < second) - (first > second);
}

/* The modifiers whose dates touch an era's stretch, with the first to start last. */
static List *
modifiers_during(const Call *call, const Stretch *stretch)
{
	Modifiers all =
		stretch->last ? call->rules->modifier_index.timed : era_modifiers(&stretch->era);
	List *during = NIL;

	for (int i = 0; i < all.count && all.rows[i]->ends_at > stretch->from; i++)
	{
		if (all.rows[i]->starts_at <= stretch->until)
			during = lappend(during, unconstify(Modifier *, all.rows[i]));
	}
	list_sort(during, by_start);
	return during;
}

/* The first moment after this one at which the player lost something, or else DT_NOEND. */
static TimestampTz
next_loss(Player *player, TimestampTz time)
{
	TimestampTz next = next_worn_loss(player, time);

	foreach_count(lapse, &player->lapsed)
		next = lapse->value > time ? Min(next, lapse->value) : next;
	return next;
}

/*
 * End a stretch at the first deadline or modifier's date in it, and find the modifiers
 * that hold until then.  Those that have started move from one list to the other.
 */
static void
cut_stretch(Player *player, Stretch *stretch, List **to_come, List **started)
{
	Standing standing = standing_before(player, stretch->from);
	TimestampTz cut = next_loss(player, stretch->from);

	while (*to_come != NIL && ((Modifier *) llast(*to_come))->starts_at <= stretch->from)
	{
		*started = lappend(*started, llast(*to_come));
		*to_come = list_delete_last(*to_come);
	}
	if (*to_come != NIL)
		cut = Min(cut, ((Modifier *) llast(*to_come))->starts_at);

	for (int i = list_length(*started) - 1; i >= 0; i--)
	{
		const Modifier *modifier = list_nth(*started, i);

		if (modifier->ends_at <= stretch->from)
		{
			*started = list_delete_nth_cell(*started, i);
			continue;
		}
		cut = Min(cut, modifier->ends_at);
		if (standing.audience.meets(&standing.audience, modifier))
			append_modifier(&stretch->modifiers, modifier);
	}

	/* After a cut at this very moment, an empty stretch has what holds now. */
	stretch->last &= cut > stretch->until;
	stretch->until = Min(stretch->until, cut);
}

static void
walk_era(Player *player, const Stretch *whole, Timed *const *things, int count)
{
	List *to_come = modifiers_during(player->call, whole);
	List *started = NIL;
	Stretch stretch = {.until = whole->from};

	do
	{
		TimestampTz from = stretch.until;

		CHECK_FOR_INTERRUPTS();
		stretch = *whole;
		stretch.from = from;
		cut_stretch(player, &stretch, &to_come, &started);
		for (int i = 0; i < count; i++)
		{
			if (things[i] != NULL)
				things[i]->advance(things[i], player, &stretch);
		}
	} while (stretch.until < whole->until || stretch.last != whole->last);
}

/* Bring these things up to now.  Any of them may be NULL. */
void
walk_timeline(Player *player, Timed *const *things, int count)
{
	TimestampTz since = DT_NOEND;

	for (int i = 0; i < count; i++)
		since = things[i] ? Min(since, things[i]->since) : since;
	if (since == DT_NOEND)
		return;

	foreach_stretch(stretch, player->call, since)
		walk_era(player, &stretch, things, count);
	for (int i = 0; i < count; i++)
	{
		if (things[i] != NULL)
			things[i]->finish(things[i], player);
	}
}

/* Record that these have changed what time brought. */
void
note_modifiers(Player *player, Modifiers modifiers)
{
	foreach_modifier(modifier, modifiers) note_key(player, MODIFIER_NOTE, modifier->key);
}

/* Add what time has brought, as far as it fits, and return that.  It is never refused. */
int64
accrue(Player *player, const Resource *resource, int64 amount)
{
	Tally *wallet = player_book(player, BOOK_WALLET);
	int64 before = tally_get(wallet, resource->key);

	if (resource->ends_at <= player->call->now)
		return 0;
	amount = Min(amount, PG_INT64_MAX - Max(before, 0));
	(void) tally_add(wallet, resource->key, amount);
	(void) tally_add(&player->entry.accrued, resource->key, amount);
	repay(player, resource->key, amount, true);

	/* It came before the use in hand began. */
	if (player->call->rules->modifier_index.has_requirements)
		(void) tally_add(&player->wallet_before, resource->key,
						 tally_get(wallet, resource->key) - before);
	return amount;
}

int64
present_time(const Player *player, const char *key)
{
	return player->call->now;
}

/* The latest game day that has begun.  A publish that starts days later takes none back. */
int64
present_day(const Player *player, const char *key)
{
	const Call *call = player->call;
	const List *eras = call->world->others.eras;
	int64 day = game_day(call->rules->settings, call->now);

	/* No two calendars are three days apart. */
	for (int i = find_era(eras, 0, call->now - 3 * USECS_PER_DAY); i < list_length(eras); i++)
	{
		const Era *era = list_nth(eras, i);
		Datum start = DirectFunctionCall3(time_in, CStringGetDatum(era->day_starts_at),
										  ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
		Settings then = {.zone = pg_tzset(era->time_zone), .day_starts_at = DatumGetInt64(start)};

		if (then.zone != NULL && era->until <= call->now)
			day = Max(day, game_day(&then, era->until - 1));
	}
	return day;
}
