/*
 * links.c
 *		Holding an entry to the one that it names: the entry that it reverses, or
 *		the other side of its trade or party.
 */
#include "postgres.h"

#include "engine/action.h"
#include "engine/player_debts.h"
#include "engine/queues.h"
#include "operate/compensation.h"
#include "operate/ledger.h"
#include "operate/reverse_trade.h"
#include "operate/seizure.h"
#include "store/journal.h"
#include "store/parcels.h"
#include "store/repairs.h"

/* Not all parts: an item is not worn or locked when it arrives, and may become bound or numbered.
 */
#define ITEM_TRADED_PARTS (ITEM_CARRIED_PARTS & ~(ITEM_BOUND | ITEM_SERIAL))

static bool
mirrors_resources(const Entry *one, const Entry *other)
{
	return tally_equal(&one->paid, &other->gained) && tally_equal(&one->gained, &other->paid);
}

/* All that was paid in has come back, but for what has expired on the way. */
static bool
brings_back(const Entry *entry, const Entry *done)
{
	Tally expired = tally_after_prefix(&entry->notes, EXPIRED_IN_PARCELS_NOTE);
	Tally due = tally_shortfall(&expired, &done->paid);

	return tally_equal(&entry->gained, &due);
}

/* A parcel holds what was paid into it, unless it has been sealed anew or a settlement made it. */
static bool
can_recall(const Entry *entry, const Entry *done)
{
	const Change *sent = seal_change(done, done->seq);
	const Change *ended = seal_change(entry, done->seq);

	return sent != NULL && ended != NULL &&
		   (sent->after != ended->before || is_action(done, "settle_auction") ||
			brings_back(entry, done));
}

static bool
refunds_all(const Entry *refund, const Tally *refunded, const Tally *moved)
{
	Tally gone = tally_after_prefix(&refund->notes, GONE_NOTE);
	Tally left_out = tally_shortfall(refunded, moved);

	foreach_count(count, &gone)
		tally_set(&left_out, count->key, 0);
	return left_out.size == 0 && tally_shortfall(moved, refunded).size == 0;
}

static bool
is_within(const Tally *part, const Tally *whole)
{
	return tally_shortfall(whole, part).size == 0;
}

static bool
can_reverse_trade(const Entry *entry, const Entry *done)
{
	Tally got = entry_payout(done);
	Tally gave_back = tally_after_prefix(&entry->notes, GAVE_BACK_NOTE);

	return is_exchange(done) && is_within(&entry->paid, &gave_back) &&
		   is_within(&gave_back, &got) &&
		   (done->counterparty == NULL || entry->counterparty == NULL ||
			strcmp(done->counterparty, entry->counterparty) == 0);
}

static bool
can_reverse(const Ledger *ledger, const Entry *entry, const Entry *done)
{
	Tally kept;
	Tally price;
	Tally payout;

	if (done == NULL || strcmp(done->mode, entry->mode) != 0)
		return false;
	kept = entry_kept(done);
	price = price_left(&ledger->prices_returned, done);
	payout = entry_payout(done);
	if (is_action(entry, "refund"))
		return entry_is_refundable(done) && refunds_all(entry, &entry->paid, &kept) &&
			   refunds_all(entry, &entry->gained, &price);
	if (is_action(entry, "recall_parcel") || is_action(entry, "settle_auction"))
		return can_recall(entry, done);
	if (is_action(entry, "cancel_job"))
		return queues_job(done) && is_within(&entry->gained, &price);
	if (is_action(entry, "claw_back"))
		return is_within(&entry->paid, &payout);
	if (is_action(entry, "reverse_trade"))
		return can_reverse_trade(entry, done);
	return done->notes.size > 0; /* what an undo needs */
}

/* Such a claw-back, or reversal of a trade, may follow another, for an item that has come back. */
static bool
takes_only_items(const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_RECORDS && after_prefix(change->key, DEBT_PREFIX) != NULL &&
			change->after > change->before)
			return false;
	}
	return (is_action(entry, "claw_back") || is_action(entry, "reverse_trade")) &&
		   entry->paid.size == 0 && tally_after_prefix(&entry->notes, GAVE_BACK_NOTE).size == 0;
}

/* For a receipt, the checkpoints know of a reversal that has been pruned. */
static bool
was_reversed(Ledger *ledger, const Entry *entry)
{
	int64 first = payout_reversal(&ledger_mode(ledger, entry->mode)->payouts, entry->reverses);

	return tally_get(&ledger->reversed, seq_key(entry->reverses)) != 0 ||
		   (first != 0 && first != entry->seq);
}

