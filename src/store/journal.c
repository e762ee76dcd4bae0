/*
 * journal.c
 *		The rows of game_rules_data.journal, and the checkpoints that precede them.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/compat.h"
#include "pg/errors.h"
#include "store/feed.h"
#include "store/journal.h"
#include "store/memory.h"
#include "store/query.h"
#include "store/uuids.h"

/* A page ends at the first entry whose body is large, so that it has only one such. */
#define PAGE_ENTRIES 200
#define LARGE_BODY_BYTES 16384
#define PAGE_OF_JOURNAL "AND seq <= $2 AND seq > $3 ORDER BY seq LIMIT " CppAsString2(PAGE_ENTRIES)

static const Member entry_members[] = {
	MEMBER_OF(Entry, seq, MEMBER_INT64),
	MEMBER_OF(Entry, recorded_at, MEMBER_TIME),
	MEMBER_OF(Entry, rules_version, MEMBER_INT32),
	MEMBER_OF(Entry, mode, MEMBER_KEY),
	MEMBER_OF(Entry, action, MEMBER_KEY),
	MEMBER_OF(Entry, item_id, MEMBER_TEXT, .optional = true),
	MEMBER_OF(Entry, counterparty, MEMBER_TEXT, .optional = true),
	MEMBER_OF(Entry, counterparty_seq, MEMBER_INT64, .optional = true),
	MEMBER_OF(Entry, request_id, MEMBER_TEXT, .optional = true),
	MEMBER_OF(Entry, fingerprint, MEMBER_INT64, .optional = true),
	MEMBER_OF(Entry, reason, MEMBER_TEXT, .optional = true),
	MEMBER_OF(Entry, reverses, MEMBER_SEQ, .optional = true),
	MEMBER_AS("operator", Entry, operator_name, MEMBER_TEXT, .optional = true),
	MEMBER_OF(Entry, body, MEMBER_BYTES),
	MEMBER_OF(Entry, request_key, MEMBER_INT64, .optional = true),
	{0},
};

Table journal_table = {"journal", TABLE_OF(Entry, entry_members), .in_time_order = true,
					   .indexes = {"journal_request", "journal_request_key", "journal_counterparty",
								   "journal_time", "journal_words"}};

static const Member checkpoint_members[] = {
	MEMBER_OF(Entry, seq, MEMBER_SEQ),
	MEMBER_OF(Entry, mode, MEMBER_KEY),
	MEMBER_OF(Entry, body, MEMBER_BYTES),
	{0},
};

Table checkpoint_table = {"checkpoints", TABLE_OF(Entry, checkpoint_members)};

/* The body has the ids that are UUIDs. */
static void
write_entry(Table *table, const Character *owner, const Entry *entry)
{
	Entry row = *entry;
	pg_uuid_t uuid;

	row.body = pack_entry_body(entry);
	if (parse_uuid(row.item_id, &uuid))
		row.item_id = NULL;
	if (parse_uuid(row.request_id, &uuid))
	{
		row.request_key = request_key(owner->id, &uuid);
		row.request_id = NULL;
	}
	insert_row(table, owner->id, NULL, &row);
}

/* An entry of the past.  The table is the journal, or that of checkpoints. */
void
restore_entry(Table *table, const Character *owner, Entry *entry)
{
	if (entry->request_id != NULL && read_request(owner, entry->request_id) != NULL)
		ereport(ERROR, errcode(ERRCODE_UNIQUE_VIOLATION),
				errmsg("request id \"%s\" is in two entries", entry->request_id));
	write_entry(table, owner, entry);
}

/* An entry of the call in hand. */
void
insert_entry(const Character *owner, Entry *entry)
{
	if (entry->counterparty != NULL)
		tally_put(&entry->notes, WITNESSED, UNTIL_ERASED);
	write_entry(&journal_table, owner, entry);
}

/* The lookup's parameters are the owner and this key. */
static Entry *
fetch_entry(Lookup *lookup, const Character *owner, Parameter key)
{
	Entry *entry = fetch_row(lookup, PARAMS(text_param(owner->id), key), owner->access);

	if (entry != NULL)
		unpack_entry_body(entry->body, entry);
	return entry;
}

Entry *
read_entry(const Character *owner, int64 seq)
{
	static Lookup lookup = {&journal_table, "AND seq = $2", "character_id, seq"};

	return fetch_entry(&lookup, owner, int8_param(seq));
}

/*
 * A UUID is found by its key, unless an earlier version stored it as text.  The collation
 * keeps the planner from the primary key.
 */
