/*
 * unpack.c
 *		The functions through which views read packed columns.
 *
 * They look at nothing but their arguments.  An empty tally or list of properties
 * is stored as NULL, so the functions for those are not strict.
 */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/tuplestore.h"

#include "pg/compat.h"
#include "pg/numbers.h"
#include "pg/version.h"
#include "store/entry.h"
#include "store/item_json.h"
#include "store/pack.h"
#include "store/repairs.h"

PG_FUNCTION_INFO_V1(gr_tally_value);
PG_FUNCTION_INFO_V1(gr_tally_rows);
PG_FUNCTION_INFO_V1(gr_tally_json);
PG_FUNCTION_INFO_V1(gr_bonuses_json);
PG_FUNCTION_INFO_V1(gr_entry_part);

#define SHORT_LIST 20

#define BYTEA_OR_NULL(n) (PG_ARGISNULL(n) ? NULL : PG_GETARG_BYTEA_PP(n))
#define TEXT_OR_NULL(n) (PG_ARGISNULL(n) ? NULL : text_to_cstring(PG_GETARG_TEXT_PP(n)))

/* NULL if the tally lacks the key. */
Datum
gr_tally_value(PG_FUNCTION_ARGS)
{
	Tally tally = tally_from_column(BYTEA_OR_NULL(0));
	const char *key = TEXT_OR_NULL(1);

	foreach_count(count, &tally)
	{
		if (key != NULL && strcmp(count->key, key) == 0)
			PG_RETURN_INT64(count->value);
	}
	PG_RETURN_NULL();
}

Datum
gr_tally_rows(PG_FUNCTION_ARGS)
{
	ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;
	Tally tally = tally_from_column(BYTEA_OR_NULL(0));

	InitMaterializedSRF(fcinfo, 0);
	foreach_count(count, &tally)
	{
		Datum values[] = {CStringGetTextDatum(count->key), Int64GetDatum(count->value)};
		bool nulls[lengthof(values)] = {0};

		tuplestore_putvalues(set->setResult, set->setDesc, values, nulls);
	}
	return (Datum) 0;
}

static Datum
tally_datum(Tally tally)
{
	return JsonbPGetDatum(tally_to_jsonb(&tally));
}

Datum
gr_tally_json(PG_FUNCTION_ARGS)
{
	return tally_datum(tally_from_column(BYTEA_OR_NULL(0)));
}

Datum
gr_bonuses_json(PG_FUNCTION_ARGS)
{
	Bonuses bonuses = bonuses_from_column(BYTEA_OR_NULL(0));

	PG_RETURN_JSONB_P(bonuses_to_jsonb(&bonuses));
}

/* Each of these writes one element of an entry's list, which is an object. */
typedef void (*ElementWriter)(Json *json, const Entry *entry, int index);

static void
json_change(Json *json, const Entry *entry, int index)
{
	const Change *change = list_nth(entry->changes, index);

	json_text(json, "key", change->key);
	json_int(json, "before", change->before);
	json_int(json, "after", change->after);
}

static void
json_item_sides(Json *json, const ItemChange *change, int parts)
{
	json_text(json, "item_id", change->item_id);
	json_item(json, "before", change->before, change->parts & parts);
	json_item(json, "after", change->after, change->parts & parts);
	if (change->expired)
		json_bool(json, "expired", true);
}

static void
json_item_change(Json *json, const Entry *entry, int index)
{
	json_item_sides(json, list_nth(entry->items, index), ITEM_ALL_PARTS & ~ITEM_SERIAL);
}

static void
json_abridged_item_change(Json *json, const Entry *entry, int index)
{
	json_item_sides(json, list_nth(entry->items, index), ITEM_KIND | ITEM_LEVEL);
	json_bool(json, "abridged", true);
}

static void
json_roll(Json *json, const Entry *entry, int index)
{
	const Roll *roll = &entry->rolls.rolls[index];
	char secret[2 * SECRET_TAG_BYTES + 1] = {0};

	(void) hex_encode((const char *) entry->secret_tag, SECRET_TAG_BYTES, secret);
	json_text(json, "secret", secret);
	json_text(json, "subject", roll->subject);
	json_text(json, "purpose", roll->purpose);
	json_int(json, "attempt", roll->attempt);
	json_int(json, "range", roll->range);
	json_int(json, "draw", roll->draw);
	json_numeric(json, "chance", fraction_to_numeric(roll->favourable, roll->range));

	if (roll->kind == ROLL_CHANCE)
		json_bool(json, "success", roll->draw < roll->favourable);
	if (roll->kind == ROLL_CHANCE && roll->value != 0)
		json_int(json, "level", roll->value);
	if (roll->outcome != NULL)
		json_text(json, "picked", roll->outcome);
	if (roll->kind == ROLL_BETWEEN)
		json_int(json, "value", roll->value);
}

