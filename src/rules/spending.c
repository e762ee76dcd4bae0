/*
 * spending.c
 *		Energy that comes back with time, and costs that fall back on another resource.
 *
 * Times are in microseconds.
 */
#include "postgres.h"

#include "common/int.h"

#include "rules/spending.h"

static int64
refill_interval(const Resource *resource)
{
	return resource->refill_seconds * INT64CONST(1000000);
}

static int64
refills_needed(const Resource *resource, int64 amount)
{
	return amount / resource->refill_amount + (amount % resource->refill_amount != 0);
}

/* Out of WHOLE_INTERVAL.  Rounding up here and down below gives back the same microsecond. */
int64
share_passed(const Bar *bar)
{
	Assert(bar->passed >= 0 && bar->passed < bar->interval);
	return (int64) (((int128) bar->passed * WHOLE_INTERVAL + bar->interval - 1) / bar->interval);
}

/* A bar that is half way through an interval is half way through one of any other length. */
static int64
passed_of(const Bar *bar, int64 interval)
{
	return interval == bar->interval
			   ? bar->passed
			   : (int64) ((int128) share_passed(bar) * interval / WHOLE_INTERVAL);
}

/* What has to come back before the bar is full.  A full one does not refill, even for a debt. */
int64
bar_lacks(const Bar *bar, const Resource *resource)
{
	int64 room = resource->refill_up_to - bar->held;

	return room > 0 ? saturating_add(room, bar->owed) : 0;
}

void
add_to_bar(Bar *bar, int64 amount)
{
	int64 repaid = Min(amount, bar->owed);

	bar->owed -= repaid;
	bar->repaid += repaid;
	bar->held += amount - repaid;
}

/* Refill for as much of this span as the bar has not had.  Its time never goes back. */
void
refill(Bar *bar, const Resource *resource, int64 from, int64 until)
{
	int64 room = bar_lacks(bar, resource);
	int64 interval = refill_interval(resource);
	int64 passed;

	from = Max(from, bar->until);
	if (until < from)
		return;
	passed = saturating_add(passed_of(bar, interval), until - from);
	bar->until = until;
	bar->interval = interval;

	/* Time spent full counts for nothing. */
	if (passed / interval >= refills_needed(resource, room))
	{
		add_to_bar(bar, room);
		bar->passed = 0;
	}
	else
	{
		add_to_bar(bar, passed / interval * resource->refill_amount);
		bar->passed = passed % interval;
	}
}

/* When that much more will have come back.  Returns false if that does not fit. */
bool
refill_time(const Bar *bar, const Resource *resource, int64 amount, int64 *time)
{
	int64 interval = refill_interval(resource);

	return !pg_mul_s64_overflow(refills_needed(resource, amount), interval, time) &&
		   !pg_add_s64_overflow(bar->until - passed_of(bar, interval), *time, time);
}

/* Take what the wallet has left of a resource, up to the amount.  Returns the rest. */
static int64
take_from(const Tally *wallet, Tally *taken, const char *key, int64 amount)
{
	int64 part = Min(amount, Max(tally_get(wallet, key) - tally_get(taken, key), 0));

	(void) tally_add(taken, key, part);
	return amount - part;
}

/*
 * What a cost really takes from a wallet, and what is missing, by the keys of the
 * cost.  Each part is taken from its own resource before any falls back on it.
 */
Tally
split_cost(const Ruleset *rules, const Tally *wallet, const Tally *cost, Tally *missing)
{
	Tally lacking = tally_shortfall(wallet, cost);
	Tally taken;

	*missing = (Tally){0};
	if (lacking.size == 0)
		return *cost;

	taken = (Tally){0};
	foreach_count(part, cost)
		(void) take_from(wallet, &taken, part->key, part->value);
	foreach_count(part, &lacking)
	{
		const Resource *resource = find_row(rules->resources, part->key);
		int64 rest = part->value;

		while (resource != NULL && (resource = resource->then_spend) != NULL)
			rest = take_from(wallet, &taken, resource->key, rest);
		tally_set(missing, part->key, rest);
	}
	return taken;
}
