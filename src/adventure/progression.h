/*
 * progression.h
 *		The arithmetic of the adventure: zones, power, income, prices and resets.
 */
#ifndef GR_PROGRESSION_H
#define GR_PROGRESSION_H

#include "rules/offer.h"

/* An income rate is in millionths of the currency a second. */
#define RATE_PLACES 6
#define RATE_ONE INT64CONST(1000000)

/*
 * What a character's power and income come from: its adventurers, upgrades and gear.  Players
 * know it as their party, but in the code a party is always several characters.
 */
typedef struct Roster
{
	const GameMode *mode;
	const Tally *progress;
	Tally stats; /* the character's own and the equipment's, summed */
	Tally worn;  /* how many are equipped, by template */
} Roster;

typedef struct KindTraits
{
	const char *name;
	const char *action;     /* the function that takes it; NULL for a zone or a set */
	const char *reset_part; /* the part of reset_parts that clears it, if any */
	Metric metric;          /* that taking it counts towards, unless it is an achievement */
	bool once;              /* it can be had once, until a reset */
	bool is_prize;
	Target priced_as;
	Target rewarded_as;
} KindTraits;

extern const KindTraits content_kinds[NUM_CONTENT_KINDS];
extern const char *const metric_names[];

static inline int64
content_count(const Tally *progress, const Content *content)
{
	return tally_get(progress, content->progress_key);
}

#define NUM_CONTENT_SHEETS 10

extern ContentRows mode_content(const GameMode *mode, int sheet);
extern bool zone_is_open(const Tally *progress, const Content *zone);
extern int32 set_pieces_worn(const Ruleset *rules, const Roster *roster, const Content *set);
extern bool set_is_complete(const Ruleset *rules, const Roster *roster, const Content *set);
extern int64 roster_power(const Ruleset *rules, const Roster *roster);
extern int64 income_rate(const Ruleset *rules, const Roster *roster);
extern int64 accrue_income(int64 rate, int64 microseconds, int64 *carry);

extern int64 power_needed(const Content *content);

extern int64 reset_threshold(const ResetTerms *terms, const GameMode *mode);
extern int64 reset_reward(const ResetTerms *terms, int64 threshold, int64 earned);

#endif
