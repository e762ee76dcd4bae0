/*
 * names.h
 *		What the arguments of actions name in the rules.
 */
#ifndef GR_SIMULATOR_NAMES_H
#define GR_SIMULATOR_NAMES_H

#include "engine/call.h"

/* An argument whose value is a key of a sheet */
typedef struct Naming
{
	const char *argument;
	size_t sheet; /* its place in a Ruleset */
	size_t row_size;
	bool is_offer; /* each row begins with an Offer */
} Naming;

static inline const Rows *
named_sheet(const Ruleset *rules, const Naming *naming)
{
	return (const Rows *) ((const char *) rules + naming->sheet);
}

/* The names that a plan makes up itself */
typedef struct MadeNames
{
	Tally item_ids; /* of grant_item() */
	Tally actions;  /* of transact(), as history has them */
} MadeNames;

extern const Naming *find_naming(const char *argument);
extern void require_track_key(const Ruleset *rules, const char *track);
extern const char *check_names(const Call *call, MadeNames *made);
extern void check_granted(const Call *call, List *picked_ids, const MadeNames *made);
extern void check_granted_id(const char *item_id, const MadeNames *made);
extern void check_action_name(const Ruleset *rules, const char *name, const MadeNames *made);
extern void check_offer_key(const Ruleset *rules, const char *key);

#endif
