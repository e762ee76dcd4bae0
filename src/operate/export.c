/*
 * export.c
 *		Writing all that is known of a character as one JSON document.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/pipeline.h"
#include "operate/document.h"
#include "operate/ledger.h"
#include "store/item_json.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/once_keys.h"
#include "store/parcels.h"
#include "store/player_tables.h"

/* In the order of RollKind and ValueKind */
const char *const roll_kind_names[] = {"chance", "pick", "between"};
const char *const value_kind_names[] = {"null", "boolean", "integer", "billionths", "time",
										"text", "bundle",  "json",    "paid"};

/* Each of these leaves out a member that would be empty. */

static void
optional_text_member(Json *json, const char *key, const char *value)
{
	if (value != NULL)
		json_text(json, key, value);
}

static void
optional_int_member(Json *json, const char *key, int64 value)
{
	if (value != 0)
		json_int(json, key, value);
}

static void
optional_tally_member(Json *json, const char *key, const Tally *tally)
{
	if (tally->size > 0)
		json_tally(json, key, tally);
}

typedef void (*Writer)(Json *json, const void *element);

static void
write_element(Json *json, Writer write, const void *element)
{
	MemoryContext caller = json_begin_element();

	json_open_object(json, NULL);
	write(json, element);
	json_close_object(json);
	json_end_element(caller);
}

static void
optional_list_member(Json *json, const char *key, List *list, Writer write)
{
	if (list == NIL)
		return;
	json_open_array(json, key);
	foreach_ptr(void, element, list)
		write_element(json, write, element);
	json_close_array(json);
}

static void
write_change(Json *json, const void *element)
{
	const Change *change = element;

	json_text(json, "book", book_names[change->book]);
	json_text(json, "key", change->key);
	json_int(json, "before", change->before);
	json_int(json, "after", change->after);
}

static void
write_item_change(Json *json, const void *element)
{
	const ItemChange *change = element;

	json_text(json, "item_id", change->item_id);
	json_item(json, "before", change->before, change->parts);
	json_item(json, "after", change->after, change->parts);
}

static void
write_roll(Json *json, const void *element)
{
	const Roll *roll = element;

	json_text(json, "kind", roll_kind_names[roll->kind]);
	json_text(json, "subject", roll->subject);
	json_text(json, "purpose", roll->purpose);
	json_int(json, "attempt", roll->attempt);
	json_int(json, "range", roll->range);
	json_int(json, "draw", roll->draw);
	json_int(json, "favourable", roll->favourable);
	optional_int_member(json, "value", roll->value);
	optional_text_member(json, "picked", roll->outcome);
}

static void
write_value(Json *json, const void *element)
{
	const Value *value = element;

	json_text(json, "type", value_kind_names[value->kind]);
	if (value->kind == VALUE_BOOL)
		json_bool(json, "value", value->as.number != 0);
	else if (value->kind == VALUE_INT || value->kind == VALUE_DECIMAL)
		json_int(json, "value", value->as.number);
	else if (value->kind == VALUE_TIME)
		json_time(json, "value", value->as.number);
	else if (value->kind == VALUE_TEXT)
		json_text(json, "value", value->as.text);
	else if (value->kind == VALUE_BUNDLE)
		json_tally(json, "value", &value->as.bundle);
	else if (value->kind == VALUE_JSON)
		json_text(json, "value", JsonbToCString(NULL, &value->as.json->root, 0));
}

/* All that a checkpoint has, and an entry has too. */
static void
write_checkpoint(Json *json, const void *element)
{
	const Entry *entry = element;
	Tally notes = tally_copy(&entry->notes);

	json_int(json, "seq", entry->seq);
	json_text(json, "mode", entry->mode);
	optional_tally_member(json, "gained", &entry->gained);
	tally_set(&notes, WITNESSED, 0);
	optional_tally_member(json, "notes", &notes);
	optional_list_member(json, "changes", entry->changes, write_change);
	optional_list_member(json, "items", entry->items, write_item_change);
}

static void
write_rolls_and_result(Json *json, const Entry *entry)
{
	char *secret = palloc0(2 * SECRET_TAG_BYTES + 1);
	List *rolls = NIL;
	List *values = NIL;

	for (int i = 0; i < entry->rolls.count; i++)
		rolls = lappend(rolls, &entry->rolls.rolls[i]);
	for (int i = 0; i < entry->result.count; i++)
		values = lappend(values, unconstify(Value *, &entry->result.values[i]));

	(void) hex_encode((const char *) entry->secret_tag, SECRET_TAG_BYTES, secret);
	optional_text_member(json, "secret", rolls != NIL ? secret : NULL);
	optional_list_member(json, "rolls", rolls, write_roll);
	optional_list_member(json, "result", values, write_value);
}

static void
write_entry(Json *json, const void *element)
{
	const Entry *entry = element;

	write_checkpoint(json, entry);
	json_time(json, "recorded_at", entry->recorded_at);
	json_int(json, "rules_version", entry->rules_version);
	json_text(json, "action", entry->action);
	optional_text_member(json, "item_id", entry->item_id);
	optional_text_member(json, "counterparty", entry->counterparty);
	optional_int_member(json, "counterparty_seq", entry->counterparty_seq);
	optional_text_member(json, "reason", entry->reason);
	optional_int_member(json, "reverses", entry->reverses);
	optional_text_member(json, "operator", entry->operator_name);
	optional_text_member(json, "request_id", entry->request_id);

	/* As text, since many tools would round a number of 64 bits. */
	if (entry->request_id != NULL)
		json_text(json, "fingerprint", psprintf("%016llx", (long long) entry->fingerprint));
	if (entry->refundable)
		json_bool(json, "refundable", true);
	optional_tally_member(json, "paid", &entry->paid);
	optional_tally_member(json, "income", &entry->accrued);
	write_rolls_and_result(json, entry);
}

