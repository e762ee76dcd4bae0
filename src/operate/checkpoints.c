/*
 * checkpoints.c
 *		A ledger as checkpoints, which take the place of a journal's first entries.
 *
 * A checkpoint is an entry that takes one mode from nothing to what the journal
 * added up to.  It is made from the journal and never from the character, so a
 * discrepancy between the two outlives the pruning.
 *
 * What the ledger has derived goes into the notes.  The counts of an item are
 * changes in the book of draws, under "item:POSITION/MEMBER".  These keys are stored.
 */
#include "postgres.h"

#include "operate/ledger.h"
#include "pg/compat.h"
#include "store/journal.h"

#define WHOLE "whole" /* the ledger was not partial */
#define FROZEN "frozen"
#define CLAIMS "claims"
#define ACTIVE "active"
#define LEAST "least:"
#define MOST "most:"

static void
add_change(Entry *checkpoint, Book book, const char *key, int64 value)
{
	Change *change = palloc(sizeof(Change));

	*change = (Change){book, key, 0, value};
	checkpoint->changes = lappend(checkpoint->changes, change);
}

static void
add_book(Entry *checkpoint, Book book, const Tally *tally)
{
	foreach_count(count, tally)
		add_change(checkpoint, book, count->key, count->value);
}

static bool
is_item_count(const Member *member)
{
	return member->part == 0 && member->type == MEMBER_INT64;
}

static void
add_item(Entry *checkpoint, const GameItem *item)
{
	ItemChange *change = palloc(sizeof(ItemChange));

	foreach_member(member, item_members)
	{
		char key[NAMEDATALEN];

		if (!is_item_count(member) || is_empty_member(member, item))
			continue;
		snprintf(key, sizeof(key), ITEM_SUBJECT "%d/%s", list_length(checkpoint->items),
				 member->name);
		add_change(checkpoint, BOOK_DRAWS, pstrdup(key), member_at(int64, item, member));
	}
	*change = (ItemChange){item->id, item_differences(&(GameItem){0}, item), NULL, item};
	checkpoint->items = lappend(checkpoint->items, change);
}

static Tally
make_notes(const Ledger *ledger, const ModeLedger *mode)
{
	Tally notes = tally_copy(&mode->payouts.numbers);

	tally_set(&notes, WHOLE, !ledger->partial);
	tally_set(&notes, CLAIMS, ledger->folded_claims + ledger->claims.size);
	tally_set(&notes, ACTIVE, ledger->active_mode && strcmp(ledger->active_mode, mode->mode) == 0);
	tally_set(&notes, PRUNED_SINCE, ledger->pruned_since);
	tally_set(&notes, PRUNED_UNTIL, ledger->pruned_until);
	tally_set(&notes, REQUESTED_UNTIL, ledger->requested_until);
	if (ledger->knows_frozen)
		tally_put(&notes, FROZEN, ledger->frozen);

	foreach_count(bound, &mode->least)
		tally_set(&notes, psprintf(LEAST "%s", bound->key), bound->value);
	foreach_count(bound, &mode->most)
	{
		/* A whole ledger starts with those that are zero. */
		if (bound->value != 0 || ledger->partial)
			tally_put(&notes, psprintf(MOST "%s", bound->key), bound->value);
	}
	return notes;
}

static Entry *
make_checkpoint(const Ledger *ledger, const ModeLedger *mode)
{
	Entry *checkpoint = palloc0(sizeof(Entry));
	List *items = ledger_items(mode);

	checkpoint->seq = ledger->seq;
	checkpoint->mode = mode->mode;
	checkpoint->notes = make_notes(ledger, mode);
	checkpoint->gained = mode->books[BOOK_WALLET];
	for (Book book = 0; book < NUM_BOOKS; book++)
	{
		if (book != BOOK_WALLET)
			add_book(checkpoint, book, &mode->books[book]);
	}

	foreach_ptr(const GameItem, item, items)
		add_item(checkpoint, item);
	return checkpoint;
}

/* One for each mode.  The first also holds the records, which span modes. */
List *
make_checkpoints(const Ledger *ledger)
{
	List *checkpoints = NIL;

	foreach_ptr(ModeLedger, each, ledger->modes)
		checkpoints = lappend(checkpoints, make_checkpoint(ledger, each));
	if (checkpoints != NIL)
		add_book(linitial(checkpoints), BOOK_RECORDS, &ledger->records);
	return checkpoints;
}

static void
apply_item_count(Ledger *ledger, const ModeLedger *mode, const Entry *checkpoint,
				 const Change *change)
{
	char *name;
	long position = strtol(after_prefix(change->key, ITEM_SUBJECT), &name, 10);
	GameItem *item = NULL;

	if (position >= 0 && position < list_length(checkpoint->items) && *name++ == '/')
		item = ledger_item(mode,
						   ((ItemChange *) list_nth(checkpoint->items, (int) position))->item_id);
	foreach_member(member, item_members)
	{
		if (item != NULL && is_item_count(member) && strcmp(member->name, name) == 0)
		{
			member_at(int64, item, member) = change->after;
			return;
		}
	}
	note_fault(ledger, checkpoint, "has a count of no item:", change->key);
}

static void
apply_notes(Ledger *ledger, ModeLedger *mode, const Tally *notes)
{
	ledger->knows_frozen = tally_get_or(notes, FROZEN, -1) >= 0;
	ledger->frozen = tally_get(notes, FROZEN) > 0;
	ledger->folded_claims = Min(tally_get(notes, CLAIMS), MAX_IMPORTED_COUNT);
	ledger->pruned_since = tally_get(notes, PRUNED_SINCE);
	ledger->pruned_until = tally_get(notes, PRUNED_UNTIL);
	ledger->requested_until = tally_get(notes, REQUESTED_UNTIL);
	if (tally_get(notes, ACTIVE) != 0)
		ledger->active_mode = mode->mode;

	foreach_count(note, notes)
	{
		if (after_prefix(note->key, LEAST))
			ledger_put(ledger, &mode->least, after_prefix(note->key, LEAST), note->value);
		else if (after_prefix(note->key, MOST))
			ledger_put(ledger, &mode->most, after_prefix(note->key, MOST), note->value);
	}
}

static void
apply_checkpoint(Ledger *ledger, Entry *checkpoint)
{
	ModeLedger *mode = ledger_mode(ledger, checkpoint->mode);
	List *changes = checkpoint->changes;
	List *item_counts = NIL;

	checkpoint->changes = NIL;
	foreach_ptr(Change, change, changes)
	{
		if (change->book == BOOK_DRAWS && after_prefix(change->key, ITEM_SUBJECT))
			item_counts = lappend(item_counts, change);
		else
			checkpoint->changes = lappend(checkpoint->changes, change);
	}
	apply_movements(ledger, mode, checkpoint);
	foreach_ptr(const Change, count, item_counts)
		apply_item_count(ledger, mode, checkpoint, count);
	apply_notes(ledger, mode, &checkpoint->notes);
	load_payouts(&mode->payouts, checkpoint);
}

/* The inverse of make_checkpoints(), for a new ledger. */
void
apply_checkpoints(Ledger *ledger, List *checkpoints)
{
	foreach_ptr(const Entry, entry, checkpoints)
		ledger->partial |= tally_get(&entry->notes, WHOLE) == 0;
	foreach_ptr(Entry, checkpoint, checkpoints)
	{
		apply_checkpoint(ledger, checkpoint);
		ledger->last_at = DT_NOEND;
	}
	ledger->folded_seq = ledger->seq;
}
