/*
 * player_loot.c
 *		Loot tables with the modifiers that a player has during one use of an action.
 */
#include "postgres.h"

#include "engine/player_loot.h"
#include "engine/player_modifiers.h"
#include "rules/loot_model.h"
#include "rules/loot_view.h"

Refusal *
emptied_refusal(const LootTable *table)
{
	return make_refusal(REASON_nothing_to_give,
						"loot table \"%s{loot_table}\" has nothing to give" HINT
						"Its goods have ended, or modifiers leave it no chance or no roll.",
						table->key);
}

/* No one is to pay for a roll that can give nothing.  Asking changes no entry's modifiers. */
Refusal *
loot_refusal(const Player *player, const LootTable *table)
{
	Audience anyone = {player->call->rules, player->call->now};
	LootView view = {has_loot_modifiers(anyone.rules) ? player_audience(player) : &anyone};
	Tally *applied = view.audience->applied;
	bool emptied;

	view.audience->applied = NULL;
	emptied = is_emptied(&view, table);
	view.audience->applied = applied;
	close_view(&view);
	return emptied ? emptied_refusal(table) : NULL;
}

/* Use a table once, even a retired one, or one that has nothing to give. */
void
use_loot_table(Player *player, const LootTable *table, Assets *assets)
{
	LootView view = {0};

	if (has_loot_modifiers(modifier_rules(player)))
	{
		view.audience = player_audience(player);
		table = view_loot(&view, table);
	}
	give_loot(player, table, assets);
	close_view(&view);
}

/* For a quote: look up every modifier that could change a use, as the use itself would. */
void
look_up_loot_modifiers(const Player *player, const LootTable *table)
{
	LootView view = {0};
	Tally resources = {0};
	Nest *nest;

	if (player->call->rules->modifiers.count == 0)
		return;
	view.audience = player_audience(player);
	table = usable_loot(&view, table);
	if (table != NULL)
	{
		nest = open_nest(table);
		for (int i = 0; i < nest->nentries; i++)
		{
			const Resource *resource = nest->entries[i]->entry->goods.resource;

			if (resource != NULL && resource->ends_at > player->call->now)
				tally_put(&resources, resource->key, 1);
		}
		close_nest(nest);
	}
	close_view(&view);
	foreach_count(resource, &resources)
		(void) player_modifiers(player, MODIFIES_REWARD, resource->key);
}
