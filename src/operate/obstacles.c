/*
 * obstacles.c
 *		The later entries that stand in the way of a refund.
 */
#include "postgres.h"

#include "engine/action.h"
#include "operate/obstacles.h"
#include "store/journal.h"

/* An operator says why an entry is reversed, or a debt forgiven. */
void
require_reason(const Call *call)
{
	if (*arg_text(call, "reason") == '\0')
		refuse(REASON_invalid_argument,
			   "%s{argument} must not be empty" HINT
			   "Say why this is done, such as with a ticket's number.",
			   "reason");
}

/* The reversal may have been pruned. */
void
refuse_reversed(const Player *player, int64 seq, int64 reversal_seq, bool clawed_back)
{
	const Entry *reversal = read_entry(player->character, reversal_seq);
	const char *verb = reversal && is_trade_action(reversal->action) ? "reversed" : "refunded";

	refuse(REASON_already_reversed,
		   "entry %lld{seq} has already been %s, in entry %lld{reversal_seq}" HINT
		   "An entry is reversed only once, by a refund, a claw-back or a cancel.",
		   (long long) seq, clawed_back ? "clawed back" : verb, (long long) reversal_seq);
}

/* The id of one of these items that the entry altered, brought or took; else NULL. */
static const char *
altered_item(const Entry *entry, const Tally *item_ids)
{
	foreach_ptr(const ItemChange, change, entry->items)
	{
		/* With no parts, it is a reforge that rolled what the item had. */
		if (tally_get(item_ids, change->item_id) != 0 &&
			(change->parts == 0 || (change->parts & ~ITEM_PLACE_PARTS) != 0))
			return change->item_id;
	}
	return NULL;
}

/* Move the ids of the items that expired in this entry from one tally to the other. */
static void
move_expired(const Entry *entry, Tally *held, Tally *expired)
{
	foreach_ptr(const ItemChange, change, entry->expired_items)
	{
		if (tally_get(held, change->item_id) == 0)
			continue;
		tally_set(held, change->item_id, 0);
		tally_put(expired, pstrdup(change->item_id), 1);
	}
}

/* Those of these items that have expired in the character's hands, by last_seq or in this call. */
Tally
items_expired_since(const Player *player, const Entry *done, const Tally *item_ids, int64 last_seq)
{
	Walk walk = walk_journal(player->character, done->seq, last_seq);
	Tally held = tally_copy(item_ids);
	Tally expired = {0};

	for (const Entry *later; last_seq > done->seq && (later = next_entry(&walk)) != NULL;)
	{
		if (strcmp(later->mode, done->mode) != 0)
			continue;
		move_expired(later, &held, &expired);

		/* What arrives under one of the ids is another item, unless a reversal brings it back. */
		foreach_ptr(const ItemChange, change, later->items)
		{
			if (change->before == NULL && later->reverses == 0)
				tally_set(&held, change->item_id, 0);
		}
	}
	move_expired(&player->entry, &held, &expired);
	return expired;
}

typedef struct Obstacle
{
	int64 seq;
	const char *action;
	bool refundable;
	const char *what;
} Obstacle;

static bool
is_watched(const Watched *watched, const Entry *entry, const Change *change)
{
	if (change->book != watched->book || tally_get(&watched->keys, change->key) == 0)
		return false;

	/* A refund lowers a number only by what another entry had added. */
	return !watched->may_rise || (change->after < change->before && entry->reverses == 0);
}

/* Something watched that the entry altered, in words; else NULL. */
static const char *
altered_by(const Entry *entry, const Watched *watched)
{
	const char *item_id = altered_item(entry, &watched->item_ids);

	foreach_ptr(const Change, change, entry->changes)
	{
		if (is_watched(watched, entry, change))
			return psprintf("\"%s\"", change->key);
	}
	return item_id ? psprintf("item \"%s\"", item_id) : NULL;
}

/* Add the later entry if it alters what is watched, and drop an obstacle that it refunds. */
static List *
update_obstacles(List *obstacles, const Entry *later, const Watched *watched)
{
	const char *what;
	Obstacle *obstacle;

	for (int i = list_length(obstacles) - 1; later->reverses != 0 && i >= 0; i--)
	{
		obstacle = list_nth(obstacles, i);
		if (obstacle->seq != later->reverses)
			continue;

		/* These two may have left the items where they were. */
		if (!is_action(later, "claw_back") && !is_action(later, "reverse_trade"))
			return list_delete_nth_cell(obstacles, i);
		obstacle->refundable = false;
	}
	what = altered_by(later, watched);
	if (what == NULL)
		return obstacles;

	obstacle = palloc(sizeof(Obstacle));
	*obstacle = (Obstacle){later->seq, pstrdup(later->action), entry_is_refundable(later), what};
	return lappend(obstacles, obstacle);
}

/* The entries up to last_seq that stand between what is watched and its state after "done". */
static List *
find_obstacles(const Player *player, const Entry *done, const Watched *watched, int64 last_seq)
{
	Walk walk = walk_journal(player->character, done->seq, last_seq);
	List *obstacles = NIL;
	Watched left = *watched; /* the id of an item that has expired is free for another */
	const Entry *later;

	left.item_ids = tally_copy(&watched->item_ids);
	while ((later = next_entry(&walk)) != NULL)
	{
		if (strcmp(later->mode, done->mode) != 0)
			continue;
		move_expired(later, &left.item_ids, &(Tally){0});
		obstacles = update_obstacles(obstacles, later, &left);
	}
	return obstacles;
}

static const char *
way_round(const Obstacle *obstacle)
{
	long long seq = obstacle->seq;

	if (strcmp(obstacle->action, "send_parcel") == 0 ||
		strcmp(obstacle->action, "start_auction") == 0)
		return psprintf("Recall parcel %lld first if it is still open, or make amends", seq);
	return obstacle->refundable ? psprintf("Refund entry %lld first, or make amends", seq)
								: psprintf("Entry %lld cannot be refunded. Make amends", seq);
}

/* Name the first obstacle that no refund can remove, or else the one to refund next. */
void
check_no_obstacles(const Player *player, const Entry *done, const Watched *watched, int64 last_seq)
{
	List *obstacles = find_obstacles(player, done, watched, last_seq);
	const Obstacle *obstacle = NULL;

	for (int i = 0; i < list_length(obstacles) && (obstacle == NULL || obstacle->refundable); i++)
		obstacle = list_nth(obstacles, i);
	if (obstacle == NULL)
		return;

	refuse(REASON_changed_since,
		   "%s has changed since entry %lld{seq}, in entry %lld{later_seq} (%s{later_action})" HINT
		   "%s with a grant or a spend.",
		   obstacle->what, (long long) done->seq, (long long) obstacle->seq, obstacle->action,
		   way_round(obstacle));
}

/* No entry is to blame if, say, a refund has brought the item back under another id. */
void
refuse_changed(const Player *player, const Entry *done, const Watched *watched, const char *what)
{
	check_no_obstacles(player, done, watched, player->character->seq);
	refuse(REASON_changed_since,
		   "%s has changed since entry %lld{seq}" HINT
		   "Make amends with a grant or a spend instead.",
		   what, (long long) done->seq);
}
