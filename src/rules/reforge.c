/*
 * reforge.c
 *		Rolling bonus properties, for a new item or a reforge.
 */
#include "rules/base.h"

#include "rules/reforge.h"

/* It is empty if there is no such pool.  The sheet is in order of pool and property. */
PropertyPool
find_pool(const Ruleset *rules, const char *key)
{
	PropertyPool found = {key};

	found.rows = find_run(rules->property_pools, pool, key, &found.count);
	return found;
}

static int
compare_with_entry(const void *key, const void *entry)
{
	return strcmp(key, ((const PoolEntry *) entry)->property->key);
}

int64
property_weight(const PropertyRange *range, const PropertyPool *pool)
{
	const PoolEntry *entry = NULL;

	if (range->property->retired)
		return 0;
	if (pool->key == NULL)
		return range->property->weight;
	if (pool->count > 0)
		entry = bsearch(range->property->key, pool->rows, pool->count, sizeof(PoolEntry),
						compare_with_entry);
	return entry ? entry->weight : 0;
}

/* How many different properties can roll at this rarity. */
int
rollable_properties(const Rarity *rarity, const PropertyPool *pool)
{
	int count = 0;

	foreach_row(range, rarity->ranges)
		count += property_weight(range, pool) > 0;
	return count;
}

/* A reforge keeps the item's own number of properties, whatever its rarity rolls today. */
ReforgeBar
reforge_bar(const Rarity *rarity, const PropertyPool *pool, const GameItem *item)
{
	if (rarity->reforge_cost == NULL)
		return REFORGE_RARITY_TOO_LOW;
	if (item->bonuses.count == 0)
		return REFORGE_NO_PROPERTIES;
	if (item->bonuses.count > rollable_properties(rarity, pool))
		return REFORGE_POOL_TOO_SMALL;
	return item->locked ? REFORGE_LOCKED : REFORGE_ALLOWED;
}

/* Pick that many different properties by weight, or all there are, and roll their values. */
Bonuses
roll_bonuses(const Rarity *rarity, const PropertyPool *pool, int count, Dice *dice)
{
	const PropertyRange *ranges = rarity->ranges.rows;
	Choice *choices = palloc(rarity->ranges.count * sizeof(Choice));
	Bonuses bonuses = {.count = Min(count, rollable_properties(rarity, pool))};

	for (int i = 0; i < rarity->ranges.count; i++)
		choices[i] = (Choice){ranges[i].property->key, property_weight(&ranges[i], pool)};

	for (int i = 0; i < bonuses.count; i++)
	{
		int picked = roll_pick(dice, choices, rarity->ranges.count);

		bonuses.properties[i].key = choices[picked].outcome;
		bonuses.properties[i].value =
			roll_between(dice, ranges[picked].min_value, ranges[picked].max_value);
		choices[picked].weight = 0;
	}
	pfree(choices);
	return bonuses;
}
