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
#include "engine/player.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "engine/sql_call.h"
#include "operate/document.h"
#include "rules/attributes.h"
#include "store/erased.h"
#include "store/feed.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/once_keys.h"
#include "store/parcels.h"
#include "store/player_tables.h"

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
import_book(Player *player, JsonRecord *record, Book book)
{
	Tally read = record_tally(record, book_names[book], book == BOOK_TRAITS ? PG_INT64_MIN : 0,
							  book == BOOK_DRAWS ? MAX_IMPORTED_COUNT : PG_INT64_MAX);
	Tally *tally = player_book(player, book);

	foreach_count(count, &read)
	{
		if (book == BOOK_WALLET)
			(void) require_row(player->call->rules->resources, count->key, "resource");
		write_in_book(tally, book, count->key, count->value);
	}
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
import_item(const Player *player, const JsonbValue *object, int64 arrivals)
{
	JsonRecord record = open_record(object, "an item");
	GameItem item = {record_id(&record, "item_id")};
	JsonRecord state = record_object(&record, "state");

	record.name = state.name = psprintf("item \"%s\"", item.id);
	check_record(read_item_parts(&state, &item) & ITEM_KIND, &state, "template", "be given");
	read_members(&record, item_members, &item, player->character->seq);
	check_record(item.arrival <= arrivals, &record, "arrival", "be among those counted");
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

/* An arrival number is the subject of an item's draws, so none may be given out again. */
static void
import_items(const Player *player, JsonRecord *record)
{
	List *items = record_array(record, "items", MAX_ITEMS);
	const Tally *counters = player_book(player, BOOK_COUNTERS);
	int64 arrivals = tally_get(counters, ARRIVALS);
	int count = list_length(items);
	int64 *numbers = palloc(count * sizeof(int64));
	MemoryContext one = import_memory();

	check_record(arrivals >= count && arrivals <= MAX_IMPORTED_COUNT &&
					 arrivals - count == tally_get(counters, DEPARTURES),
				 record, "items", "be as many as have arrived and not departed");
	for (int i = 0; i < count; i++)
	{
		MemoryContext outer = MemoryContextSwitchTo(one);

		numbers[i] = import_item(player, list_nth(items, i), arrivals);
		MemoryContextSwitchTo(outer);
		MemoryContextReset(one);
	}

	qsort(numbers, count, sizeof(int64), compare_arrivals);
	for (int i = 1; i < count; i++)
		check_record(numbers[i - 1] != numbers[i], record, "items", "have different arrivals");
}

static void
import_modes(Player *player, JsonRecord *document)
{
	JsonRecord modes = record_object(document, "modes");
	List *keys = record_keys(&modes, MAX_RECORD_KEYS);

	foreach_ptr(const char, key, keys)
	{
		JsonRecord record = record_object(&modes, key);

		enter_mode(player, key);
		for (Book book = 0; book < NUM_BOOKS; book++)
		{
			if (book != BOOK_RECORDS)
				import_book(player, &record, book);
		}
		check_traits(player, &record);
		import_items(player, &record);
		close_record(&record);
		forget_income_rate(player);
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
	List *parcels = record_array(document, "parcels", MAX_RECORD_KEYS);
	MemoryContext one = import_memory();
	MemoryContext outer = MemoryContextSwitchTo(one);

	foreach_ptr(const JsonbValue, element, parcels)
	{
		import_parcel(player, element);
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(outer);
}

/* Returns the seq that they stand at. */
static int64
import_checkpoints(const Character *character, JsonRecord *document)
{
	List *checkpoints = record_array(document, "checkpoints", MAX_RECORD_KEYS);
	int64 seq = 0;

	foreach_ptr(const JsonbValue, element, checkpoints)
	{
		MemoryContext outer = MemoryContextSwitchTo(import_memory());
		Entry *checkpoint = read_checkpoint_record(element);

		check_record(seq == 0 || seq == checkpoint->seq, document, "checkpoints", "share one seq");
		seq = checkpoint->seq;
		restore_entry(&checkpoint_table, character, checkpoint);
		MemoryContextDelete(MemoryContextSwitchTo(outer));
	}
	return seq;
}

static void
import_journal(const Character *character, JsonRecord *document)
{
	List *entries = record_array(document, "journal", PG_INT32_MAX);
	int64 seq = import_checkpoints(character, document);
	TimestampTz time = DT_NOBEGIN;
	MemoryContext one = import_memory();
	MemoryContext outer = MemoryContextSwitchTo(one);

	foreach_ptr(const JsonbValue, element, entries)
	{
		Entry *entry = read_entry_record(element);

		check_record(entry->seq == ++seq, document, "journal", "count up without gaps");
		check_record(entry->recorded_at >= time && entry->recorded_at != DT_NOBEGIN &&
						 entry->recorded_at <= character->last_entry_at,
					 document, "journal", "be in order of time, up to last_entry_at");
		time = entry->recorded_at;
		restore_entry(&journal_table, character, entry);
		feed_old_entry(character->id, entry->seq);
		MemoryContextReset(one);
	}
	MemoryContextSwitchTo(outer);
}

/* A character that comes back is no longer erased. */
static void
check_against_erasure(const Call *call, const Character *character)
{
	int64 erased = erased_at_seq(character->id);

	if (erased > character->seq && !optional_flag(call, "no_later_export"))
		refuse(REASON_export_outdated,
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
	const GameMode *mode;
	Character *character;

	require_initialized(call);
	check_header(&document, player->id);
	mode = require_row(call->rules->modes, record_text(&document, "mode"), "mode");
	if (!insert_character(player->id, mode->key, (Tally){0}))
		refuse(REASON_character_exists,
			   "character \"%s{character_id}\" already exists" HINT
			   "An import never replaces a character.",
			   player->id);

	character = player->character = read_character(player->id, WRITING);
	character->frozen = record_flag(&document, "frozen");
	character->seq = record_int(&document, "seq", 0, MAX_IMPORTED_COUNT);
	character->last_entry_at = record_time(&document, "last_entry_at");
	check_record(character->last_entry_at != DT_NOEND, &document, "last_entry_at", "be a time");

	enter_mode(player, NULL);
	import_book(player, &document, BOOK_RECORDS);
	import_modes(player, &document);
	for (Table *const *table = player_tables; *table != NULL; table++)
	{
		if ((*table)->exported_as != NULL)
			import_table(*table, character, &document);
	}
	check_once_seal(character, &document);
	keep_keys_used(character);
	import_parcels(player, &document);
	import_journal(character, &document);
	close_record(&document);
	write_character(character);
	check_against_erasure(call, character);
}

/*
 * A bad time or a key listed twice is refused by PostgreSQL, and worded anew here.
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
			ERRCODE_TO_CATEGORY(code) != ERRCODE_DATA_EXCEPTION)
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
