/*
 * item_trail.c
 *		Following one item from its making through every owner.
 *
 * Entries name each other: a trade names its other side, a claim the parcel that it ends,
 * and a reversal what it undoes.  So the trail reads only the journals of the item's owners,
 * by their keys.  It goes back along those links to the earliest arrival that it can reach,
 * and then tells the way forward from there.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "engine/expiry.h"
#include "engine/pipeline.h"
#include "engine/player_parcels.h"
#include "operate/cancel.h"
#include "operate/ledger.h"
#include "operate/payouts.h"
#include "operate/reverse_trade.h"
#include "operate/seizure.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/repairs.h"

/* Imported journals could lead round in a circle. */
#define MAX_TRAIL_STEPS 100000

/* The item in an entry, or in a checkpoint, of one character */
typedef struct Sighting
{
	const Character *owner;
	const Entry *entry;
	const GameItem *item;
} Sighting;

/* Entries that the trail cannot read */
typedef struct Gap
{
	const char *event; /* NULL if there is none */
	const char *character_id;
} Gap;

typedef struct Trail
{
	Call *call;
	const char *mode;
	int steps;
	Sighting at;
	int64 left_in; /* the entry whose parcel or job has the item, or that removed it */
} Trail;

static void
tell(Trail *trail, const char *event, Sighting at, TimestampTz time)
{
	Row row = {0};

	check_quota(++trail->steps, MAX_TRAIL_STEPS, "steps in an item's trail");
	put_int(&row, trail->steps);
	put_text(&row, event);
	put_text(&row, at.owner->id);
	put_optional_int(&row, at.entry != NULL, at.entry ? at.entry->seq : 0);
	put_finite_time(&row, time);
	put_text(&row, at.entry ? at.entry->action : NULL);
	put_text(&row, at.item ? at.item->id : NULL);
	put_optional_int(&row, at.item != NULL, at.item ? at.item->level : 0);
	return_row(trail->call, &row);
}

static void
tell_step(Trail *trail, const char *event)
{
	tell(trail, event, trail->at, trail->at.entry->recorded_at);
}

static void
tell_gap(Trail *trail, Gap gap)
{
	tell(trail, gap.event, (Sighting){&(Character){gap.character_id}}, DT_NOEND);
}

static const GameItem *
item_with_id(const List *items, const char *id)
{
	foreach_ptr(const GameItem, item, items)
	{
		if (same_text(item->id, id))
			return item;
	}
	return NULL;
}

static const GameItem *
item_with_serial(const List *items, int64 serial)
{
	foreach_ptr(const GameItem, item, items)
	{
		if (serial != 0 && item->serial == serial)
			return item;
	}
	return NULL;
}

/*
 * The item that left in one entry, as it arrives in another that is linked to it; else NULL.
 * Before 0.3.0 items had no serials, but both sides of a trade list them in one order.
 */
static const GameItem *
arrival_of(const Entry *left, const GameItem *item, const Entry *entry)
{
	List *arrivals = moved_items(entry, true);
	List *departures = moved_items(left, false);
	int64 serial = serial_in(left, item) != 0 ? serial_in(left, item) : serial_in(entry, item);
	const GameItem *found = item_with_id(arrivals, item->id);

	if (serial != 0)
		return item_with_serial(arrivals, serial);
	if (list_length(arrivals) == list_length(departures) && (found == NULL || is_exchange(left)))
	{
		foreach_ptr(const GameItem, each, departures)
		{
			if (strcmp(each->id, item->id) == 0)
				found = list_nth(arrivals, foreach_current_index(each));
		}
	}
	return found && found->serial == 0 && !(item_differences(found, item) & ITEM_KIND) ? found
																					   : NULL;
}

