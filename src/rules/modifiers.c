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

/* Its subject, or "" for all.  The rows about a loot table's outcomes go with the table. */
const char *
run_of(const Modifier *modifier)
{
	const char *subject = modifier->subject ? modifier->subject : "";

	return modifier->target == MODIFIES_LOOT_CHANCE
			   ? pnstrdup(subject, strcspn(subject, OUTCOME_MARK))
			   : subject;
}

static int
by_run(const void *a, const void *b)
{
	int order = strcmp(MODIFIER_AT(a)->run, MODIFIER_AT(b)->run);

	return order != 0 ? order : latest_first(a, b);
}

/* A row about a loot table is about each of its outcomes too. */
static bool
is_about(const Modifier *modifier, ModifierTarget target, const char *subject)
{
	const char *rest;

	if (modifier->target != target)
		return false;
	rest = modifier->subject ? after_prefix(subject, modifier->subject) : "";
	return rest != NULL && (*rest == '\0' || *rest == *OUTCOME_MARK);
}

/* timing_of() in SQL picks the same rows from each past version. */
static bool
is_timed(const Ruleset *rules, const Modifier *modifier)
{
	return modifier->target == MODIFIES_REFILL_UP_TO ||
		   modifier->target == MODIFIES_REFILL_AMOUNT || modifier->target == MODIFIES_QUEUE_SLOTS ||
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
		modifier->run = run_of(modifier);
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
			if (i == 0 || strcmp(rows.rows[i]->run, rows.rows[i - 1]->run) != 0)
				tally_put(&index.runs[target], rows.rows[i]->run, i);
		}
	}
	return index;
}

static bool
is_for_everyone(Audience *audience, const Modifier *modifier)
{
	return (modifier->mode == NULL || audience->rules->modes.count == 1) &&
		   modifier->cohorts.size == 0 && !has_requirement(&modifier->requirement);
}

/* It has the modifiers that ask nothing of a player. */
Audience
everyone_at(const Ruleset *rules, int64 time)
{
	return (Audience){rules, time, is_for_everyone};
}

bool
modifier_holds(Audience *audience, const Modifier *modifier)
{
	if (audience->chosen != NULL)
		return tally_get(audience->chosen, modifier->key) != 0;
	return modifier->starts_at <= audience->time && audience->time < modifier->ends_at &&
		   (audience->meets == NULL || audience->meets(audience, modifier));
}

static void
add_holding(Audience *audience, ModifierTarget target, const char *run, Modifiers *holding)
{
	const ModifierIndex *index = &audience->rules->modifier_index;
	Modifiers rows = index->by_target[target];

	for (int64 i = tally_get_or(&index->runs[target], run, rows.count); i < rows.count; i++)
	{
		const Modifier *modifier = rows.rows[i];

		if ((modifier->ends_at <= audience->time && audience->chosen == NULL) ||
			strcmp(modifier->run, run) != 0)
			return;
		if (modifier_holds(audience, modifier))
			append_modifier(holding, modifier);
	}
}

/* A potion, a pass or a track is changed only by a modifier that names it. */
bool
is_spared(const Ruleset *rules, const char *key)
{
	const Resource *resource =
		rules->has_lengths || has_tracks(rules) ? find_row(rules->resources, key) : NULL;

	return resource != NULL && (has_length(resource) || resource->is_track);
}

/* Those that hold and are about this subject, which for XP is "", or about its outcomes. */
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

void
note_applied(Audience *audience, Modifiers modifiers)
{
	for (int i = 0; i < modifiers.count && audience->applied != NULL; i++)
		tally_put(audience->applied, modifiers.rows[i]->key, 1);
}

/* Those that apply to one number.  A NULL audience has none. */
Modifiers
modifiers_for(Audience *audience, ModifierTarget target, const char *subject)
{
	Modifiers applying;

	if (audience == NULL)
		return (Modifiers){0};
	applying = applying_modifiers(holding_modifiers(audience, target, subject), target, subject);
	note_applied(audience, applying);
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

/* The same as one sum and one product, for use on many numbers.  NULL if there are none. */
const Adjustment *
adjustment_of(Modifiers modifiers)
{
	Adjustment *adjustment;

	if (modifiers.count == 0)
		return NULL;
	adjustment = palloc(sizeof(Adjustment));
	*adjustment = (Adjustment){0, product_of(1)};
	foreach_modifier(modifier, modifiers)
	{
		CHECK_FOR_INTERRUPTS();
		adjustment->plus = saturating_add(adjustment->plus, modifier->plus);
		product_scale(&adjustment->factor, modifier->factor);
	}
	return adjustment;
}

/* The sum of floor((a * i + b) / m) for i below n, in the steps of Euclid's algorithm. */
static double
sum_of_floors(uint64 n, uint64 a, uint64 b, uint64 m)
{
	double sum = 0;

	while (n > 0)
	{
		uint64 slope = a / m;
		uint64 height = b / m;
		uint64 rest = a % m;
		uint128 top = (uint128) rest * n + b % m;

		sum += (double) n * ((double) (n - 1) / 2 * (double) slope + (double) height);
		n = (uint64) (top / m);
		b = (uint64) (top % m);
		a = m;
		m = rest;
		if (m == 0)
			break;
	}
	return sum;
}

/*
 * The mean of modified_amount() over the amounts from low to high, each of which is rounded by
 * itself.  If the factors have over 18 digits between them, it can be out by less than 1.
 */
double
mean_modified(int64 low, int64 high, Modifiers modifiers)
{
	const Adjustment *all = adjustment_of(modifiers);
	int64 whole = all->plus / DECIMAL_ONE - (all->plus % DECIMAL_ONE < 0);
	uint64 fraction = (all->plus % DECIMAL_ONE + DECIMAL_ONE) % DECIMAL_ONE;
	int64 first = Max(low, -whole); /* those before it come to nothing */
	uint64 numerator = all->factor.limbs[0];
	uint64 denominator = all->factor.divisors[0];
	double least = (double) modified_amount(first, modifiers);
	double most = (double) modified_amount(high, modifiers);
	double mean = (least + most) / 2;
	int64 count = high - first + 1;

	if (count <= 0)
		return 0;
	if (all->factor.nlimbs == 1 && all->factor.ndivisors == 1)
	{
		uint128 start =
			(uint128) (first + whole) * numerator + (uint128) fraction * numerator / DECIMAL_ONE;

		mean =
			least + sum_of_floors(count, numerator, (uint64) (start % denominator), denominator) /
						(double) count;
	}
	return Min(mean, most) * (double) count / (double) (high - low + 1);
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
