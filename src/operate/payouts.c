/*
 * payouts.c
 *		What entries paid out, and what has become of it since.
 *
 * The ledger follows the payout of every entry that used a once key, and leaves it in
 * the checkpoints, so that claw_back() can go on from there when the entry has been
 * pruned.  It reads one journal alone, and so knows an item only by its id and kind.
 * While the entries are there, claw_back() asks trail.c instead.
 *
 * These keys are stored, each after "kept:".  A SEQ is padded with zeros, so that a new
 * entry's keys go after the others, and an ITEM is TEMPLATE/RARITY/ID.
 *
 *		SEQ				the seal of its once keys or, if it has none, minus their number
 *		SEQ/RESOURCE	the amount
 *		SEQ:refunded	the entry that did so
 *		SEQ:clawed		the first entry that did so
 *		item:ITEM		the entry that paid it out
 *		left:ITEM		the entry with which it left; negative if it may be traded back
 */
#include "postgres.h"

#include "engine/action.h"
#include "operate/payouts.h"
#include "store/once_keys.h"
#include "store/pack.h"
#include "store/parcels.h"

#define KEPT "kept:"
#define SEAL ""
#define GAINED "/"
#define REFUNDED ":refunded"
#define CLAWED ":clawed"
#define ITEM KEPT "item:"
#define LEFT KEPT "left:"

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
item_key(const char *prefix, const char *id, const GameItem *item)
{
	Key key;

	snprintf(key.text, sizeof(key.text), "%s%s/%s/%s", prefix, item->template_key,
			 item->rarity ? item->rarity : "", id);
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

static void
set_item(Payouts *payouts, const char *id, const GameItem *item, int64 seq)
{
	set(payouts, item_key(ITEM, id, item), seq);
	set(payouts, item_key(LEFT, id, item), 0);
}

/* Begin to follow what this entry paid out. */
void
add_payout(Payouts *payouts, const Entry *entry)
{
	int64 keys = Max(tally_get(&entry->notes, ONCE_NOTE), 1);
	int64 seal = tally_get(&entry->notes, ONCE_SEAL_NOTE);

	set(payouts, entry_key(SEAL, entry->seq), seal > 0 ? seal : -keys);
	foreach_count(count, &entry->gained)
		set(payouts, entry_key(psprintf(GAINED "%s", count->key), entry->seq), count->value);
	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->before == NULL)
			set_item(payouts, change->item_id, change->after, entry->seq);
	}
}

/*
 * An item comes back when its leaving is reversed or, if it went to another character,
 * in any trade.  Whatever else arrives under its id is another item, which could then
 * be mistaken for it in a trade.
 */
static void
follow_item(Payouts *payouts, const Entry *entry, const ItemChange *change)
{
	const GameItem *item = change->before ? change->before : change->after;
	int64 paid_in = get(payouts, item_key(ITEM, change->item_id, item));
	int64 left;
	bool traded;

	if (paid_in == 0)
		return;
	left = get(payouts, item_key(LEFT, change->item_id, item));
	traded = is_trade_action(entry->action);

	if (change->after != NULL)
		left = llabs(left) == entry->reverses || (left < 0 && traded) ? 0 : llabs(left);
	else if (left == 0 && entry->reverses == paid_in)
		set_item(payouts, change->item_id, item, 0);
	else if (left == 0)
		left = traded ? -entry->seq : entry->seq;
	set(payouts, item_key(LEFT, change->item_id, item), left);
}

/* A claw-back that changes a parcel has taken the payout's items out of it. */
static void
follow_into_parcels(Payouts *payouts, const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		List *items =
			change->book == BOOK_PARCELS ? find_payout(payouts, entry->reverses).items : NIL;

		foreach_ptr(const PaidItem, paid, items)
		{
			if (strcmp(change->key, parcel_key(paid->left_in)) == 0)
				set_item(payouts, paid->item.id, &paid->item, 0);
		}
	}
}

/* What seems to be held after a claw-back is another item, or it would have been taken. */
static void
forget_namesakes(Payouts *payouts, const Entry *entry)
{
	List *items = find_payout(payouts, entry->reverses).items;

	foreach_ptr(const PaidItem, paid, items)
	{
		if (paid->left_in == 0)
			set(payouts, item_key(LEFT, paid->item.id, &paid->item), entry->seq);
	}
}

/* Take in the next entry of the mode. */
void
follow_payouts(Payouts *payouts, const Entry *entry)
{
	if (payouts->numbers.size == 0)
		return;
	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->before == NULL || change->after == NULL)
			follow_item(payouts, entry, change);
	}

	if (entry->reverses == 0 || !has_payout(payouts, entry->reverses))
		return;
	if (payout_reversal(payouts, entry->reverses) == 0)
		set(payouts, entry_key(is_action(entry, "claw_back") ? CLAWED : REFUNDED, entry->reverses),
			entry->seq);
	if (is_action(entry, "claw_back"))
	{
		follow_into_parcels(payouts, entry);
		forget_namesakes(payouts, entry);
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

/* The inverse of item_key(), for the text after the prefix. */
static PaidItem *
paid_item(const Payouts *payouts, const char *text)
{
	PaidItem *paid = palloc0(sizeof(PaidItem));
	const char *rarity = strchr(text, '/');
	const char *id = rarity ? strchr(rarity + 1, '/') : NULL;
	int64 left;

	unpack_check(id != NULL);
	paid->item.template_key = pnstrdup(text, rarity - text);
	paid->item.rarity = id > rarity + 1 ? pnstrdup(rarity + 1, id - rarity - 1) : NULL;
	paid->item.id = id + 1;
	left = get(payouts, item_key(LEFT, paid->item.id, &paid->item));
	paid->left_in = llabs(left);
	paid->traded = left < 0;
	return paid;
}

Payout
find_payout(const Payouts *payouts, int64 seq)
{
	Key gained = entry_key(GAINED, seq);
	Payout payout = {tally_after_prefix(&payouts->numbers, gained.text),
					 .reversal = payout_reversal(payouts, seq),
					 .clawed_back = get(payouts, entry_key(CLAWED, seq)) != 0};

	foreach_count(count, &payout.resources)
		unpack_check(count->value > 0);
	foreach_count(number, &payouts->numbers)
	{
		if (number->value == seq && after_prefix(number->key, ITEM) != NULL)
			payout.items =
				lappend(payout.items, paid_item(payouts, after_prefix(number->key, ITEM)));
	}
	return payout;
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
