/*
 * wearing.c
 *		What a player wears, and which of it counts.
 */
#include "postgres.h"

#include "engine/expiry.h"
#include "engine/player_items.h"
#include "engine/traits.h"

static Piece
piece_in(const Player *player, const GameItem *item, const char *slot)
{
	return (Piece){item, item_template(player, item), slot};
}

/* The other items that have to come off for this one to be worn there; the slot's own first. */
List *
items_in_the_way(Player *player, const GameItem *item, const Slot *slot)
{
	Piece wanted = piece_in(player, item, slot->key);
	List *equipped = equipped_items(player);
	List *items = NIL;

	foreach_ptr(GameItem, other, equipped)
	{
		Piece worn = piece_in(player, other, other->slot);

		if (other != item && pieces_clash(&wanted, &worn))
			items =
				strcmp(other->slot, slot->key) == 0 ? lcons(other, items) : lappend(items, other);
	}
	return items;
}

/* Nothing is in the way. */
void
put_on(const Player *player, GameItem *item, const Slot *slot)
{
	item->slot = slot->key;
	item->bound |= item_template(player, item)->binds == BINDS_ON_EQUIP;
}

/* Those of some equipped items that count for a character of this level */
Gear
gear_of(const Ruleset *rules, List *equipped, int32 level)
{
	Gear gear = {palloc(list_length(equipped) * sizeof(Piece))};

	foreach_ptr(const GameItem, item, equipped)
	{
		const ItemTemplate *kind = find_row(rules->item_templates, item->template_key);

		if (kind != NULL)
			gear.rows[gear.count++] = (Piece){item, kind, item->slot};
	}
	keep_gear_that_counts(rules, level, &gear);
	return gear;
}

/* Whatever equipment gives comes from these pieces alone. */
Gear
counted_gear(Player *player)
{
	return gear_of(player->call->rules, equipped_items(player), player_experience(player).level);
}

/* How many of each template count as worn. */
Tally
worn_templates(Gear gear)
{
	Tally worn = {0};

	foreach_row(piece, gear)
		(void) tally_add(&worn, piece->kind->key, 1);
	return worn;
}

/* What the equipment adds up to, by stat. */
Tally
equipment_totals(Player *player)
{
	Gear gear = counted_gear(player);
	Tally totals = {0};

	foreach_row(piece, gear)
		check_fits(item_add_stats(player->call->rules, piece->kind, piece->item, &totals),
				   "an equipment stat");
	return totals;
}

static Tally
ids_of(Gear gear)
{
	Tally ids = {0};

	foreach_row(piece, gear)
		tally_put(&ids, piece->item->id, 1);
	return ids;
}

/* What counted at a time between the last entry and this call, or would have under other rules. */
Gear
earlier_gear(Player *player, const Ruleset *rules, TimestampTz time)
{
	const Change *level = first_level_change(player);

	return gear_of(rules, items_equipped_before(player, time),
				   level ? (int32) level->before : player_experience(player).level);
}

/* The first moment after this one, and up to now, at which a worn item expired; else DT_NOEND. */
TimestampTz
next_worn_loss(Player *player, TimestampTz time)
{
	List *worn = expiry_is_due(player) ? items_equipped_before(player, time) : NIL;
	TimestampTz next = DT_NOEND;

	foreach_ptr(const GameItem, item, worn)
	{
		if (item_is_gone(player->call, item))
			next = Min(next, item_deadline(player->call->rules, item));
	}
	return next;
}

/* Has this call put anything on or taken it off, or made it start or cease to count? */
bool
changes_equipment(Player *player)
{
	SlotChange change = slot_change(player);
	Tally before;
	Tally after;

	if (change == SLOT_FILLED_OR_EMPTIED)
		return true;
	if (change == SLOTS_KEPT && first_level_change(player) == NULL)
		return false;

	before = ids_of(earlier_gear(player, player->call->rules, player->call->now));
	after = ids_of(counted_gear(player));
	return !tally_equal(&before, &after);
}
