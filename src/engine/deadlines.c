/*
 * deadlines.c
 *		Resources that a player holds only until some time.
 *
 * A resource's life begins with a gain and ends at one deadline, when all of it is
 * lost.  The records, which the journal accounts for, have:
 *
 *		deadline:RESOURCE/MODE	the end of the life that is running
 *		expired:RESOURCE/MODE	the entry that ended the last one
 *
 * A resource's ends_at is stored nowhere, since no publish can move one that has passed.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "compile/calendar.h"
#include "engine/deadlines.h"
#include "engine/timeline.h"

static const char *
record_key(const char *prefix, const char *resource, const char *mode)
{
	return psprintf("%s%s/%s", prefix, resource, mode);
}

/* The resource of which a record is the deadline in this mode, or NULL. */
const char *
deadline_resource(const char *record, const char *mode)
{
	const char *resource = after_prefix(record, DEADLINE_PREFIX);
	const char *slash = resource ? strchr(resource, '/') : NULL;

	return slash && strcmp(slash + 1, mode) == 0 ? pnstrdup(resource, slash - resource) : NULL;
}

/* Whether this change of the entry is the end of one of the resource's lives. */
bool
ends_life(const Entry *entry, const Change *change, const char *resource)
{
	return change->book == BOOK_RECORDS && change->after == 0 &&
		   same_text(deadline_resource(change->key, entry->mode), resource);
}

/* When a character with these records loses the resource, or else DT_NOEND. */
TimestampTz
deadline_in(const Ruleset *rules, const Tally *records, const char *mode, const char *resource)
{
	return Min(resource_end(rules, resource),
			   tally_get_or(records, record_key(DEADLINE_PREFIX, resource, mode), DT_NOEND));
}

/* The wallet has been settled. */
TimestampTz
resource_deadline(const Player *player, const char *resource)
{
	Assert(player->expired);
	return deadline_in(player->call->rules, player_book(player, BOOK_RECORDS), player->mode->key,
					   resource);
}

/* The earliest of some resources' deadlines. */
TimestampTz
first_deadline(const Player *player, const Tally *resources)
{
	TimestampTz first = DT_NOEND;

	foreach_count(resource, resources)
		first = Min(first, resource_deadline(player, resource->key));
	return first;
}

/* "end" is the ends_at of this row of the rules. */
void
check_before_end(const Call *call, const char *noun, const char *key, TimestampTz end)
{
	if (end <= call->now)
		raise_refusal(with_time(make_refusal(REASON_ended,
											 "%s{kind} \"%s{key}\" ended at %s" HINT
											 "It can no longer be gained or asked for.",
											 noun, key, timestamptz_to_str(end)),
								"expires_at", end));
}

void
check_not_ended(const Call *call, const Tally *resources)
{
	foreach_count(count, resources)
		check_before_end(call, "resource", count->key, resource_end(call->rules, count->key));
}

/* Zero if no life is running. */
static TimestampTz
running_deadline(const Player *player, const char *resource)
{
	return book_number(player, BOOK_RECORDS,
					   record_key(DEADLINE_PREFIX, resource, player->mode->key));
}

static void
set_deadline(Player *player, const char *resource, TimestampTz time)
{
	change_again(player, BOOK_RECORDS, record_key(DEADLINE_PREFIX, resource, player->mode->key),
				 time);
}

/* The player loses so much of a resource, and no earlier gain of it can be reversed. */
void
expire_amount(Player *player, const char *resource, int64 amount)
{
	tally_raise(&player->entry.expired, resource, amount);
	(void) tally_add(player_book(player, BOOK_WALLET), resource, -amount);
	if (resource_end(player->call->rules, resource) > player->call->now)
		change_number(player, BOOK_RECORDS, record_key(EXPIRED_PREFIX, resource, player->mode->key),
					  player->character->seq + 1);
}

static void
end_life(Player *player, const char *resource)
{
	expire_amount(player, resource, Max(tally_get(player_book(player, BOOK_WALLET), resource), 0));
	set_deadline(player, resource, 0);
}

/* A reset has taken these resources.  A track's life goes on, so that its claims are kept. */
void
clear_deadlines(Player *player, const Tally *cleared)
{
	foreach_count(count, cleared)
	{
		const Resource *resource = find_row(player->call->rules->resources, count->key);

		if (running_deadline(player, count->key) != 0 && (resource == NULL || !resource->is_track))
			end_life(player, count->key);
	}
}

/* Take what is past its deadline, once in a call.  A read only shows that, and an action saves it.
 */
void
expire_resources(Player *player)
{
	const Call *call = player->call;
	const Tally *records;
	const Tally *wallet;

	if (player->expired)
		return;
	player->expired = true;

	records = player_book(player, BOOK_RECORDS);
	foreach_count(record, records)
	{
		const char *resource =
			record->value <= call->now ? deadline_resource(record->key, player->mode->key) : NULL;

		if (resource != NULL)
			tally_put(&player->lapsed, resource, resource_deadline(player, resource));
	}
	wallet = call->rules->resource_ends.size > 0 ? player_book(player, BOOK_WALLET) : NULL;
	foreach_count(held, wallet)
	{
		if (resource_end(call->rules, held->key) <= call->now)
			tally_put(&player->lapsed, held->key, resource_deadline(player, held->key));
	}
	foreach_count(lapse, &player->lapsed)
		end_life(player, lapse->key);
}

