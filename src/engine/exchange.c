/*
 * exchange.c
 *		Goods that pass from one character to another.
 *
 * All of them leave through hand_over(), which alone says what may change hands.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/deadlines.h"
#include "engine/exchange.h"
#include "engine/player_items.h"
#include "engine/switches.h"
#include "pg/jsonb_walk.h"

static OfferedItem *
read_offered_item(const JsonbValue *element)
{
	OfferedItem *offered = palloc0(sizeof(OfferedItem));
	JsonRecord record;

	if (element->type == jbvString)
	{
		offered->item_id = check_id(copy_json_string(element), "item_id");
		return offered;
	}

	/* A null seq would drop a check that the caller has asked for. */
	record = open_record(element, "an item that is not a bare id");
	record.name = "an item";
	record.refuses_nulls = true;
	offered->item_id = record_id(&record, "item_id");
	offered->new_item_id = record_optional_id(&record, "new_item_id");
	offered->seq = record_member(&record, "seq") ? record_amount(&record, "seq", "seq", 1) : 0;
	offered->unlock = record_flag(&record, "unlock");
	close_record(&record);
	return offered;
}

static List *
read_offered_items(JsonRecord *side)
{
	List *elements = record_array(side, TRADE_ITEMS_KEY, MAX_BATCH);
	List *items = NIL;
	Tally seen = {0};

	foreach_ptr(const JsonbValue, element, elements)
	{
		OfferedItem *offered = read_offered_item(element);

		if (tally_get(&seen, offered->item_id) != 0)
			refuse(REASON_named_twice,
				   "item \"%s{item_id}\" is listed twice" HINT "List each item once.",
				   offered->item_id);
		tally_put(&seen, offered->item_id, 1);
		items = lappend(items, offered);
	}
	return items;
}

Side
arg_side(const Call *call, const char *name)
{
	JsonRecord record = arg_record(call, name);
	Side side = {read_bundle(call->rules, &record, TRADE_ITEMS_KEY)};

	record.refuses_nulls = true;
	side.items = read_offered_items(&record);
	return side;
}

/* The resources exist.  NULL if all of them are tradeable. */
static const char *
first_untradeable(const Ruleset *rules, const Tally *resources)
{
	foreach_count(count, resources)
	{
		if (!find_row(rules->resources, count->key)->tradeable)
			return count->key;
	}
	return NULL;
}

/* Refuse unless these resources, which exist, may pass to another character now. */
void
check_tradeable(const Call *call, const Tally *resources)
{
	const char *untradeable;

	check_effects(call, EFFECT_IF(MOVE_RESOURCES, resources->size > 0));
	untradeable = first_untradeable(call->rules, resources);
	if (untradeable != NULL)
		refuse(REASON_not_tradeable,
			   "resource \"%s{resource}\" is not tradeable" HINT
			   "It can be spent, but not given to another character.",
			   untradeable);
}

bool
is_tradeable(const Ruleset *rules, const Tally *resources)
{
	return first_untradeable(rules, resources) == NULL;
}

bool
is_store(const Player *player)
{
	return book_number(player, BOOK_RECORDS, STORE_RECORD) != 0;
}

/* The same for a price, when it is asked and when it is paid.  Any price makes a trade. */
void
check_price(const Call *call, const Tally *price)
{
	check_effects(call, EFFECT_IF(TRADE, price->size > 0));
	check_tradeable(call, price);
	check_not_ended(call, price);
}

static void
check_not_bound(const GameItem *item)
{
	if (item->bound)
		refuse(REASON_item_bound,
			   "item \"%s{item_id}\" is bound to its owner" HINT
			   "It can be sold or destroyed, but not given to another character.",
			   item->id);
}

void
hand_over(Player *giver, const Side *side)
{
	check_effects(giver->call, EFFECT_IF(MOVE_ITEMS, side->items != NIL));
	check_tradeable(giver->call, &side->resources);
	foreach_ptr(OfferedItem, offered, side->items)
	{
		GameItem *item = require_item(giver, offered->item_id);

		if (offered->seq != 0 && offered->seq != item->seq)
			refuse(REASON_not_as_expected,
				   "item \"%s{item_id}\" last changed at seq %lld{actual}, not the expected "
				   "%lld{expected}" HINT "Show both players the item as it is now, and ask again.",
				   item->id, (long long) item->seq, (long long) offered->seq);

		/* No player can put a bound item into a store, so one that is there has no owner yet. */
		if (!is_store(giver))
			check_not_bound(item);
		if (!offered->unlock)
			check_not_locked(item);
		number_item(giver, item);
		remove_item(giver, item);
		offered->item = item;
	}
	take(giver, &side->resources);
}

void
bind_on_receipt(const Ruleset *rules, GameItem *item)
{
	item->bound |= require_row(rules->item_templates, item->template_key, "item template")->binds ==
				   BINDS_ON_RECEIPT;
}

/* The items have changed hands, and are now the receiver's. */
void
bind_for(const Player *receiver, const List *items)
{
	if (is_store(receiver))
		return;
	foreach_ptr(GameItem, item, items)
		bind_on_receipt(receiver->call->rules, item);
}

void
accept_side(Player *receiver, const Side *side)
{
	List *received = NIL;

	foreach_ptr(const OfferedItem, offered, side->items)
		received = lappend(
			received,
			receive_item(receiver, offered->new_item_id ? offered->new_item_id : offered->item_id,
						 offered->item));
	bind_for(receiver, received);
	gain(receiver, &side->resources);
}
