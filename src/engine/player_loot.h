/*
 * player_loot.h
 *		Loot tables with the modifiers that a player has during one use of an action.
 */
#ifndef GR_PLAYER_LOOT_H
#define GR_PLAYER_LOOT_H

#include "engine/rewards.h"

extern Refusal *emptied_refusal(const LootTable *table);
extern Refusal *loot_refusal(const Player *player, const LootTable *table);
extern void use_loot_table(Player *player, const LootTable *table, Assets *assets);
extern void look_up_loot_modifiers(const Player *player, const LootTable *table);

#endif