Entry *
read_request(const Character *owner, const char *request_id)
{
	static Lookup by_text = {&journal_table, "COLLATE \"POSIX\" AND request_id = $2",
							 "character_id, request_id"};
	static Lookup by_key = {&journal_table, "COLLATE \"POSIX\" AND request_key = $2",
							"request_key"};
	List *entries;
	pg_uuid_t uuid;

	if (!parse_uuid(request_id, &uuid))
		return fetch_entry(&by_text, owner, text_param(request_id));

	entries = fetch_rows(&by_key,
						 PARAMS(text_param(owner->id), int8_param(request_key(owner->id, &uuid))),
						 owner->access);
	foreach_ptr(Entry, entry, entries)
	{
		unpack_entry_body(entry->body, entry);
		if (same_text(entry->request_id, request_id))
			return entry;
	}
	return owner->requests_keyed ? NULL : fetch_entry(&by_text, owner, text_param(request_id));
}

static bool
is_reversal(const void *entry, const Params *params)
{
	return ((const Entry *) entry)->reverses == DatumGetInt64(params->list[1].value);
}

/* The entry that undid or refunded this one.  It is rare enough to go without an index. */
Entry *
read_reversal(const Character *owner, int64 seq)
{
	static Lookup lookup = {&journal_table, "AND seq > $2 AND reverses = $2 LIMIT 1",
							.holds = is_reversal, .limit = 1};

	return fetch_entry(&lookup, owner, int8_param(seq));
}

static bool
is_in_range(const void *entry, const Params *params)
{
	int64 seq = ((const Entry *) entry)->seq;

	return seq <= DatumGetInt64(params->list[1].value) &&
		   seq > DatumGetInt64(params->list[2].value);
}

/* Walk the entries after seq, as far as last_seq. */
Walk
walk_journal(const Character *owner, int64 seq, int64 last_seq)
{
	static Lookup lookup = {
		&journal_table,
		"AND seq <= coalesce((SELECT seq FROM (SELECT seq, body FROM game_rules_data.journal"
		" WHERE character_id = $1 " PAGE_OF_JOURNAL ") page"
		" WHERE octet_length(body) > " CppAsString2(
			LARGE_BODY_BYTES) " ORDER BY seq LIMIT 1), $2) " PAGE_OF_JOURNAL,
		.holds = is_in_range, .limit = PAGE_ENTRIES};

	return begin_walk(&lookup, PARAMS(text_param(owner->id), int8_param(last_seq), int8_param(seq)),
					  owner->access, PAGE_ENTRIES);
}

/* The next entry, or NULL after the last.  It lasts only until the next call. */
Entry *
next_entry(Walk *walk)
{
	Entry *entry = next_in_walk(walk);

	if (entry != NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(walk->memory);

		unpack_entry_body(entry->body, entry);
		MemoryContextSwitchTo(caller);
		if (VARSIZE_ANY_EXHDR(entry->body) > LARGE_BODY_BYTES)
			end_page(walk);
	}
	return entry;
}

/* Run an UPDATE that returns the keys of the entries that it changed.  Returns how many. */
static int64
correct_entries(Statement *query, Params *params)
{
	int64 count = 0;
	Selection rows;

	select_rows(query, params, WRITING, &rows);
	for (; next_row(&rows); count++)
	{
		const char *character_id = column_text(&rows);

		feed_old_entry(character_id, column_int8(&rows));
	}
	return count;
}

/* Bring back to this time the entries that are dated after it. */
void
redate_entries(const Character *owner, TimestampTz time)
{
	static Statement query = {"UPDATE game_rules_data.journal SET recorded_at = $2 WHERE "
							  "character_id = $1 AND recorded_at > $2 RETURNING character_id, seq"};

	(void) correct_entries(&query, PARAMS(text_param(owner->id), time_param(time)));
}

/* What the pruned entries came to, as one entry for each mode. */
List *
read_checkpoints(const Character *owner)
{
	static Lookup lookup = {&checkpoint_table, "ORDER BY mode", "character_id, mode"};
	List *checkpoints = fetch_rows(&lookup, PARAMS(text_param(owner->id)), owner->access);

	foreach_ptr(Entry, checkpoint, checkpoints)
		unpack_entry_body(checkpoint->body, checkpoint);
	return checkpoints;
}

/* No request that has been pruned was made after this.  DT_NOBEGIN if there is no checkpoint. */
TimestampTz
requests_pruned_until(const Character *owner)
{
	List *checkpoints = read_checkpoints(owner);
	const Entry *checkpoint = checkpoints != NIL ? linitial(checkpoints) : NULL;
	TimestampTz until;

	if (checkpoint == NULL)
		return DT_NOBEGIN;
	until = tally_get(&checkpoint->notes, PRUNED_UNTIL);
	if (until == 0) /* it is of 0.2.0 or before */
	{
		const Entry *next = read_entry(owner, checkpoint->seq + 1);

		until = next ? next->recorded_at : owner->last_entry_at;
	}
	return Max(until, tally_get_or(&checkpoint->notes, REQUESTED_UNTIL, DT_NOBEGIN));
}