/* A short list is quicker without a tree. */
static Jsonb *
short_list(const Entry *entry, int length, ElementWriter write)
{
	Json json = {0};

	json_open_array(&json, NULL);
	for (int i = 0; i < length; i++)
	{
		json_open_object(&json, NULL);
		write(&json, entry, i);
		json_close_object(&json);
	}
	json_close_array(&json);
	return json_finish(&json);
}

/* Returns NULL once the list weighs more than "most". */
static Jsonb *
entry_list(const Entry *entry, int length, ElementWriter write, Size most)
{
	Json json;

	if (length <= SHORT_LIST)
		return short_list(entry, length, write);

	json = json_begin_large();
	json_open_array(&json, NULL);
	for (int i = 0; i < length; i++)
	{
		MemoryContext caller = json_begin_element();

		json_open_object(&json, NULL);
		write(&json, entry, i);
		json_close_object(&json);
		json_end_element(caller);
		if (json_weight(&json) > most)
		{
			free_json_tree(json.tree);
			return NULL;
		}
	}
	json_close_array(&json);
	return json_finish(&json);
}

/* A reset can clear more items than a jsonb value can describe in full. */
static Jsonb *
entry_items(const Entry *entry)
{
	Entry all = {.items = entry_item_changes(entry)};
	int length = list_length(all.items);
	Jsonb *whole = entry_list(&all, length, json_item_change, (Size) MAX_LISTED_ITEM_BYTES);

	return whole ? whole : entry_list(&all, length, json_abridged_item_change, SIZE_MAX);
}

static Datum
entry_part(const Entry *entry, const char *part)
{
	if (strcmp(part, "moved") == 0)
		return tally_datum(entry_moved(entry));
	if (strcmp(part, "paid") == 0)
		return tally_datum(entry->paid);
	if (strcmp(part, "gained") == 0)
		return tally_datum(entry->gained);
	if (strcmp(part, "income") == 0)
		return tally_datum(entry->accrued);
	if (strcmp(part, "expired") == 0)
		return tally_datum(entry_expired(entry));
	if (strcmp(part, "repaid") == 0)
		return tally_datum(entry_repaid(entry));
	if (strcmp(part, "modifiers") == 0)
		return tally_datum(tally_after_prefix(&entry->notes, MODIFIER_NOTE));
	if (strcmp(part, "milestones") == 0)
		return tally_datum(tally_after_prefix(&entry->notes, MILESTONE_NOTE));
	if (strcmp(part, "compensated") == 0)
		return tally_datum(tally_after_prefix(&entry->notes, COMPENSATED_NOTE));
	if (strcmp(part, "minted") == 0)
		return tally_datum(tally_after_prefix(&entry->notes, MINTED_NOTE));
	if (strcmp(part, "burnt") == 0)
		return tally_datum(tally_after_prefix(&entry->notes, BURNT_NOTE));

	if (strcmp(part, "changes") == 0)
		return JsonbPGetDatum(
			entry_list(entry, list_length(entry->changes), json_change, SIZE_MAX));
	if (strcmp(part, "items") == 0)
		return JsonbPGetDatum(entry_items(entry));
	if (strcmp(part, "rolls") == 0)
		return JsonbPGetDatum(entry_list(entry, entry->rolls.count, json_roll, SIZE_MAX));

	check_version(); /* the views of another version ask for other parts */
	elog(ERROR, "a journal entry has no part \"%s\"", part);
}

/*
 * One part at a time, so that a query pays only for the columns that it reads.  Only the
 * result is kept, or a row would hold its unpacked body once for each of them.
 */
Datum
gr_entry_part(PG_FUNCTION_ARGS)
{
	MemoryContext caller;
	MemoryContext scratch;
	Entry entry;
	Datum result;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();

	caller = json_begin_element();
	entry = (Entry){.item_id = TEXT_OR_NULL(2)};
	unpack_entry_body(PG_GETARG_BYTEA_PP(0), &entry);
	result = entry_part(&entry, TEXT_OR_NULL(1));

	scratch = MemoryContextSwitchTo(caller);
	result = datumCopy(result, false, -1);
	MemoryContextDelete(scratch);
	return result;
}

PG_FUNCTION_INFO_V1(gr_entry_refundable);

Datum
gr_entry_refundable(PG_FUNCTION_ARGS)
{
	Entry entry = {.action = TEXT_OR_NULL(0)};

	unpack_entry_body(PG_GETARG_BYTEA_PP(1), &entry);
	PG_RETURN_BOOL(entry_is_refundable(&entry));
}

PG_FUNCTION_INFO_V1(gr_entry_uuid);

/* The item_id or the request_id that a body has in place of that column, or else NULL. */
Datum
gr_entry_uuid(PG_FUNCTION_ARGS)
{
	Entry entry = {0};
	const char *id;

	(void) unpack_entry_ids(PG_GETARG_BYTEA_P_SLICE(0, 0, ENTRY_IDS_BYTES), &entry);
	id = strcmp(text_to_cstring(PG_GETARG_TEXT_PP(1)), "item_id") == 0 ? entry.item_id
																	   : entry.request_id;
	if (id == NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(cstring_to_text(id));
}
