/*
 * custom.c
 *		A game's own actions: steps from the backend, and rows of custom_actions.
 */
#include "postgres.h"

#include "engine/bag.h"
#include "engine/consumed.h"
#include "engine/expectations.h"
#include "engine/offers.h"
#include "engine/pipeline.h"

/* Their price is what they spend however their rolls fall. */
static void
check_steps_terms(Player *player, const List *steps)
{
	Tally cost = {0};

	foreach_ptr(const Step, step, steps)
	{
		if (step->kind == STEP_SPEND)
			check_fits(tally_add_all(&cost, &step->as.amounts, 1), "the total cost");
	}
	check_terms_of_roll(player, &cost);
}

static void
transact(Call *call, Player *player)
{
	List *steps = read_steps(call->rules, arg_json(call, "steps"));
	Outcome outcome = new_outcome(false);

	check_effects(call, steps_effects(steps));
	check_steps_loot(player, steps);
	check_steps_fit(player, steps);
	if (call->expected != NULL)
		check_steps_terms(player, steps);
	run_steps(player, steps, &outcome);
	put_outcome(player, &outcome);
}
SQL_ACTION(transact, .refundable = true, .named_by = "action");

static void
perform_action(Call *call, Player *player)
{
	int quantity = arg_declared(call, "quantity") ? arg_batch(call, "quantity") : 1;
	const Offer *action =
		require_row(call->rules->custom_actions, arg_text(call, "action"), "action");
	Quote quote = quote_offer(player, action, quantity);
	Outcome outcome;

	if (!quote.open)
		raise_refusal(quote.refusal);
	outcome = take_offer(player, &quote, arg_consumed(player, action, quantity));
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
