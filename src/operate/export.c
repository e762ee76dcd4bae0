/*
 * export.c
 *		Writing all that is known of a character as one JSON document, or as parts of one.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/pipeline.h"
#include "operate/document.h"
#include "operate/exporter.h"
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

/* A list or a tally that has no limit may be cut. */

static void
write_long_list(Exporter *out, const char *key, List *list, Writer write)
{
	if (list == NIL)
		return;
	open_export_array(out, key);
	foreach_ptr(void, element, list)
	{
		cut_if_full(out);
		write_element(&out->json, write, element);
	}
	close_export_container(out);
}

static void
write_long_tally(Exporter *out, const char *key, const Tally *tally)
{
	open_export_object(out, key);
	foreach_count(count, tally)
	{
		MemoryContext caller = json_begin_element();

		cut_if_full(out);
		json_int(&out->json, count->key, count->value);
		json_end_element(caller);
	}
	close_export_container(out);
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
	if (change->expired)
		json_bool(json, "expired", true);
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

/* What an entry has, and a checkpoint has not. */
static void
write_call(Json *json, const Entry *entry)
{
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
	optional_tally_member(json, "expired", &entry->expired);
	write_rolls_and_result(json, entry);
}

/* What may be cut comes last, so that an import finds all else at the entry's start. */
static void
write_entry(Exporter *out, const Entry *entry, bool is_checkpoint)
{
	MemoryContext caller = json_begin_element();
	Tally notes = tally_copy(&entry->notes);

	cut_if_full(out);
	open_export_object(out, NULL);
	json_int(&out->json, "seq", entry->seq);
	json_text(&out->json, "mode", entry->mode);
	optional_tally_member(&out->json, "gained", &entry->gained);
	if (!is_checkpoint)
		write_call(&out->json, entry);

	tally_set(&notes, WITNESSED, 0);
	if (notes.size > 0)
		write_long_tally(out, "notes", &notes);
	write_long_list(out, "changes", entry->changes, write_change);
	write_long_list(out, "items", entry_item_changes(entry), write_item_change);
	close_export_container(out);
	json_end_element(caller);
}

static void
write_journal(Exporter *out, int64 after_seq)
{
	Walk walk = walk_journal(out->character, after_seq, PG_INT64_MAX);
	const Entry *entry;

	open_export_array(out, "journal");
	while ((entry = next_entry(&walk)) != NULL)
		write_entry(out, entry, false);
	close_export_container(out);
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
write_checkpoints(Exporter *out)
{
	MemoryContext caller = json_begin_element();
	List *checkpoints = choose_checkpoints(out->call, out->character);
	int64 seq = checkpoints != NIL ? ((const Entry *) linitial(checkpoints))->seq : 0;

	list_sort(checkpoints, compare_modes);
	if (checkpoints != NIL)
	{
		open_export_array(out, "checkpoints");
		foreach_ptr(const Entry, checkpoint, checkpoints)
			write_entry(out, checkpoint, true);
		close_export_container(out);
	}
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
write_parcel_item(Json *json, const void *item)
{
	optional_text_member(json, "item_id", ((const GameItem *) item)->id);
	json_item(json, "state", item, ITEM_CARRIED_PARTS);
}

/* A row, with what it holds besides those members. */
static void
write_row(Json *json, const Table *table, const void *row)
{
	MemoryContext caller = json_begin_element();

	json_open_object(json, NULL);
	write_members(json, table->members, row);
	if (table == &item_table)
		json_item(json, "state", row, ITEM_ALL_PARTS);
	else if (table == &parcel_table)
		optional_list_member(json, "items", parcel_items(row), write_parcel_item);
	json_close_object(json);
	json_end_element(caller);
}

static void
write_rows_of(Exporter *out, const char *key, const Table *table, Walk walk)
{
	const void *row = next_in_walk(&walk);

	if (row == NULL)
		return;
	open_export_array(out, key);
	for (; row != NULL; row = next_in_walk(&walk))
	{
		cut_if_full(out);
		write_row(&out->json, table, row);
	}
	close_export_container(out);
}

static void
write_modes(Exporter *out, Character *character)
{
	List *modes = stored_modes(character);

	open_export_object(out, "modes");
	foreach_ptr(const char, mode, modes)
	{
		open_export_object(out, mode);
		for (Book book = 0; book < NUM_BOOKS; book++)
		{
			if (book != BOOK_RECORDS)
				write_long_tally(out, book_names[book], open_book(character, mode, book));
		}
		write_rows_of(out, "items", &item_table, walk_items(character, mode));
		close_export_container(out);
	}
	close_export_container(out);
}

static void
write_character_document(Call *call, Player *player, bool in_parts)
{
	Character *character = player->character;
	Exporter out = begin_export(call, character, in_parts);

	write_long_tally(&out, book_names[BOOK_RECORDS], player_book(player, BOOK_RECORDS));
	for (Table *const *table = player_tables; *table != NULL; table++)
	{
		if ((*table)->exported_as != NULL)
			write_rows_of(&out, (*table)->exported_as, *table, walk_all_rows(*table, character));
	}
	write_rows_of(&out, "parcels", &parcel_table, walk_all_rows(&parcel_table, character));
	write_journal(&out, write_checkpoints(&out));
	write_modes(&out, character);

	/* An import looks for these in the last part. */
	json_text(&out.json, "mode", character->mode);
	json_bool(&out.json, "frozen", character->frozen);
	json_time(&out.json, "last_entry_at", character->last_entry_at);
	optional_int_member(&out.json, ONCE_SEAL_MEMBER, seal_of_used_keys(character));
	end_export(&out);
}

static void
export_character(Call *call, Player *player)
{
	write_character_document(call, player, false);
}
SQL_READ(export_character);

static void
export_character_parts(Call *call, Player *player)
{
	write_character_document(call, player, true);
}
SQL_READ(export_character_parts);
