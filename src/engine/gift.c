/*
 * gift.c
 *		Resources and new items that a caller gives, as JSON describes them.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/gift.h"
#include "engine/item_spec.h"

static ItemSpec *
read_gift_item(const Ruleset *rules, const JsonbValue *element)
{
	JsonRecord record = open_record(element, "an item of the gift");
	ItemSpec *spec = palloc(sizeof(ItemSpec));

	*spec = read_item_spec(rules, &record);
	close_record(&record);
	check_spec_grantable(rules, spec);
	return spec;
}

Gift
read_gift(const Ruleset *rules, JsonRecord record)
{
	List *items = record_array(&record, TRADE_ITEMS_KEY, MAX_BATCH);
	Gift gift = {read_bundle(rules, &record, TRADE_ITEMS_KEY)};

	check_grantable(rules, &gift.resources);
	foreach_ptr(const JsonbValue, element, items)
		gift.items = lappend(gift.items, read_gift_item(rules, element));
	return gift;
}

/* Unlike a step, a parcel or a campaign has to give something. */
Gift
arg_gift(const Call *call)
{
	Gift gift = read_gift(call->rules, arg_record(call, "gift"));

	if (gift.resources.size == 0 && gift.items == NIL)
		refuse(REASON_nothing_to_do, "the gift is empty" HINT "Name a resource or an item.");
	return gift;
}

Effects
gift_effects(const Gift *gift)
{
	return EFFECT_IF(GRANT_RESOURCES, gift->resources.size > 0) |
		   EFFECT_IF(GRANT_ITEMS, gift->items != NIL);
}

void
give_gift(Player *player, const Gift *gift, Assets *assets)
{
	give_resources(player, gift->resources, assets);
	foreach_ptr(const ItemSpec, spec, gift->items)
		assets->items = lappend(assets->items, create_specified_item(player, NULL, spec));
}
