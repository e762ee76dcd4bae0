/*
 * player_parcels.c
 *		Opening and ending a player's parcels, so that the journal accounts for them.
 *
 * The owner's book of parcels has a seal, a digest, of each one that is open.  As
 * with any book, the journal proves it through pruning, export and import; the audit
 * then holds the rows to their seals.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/deadlines.h"
#include "engine/expiry.h"
#include "engine/item_spec.h"
#include "engine/player_parcels.h"

/* What all kinds have in common: the arguments expires_at and note. */
Parcel
arg_parcel(const Call *call, const char *kind)
{
	Parcel parcel = {
		.kind = kind, .sent_at = call->now, .expires_at = DT_NOEND, .recallable = true};

	if (arg_given(call, "expires_at"))
		parcel.expires_at = arg_time(call, "expires_at");
	if (parcel.expires_at <= call->now)
		refuse(REASON_invalid_argument,
			   "%s{argument} must be in the future" HINT
			   "Leave it out for a parcel that does not expire.",
			   "expires_at");

	parcel.note = optional_text(call, "note");
	if (parcel.note != NULL)
		check_quota((int64) strlen(parcel.note), MAX_NOTE_BYTES, "bytes in note");
	return parcel;
}

void
check_can_send(const Player *sender)
{
	check_quota(count_sent_parcels(sender->character) + 1, MAX_SENT_PARCELS,
				"open parcels of a sender");
}

void
check_not_returned(const Parcel *parcel)
{
	if (is_parcel(parcel, PARCEL_RETURNED))
		refuse(REASON_parcel_ended,
			   "parcel %lld{parcel_seq} has been returned" HINT "Its sender can recall it.",
			   (long long) parcel->seq);
}

/* Lock it, and return what is left of it.  NULL if it is not open. */
const Parcel *
find_parcel(const Player *owner, int64 seq)
{
	return parcel_now(owner->call, lock_parcel(owner->character, seq));
}

/* The leading bid of a lot, or the lot that a bid leads; else NULL. */
const Parcel *
find_match(const Player *owner, const Parcel *parcel)
{
	const Parcel *match = read_match(owner->character, parcel);

	return match && remains_of(owner->call, match) == match ? match : NULL;
}

/* Those of the player's mode, but for gifts */
List *
sent_parcels(const Player *owner)
{
	List *stored = read_sent_parcels(owner->character, owner->mode->key);
	List *parcels = NIL;

	foreach_ptr(const Parcel, row, stored)
	{
		const Parcel *parcel = parcel_now(owner->call, row);

		if (parcel != NULL)
			parcels = lappend(parcels, unconstify(Parcel *, parcel));
	}
	return parcels;
}

void
note_resources(Player *player, const char *prefix, const Tally *resources)
{
	foreach_count(count, resources)
	{
		const char *key = psprintf("%s%s", prefix, count->key);

		tally_put(&player->entry.notes, key,
				  saturating_add(tally_get(&player->entry.notes, key), count->value));
	}
}

/* A gift's items count only from its claim on, unless they have had an owner, and so a serial. */
static Tally
counted_templates(const Parcel *parcel, bool is_gift)
{
	List *items = parcel_items(parcel);
	Tally templates = {0};

	foreach_ptr(const GameItem, item, items)
	{
		if (!is_gift || item->serial != 0)
			tally_raise(&templates, item->template_key, 1);
	}
	return templates;
}

static void
note_expired_items(Player *owner, const Parcel *row, const Parcel *remains)
{
	Tally before = counted_templates(row, is_parcel(row, PARCEL_GIFT));
	Tally after = counted_templates(remains, is_parcel(row, PARCEL_GIFT));
	Tally lost = tally_shortfall(&after, &before);

	note_resources(owner, EXPIRED_TEMPLATE_NOTE, &lost);
	tally_set(&owner->entry.notes, psprintf(EXPIRED_ITEMS_NOTE INT64_FORMAT, row->seq),
			  list_length(parcel_items(row)) - list_length(parcel_items(remains)));
}

/* The parcel is about to be written.  Journal what it has lost by now, and return its row. */
static const Parcel *
note_losses(Player *owner, const Parcel *parcel)
{
	const Parcel *row = parcel->stored;
	Tally lost;

	if (row == NULL)
		return parcel;
	lost = tally_shortfall(&parcel->resources, &row->resources);
	note_resources(owner, EXPIRED_IN_PARCELS_NOTE, &lost);
	note_expired_items(owner, row, parcel);
	return row;
}

static void
watch_deadlines(Player *owner, const List *items)
{
	foreach_ptr(const GameItem, item, items)
		watch_deadline(owner, item);
}

static void
seal_parcel(Player *owner, const Parcel *stored, Parcel *parcel, const List *items)
{
	parcel->mode = owner->mode->key;
	fill_parcel(parcel, items);
	watch_deadlines(owner, items);
	change_row(owner, &parcel_table, stored,
			   memcpy(palloc(sizeof(Parcel)), parcel, sizeof(Parcel)));
	change_number(owner, BOOK_PARCELS, parcel_key(parcel->seq), parcel_seal(parcel));
}

