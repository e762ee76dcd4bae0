/*
 * ledger.c
 *		What a character's journal adds up to.
 *
 * An entry lasts only until the next is read, so the ledger copies whatever it
 * keeps.  Code outside this file runs in memory that lasts no longer, and keeps
 * things through ledger_put() and note_fault().
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"

#include "adventure/adventure.h"
#include "operate/ledger.h"

typedef struct Named
{
	const char *name;
	GameItem *item;
	char status;
} Named;

#define SH_PREFIX names
#define SH_ELEMENT_TYPE Named
#define SH_KEY_TYPE const char *
#define SH_KEY name
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key), (int) strlen(key))
#define SH_EQUAL(table, a, b) (strcmp(a, b) == 0)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

Ledger *
new_ledger(const Character *character)
{
	Ledger *ledger = palloc(sizeof(Ledger));

	*ledger = (Ledger){character, .knows_frozen = true, .last_at = DT_NOBEGIN,
					   .memory = CurrentMemoryContext,
					   .strings = names_create(CurrentMemoryContext, 16, NULL)};
	return ledger;
}

/* The ledger's one copy of a string. */
static const char *
keep(Ledger *ledger, const char *string)
{
	Named *kept;
	bool found;

	if (string == NULL)
		return NULL;
	kept = names_insert(ledger->strings, string, &found);
	if (!found)
		kept->name = MemoryContextStrdup(ledger->memory, string);
	return kept->name;
}

void
note_fault(Ledger *ledger, const Entry *entry, const char *fault, const char *key)
{
	MemoryContext caller = MemoryContextSwitchTo(ledger->memory);

	ledger->faults =
		lappend(ledger->faults, psprintf("entry " INT64_FORMAT " %s %s", entry->seq, fault, key));
	MemoryContextSwitchTo(caller);
}

/* Store a value, even a zero, in one of the ledger's tallies. */
void
ledger_put(Ledger *ledger, Tally *tally, const char *key, int64 value)
{
	MemoryContext caller = MemoryContextSwitchTo(ledger->memory);

	tally_put(tally, keep(ledger, key), value);
	MemoryContextSwitchTo(caller);
}

const char *
total_of(Metric metric)
{
	return psprintf("total:%s", metric_names[metric]);
}

void
set_bounds(Ledger *ledger, ModeLedger *mode, const char *key, int64 least, int64 most)
{
	ledger_put(ledger, &mode->least, key, least);
	ledger_put(ledger, &mode->most, key, most);
}

/* Nothing has been counted in a new mode.  A partial ledger cannot know that it is new. */
static void
start_bounds(Ledger *ledger, ModeLedger *mode)
{
	static const char *const keys[] = {ARRIVALS, DEPARTURES, ADVENTURING, LAST_RESET};

	if (ledger->partial)
		return;
	for (size_t i = 0; i < lengthof(keys); i++)
		set_bounds(ledger, mode, keys[i], 0, 0);
	for (Metric metric = 0; metric < NUM_COUNTED_METRICS; metric++)
		set_bounds(ledger, mode, total_of(metric), 0, 0);
	for (Reset reset = 0; reset < RESET_APOTHEOSIS; reset++)
		set_bounds(ledger, mode, earned_key(reset), 0, 0);
}

ModeLedger *
ledger_mode(Ledger *ledger, const char *mode)
{
	ModeLedger *found;
	MemoryContext caller;

	foreach_ptr(ModeLedger, each, ledger->modes)
	{
		if (strcmp(each->mode, mode) == 0)
			return each;
	}

	caller = MemoryContextSwitchTo(ledger->memory);
	found = palloc0(sizeof(ModeLedger));
	found->mode = keep(ledger, mode);
	found->payouts.memory = ledger->memory;
	found->items = names_create(CurrentMemoryContext, 16, NULL);
	ledger->modes = lappend(ledger->modes, found);
	MemoryContextSwitchTo(caller);

	start_bounds(ledger, found);
	return found;
}

GameItem *
ledger_item(const ModeLedger *mode, const char *item_id)
{
	const Named *named = names_lookup(mode->items, item_id);

	return named ? named->item : NULL;
}

static int
compare_items(const ListCell *a, const ListCell *b)
{
	return strcmp(((const GameItem *) lfirst(a))->id, ((const GameItem *) lfirst(b))->id);
}

/* In order of their ids. */
List *
ledger_items(const ModeLedger *mode)
{
	List *items = NIL;
	names_iterator iterator;
	const Named *named;

	names_start_iterate(mode->items, &iterator);
	while ((named = names_iterate(mode->items, &iterator)) != NULL)
		items = lappend(items, named->item);
	list_sort(items, compare_items);
	return items;
}

static void
add_resources(Ledger *ledger, Tally *wallet, const Entry *entry, const Tally *moved, int sign)
{
	foreach_count(count, moved)
	{
		if (count->value < 0 || !tally_add(wallet, keep(ledger, count->key), sign * count->value))
			note_fault(ledger, entry, "moves an impossible amount of", count->key);
	}
}

