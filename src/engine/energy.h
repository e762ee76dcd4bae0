/*
 * energy.h
 *		A player's resources that come back with time.
 */
#ifndef GR_ENERGY_H
#define GR_ENERGY_H

#include "engine/timeline.h"
#include "rules/modifiers.h"
#include "rules/spending.h"

/* In the counters of the active mode: the time from which the character's bars count */
#define CREATED "created"

extern Timed *due_energy(const Player *player);
extern Resource modified_energy(const Resource *resource, Modifiers top, Modifiers amount);
extern Bar stored_bar(const Player *player, const char *key);
extern void restart_bar(Player *player, const char *key);
extern void keep_creation_time(Player *player);

#endif
