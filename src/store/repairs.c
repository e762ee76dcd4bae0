/*
 * repairs.c
 *		The entries that an entry is linked to: its other side, and those that put it right.
 */
#include "postgres.h"

#include "pg/compat.h"
#include "store/journal.h"
#include "store/query.h"
#include "store/repairs.h"

/* The entries after seq that can have given back a price, or seized a gain. */
List *
read_repairs(const Character *owner, int64 seq)
{
	static Lookup lookup = {&journal_table,
							"AND seq > $2 AND action IN "
							"('compensate', 'refund', 'cancel_job', 'claw_back', 'reverse_trade')"};
	List *repairs =
		fetch_rows(&lookup, PARAMS(text_param(owner->id), int8_param(seq)), owner->access);

	foreach_ptr(Entry, repair, repairs)
		unpack_entry_body(repair->body, repair);
	return repairs;
}

/*
 * The other entry of a call between two; NULL if it is not here.  It names the owner,
 * unless the owner has been erased and imported since.
 */
Entry *
read_other_side(const Character *owner, const Entry *entry)
{
	Character partner = {entry->counterparty, .access = owner->access};
	Entry *other = partner.id ? read_entry(&partner, entry->counterparty_seq) : NULL;

	if (other == NULL || !is_action(other, entry->action) || other->counterparty_seq != entry->seq)
		return NULL;
	if (other->counterparty == NULL)
		return other->recorded_at == entry->recorded_at ? other : NULL;
	return strcmp(other->counterparty, owner->id) == 0 ? other : NULL;
}
