/*
 * ladder_odds.c
 *		The published odds of each rung of each ladder.
 */
#include "rules/base.h"

#include "rules/forecast.h"
#include "rules/odds.h"

/* Past this many failures, only the number that makes a rung certain is listed. */
#define MAX_LISTED_FAILURES 1000

/* The next number of failures to list; the same one after the last. */
static int64
next_failures(const EnhancementLevel *rung, int64 failures)
{
	int64 low = failures;
	int64 high = PG_INT32_MAX; /* whatever pity can do, it has done by then */
	Decimal wanted =
		failures < MAX_LISTED_FAILURES ? enhancement_chance(rung, failures) + 1 : DECIMAL_ONE;

	if (enhancement_chance(rung, high) < wanted)
		return failures;
	while (low < high)
	{
		int64 middle = (low + high) / 2;

		if (enhancement_chance(rung, middle) >= wanted)
			high = middle;
		else
			low = middle + 1;
	}
	return low;
}

/* Put an outcome of so large a share of the failures, unless it cannot come. */
static void
list_failure(const Odds *won, EnhanceOutcome outcome, Decimal share, int32 levels_lost,
			 OddsReader *reader)
{
	Odds lost = *won;

	lost.outcome = enhance_outcome_names[outcome];
	lost.favourable = (DECIMAL_ONE - won->favourable) * share;
	lost.range = DECIMAL_ONE * DECIMAL_ONE;
	lost.effective = (1 - won->effective) * ((double) share / DECIMAL_ONE);
	lost.has_amount = levels_lost > 1;
	lost.min_amount = lost.max_amount = levels_lost;
	if (lost.favourable > 0)
		reader->put(reader, &lost);
}

static void
list_terms(const char *kind, const EnhanceTerms *terms, bool with_pity, OddsReader *reader)
{
	const EnhancementLevel *rung = terms->rung;
	int64 listed;
	Odds won = {kind,
				qualify_by_method(rung->ladder, rung),
				rung->level,
				.outcome = enhance_outcome_names[ENHANCE_SUCCEEDED],
				.rolls = 1,
				.range = DECIMAL_ONE,
				.has_effective = true,
				.effective = effective_enhancement_chance(terms)};

	do
	{
		listed = won.failures;
		won.favourable = enhancement_chance(rung, listed);
		reader->put(reader, &won);
		list_failure(&won, ENHANCE_DESTROYED, terms->destroy_chance, 0, reader);
		list_failure(&won, terms->levels_lost > 0 ? ENHANCE_DOWNGRADED : ENHANCE_KEPT,
					 DECIMAL_ONE - terms->destroy_chance, terms->levels_lost, reader);
		won.failures = next_failures(rung, listed);
	} while (with_pity && won.failures > listed);
}

static void
list_rung(const EnhancementLevel *rung, bool with_pity, OddsReader *reader)
{
	EnhanceTerms plain = rung_terms(rung, 0, false);
	EnhanceTerms guarded = rung_terms(rung, 0, true);

	list_terms("enhance", &plain, with_pity, reader);
	if (worst_failure(&guarded) != worst_failure(&plain))
		list_terms("protected_enhance", &guarded, with_pity, reader);
}

static bool
can_outlive_failure(const EnhancementLevel *rung)
{
	return rung_terms(rung, 0, true).destroy_chance < DECIMAL_ONE;
}

void
list_ladder_odds(Audience *audience, OddsReader *reader)
{
	foreach_row(written, audience->rules->enhancement_levels)
	{
		EnhancementLevel level = modified_level(audience, written);

		/* The failures that an item outlives by one method count for all. */
		bool with_pity = can_outlive_failure(&level);

		foreach_row(rung, level.methods)
			with_pity |= can_outlive_failure(rung);

		list_rung(&level, with_pity, reader);
		foreach_row(rung, level.methods)
			list_rung(rung, with_pity, reader);
	}
}