/* The seqs of the owner's earlier entries whose items this one can hand on or bring back. */
static Tally
linked_seqs(const Entry *entry)
{
	Tally seqs = tally_after_prefix(&entry->notes, CANCELLED_NOTE);

	tally_set(&seqs, seq_key(entry->reverses), entry->reverses);
	foreach_ptr(const Change, change, entry->changes)
	{
		const char *seq =
			change->book == BOOK_PARCELS ? after_prefix(change->key, PARCEL_KEY) : NULL;

		if (seq != NULL && change->before != 0)
			tally_put(&seqs, seq, strtoll(seq, NULL, 10));
	}
	return seqs;
}

static bool
hands_over(const Entry *entry)
{
	return is_exchange(entry) || is_action(entry, "reverse_trade");
}

/* The other side of an entry that hands over.  If that cannot be read, the gap says why. */
static Sighting
other_side(Sighting at, Gap *gap)
{
	const char *id = at.entry->counterparty;
	Sighting other = {id ? read_character(id, READING) : NULL, read_other_side(at.owner, at.entry)};

	if (id == NULL)
		*gap = (Gap){"erased"};
	else if (other.owner == NULL || other.entry == NULL)
	{
		bool pruned = other.owner != NULL && is_folded(other.owner, at.entry->counterparty_seq);

		*gap = (Gap){pruned ? "pruned" : "elsewhere", id};
		other.entry = NULL;
	}
	return other;
}

typedef bool (*EntryTest)(const Trail *trail, const Entry *entry);

