/*
 * item_edit.c
 *		Changing one item's attributes and data, as JSON describes it.
 */
#include "postgres.h"

#include "utils/fmgrprotos.h"

#include "engine/item_edit.h"
#include "engine/player_items.h"
#include "pg/encoding.h"
#include "rules/attributes.h"

/* Whole numbers of either sign, by attributes that exist.  A null counts as missing. */
Tally
record_attributes(const Ruleset *rules, JsonRecord *record, const char *key)
{
	JsonRecord numbers = record_object(record, key);
	List *keys = record_keys(&numbers, MAX_BUNDLE_KINDS);
	Tally values = {0};

	foreach_ptr(const char, name, keys)
	{
		const Attribute *attribute = find_attribute(rules, name);

		if (attribute == NULL)
			refuse_unknown_key(name, "attribute");
		else if (record_member(&numbers, attribute->key) != NULL)
			tally_put(&values, attribute->key,
					  record_amount(&numbers, attribute->key, attribute->key, -PG_INT64_MAX));
	}
	return values;
}

/* A number as short as 1e99999 is written out in full, so measure before writing the whole. */
static void
check_not_far_too_long(JsonbContainer *object)
{
	JsonbIterator *iterator = JsonbIteratorInit(object);
	JsonbValue value;
	int64 least = 0;

	while (JsonbIteratorNext(&iterator, &value, false) != WJB_DONE)
	{
		if (value.type == jbvNumeric)
			least += (int64) strlen(DatumGetCString(
				DirectFunctionCall1(numeric_out, NumericGetDatum(value.val.numeric))));
		else
			least++;
		if (least > MAX_ITEM_DATA_BYTES)
			refuse(REASON_limit_exceeded,
				   "an item's data is past the limit of %d{limit} bytes" HINT
				   "Keep larger things in a table of your own.",
				   MAX_ITEM_DATA_BYTES);
		value.type = jbvNull; /* the end of a container leaves it as it was */
	}
}

/* As an item keeps it: NULL if it is missing or empty. */
const char *
record_item_data(JsonRecord *record, const char *key)
{
	const JsonbValue *object = record_object(record, key).object;
	const char *text;

	if (object == NULL || JsonContainerSize(object->val.binary.data) == 0)
		return NULL;
	check_not_far_too_long(object->val.binary.data);
	text = JsonbToCString(NULL, object->val.binary.data, 0);
	check_quota((int64) strlen(to_utf8(text)), MAX_ITEM_DATA_BYTES, "bytes in an item's data");
	return text;
}

/* The value is within the attribute's bounds. */
void
set_attribute(const Player *player, GameItem *item, const char *key, int64 value)
{
	if (!item_set_attribute(player->call->rules, item_template(player, item), item, key, value))
		refuse(REASON_out_of_range,
			   "%s{attribute} of item \"%s{item_id}\" is out of range" HINT
			   "An item differs from others of its kind by at most %lld.",
			   key, item->id, (long long) MAX_ATTRIBUTE_CHANGE);
}

ItemEdit
read_item_edit(const Ruleset *rules, JsonRecord *step)
{
	ItemEdit edit = {record_attributes(rules, step, "add")};

	edit.strict = record_flag(step, "strict");
	edit.sets_data = record_member(step, "data") != NULL;
	edit.data = record_item_data(step, "data");
	check_shape(edit.add.size > 0 || edit.sets_data, step->name,
				"an object that has \"add\" or \"data\"");
	return edit;
}

void
edit_item(Player *player, GameItem *item, const ItemEdit *edit)
{
	const Ruleset *rules = player->call->rules;
	Tally values = item_attributes(rules, item_template(player, item), item);

	check_not_locked(item);
	foreach_count(add, &edit->add)
	{
		int64 before = tally_get(&values, add->key);
		int64 wanted = saturating_add(before, add->value);
		int64 after = clamp_attribute(find_attribute(rules, add->key), wanted);

		if (after != wanted && edit->strict)
			raise_refusal(with_text(
				make_refusal(REASON_attribute_at_bound,
							 "item \"%s{item_id}\" has %lld{actual} %s, which cannot change by "
							 "%lld{change}" HINT "It cannot go past %lld{bound}.",
							 item->id, (long long) before, key_after_amount(add->key),
							 (long long) add->value, (long long) after),
				"attribute", add->key));
		if (add->value != 0 && after != before)
			set_attribute(player, item, add->key, after);
	}
	if (edit->sets_data)
		item->data = edit->data;
}
