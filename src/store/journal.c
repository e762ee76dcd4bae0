/*
 * journal.c
 *		The rows of game_rules_data.journal, and the checkpoints that precede them.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "store/journal.h"
#include "store/update.h"

#define PAGE_ENTRIES 200

#define ENTRY_COLUMNS                                                                              \
	"seq, recorded_at, rules_version, mode, action, item_id, counterparty, counterparty_seq,"      \
	" request_id, fingerprint, reason, reverses, operator, body"
#define SELECT_ENTRIES                                                                             \
	"SELECT " ENTRY_COLUMNS " FROM game_rules_data.journal WHERE character_id = $1"
#define INSERT_ENTRY                                                                               \
	"INSERT INTO game_rules_data.journal (character_id, " ENTRY_COLUMNS ")"                        \
	" VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)"

static Params
owner_key(const Character *owner)
{
	Params params = {0};

	param_text(&params, owner->id);
	return params;
}

static Params
entry_values(const Character *owner, const Entry *entry)
{
	Params params = owner_key(owner);

	param_int8(&params, entry->seq);
	param_time(&params, entry->recorded_at);
	param_int4(&params, entry->rules_version);
	param_text(&params, entry->mode);
	param_text(&params, entry->action);
	param_text(&params, entry->item_id);
	param_text(&params, entry->counterparty);
	param_optional_int8(&params, entry->counterparty_seq);
	param_text(&params, entry->request_id);
	param_optional_int8(&params, entry->fingerprint);
	param_text(&params, entry->reason);
	param_optional_int8(&params, entry->reverses);
	param_text(&params, entry->operator_name);
	param_bytea(&params, pack_entry_body(entry));
	return params;
}

void
insert_entry(const Character *owner, const Entry *entry)
{
	static Statement query = {INSERT_ENTRY};
	Params params = entry_values(owner, entry);

	write_one_row(&query, &params);
}

/* Does the work of insert_entry() and write_character(), in one statement. */
void
write_character_and_entry(Character *owner, const Entry *entry)
{
	Changes changes = {.insert = INSERT_ENTRY, .params = entry_values(owner, entry)};

	write_character_with(owner, &changes);
}

static List *
select_entries(Statement *query, Params *params, Access access)
{
	List *entries = NIL;
	Selection rows;

	select_rows(query, params, access, &rows);
	while (next_row(&rows))
	{
		Entry *entry = palloc0(sizeof(Entry));

		entry->seq = column_int8(&rows);
		entry->recorded_at = column_int8(&rows);
		entry->rules_version = column_int4(&rows);
		entry->mode = column_text(&rows);
		entry->action = column_text(&rows);
		entry->item_id = column_text(&rows);
		entry->counterparty = column_text(&rows);
		entry->counterparty_seq = column_int8(&rows);
		entry->request_id = column_text(&rows);
		entry->fingerprint = column_int8(&rows);
		entry->reason = column_text(&rows);
		entry->reverses = column_int8(&rows);
		entry->operator_name = column_text(&rows);
		unpack_entry_body(column_bytea(&rows), entry);
		entries = lappend(entries, entry);
	}
	return entries;
}

static Entry *
select_entry(Statement *query, Params *params, Access access)
{
	List *entries = select_entries(query, params, access);

	return entries != NIL ? linitial(entries) : NULL;
}

Entry *
read_entry(const Character *owner, int64 seq)
{
	static Statement query = {SELECT_ENTRIES " AND seq = $2"};
	Params params = owner_key(owner);

	param_int8(&params, seq);
	return select_entry(&query, &params, owner->access);
}

/*
 * Nearly every request is new, and a narrow statement finds that out sooner.
 * The collation selects the index journal_request.
 */
Entry *
read_request(const Character *owner, const char *request_id)
{
	static Statement query = {"SELECT seq FROM game_rules_data.journal"
							  " WHERE character_id = $1 COLLATE \"POSIX\" AND request_id = $2"};
	Params params = owner_key(owner);
	int64 seq = 0;
	Selection rows;

	param_text(&params, request_id);
	select_rows(&query, &params, owner->access, &rows);
	while (next_row(&rows))
		seq = column_int8(&rows);
	return seq != 0 ? read_entry(owner, seq) : NULL;
}

/* The entry that undid or refunded this one.  It is rare enough to go without an index. */
Entry *
read_reversal(const Character *owner, int64 seq)
{
	static Statement query = {SELECT_ENTRIES " AND seq > $2 AND reverses = $2 LIMIT 1"};
	Params params = owner_key(owner);

	param_int8(&params, seq);
	return select_entry(&query, &params, owner->access);
}

static List *
read_page(const Character *owner, int64 seq, int64 last_seq)
{
	static Statement query = {
		SELECT_ENTRIES
		" AND seq > $2 AND seq <= $3 ORDER BY seq LIMIT " CppAsString2(PAGE_ENTRIES)};
	Params params = owner_key(owner);

	param_int8(&params, seq);
	param_int8(&params, last_seq);
	return select_entries(&query, &params, owner->access);
}

/* Walk the entries after seq, as far as last_seq. */
JournalWalk
walk_journal(const Character *owner, int64 seq, int64 last_seq)
{
	return (JournalWalk){owner, seq, last_seq,
						 AllocSetContextCreate(CurrentMemoryContext, "game_rules journal page",
											   ALLOCSET_DEFAULT_SIZES)};
}

/* The next entry, or NULL after the last.  It lasts only until the next call. */
Entry *
next_entry(JournalWalk *walk)
{
	Entry *entry;

	if (walk->page == NIL || walk->taken == PAGE_ENTRIES)
	{
		MemoryContext caller = MemoryContextSwitchTo(walk->memory);

		MemoryContextReset(walk->memory);
		walk->page = read_page(walk->owner, walk->seq, walk->last_seq);
		walk->taken = 0;
		MemoryContextSwitchTo(caller);
	}
	if (walk->taken == list_length(walk->page))
	{
		MemoryContextDelete(walk->memory);
		return NULL;
	}
	entry = list_nth(walk->page, walk->taken++);
	walk->seq = entry->seq;
	return entry;
}

/* What the pruned entries came to, as one entry for each mode. */
List *
read_checkpoints(const Character *owner)
{
	static Statement query = {
		"SELECT seq, mode, body FROM game_rules_data.checkpoints WHERE character_id = $1"};
	Params params = owner_key(owner);
	List *entries = NIL;
	Selection rows;

	select_rows(&query, &params, owner->access, &rows);
	while (next_row(&rows))
	{
		Entry *entry = palloc0(sizeof(Entry));

		entry->seq = column_int8(&rows);
		entry->mode = column_text(&rows);
		unpack_entry_body(column_bytea(&rows), entry);
		entries = lappend(entries, entry);
	}
	return entries;
}
