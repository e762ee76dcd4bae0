/*
 * switches.c
 *		What an operator has switched off.
 */
#include "postgres.h"

#include "engine/switches.h"

#define EFFECT_SWITCH(effect, action) #action,

static const char *const effect_switches[NUM_EFFECTS] = {EFFECTS(EFFECT_SWITCH)};

Refusal *
disabled_refusal(const Call *call, const char *action)
{
	if (tally_get(&call->world->disabled_actions, action) == 0)
		return NULL;
	return make_refusal(REASON_switched_off,
						"action %s{action} is switched off" HINT
						"An operator can switch it on with game_rules.enable_action().",
						action);
}

/* It names the first switch that stops one of these. */
Refusal *
effects_refusal(const Call *call, Effects effects)
{
	Refusal *refusal = NULL;

	if (call->world->disabled_actions.size == 0)
		return NULL;
	for (int i = 0; i < NUM_EFFECTS && refusal == NULL; i++)
	{
		if (effects & (Effects) 1 << i)
			refusal = disabled_refusal(call, effect_switches[i]);
	}
	return refusal;
}

void
check_effects(const Call *call, Effects effects)
{
	check_allowed(effects_refusal(call, effects));
}

/*
 * A game's own action has the effects of the steps that it stands for.  What the shop and
 * the adventure ask and give is no grant or spend of the backend's, but their loot is loot.
 */
Effects
offer_effects(const Offer *offer)
{
	Effects effects = EFFECT_IF(ROLL_LOOT, offer->loot_table != NULL);

	if (offer->kind != OFFER_ACTION && offer->kind != OFFER_MILESTONE)
		return effects;
	return effects | EFFECT_IF(SPEND, offer->cost->size > 0) |
		   EFFECT_IF(DESTROY_ITEMS, offer->consumes != NULL) |
		   EFFECT_IF(GRANT_RESOURCES, offer->reward->size > 0) |
		   EFFECT_IF(GRANT_ITEMS, offer->items > 0) | EFFECT_IF(CHANGE_XP, offer->xp > 0) |
		   EFFECT_IF(ADJUST_STATS, offer->stats->size > 0);
}
