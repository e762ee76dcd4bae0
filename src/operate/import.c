/*
 * import.c
 *		Storing an exported character.
 *
 * import_character(), which is written in SQL, then audits it.  That covers all
 * that the journal accounts for, so the checks here are of the rest.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "utils/memutils.h"

#include "adventure/adventure.h"
#include "engine/deadlines.h"
#include "engine/jobs.h"
#include "engine/player.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "engine/sql_call.h"
#include "operate/document.h"
#include "rules/attributes.h"
#include "store/erased.h"
#include "store/import_parts.h"
#include "store/items.h"
#include "store/once_keys.h"
#include "store/parcels.h"
#include "store/player_tables.h"

typedef struct ImportedMode
{
	const char *key;
	StringInfoData arrivals; /* the number of each item, as an int64 */
} ImportedMode;

/* What is carried from one part to the next.  A whole document is a single part. */
typedef struct Import
{
	Player *player;
	List *modes;
	JournalImport *journal;
	MemoryContext memory; /* outlasts the parts */
} Import;

static void
check_header(JsonRecord *document, const char *id)
{
	if (record_int(document, "format", 1, PG_INT32_MAX) > CHARACTER_FORMAT)
		refuse(REASON_later_format,
			   "the document is of a later format than %d{format}" HINT "Update the extension.",
			   CHARACTER_FORMAT);

	/* Draws, and other characters' entries, go by the id. */
	check_record(strcmp(record_text(document, "character_id"), id) == 0, document, "character_id",
				 psprintf("be \"%s\", as in the call", id));
}

/* A wallet is not held to MAX_RESOURCE_KINDS, since income and energy can take it past that. */
static void
import_book(const Import *import, JsonRecord *record, Book book)
{
	Tally read = record_tally(record, book_names[book], book == BOOK_TRAITS ? PG_INT64_MIN : 0,
							  book == BOOK_DRAWS ? MAX_IMPORTED_COUNT : PG_INT64_MAX);
	MemoryContext part = MemoryContextSwitchTo(import->memory);
	Tally *tally = player_book(import->player, book);

	foreach_count(count, &read)
	{
		if (book == BOOK_WALLET)
			(void) require_row(import->player->call->rules->resources, count->key, "resource");
		if (book == BOOK_RECORDS && after_prefix(count->key, DEADLINE_PREFIX) != NULL)
			check_record(count->value <= LAST_DEADLINE, record, "records",
						 "have no deadline after the year 9998");
		write_in_book(tally, book, pstrdup(count->key), count->value);
	}
	MemoryContextSwitchTo(part);
}

static void
check_traits(const Player *player, const JsonRecord *record)
{
	Experience experience = player_experience(player);

	check_record(experience.level >= 1 && experience.xp >= 0 && experience.job_xp >= 0 &&
					 tally_get(player_book(player, BOOK_TRAITS), "level") <= PG_INT32_MAX,
				 record, "traits", "have a level of 1 or more, and no negative XP");
}

/* What a character holds has to exist under these rules, if only as retired. */
static void
require_item_keys(const Player *player, const GameItem *item)
{
	const Ruleset *rules = player->call->rules;

	(void) item_template(player, item);
	(void) item_rarity(player, item);
	if (item->slot != NULL)
		(void) require_row(rules->slots, item->slot, "slot");
	for (int i = 0; i < item->bonuses.count; i++)
		(void) require_row(rules->properties, item->bonuses.properties[i].key, "property");
	foreach_count(change, &item->attribute_changes)
	{
		if (find_attribute(rules, change->key) == NULL)
			refuse_unknown_key(change->key, "attribute");
	}
}

/* Returns the item's arrival number. */
static int64
import_item(const Player *player, const JsonbValue *object)
{
	JsonRecord record = open_record(object, "an item");
	GameItem item = {record_id(&record, "item_id")};
	JsonRecord state = record_object(&record, "state");

	record.name = state.name = psprintf("item \"%s\"", item.id);
	check_record(read_item_parts(&state, &item) & ITEM_KIND, &state, "template", "be given");
	read_members(&record, item_members, &item, player->character->seq);
	close_record(&record);

	require_item_keys(player, &item);
	insert_row(&item_table, player->id, player->mode->key, &item);
	return item.arrival;
}

