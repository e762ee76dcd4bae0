/*
 * add_up.c
 *		Reading a character's checkpoints and entries into a ledger.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "operate/cancel.h"
#include "operate/ledger.h"
#include "store/journal.h"
#include "store/uuids.h"

static void
apply_entry(Ledger *ledger, const Entry *entry)
{
	ModeLedger *mode = ledger_mode(ledger, entry->mode);

	if (entry->seq != ledger->seq + 1)
		note_fault(ledger, entry, "follows a gap after entry", seq_key(ledger->seq));
	apply_movements(ledger, mode, entry);
	derive_from_entry(ledger, mode, entry);
	bound_counters(ledger, mode, entry);
	check_links(ledger, entry);
	if (entry->seq == 1)
		ledger->pruned_since = entry->recorded_at;
	ledger->last_at = ledger->pruned_until = entry->recorded_at;
	if (uuid_time(entry->request_id) > Max(ledger->requested_until, entry->recorded_at))
		ledger->requested_until = uuid_time(entry->request_id);
}

/* As far as last_seq, or up to the first request that was made at or after "spared". */
static Ledger *
add_up(const Character *character, int64 last_seq, TimestampTz spared)
{
	Ledger *ledger = new_ledger(character);
	MemoryContext one =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules entry", ALLOCSET_DEFAULT_SIZES);
	Walk walk;
	const Entry *entry;

	MemoryContextSwitchTo(one);
	apply_checkpoints(ledger, read_checkpoints(character));
	MemoryContextSwitchTo(ledger->memory);

	walk = walk_journal(character, ledger->seq, last_seq);
	while ((entry = next_entry(&walk)) != NULL &&
		   (entry->request_id == NULL || entry->recorded_at < spared))
	{
		MemoryContextReset(one);
		MemoryContextSwitchTo(one);
		apply_entry(ledger, entry);
		MemoryContextSwitchTo(ledger->memory);
	}
	MemoryContextDelete(one);
	return ledger;
}

/* The checkpoints, and then all entries. */
Ledger *
add_up_journal(const Character *character)
{
	return add_up(character, PG_INT64_MAX, DT_NOEND);
}

/*
 * What may be folded into checkpoints, as far as last_seq.  Whatever folds goes by
 * this, which stops short of any request that may still be retried, and of jobs that need their
 * entries.
 */
Ledger *
add_up_old_entries(const Character *character, int64 last_seq, TimestampTz now)
{
	return add_up(character, Min(last_seq, last_seq_to_fold(character, now)),
				  now - RETRY_DAYS * USECS_PER_DAY);
}
