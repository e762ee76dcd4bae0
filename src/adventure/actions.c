/*
 * actions.c
 *		Hiring, upgrading, crafting, fighting and claiming.  Each takes an offer, and
 *		counts that towards the player's progress.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"

/* The content that the argument of this name has the key of. */
const Content *
arg_content(const Call *call, ContentRows rows, const char *name)
{
	return require_row(rows, arg_text(call, name), name);
}

/* Count the currency of a prize as earned. */
void
count_earnings(Player *player, const Assets *prize)
{
	count_metric(player, METRIC_GOLD_EARNED,
				 tally_get(&prize->resources, player->call->rules->settings->currency->key));
}

static void
record_open_zones(Player *player)
{
	foreach_row(zone, player->mode->zones)
	{
		if (!zone->offer.retired && zone_is_open(player_book(player, BOOK_PROGRESS), zone))
			change_number(player, BOOK_PROGRESS, zone->progress_key, 1);
	}
}

/* Count the content as had or done, so many times. */
void
count_content(Player *player, const Content *content, int64 quantity, const Outcome *outcome)
{
	if (content->kind == KIND_DAILY_CHALLENGE)
	{
		record_challenges(player);
		change_number(player, BOOK_PROGRESS, content->progress_key, player_day(player));
	}
	else if (content->kind != KIND_RECIPE && content->kind != KIND_EXPLORATION_AREA)
		change_number(
			player, BOOK_PROGRESS, content->progress_key,
			saturating_add(book_number(player, BOOK_PROGRESS, content->progress_key), quantity));
	if (content->kind == KIND_BOSS || content->kind == KIND_QUEST)
		record_open_zones(player);

	if (content->kind != KIND_ACHIEVEMENT)
		count_metric(player, content_kinds[content->kind].metric, quantity);
	if (content->offer.is_prize)
		count_earnings(player, &outcome->gained);
}

static Assets
take_content(Player *player, const Content *content, int64 quantity)
{
	Quote quote = quote_offer(player, &content->offer, quantity);
	Outcome outcome = take_offer(player, &quote, NULL);

	count_content(player, content, quantity, &outcome);
	return outcome.gained;
}

static void
hire(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const Content *adventurer = arg_content(call, call->rules->adventurers, "adventurer");

	(void) take_content(player, adventurer, quantity);
	put_int(&player->entry.result, book_number(player, BOOK_PROGRESS, adventurer->progress_key));
	put_paid(&player->entry.result);
}
SQL_ACTION(hire, .refundable = true);

static void
hire_quote(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const Content *adventurer = arg_content(call, call->rules->adventurers, "adventurer");
	Quote quote = quote_offer(player, &adventurer->offer, quantity);
	Row row = {0};

	put_offer_quote(&row, player, "hire", &quote);
	return_row(call, &row);
}
SQL_READ(hire_quote);

static void
buy_upgrade(Call *call, Player *player)
{
	(void) take_content(player, arg_content(call, call->rules->upgrades, "upgrade"), 1);
	put_paid(&player->entry.result);
}
SQL_ACTION(buy_upgrade, .refundable = true);

static void
craft(Call *call, Player *player)
{
	int64 quantity = arg_at_least(call, "quantity", 1);
	Assets made = take_content(player, arg_content(call, call->rules->recipes, "recipe"), quantity);

	put_json(&player->entry.result, assets_to_jsonb(&made));
	put_paid(&player->entry.result);
}
SQL_ACTION(craft, .refundable = true);

static void
win_prize(Player *player, ContentRows rows, const char *argument)
{
	Assets prize = take_content(player, arg_content(player->call, rows, argument), 1);

	put_bundle(&player->entry.result, &prize.resources);
}

/* Nothing is rolled and nothing is at stake, so a player who is too weak is simply refused. */
static void
fight_boss(Call *call, Player *player)
{
	win_prize(player, call->rules->bosses, "boss");
}
SQL_ACTION(fight_boss, .refundable = false);

static void
claim_daily_challenge(Call *call, Player *player)
{
	win_prize(player, call->rules->daily_challenges, "challenge");
}
SQL_ACTION(claim_daily_challenge, .refundable = false);

static void
claim_achievement(Call *call, Player *player)
{
	win_prize(player, call->rules->achievements, "achievement");
}
SQL_ACTION(claim_achievement, .refundable = false);
