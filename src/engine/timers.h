/*
 * timers.h
 *		When the things end that a player has under way: jobs, quests and explorations.
 */
#ifndef GR_TIMERS_H
#define GR_TIMERS_H

#include "engine/player.h"

/* In the book of progress, before the name of what is under way */
#define TIMER_PREFIX "ends:"

extern Tally timers_of(const Tally *progress, const char *kind);
extern void set_timer(Player *player, const char *name, TimestampTz ends_at);
extern void stop_timer(Player *player, const char *name);
extern Refusal *unfinished_refusal(const Call *call, const char *noun, const char *key,
								   TimestampTz ends_at);

#endif
