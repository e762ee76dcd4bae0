/*
 * parcel_deadlines.c
 *		What the deadlines of its goods and its price have left of a parcel.
 *
 * Goods leave a parcel at their deadlines, and one that has none left has ended.  Nobody
 * agreed to pay for a part, so a parcel with a price is returned at its first deadline.
 * Actions and views both see a stored parcel only through this file.
 */
#include "postgres.h"

#include "engine/expiry.h"
#include "engine/parcel_deadlines.h"

/* The same goods, for nobody and at no price.  It has expired, and so is due to be recalled. */
Parcel
as_returned(const Parcel *parcel, TimestampTz now)
{
	return (Parcel){.seq = parcel->seq,
					.mode = parcel->mode,
					.kind = PARCEL_RETURNED,
					.sent_at = parcel->sent_at,
					.expires_at = Min(parcel->expires_at, now),
					.recallable = true,
					.note = parcel->note,
					.resources = parcel->resources};
}

/* When the first thing that it holds or asks for is gone, or else DT_NOEND. */
TimestampTz
parcel_deadline(const Ruleset *rules, const Parcel *parcel)
{
	List *items = parcel_items(parcel);
	TimestampTz first = DT_NOEND;

	foreach_ptr(const GameItem, item, items)
		first = Min(first, item_deadline(rules, item));
	foreach_count(part, &parcel->resources)
		first = Min(first, resource_end(rules, part->key));
	foreach_count(part, &parcel->price)
		first = Min(first, resource_end(rules, part->key));
	return first;
}

static void
fill_with_remains(const Call *call, Parcel *parcel, const Parcel *stored)
{
	List *items = parcel_items(stored);
	List *left = NIL;

	parcel->resources = (Tally){0};
	foreach_count(part, &stored->resources)
	{
		if (resource_end(call->rules, part->key) > call->now)
			tally_put(&parcel->resources, part->key, part->value);
	}
	foreach_ptr(GameItem, item, items)
	{
		if (!item_is_gone(call, item))
			left = lappend(left, item);
	}
	fill_parcel(parcel, left);
}

/* It may be empty.  If no deadline has passed, it is the stored parcel itself. */
const Parcel *
remains_of(const Call *call, const Parcel *stored)
{
	TimestampTz deadline = parcel_deadline(call->rules, stored);
	Parcel *parcel;

	if (deadline > call->now)
		return stored;
	parcel = palloc(sizeof(Parcel));
	*parcel = *stored;

	/* A gift has a price only if its sender has been erased, and so it lapses instead. */
	if (stored->price.size > 0 && is_parcel(stored, PARCEL_GIFT))
		parcel->expires_at = Min(stored->expires_at, deadline);
	else if (stored->price.size > 0)
		*parcel = as_returned(stored, deadline);
	fill_with_remains(call, parcel, stored);
	parcel->stored = stored;
	return parcel;
}

/* The same, but NULL if nothing remains, or if there was no row. */
const Parcel *
parcel_now(const Call *call, const Parcel *stored)
{
	const Parcel *parcel = stored ? remains_of(call, stored) : NULL;

	return parcel && !is_empty_parcel(parcel) ? parcel : NULL;
}
