/*
 * erasure.c
 *		Deleting a character for good.
 *
 * Only the erased character is locked, and those for whom it leaves mail.  That waits
 * out any trade with it and stops new ones, and no action writes an old entry, so its
 * other partners play on.
 */
#include "postgres.h"

#include "engine/sql_call.h"
#include "operate/erased_mail.h"
#include "store/erased.h"
#include "store/feed.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/parcels.h"
#include "store/player_tables.h"
#include "store/totals.h"

static void
erase_character(Call *call)
{
	const char *id = arg_text(call, "character_id");
	const Character *character;
	int64 last_seq = 0;
	int64 found;
	int64 others;
	int64 entries = 0;
	int64 items = 0;
	Row row = {0};

	check_quota((int64) strlen(id), MAX_ID_BYTES, "bytes in character_id");
	require_initialized(call);
	lock_old_entries();

	character = lock_with_addressees(id, call->now);
	call_read_world(call);

	/* Leaving mail counts as one more entry, since every export still has that mail. */
	if (character != NULL)
	{
		last_seq = character->seq + (leave_mail(call, character) ? 1 : 0);
		count_departure(character);
	}
	found = delete_all_rows(&character_table, id);
	others = blank_mentions(id);
	for (Table *const *table = player_tables + 1; *table != NULL; table++)
	{
		int64 deleted = delete_all_rows(*table, id);

		found += deleted;
		entries += *table == &journal_table ? deleted : 0;
		items += *table == &item_table ? deleted : 0;
	}

	found += unaddress_parcels(id);

	/* An imported journal can name a character that this game never had. */
	if (found + others == 0)
		refuse(REASON_no_such_character,
			   "character \"%s{character_id}\" does not exist" HINT
			   "It may have been erased already.",
			   id);

	mark_erased(id, last_seq);
	feed_erasure(id);

	put_int(&row, entries);
	put_int(&row, items);
	put_int(&row, others);
	return_row(call, &row);
}
SQL_FUNCTION(erase_character);
