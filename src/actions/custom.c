/*
 * custom.c
 *		A game's own actions: steps from the backend, and rows of custom_actions.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/item_spec.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/steps.h"
#include "engine/uses.h"
#include "rules/conditions.h"

static void
transact(Call *call, Player *player)
{
	run_steps(player, read_steps(call->rules, arg_json(call, "steps")), 1);
}
SQL_ACTION(transact, .refundable = true, .named_by = "action");

static Refusal *
not_eligible(Reason reason, const CustomAction *action, const char *why, const char *hint)
{
	return make_refusal(reason, "action \"%s{key}\" %s" HINT "%s", action->key, why, hint);
}

/* What no waiting or playing will change. */
static Refusal *
lasting_refusal(const Player *player, const CustomAction *action)
{
	if (action->retired)
		return retired_refusal(true, "action", action->key);
	if (action->withdrawn != NULL)
		return not_eligible(REASON_gives_retired, action,
							psprintf("gives \"%s\", which is retired", action->withdrawn),
							"Players get no more of retired content.");
	if (action->mode != NULL && action->mode != player->mode)
		return not_eligible(REASON_wrong_mode, action,
							psprintf("is only for mode \"%s\"", action->mode->key),
							"Switch to that mode first.");
	if (player->call->now >= action->ends_at)
		return not_eligible(REASON_ended, action,
							psprintf("ended at %s", timestamptz_to_str(action->ends_at)),
							"game_rules.action_options() lists what can still be taken.");
	return NULL;
}

static Refusal *
action_refusal(const Player *player, const CustomAction *action, int quantity)
{
	static const char *const within[] = {"", " today", " this week", " this month"};
	Refusal *refusal = lasting_refusal(player, action);
	TimestampTz end;

	if (refusal != NULL)
		return refusal;
	if (player->call->now < action->starts_at)
		return not_eligible(REASON_not_started, action,
							psprintf("starts at %s", timestamptz_to_str(action->starts_at)),
							"Wait until then.");
	if (action->max_uses > 0 && uses_left(player, action) < quantity)
		return make_refusal(
			REASON_no_uses_left,
			"action \"%s{key}\" has %lld{uses_left} of %d{max_uses} uses left%s" HINT
			"game_rules.action_options() tells when there are more.",
			action->key, (long long) uses_left(player, action), action->max_uses,
			within[action->period]);
	if (action->after != NULL && times_taken(player, action->after) <= 0)
		return not_eligible(REASON_out_of_order, action,
							psprintf("comes after \"%s\"", action->after->key),
							"Take that one first.");
	if (cooldown_left(player, action, &end) > 0)
		return not_eligible(REASON_cooling_down, action, "was taken too recently",
							"game_rules.action_options() tells when it can be taken again.");
	if (action->cooldown_seconds > 0 && quantity > 1)
		return not_eligible(REASON_one_at_a_time, action, "has a cooldown between its uses",
							"Take it once.");
	return requirement_refusal(player, &action->requirement);
}

/* The item that the action uses up. */
static const char *
arg_consumed(const Call *call, Player *player, const CustomAction *action, int quantity)
{
	const GameItem *item;

	if (action->consumes == NULL ? arg_given(call, "item_id") || arg_given(call, "expected_seq")
								 : !arg_given(call, "item_id") || quantity > 1)
		refuse(REASON_wrong_item_count, "action \"%s{key}\" uses up %s item" HINT "%s", action->key,
			   action->consumes ? "one" : "no",
			   action->consumes ? "Pass its item_id, and a quantity of 1."
								: "Leave out item_id and expected_seq.");
	if (action->consumes == NULL)
		return NULL;

	item = arg_item(player);
	if (!fits_choice(&action->choice, item_template(player, item), item->rarity))
		check_allowed(not_eligible(REASON_wrong_item, action,
								   psprintf("does not take item \"%s\"", item->id),
								   psprintf("It takes %s.", shorten(action->consumes))));
	check_allowed(equipped_item_refusal(item));
	return item->id;
}

static Gift
gift_of(const Ruleset *rules, const CustomAction *action)
{
	Gift gift = {*action->reward};

	foreach_count(part, action->reward_items)
	{
		ItemSpec *spec = palloc(sizeof(ItemSpec));

		*spec = plain_item_spec(find_row(rules->item_templates, part->key));
		for (int64 i = 0; i < part->value; i++)
			gift.items = lappend(gift.items, spec);
	}
	return gift;
}

/* One use.  Each of its parts that is empty does nothing. */
static List *
steps_of(const Ruleset *rules, const CustomAction *action, const char *item_id)
{
	List *steps = add_step(NIL, (Step){STEP_REQUIRE, .as.requirement = action->requirement});

	steps = add_step(steps, (Step){STEP_SPEND, .as.amounts = *action->cost});
	if (item_id != NULL)
		steps = add_step(steps, (Step){STEP_DESTROY_ITEM, .key = item_id});
	steps = add_step(steps, (Step){STEP_GRANT, .as.gift = gift_of(rules, action)});
	if (action->loot_table != NULL)
		steps = add_step(steps, (Step){STEP_ROLL_LOOT, .as.table = action->loot_table});
	if (action->xp > 0)
		steps = add_step(steps, (Step){STEP_ADD_XP, .as.xp = action->xp});
	return add_step(steps, (Step){STEP_ADJUST_STATS, .as.amounts = *action->stats});
}

static void
perform_action(Call *call, Player *player)
{
	int quantity = arg_batch(call, "quantity");
	const CustomAction *action =
		require_row(call->rules->custom_actions, arg_text(call, "action"), "action");
	const char *item_id;
	Tally cost = {0};

	check_allowed(action_refusal(player, action, quantity));
	item_id = arg_consumed(call, player, action, quantity);

	/* What the first uses give is not to pay for the last. */
	check_fits(tally_add_all(&cost, action->cost, quantity), "the total cost");
	check_affordable(player, &cost);

	run_steps(player, steps_of(call->rules, action, item_id), quantity);
	count_uses(player, action, quantity);
}
SQL_ACTION(perform_action, .refundable = true, .named_by = "action");

/* When its dates, limit and cooldown will all allow it; null if they do now, or never will. */
static void
put_available_at(Row *row, const Player *player, const CustomAction *action)
{
	TimestampTz time = available_at(player, action);

	put_optional(row, time > player->call->now && IS_VALID_TIMESTAMP(time),
				 (Value){VALUE_TIME, .as.number = time});
}

static void
return_option(Call *call, const Player *player, const CustomAction *action)
{
	Tally missing = missing_resources(player, action->cost);
	Refusal *refusal = disabled_refusal(call, custom_name(action->key));
	Row row = {0};

	if (refusal == NULL)
		refusal = first_refusal(player, "perform_action", action_refusal(player, action, 1));
	if (refusal == NULL && missing.size == 0)
		refusal = receipt_refusal(player, action->cost, action->reward,
								  action->items - (action->consumes != NULL));

	put_text(&row, action->key);
	put_quote_lacking(&row, player, action->cost, &missing, refusal);
	put_optional_int(&row, action->max_uses > 0,
					 action->max_uses > 0 ? uses_left(player, action) : 0);
	put_available_at(&row, player, action);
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