/* The owner's nearest entry of the mode that passes, from seq on in steps of 1 or -1; else NULL. */
static const Entry *
search(const Trail *trail, int64 seq, int step, EntryTest passes)
{
	MemoryContext one =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules entry", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(one);
	const Entry *entry;

	while ((entry = read_entry(trail->at.owner, seq)) != NULL &&
		   (strcmp(entry->mode, trail->mode) != 0 || !passes(trail, entry)))
	{
		CHECK_FOR_INTERRUPTS();
		MemoryContextReset(one);
		seq += step;
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(one);
	return read_entry(trail->at.owner, seq);
}

static const Entry *
read_checkpoint(const Trail *trail, const Character *owner)
{
	List *checkpoints = read_checkpoints(owner);

	foreach_ptr(const Entry, checkpoint, checkpoints)
	{
		if (strcmp(checkpoint->mode, trail->mode) == 0)
			return checkpoint;
	}
	return palloc0(sizeof(Entry));
}

static bool
brings_item(const Trail *trail, const Entry *entry)
{
	return item_with_id(moved_items(entry, true), trail->at.item->id) != NULL;
}

/* Go back to where the owner got an item under its id, by seq.  Returns false if it never did. */
static bool
back_to_arrival(Trail *trail, int64 seq)
{
	const Entry *entry = search(trail, seq, -1, brings_item);

	trail->at.entry = entry ? entry : read_checkpoint(trail, trail->at.owner);
	trail->at.item = item_with_id(moved_items(trail->at.entry, true), trail->at.item->id);
	return trail->at.item != NULL;
}

/* Look in one entry for the departure of the item that has arrived. */
static Sighting
departure_in(const Sighting *arrival, Sighting left)
{
	List *departures = moved_items(left.entry, false);

	foreach_ptr(const GameItem, item, departures)
	{
		if (arrival_of(left.entry, item, arrival->entry) == arrival->item)
			left.item = item;
	}
	return left;
}

/* The same, in an entry and in those that it is linked to.  Without an item, it found none. */
static Sighting
find_departure(const Sighting *arrival, Sighting from, Gap *gap)
{
	Tally seqs = linked_seqs(from.entry);
	Sighting found = from.entry != arrival->entry ? departure_in(arrival, from) : (Sighting){0};

	check_stack_depth();
	for (int i = 0; i < seqs.size && found.item == NULL; i++)
	{
		Sighting left = {from.owner, read_entry(from.owner, seqs.counts[i].value)};

		if (left.entry == NULL)
			*gap = gap->event ? *gap : (Gap){"pruned", from.owner->id};
		else if (is_action(left.entry, "keep_mail"))
			*gap = (Gap){"erased"};
		else if (!is_action(left.entry, "settle_auction"))
			found = departure_in(arrival, left);

		/* The parcel holds what a winner had no room for. */
		else if (hands_over(left.entry) && (left = other_side(left, gap)).entry != NULL)
			found = find_departure(arrival, left, gap);
	}
	return found;
}

/* Go back to the item's first arrival that can be reached.  Returns what hides any before it. */
static Gap
back_to_origin(Trail *trail)
{
	for (int hops = 1; trail->at.entry->action != NULL; hops++)
	{
		Sighting arrival = trail->at;
		Sighting left = {0};
		Gap gap = {0};

		check_quota(hops, MAX_TRAIL_STEPS, "steps in an item's trail");
		if (hands_over(arrival.entry) && (left = other_side(arrival, &gap)).entry != NULL)
			left = find_departure(&arrival, left, &gap);
		if (left.item == NULL &&
			(arrival.entry->reverses != 0 || is_trade_action(arrival.entry->action)))
			left = find_departure(&arrival, (Sighting){arrival.owner, arrival.entry}, &gap);
		if (left.item == NULL)
			return gap;

		trail->at = left;
		if (!back_to_arrival(trail, left.entry->seq - 1))
		{
			trail->at = arrival;
			return (Gap){"elsewhere", left.owner->id};
		}
	}
	return (Gap){"pruned", trail->at.owner->id};
}

static const ItemChange *
departure_of(const Trail *trail, const Entry *entry)
{
	List *changes = entry_item_changes(entry);

	foreach_ptr(const ItemChange, change, changes)
	{
		if (change->after == NULL && strcmp(change->item_id, trail->at.item->id) == 0)
			return change;
	}
	return NULL;
}

static bool
takes_item(const Trail *trail, const Entry *entry)
{
	return departure_of(trail, entry) != NULL;
}

static bool
is_linked(const Trail *trail, const Entry *entry)
{
	Tally seqs = linked_seqs(entry);

	return tally_get(&seqs, seq_key(trail->left_in)) != 0;
}

/* No entry has moved the item on.  It may have expired all the same. */
static void
tell_end(Trail *trail, const char *event, const GameItem *item)
{
	Sighting now = {trail->at.owner, NULL, item};

	if (item != NULL && item_is_gone(trail->call, item))
		tell(trail, "expired", now, item_deadline(trail->call->rules, item));
	else
		tell(trail, event, now, DT_NOEND);
}

/* Each of the next three tells what became of the item, and returns true if someone then held it.
 */

static bool follow_absence(Trail *trail, Sighting left, bool in_parcel);

static bool
follow_hand_over(Trail *trail, Sighting left)
{
	Gap gap = {0};
	Sighting other = other_side(trail->at, &gap);

	tell_step(trail, "gave");
	if (gap.event != NULL)
	{
		/* What was pruned may have left the item where it was. */
		tell_gap(trail, gap);
		if (strcmp(gap.event, "pruned") != 0)
			return false;
		other.entry = read_checkpoint(trail, other.owner);
		other.item =
			item_with_serial(moved_items(other.entry, true), serial_in(left.entry, left.item));
		trail->at = other;
		return other.item != NULL;
	}

	other.item = arrival_of(left.entry, left.item, other.entry);
	trail->at = (Sighting){other.owner, other.entry, other.item ? other.item : left.item};
	tell_step(trail, "received");
	if (other.item != NULL)
		return true;

	/* A winner had no room for it. */
	check_stack_depth();
	trail->left_in = other.entry->seq;
	return follow_absence(trail, left, true);
}

/* The item is in a parcel, or has been removed by an entry that may yet be reversed. */
static bool
follow_absence(Trail *trail, Sighting left, bool in_parcel)
{
	GameItem *item = item_copy(left.item);
	const Entry *entry;

	item->serial = serial_in(left.entry, item);
	while ((entry = search(trail, trail->at.entry->seq + 1, 1, is_linked)) != NULL)
	{
		const Change *seal = in_parcel ? seal_change(entry, trail->left_in) : NULL;
		bool seized = was_seized(entry, item_mark(item, trail->left_in));
		const GameItem *back = seized ? NULL : arrival_of(left.entry, left.item, entry);

		trail->at.entry = entry;
		if (back != NULL)
		{
			trail->at.item = back;
			tell_step(trail, "returned");
			return true;
		}
		if (!seized && (seal == NULL || seal->after != 0))
			continue;
		if (item_deadline(trail->call->rules, item) <= entry->recorded_at)
			break;
		if (hands_over(entry))
			return follow_hand_over(trail, left);
		tell_step(trail, "removed");
		return false;
	}
	if (in_parcel)
		tell_end(trail, "in_parcel", item);
	return false;
}

static bool
follow_stay(Trail *trail)
{
	const Entry *entry = search(trail, trail->at.entry->seq + 1, 1, takes_item);
	const ItemChange *change = entry ? departure_of(trail, entry) : NULL;
	bool sent;

	if (change == NULL)
	{
		tell_end(trail, "held", read_item(trail->at.owner, trail->mode, trail->at.item->id));
		return false;
	}

	trail->at = (Sighting){trail->at.owner, entry, change->before};
	if (change->expired)
	{
		tell(trail, "expired", trail->at,
			 Min(item_deadline(trail->call->rules, change->before), entry->recorded_at));
		return false;
	}
	if (hands_over(entry))
		return follow_hand_over(trail, trail->at);

	sent = seal_change(entry, entry->seq) != NULL;
	tell_step(trail, sent ? "sent" : "removed");
	trail->left_in = entry->seq;
	return follow_absence(trail, trail->at, sent);
}

/* All that is known of an item whose sending has been pruned is that it waits. */
static void
tell_only_parcel(Trail *trail, const char *item_id)
{
	const Character *owner = trail->at.owner;
	List *parcels = read_sent_parcels(owner, trail->mode);

	foreach_ptr(const Parcel, parcel, parcels)
	{
		const GameItem *item = item_with_id(parcel_items(parcel), item_id);

		if (item != NULL && is_folded(owner, parcel->seq))
		{
			tell_gap(trail, (Gap){"pruned", owner->id});
			tell_end(trail, "in_parcel", item);
			return;
		}
	}
	refuse(REASON_no_such_item,
		   "the journal of character \"%s{character_id}\" has no item \"%s{item_id}\" in mode "
		   "\"%s{mode}\"" HINT "%s",
		   owner->id, item_id, trail->mode,
		   is_folded(owner, 1) ? "Its first entries have been pruned, and the item may have left "
								 "in one of those. Ask for the trail from a later owner."
							   : "game_rules.history() shows the ids of its items.");
}

static void
item_trail(Call *call, Player *player)
{
	const char *item_id = arg_id(call, "item_id");
	Trail trail = {call, player->mode->key,
				   .at = {player->character, NULL, &(GameItem){.id = item_id}}};
	int64 last_seq = player->character->seq;
	Gap gap;

	if (arg_given(call, "before_seq"))
		last_seq = Min(last_seq, arg_at_least(call, "before_seq", 1) - 1);
	if (!back_to_arrival(&trail, last_seq))
	{
		tell_only_parcel(&trail, item_id);
		return;
	}

	gap = back_to_origin(&trail);
	if (gap.event != NULL)
		tell_gap(&trail, gap);
	if (trail.at.entry->action != NULL)
		tell_step(&trail, gap.event != NULL ? "received" : "made");
	while (follow_stay(&trail))
		CHECK_FOR_INTERRUPTS();
}
SQL_READ(item_trail);
