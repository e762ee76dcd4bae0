/*
 * switches.h
 *		What an operator has switched off.
 *
 * Each action has a switch of its own name.  Some actions are the plain way to an effect
 * that others have too, and their switches stop that effect wherever it comes from.
 *
 * An action declares the effects that it always has, in SQL_ACTION.  Those that depend on
 * its arguments are checked where they are known.  They must not depend on a draw, or a
 * refusal would tell how it falls.
 */
#ifndef GR_SWITCHES_H
#define GR_SWITCHES_H

#include "engine/call.h"

/* Each effect, and the action whose switch stops it */
#define EFFECTS(X)                                                                                 \
	X(ADJUST_STATS, adjust_stat)                                                                   \
	X(CAMPAIGN, grant_campaign)                                                                    \
	X(CHANGE_XP, set_experience)                                                                   \
	X(DESTROY_ITEMS, destroy_item)                                                                 \
	X(ENHANCE, enhance_item)                                                                       \
	X(GRANT_ITEMS, grant_item)                                                                     \
	X(GRANT_RESOURCES, grant_resources)                                                            \
	X(MAIL_GIFTS, mail_gift)                                                                       \
	X(MOVE_ITEMS, transfer_item)                                                                   \
	X(MOVE_RESOURCES, transfer_resources)                                                          \
	X(ROLL_LOOT, roll_loot)                                                                        \
	X(SPEND, spend_resources)                                                                      \
	X(TRADE, trade)

#define EFFECT_NUMBER(effect, action) EFFECT_NUMBER_##effect,
enum
{
	EFFECTS(EFFECT_NUMBER) NUM_EFFECTS
};

/* A set of effects, such as EFFECT(TRADE) | EFFECT_IF(SPEND, cost.size > 0) */
typedef uint32 Effects;

#define EFFECT(effect) ((Effects) 1 << EFFECT_NUMBER_##effect)
#define EFFECT_IF(effect, condition) ((condition) ? EFFECT(effect) : 0)

extern Refusal *disabled_refusal(const Call *call, const char *action);
extern Refusal *effects_refusal(const Call *call, Effects effects);
extern void check_effects(const Call *call, Effects effects);
extern Effects offer_effects(const Offer *offer);

#endif
