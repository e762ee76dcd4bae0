/*
 * import_journal.c
 *		Storing the checkpoints and entries of an exported character, part by part.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "operate/document.h"
#include "store/feed.h"
#include "store/journal.h"

struct JournalImport
{
	const Character *character;
	int64 seq;        /* of the last entry or checkpoint */
	TimestampTz time; /* of the last entry */

	/* That one is held back until the next begins, since a later part may continue it. */
	Entry *held;
	Table *table;
	MemoryContext memory;
};

JournalImport *
begin_journal_import(const Character *character)
{
	JournalImport *journal = palloc(sizeof(JournalImport));

	*journal = (JournalImport){character, .time = DT_NOBEGIN, .memory = import_memory()};
	return journal;
}

static void
store_held(JournalImport *journal)
{
	MemoryContext outer = MemoryContextSwitchTo(journal->memory);

	if (journal->held != NULL)
		restore_entry(journal->table, journal->character, journal->held);
	if (journal->table == &journal_table)
		feed_old_entry(journal->character->id, journal->seq);
	MemoryContextSwitchTo(outer);
	MemoryContextReset(journal->memory);
}

static void
hold_checkpoint(JournalImport *journal, const JsonRecord *part, Entry *checkpoint)
{
	check_record(journal->table == NULL ||
					 (journal->table == &checkpoint_table && journal->seq == checkpoint->seq),
				 part, "checkpoints", "share one seq");
	journal->seq = checkpoint->seq;
	journal->held = checkpoint;
}

static void
hold_entry(JournalImport *journal, const JsonRecord *part, Entry *entry)
{
	check_record(entry->seq == ++journal->seq, part, "journal", "count up without gaps");
	check_record(entry->recorded_at >= journal->time && entry->recorded_at != DT_NOBEGIN &&
					 entry->recorded_at <= journal->character->last_entry_at,
				 part, "journal", "be in order of time, up to last_entry_at");
	journal->time = entry->recorded_at;
	journal->held = entry;
}

static void
import_list(JournalImport *journal, JsonRecord *part, const char *key, Table *table)
{
	List *elements = record_array(part, key, PG_INT32_MAX);
	MemoryContext outer = MemoryContextSwitchTo(journal->memory);

	foreach_ptr(const JsonbValue, element, elements)
	{
		if (journal->table == table && read_continuation(element, journal->held))
			continue;
		store_held(journal);
		if (table == &checkpoint_table)
			hold_checkpoint(journal, part, read_checkpoint_record(element));
		else
			hold_entry(journal, part, read_entry_record(element));
		journal->table = table;
	}
	MemoryContextSwitchTo(outer);
}

void
import_journal(JournalImport *journal, JsonRecord *part)
{
	import_list(journal, part, "checkpoints", &checkpoint_table);
	import_list(journal, part, "journal", &journal_table);
}

void
end_journal_import(JournalImport *journal)
{
	store_held(journal);
	MemoryContextDelete(journal->memory);
}
