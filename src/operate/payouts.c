/*
 * payouts.c
 *		What entries paid out, and what has become of it since.
 *
 * The ledger follows the payout of every entry that used a once key, and leaves it in
 * the checkpoints, so that claw_back() can go on from there when the entry has been
 * pruned.  An item has to be followed only until it has a serial number.  Until then it
 * keeps its id and its owner, and comes back only if its leaving is reversed.
 *
 * These keys are stored, each after "kept:".  A SEQ is padded with zeros, so that a new
 * entry's keys go after the others.
 *
 *		SEQ							the seal of its once keys or, without one, minus their number
 *		SEQ/RESOURCE				the amount
 *		SEQ:after/RESOURCE			the time from which it added to the resource's deadline
 *		SEQ:until/RESOURCE			and to which
 *		SEQ:refunded				the entry that did so
 *		SEQ:clawed					the first entry that did so
 *		SEQ:item/TEMPLATE/RARITY/ID	1
 *		SEQ:now/ID					the item's serial, or minus the entry with which it left
 *		SEQ:from/ID					the entry that paid out an item without a serial, which
 *									left with this entry; a SEQ of zero if it is held
 */
#include "postgres.h"

#include "engine/action.h"
#include "engine/deadlines.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "operate/cancel.h"
#include "operate/payouts.h"
#include "store/journal.h"
#include "store/once_keys.h"
#include "store/pack.h"

#define KEPT "kept:"
#define SEAL ""
#define GAINED "/"
#define ADDED_AFTER ":after/"
#define ADDED_UNTIL ":until/"
#define REFUNDED ":refunded"
#define CLAWED ":clawed"
#define ITEM ":item/"
#define WHERE_NOW ":now/"
#define FROM ":from/"

/* A journal may have millions of entries, and so looking at one allocates nothing. */
typedef struct Key
{
	char text[1024];
} Key;

static Key
entry_key(const char *suffix, int64 seq)
{
	Key key;

	snprintf(key.text, sizeof(key.text), KEPT PAYOUT_SEQ "%s", (long long) seq, suffix);
	return key;
}

static Key
item_key(const char *infix, int64 seq, const char *id)
{
	Key key;

	snprintf(key.text, sizeof(key.text), KEPT PAYOUT_SEQ "%s%s", (long long) seq, infix, id);
	return key;
}

static int64
get(const Payouts *payouts, Key key)
{
	return tally_get(&payouts->numbers, key.text);
}

static void
set_text(Payouts *payouts, const char *key, int64 value)
{
	MemoryContext caller = MemoryContextSwitchTo(payouts->memory);

	tally_set(&payouts->numbers, value != 0 ? pstrdup(key) : key, value);
	MemoryContextSwitchTo(caller);
}

static void
set(Payouts *payouts, Key key, int64 value)
{
	set_text(payouts, key.text, value);
}

/* The inverse of item_label() */
static GameItem
labelled_item(const char *label)
{
	const char *rarity = strchr(label, '/');
	const char *id = rarity ? strchr(rarity + 1, '/') : NULL;

	unpack_check(id != NULL);
	return (GameItem){.id = id + 1,
					  .template_key = pnstrdup(label, rarity - label),
					  .rarity = id > rarity + 1 ? pnstrdup(rarity + 1, id - rarity - 1) : NULL};
}

static void
add_paid_item(Payouts *payouts, int64 seq, const GameItem *item)
{
	set(payouts, item_key(ITEM, seq, item_label(item)), 1);
	if (item->serial != 0)
		set(payouts, item_key(WHERE_NOW, seq, item->id), item->serial);
	else
		set(payouts, item_key(FROM, 0, item->id), seq);
}

/* The resource whose deadline the change moves without ending its life, or NULL. */
static const char *
moved_deadline(const Entry *entry, const Change *change)
{
	return change->book == BOOK_RECORDS && change->after != 0
			   ? deadline_resource(change->key, entry->mode)
			   : NULL;
}

bool
adds_time(const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		if (moved_deadline(entry, change) != NULL)
			return true;
	}
	return false;
}

