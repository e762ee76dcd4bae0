/*
 * energy.c
 *		A player's resources that come back with time.
 *
 * The counters of a mode have:
 *
 *		refill:KEY		the time up to which the bar has refilled
 *		refill_part:KEY	the share of an interval that had passed by then
 *		refilled		the time of the last walk, before which no bar has anything due
 *
 * A bar with no clock has not begun.  It begins full, as soon as the character
 * exists and the resource refills.  A bar that does not refill is left as it is.
 * Release 0.2.0 stored only the first number, as the start of an interval.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/energy.h"
#include "engine/player_debts.h"

#define CLOCK_PREFIX "refill:"
#define PART_PREFIX "refill_part:"
#define REFILLED "refilled"

STORED_CLOCK(bar, BOOK_COUNTERS, CLOCK_PREFIX "*", present_time);
STORED_CLOCK(refilled, BOOK_COUNTERS, REFILLED, present_time);
STORED_CLOCK(created, BOOK_COUNTERS, CREATED, present_time);

typedef struct Energy
{
	Timed timed;
	TimestampTz created;
	List *bars; /* those that the walk has met */
	int next;   /* where to look first, since each stretch has them in much the same order */
} Energy;

static bool
has_had_energy(const Call *call)
{
	return call->rules->first_refilling != NULL || call->world->others.past_energy.size > 0;
}

static const char *
counter_key(const char *prefix, const char *key)
{
	return psprintf("%s%s", prefix, key);
}

/* A time that no call can have set is as good as none. */
static TimestampTz
time_in(const Tally *counters, const char *key, TimestampTz otherwise)
{
	TimestampTz time = tally_get_or(counters, key, DT_NOBEGIN);

	return IS_VALID_TIMESTAMP(time) ? time : otherwise;
}

/* If that was not kept, the character has met no energy that began before its last entry. */
static TimestampTz
creation_time(const Player *player)
{
	Character *character = player->character;
	TimestampTz time =
		IS_VALID_TIMESTAMP(character->last_entry_at) ? character->last_entry_at : player->call->now;

	/* Just after a switch, it is still in the mode that was left. */
	time = time_in(player_book(player, BOOK_COUNTERS), CREATED, time);
	return time_in(open_book(character, character->mode, BOOK_COUNTERS), CREATED, time);
}

/* Called as every action ends.  A game without energy drops the time at the first action. */
void
keep_creation_time(Player *player)
{
	Character *character = player->character;
	TimestampTz time;

	if (!has_had_energy(player->call) && character->seq > 0)
		return;
	time = creation_time(player);
	tally_set(player_book(player, BOOK_COUNTERS), CREATED, 0);
	tally_set(open_book(character, character->mode, BOOK_COUNTERS), CREATED,
			  has_had_energy(player->call) ? time : 0);
}

Bar
stored_bar(const Player *player, const char *key)
{
	const Tally *counters = player_book(player, BOOK_COUNTERS);
	int64 part = tally_get(counters, counter_key(PART_PREFIX, key));

	return (Bar){key,
				 .held = Max(tally_get(player_book(player, BOOK_WALLET), key), 0),
				 .until = time_in(counters, counter_key(CLOCK_PREFIX, key), DT_NOBEGIN),
				 .passed = Min(Max(part, 0), WHOLE_INTERVAL - 1),
				 .interval = WHOLE_INTERVAL,
				 .owed = payable_debt(player, key)};
}

static void
store_clock(Player *player, const char *key, TimestampTz until, int64 part)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);

	tally_put(counters, counter_key(CLOCK_PREFIX, key), until);
	tally_set(counters, counter_key(PART_PREFIX, key), part);
}

/* Let a bar refill from now on, and drop what was due.  One that had not begun stays empty. */
void
restart_bar(Player *player, const char *key)
{
	store_clock(player, key, player->call->now, 0);
}

