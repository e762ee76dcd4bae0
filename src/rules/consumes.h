/*
 * consumes.h
 *		The items that an action uses up: reading the cell, and matching items to it.
 */
#ifndef GR_CONSUMES_H
#define GR_CONSUMES_H

#include "rules/ruleset.h"

/* All that decides whether an item fits a part */
typedef struct Candidate
{
	const ItemTemplate *kind;
	const char *rarity; /* or NULL */
	int32 level;
	bool expires;
} Candidate;

extern const char *read_consumes(const Ruleset *rules, Offer *action);
extern int64 end_of_consumed_items(const Ruleset *rules, const Offer *offer);
extern bool fits_part(const ItemPart *part, const Candidate *item);
extern int first_unmatched(const Offer *action, const Candidate *items);

#endif
