/*
 * decide.h
 *		The three stages of an action, for whatever drives them.
 *
 * The driver names the players and loads a character for each.  It then decides,
 * and saves each player if the action is to count.
 */
#ifndef GR_DECIDE_H
#define GR_DECIDE_H

#include "engine/action.h"

/* decide.c */
extern List *named_players(Call *call, const Action *action);
extern void decide_action(Call *call, const Action *action, List *players);

/* save.c */
extern void save_player(Player *player);

#endif
