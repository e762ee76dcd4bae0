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
	Tally pity_links; /* where misses go when a pity_key changes: see pity_links.sql */
} World;

extern const Ruleset *current_rules(void);
extern const World *pin_world(TimestampTz now);

#endif
