/*
 * inventory.c
 *		Granting, destroying, locking and listing items.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "engine/item_spec.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "rules/attributes.h"
#include "store/item_json.h"
#include "store/items.h"

static void
grant_item(Call *call, Player *player)
{
	ItemSpec spec = arg_item_spec(call);
	const GameItem *item;

	check_spec_grantable(call->rules, &spec);
	item = create_specified_item(player, optional_id(call, "item_id"), &spec);
	player->entry.item_id = item->id;
	put_text(&player->entry.result, item->id);
}
SQL_ACTION(grant_item, .refundable = true);

static void
destroy_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);

	check_not_locked(item);
	remove_item(player, item);
}
SQL_ACTION(destroy_item, .refundable = true);

/* Refusing a second lock keeps an item from being listed for sale twice. */
static void
lock_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);

	check_not_locked(item);
	item->locked = true;
}
SQL_ACTION(lock_item, .refundable = false);

static void
unlock_item(Call *call, Player *player)
{
	arg_item(player)->locked = false;
}
SQL_ACTION(unlock_item, .refundable = false);

/* A row of item_details(), of which inventory() has the first columns. */
static void
return_item(Player *player, const GameItem *item, bool detailed)
{
	const ItemTemplate *kind = item_template(player, item);
	Tally attributes = item_attributes(player->call->rules, kind, item);
	Row row = {0};

	put_text(&row, item->id);
	put_text(&row, kind->key);
	put_text(&row, item_display_name(kind, item));
	put_text(&row, item->rarity);
	put_int(&row, item->level);
	put_json(&row, bonuses_to_jsonb(&item->bonuses));
	put_text(&row, kind->signature_effect ? kind->signature_effect->key : NULL);
	for (int i = 0; i < NUM_BUILT_IN_ATTRIBUTES; i++)
		put_int(&row, tally_get(&attributes, built_in_attributes[i].key));
	put_text(&row, item->slot);
	put_text(&row, kind->slot);
	put_bool(&row, item->locked);
	put_int(&row, item->seq);
	if (detailed)
	{
		put_bundle(&row, &attributes);
		put_json(&row, text_to_jsonb(item->data ? item->data : "{}"));
		put_bool(&row, item->bound);
	}
	return_row(player->call, &row);
}

/* Memory does not grow with their number, since the result spills to disk. */
static void
return_all_items(Player *player, bool detailed)
{
	Walk walk = walk_items(player->character, player->mode->key);
	MemoryContext row =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules item", ALLOCSET_DEFAULT_SIZES);
	MemoryContext outer = MemoryContextSwitchTo(row);
	const GameItem *item;

	while ((item = next_held_item(player, &walk)) != NULL)
	{
		return_item(player, item, detailed);
		MemoryContextReset(row);
	}
	MemoryContextSwitchTo(outer);
}

static void
inventory(Call *call, Player *player)
{
	return_all_items(player, false);
}
SQL_READ(inventory);

static void
item_details(Call *call, Player *player)
{
	if (arg_given(call, "item_id"))
		return_item(player, arg_item(player), true);
	else
		return_all_items(player, true);
}
SQL_READ(item_details);
