/*
 * cohorts.h
 *		Which cohort of each experiment a player is in.
 */
#ifndef GR_COHORTS_H
#define GR_COHORTS_H

#include "engine/player.h"

extern bool is_in_cohort(const Player *player, const Cohort *cohort);
extern bool is_for_player(const Player *player, const Tally *cohorts);

#endif
