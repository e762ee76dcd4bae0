/*
 * modifiers.h
 *		Finding the modifiers of a number, and what they make of it.
 */
#ifndef GR_MODIFIERS_H
#define GR_MODIFIERS_H

#include "rules/ruleset.h"

/* The subjects of a cost begin with one of these. */
#define ACTION_SUBJECT "action/"
#define OFFER_SUBJECT "offer/"
#define LADDER_SUBJECT "ladder/"

/* The subject of a loot_chance is a table, or a table, this and an outcome. */
#define OUTCOME_MARK "/"

/* When modifiers are looked up, and for whom: one player, say, or everyone */
typedef struct Audience
{
	const Ruleset *rules;
	int64 time;

	/* Whether its conditions hold, but for its dates.  If this is NULL, they all do. */
	bool (*meets)(struct Audience *audience, const Modifier *modifier);

	Tally *applied; /* if not NULL, it gains the key of each that modifiers_for() returns */

	const Tally *chosen; /* if not NULL, just the rows with these keys hold, whatever their terms */
} Audience;

static inline bool
has_requirement(const Requirement *requirement)
{
	return tally_next(requirement->least, NULL) != NULL ||
		   tally_next(requirement->below, NULL) != NULL;
}

extern void append_modifier(Modifiers *modifiers, const Modifier *modifier);
extern void sort_latest_first(Modifiers modifiers);
extern const char *run_of(const Modifier *modifier);
extern ModifierIndex index_modifiers(const Ruleset *rules);

extern Audience everyone_at(const Ruleset *rules, int64 time);
extern bool modifier_holds(Audience *audience, const Modifier *modifier);
extern bool is_spared(const Ruleset *rules, const char *key);
extern Modifiers holding_modifiers(Audience *audience, ModifierTarget target, const char *subject);
extern Modifiers applying_modifiers(Modifiers holding, ModifierTarget target, const char *subject);
extern void note_applied(Audience *audience, Modifiers modifiers);
extern Modifiers modifiers_for(Audience *audience, ModifierTarget target, const char *subject);

extern Product modified(int64 amount, Modifiers modifiers);
extern int64 modified_amount(int64 amount, Modifiers modifiers);
extern double mean_modified(int64 low, int64 high, Modifiers modifiers);
extern const Adjustment *adjustment_of(Modifiers modifiers);
extern bool modified_cost(const Ruleset *rules, const Tally *base, Modifiers modifiers,
						  Target target, Multipliers multipliers, Tally *cost);

#endif
