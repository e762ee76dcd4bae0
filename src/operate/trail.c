/*
 * trail.c
 *		Following items through the journals of their owners, whatever their ids.
 *
 * No entry says which item an arrival is, but each names the entry that it came from:
 * the other side of a trade or a claim, or the entry that it reverses.  Items arrive in
 * the order in which they left, or in the opposite one with a refund.
 *
 * Other owners are not locked.  An item cannot reach the first owner without its lock,
 * so all the entries that brought one back have been committed.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "engine/action.h"
#include "operate/trail.h"
#include "store/journal.h"
#include "store/parcels.h"

typedef struct Search
{
	const Character *home; /* the first owner */
	const char *mode;
} Search;

/* The items that arrived with the entry, or those that left, in order */
static List *
moved_items(const Entry *entry, bool arrived)
{
	List *items = NIL;

	foreach_ptr(const ItemChange, change, entry->items)
	{
		if ((arrived ? change->before : change->after) == NULL)
			items =
				lappend(items, unconstify(GameItem *, arrived ? change->after : change->before));
	}
	return items;
}

/* The position of this id in moved_items(), from 1, or zero. */
static int
position_of(const Entry *entry, bool arrived, const char *id)
{
	int position = 0;

	foreach_ptr(const ItemChange, change, entry->items)
	{
		if ((arrived ? change->before : change->after) != NULL)
			continue;
		position++;
		if (strcmp(change->item_id, id) == 0)
			return position;
	}
	return 0;
}

static const GameItem *
item_at(const Entry *entry, bool arrived, int position)
{
	List *items = moved_items(entry, arrived);
	const GameItem *item =
		position >= 1 && position <= list_length(items) ? list_nth(items, position - 1) : NULL;

	list_free(items);
	return item;
}

static bool
same_kind(const GameItem *a, const GameItem *b)
{
	return a != NULL && strcmp(a->template_key, b->template_key) == 0 &&
		   same_text(a->rarity, b->rarity);
}

/* The seq of the parcel that a claim or a settlement ended, or zero. */
static int64
ended_parcel(const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		const char *seq = after_prefix(change->key, PARCEL_KEY);

		if (change->book == BOOK_PARCELS && change->after == 0 && seq != NULL)
			return strtoi64(seq, NULL, 10);
	}
	return 0;
}

/* NULL if it is not here.  After an import, another character may have the counterparty's id. */
static const Entry *
other_side(const Search *search, const char *owner, const Entry *entry)
{
	Character partner = {entry->counterparty, .access = search->home->access};
	const Entry *other = partner.id ? read_entry(&partner, entry->counterparty_seq) : NULL;

	if (other == NULL || !is_action(other, entry->action) ||
		other->counterparty_seq != entry->seq ||
		(other->counterparty != NULL && strcmp(other->counterparty, owner) != 0))
		return NULL;
	return other;
}

/* Which of the entry's arrivals is the item that left?  NULL if none is. */
static const GameItem *
find_arrival(const Trail *trail, const Entry *entry)
{
	const GameItem *item = item_at(entry, true, position_of(entry, true, trail->item.id));
	List *arrivals = moved_items(entry, true);
	int count = list_length(arrivals);
	int position = trail->position;

	list_free(arrivals);

	/* Only a trade can swap ids.  Otherwise an item keeps its own, unless that is taken. */
	if (same_kind(item, &trail->item) &&
		(!is_trade_action(entry->action) || find_action(entry->action)->by_parcel))
		return item;

	if (position == 0)
		position = count == 1 ? 1 : 0;
	else if (is_action(entry, "refund"))
		position = count + 1 - position;
	item = item_at(entry, true, position);
	return same_kind(item, &trail->item) ? item : NULL;
}

