/*
 * enhance.c
 *		Raising an item one level: its terms, and the attempt.
 *
 * Pity is counted for each level separately.  With one count for the item, a
 * downgrade would spend the pity earned on a hard step on the easy one below.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/enhance.h"

const char *const failure_effect_names[] = {"keep", "downgrade", "destroy", NULL};
const char *const enhance_outcome_names[] = {"enhanced", "kept", "downgraded", "destroyed"};

/* The steps of a ladder; none if there is no such ladder.  NULL names the default. */
Ladder
find_ladder(const Ruleset *rules, const char *name)
{
	Ladder ladder = {0};

	foreach_row(step, rules->enhancement_levels)
	{
		if (strcmp(step->ladder, name ? name : rules->settings->default_ladder) != 0)
			continue;
		if (ladder.count++ == 0)
			ladder.rows = step;
	}
	return ladder;
}

/* What a level adds to a base stat.  Returns false if that does not fit. */
bool
enhancement_stat_bonus(const Ruleset *rules, int64 base, int32 level, int64 *bonus)
{
	Decimal share;
	Product product;

	if (!pg_mul_s64_overflow(rules->settings->enhancement_bonus, level, &share))
		return scale_amount(base, share, DECIMAL_ONE, ROUND_DOWN, bonus);

	product = product_of(base);
	product_times(&product, level, 1);
	product_scale(&product, rules->settings->enhancement_bonus);
	return product_round(&product, ROUND_DOWN, bonus);
}

/* The chance of a step after that many failures at it. */
Decimal
enhancement_chance(const EnhancementLevel *step, int64 failures)
{
	Decimal pity;

	if (step->guaranteed_after > 0 && failures >= step->guaranteed_after)
		return DECIMAL_ONE;
	if (pg_mul_s64_overflow(step->pity_step, failures, &pity))
		return DECIMAL_ONE;
	return Min(saturating_add(step->chance, pity), DECIMAL_ONE);
}

/* Protection is charged only where a failure would do harm and the step offers it. */
EnhanceTerms
step_terms(const EnhancementLevel *step, int64 failures, bool protect)
{
	EnhanceTerms terms = {step, enhancement_chance(step, failures), tally_copy(step->cost),
						  step->on_failure};

	if (step->level == 1 && terms.on_failure == FAILURE_DOWNGRADES)
		terms.on_failure = FAILURE_KEEPS;

	if (protect && terms.on_failure != FAILURE_KEEPS && step->protection_cost != NULL)
	{
		/* Compiling the rules has shown that the sum fits. */
		(void) tally_add_all(&terms.cost, step->protection_cost, 1);
		terms.on_failure = FAILURE_KEEPS;
	}
	return terms;
}

static const char *
failures_key(int32 level)
{
	return psprintf("%d", level);
}

static bool
has_base_stats(const ItemTemplate *kind)
{
	for (BaseStat stat = 0; stat < NUM_BASE_STATS; stat++)
	{
		if (kind->base[stat] > 0)
			return true;
	}
	return false;
}

/* Fill in the terms of the item's next step, if it has one, and say what bars it. */
EnhanceBar
enhance_terms(const ItemTemplate *kind, const GameItem *item, bool protect, EnhanceTerms *terms)
{
	*terms = (EnhanceTerms){0};
	if (!has_base_stats(kind))
		return ENHANCE_NO_BASE_STATS;
	if (item->level < 0 || item->level >= kind->steps.count)
		return ENHANCE_AT_TOP;

	*terms = step_terms(&kind->steps.rows[item->level],
						tally_get(&item->failures, failures_key(item->level + 1)), protect);
	if (item->locked)
		return ENHANCE_LOCKED;
	if (protect && terms->on_failure != FAILURE_KEEPS)
		return ENHANCE_NO_PROTECTION;
	return ENHANCE_ALLOWED;
}

/* Roll and apply.  Removing a destroyed item is left to the caller. */
EnhanceOutcome
enhance_attempt(GameItem *item, const EnhanceTerms *terms, Dice *dice)
{
	const char *key = failures_key(terms->step->level);

	if (roll_chance(dice, terms->chance, DECIMAL_ONE, terms->step->level))
	{
		item->level++;
		tally_set(&item->failures, key, 0);
		return ENHANCE_SUCCEEDED;
	}

	(void) tally_add(&item->failures, key, 1);
	if (terms->on_failure == FAILURE_KEEPS)
		return ENHANCE_KEPT;
	if (terms->on_failure == FAILURE_DESTROYS)
		return ENHANCE_DESTROYED;
	item->level--;
	return ENHANCE_DOWNGRADED;
}
