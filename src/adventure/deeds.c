/*
 * deeds.c
 *		The steps of the adventure that take no time: hiring, upgrading, crafting
 *		and fighting.
 */
#include "postgres.h"

#include "common/int.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"

static void
hire(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const Content *adventurer = arg_content(call, call->rules->adventurers, "adventurer");

	(void) accept_terms(player, adventurer, quantity);
	add_progress(player, adventurer, quantity);
	count_metric(player, METRIC_HIRES, quantity);

	put_int(&player->entry.result, content_count(player_book(player, BOOK_PROGRESS), adventurer));
	put_paid(&player->entry.result);
}
SQL_ACTION(hire, .refundable = true);

static void
hire_quote(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const Content *adventurer = arg_content(call, call->rules->adventurers, "adventurer");
	Row row = {0};
	Terms terms;

	terms = content_terms(player, adventurer, quantity);
	put_quote(&row, player, &terms.cost, first_refusal(player, "hire", terms.refusal));
	return_row(call, &row);
}
SQL_READ(hire_quote);

static void
buy_upgrade(Call *call, Player *player)
{
	const Content *upgrade = arg_content(call, call->rules->upgrades, "upgrade");

	(void) accept_terms(player, upgrade, 1);
	add_progress(player, upgrade, 1);
	count_metric(player, METRIC_UPGRADES, 1);
	put_paid(&player->entry.result);
}
SQL_ACTION(buy_upgrade, .refundable = true);

static void
craft(Call *call, Player *player)
{
	int64 times = arg_at_least(call, "quantity", 1);
	const Content *recipe = arg_content(call, call->rules->recipes, "recipe");
	Assets assets = {0};
	int64 made;

	(void) accept_terms(player, recipe, times);
	check_fits(!pg_mul_s64_overflow(recipe->quantity, times, &made), "the quantity made");
	give_goods(player, &recipe->goods, made, &assets);
	count_metric(player, METRIC_CRAFTS, times);

	put_json(&player->entry.result, assets_to_jsonb(&assets));
	put_paid(&player->entry.result);
}
SQL_ACTION(craft, .refundable = true);

/* Nothing is rolled and nothing is at stake, so a roster that is too weak is simply refused. */
static void
fight_boss(Call *call, Player *player)
{
	const Content *boss = arg_content(call, call->rules->bosses, "boss");
	Terms terms = accept_terms(player, boss, 1);

	add_progress(player, boss, 1);
	count_metric(player, METRIC_BOSSES, 1);
	put_reward(player, &terms.reward);
}
SQL_ACTION(fight_boss, .refundable = false);
