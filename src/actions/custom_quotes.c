/*
 * custom_quotes.c
 *		What a client needs to draw a game's own actions for one character.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/consumed.h"
#include "engine/deadlines.h"
#include "engine/jobs.h"
#include "engine/offers.h"
#include "engine/pipeline.h"
#include "engine/player_loot.h"
#include "engine/uses.h"

/* Put the columns of game_rules.action_option. */
static Quote
put_option(Row *row, Player *player, const Offer *action)
{
	Quote quote = quote_offer(player, action, 1);
	Refusal *refusal = disabled_refusal(player->call, custom_name(action->key));
	TimestampTz time = available_at(player, action);

	put_text(row, action->key);
	put_quote_lacking(row, player, &quote.cost, &quote.missing,
					  refusal ? refusal : first_refusal(player, "perform_action", quote.refusal));
	put_optional_int(row, action->max_uses > 0,
					 action->max_uses > 0 ? uses_left(player, action) : 0);
	put_finite_time(row, time > player->call->now ? time : DT_NOEND);
	return quote;
}

static Jsonb *
keys_to_jsonb(Tally keys)
{
	Json json = {0};

	json_open_array(&json, NULL);
	foreach_count(count, &keys)
		json_text(&json, NULL, count->key);
	json_close_array(&json);
	return json_finish(&json);
}

/* Put the further columns of game_rules.action_quote. */
static void
put_details(Row *row, Player *player, const Quote *quote)
{
	const Ruleset *rules = player->call->rules;
	const Offer *action = quote->offer;
	Tally needed = needed_resources(rules, action);
	TimestampTz held_until =
		Min(first_deadline(player, &needed), worn_until(player, &action->requirement));

	put_bundle(row, &quote->reward);
	put_bundle(row, action->reward_items);
	put_text(row, action->loot_table ? action->loot_table->key : NULL);
	put_int(row, player_xp(player, action));
	put_bundle(row, action->stats);
	put_text(row, action->queue ? action->queue->key : NULL);
	put_optional_int(row, action->queue != NULL, action->queue ? job_seconds(player, action) : 0);
	put_finite_time(row, Min(closing_time(rules, action), held_until));
	put_json(row, progress_towards(player, &action->requirement));
	if (action->loot_table != NULL)
		look_up_loot_modifiers(player, action->loot_table);
	put_json(row, keys_to_jsonb(drop_use(player)));
	put_json(row, item_parts_to_jsonb(player, action));
}

static void
return_actions(Call *call, Player *player, bool with_details)
{
	const char *category = optional_text(call, "category");

	foreach_row(action, call->rules->custom_actions)
	{
		Row row;
		Quote quote;

		if ((category != NULL && !same_text(action->category, category)) ||
			lasting_refusal(player, action) != NULL)
			continue;
		row.count = 0;
		quote = put_option(&row, player, action);
		if (with_details)
			put_details(&row, player, &quote);
		return_row(call, &row);
	}
}

static void
action_options(Call *call, Player *player)
{
	return_actions(call, player, false);
}
SQL_READ(action_options);

static void
action_quotes(Call *call, Player *player)
{
	return_actions(call, player, true);
}
SQL_READ(action_quotes);