static int
compare_arrivals(const void *a, const void *b)
{
	return (*(const int64 *) a > *(const int64 *) b) - (*(const int64 *) a < *(const int64 *) b);
}

static void
import_items(const Player *player, ImportedMode *mode, JsonRecord *record)
{
	List *items = record_array(record, "items", MAX_ITEMS);
	MemoryContext one = import_memory();
	MemoryContext outer = MemoryContextSwitchTo(one);

	foreach_ptr(const JsonbValue, element, items)
	{
		int64 arrival = import_item(player, element);

		appendBinaryStringInfo(&mode->arrivals, (const char *) &arrival, sizeof(arrival));
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(outer);
}

/* An arrival number is the subject of an item's draws, so none may be given out again. */
static void
check_arrivals(const Player *player, ImportedMode *mode, const JsonRecord *record)
{
	const Tally *counters = player_book(player, BOOK_COUNTERS);
	int64 arrivals = tally_get(counters, ARRIVALS);
	int64 *numbers = (int64 *) mode->arrivals.data;
	int count = mode->arrivals.len / (int) sizeof(int64);

	check_quota(count, MAX_ITEMS, "items held");
	check_record(arrivals >= count && arrivals <= MAX_IMPORTED_COUNT &&
					 arrivals - count == tally_get(counters, DEPARTURES),
				 record, "items", "be as many as have arrived and not departed");

	qsort(numbers, count, sizeof(int64), compare_arrivals);
	for (int i = 1; i < count; i++)
		check_record(numbers[i - 1] != numbers[i], record, "items", "have different arrivals");
	check_record(count == 0 || numbers[count - 1] <= arrivals, record, "items",
				 "have arrivals among those counted");
}

static ImportedMode *
enter_imported_mode(Import *import, const char *key)
{
	ImportedMode *mode;
	MemoryContext part;

	enter_mode(import->player, key);
	foreach_ptr(ImportedMode, known, import->modes)
	{
		if (strcmp(known->key, key) == 0)
			return known;
	}

	part = MemoryContextSwitchTo(import->memory);
	mode = palloc(sizeof(ImportedMode));
	mode->key = pstrdup(key);
	initStringInfo(&mode->arrivals);
	import->modes = lappend(import->modes, mode);
	MemoryContextSwitchTo(part);
	return mode;
}

static void
import_modes(Import *import, JsonRecord *part)
{
	JsonRecord modes = record_object(part, "modes");
	List *keys = record_keys(&modes, PG_INT32_MAX);

	foreach_ptr(const char, key, keys)
	{
		JsonRecord record = record_object(&modes, key);
		ImportedMode *mode = enter_imported_mode(import, key);

		for (Book book = 0; book < NUM_BOOKS; book++)
		{
			if (book != BOOK_RECORDS)
				import_book(import, &record, book);
		}
		import_items(import->player, mode, &record);
		close_record(&record);
	}
}

/* For after the last part. */
static void
finish_modes(const Import *import)
{
	foreach_ptr(ImportedMode, mode, import->modes)
	{
		JsonRecord record = open_record(NULL, mode->key);
		Player player = *import->player; /* it comes to hold this mode's items */
		List *jobs;

		enter_mode(&player, mode->key);
		check_traits(&player, &record);
		check_arrivals(&player, mode, &record);
		jobs = stored_jobs(player_book(&player, BOOK_PROGRESS));
		foreach_ptr(const Job, job, jobs)
			check_job(&player, job);
		forget_income_rate(&player);
	}
}

static void
import_table(Table *table, const Character *character, JsonRecord *document)
{
	List *rows = record_array(document, table->exported_as, PG_INT32_MAX);

	foreach_ptr(const JsonbValue, element, rows)
	{
		JsonRecord record = open_record(element, psprintf("one of the %s", table->exported_as));
		void *row = palloc0(table->size);

		read_members(&record, table->members, row, character->seq);
		close_record(&record);
		check_record(insert_new_row(table, character->id, NULL, row), &record,
					 table->members[0].name, "be listed once");
	}
}

static void
check_once_seal(const Character *character, JsonRecord *document)
{
	int64 seal = record_optional_int(document, ONCE_SEAL_MEMBER, 1, PG_INT64_MAX);

	if (seal != 0 && seal != seal_of_used_keys(character))
		refuse(REASON_damaged_document,
			   "the document of character \"%s{character_id}\" is damaged" DETAIL
			   "Its once keys are not those that were exported." HINT
			   "Pass what game_rules.export_character() returned, unchanged.",
			   character->id);
}

static GameItem *
read_parcel_item(const Player *player, const JsonbValue *object)
{
	JsonRecord record = open_record(object, "an item of a parcel");
	JsonRecord state = record_object(&record, "state");
	GameItem *item = item_copy(&(GameItem){record_optional_id(&record, "item_id")});

	check_record(read_item_parts(&state, item) & ITEM_KIND, &state, "template", "be given");
	close_record(&record);
	require_item_keys(player, item);
	return item;
}

static void
import_parcel(const Player *player, const JsonbValue *object)
{
	const Ruleset *rules = player->call->rules;
	JsonRecord record = open_record(object, "a parcel");
	List *elements = record_array(&record, "items", MAX_PARCEL_ITEMS);
	List *items = NIL;
	Parcel parcel = {0};

	read_members(&record, parcel_table.members, &parcel, player->character->seq);
	close_record(&record);
	(void) require_row(rules->modes, parcel.mode, "mode");
	foreach_count(part, &parcel.resources)
		(void) require_row(rules->resources, part->key, "resource");
	foreach_count(part, &parcel.price)
		(void) require_row(rules->resources, part->key, "resource");
	foreach_ptr(const JsonbValue, element, elements)
		items = lappend(items, read_parcel_item(player, element));

	fill_parcel(&parcel, items);
	check_record(insert_new_row(&parcel_table, player->id, NULL, &parcel), &record, "seq",
				 "be listed once");
}

static void
import_parcels(const Player *player, JsonRecord *document)
{
	List *parcels = record_array(document, "parcels", PG_INT32_MAX);
	MemoryContext one = import_memory();
	MemoryContext outer = MemoryContextSwitchTo(one);

	foreach_ptr(const JsonbValue, element, parcels)
	{
		import_parcel(player, element);
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(outer);
}

static void
import_part(Import *import, JsonRecord *part)
{
	enter_mode(import->player, NULL);
	import_book(import, part, BOOK_RECORDS);
	import_modes(import, part);
	for (Table *const *table = player_tables; *table != NULL; table++)
	{
		if ((*table)->exported_as != NULL)
			import_table(*table, import->player->character, part);
	}
	import_parcels(import->player, part);
	import_journal(import->journal, part);
}

/* A part that keep_part() has stored, which has to be of the same export as the last. */
static JsonRecord
open_kept_part(const Character *character, int64 number)
{
	Jsonb *kept = read_import_part(character->id, number);
	JsonRecord part = open_record(kept ? json_root(kept) : NULL, "a part of the document");

	if (kept == NULL || record_int(&part, "seq", 0, MAX_IMPORTED_COUNT) != character->seq)
		refuse(REASON_damaged_document,
			   "part %lld{part} of this export of character \"%s{character_id}\" is missing" HINT
			   "Pass all the other parts to game_rules.import_character_part() before the last.",
			   (long long) number, character->id);
	check_header(&part, character->id);
	(void) record_member(&part, "part");
	(void) record_member(&part, "more");
	return part;
}

static void
import_kept_parts(Import *import, int64 last)
{
	MemoryContext one = import_memory();

	MemoryContextSwitchTo(one);
	for (int64 number = 1; number < last; number++)
	{
		JsonRecord part = open_kept_part(import->player->character, number);

		import_part(import, &part);
		close_record(&part);
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(import->memory);
	(void) delete_all_rows(&import_part_table, import->player->id);
}

pg_noreturn static void
refuse_existing(const char *id)
{
	refuse(REASON_character_exists,
		   "character \"%s{character_id}\" already exists" HINT
		   "An import never replaces a character.",
		   id);
}

/* Store any part but the last, until that arrives. */
static void
keep_part(Call *call)
{
	const char *id = arg_id(call, "character_id");
	Jsonb *document = arg_document(call, "document");
	JsonRecord part = open_record(json_root(document), "the document");

	require_initialized(call);
	check_header(&part, id);
	if (read_character(id, WRITING) != NULL)
		refuse_existing(id);
	keep_import_part(id, record_int(&part, "part", 1, PG_INT32_MAX), document);
}
SQL_FUNCTION(keep_part);

/* A character that comes back is no longer erased. */
static void
check_against_erasure(const Call *call, const Character *character)
{
	int64 erased = erased_at_seq(character->id);

	if (erased > character->seq && !optional_flag(call, "no_later_export"))
		refuse(
			REASON_export_outdated,
			"the document of character \"%s{character_id}\" ends at entry %lld{seq}, but the "
			"character was erased at entry %lld{erased_seq}" DETAIL
			"Draws made in between would repeat, and what was traded away would exist twice." HINT
			"Import the latest export. If this is the latest, pass no_later_export => true.",
			character->id, (long long) character->seq, (long long) erased);
	if (erased != NOT_ERASED)
		unmark_erased(character->id);
}

static void
import_document(Call *call)
{
	Player *player = new_player(call, arg_id(call, "character_id"));
	JsonRecord document = open_record(json_root(arg_document(call, "document")), "the document");
	Import import = {player, .memory = CurrentMemoryContext};
	const GameMode *mode;
	Character *character;

	require_initialized(call);
	check_header(&document, player->id);
	if (record_flag(&document, "more"))
		refuse(REASON_invalid_argument,
			   "%s{argument} is only a part of an export" HINT
			   "Pass each part to game_rules.import_character_part().",
			   "document");
	mode = require_row(call->rules->modes, record_text(&document, "mode"), "mode");
	if (!insert_character(player->id, mode->key, (Tally){0}))
		refuse_existing(player->id);

	character = player->character = read_character(player->id, WRITING);
	character->frozen = record_flag(&document, "frozen");
	character->seq = record_int(&document, "seq", 0, MAX_IMPORTED_COUNT);
	character->last_entry_at = record_time(&document, "last_entry_at");
	check_record(character->last_entry_at != DT_NOEND, &document, "last_entry_at", "be a time");

	import.journal = begin_journal_import(character);
	import_kept_parts(&import, record_optional_int(&document, "part", 1, PG_INT32_MAX));
	import_part(&import, &document);
	end_journal_import(import.journal);
	finish_modes(&import);
	check_once_seal(character, &document);
	keep_keys_used(character);
	close_record(&document);
	write_character(character);
	check_against_erasure(call, character);
}

/*
 * A bad time, a key listed twice or a job that cannot be read raises an error, worded anew here.
 * An EXCEPTION block would cost every import a subtransaction that writes.
 */
static void
store_character(Call *call)
{
	MemoryContext caller = CurrentMemoryContext;

	PG_TRY();
	{
		import_document(call);
	}
	PG_CATCH();
	{
		int code = geterrcode();
		const ErrorData *error;
		const char *problem;

		if (code != ERRCODE_UNIQUE_VIOLATION && code != ERRCODE_STATEMENT_TOO_COMPLEX &&
			code != ERRCODE_DATA_CORRUPTED && ERRCODE_TO_CATEGORY(code) != ERRCODE_DATA_EXCEPTION)
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);
		error = CopyErrorData();
		FlushErrorState();
		problem =
			code == ERRCODE_UNIQUE_VIOLATION && error->detail ? error->detail : error->message;
		refuse(REASON_damaged_document,
			   "the document of character \"%s{character_id}\" is damaged" DETAIL "%s" HINT
			   "Pass what game_rules.export_character() returned, unchanged.",
			   arg_id(call, "character_id"),
			   pnstrdup(problem, pg_mbcliplen(problem, (int) strlen(problem), 1000)));
	}
	PG_END_TRY();
}
SQL_FUNCTION(store_character);
