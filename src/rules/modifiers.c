/*
 * modifiers.c
 *		Finding the modifiers of a number, and what they make of it.
 *
 * A modifier holds if its conditions do.  It applies to a number if it holds, has that
 * target and subject, and is the first such row of its exclusive group.
 */
#include "rules/base.h"

#include "rules/modifiers.h"

/* The first array has room for so many, and each later one for twice as many. */
#define FIRST_ROOM 16

void
append_modifier(Modifiers *modifiers, const Modifier *modifier)
{
	int count = modifiers->count;

	if (count == 0)
		modifiers->rows = palloc(FIRST_ROOM * sizeof(Modifier *));
	else if (count >= FIRST_ROOM && (count & (count - 1)) == 0)
		modifiers->rows = repalloc(modifiers->rows, sizeof(Modifier *) * 2 * count);
	modifiers->rows[modifiers->count++] = modifier;
}

#define MODIFIER_AT(pointer) (*(const Modifier *const *) (pointer))

static void
sort_modifiers(Modifiers modifiers, int (*compare)(const void *, const void *))
{
	if (modifiers.count > 1)
		qsort(modifiers.rows, modifiers.count, sizeof(Modifier *), compare);
}

/* The rows of a sheet lie in order of position. */
static int
by_position(const void *a, const void *b)
{
	return (MODIFIER_AT(a) > MODIFIER_AT(b)) - (MODIFIER_AT(a) < MODIFIER_AT(b));
}

static int
latest_first(const void *a, const void *b)
{
	if (MODIFIER_AT(a)->ends_at == MODIFIER_AT(b)->ends_at)
		return by_position(a, b);
	return MODIFIER_AT(a)->ends_at > MODIFIER_AT(b)->ends_at ? -1 : 1;
}

void
sort_latest_first(Modifiers modifiers)
{
	sort_modifiers(modifiers, latest_first);
}

static const char *
run_of(const Modifier *modifier)
{
	return modifier->subject ? modifier->subject : "";
}

static int
by_run(const void *a, const void *b)
{
	int order = strcmp(run_of(MODIFIER_AT(a)), run_of(MODIFIER_AT(b)));

	return order != 0 ? order : latest_first(a, b);
}

static bool
is_about(const Modifier *modifier, ModifierTarget target, const char *subject)
{
	return modifier->target == target &&
		   (modifier->subject == NULL || strcmp(modifier->subject, subject) == 0);
}

/* timing_of() in SQL picks the same rows from each past version. */
static bool
is_timed(const Ruleset *rules, const Modifier *modifier)
{
	return modifier->target == MODIFIES_REFILL_UP_TO ||
		   modifier->target == MODIFIES_REFILL_AMOUNT ||
		   (rules->adventurers.count > 0 &&
			is_about(modifier, MODIFIES_REWARD, rules->settings->currency->key));
}

ModifierIndex
index_modifiers(const Ruleset *rules)
{
	ModifierIndex index = {0};

	foreach_row(modifier, rules->modifiers)
	{
		if (modifier->retired)
			continue;
		append_modifier(&index.by_target[modifier->target], modifier);
		index.has_requirements |= has_requirement(&modifier->requirement);
		if (!is_timed(rules, modifier))
			continue;
		append_modifier(&index.timed, modifier);
		index.timed_have_requirements |= has_requirement(&modifier->requirement);
	}

	sort_latest_first(index.timed);
	for (ModifierTarget target = 0; target < NUM_MODIFIER_TARGETS; target++)
	{
		Modifiers rows = index.by_target[target];

		sort_modifiers(rows, by_run);
		for (int i = 0; i < rows.count; i++)
		{
			if (i == 0 || strcmp(run_of(rows.rows[i]), run_of(rows.rows[i - 1])) != 0)
				tally_put(&index.runs[target], run_of(rows.rows[i]), i);
		}
	}
	return index;
}