static void
check_export_size(int64 bytes)
{
	if (bytes > (int64) MAX_EXPORT_BYTES)
		refuse(REASON_limit_exceeded,
			   "the exported journal is past the limit of %d{limit} bytes" HINT
			   "Pass max_entries, to have the older entries folded into checkpoints. "
			   "Requests of the last %d days cannot be folded.",
			   MAX_EXPORT_BYTES, RETRY_DAYS);
}

static void
write_journal(Json *json, const Character *character, int64 after_seq)
{
	Walk walk = walk_journal(character, after_seq, PG_INT64_MAX);
	int64 bytes = 0;
	const Entry *entry;

	json_open_array(json, "journal");
	while ((entry = next_entry(&walk)) != NULL)
	{
		Jsonb *alone;

		write_element(json, write_entry, entry);
		alone = JsonbValueToJsonb(json->result);
		bytes += VARSIZE(alone);
		pfree(alone);
		check_export_size(bytes);
	}
	json_close_array(json);
}

static int
compare_modes(const ListCell *a, const ListCell *b)
{
	return strcmp(((const Entry *) lfirst(a))->mode, ((const Entry *) lfirst(b))->mode);
}

/* The stored ones, or with max_entries new ones. */
static List *
choose_checkpoints(const Call *call, const Character *character)
{
	const Ledger *ledger;

	if (!arg_given(call, "max_entries"))
		return read_checkpoints(character);

	ledger = add_up_old_entries(character, character->seq - arg_at_least(call, "max_entries", 0),
								call->now);
	if (ledger->faults != NIL)
		ereport(WARNING,
				errmsg("the folded entries of character \"%s\" do not add up", character->id),
				errhint("game_rules.audit() says what is wrong. The export no longer shows it."));
	return make_checkpoints(ledger);
}

/* Returns the seq of the last entry that they cover. */
static int64
write_checkpoints(Json *json, const Call *call, const Character *character)
{
	MemoryContext caller = json_begin_element();
	List *checkpoints = choose_checkpoints(call, character);
	int64 seq = checkpoints != NIL ? ((const Entry *) linitial(checkpoints))->seq : 0;

	list_sort(checkpoints, compare_modes);
	optional_list_member(json, "checkpoints", checkpoints, write_checkpoint);
	json_end_element(caller);
	return seq;
}

/* Those members that no journal entry records. */
static void
write_members(Json *json, const Member *members, const void *row)
{
	foreach_member(member, members)
	{
		if (member->part == 0 && !(member->optional && is_empty_member(member, row)))
			json_member(json, member, row);
	}
}

static void
write_item(Json *json, const void *item)
{
	write_members(json, item_members, item);
	json_item(json, "state", item, ITEM_ALL_PARTS);
}

static void
write_parcel_item(Json *json, const void *item)
{
	optional_text_member(json, "item_id", ((const GameItem *) item)->id);
	json_item(json, "state", item, ITEM_CARRIED_PARTS);
}

static void
write_parcel(Json *json, const void *parcel)
{
	write_members(json, parcel_table.members, parcel);
	optional_list_member(json, "items", parcel_items(parcel), write_parcel_item);
}

static void
write_table(Json *json, Table *table, const Character *character)
{
	List *rows = read_all_rows(table, character);

	if (rows == NIL)
		return;
	json_open_array(json, table->exported_as);
	foreach_ptr(const void, row, rows)
	{
		json_open_object(json, NULL);
		write_members(json, table->members, row);
		json_close_object(json);
	}
	json_close_array(json);
}

static void
write_mode(Json *json, Character *character, const char *mode)
{
	Walk walk = walk_items(character, mode);
	const GameItem *item = next_item(&walk);

	json_open_object(json, mode);
	for (Book book = 0; book < NUM_BOOKS; book++)
	{
		if (book != BOOK_RECORDS)
			json_tally(json, book_names[book], open_book(character, mode, book));
	}
	if (item != NULL)
	{
		json_open_array(json, "items");
		for (; item != NULL; item = next_item(&walk))
			write_element(json, write_item, item);
		json_close_array(json);
	}
	json_close_object(json);
}

static void
write_modes(Json *json, Character *character)
{
	List *modes = stored_modes(character);

	json_open_object(json, "modes");
	foreach_ptr(const char, mode, modes)
		write_mode(json, character, mode);
	json_close_object(json);
}

static void
export_character(Call *call, Player *player)
{
	Character *character = player->character;
	Json json = json_begin_large();
	Row row = {0};

	json_open_object(&json, NULL);
	json_int(&json, "format", CHARACTER_FORMAT);
	json_text(&json, "character_id", character->id);
	json_text(&json, "mode", character->mode);
	json_bool(&json, "frozen", character->frozen);
	json_int(&json, "seq", character->seq);
	json_time(&json, "last_entry_at", character->last_entry_at);
	json_tally(&json, book_names[BOOK_RECORDS], player_book(player, BOOK_RECORDS));
	for (Table *const *table = player_tables; *table != NULL; table++)
	{
		if ((*table)->exported_as != NULL)
			write_table(&json, *table, character);
	}
	optional_int_member(&json, ONCE_SEAL_MEMBER, seal_of_used_keys(character));
	optional_list_member(&json, "parcels", read_all_rows(&parcel_table, character), write_parcel);
	write_journal(&json, character, write_checkpoints(&json, call, character));
	write_modes(&json, character);
	json_close_object(&json);

	put_json(&row, json_finish(&json));
	return_row(call, &row);
}
SQL_READ(export_character);
