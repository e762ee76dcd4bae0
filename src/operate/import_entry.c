/*
 * import_entry.c
 *		Reading the journal entries of an exported character.
 *
 * Whatever is accepted here must pack, and unpack again.  Keys are not looked up
 * in the rules: the journal tells of another game's past.
 */
#include "postgres.h"

#include "port/pg_bswap.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "operate/document.h"
#include "pg/json.h"

/* For what is needed only while one part of a document is read. */
MemoryContext
import_memory(void)
{
	return AllocSetContextCreate(CurrentMemoryContext, "game_rules import", ALLOCSET_DEFAULT_SIZES);
}

/* The position of the member's text among the names. */
static int
record_choice(JsonRecord *record, const char *key, const char *const *names, int count)
{
	const char *text = record_text(record, key);
	int choice = 0;

	while (choice < count && strcmp(names[choice], text) != 0)
		choice++;
	check_record(choice < count, record, key, "be one that this version knows");
	return choice;
}

static void
record_hex(JsonRecord *record, const char *key, void *bytes, size_t count)
{
	const char *text = record_text(record, key);

	check_record(strlen(text) == 2 * count && strspn(text, "0123456789abcdef") == 2 * count, record,
				 key, psprintf("be %zu hexadecimal digits", 2 * count));
	(void) hex_decode(text, 2 * count, bytes);
}

/* One side of an item's change, or NULL.  Its parts are added to the change's. */
static GameItem *
read_item_side(JsonRecord *record, const char *key, ItemChange *change)
{
	JsonRecord side = record_object(record, key);
	GameItem *item;

	if (side.object == NULL)
		return NULL;
	item = palloc0(sizeof(GameItem));
	item->id = change->item_id;
	change->parts |= read_item_parts(&side, item);
	return item;
}

static ItemChange *
read_item_change(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "a change of an item");
	ItemChange *change = palloc0(sizeof(ItemChange));

	change->item_id = record_id(&record, "item_id");
	change->before = read_item_side(&record, "before", change);
	change->after = read_item_side(&record, "after", change);
	check_record(((change->parts & ITEM_KIND) != 0) == !(change->before && change->after), &record,
				 "template", "be given where an item arrives or leaves, and only there");
	change->expired = record_flag(&record, "expired");
	check_record(!change->expired || change->after == NULL, &record, "expired",
				 "be given only where an item leaves");
	close_record(&record);
	return change;
}

static Change *
read_change(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "a change");
	Change *change = palloc(sizeof(Change));

	change->book = (Book) record_choice(&record, "book", book_names, NUM_BOOKS);
	check_record(change->book != BOOK_WALLET, &record, "book", "not be the wallet");
	change->key = record_key(&record, "key");
	change->before = record_int(&record, "before", PG_INT64_MIN, PG_INT64_MAX);
	change->after = record_int(&record, "after", PG_INT64_MIN, PG_INT64_MAX);
	close_record(&record);
	return change;
}

static Roll
read_roll(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "a roll");
	Roll roll = {(RollKind) record_choice(&record, "kind", roll_kind_names, ROLL_BETWEEN + 1)};

	roll.subject = record_key(&record, "subject");
	roll.purpose = record_key(&record, "purpose");
	roll.attempt = record_int(&record, "attempt", 1, PG_INT64_MAX);
	roll.range = record_int(&record, "range", 1, PG_INT64_MAX);
	roll.draw = record_int(&record, "draw", 0, roll.range - 1);
	roll.favourable = record_int(&record, "favourable", 0, roll.range);
	if (roll.kind == ROLL_PICK ||
		(roll.kind == ROLL_CHANCE && record_member(&record, "picked") != NULL))
		roll.outcome = record_key(&record, "picked");
	else if (roll.kind == ROLL_BETWEEN)
		roll.value = record_optional_int(&record, "value", PG_INT64_MIN, PG_INT64_MAX);
	else
		roll.value = record_optional_int(&record, "value", 0, MAX_ENHANCEMENT_LEVEL);
	close_record(&record);
	return roll;
}

static Value
read_value(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "a value of a result");
	Value value = {(ValueKind) record_choice(&record, "type", value_kind_names, VALUE_PAID + 1)};

	if (value.kind == VALUE_BOOL)
		value.as.number = record_flag(&record, "value");
	else if (value.kind == VALUE_INT || value.kind == VALUE_DECIMAL)
		value.as.number = record_int(&record, "value", PG_INT64_MIN, PG_INT64_MAX);
	else if (value.kind == VALUE_TIME)
		value.as.number = record_time(&record, "value");
	else if (value.kind == VALUE_TEXT)
		value.as.text = record_text(&record, "value");
	else if (value.kind == VALUE_BUNDLE)
		value.as.bundle = record_tally(&record, "value", PG_INT64_MIN, PG_INT64_MAX);
	else if (value.kind == VALUE_JSON)
		value.as.json = text_to_jsonb(record_text(&record, "value"));
	close_record(&record);
	return value;
}

