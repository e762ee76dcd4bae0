/*
 * equipment.c
 *		Wearing items, and what they add up to.
 */
#include "postgres.h"

#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "rules/attributes.h"

/* Of the slots that fit: where the item is already, else the first free one, else the first. */
static const Slot *
choose_slot(Player *player, const ItemTemplate *kind, const GameItem *item)
{
	const Slot *first = NULL;
	const Slot *first_free = NULL;

	foreach_row(slot, player->call->rules->slots)
	{
		if (!slot_fits(slot, kind))
			continue;
		if (item->slot != NULL && strcmp(item->slot, slot->key) == 0)
			return slot;
		if (first == NULL)
			first = slot;
		if (first_free == NULL && items_in_the_way(player, item, slot) == NIL)
			first_free = slot;
	}
	return first_free ? first_free : first;
}

/* A template's kind of slot is easily mistaken for a slot, so the hint lists them. */
static const Slot *
arg_slot(const Call *call)
{
	const char *key = arg_text(call, "slot");
	const Slot *found = find_row(call->rules->slots, key);
	StringInfoData keys;

	if (found != NULL)
		return found;

	initStringInfo(&keys);
	foreach_row(slot, call->rules->slots)
	{
		if (!slot->retired)
			appendStringInfo(&keys, "%s%s", keys.len > 0 ? ", " : "", slot->key);
	}
	refuse(REASON_no_such_key,
		   "%s{kind} \"%s{key}\" does not exist" HINT "Leave it out, or name one of: %s.", "slot",
		   shorten(key), keys.data);
}

static void
check_fits_slot(const GameItem *item, const ItemTemplate *kind, const Slot *slot)
{
	const char *hint = "Its template has no slot, so it is not worn.";

	if (slot != NULL && slot_fits(slot, kind))
		return;
	if (kind->slot != NULL)
		hint = psprintf("It needs a slot that accepts \"%s\"%s.", kind->slot,
						kind->blocks_slot ? ", other than the one that it blocks" : "");
	if (slot == NULL)
		refuse(REASON_wrong_slot, "item \"%s{item_id}\" fits no slot" HINT "%s", item->id, hint);
	refuse(REASON_wrong_slot, "item \"%s{item_id}\" does not fit slot \"%s{slot}\"" HINT "%s",
		   item->id, slot->key, hint);
}

static void
check_level(const Player *player, const GameItem *item, const ItemTemplate *kind)
{
	int32 level = player_experience(player).level;

	if (level < kind->min_level)
		refuse(REASON_level_too_low,
			   "item \"%s{item_id}\" needs level %d{needed}, and character \"%s{character_id}\" is "
			   "at level %d{actual}" HINT
			   "Until then it can be held, improved and traded, but not worn.",
			   item->id, kind->min_level, player->id, level);
}

static void
equip_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);
	const ItemTemplate *kind = item_template(player, item);
	const Slot *slot = arg_given(call, "slot") ? arg_slot(call) : choose_slot(player, kind, item);
	List *displaced;

	check_not_locked(item);
	check_fits_slot(item, kind, slot);
	check_level(player, item, kind);

	displaced = items_in_the_way(player, item, slot);
	foreach_ptr(GameItem, other, displaced)
		other->slot = NULL;
	put_on(player, item, slot);

	put_text(&player->entry.result, slot->key);
	put_text(&player->entry.result, displaced ? ((GameItem *) linitial(displaced))->id : NULL);
}
SQL_ACTION(equip_item, .refundable = false);

static void
unequip_item(Call *call, Player *player)
{
	arg_item(player)->slot = NULL;
}
SQL_ACTION(unequip_item, .refundable = false);

static void
return_stat(Call *call, const char *stat, int64 value)
{
	Row row = {0};

	put_text(&row, stat);
	put_int(&row, value);
	return_row(call, &row);
}

/* The game's attributes come first, and always. */
static void
equipment_stats(Call *call, Player *player)
{
	AttributeList attributes = summed_attributes(call->rules);
	Tally totals = equipment_totals(player);

	foreach_row(attribute, attributes)
	{
		return_stat(call, attribute->key, tally_get(&totals, attribute->key));
		tally_set(&totals, attribute->key, 0);
	}
	foreach_count(total, &totals)
		return_stat(call, total->key, total->value);
}
SQL_READ(equipment_stats);