/* The item is with this owner from this entry on. */
static void
arrive(Trail *trail, const char *owner, const Entry *entry)
{
	const GameItem *item = find_arrival(trail, entry);

	/* Only an altered journal leads backwards. */
	if (entry->seq <= tally_get(&trail->seen, owner))
	{
		trail->state = TRAIL_ENDED;
		return;
	}
	trail->owner = pstrdup(owner);
	trail->seq = entry->seq;
	tally_put(&trail->seen, trail->owner, entry->seq);

	if (item != NULL)
	{
		trail->state = TRAIL_HELD;
		trail->item.id = pstrdup(item->id);
		trail->reversed = 0;
	}
	else if (seal_change(entry, entry->seq) != NULL)
		trail->left_in = entry->seq; /* won at an auction, with no room in the bag */
	else
		trail->state = TRAIL_ENDED;
}

/* The entry gave the item to its counterparty. */
static void
change_hands(const Search *search, Trail *trail, const Entry *entry, const Entry **other)
{
	if (*other == NULL)
		*other = other_side(search, trail->owner, entry);
	if (*other != NULL)
		arrive(trail, entry->counterparty, *other);
	else
		trail->state = TRAIL_LOST;
}

static void
follow_held(const Search *search, Trail *trail, const Entry *entry, const Entry **other)
{
	int position = position_of(entry, false, trail->item.id);
	const GameItem *item;

	if (position == 0)
		return;
	item = item_at(entry, false, position);
	trail->item.template_key = pstrdup(item->template_key);
	trail->item.rarity = item->rarity ? pstrdup(item->rarity) : NULL;
	trail->state = TRAIL_LEFT;
	trail->left_in = entry->seq;
	trail->position = position;
	trail->reversed = entry->reverses;
	tally_put(&trail->seen, trail->owner, entry->seq);
	if (strcmp(trail->owner, search->home->id) == 0)
		trail->alias = trail->item.id;

	if (is_trade_action(entry->action) && !find_action(entry->action)->by_parcel)
		change_hands(search, trail, entry, other);
}

/* A claw-back may have taken the item out of its parcel, or some that were ahead of it. */
static void
follow_unpacking(Trail *trail, const Entry *entry)
{
	Tally unpacked =
		tally_after_prefix(&entry->notes, psprintf(UNPACKED_NOTE INT64_FORMAT "/", trail->left_in));
	int position = trail->position;

	foreach_count(taken, &unpacked)
	{
		if (taken->value > 0 && taken->value < position && trail->position > 1)
			trail->position--;
	}
	if (tally_get(&unpacked, trail->item.id) != 0)
	{
		trail->state = TRAIL_ENDED;
		trail->reversed = entry->reverses;
	}
}

static void
follow_left(const Search *search, Trail *trail, const Entry *entry, const Entry **other)
{
	if (is_action(entry, "claw_back"))
		follow_unpacking(trail, entry);
	else if (entry->reverses == trail->left_in)
		arrive(trail, trail->owner, entry);
	else if (entry->counterparty_seq != 0 && ended_parcel(entry) == trail->left_in)
		change_hands(search, trail, entry, other);
}

/* The entry that last brought the owner an item with this id, before that one; or NULL. */
static const Entry *
read_last_arrival(const Search *search, const Character *owner, const char *id, int64 before)
{
	Walk walk = walk_journal(owner, 0, before - 1);
	int64 seq = 0;

	for (const Entry *entry; (entry = next_entry(&walk)) != NULL;)
	{
		if (strcmp(entry->mode, search->mode) == 0 && position_of(entry, true, id) != 0)
			seq = entry->seq;
	}
	return read_entry(owner, seq);
}

/* Does this arrival lead back to an entry in which another character got a new item? */
static bool
began_elsewhere(const Search *search, const Entry *entry, const char *id)
{
	Character owner = *search->home;
	Tally seen = {0};

	while (entry != NULL && entry->reverses == 0)
	{
		int64 last = tally_get(&seen, owner.id);
		const Entry *other;

		if (!is_trade_action(entry->action))
			return strcmp(owner.id, search->home->id) != 0;
		if ((last != 0 && entry->seq >= last) ||
			(other = other_side(search, owner.id, entry)) == NULL)
			break;
		tally_put(&seen, owner.id, entry->seq);
		owner = (Character){entry->counterparty, .access = owner.access};

		if (!find_action(entry->action)->by_parcel)
		{
			const GameItem *given = item_at(other, false, position_of(entry, true, id));

			if (given == NULL)
				break;
			id = given->id;
		}
		else
			other = read_entry(&owner, ended_parcel(other));
		if (other == NULL || position_of(other, false, id) == 0)
			break;
		entry = read_last_arrival(search, &owner, id, other->seq);
	}
	return false;
}

