/*
 * player_modifiers.h
 *		The multipliers and the modifiers that a player has during one use of an action.
 */
#ifndef GR_PLAYER_MODIFIERS_H
#define GR_PLAYER_MODIFIERS_H

#include "engine/standing.h"

extern Multipliers player_multipliers(const Player *player, const GameMode *mode, Target target);
extern Audience *player_audience(const Player *player);
extern const Ruleset *modifier_rules(const Player *player);
extern Modifiers player_modifiers(const Player *player, ModifierTarget target, const char *subject);
extern bool is_active_modifier(Audience *audience, const Modifier *modifier);
extern void fix_modifiers(Player *player, const Ruleset *rules);
extern void end_use(Player *player);
extern void next_use(Player *player);
extern Tally drop_use(Player *player);

extern Refusal *requirement_refusal(Player *player, const Requirement *requirement);

#endif