static void
check_not_overdrawn(Ledger *ledger, const ModeLedger *mode, const Entry *entry, const Tally *taken)
{
	foreach_count(count, taken)
	{
		if (tally_get(&mode->books[BOOK_WALLET], count->key) < 0)
			note_fault(ledger, entry, "leaves a negative balance of", count->key);
	}
}

static void
apply_change(Ledger *ledger, ModeLedger *mode, const Entry *entry, const Change *change)
{
	Tally *book = change->book == BOOK_RECORDS ? &ledger->records : &mode->books[change->book];

	/* A trait that has never changed has a starting value, which only the rules know. */
	if (tally_get_or(book, change->key, change->book == BOOK_TRAITS ? change->before : 0) !=
		change->before)
		note_fault(ledger, entry, "starts from another value of", change->key);
	write_in_book(book, change->book, keep(ledger, change->key), change->after);
}

static void
keep_keys(Ledger *ledger, Count *counts, int size)
{
	for (int i = 0; i < size; i++)
		counts[i].key = keep(ledger, counts[i].key);
}

/* Data is seldom the same twice, and so each item has its own copy, as it has of its tallies. */
static void
keep_item_parts(Ledger *ledger, GameItem *item, int parts)
{
	foreach_member(member, item_members)
	{
		if (!(member->part & parts) || is_empty_member(member, item))
			continue;
		if (member->type == MEMBER_TEXT)
			member_at(const char *, item, member) = pstrdup(member_at(char *, item, member));
		else if (member->type == MEMBER_KEY)
			member_at(const char *, item, member) = keep(ledger, member_at(char *, item, member));
		else if (member->type == MEMBER_TALLY)
			keep_keys(ledger, member_at(Tally, item, member).counts,
					  member_at(Tally, item, member).size);
		else if (member->type == MEMBER_BONUSES)
			keep_keys(ledger, member_at(Bonuses, item, member).properties,
					  member_at(Bonuses, item, member).count);
	}
}

/* This keeps the ledger to the size of what a character has, however long its journal is. */
static void
free_item_parts(GameItem *item, int parts)
{
	foreach_member(member, item_members)
	{
		if (!(member->part & parts))
			continue;
		if (member->type == MEMBER_TEXT && !is_empty_member(member, item))
			pfree(member_at(char *, item, member));
		else if (member->type == MEMBER_TALLY && member_at(Tally, item, member).counts != NULL)
			pfree(member_at(Tally, item, member).counts);
	}
}

static void
apply_item_change(Ledger *ledger, ModeLedger *mode, const Entry *entry, const ItemChange *change)
{
	GameItem *item = ledger_item(mode, change->item_id);
	bool found;

	CHECK_FOR_INTERRUPTS();
	if (item == NULL || change->before == NULL
			? item != change->before
			: (item_differences(item, change->before) & change->parts) != 0)
		note_fault(ledger, entry, "starts from another state of item", change->item_id);

	if (change->after == NULL)
	{
		if (item == NULL)
			return;
		(void) names_delete(mode->items, item->id);
		free_item_parts(item, ITEM_ALL_PARTS);
		pfree(unconstify(char *, item->id));
		pfree(item);
		return;
	}
	if (item == NULL)
	{
		item = palloc0(sizeof(GameItem));
		item->id = pstrdup(change->item_id);
		item->template_key = item->rarity = "";
		names_insert(mode->items, item->id, &found)->item = item;
	}
	free_item_parts(item, change->parts);
	item_take_parts(item, change->after, change->parts);
	keep_item_parts(ledger, item, change->parts);
}

/* Add what an entry or a checkpoint says has changed. */
void
apply_movements(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	Tally repaid = entry_repaid(entry);
	List *items = entry_item_changes(entry);
	MemoryContext caller = MemoryContextSwitchTo(ledger->memory);

	/* Paying first keeps the running sum within range. */
	add_resources(ledger, &mode->books[BOOK_WALLET], entry, &entry->paid, -1);
	add_resources(ledger, &mode->books[BOOK_WALLET], entry, &repaid, -1);
	add_resources(ledger, &mode->books[BOOK_WALLET], entry, &entry->expired, -1);
	add_resources(ledger, &mode->books[BOOK_WALLET], entry, &entry->accrued, 1);
	add_resources(ledger, &mode->books[BOOK_WALLET], entry, &entry->gained, 1);
	check_not_overdrawn(ledger, mode, entry, &entry->paid);
	check_not_overdrawn(ledger, mode, entry, &repaid);
	check_not_overdrawn(ledger, mode, entry, &entry->expired);
	foreach_ptr(const Change, change, entry->changes)
		apply_change(ledger, mode, entry, change);
	foreach_ptr(const ItemChange, change, items)
		apply_item_change(ledger, mode, entry, change);

	ledger->seq = entry->seq;
	MemoryContextSwitchTo(caller);
}
