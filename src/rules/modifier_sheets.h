/*
 * modifier_sheets.h
 *		What changes a number for a time or for some players: modifiers and cohorts.
 */
#ifndef GR_MODIFIER_SHEETS_H
#define GR_MODIFIER_SHEETS_H

#include "rules/game_sheets.h"

/* Bounds on a character's numbers, by names that meaning_of() explains.  Either may be NULL. */
typedef struct Requirement
{
	const Tally *least;
	const Tally *below;
} Requirement;

typedef struct Cohort
{
	const char *key;
	const char *experiment;
	int32 weight;
	bool retired;
} Cohort;

/* In the order of the column's words */
typedef enum ModifierTarget
{
	MODIFIES_XP,
	MODIFIES_REWARD,
	MODIFIES_COST,
	MODIFIES_ENHANCE_CHANCE,
	MODIFIES_LOOT_CHANCE,
	MODIFIES_LOOT_ROLLS,
	MODIFIES_REFILL_UP_TO,
	MODIFIES_REFILL_AMOUNT,
	MODIFIES_DURATION,
	MODIFIES_QUEUE_SLOTS,
	MODIFIES_BAG_SIZE,
	NUM_MODIFIER_TARGETS
} ModifierTarget;

extern const char *const modifier_target_names[];

/* It names other rows by their keys, so that one of a past version can stand alone. */
typedef struct Modifier
{
	const char *key;
	const char *name;
	int32 position;
	bool retired;

	ModifierTarget target;
	const char *subject; /* NULL for all */
	const char *run;     /* under which the index has it: see run_of() */
	Decimal plus;
	Decimal factor;
	const char *exclusive_group;

	/* Conditions */
	int64 starts_at;
	int64 ends_at;
	const char *mode;
	const char *cohort_list; /* as the sheet has it */
	Tally cohorts;
	Requirement requirement;
} Modifier;

/* Some rows of one version.  A zeroed one has none. */
typedef struct Modifiers
{
	const Modifier **rows;
	int count;
} Modifiers;

#define foreach_modifier(row, modifiers)                                                           \
	for (const Modifier *(row), **row##_at = (modifiers).rows;                                     \
		 (modifiers).count > 0 && row##_at < (modifiers).rows + (modifiers).count &&               \
		 ((row) = *row##_at) != NULL;                                                              \
		 row##_at++)

/*
 * The rows that are not retired.  In every run, those that end last come first, so that
 * a search stops at the first one that is over.
 */
typedef struct ModifierIndex
{
	Modifiers by_target[NUM_MODIFIER_TARGETS]; /* with a run for each subject */
	Tally runs[NUM_MODIFIER_TARGETS];          /* where each starts; "" for all subjects */
	Modifiers timed;                           /* one run of those that change what time brings */
	bool has_requirements;
	bool timed_have_requirements;
} ModifierIndex;

#define MODIFIER_SHEETS(X)                                                                         \
	X(cohorts, ROWS_OF(Cohort))                                                                    \
	X(modifiers, ROWS_OF(Modifier))

#endif
