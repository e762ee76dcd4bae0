/*
 * conditions.h
 *		What an action or a modifier can ask of a character, and of an item that is used up.
 */
#ifndef GR_CONDITIONS_H
#define GR_CONDITIONS_H

#include "rules/ruleset.h"

/* These settle a name that has several meanings. */
#define STAT_NAME_PREFIX "stat/"
#define RESOURCE_NAME_PREFIX "resource/"

typedef enum Meaning
{
	MEANS_NOTHING,
	MEANS_SEVERAL,
	MEANS_LEVEL,
	MEANS_STAT,
	MEANS_RESOURCE,
	MEANS_WORN,
	MEANS_TRACK_LEVEL
} Meaning;

extern Meaning meaning_of(const Ruleset *rules, const char *name, const char **key);
extern void add_required_resources(const Ruleset *rules, const Requirement *requirement,
								   Tally *resources);
extern bool add_item_choice(const Ruleset *rules, ItemChoice *choice, const char *word);
extern bool fits_choice(const ItemChoice *choice, const ItemTemplate *kind, const char *rarity,
						bool expires);
extern int64 end_of_needed_items(const Ruleset *rules, const Requirement *requirement,
								 const ItemChoice *choice);

#endif
