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
