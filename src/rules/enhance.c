/*
 * enhance.c
 *		Raising an item one level: its terms, and the attempt.
 *
 * Pity is counted for each level separately.  With one count for the item, a
 * downgrade would spend the pity earned on a hard rung on the easy one below.
 * The methods of a level share its count.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/enhance.h"

const char *const failure_effect_names[] = {"keep", "downgrade", "destroy", NULL};
const char *const enhance_outcome_names[] = {"enhanced", "kept", "downgraded", "destroyed"};

/* The rungs of a ladder; none if there is no such ladder.  NULL names the default. */
Ladder
find_ladder(const Ruleset *rules, const char *name)
{
	Ladder found = {0};

	if (name == NULL)
		name = rules->settings->default_ladder;
	found.rows = find_run(rules->enhancement_levels, ladder, name, &found.count);
	return found;
}

/* The rung by which a method tries for this level, or NULL.  No method means the ordinary rung. */
const EnhancementLevel *
find_method(const EnhancementLevel *level, const char *method)
{
	if (method == NULL)
		return level;
	foreach_row(rung, level->methods)
	{
		if (strcmp(rung->method, method) == 0)
			return rung;
	}
	return NULL;
}

bool
ladder_has_method(Ladder ladder, const char *method)
{
	foreach_row(level, ladder)
	{
		if (find_method(level, method) != NULL)
			return true;
	}
	return false;
}

/* A ladder or the purpose of a draw, as in "weapon/hd".  No key has a slash. */
const char *
qualify_by_method(const char *name, const EnhancementLevel *rung)
{
	return rung->method ? psprintf("%s/%s", name, rung->method) : name;
}

/* The chance of a rung after that many failures at its level. */
Decimal
enhancement_chance(const EnhancementLevel *rung, int64 failures)
{
	return chance_with_pity(rung->chance, rung->pity, failures);
}

FailureEffect
worst_failure(const EnhanceTerms *terms)
{
	if (terms->destroy_chance > 0)
		return FAILURE_DESTROYS;
	return terms->levels_lost > 0 ? FAILURE_DOWNGRADES : FAILURE_KEEPS;
}

/* Protection is charged only where a failure could do harm and the rung offers it. */
EnhanceTerms
rung_terms(const EnhancementLevel *rung, int64 failures, bool protect)
{
	EnhanceTerms terms = {rung, enhancement_chance(rung, failures), tally_copy(rung->cost),
						  rung->on_failure == FAILURE_DESTROYS ? DECIMAL_ONE
															   : rung->destroy_chance};

	if (rung->on_failure == FAILURE_DOWNGRADES && terms.destroy_chance < DECIMAL_ONE)
		terms.levels_lost = Min(rung->downgrade_levels, rung->level - 1);

	if (protect && worst_failure(&terms) != FAILURE_KEEPS && rung->protection_cost != NULL)
	{
		/* Compiling the rules has shown that the sum fits. */
		(void) tally_add_all(&terms.cost, rung->protection_cost, 1);
		terms.destroy_chance = 0;
		terms.levels_lost = 0;
	}
	return terms;
}

/* What an audience's modifiers do to the chances on the rung's ladder, or NULL. */
const Adjustment *
ladder_adjustment(Audience *audience, const EnhancementLevel *rung)
{
	return adjustment_of(modifiers_for(audience, MODIFIES_ENHANCE_CHANCE, rung->ladder));
}

/* A level and its methods, with the chances that an audience has. */
EnhancementLevel
modified_level(Audience *audience, const EnhancementLevel *level)
{
	EnhancementLevel copy = *level;

	copy.pity.adjustment = ladder_adjustment(audience, level);
	if (copy.pity.adjustment == NULL)
		return copy;
	copy.methods.rows = palloc(level->methods.count * sizeof(EnhancementLevel));
	for (int i = 0; i < level->methods.count; i++)
	{
		copy.methods.rows[i] = level->methods.rows[i];
		copy.methods.rows[i].pity.adjustment = copy.pity.adjustment;
	}
	return copy;
}

/* Protection is a part of the cost.  Returns false if that does not fit. */
bool
modify_enhancing_cost(Audience *audience, EnhanceTerms *terms)
{
	Modifiers modifiers = {0};

	if (audience->rules->modifier_index.by_target[MODIFIES_COST].count > 0 && terms->cost.size > 0)
		modifiers = modifiers_for(audience, MODIFIES_COST,
								  psprintf(LADDER_SUBJECT "%s", terms->rung->ladder));
	return modifiers.count == 0 || modified_cost(audience->rules, &terms->cost, modifiers,
												 TARGET_NONE, (Multipliers){0}, &terms->cost);
}

static const char *
failures_key(int32 level)
{
	return psprintf("%d", level);
}

/* Fill in the terms of the item's next rung by that method, if it has one, and say what bars it. */
EnhanceBar
enhance_terms(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item,
			  const char *method, bool protect, EnhanceTerms *terms)
{
	const EnhancementLevel *rung;

	*terms = (EnhanceTerms){0};
	if (kind->rungs.count == 0 || !item_can_improve(rules, kind, item))
		return ENHANCE_NO_EFFECT;
	if (item->level < 0 || item->level >= kind->rungs.count)
		return ENHANCE_AT_TOP;
	rung = find_method(&kind->rungs.rows[item->level], method);
	if (rung == NULL)
		return ENHANCE_NO_METHOD;

	*terms = rung_terms(rung, tally_get(&item->failures, failures_key(rung->level)), protect);
	if (item->locked)
		return ENHANCE_LOCKED;
	if (protect && worst_failure(terms) != FAILURE_KEEPS)
		return ENHANCE_NO_PROTECTION;
	return ENHANCE_ALLOWED;
}

/*
 * Does the item outlive the failure that the dice have just rolled?  The draw has
 * that attempt's number under another purpose, and so needs no count of its own.
 */
static bool
survives_failure(const EnhanceTerms *terms, const Dice *dice)
{
	int64 earlier = *dice->attempts - 1;
	Dice second = *dice;

	if (terms->destroy_chance == 0 || terms->destroy_chance == DECIMAL_ONE)
		return terms->destroy_chance == 0;

	second.purpose = qualify_by_method("survive", terms->rung);
	second.attempts = &earlier;
	return roll_chance(&second, DECIMAL_ONE - terms->destroy_chance, DECIMAL_ONE,
					   terms->rung->level);
}

/* Roll and apply.  Removing a destroyed item is left to the caller. */
EnhanceOutcome
enhance_attempt(GameItem *item, const EnhanceTerms *terms, Dice *dice)
{
	const char *key = failures_key(terms->rung->level);

	if (roll_chance(dice, terms->chance, DECIMAL_ONE, terms->rung->level))
	{
		item->level++;
		tally_set(&item->failures, key, 0);
		return ENHANCE_SUCCEEDED;
	}

	(void) tally_add(&item->failures, key, 1);
	if (!survives_failure(terms, dice))
		return ENHANCE_DESTROYED;
	item->level -= terms->levels_lost;
	return terms->levels_lost > 0 ? ENHANCE_DOWNGRADED : ENHANCE_KEPT;
}
