/*
 * odds.h
 *		The chance of every outcome that the rules leave to a roll.
 */
#ifndef GR_ODDS_H
#define GR_ODDS_H

#include "rules/loot_amounts.h"
#include "rules/modifiers.h"

/* One line of the published odds, as docs/odds.md describes them */
typedef struct Odds
{
	const char *kind;
	const char *subject;
	int32 level; /* 0 unless enhancing, and then failures is unused too */
	int64 failures;
	const char *outcome;
	const char *name;   /* or NULL */
	const char *rarity; /* or NULL */

	bool has_amount;
	int64 min_amount;
	int64 max_amount;
	double mean_amount; /* only from list_loot_amounts(); too much work gives NaN */

	/* The chance of a single roll, as the journal records it */
	int rolls;
	int64 favourable;
	int64 range;
	double calculated; /* in its place, with a range of 0, where several draws decide */

	/* The chance that a player meets in the end, if it is another.  Too much work gives NaN. */
	bool has_effective;
	double effective;
} Odds;

/* Receives the lines.  Embed it at the start of a struct to give put() more to work with. */
typedef struct OddsReader
{
	void (*put)(struct OddsReader *reader, const Odds *odds);
} OddsReader;

extern void list_odds(Audience *audience, OddsReader *reader);
extern void list_ladder_odds(Audience *audience, OddsReader *reader);
extern void list_property_odds(const Ruleset *rules, OddsReader *reader);
extern void list_loot_odds(Audience *audience, OddsReader *reader);
extern void list_loot_amounts(Audience *audience, OddsReader *reader);
extern Odds loot_line(const char *kind, const char *subject, const LootEntry *entry,
					  AmountRange range);
extern double *inclusion_chances(const int64 *weights, int count, int picks);

#endif