static void
add_holding(Audience *audience, ModifierTarget target, const char *run, Modifiers *holding)
{
	const ModifierIndex *index = &audience->rules->modifier_index;
	Modifiers rows = index->by_target[target];

	for (int64 i = tally_get_or(&index->runs[target], run, rows.count); i < rows.count; i++)
	{
		const Modifier *modifier = rows.rows[i];

		if (modifier->ends_at <= audience->time || strcmp(run_of(modifier), run) != 0)
			return;
		if (modifier->starts_at <= audience->time &&
			(audience->meets == NULL || audience->meets(audience, modifier)))
			append_modifier(holding, modifier);
	}
}

/* A potion or a pass is changed only by a modifier that names it, or a boost would feed itself. */
static bool
is_spared(const Ruleset *rules, const char *key)
{
	const Resource *resource = rules->has_lengths ? find_row(rules->resources, key) : NULL;

	return resource != NULL && has_length(resource);
}

/* Those that hold and are about this subject, which for XP is "". */
Modifiers
holding_modifiers(Audience *audience, ModifierTarget target, const char *subject)
{
	Modifiers holding = {0};

	if (audience->rules->modifier_index.by_target[target].count == 0)
		return holding;
	if (target != MODIFIES_REWARD || !is_spared(audience->rules, subject))
		add_holding(audience, target, "", &holding);
	if (*subject != '\0')
		add_holding(audience, target, subject, &holding);
	return holding;
}

/* Of some that hold, those that apply to one number, in order of position. */
Modifiers
applying_modifiers(Modifiers holding, ModifierTarget target, const char *subject)
{
	Modifiers about = {0};
	Modifiers applying = {0};
	Tally groups = {0};

	foreach_modifier(modifier, holding)
	{
		if (is_about(modifier, target, subject))
			append_modifier(&about, modifier);
	}
	sort_modifiers(about, by_position);
	foreach_modifier(modifier, about)
	{
		const char *group = modifier->exclusive_group;

		if (group == NULL || tally_get(&groups, group) == 0)
			append_modifier(&applying, modifier);
		if (group != NULL)
			tally_put(&groups, group, 1);
	}
	return applying;
}

/* Those that apply to one number.  A NULL audience has none. */
Modifiers
modifiers_for(Audience *audience, ModifierTarget target, const char *subject)
{
	Modifiers applying = {0};

	if (audience != NULL)
		applying =
			applying_modifiers(holding_modifiers(audience, target, subject), target, subject);
	for (int i = 0; i < applying.count && audience->applied != NULL; i++)
		tally_put(audience->applied, applying.rows[i]->key, 1);
	return applying;
}

/* The amount and every plus, times every factor.  It is exact, and never negative. */
Product
modified(int64 amount, Modifiers modifiers)
{
	int128 plus = 0;
	Product value;

	foreach_modifier(modifier, modifiers) plus += modifier->plus;
	if (plus == 0)
		value = product_of(amount);
	else
	{
		value = product_of_wide(Max((int128) amount * DECIMAL_ONE + plus, 0));
		product_times(&value, 1, DECIMAL_ONE);
	}

	foreach_modifier(modifier, modifiers)
	{
		CHECK_FOR_INTERRUPTS();
		product_scale(&value, modifier->factor);
	}
	return value;
}

/* What a player gets, where nothing else multiplies it.  It stops at the largest amount. */
int64
modified_amount(int64 amount, Modifiers modifiers)
{
	Product value;

	if (modifiers.count == 0)
		return amount;
	value = modified(amount, modifiers);
	return product_saturate(&value, ROUND_DOWN);
}

/* The price of one use, no part of which falls below 1.  Returns false if it does not fit. */
bool
modified_cost(const Ruleset *rules, const Tally *base, Modifiers modifiers, Target target,
			  Multipliers multipliers, Tally *cost)
{
	Tally prices = {0};

	foreach_count(part, base)
	{
		int64 price;

		if (!fold(modified(part->value, is_spared(rules, part->key) ? (Modifiers){0} : modifiers),
				  target, multipliers, &price))
			return false;
		tally_put(&prices, part->key, Max(price, 1));
	}
	*cost = prices;
	return true;
}
