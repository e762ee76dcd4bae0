/*
 * custom.c
 *		A game's own actions: steps from the backend, and rows of custom_actions.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/offers.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/uses.h"

static void
transact(Call *call, Player *player)
{
	List *steps = read_steps(call->rules, arg_json(call, "steps"));
	Outcome outcome = {0};

	check_effects(call, steps_effects(steps));
	run_steps(player, steps, 1, &outcome);
	put_outcome(player, &outcome);
}
SQL_ACTION(transact, .refundable = true, .named_by = "action");

/* The item that the action uses up, or NULL. */
static const GameItem *
arg_consumed(const Call *call, Player *player, const Offer *action, int quantity)
{
	if (action->consumes == NULL ? arg_given(call, "item_id") || arg_given(call, "expected_seq")
								 : !arg_given(call, "item_id") || quantity > 1)
		refuse(REASON_wrong_item_count, "action \"%s{key}\" uses up %s item" HINT "%s", action->key,
			   action->consumes ? "one" : "no",
			   action->consumes ? "Pass its item_id, and a quantity of 1."
								: "Leave out item_id and expected_seq.");
	return action->consumes ? arg_item(player) : NULL;
}

static void
perform_action(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const Offer *action =
		require_row(call->rules->custom_actions, arg_text(call, "action"), "action");
	Quote quote = quote_offer(player, action, quantity);
	Outcome outcome;

	if (!quote.open)
		raise_refusal(quote.refusal);
	outcome = take_offer(player, &quote, arg_consumed(call, player, action, quantity));
	put_outcome(player, &outcome);
}
SQL_ACTION(perform_action, .refundable = true, .named_by = "action");

static void
return_option(Call *call, Player *player, const Offer *action)
{
	Quote quote = quote_offer(player, action, 1);
	Refusal *refusal = disabled_refusal(call, custom_name(action->key));
	TimestampTz time = available_at(player, action);
	Row row = {0};

	put_text(&row, action->key);
	put_quote_lacking(&row, player, &quote.cost, &quote.missing,
					  refusal ? refusal : first_refusal(player, "perform_action", quote.refusal));
	put_optional_int(&row, action->max_uses > 0,
					 action->max_uses > 0 ? uses_left(player, action) : 0);
	put_optional(&row, time > call->now && IS_VALID_TIMESTAMP(time),
				 (Value){VALUE_TIME, .as.number = time});
	return_row(call, &row);
}

static void
action_options(Call *call, Player *player)
{
	const char *category = optional_text(call, "category");

	foreach_row(action, call->rules->custom_actions)
	{
		if ((category == NULL || (action->category && strcmp(action->category, category) == 0)) &&
			lasting_refusal(player, action) == NULL)
			return_option(call, player, action);
	}
}
SQL_READ(action_options);

static void
sheet_actions(Call *call)
{
	if (!call->world->initialized)
		return;
	foreach_row(action, call->rules->custom_actions)
	{
		Row row = {0};

		put_text(&row, custom_name(action->key));
		put_bool(&row, action->retired);
		return_row(call, &row);
	}
}
SQL_FUNCTION(sheet_actions);
