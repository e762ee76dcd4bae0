/*
 * audit.c
 *		Comparing what characters have with what their journals add up to.
 *
 * It takes no locks: everything is read under the calling statement's snapshot.
 */
#include "postgres.h"

#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "engine/player.h"
#include "engine/queues.h"
#include "engine/sql_call.h"
#include "operate/audit.h"
#include "store/claims.h"
#include "store/player_tables.h"

#define PAGE_CHARACTERS 1000

static void
compare_bounds(const Audit *audit, const char *kind, const char *key, int64 least, int64 most,
			   int64 actual)
{
	if (actual >= least && actual <= most)
		return;
	return_discrepancy(audit, kind, key,
					   psprintf("%s" INT64_FORMAT,
								least == most    ? ""
								: actual < least ? "at least "
												 : "at most ",
								actual < least ? least : most),
					   psprintf(INT64_FORMAT, actual));
}

static const Tally *
stored_book(const Audit *audit, Book book)
{
	return open_book(audit->character, audit->mode ? audit->mode : audit->character->mode, book);
}

static Tally
keys_of_both(const Tally *one, const Tally *other)
{
	Tally keys = tally_copy(one);

	foreach_count(count, other)
		tally_put(&keys, count->key, 0);
	return keys;
}

/* Unless the expected book is complete, only its own keys are compared. */
static void
compare_book(const Audit *audit, Book book, const Tally *expected, bool complete)
{
	const Tally *actual = stored_book(audit, book);
	Tally keys = complete ? keys_of_both(expected, actual) : *expected;

	foreach_count(count, &keys)
	{
		int64 value = tally_get(expected, count->key);

		compare_bounds(audit, book_names[book], count->key, value, value,
					   tally_get(actual, count->key));
	}
}

static void
compare_counters(const Audit *audit, ModeLedger *mode, int items)
{
	const char *kind = book_names[BOOK_COUNTERS];
	const Tally *counters = stored_book(audit, BOOK_COUNTERS);
	Tally keys;

	/* However many items have come and gone, the difference is known. */
	if (audit->ledger->partial)
	{
		int64 arrivals = saturating_add(Max(tally_get(counters, DEPARTURES), 0), items);

		tally_put(&mode->least, ARRIVALS, Max(arrivals, tally_get(&mode->least, ARRIVALS)));
		tally_put(&mode->most, ARRIVALS, tally_get(&mode->least, ARRIVALS));
	}
	close_bounds(audit->ledger, mode);

	/* This one is kept only while a job waits. */
	if (tally_get(counters, WAITED_UNTIL) == 0)
		tally_set(&mode->least, WAITED_UNTIL, 0);
	else
		tally_put(&mode->most, WAITED_UNTIL, audit->character->last_entry_at);

	keys = keys_of_both(&mode->least, &mode->most);
	foreach_count(count, &keys)
		compare_bounds(
			audit, kind, count->key, tally_get_or(&mode->least, count->key, PG_INT64_MIN),
			tally_get_or(&mode->most, count->key, PG_INT64_MAX), tally_get(counters, count->key));
}

static void
compare_mode(Audit *audit, ModeLedger *mode)
{
	List *items = ledger_items(mode);

	audit->mode = mode->mode;
	for (Book book = 0; book < NUM_BOOKS; book++)
	{
		if (book == BOOK_RECORDS || (book == BOOK_DRAWS && !audit->sound))
			continue;
		compare_book(audit, book, &mode->books[book],
					 book == BOOK_DRAWS ? !audit->ledger->partial : book != BOOK_COUNTERS);
	}
	if (audit->sound)
		compare_counters(audit, mode, list_length(items));
	compare_items(audit, items);
}

static void
compare_claims(const Audit *audit)
{
	const Ledger *ledger = audit->ledger;
	List *claims = read_all_rows(&claim_table, audit->character);
	Tally unclaimed = tally_copy(&ledger->claims);
	int64 folded = 0;

	foreach_ptr(const Claim, claim, claims)
	{
		int64 tag = tally_get_or(&unclaimed, seq_key(claim->seq), -1);

		if (claim->seq <= ledger->folded_seq)
			folded++;
		else if (tag == 0 || tag == campaign_tag(claim->campaign))
			tally_set(&unclaimed, seq_key(claim->seq), 0);
		else
			return_discrepancy(audit, "claim", claim->campaign, NULL,
							   psprintf("of entry " INT64_FORMAT, claim->seq));
	}
	foreach_count(entry, &unclaimed)
		return_discrepancy(audit, "claim", NULL, psprintf("of entry %s", entry->key), NULL);
	compare_bounds(audit, "claim", "of pruned entries", ledger->folded_claims,
				   ledger->partial ? PG_INT64_MAX : ledger->folded_claims, folded);
}