/* Has the owner taken part in this action with that character, after the entry? */
bool
has_entry_with(const Character *owner, const char *counterparty, const char *action, int64 after)
{
	static Statement query = {
		"SELECT seq FROM game_rules_data.journal WHERE character_id = $1 AND counterparty = $2"
		" AND action = $3 AND seq > $4 LIMIT 1"};

	return select_int8(&query,
					   PARAMS(text_param(owner->id), text_param(counterparty), text_param(action),
							  int8_param(after)),
					   owner->access, 0) != 0;
}

/* Has this entry been replaced by checkpoints? */
bool
is_folded(const Character *owner, int64 seq)
{
	static Statement query = {
		"SELECT mode FROM game_rules_data.checkpoints WHERE character_id = $1 AND seq >= $2"};

	return !tables_are_in_memory() &&
		   select_texts(&query, PARAMS(text_param(owner->id), int8_param(seq)), owner->access) !=
			   NIL;
}

/* Returns false if one is too large.  Packing holds only memory, so its refusal can be caught. */
static bool
pack_checkpoints(List *checkpoints)
{
	MemoryContext caller = CurrentMemoryContext;
	volatile bool fit = true;

	PG_TRY();
	{
		foreach_ptr(Entry, checkpoint, checkpoints)
			checkpoint->body = pack_entry_body(checkpoint);
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_GR_LIMIT_EXCEEDED)
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);
		FlushErrorState();
		fit = false;
	}
	PG_END_TRY();
	return fit;
}

/*
 * These take the place of the old checkpoints, and of the entries up to seq.  Returns
 * how many, or -1 if a checkpoint is too large to store.
 */
int64
replace_with_checkpoints(const Character *owner, List *checkpoints, int64 seq)
{
	static Statement old_checkpoints = {
		"DELETE FROM game_rules_data.checkpoints WHERE character_id = $1"};
	static Statement old_entries = {
		"DELETE FROM game_rules_data.journal WHERE character_id = $1 AND seq <= $2"};

	if (!pack_checkpoints(checkpoints))
		return -1;
	(void) write_rows(&old_checkpoints, PARAMS(text_param(owner->id)));
	foreach_ptr(Entry, checkpoint, checkpoints)
		insert_row(&checkpoint_table, owner->id, NULL, checkpoint);

	return (int64) write_rows(&old_entries, PARAMS(text_param(owner->id), int8_param(seq)));
}

/* Erasures and prunes write each other's entries, and so take turns. */
void
lock_old_entries(void)
{
	static Statement query = {
		"LOCK TABLE game_rules_data.checkpoints IN SHARE UPDATE EXCLUSIVE MODE"};

	(void) write_rows(&query, NO_PARAMS);
}

/* The body that an entry has once this character is erased, or a null if it stays the same. */
static Parameter
body_after_erasure(const char *erased_id, const char *owner_id, int64 seq)
{
	Entry *entry = read_entry(&(Character){owner_id, .access = WRITING}, seq);

	if (entry == NULL || !same_text(entry->counterparty, erased_id))
		return (Parameter){BYTEAOID, .isnull = true};
	tally_set(&entry->notes, WITNESSED, 0);
	return (Parameter){BYTEAOID, PointerGetDatum(pack_entry_body(entry))};
}

/*
 * Blank an id, and the reasons of its calls, in other characters' entries.  Returns
 * how many.  One statement would be planned as a join with the whole journal.
 */
int64
blank_mentions(const char *character_id)
{
	static Statement shared = {
		"SELECT * FROM game_rules_data.entries_shared_with($1) WHERE character_id <> $1"};
	static Statement blank = {
		"UPDATE game_rules_data.journal SET reason = NULL, counterparty = nullif(counterparty, $1),"
		" body = coalesce($4, body)"
		" WHERE character_id = $2 AND seq = $3 AND (reason IS NOT NULL OR counterparty = $1)"
		" RETURNING character_id, seq"};
	MemoryContext one =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules entry", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller;
	int64 blanked = 0;
	Selection rows;

	select_rows(&shared, PARAMS(text_param(character_id)), WRITING, &rows);
	caller = MemoryContextSwitchTo(one);
	while (next_row(&rows))
	{
		const char *other = column_text(&rows);
		int64 seq = column_int8(&rows);

		blanked += correct_entries(&blank, PARAMS(text_param(character_id), text_param(other),
												  int8_param(seq),
												  body_after_erasure(character_id, other, seq)));
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(one);
	return blanked;
}
