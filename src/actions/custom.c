/*
 * custom.c
 *		A game's own actions: steps from the backend, and rows of custom_actions.
 */
#include "postgres.h"

#include "engine/offers.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"

static void
transact(Call *call, Player *player)
{
	List *steps = read_steps(call->rules, arg_json(call, "steps"));
	Outcome outcome = new_outcome(false);

	check_effects(call, steps_effects(steps));
	check_steps_loot(player, steps);
	run_steps(player, steps, &outcome);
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