/* The resources that the entry gave, in the wallet or in a parcel that waits. */
Tally
entry_payout(const Entry *entry)
{
	Tally waiting = tally_after_prefix(&entry->notes, WAITING_NOTE);

	return waiting.size > 0 ? waiting : entry->gained;
}

/* Begin to follow what this entry paid out. */
void
add_payout(Payouts *payouts, const Entry *entry)
{
	int64 keys = Max(tally_get(&entry->notes, ONCE_NOTE), 1);
	int64 seal = tally_get(&entry->notes, ONCE_SEAL_NOTE);
	Tally resources = entry_payout(entry);
	Tally waiting = tally_after_prefix(&entry->notes, WAITING_ITEM_NOTE);

	set(payouts, entry_key(SEAL, entry->seq), seal > 0 ? seal : -keys);
	foreach_count(count, &resources)
		set(payouts, entry_key(psprintf(GAINED "%s", count->key), entry->seq), count->value);
	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->before == NULL)
			add_paid_item(payouts, entry->seq, change->after);
	}
	foreach_count(serial, &waiting)
	{
		GameItem item = labelled_item(serial->key);

		item.serial = serial->value;
		add_paid_item(payouts, entry->seq, &item);
	}
	foreach_ptr(const Change, change, entry->changes)
	{
		const char *resource = moved_deadline(entry, change);

		if (resource == NULL)
			continue;
		set(payouts, item_key(ADDED_AFTER, entry->seq, resource), change->before);
		set(payouts, item_key(ADDED_UNTIL, entry->seq, resource), change->after);
	}
}

/* When a reversal takes an entry's time back, the time that later entries added comes sooner. */
static void
follow_time(Payouts *payouts, const Entry *reversal, const Change *change)
{
	const char *resource = moved_deadline(reversal, change);

	for (int i = 0; resource != NULL && i < payouts->numbers.size; i++)
	{
		Count *number = &payouts->numbers.counts[i];
		char *rest;
		int64 seq = strtoll(after_prefix(number->key, KEPT), &rest, 10);

		if (seq > reversal->reverses && (same_text(after_prefix(rest, ADDED_AFTER), resource) ||
										 same_text(after_prefix(rest, ADDED_UNTIL), resource)))
			number->value = saturating_add(saturating_add(number->value, change->after),
										   -Max(change->before, 0));
	}
}

/*
 * Move an item that has no serial.  "left_in" is the entry with which it had left, and "now"
 * is its new serial or minus the entry with which it leaves.  Either is zero for "held".
 */
static void
follow_item(Payouts *payouts, int64 left_in, const char *id, int64 now)
{
	int64 paid_in = get(payouts, item_key(FROM, left_in, id));

	if (paid_in == 0)
		return;
	set(payouts, item_key(FROM, left_in, id), 0);
	set(payouts, item_key(WHERE_NOW, paid_in, id), now);
	if (now <= 0)
		set(payouts, item_key(FROM, -now, id), paid_in);
}

/* An item comes back from the entry that is reversed, or from a job that a claw-back cancels. */
static void
follow_return(Payouts *payouts, const Entry *entry, const char *id)
{
	follow_item(payouts, entry->reverses, id, 0);
	foreach_count(note, &entry->notes)
	{
		if (after_prefix(note->key, CANCELLED_NOTE) != NULL)
			follow_item(payouts, note->value, id, 0);
	}
}

/* Take in the next entry of the mode. */
void
follow_payouts(Payouts *payouts, const Entry *entry)
{
	if (payouts->numbers.size == 0)
		return;
	foreach_ptr(const ItemChange, change, entry->expired_items)
		follow_item(payouts, 0, change->item_id, -entry->seq);
	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->after == NULL)
			follow_item(payouts, 0, change->item_id, -entry->seq);
		else if (change->before == NULL && entry->reverses != 0)
			follow_return(payouts, entry, change->item_id);
	}
	foreach_count(note, &entry->notes)
	{
		const char *id = after_prefix(note->key, SERIAL_NOTE);

		if (id != NULL && note->value > 0)
			follow_item(payouts, entry->reverses ? entry->reverses : entry->seq, id, note->value);
	}

	if (entry->reverses == 0)
		return;
	foreach_ptr(const Change, change, entry->changes)
		follow_time(payouts, entry, change);
	if (has_payout(payouts, entry->reverses) && payout_reversal(payouts, entry->reverses) == 0)
		set(payouts, entry_key(is_action(entry, "claw_back") ? CLAWED : REFUNDED, entry->reverses),
			entry->seq);
}

