/*
 * uses.h
 *		How often and when a player has taken a game's own actions: the book of uses.
 */
#ifndef GR_USES_H
#define GR_USES_H

#include "engine/player.h"

extern int64 times_taken(const Player *player, const Offer *action);
extern int64 uses_left(const Player *player, const Offer *action);
extern TimestampTz available_at(const Player *player, const Offer *action);
extern int64 cooldown_left(const Player *player, const Offer *action, TimestampTz *end);
extern void count_uses(Player *player, const Offer *action, int quantity);

extern bool counts_all_uses(const char *key);
extern void give_uses_back(Player *player, const Change *change);
extern void follow_repair(Change *change, const Entry *repair);

#endif
