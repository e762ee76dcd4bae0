/*
 * uses.c
 *		How often and when a player has taken a game's own actions: the book of uses.
 *
 * An action has these numbers, all on one page of the book:
 *
 *		KEY/all		its uses ever
 *		KEY/2461400	its uses on that game day, if it has a period that has not passed
 *		KEY/last	the time of its last use, if it has a cooldown
 *
 * Counting by days keeps the uses right when a publish changes the period.
 */
#include "postgres.h"

#include "compile/calendar.h"
#include "engine/timeline.h"
#include "engine/uses.h"
#include "rules/offer.h"

#define ALL "all"
#define LAST "last"

STORED_CLOCK(last_use, BOOK_USES, "*/" LAST, present_time);
STORED_CLOCK(day_of_use, BOOK_USES, "*", present_day, .in_key = true);

static const char *
use_key(const Offer *action, const char *part)
{
	return psprintf("%s/%s", action->key, part);
}

/* The day that a key of the book counts, or zero. */
static int64
day_of_key(const char *key)
{
	const char *slash = strchr(key, '/');

	return slash ? strtoll(slash + 1, NULL, 10) : 0;
}

static bool
is_part(const char *key, const char *part)
{
	const char *slash = strchr(key, '/');

	return slash != NULL && strcmp(slash + 1, part) == 0;
}

bool
counts_all_uses(const char *key)
{
	return is_part(key, ALL);
}

static int64
today(const Player *player)
{
	return game_day(player->call->rules->settings, latest_time(player));
}

static Tally
uses_by_day(const Player *player, const Offer *action)
{
	const char *prefix = use_key(action, "");
	Tally days = {0};

	foreach_count(count, player_page(player, BOOK_USES, prefix))
	{
		if (after_prefix(count->key, prefix) != NULL && day_of_key(count->key) > 0)
			tally_put(&days, count->key, count->value);
	}
	return days;
}

int64
times_taken(const Player *player, const Offer *action)
{
	return book_number(player, BOOK_USES, use_key(action, ALL));
}

static int64
uses_since(const Tally *days, int64 first)
{
	int64 used = 0;

	foreach_count(count, days)
		used = saturating_add(used, day_of_key(count->key) >= first ? count->value : 0);
	return used;
}

/* The action has a limit. */
int64
uses_left(const Player *player, const Offer *action)
{
	int64 used = times_taken(player, action);

	if (action->period != PERIOD_EVER)
	{
		Tally days = uses_by_day(player, action);

		used = uses_since(
			&days, period_start(player->call->rules->settings, action->period, today(player), 0));
	}
	return action->max_uses - Min(Max(used, 0), action->max_uses);
}

/*
 * From when the limit allows a use.  That need not be the end of today's period:
 * if days start later than they did, a use may be counted on what is now tomorrow.
 */
static TimestampTz
limit_ends(const Player *player, const Settings *settings, const Offer *action)
{
	Tally days = uses_by_day(player, action);
	int64 full = 0; /* the last day whose period has no use left */

	if (action->period == PERIOD_EVER)
		return times_taken(player, action) < action->max_uses ? DT_NOBEGIN : DT_NOEND;
	foreach_count(count, &days)
	{
		if (uses_since(&days, day_of_key(count->key)) >= action->max_uses)
			full = Max(full, day_of_key(count->key));
	}
	if (full == 0)
		return DT_NOBEGIN;
	if (full > TIMESTAMP_END_JULIAN - 100 || settings->zone == NULL)
		return DT_NOEND;
	return start_of_day(settings, period_start(settings, action->period, full, 1));
}

/* In microseconds, and zero once it is over. */
int64
cooldown_left(const Player *player, const Offer *action, TimestampTz *end)
{
	int64 last =
		action->cooldown_seconds > 0 ? book_number(player, BOOK_USES, use_key(action, LAST)) : 0;

	*end = saturating_add(last, action->cooldown_seconds * USECS_PER_SEC);
	return last != 0 && *end > latest_time(player) ? *end - latest_time(player) : 0;
}

/* The first time from "from" on at which these rules allow the action, or else DT_NOEND. */
static TimestampTz
first_allowed(const Player *player, const Ruleset *rules, const Offer *action, TimestampTz from)
{
	TimestampTz time;
	TimestampTz end;

	if (action == NULL || action->retired || action->withdrawn != NULL ||
		(action->mode != NULL && strcmp(action->mode->key, player->mode->key) != 0))
		return DT_NOEND;

	time = Max(from, action->starts_at);
	if (cooldown_left(player, action, &end) > 0)
		time = Max(time, end);
	end = action->max_uses > 0 ? limit_ends(player, rules->settings, action) : DT_NOBEGIN;
	if (end > latest_time(player))
		time = Max(time, end);
	return time < closing_time(rules, action) ? time : DT_NOEND;
}

/*
 * When its dates, limit and cooldown will all allow the action, under the version
 * that is live then.  That is the call's time if they do now, and DT_NOEND if they
 * never will.
 */
TimestampTz
available_at(const Player *player, const Offer *action)
{
	const Call *call = player->call;
	TimestampTz time = first_allowed(player, call->rules, action, call->now);

	foreach_ptr(const ScheduledVersion, next, call->world->others.scheduled)
	{
		const Ruleset *rules;

		if (time < next->effective_at)
			break;
		rules = other_rules(next->checksum);
		time = first_allowed(player, rules, find_row(rules->custom_actions, action->key),
							 next->effective_at);
	}
	return time;
}

static void
add_uses(Player *player, const char *key, int64 quantity)
{
	change_number(player, BOOK_USES, key,
				  saturating_add(book_number(player, BOOK_USES, key), quantity));
}

void
count_uses(Player *player, const Offer *action, int quantity)
{
	add_uses(player, use_key(action, ALL), quantity);
	if (action->cooldown_seconds > 0)
		change_number(player, BOOK_USES, use_key(action, LAST), latest_time(player));
	if (action->period != PERIOD_EVER)
	{
		int64 day = today(player);
		Tally days = uses_by_day(player, action);

		foreach_count(count, &days)
		{
			if (day_of_key(count->key) <
				period_start(player->call->rules->settings, action->period, day, 0))
				change_number(player, BOOK_USES, count->key, 0);
		}
		add_uses(player, use_key(action, psprintf(INT64_FORMAT, day)), quantity);
	}
}

/* For a refund.  A day that has been dropped, and a cooldown that a later use began, stay so. */
void
give_uses_back(Player *player, const Change *change)
{
	int64 now = book_number(player, BOOK_USES, change->key);

	if (is_part(change->key, LAST))
		change_number(player, BOOK_USES, change->key, now == change->after ? change->before : now);
	else if (change->after > change->before && change->before >= 0)
		change_number(player, BOOK_USES, change->key,
					  now - Min(Max(now, 0), change->after - change->before));
}

/* Restate a change as if it had been made at the time that a later repair_clock gave it. */
void
follow_repair(Change *change, const Entry *repair)
{
	for (int i = 0; i < list_length(repair->changes); i++)
	{
		const Change *moved = list_nth(repair->changes, i);

		if (moved->book != BOOK_USES || strcmp(moved->key, change->key) != 0)
			continue;
		if (is_part(change->key, LAST))
		{
			change->before = Min(change->before, moved->after);
			change->after = Min(change->after, moved->after);
		}
		else if (moved->after == 0 && i + 1 < list_length(repair->changes))
			change->key = pstrdup(((const Change *) list_nth(repair->changes, i + 1))->key);
	}
}
