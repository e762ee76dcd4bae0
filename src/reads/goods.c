/*
 * goods.c
 *		What the views of items and parcels work out from their rows.
 *
 * Anyone may call these, so they read no player's rows.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "engine/exchange.h"
#include "engine/parcel_deadlines.h"
#include "engine/sql_call.h"
#include "rules/attributes.h"
#include "store/item_json.h"
#include "store/pack.h"

PG_FUNCTION_INFO_V1(gr_template_end);
PG_FUNCTION_INFO_V1(gr_parcel_deadline);
PG_FUNCTION_INFO_V1(gr_parcel_is_returned);
PG_FUNCTION_INFO_V1(gr_resources_left);
PG_FUNCTION_INFO_V1(gr_items_left);

#define BYTEA_OR_NULL(n) (PG_ARGISNULL(n) ? NULL : PG_GETARG_BYTEA_P(n))

static void
json_parcel_item(Json *json, const Ruleset *rules, const GameItem *item)
{
	const ItemTemplate *kind =
		require_row(rules->item_templates, item->template_key, "item template");
	Tally attributes = item_attributes(rules, kind, item);
	TimestampTz deadline = item_deadline(rules, item);

	json_open_object(json, NULL);
	json_text(json, "item_id", item->id);
	json_text(json, "display_name", item_display_name(kind, item));
	json_tally(json, "attributes", &attributes);
	foreach_member(member, item_members)
	{
		if (member->part & ITEM_CARRIED_PARTS & ~(ITEM_ATTRIBUTES | ITEM_SERIAL | ITEM_DEADLINE))
			json_member(json, member, item);
	}
	if (deadline != DT_NOEND)
		json_time(json, "expires_at", deadline);
	if (item->lasts_seconds > 0 && item->expires_at == 0)
		json_int(json, "lasts_seconds", item->lasts_seconds);
	json_close_object(json);
}

static const bytea *
optional_bytes(const Call *call, const char *name)
{
	return arg_given(call, name) ? DatumGetByteaP(arg_datum(call, name, BYTEAOID)) : NULL;
}

static void
parcel_goods(Call *call)
{
	Tally resources = tally_from_column(optional_bytes(call, "resources"));
	List *items = parcel_items(&(Parcel){.items = optional_bytes(call, "items")});
	Json json = {0};
	Row row = {0};

	require_initialized(call);
	json_open_object(&json, NULL);
	foreach_count(count, &resources)
		json_int(&json, count->key, count->value);
	if (items != NIL)
	{
		json_open_array(&json, TRADE_ITEMS_KEY);
		foreach_ptr(GameItem, item, items)
		{
			if (optional_flag(call, "binds"))
				bind_on_receipt(call->rules, item);
			json_parcel_item(&json, call->rules, item);
		}
		json_close_array(&json);
	}
	json_close_object(&json);
	put_json(&row, json_finish(&json));
	return_row(call, &row);
}
SQL_FUNCTION(parcel_goods);

Datum
gr_template_end(PG_FUNCTION_ARGS)
{
	PG_RETURN_TIMESTAMPTZ(template_end(current_rules(), text_to_cstring(PG_GETARG_TEXT_PP(0))));
}

/* The first three arguments are these columns. */
static Parcel
packed_parcel(FunctionCallInfo fcinfo)
{
	return (Parcel){.resources = tally_from_column(BYTEA_OR_NULL(0)),
					.items = BYTEA_OR_NULL(1),
					.price = tally_from_column(BYTEA_OR_NULL(2))};
}

Datum
gr_parcel_deadline(PG_FUNCTION_ARGS)
{
	Parcel parcel = packed_parcel(fcinfo);

	PG_RETURN_TIMESTAMPTZ(parcel_deadline(current_rules(), &parcel));
}

/* The last argument is the time. */
static const Parcel *
parcel_then(FunctionCallInfo fcinfo, const Parcel *stored)
{
	Call call = {.now = PG_GETARG_TIMESTAMPTZ(PG_NARGS() - 1), .rules = current_rules()};

	return parcel_now(&call, stored);
}

Datum
gr_parcel_is_returned(PG_FUNCTION_ARGS)
{
	Parcel stored = packed_parcel(fcinfo);
	const Parcel *parcel;

	if (PG_ARGISNULL(3) || PG_ARGISNULL(4))
		PG_RETURN_NULL();
	stored.kind = text_to_cstring(PG_GETARG_TEXT_PP(3));
	stored.expires_at = DT_NOEND;
	parcel = parcel_then(fcinfo, &stored);
	if (parcel == NULL || (is_parcel(parcel, PARCEL_GIFT) && parcel->expires_at != DT_NOEND))
		PG_RETURN_NULL();
	PG_RETURN_BOOL(!is_parcel(parcel, stored.kind));
}

Datum
gr_resources_left(PG_FUNCTION_ARGS)
{
	Parcel stored = {.kind = PARCEL_MAIL, .resources = tally_from_column(PG_GETARG_BYTEA_P(0))};
	const Parcel *parcel = parcel_then(fcinfo, &stored);

	if (parcel == NULL)
		PG_RETURN_NULL();
	PG_RETURN_BYTEA_P(tally_to_column(&parcel->resources));
}

Datum
gr_items_left(PG_FUNCTION_ARGS)
{
	Parcel stored = {.kind = PARCEL_MAIL, .items = PG_GETARG_BYTEA_P(0)};
	const Parcel *parcel = parcel_then(fcinfo, &stored);

	if (parcel == NULL)
		PG_RETURN_NULL();
	PG_RETURN_BYTEA_P(parcel->items);
}
