/*
 * hooks.c
 *		What the adventure does at each of the engine's hooks.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/hooks.h"

static void
move_income(Player *player, const GameMode *to)
{
	settle_income(player);
	resume_income(player, to);
}

static void
count_event(Player *player, Event event, int64 times)
{
	static const Metric metrics[] = {
		[EVENT_CURRENCY_EARNED] = METRIC_GOLD_EARNED, [EVENT_ITEM_ENHANCED] = METRIC_ENHANCEMENTS};

	count_metric(player, metrics[event], times);
}

void
set_adventure_hooks(void)
{
	hooks = (Hooks){
		.due_income = due_income,
		.after_action = keep_income_current,
		.before_switching = move_income,
		.count = count_event,
		.mode_refusal = apotheosis_refusal,
		.offer_refusal = adventure_refusal,
	};
}
