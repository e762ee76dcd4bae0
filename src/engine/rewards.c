/*
 * rewards.c
 *		Giving a player what the rules award, and telling the caller what it was.
 */
#include "postgres.h"

#include "engine/rewards.h"
#include "engine/loot_notes.h"
#include "engine/player_items.h"
#include "engine/player_luck.h"
#include "engine/player_modifiers.h"
#include "rules/goods.h"
#include "rules/loot.h"
#include "rules/weight_notes.h"

/* As much of each as the wallet has room for. */
Tally
part_that_fits(const Player *player, const Tally *resources)
{
	Tally part = {0};

	foreach_count(count, resources)
		tally_set(&part, count->key,
				  Min(count->value,
					  room_for(player, find_row(player->call->rules->resources, count->key))));
	return part;
}

void
give_resources(Player *player, Tally resources, Assets *assets)
{
	if (assets->capped)
		resources = part_that_fits(player, &resources);
	gain(player, &resources);

	/* This is a part of the entry's gain, which fits. */
	(void) tally_add_all(&assets->resources, &resources, 1);
}

/* What a player gets for a reward of so much: that as modified, or nothing once it has ended. */
Tally
earned_resource(const Player *player, const Resource *resource, int64 amount)
{
	if (amount == 0 || resource_end(player->call->rules, resource->key) <= player->call->now)
		return (Tally){0};
	return tally_of(resource->key, modified_amount(amount, player_modifiers(player, MODIFIES_REWARD,
																			resource->key)));
}

static void
give_goods(Player *player, const LootTable *table, const Goods *goods, int64 quantity,
		   Assets *assets)
{
	if (goods->resource != NULL)
	{
		const char *key = goods->resource->key;
		int64 before = tally_get(&assets->resources, key);

		give_resources(player, earned_resource(player, goods->resource, quantity), assets);
		count_drop(player, table->key, key, tally_get(&assets->resources, key) - before);
		return;
	}

	/* A job's table may be of a version that did not know of the end. */
	if (goods->item_template == NULL ||
		template_end(player->call->rules, goods->item_template->key) <= player->call->now)
		return;
	check_quota(quantity, MAX_BATCH, "items in one call");
	count_drop(player, table->key, goods->item_template->key, quantity);
	while (quantity-- > 0)
		assets->items = lappend(
			assets->items, create_item(player, NULL, goods->item_template, goods->rarity, NULL));
}

static void
roll_table(Player *player, const LootTable *table, Dice *dice, Assets *assets)
{
	int64 *luck = player_luck(player, table);
	int most_hits = table->kind == LOOT_EACH ? table->entries.count : 1;
	const LootEntry **hits = palloc(most_hits * sizeof(LootEntry *));
	int nhits = roll_entries(table, luck, dice, hits);

	/* A nested table may share these misses. */
	save_luck(player, table, luck);
	for (int i = 0; i < nhits; i++)
	{
		int64 quantity = roll_quantity(hits[i], dice);

		if (hits[i]->nested_table == NULL)
			give_goods(player, table, &hits[i]->goods, quantity, assets);
		for (int64 use = 0; hits[i]->nested_table != NULL && use < quantity; use++)
			give_loot(player, hits[i]->nested_table, assets);
	}
	pfree(hits);
}

/* Use a table once, even a retired one.  One that has only retired goods gives nothing. */
void
give_loot(Player *player, const LootTable *table, Assets *assets)
{
	Dice *dice;
	int64 attempt_before;

	if (!table->can_give)
		return;
	dice = player_dice(player, psprintf("loot:%s", table->key),
					   player->job_action ? psprintf("drop/%s", player->job_action) : "drop");
	attempt_before = *dice->attempts;
	for (int i = 0; i < table->rolls; i++)
		roll_table(player, table, dice, assets);

	/* A job's table may be that of an earlier version than the entry's. */
	note_weights(&player->entry.notes, table,
				 player->job_action ? find_row(player->call->rules->loot_tables, table->key) : NULL,
				 attempt_before, dice);
}

/* A bundle, and as in a trade the items under a key of their own, if there are any. */
void
json_assets(Json *json, const char *key, const Assets *assets)
{
	json_open_object(json, key);
	foreach_count(count, &assets->resources)
		json_int(json, count->key, count->value);
	if (assets->items != NIL)
	{
		json_open_array(json, TRADE_ITEMS_KEY);
		foreach_ptr(const GameItem, item, assets->items)
		{
			json_open_object(json, NULL);
			json_text(json, "item_id", item->id);
			json_text(json, "template", item->template_key);
			json_text(json, "rarity", item->rarity);
			json_close_object(json);
		}
		json_close_array(json);
	}
	json_close_object(json);
}

Jsonb *
assets_to_jsonb(const Assets *assets)
{
	Json json = {0};

	json_assets(&json, NULL, assets);
	return json_finish(&json);
}
