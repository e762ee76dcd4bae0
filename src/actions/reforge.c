/*
 * reforge.c
 *		Reforging an item, and the quote for it.
 */
#include "postgres.h"

#include "engine/expectations.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "rules/reforge.h"
#include "store/item_json.h"

static Refusal *
find_refusal(const Rarity *rarity, const PropertyPool *pool, const GameItem *item)
{
	switch (reforge_bar(rarity, pool, item))
	{
		case REFORGE_ALLOWED:
			break;
		case REFORGE_LOCKED:
			return locked_item_refusal(item);
		case REFORGE_RARITY_TOO_LOW:
			return make_refusal(REASON_not_reforgeable,
								"item \"%s{item_id}\" %s" HINT
								"Only a rarity that has a reforge cost can be reforged.",
								item->id,
								rarity->key
									? psprintf("is %s, which cannot be reforged", rarity->key)
									: "has no rarity");
		case REFORGE_NO_PROPERTIES:
			return make_refusal(REASON_no_properties,
								"item \"%s{item_id}\" has no bonus properties" HINT
								"A reforge keeps their number, so it would change nothing.",
								item->id);
		case REFORGE_POOL_TOO_SMALL:
			return make_refusal(REASON_too_few_properties,
								"item \"%s{item_id}\" has %d{needed} bonus properties, but only "
								"%d{actual} can roll" HINT "%s",
								item->id, item->bonuses.count, rollable_properties(rarity, pool),
								pool->key ? "Publish more properties for its pool and rarity."
										  : "Publish more properties for its rarity.");
	}
	return NULL;
}

static void
reforge_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);
	const Rarity *rarity = item_rarity(player, item);
	const PropertyPool *pool = &item_template(player, item)->pool;
	Dice dice = item_dice(player, item, "reforge", &item->reforge_draws);

	check_allowed(find_refusal(rarity, pool, item));
	check_terms(player, rarity->reforge_cost);
	pay(player, rarity->reforge_cost);
	item->bonuses = roll_bonuses(rarity, pool, item->bonuses.count, &dice);

	put_json(&player->entry.result, bonuses_to_jsonb(&item->bonuses));
	put_paid(&player->entry.result);
}
SQL_ACTION(reforge_item, .refundable = true);

static void
reforge_quote(Call *call, Player *player)
{
	const GameItem *item = arg_item(player);
	const Rarity *rarity = item_rarity(player, item);
	const PropertyPool *pool = &item_template(player, item)->pool;
	Row row = {0};

	put_quote(&row, player, rarity->reforge_cost,
			  first_refusal(player, "reforge_item", find_refusal(rarity, pool, item)));
	put_int(&row, item->seq);
	return_row(call, &row);
}
SQL_READ(reforge_quote);