/* An entry opens at most one, which has its seq. */
void
open_parcel(Player *owner, Parcel *parcel, const List *items)
{
	parcel->seq = owner->entry.seq;
	seal_parcel(owner, NULL, parcel, items);
}

void
end_parcel(Player *owner, const Parcel *parcel)
{
	change_row(owner, &parcel_table, note_losses(owner, parcel), NULL);
	change_number(owner, BOOK_PARCELS, parcel_key(parcel->seq), 0);
}

/* "stored" is the parcel as it was read, and "parcel" is what it becomes, under the same seq. */
void
reseal_parcel(Player *owner, const Parcel *stored, Parcel *parcel, const List *items)
{
	Assert(strcmp(stored->mode, owner->mode->key) == 0);
	parcel->seq = stored->seq;
	seal_parcel(owner, note_losses(owner, stored), parcel, items);
}

/* Store what is left of each parcel of the mode that the action has not written already. */
void
expire_parcels(Player *owner)
{
	List *stored = read_parcels(owner->character, owner->mode->key);

	foreach_ptr(const Parcel, row, stored)
	{
		const Parcel *parcel;
		Parcel rest;

		if (seal_change(&owner->entry, row->seq) != NULL)
			continue;
		if (parcel_deadline(owner->call->rules, row) > owner->call->now)
		{
			watch_deadlines(owner, parcel_items(row));
			continue;
		}

		parcel = remains_of(owner->call, lock_parcel(owner->character, row->seq));
		rest = *parcel;
		if (is_empty_parcel(parcel))
			end_parcel(owner, parcel);
		else
			reseal_parcel(owner, parcel, &rest, parcel_items(parcel));
	}
}

/* Leave the parcel to its sender alone.  What the game has sent leaves the game. */
void
end_terms(Player *owner, const Parcel *parcel)
{
	Parcel returned = as_returned(parcel, owner->call->now);

	if (is_parcel(parcel, PARCEL_GIFT))
	{
		burn_gift(owner, parcel);
		end_parcel(owner, parcel);
	}
	else
		reseal_parcel(owner, parcel, &returned, parcel_items(parcel));
}

/*
 * Take resources, which it must hold, and any items with these ids out of an open
 * parcel of any kind, once in a call.  Returns those items.  The goods go nowhere, so
 * the caller accounts for them, as with burn().
 *
 * An empty parcel ends.  Nobody agreed to a part of one, so the rest is returned to
 * its sender, unless it is a gift.
 */
List *
take_from_parcel(Player *owner, int64 seq, const Tally *resources, const Tally *item_ids)
{
	const Parcel *parcel = find_parcel(owner, seq);
	Parcel rest = is_parcel(parcel, PARCEL_GIFT) ? *parcel : as_returned(parcel, owner->call->now);
	List *items = parcel_items(parcel);
	List *taken = NIL;
	List *left = NIL;

	Assert(tally_shortfall(&parcel->resources, resources).size == 0);
	rest.resources = tally_shortfall(resources, &parcel->resources);
	foreach_ptr(GameItem, item, items)
	{
		if (item->id != NULL && tally_get(item_ids, item->id) != 0)
			taken = lappend(taken, item);
		else
			left = lappend(left, item);
	}

	if (rest.resources.size == 0 && left == NIL)
		end_parcel(owner, parcel);
	else if (resources->size > 0 || taken != NIL)
		reseal_parcel(owner, parcel, &rest, left);
	return taken;
}

/* Resources that are in no wallet leave the game. */
void
burn(Player *player, const Tally *resources)
{
	note_resources(player, BURNT_NOTE, resources);
}

void
burn_gift(Player *player, const Parcel *gift)
{
	Tally templates = counted_templates(gift, true);

	burn(player, &gift->resources);
	note_resources(player, BURNT_TEMPLATE_NOTE, &templates);
}

/* The next gift does this, unless upkeep has. */
void
clear_lapsed_gifts(Player *player)
{
	List *lapsed = read_lapsed_gifts(player->character, player->mode->key, player->call->now);

	foreach_ptr(const Parcel, row, lapsed)
	{
		const Parcel *old = remains_of(player->call, row);

		burn_gift(player, old);
		end_parcel(player, old);
	}
}

void
mail_gift_to(Player *player, const Gift *gift)
{
	Parcel parcel = arg_parcel(player->call, PARCEL_GIFT);
	List *items = NIL;

	check_quota(list_length(gift->items), MAX_PARCEL_ITEMS, "items in a parcel");
	check_quota(count_waiting_parcels(player->character, PARCEL_GIFT, player->call->now,
									  MAX_WAITING_GIFTS) +
					1,
				MAX_WAITING_GIFTS, "gifts waiting");
	check_not_ended(player->call, &gift->resources);
	clear_lapsed_gifts(player);

	foreach_ptr(const ItemSpec, spec, gift->items)
		items =
			lappend(items, make_loose_item(player, spec, player_dice(player, "gift", "create")));
	parcel.addressee = player->id;
	parcel.resources = gift->resources;
	note_resources(player, MINTED_NOTE, &gift->resources);
	open_parcel(player, &parcel, items);
	put_int(&player->entry.result, parcel.seq);
}
