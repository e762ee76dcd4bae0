/*
 * options.c
 *		Where an adventure stands, what can be done next, and what blocks the rest.
 *
 * Both reads count the income that is due, as the actions do.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"
#include "pg/json.h"
#include "pg/numbers.h"
#include "rules/loot.h"

typedef struct Option
{
	const char *action; /* the function that takes it; NULL for a zone or a set */
	const char *kind;
	const Content *content;
	Quote quote;
	int64 owned;
	int64 progress;
	int64 goal;
} Option;

static void
json_decimal(Json *json, const char *key, Decimal value)
{
	json_numeric(json, key, decimal_to_numeric(value));
}

/* The figures that only some kinds have. */
static Jsonb *
content_details(const Player *player, const Content *content)
{
	Json json = {0};

	json_open_object(&json, NULL);
	if (content->kind == KIND_ADVENTURER)
	{
		json_decimal(&json, "income", content->income);
		json_int(&json, "power", content->power);
		json_decimal(&json, "cost_growth", content->offer.cost_growth);
	}
	if (content->kind == KIND_EQUIPMENT_SET)
	{
		json_open_array(&json, "templates");
		foreach_count(piece, &content->pieces)
			json_text(&json, NULL, piece->key);
		json_close_array(&json);
	}
	if (content->income_multiplier != 0 || content->power_multiplier != 0)
	{
		json_decimal(&json, "income_multiplier", content->income_multiplier);
		json_decimal(&json, "power_multiplier", content->power_multiplier);
	}
	if (content->goal > 0)
		json_text(&json, "metric", metric_names[content->metric]);
	if (content->kind == KIND_DAILY_CHALLENGE)
		json_time(&json, "ends_at", player_day_ends(player));
	if (content->offer.loot_table != NULL)
		json_text(&json, "loot_table", content->offer.loot_table->key);
	if (content->quantity > 0)
	{
		json_text(&json, content->goods.resource ? "resource" : "template",
				  goods_key(&content->goods));
		json_int(&json, "quantity", content->quantity);
	}
	json_close_object(&json);
	return json_finish(&json);
}

static void
return_option(const Player *player, const Option *option)
{
	const Content *content = option->content;
	Refusal *refusal = first_refusal(player, option->action, option->quote.refusal);
	Row row = {0};

	put_text(&row, option->action);
	put_text(&row, option->kind);
	put_text(&row, content->offer.key);
	put_text(&row, content->offer.name);
	put_text(&row, content->offer.zone ? content->offer.zone->offer.key : NULL);
	put_bool(&row, option->action != NULL && refusal == NULL && option->quote.missing.size == 0);
	put_offer_quote(&row, player, option->action, &option->quote);
	put_bundle(&row, content->quantity > 0 ? &(Tally){0} : &option->quote.reward); /* see details */
	put_optional(&row, content->kind == KIND_QUEST,
				 (Value){VALUE_DECIMAL,
						 .as.number = content->offer.zone ? content->offer.zone->quest_chance : 0});
	put_optional_int(&row, content->offer.seconds > 0, content->offer.seconds);
	put_int(&row, option->owned);
	put_optional_int(&row, option->goal > 0, option->progress);
	put_optional_int(&row, option->goal > 0, option->goal);
	put_json(&row, content_details(player, content));
	return_row(player->call, &row);
}

static Option
content_option(Player *player, const Content *content)
{
	Option option = {content_kinds[content->kind].action, content->offer.noun, content,
					 quote_offer(player, &content->offer, 1),
					 content_count(player_book(player, BOOK_PROGRESS), content)};

	if (content->power_needed > 0)
	{
		option.progress = player_power(player);
		option.goal = power_needed(content);
	}
	if (content->goal > 0)
	{
		option.progress = goal_progress(player, content);
		option.goal = content->goal;
	}

	if (content->kind == KIND_DAILY_CHALLENGE)
		option.owned = is_claimed_today(player, content);
	if (content->kind == KIND_ZONE)
		option.owned = option.quote.refusal == NULL;
	if (content->kind == KIND_EQUIPMENT_SET)
	{
		Roster roster = player_roster(player);

		option.owned = set_is_complete(player->call->rules, &roster, content);
		option.progress = set_pieces_worn(player->call->rules, &roster, content);
		option.goal = content->pieces.size;
	}
	return option;
}

