/*
 * audit_items.c
 *		Comparing the items of one mode with those that the journal adds up to.
 */
#include "postgres.h"

#include "engine/expiry.h"
#include "operate/audit.h"
#include "store/item_json.h"
#include "store/items.h"

static const char *
json_to_text(Json *json)
{
	return JsonbToCString(NULL, &json_finish(json)->root, 0);
}

static const char *
describe_item(const GameItem *item, int parts)
{
	Json json = {0};

	if (item == NULL)
		return NULL;
	json_item(&json, NULL, item, parts);
	return json_to_text(&json);
}

static const char *
describe_member(const GameItem *item, const Member *member)
{
	Json json = {0};

	json_open_object(&json, NULL);
	json_member(&json, member, item);
	json_close_object(&json);
	return json_to_text(&json);
}

/* Its arrival, its counts of draws and its seq, which no entry states outright. */
static void
compare_derived(const Audit *audit, const GameItem *want, const GameItem *have)
{
	int64 arrivals = tally_get(open_book(audit->character, audit->mode, BOOK_COUNTERS), ARRIVALS);

	foreach_member(member, item_members)
	{
		bool unknown;

		if (member->part != 0 || same_member(member, want, have))
			continue;

		/* Checkpoints do not keep the seq. */
		unknown = member->type == MEMBER_SEQ ? have->seq <= audit->ledger->folded_seq
											 : audit->ledger->partial;
		if (!unknown || !is_empty_member(member, want))
			return_discrepancy(audit, "item", have->id, describe_member(want, member),
							   describe_member(have, member));
	}

	/* A later item would get the same draws. */
	if (audit->ledger->partial && have->arrival > arrivals)
		return_discrepancy(audit, "item", have->id,
						   psprintf("an arrival of at most " INT64_FORMAT, arrivals),
						   psprintf(INT64_FORMAT, have->arrival));
}

/* With a later hint, the item would outstay its deadline in the journal. */
void
check_watched(const Audit *audit, const GameItem *item)
{
	int64 next = tally_get(open_book(audit->character, audit->mode, BOOK_COUNTERS), NEXT_EXPIRY);

	if (item->expires_at != 0 && (next == 0 || next > item->expires_at))
		return_discrepancy(audit, book_names[BOOK_COUNTERS], NEXT_EXPIRY,
						   psprintf("at most " INT64_FORMAT, item->expires_at),
						   psprintf(INT64_FORMAT, next));
}

/* Either may be NULL. */
static void
compare_item(const Audit *audit, const GameItem *want, const GameItem *have)
{
	int parts = want && have ? item_differences(want, have) : ITEM_ALL_PARTS;

	if (parts != 0 && (want != NULL || have != NULL))
		return_discrepancy(audit, "item", (want ? want : have)->id, describe_item(want, parts),
						   describe_item(have, parts));
	if (want != NULL && have != NULL && audit->sound)
		compare_derived(audit, want, have);
	if (want != NULL)
		check_watched(audit, want);
}

/* The list is in id order, as the stored items are. */
void
compare_items(const Audit *audit, List *expected)
{
	Walk walk = walk_items(audit->character, audit->mode);
	const GameItem *have = next_item(&walk);
	int taken = 0;

	while (taken < list_length(expected) || have != NULL)
	{
		const GameItem *want = taken < list_length(expected) ? list_nth(expected, taken) : NULL;
		int order = want == NULL ? 1 : have == NULL ? -1 : strcmp(want->id, have->id);

		compare_item(audit, order <= 0 ? want : NULL, order >= 0 ? have : NULL);
		taken += order <= 0;
		if (order >= 0)
			have = next_item(&walk);
	}
}
