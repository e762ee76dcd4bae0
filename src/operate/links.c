/*
 * links.c
 *		Holding an entry to the one that it names: the entry that it reverses, or
 *		the other side of its trade or party.
 */
#include "postgres.h"

#include "engine/action.h"
#include "engine/player_debts.h"
#include "engine/queues.h"
#include "operate/ledger.h"
#include "store/journal.h"
#include "store/parcels.h"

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
can_reverse(const Entry *entry, const Entry *done)
{
	Tally kept;

	if (done == NULL || strcmp(done->mode, entry->mode) != 0)
		return false;
	kept = entry_kept(done);
	if (is_action(entry, "refund"))
		return entry_is_refundable(done) && refunds_all(entry, &entry->paid, &kept) &&
			   refunds_all(entry, &entry->gained, &done->paid);
	if (is_action(entry, "recall_parcel") || is_action(entry, "settle_auction"))
		return can_recall(entry, done);
	if (is_action(entry, "cancel_job"))
		return queues_job(done);
	if (is_action(entry, "claw_back"))
		return tally_shortfall(&done->gained, &entry->paid).size == 0;
	return done->notes.size > 0; /* what an undo needs */
}

/* Such a claw-back may follow another, for an item that has come back. */
static bool
takes_only_items(const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_RECORDS && after_prefix(change->key, DEBT_PREFIX) != NULL &&
			change->after > change->before)
			return false;
	}
	return is_action(entry, "claw_back") && entry->paid.size == 0;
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
					is_action(entry, "cancel_job");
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
						   !can_reverse(entry, read_entry(ledger->owner, entry->reverses))))
		note_fault(ledger, entry, "is not the reverse of entry", key);
	ledger_put(ledger, &ledger->reversed, key, 1);
}

/* An item may change its id on the way, but both sides list the items in one order. */
static bool
delivers_items(const Entry *giver, const Entry *taker)
{
	List *given = NIL;
	int taken = 0;

	foreach_ptr(const ItemChange, change, giver->items)
	{
		if (change->after == NULL)
			given = lappend(given, unconstify(GameItem *, change->before));
	}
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
	check_other_side(ledger, entry);
}
