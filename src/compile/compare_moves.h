/*
 * compare_moves.h
 *		Whether new rules let a player do better at a step than published ones do.
 */
#ifndef GR_COMPARE_MOVES_H
#define GR_COMPARE_MOVES_H

#include "compile/economy.h"

extern void compare_moves(Economy *economy, const Economy *published);
extern void put_changed_first(Economy *economy);
extern void keep_linked_to_changes(Economy *economy);

#endif