static Bar *
find_bar(Energy *energy, const Player *player, const char *key)
{
	int count = list_length(energy->bars);
	Bar *bar;

	for (int i = 0; i < count; i++)
	{
		energy->next = energy->next < count ? energy->next : 0;
		bar = list_nth(energy->bars, energy->next++);
		if (strcmp(bar->key, key) == 0)
			return bar;
	}
	bar = palloc(sizeof(Bar));
	*bar = stored_bar(player, key);
	energy->bars = lappend(energy->bars, bar);
	return bar;
}

/* The resource with its top and its rate as modified.  Either may have fallen to zero. */
Resource
modified_energy(const Resource *resource, Modifiers top, Modifiers amount)
{
	Resource terms = *resource;

	terms.refill_up_to = modified_amount(resource->refill_up_to, top);
	terms.refill_amount = modified_amount(resource->refill_amount, amount);
	return terms;
}

static void
advance_bar(const Energy *energy, Bar *bar, const Resource *resource, const Stretch *stretch)
{
	if (bar->until == DT_NOBEGIN && (energy->created < stretch->until || stretch->last))
	{
		add_to_bar(bar, Max(resource->refill_up_to - bar->held, 0));
		bar->until = Min(Max(stretch->from, energy->created), stretch->until);
	}
	if (bar->until != DT_NOBEGIN && resource->refill_amount > 0)
		refill(bar, resource, stretch->from, stretch->until);
}

static void
advance_modified_bar(const Energy *energy, Player *player, Bar *bar, const Resource *resource,
					 const Stretch *stretch)
{
	Modifiers top = applying_modifiers(stretch->modifiers, MODIFIES_REFILL_UP_TO, bar->key);
	Modifiers amount = applying_modifiers(stretch->modifiers, MODIFIES_REFILL_AMOUNT, bar->key);
	Resource terms = modified_energy(resource, top, amount);
	Bar plain = *bar;

	advance_bar(energy, bar, &terms, stretch);
	advance_bar(energy, &plain, resource, stretch);
	if (bar->held != plain.held || bar->repaid != plain.repaid)
	{
		note_modifiers(player, top);
		note_modifiers(player, amount);
	}
}

static void
advance_energy(Timed *timed, Player *player, const Stretch *stretch)
{
	Energy *energy = (Energy *) timed;

	for (const Resource *resource = stretch->era.first_refilling; resource != NULL;
		 resource = resource->next_refilling)
	{
		Bar *bar = find_bar(energy, player, resource->key);

		if (stretch->modifiers.count == 0)
			advance_bar(energy, bar, resource, stretch);
		else
			advance_modified_bar(energy, player, bar, resource, stretch);
	}
}

/* What the walk has brought to a bar.  Another may have paid the same debt, and left less room. */
static int64
brought_to(const Player *player, const Bar *bar, const Resource *resource)
{
	Bar stored = stored_bar(player, bar->key);

	return Min(saturating_add(bar->held - stored.held, bar->repaid),
			   saturating_add(Max(bar->held, resource->refill_up_to) - stored.held, stored.owed));
}

static void
finish_energy(Timed *timed, Player *player)
{
	foreach_ptr(const Bar, bar, ((Energy *) timed)->bars)
	{
		const Resource *resource = find_row(player->call->rules->resources, bar->key);

		if (resource == NULL || bar->until == DT_NOBEGIN)
			continue;
		(void) accrue(player, resource, brought_to(player, bar, resource));
		store_clock(player, bar->key, bar->until, share_passed(bar));
	}
	tally_put(player_book(player, BOOK_COUNTERS), REFILLED, player->call->now);
}

/* For the walk.  NULL in a game that has never had energy. */
Timed *
due_energy(const Player *player)
{
	const Tally *counters;
	Energy *energy;
	TimestampTz since;

	if (!has_had_energy(player->call))
		return NULL;

	counters = player_book(player, BOOK_COUNTERS);
	energy = palloc(sizeof(Energy));
	since = creation_time(player);
	*energy = (Energy){.created = since};
	foreach_count(count, counters)
	{
		if (after_prefix(count->key, CLOCK_PREFIX) != NULL)
			since = Min(since, count->value);
	}
	energy->timed = (Timed){time_in(counters, REFILLED, since), advance_energy, finish_energy};
	return &energy->timed;
}
