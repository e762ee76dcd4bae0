/*
 * standing.h
 *		A player as conditions see it: its level, stats, resources and gear at one moment.
 */
#ifndef GR_STANDING_H
#define GR_STANDING_H

#include "engine/player.h"
#include "rules/modifiers.h"

typedef struct Standing
{
	Audience audience; /* first, so that it leads back here */
	Player *player;
	Tally wallet;
	Tally traits;

	/* Private to standing.c */
	bool is_present;
	bool knows_worn;
	Tally worn;
} Standing;

extern Standing present_standing(Player *player);
extern Standing standing_before(Player *player, TimestampTz time);

extern int64 standing_number(Standing *standing, const char *name);
extern bool meets_requirement(Standing *standing, const Requirement *requirement);
extern Refusal *unmet_requirement(Standing *standing, const Requirement *requirement);
extern TimestampTz worn_until(Player *player, const Requirement *requirement);
extern Jsonb *progress_towards(Player *player, const Requirement *requirement);

#endif
