/*
 * conditions.h
 *		What an action or a modifier can ask of a character.
 */
#ifndef GR_CONDITIONS_H
#define GR_CONDITIONS_H

#include "rules/ruleset.h"

/* In a list of keys.  An apostrophe keeps a spreadsheet from making a number of 007. */
#define BETWEEN_WORDS " \t\r\n,;'"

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
extern int64 end_of_required_items(const Ruleset *rules, const Requirement *requirement);

#endif