/*
 * Add a change of a number, or of an item, to the entry.  Reading one leaves much
 * behind, and a checkpoint may have 100,000, so only its packed form is carried over.
 */
static void
add_movement(Entry *entry, const JsonbValue *object, bool of_item)
{
	MemoryContext outer = MemoryContextSwitchTo(import_memory());
	Entry part = {0};
	const bytea *body;
	MemoryContext reading;

	if (of_item)
	{
		ItemChange *change = read_item_change(object);

		*(change->expired ? &part.expired_items : &part.items) = list_make1(change);
	}
	else
		part.changes = list_make1(read_change(object));
	body = pack_entry_body(&part);

	reading = MemoryContextSwitchTo(outer);
	unpack_entry_body(memcpy(palloc(VARSIZE(body)), body, VARSIZE(body)), entry);
	MemoryContextDelete(reading);
}

/* The members at which an export can cut an entry in two. */
static void
add_long_members(JsonRecord *record, Entry *entry)
{
	Tally notes = record_tally(record, "notes", PG_INT64_MIN, PG_INT64_MAX);
	List *changes = record_array(record, "changes", PG_INT32_MAX);
	List *items = record_array(record, "items", PG_INT32_MAX);

	foreach_count(note, &notes)
		tally_put(&entry->notes, note->key, note->value);
	foreach_ptr(const JsonbValue, element, changes)
		add_movement(entry, element, false);
	foreach_ptr(const JsonbValue, element, items)
		add_movement(entry, element, true);
}

/* If the object is the rest of this entry or checkpoint, add it and return true. */
bool
read_continuation(const JsonbValue *object, Entry *entry)
{
	JsonRecord record = open_record(object, "entry");

	if (!record_flag(&record, "continued"))
		return false;
	add_long_members(&record, entry);
	close_record(&record);
	return true;
}

/* All that a checkpoint has, and an entry has too. */
static Entry *
read_movements(JsonRecord *record)
{
	Entry *entry = palloc0(sizeof(Entry));

	entry->seq = record_int(record, "seq", 1, MAX_IMPORTED_COUNT);
	record->name = psprintf("%s " INT64_FORMAT, record->name, entry->seq);
	entry->mode = record_key(record, "mode");
	entry->gained = record_tally(record, "gained", 0, PG_INT64_MAX);
	add_long_members(record, entry);
	return entry;
}

Entry *
read_checkpoint_record(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "checkpoint");
	Entry *checkpoint = read_movements(&record);

	close_record(&record);
	return checkpoint;
}

static void
read_request_members(JsonRecord *record, Entry *entry)
{
	List *values = record_array(record, "result", MAX_ROW_VALUES);
	uint64 fingerprint;

	record_hex(record, "fingerprint", &fingerprint, sizeof(fingerprint));
	entry->fingerprint = (int64) pg_ntoh64(fingerprint);
	foreach_ptr(const JsonbValue, element, values)
		put_value(&entry->result, read_value(element));
}

static void
read_roll_members(JsonRecord *record, Entry *entry)
{
	List *rolls = record_array(record, "rolls", PG_INT32_MAX);

	if (rolls != NIL)
		record_hex(record, "secret", entry->secret_tag, SECRET_TAG_BYTES);
	foreach_ptr(const JsonbValue, element, rolls)
	{
		Roll roll = read_roll(element);

		log_roll(&entry->rolls, &roll);
	}
}

Entry *
read_entry_record(const JsonbValue *object)
{
	JsonRecord record = open_record(object, "entry");
	Entry *entry = read_movements(&record);

	entry->recorded_at = record_time(&record, "recorded_at");
	entry->rules_version = (int32) record_int(&record, "rules_version", 1, PG_INT32_MAX);
	entry->action = record_key(&record, "action");
	entry->item_id = record_optional_id(&record, "item_id");
	entry->counterparty = record_optional_id(&record, "counterparty");
	entry->counterparty_seq = record_optional_int(&record, "counterparty_seq", 1, PG_INT64_MAX);
	entry->reverses = record_optional_int(&record, "reverses", 1, entry->seq - 1);
	entry->operator_name = record_optional_id(&record, "operator");
	entry->reason = check_reason(record_optional_text(&record, "reason"));

	entry->refundable = record_flag(&record, "refundable");
	entry->paid = record_tally(&record, "paid", 0, PG_INT64_MAX);
	entry->accrued = record_tally(&record, "income", 0, PG_INT64_MAX);
	entry->expired = record_tally(&record, "expired", 0, PG_INT64_MAX);
	read_roll_members(&record, entry);
	entry->request_id = record_optional_id(&record, "request_id");
	if (entry->request_id != NULL)
		read_request_members(&record, entry);
	close_record(&record);
	return entry;
}