static void
check_reversal(Ledger *ledger, const Entry *entry)
{
	bool reverses = is_action(entry, "refund") || is_action(entry, "claw_back") ||
					is_action(entry, "recall_parcel") || is_action(entry, "undo_stat_change") ||
					is_action(entry, "cancel_job") || is_action(entry, "reverse_trade");
	const char *key;

	if (entry->reverses == 0)
	{
		if (reverses)
			note_fault(ledger, entry, "names no entry to reverse, but is a", entry->action);
		return;
	}

	/* A settlement reverses only if there was no sale. */
	reverses |= is_action(entry, "settle_auction");
	key = seq_key(entry->reverses);
	if (was_reversed(ledger, entry) && !takes_only_items(entry))
		note_fault(ledger, entry, "is the second to reverse entry", key);
	else if (!reverses || (entry->reverses > ledger->folded_seq &&
						   !can_reverse(ledger, entry, read_entry(ledger->owner, entry->reverses))))
		note_fault(ledger, entry, "is not the reverse of entry", key);
	ledger_put(ledger, &ledger->reversed, key, 1);
}

/* A compensation gives what it notes, and no more of any entry's price than was left. */
static void
check_compensation(Ledger *ledger, const Entry *entry)
{
	Tally parts = tally_after_prefix(&entry->notes, COMPENSATED_NOTE);
	Tally sum = {0};

	foreach_count(part, &parts)
	{
		char *slash;
		int64 seq = strtoll(part->key, &slash, 10);
		const char *resource = slash + (*slash == '/');
		const Entry *done = seq < entry->seq ? read_entry(ledger->owner, seq) : NULL;
		Tally left = done && strcmp(done->mode, entry->mode) == 0
						 ? price_left(&ledger->prices_returned, done)
						 : (Tally){0};

		if (part->value <= 0 ||
			(seq > ledger->folded_seq && part->value > tally_get(&left, resource)))
			note_fault(ledger, entry, "gives back more than was left of the price of entry",
					   seq_key(seq));
		else
			tally_raise(&sum, resource, part->value);
	}
	if (is_action(entry, "compensate") ? !tally_equal(&sum, &entry->gained) : parts.size > 0)
		note_fault(ledger, entry, "gives other than the prices that it names, as a", entry->action);
}

static void
add_prices_returned(Ledger *ledger, const Entry *entry)
{
	Tally returned = prices_returned_by(entry);

	foreach_count(count, &returned)
		ledger_put(
			ledger, &ledger->prices_returned, count->key,
			saturating_add(tally_get(&ledger->prices_returned, count->key), Max(count->value, 0)));
}

/* In a reversal, one side gets all that the other gave back, and what the game added. */
static bool
gets_back(const Entry *giver, const Entry *taker)
{
	Tally due = tally_after_prefix(&giver->notes, GAVE_BACK_NOTE);
	Tally minted = tally_after_prefix(&taker->notes, MINTED_NOTE);

	return tally_add_all(&due, &minted, 1) && tally_equal(&due, &taker->gained) &&
		   tally_after_prefix(&giver->notes, SEIZED_NOTE).size <=
			   list_length(moved_items(taker, true));
}

/* An item may change its id on the way, but both sides list the items in one order. */
static bool
delivers_items(const Entry *giver, const Entry *taker)
{
	List *given = moved_items(giver, false);
	int taken = 0;

	foreach_ptr(const ItemChange, change, taker->items)
	{
		if (change->before == NULL &&
			(taken == list_length(given) ||
			 (item_differences(list_nth(given, taken++), change->after) & ITEM_TRADED_PARTS) != 0))
			return false;
	}
	return taken == list_length(given);
}

/* In a party, the other names the member after it. */
static bool
is_other_side(const Ledger *ledger, const Entry *entry, const Entry *other)
{
	if (!is_action(other, entry->action) || other->counterparty_seq == 0)
		return false;
	if (!is_trade_action(entry->action))
		return true;
	if (other->counterparty == NULL || strcmp(other->counterparty, ledger->owner->id) != 0 ||
		other->counterparty_seq != entry->seq)
		return false;
	if (is_action(entry, "reverse_trade"))
		return gets_back(entry, other) && gets_back(other, entry);
	return find_action(entry->action)->by_parcel ||
		   (mirrors_resources(entry, other) && delivers_items(entry, other) &&
			delivers_items(other, entry));
}

/*
 * The other side of an imported entry may be in another game.  That of any other
 * is here until it is pruned, or until an erasure blanks the counterparty.
 */
static void
check_other_side(Ledger *ledger, const Entry *entry)
{
	Character partner = {entry->counterparty, .access = ledger->owner->access};
	const Entry *other;

	if (entry->counterparty == NULL && tally_get(&entry->notes, WITNESSED) == UNTIL_ERASED)
		note_fault(ledger, entry, "has lost its counterparty,", "though no erasure blanked it");
	if (entry->counterparty == NULL || tally_get(&entry->notes, WITNESSED) == 0)
		return;
	other = read_entry(&partner, entry->counterparty_seq);
	if (other ? !is_other_side(ledger, entry, other)
			  : !is_folded(&partner, entry->counterparty_seq))
		note_fault(ledger, entry, other ? "differs from its other side," : "lacks its other side,",
				   psprintf("entry " INT64_FORMAT " of %s", entry->counterparty_seq, partner.id));
}

void
check_links(Ledger *ledger, const Entry *entry)
{
	check_reversal(ledger, entry);
	check_compensation(ledger, entry);
	add_prices_returned(ledger, entry);
	check_other_side(ledger, entry);
}