static void
compare_standing(const Audit *audit)
{
	const Ledger *ledger = audit->ledger;
	const Character *character = audit->character;

	if (ledger->knows_frozen && ledger->frozen != character->frozen)
		return_discrepancy(audit, "character", "frozen", ledger->frozen ? "true" : "false",
						   character->frozen ? "true" : "false");
	if (ledger->active_mode != NULL && strcmp(ledger->active_mode, character->mode) != 0)
		return_discrepancy(audit, "character", "mode", ledger->active_mode, character->mode);
	if (!TIMESTAMP_NOT_FINITE(ledger->last_at) && ledger->last_at != character->last_entry_at)
		return_discrepancy(audit, "character", "last_entry_at",
						   pstrdup(timestamptz_to_str(ledger->last_at)),
						   pstrdup(timestamptz_to_str(character->last_entry_at)));
}

static void
name_character(void *id)
{
	errcontext("while auditing character \"%s\"", (const char *) id);
}

static void
audit_character(Call *call, const char *id)
{
	ErrorContextCallback context = {error_context_stack, name_character, unconstify(char *, id)};
	Player *player = new_player(call, id);
	Audit audit = {call};
	Ledger *ledger;
	List *modes;

	error_context_stack = &context;
	audit.character = player->character = read_character(id, READING);
	require_character(player);
	audit.ledger = ledger = add_up_journal(audit.character);
	audit.sound = ledger->faults == NIL && ledger->seq == audit.character->seq;

	foreach_ptr(const char, fault, ledger->faults)
		return_discrepancy(&audit, "journal", NULL, NULL, fault);
	compare_bounds(&audit, "journal", "seq", ledger->seq, ledger->seq, audit.character->seq);
	compare_book(&audit, BOOK_RECORDS, &ledger->records, true);
	if (audit.sound)
	{
		compare_standing(&audit);
		compare_claims(&audit);
		compare_once_keys(&audit);
	}

	/* Look also at modes that the journal knows nothing of. */
	modes = stored_modes(audit.character);
	foreach_ptr(const char, mode, modes)
		(void) ledger_mode(ledger, mode);
	foreach_ptr(ModeLedger, each, ledger->modes)
		compare_mode(&audit, each);
	compare_parcels(&audit);
	error_context_stack = context.previous;
}

static void
audit_everyone(Call *call)
{
	MemoryContext outer = CurrentMemoryContext;
	MemoryContext page =
		AllocSetContextCreate(outer, "game_rules audit page", ALLOCSET_DEFAULT_SIZES);
	MemoryContext one = AllocSetContextCreate(outer, "game_rules audit", ALLOCSET_DEFAULT_SIZES);
	const char *last = "";
	List *ids;

	do
	{
		MemoryContextReset(page);
		MemoryContextSwitchTo(page);
		ids = character_ids_after(last, PAGE_CHARACTERS);

		MemoryContextSwitchTo(one);
		foreach_ptr(char, id, ids)
		{
			audit_character(call, id);
			MemoryContextReset(one);
		}
		MemoryContextSwitchTo(outer);
		last = ids != NIL ? pstrdup(llast(ids)) : NULL;
	} while (ids != NIL);
}

static void
return_orphans(Call *call, const char *first, const char *end)
{
	List *ids = orphaned_ids(first, end);

	foreach_ptr(char, id, ids)
		return_discrepancy(&(Audit){call, &(Character){id}}, "character", NULL, "exists", NULL);
}

static void
audit(Call *call)
{
	if (arg_given(call, "character_id"))
		audit_character(call, arg_id(call, "character_id"));
	else
	{
		audit_everyone(call);
		return_orphans(call, "", "");
	}
}
SQL_FUNCTION(audit);

static void
audit_orphans(Call *call)
{
	return_orphans(call, arg_text(call, "first_id"), arg_text(call, "end_id"));
}
SQL_FUNCTION(audit_orphans);