/*
 * A lost item is taken to be the one that a trade brings the first owner under its old
 * id, unless that is known to be another.  Once the owner has had a new item with the
 * id, there is no telling the two apart.
 */
static void
follow_lost(const Search *search, Trail *trail, const Entry *entry)
{
	if (!same_kind(item_at(entry, true, position_of(entry, true, trail->alias)), &trail->item))
		return;
	if (!is_trade_action(entry->action))
		trail->state = TRAIL_ENDED;
	else if (!began_elsewhere(search, entry, trail->alias))
	{
		trail->state = TRAIL_HELD;
		trail->seq = entry->seq;
		tally_put(&trail->seen, trail->owner, entry->seq);
	}
}

/* Take in an entry of the trail's owner.  "other" keeps its other side for the next trail. */
static void
follow_entry(const Search *search, Trail *trail, const Entry *entry, const Entry **other)
{
	if (trail->state == TRAIL_HELD)
		follow_held(search, trail, entry, other);
	else if (trail->state == TRAIL_LEFT)
		follow_left(search, trail, entry, other);
	else if (trail->state == TRAIL_LOST)
		follow_lost(search, trail, entry);

	if (trail->state == TRAIL_LOST)
	{
		trail->owner = search->home->id;
		trail->item.id = trail->alias;
		trail->seq = tally_get(&trail->seen, trail->owner);
	}
}

/* Read one journal for all the trails that are in it.  Returns those that go on in others. */
static List *
follow_owner(const Search *search, const char *id, const List *trails)
{
	Character owner = {id, .access = search->home->access};
	int64 seq = PG_INT64_MAX;
	List *here = NIL;
	List *elsewhere = NIL;
	Walk walk;

	foreach_ptr(Trail, trail, trails)
	{
		if (strcmp(trail->owner, id) == 0)
		{
			here = lappend(here, trail);
			seq = Min(seq, trail->seq);
		}
		else
			elsewhere = lappend(elsewhere, trail);
	}

	walk = walk_journal(&owner, seq, PG_INT64_MAX);
	for (const Entry *entry; here != NIL && (entry = next_entry(&walk)) != NULL;)
	{
		const Entry *other = NULL;

		if (strcmp(entry->mode, search->mode) != 0 ||
			(entry->items == NIL && entry->reverses == 0 && entry->counterparty_seq == 0))
			continue;
		for (int i = list_length(here) - 1; i >= 0; i--)
		{
			Trail *trail = list_nth(here, i);

			CHECK_FOR_INTERRUPTS();
			if (entry->seq > trail->seq)
				follow_entry(search, trail, entry, &other);
			if (strcmp(trail->owner, id) != 0)
			{
				elsewhere = lappend(elsewhere, trail);
				here = list_delete_nth_cell(here, i);
			}
		}
	}
	if (walk.memory != NULL)
		MemoryContextDelete(walk.memory);
	return elsewhere;
}

/* Bring trails up to date.  The caller has set each one's state, seq, item and left_in. */
void
follow_trails(const Character *first_owner, const char *mode, const List *trails)
{
	Search search = {first_owner, mode};

	foreach_ptr(Trail, trail, trails)
	{
		trail->owner = first_owner->id;
		trail->alias = trail->item.id;
		tally_put(&trail->seen, trail->owner, trail->seq);
	}
	while (trails != NIL)
		trails = follow_owner(&search, ((const Trail *) linitial(trails))->owner, trails);
}
