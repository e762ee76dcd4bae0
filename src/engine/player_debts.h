/*
 * player_debts.h
 *		What a player owes, and how later gains pay it.
 */
#ifndef GR_PLAYER_DEBTS_H
#define GR_PLAYER_DEBTS_H

#include "engine/player.h"

/* In the records, before RESOURCE/MODE.  The view game_rules.debts reads these keys too. */
#define DEBT_PREFIX "debt:"

extern bool has_debts(const Player *player);
extern int64 payable_debt(const Player *player, const char *resource);
extern void add_debts(Player *player, const Tally *resources);
extern int64 end_debt(Player *player, const char *resource);
extern void repay(Player *player, const char *resource, int64 amount, bool accrued);
extern void restore_debts(Player *player, const Entry *done);

#endif
