/*
 * cache.h
 *		This backend's copy of the live rules, and of what else all calls share.
 */
#ifndef GR_CACHE_H
#define GR_CACHE_H

#include "datatype/timestamp.h"

#include "compile/past.h"
#include "rules/draw.h"
#include "rules/ruleset.h"

typedef struct World
{
	bool initialized; /* if not, the rules are the shipped ones and there is no secret */
	int32 version;
	const Ruleset *rules;
	OtherVersions others;
	Secret secret;
	Tally disabled_actions;
	Tally former_pity_keys; /* notes of entries whose pity_key no table has now: see luck.h */
} World;

extern const Ruleset *current_rules(void);
extern const World *pin_world(TimestampTz now);

#endif
