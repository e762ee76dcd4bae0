/*
 * property_odds.c
 *		The odds of the bonus properties that a new or reforged item rolls.
 */
#include "rules/base.h"

#include <math.h>

#include "rules/odds.h"
#include "rules/reforge.h"

/* The spacing of the integral in inclusion_chances(), which leaves an error below 1e-15 */
#define LOG_TIME_SPACING 0.125

/* Update the chances that exactly 0 .. picks - 1 clocks have rung with one more clock. */
static void
add_clock(const double *before, double *after, int picks, double silent)
{
	for (int rang = picks - 1; rang >= 0; rang--)
		after[rang] = before[rang] * silent + (rang > 0 ? before[rang - 1] * (1 - silent) : 0);
}

/* Add to each chance that of its clock ringing at about this time, and among the first. */
static void
add_moment(const int64 *weights, int count, int picks, double time, double *chances)
{
	double(*later)[MAX_BONUS_PROPERTIES] = palloc((count + 1) * sizeof(*later));
	double earlier[MAX_BONUS_PROPERTIES] = {1};

	/* These hold "at most so many" where earlier holds "exactly", by the same rule. */
	for (int rang = 0; rang < picks; rang++)
		later[count][rang] = 1;
	for (int i = count - 1; i > 0; i--)
		add_clock(later[i + 1], later[i], picks, exp(-time * (double) weights[i]));

	for (int i = 0; i < count; i++)
	{
		double rate = time * (double) weights[i];
		double silent = exp(-rate);

		for (int rang = 0; rang < picks; rang++)
			chances[i] +=
				LOG_TIME_SPACING * rate * silent * earlier[rang] * later[i + 1][picks - 1 - rang];
		add_clock(earlier, earlier, picks, silent);
	}
	pfree(later);
}

/*
 * The chance of each weight to be among that many picks, none picked twice.
 *
 * Summing over the orders of picking would take exponential time.  But the picks
 * fall as do the first rings of clocks that each wait an exponential time with
 * their weight as its rate, and that makes each chance one smooth integral.
 */
double *
inclusion_chances(const int64 *weights, int count, int picks)
{
	double *chances = palloc0(count * sizeof(double));
	double total = 1;
	double first;

	for (int i = 0; i < count; i++)
		total += (double) weights[i];

	/* Before the first moment no clock has rung, and after the last all have. */
	first = 1e-16 / total;
	for (int moment = 0; first * exp(moment * LOG_TIME_SPACING) < 50; moment++)
	{
		CHECK_FOR_INTERRUPTS();
		add_moment(weights, count, picks, first * exp(moment * LOG_TIME_SPACING), chances);
	}
	return chances;
}

static void
list_properties(const char *kind, const Rarity *rarity, const PropertyPool *pool,
				OddsReader *reader)
{
	int count = rarity->ranges.count;
	int picks = Min(rarity->bonus_properties, rollable_properties(rarity, pool));
	const char *subject = pool->key ? psprintf("%s/%s", pool->key, rarity->key) : rarity->key;
	int64 total = 0;
	int64 *weights;
	double *chances;

	if (picks == 0)
		return;
	weights = palloc(count * sizeof(int64));
	for (int i = 0; i < count; i++)
	{
		weights[i] = property_weight(&rarity->ranges.rows[i], pool);
		total += weights[i];
	}
	chances = inclusion_chances(weights, count, picks);

	for (int i = 0; i < count; i++)
	{
		const PropertyRange *range = &rarity->ranges.rows[i];

		if (weights[i] > 0)
			reader->put(reader,
						&(Odds){kind, subject, .outcome = range->property->key,
								.name = range->property->name, .has_amount = true,
								.min_amount = range->min_value, .max_amount = range->max_value,
								.rolls = picks, .favourable = weights[i], .range = total,
								.has_effective = picks > 1, .effective = chances[i]});
	}
	pfree(weights);
	pfree(chances);
}

static void
list_pool(const Ruleset *rules, const PropertyPool *pool, OddsReader *reader)
{
	foreach_row(rarity, rules->rarities)
	{
		if (rarity->reforge_cost != NULL)
			list_properties("reforge", rarity, pool, reader);
		if (!rarity->retired)
			list_properties("new_item", rarity, pool, reader);
	}
}

void
list_property_odds(const Ruleset *rules, OddsReader *reader)
{
	PropertyPool pool = {0};

	list_pool(rules, &pool, reader);
	for (int first = 0; first < rules->property_pools.count; first += pool.count)
	{
		pool = find_pool(rules, rules->property_pools.rows[first].pool);
		list_pool(rules, &pool, reader);
	}
}