static void
return_content_options(Player *player)
{
	List *challenges = todays_challenges(player);

	for (int sheet = 0; sheet < NUM_CONTENT_SHEETS; sheet++)
	{
		ContentRows rows = mode_content(player->mode, sheet);

		foreach_row(content, rows)
		{
			Option option;

			if (content->kind == KIND_DAILY_CHALLENGE && !list_member_ptr(challenges, content))
				continue;
			option = content_option(player, content);
			if (!content->offer.retired || option.owned > 0)
				return_option(player, &option);
		}
	}
}

static void
return_finish_option(const Player *player, const char *action, ContentKind kind)
{
	Journey journey = running_journey(player, kind);
	Option option = {action, .content = journey.content};

	if (journey.content == NULL)
		return;
	option.kind = journey.content->offer.noun;
	option.quote.refusal = finish_refusal(player, journey);
	option.quote.reward = player_reward(player, &journey.content->offer);
	return_option(player, &option);
}

/* The shop's offers that belong to this mode's zones. */
static void
return_offer_options(Player *player)
{
	foreach_row(row, player->call->rules->shop_offers)
	{
		Content shown = {row->offer, .goods = row->goods, .quantity = 1};

		if (row->offer.mode == player->mode && !row->offer.retired)
			return_option(player,
						  &(Option){"buy", "offer", &shown, quote_offer(player, &row->offer, 1)});
	}
}

static void
return_reset_options(Player *player)
{
	for (Reset reset = 0; reset < RESET_NEVER; reset++)
	{
		ResetPlan plan = plan_reset(player, reset);
		Content shown = {{reset_names[reset], reset_names[reset]}};

		return_option(player, &(Option){reset_names[reset],
										"reset",
										&shown,
										{.refusal = plan.refusal, .reward = plan.reward},
										.progress = plan.progress,
										.goal = plan.goal});
	}
}

static void
options(Call *call, Player *player)
{
	Content mode = {{player->mode->key, player->mode->name}};

	settle_income(player);
	if (!is_adventuring(player))
		return_option(player, &(Option){"start_adventuring", "mode", &mode});
	return_finish_option(player, "finish_quest", KIND_QUEST);
	return_finish_option(player, "finish_exploration", KIND_EXPLORATION_AREA);
	return_content_options(player);
	return_offer_options(player);
	return_reset_options(player);
}
SQL_READ(options);

static void
put_journey(Row *row, Journey journey)
{
	put_text(row, journey.content ? journey.content->offer.key : NULL);
	put_optional(row, journey.content != NULL, (Value){VALUE_TIME, .as.number = journey.ends_at});
}

static void
adventure(Call *call, Player *player)
{
	const Content *furthest = NULL;
	Row row = {0};

	foreach_row(zone, player->mode->zones)
	{
		if (!zone->offer.retired && zone_is_open(player_book(player, BOOK_PROGRESS), zone))
			furthest = zone;
	}
	settle_income(player);

	put_text(&row, player->mode->key);
	put_bool(&row, is_adventuring(player));
	put_text(&row, furthest ? furthest->offer.key : NULL);
	put_int(&row, player_power(player));
	put_numeric(&row, scaled_to_numeric(present_income_rate(player, stored_income_rate(player)),
										RATE_PLACES));
	put_int(&row, tally_get(&player->entry.accrued, call->rules->settings->currency->key));
	put_journey(&row, running_journey(player, KIND_QUEST));
	put_journey(&row, running_journey(player, KIND_EXPLORATION_AREA));
	put_time(&row, call->now);
	return_row(call, &row);
}
SQL_READ(adventure);