static TimestampTz
lengths_after(const Settings *settings, const Resource *resource, TimestampTz from, int64 lengths)
{
	int64 periods = Min(saturating_times(lengths, resource->lasts_periods), MAX_PERIODS_AHEAD);
	TimestampTz end;

	from = Min(from, LAST_DEADLINE);
	if (resource->lasts_seconds > 0)
		end = saturating_add(from,
							 saturating_times(lengths, resource->lasts_seconds * USECS_PER_SEC));
	else
		end = start_of_day(settings, period_start(settings, resource->period,
												  game_day(settings, from), (int32) periods));

	/* A book leaves out zeros, so the one instant that is zero has to be skipped. */
	return end != 0 ? Min(end, LAST_DEADLINE) : 1;
}

static TimestampTz
renewed_deadline(const Player *player, const Resource *resource, int64 gained)
{
	const Settings *settings = player->call->rules->settings;
	TimestampTz deadline = running_deadline(player, resource->key);
	int64 lengths = resource->renewal == RENEWAL_EXTEND ? gained : 1;

	if (deadline == 0)
		return lengths_after(settings, resource, latest_time(player), lengths);
	if (resource->renewal == RENEWAL_KEEP)
		return deadline;
	if (resource->renewal == RENEWAL_RESTART)
		return Max(deadline, lengths_after(settings, resource, latest_time(player), 1));

	/* If days have come to start at another time, periods count from the nearest start. */
	if (resource->period != PERIOD_EVER)
		deadline += USECS_PER_DAY / 2;
	return lengths_after(settings, resource, deadline, lengths);
}

/* Begin or renew the lives of what the player has just gained. */
void
renew_deadlines(Player *player, const Tally *gained)
{
	if (!player->call->rules->has_lengths)
		return;
	foreach_count(count, gained)
	{
		const Resource *resource = find_row(player->call->rules->resources, count->key);

		if (resource != NULL && has_length(resource) && count->value > 0)
			set_deadline(player, resource->key, renewed_deadline(player, resource, count->value));
	}
}

/* As if all that the player holds had been gained just now. */
static int64
latest_deadline(const Player *player, const char *record)
{
	const char *key = deadline_resource(record, player->mode->key);
	const Resource *resource = key ? find_row(player->call->rules->resources, key) : NULL;
	int64 held;

	if (resource == NULL || !has_length(resource))
		return DT_NOEND;
	held = tally_get(player_book(player, BOOK_WALLET), key);
	return lengths_after(player->call->rules->settings, resource, player->call->now,
						 resource->renewal == RENEWAL_EXTEND ? Max(held, 1) : 1);
}
STORED_CLOCK(deadline, BOOK_RECORDS, DEADLINE_PREFIX "*", latest_deadline);

/* Those of an entry's resources whose lives have not ended since. */
Tally
unexpired_since(Player *player, int64 seq, const Tally *resources)
{
	Tally unexpired = {0};

	expire_resources(player);
	foreach_count(count, resources)
	{
		if (resource_end(player->call->rules, count->key) > player->call->now &&
			book_number(player, BOOK_RECORDS,
						record_key(EXPIRED_PREFIX, count->key, player->mode->key)) <= seq)
			tally_put(&unexpired, count->key, count->value);
	}
	return unexpired;
}

static int64
period_at(const Settings *settings, Period period, TimestampTz time)
{
	return period_number(settings, period, game_day(settings, Min(time, LAST_DEADLINE)));
}

/* A deadline without the time between two moments.  One of whole periods stays one. */
static TimestampTz
shortened(const Call *call, const Resource *resource, TimestampTz deadline, TimestampTz from,
		  TimestampTz until)
{
	const Settings *settings = call->rules->settings;
	Period period = resource ? resource->period : PERIOD_EVER;
	int64 periods;

	if (period == PERIOD_EVER || from >= LAST_DEADLINE)
		return deadline - (Min(until, LAST_DEADLINE) - Min(from, LAST_DEADLINE));
	periods =
		Min(period_at(settings, period, Min(until, LAST_DEADLINE) + USECS_PER_DAY / 2) -
				period_at(settings, period, from),
			period_at(settings, period, deadline) - period_at(settings, period, call->now) + 1);
	return start_of_day(
		settings, period_start(settings, period,
							   game_day(settings, Min(deadline, LAST_DEADLINE) + USECS_PER_DAY / 2),
							   (int32) -periods));
}

/*
 * A gain of the running life has been taken back; now take what is left of its time.
 * Unless gains extend the deadline, other gains may rest on that time too: one that
 * has restarted it since, or any that came after the first.
 */
void
take_time_back(Player *player, const char *key, AddedTime added)
{
	const Resource *resource = find_row(player->call->rules->resources, key);
	TimestampTz now = player->call->now;
	TimestampTz deadline = running_deadline(player, key);
	bool is_shared = deadline != added.until ||
					 (added.from == 0 && tally_get(player_book(player, BOOK_WALLET), key) > 0);

	if (deadline == 0 || added.until <= Max(now, added.from) ||
		(is_shared && (resource == NULL || resource->renewal != RENEWAL_EXTEND)))
		return;

	/* The end of its life would forget a track's claims, and let it pay again. */
	if (added.from == 0 && resource != NULL && resource->is_track)
		return;
	deadline = shortened(player->call, resource, deadline, Max(now, added.from), added.until);
	if (deadline > now)
		set_deadline(player, key, deadline);
	else
	{
		tally_put(&player->lapsed, key, now);
		end_life(player, key);
	}
}
