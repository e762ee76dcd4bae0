/*
 * expectations.h
 *		Holding a call to the price, the modifiers and the state that its player was shown.
 *
 * An action that has a price checks its terms once it knows the price of its first use, and
 * before it draws.  Only the first check in a call counts.  decide_action() checks the terms
 * of any other action once it has run.
 */
#ifndef GR_EXPECTATIONS_H
#define GR_EXPECTATIONS_H

#include "engine/player.h"

extern void check_last_seq(const Player *player);

/* The use has looked up every modifier that can change it. */
extern void check_terms(Player *player, const Tally *cost);

/* Which modifiers it will look up depends on its draws. */
extern void check_terms_of_roll(Player *player, const Tally *cost);

#endif
