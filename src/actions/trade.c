/*
 * trade.c
 *		Moving resources and items between two characters, one of which may be a shared store.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "engine/bag.h"
#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"

/* The player has handed over its own side.  One who gets no more than that freed needs no room. */
static void
check_room(Player *player, const Side *own, const Side *other)
{
	int freed = 0;

	foreach_ptr(const OfferedItem, offered, own->items)
		freed += offered->item->slot == NULL;
	if (list_length(other->items) > freed)
		check_allowed(bag_refusal(player, (Intake){list_length(other->items)}));
}

/* Both hand over before either receives: nobody pays with the proceeds, and ids can be swapped. */
static void
exchange(Player *player, const Side *give, const Side *taken)
{
	hand_over(player, give);
	hand_over(player->next, taken);
	check_room(player, give, taken);
	check_room(player->next, taken, give);
	accept_side(player->next, give);
	accept_side(player, taken);
}

static void
trade(Call *call, Player *player)
{
	Side give = arg_side(call, "give");
	Side take = arg_side(call, "take");

	if (give.resources.size + take.resources.size == 0 && give.items == NIL && take.items == NIL)
		refuse(REASON_nothing_to_do,
			   "the trade moves nothing" HINT "Name a resource or an item on at least one side.");
	exchange(player, &give, &take);
}
SQL_ACTION(trade, .trade = true, .other = "other_character_id");

static void
transfer_resources(Call *call, Player *player)
{
	Side give = {.resources = arg_nonempty_bundle(call, "resources")};

	exchange(player, &give, &(Side){0});
}
SQL_ACTION(transfer_resources, .trade = true, .other = "to_character_id");

static void
transfer_item(Call *call, Player *player)
{
	OfferedItem offered = {arg_item(player)->id, optional_id(call, "new_item_id")};
	Side give = {.items = list_make1(&offered)};

	exchange(player, &give, &(Side){0});
	player->next->entry.item_id = offered.new_item_id ? offered.new_item_id : offered.item_id;
	put_text(&player->entry.result, player->next->entry.item_id);
}
SQL_ACTION(transfer_item, .trade = true, .other = "to_character_id");

static void
set_store(Call *call, Player *player)
{
	change_number(player, BOOK_RECORDS, STORE_RECORD,
				  DatumGetBool(arg_datum(call, "is_store", BOOLOID)));
}
SQL_ACTION(set_store, .refundable = false);
