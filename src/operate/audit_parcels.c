/*
 * audit_parcels.c
 *		Holding a character's open parcels to their seals, and to the entries that sent them.
 */
#include "postgres.h"

#include "operate/audit.h"
#include "store/journal.h"
#include "store/parcels.h"
#include "store/player_tables.h"

/* A lot's addressee is its last bidder, unless that has been erased. */
static bool
names_a_bidder(const Character *owner, const Parcel *lot)
{
	return lot->addressee == NULL ||
		   (lot->linked_seq != 0 && has_entry_with(owner, lot->addressee, "place_bid", lot->seq));
}

/* It has been sealed anew, and holds no more than left its sender. */
static bool
has_shrunk(const Parcel *parcel, const Entry *sending)
{
	const Change *sealed = seal_change(sending, parcel->seq);

	return sealed != NULL && sealed->after != parcel_seal(parcel) &&
		   tally_shortfall(&sending->paid, &parcel->resources).size == 0 &&
		   list_length(parcel_items(parcel)) <= list_length(sending->items);
}

/* Check what the seal does not cover: the addressee, and that these goods left the sender. */
static bool
is_as_sent(const Character *owner, const Parcel *parcel)
{
	const Entry *entry;

	if (is_parcel(parcel, PARCEL_GIFT))
		return same_text(parcel->addressee, owner->id);
	if (is_parcel(parcel, PARCEL_RETURNED))
		return parcel->addressee == NULL;
	entry = read_entry(owner, parcel->seq);
	if (entry == NULL)
		return !is_parcel(parcel, PARCEL_LISTING) || parcel->addressee == NULL;

	/* A bid may have been raised since, and some of the goods of free mail may have expired. */
	if (is_parcel(parcel, PARCEL_BID) ||
		(is_parcel(parcel, PARCEL_MAIL) && has_shrunk(parcel, entry)))
		return same_text(parcel->addressee, entry->counterparty);
	return (is_parcel(parcel, PARCEL_LOT) ? names_a_bidder(owner, parcel)
										  : same_text(parcel->addressee, entry->counterparty)) &&
		   tally_equal(&parcel->resources, &entry->paid) &&
		   list_length(parcel_items(parcel)) == list_length(entry->items);
}

void
compare_parcels(Audit *audit)
{
	List *parcels = read_all_rows(&parcel_table, audit->character);
	Tally found = {0};

	foreach_ptr(const Parcel, parcel, parcels)
	{
		const char *key = parcel_key(parcel->seq);
		int64 seal = tally_get(&ledger_mode(audit->ledger, parcel->mode)->books[BOOK_PARCELS], key);

		audit->mode = parcel->mode;
		tally_put(&found, key, 1);
		if (seal == 0)
			return_discrepancy(audit, "parcel", key, NULL, "open");
		else if (seal != parcel_seal(parcel) || !label_is_right(parcel) ||
				 !is_as_sent(audit->character, parcel))
			return_discrepancy(audit, "parcel", key, "as it was sent", "changed");
		else
		{
			List *items = parcel_items(parcel);

			foreach_ptr(const GameItem, item, items)
				check_watched(audit, item);
		}
	}

	foreach_ptr(const ModeLedger, mode, audit->ledger->modes)
	{
		audit->mode = mode->mode;
		foreach_count(sealed, &mode->books[BOOK_PARCELS])
		{
			if (sealed->value != 0 && tally_get(&found, sealed->key) == 0)
				return_discrepancy(audit, "parcel", sealed->key, "open", NULL);
		}
	}
}