/* Take in all entries of its mode that come after this entry or checkpoint. */
void
follow_journal(Payouts *payouts, const Character *character, const Entry *start)
{
	Walk walk = walk_journal(character, start->seq, character->seq);

	for (const Entry *later; (later = next_entry(&walk)) != NULL;)
	{
		if (strcmp(later->mode, start->mode) == 0)
			follow_payouts(payouts, later);
	}
}

/* Go on from where a checkpoint stands. */
void
load_payouts(Payouts *payouts, const Entry *checkpoint)
{
	foreach_count(note, &checkpoint->notes)
	{
		if (after_prefix(note->key, KEPT) != NULL)
			set_text(payouts, note->key, Max(note->value, -PG_INT64_MAX));
	}
}

bool
has_payout(const Payouts *payouts, int64 seq)
{
	return get(payouts, entry_key(SEAL, seq)) != 0;
}

/* The entry that refunded it, or first clawed it back; else zero. */
int64
payout_reversal(const Payouts *payouts, int64 seq)
{
	return Max(get(payouts, entry_key(REFUNDED, seq)), get(payouts, entry_key(CLAWED, seq)));
}

/*
 * What tells one of a character's items from all others that it has or has had.  "left_in"
 * is zero if it is held, and else the entry with which it left, such as in a parcel.
 */
char *
item_mark(const GameItem *item, int64 left_in)
{
	return item->serial != 0 ? psprintf(INT64_FORMAT, item->serial)
							 : psprintf(INT64_FORMAT "/%s", left_in, item->id);
}

/* The serial of an item that leaves in this entry, which may be the one to give it that; or zero.
 */
int64
serial_in(const Entry *entry, const GameItem *item)
{
	return item->serial != 0 ? item->serial
							 : tally_get(&entry->notes, psprintf(SERIAL_NOTE "%s", item->id));
}

/* The GameItems that arrived in the entry, or those that it took away, in its order. */
List *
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

static PaidItem *
paid_item(const Payouts *payouts, int64 seq, const char *label)
{
	PaidItem *paid = palloc0(sizeof(PaidItem));
	int64 now;

	paid->item = labelled_item(label);
	now = get(payouts, item_key(WHERE_NOW, seq, paid->item.id));
	paid->item.serial = Max(now, 0);
	paid->mark = item_mark(&paid->item, -now);
	return paid;
}

Payout
find_payout(const Payouts *payouts, int64 seq)
{
	Key gained = entry_key(GAINED, seq);
	Key listed = entry_key(ITEM, seq);
	Tally items = tally_after_prefix(&payouts->numbers, listed.text);
	Payout payout = {tally_after_prefix(&payouts->numbers, gained.text),
					 .reversal = payout_reversal(payouts, seq),
					 .clawed_back = get(payouts, entry_key(CLAWED, seq)) != 0};

	foreach_count(count, &payout.resources)
		unpack_check(count->value > 0);
	foreach_count(item, &items)
		payout.items = lappend(payout.items, paid_item(payouts, seq, item->key));
	return payout;
}

/* The player has lost these resources of the entry's payout, and now loses the time that they
 * added. */
void
take_payout_time(Player *player, const Payouts *payouts, int64 seq, const Tally *resources)
{
	foreach_count(count, resources)
		take_time_back(player, count->key,
					   (AddedTime){get(payouts, item_key(ADDED_AFTER, seq, count->key)),
								   get(payouts, item_key(ADDED_UNTIL, seq, count->key))});
}

/* For each entry, by its PAYOUT_SEQ: the seal of its once keys, or minus their number. */
Tally
payout_proofs(const Payouts *payouts)
{
	Tally proofs = {0};

	foreach_count(number, &payouts->numbers)
	{
		const char *seq = after_prefix(number->key, KEPT);

		if (seq[strspn(seq, "0123456789")] == '\0')
			tally_put(&proofs, seq, number->value);
	}
	return proofs;
}
