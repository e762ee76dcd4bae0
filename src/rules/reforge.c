/*
 * reforge.c
 *		Rolling bonus properties, for a new item or a reforge.
 */
#include "rules/base.h"

#include "rules/reforge.h"

int64
property_weight(const PropertyRange *range)
{
	return range->property->retired ? 0 : range->property->weight;
}

/* How many different properties can roll at this rarity. */
int
rollable_properties(const Rarity *rarity)
{
	int count = 0;

	foreach_row(range, rarity->ranges)
		count += property_weight(range) > 0;
	return count;
}

/* A reforge keeps the item's own number of properties, whatever its rarity rolls today. */
ReforgeBar
reforge_bar(const Rarity *rarity, const GameItem *item)
{
	if (rarity->reforge_cost == NULL)
		return REFORGE_RARITY_TOO_LOW;
	if (item->bonuses.count == 0)
		return REFORGE_NO_PROPERTIES;
	if (item->bonuses.count > rollable_properties(rarity))
		return REFORGE_POOL_TOO_SMALL;
	return item->locked ? REFORGE_LOCKED : REFORGE_ALLOWED;
}

/* Pick that many different properties by weight, or all there are, and roll their values. */
Bonuses
roll_bonuses(const Rarity *rarity, int count, Dice *dice)
{
	const PropertyRange *ranges = rarity->ranges.rows;
	Choice *pool = palloc(rarity->ranges.count * sizeof(Choice));
	Bonuses bonuses = {.count = Min(count, rollable_properties(rarity))};

	for (int i = 0; i < rarity->ranges.count; i++)
		pool[i] = (Choice){ranges[i].property->key, property_weight(&ranges[i])};

	for (int i = 0; i < bonuses.count; i++)
	{
		int picked = roll_pick(dice, pool, rarity->ranges.count);

		bonuses.properties[i].key = pool[picked].outcome;
		bonuses.properties[i].value =
			roll_between(dice, ranges[picked].min_value, ranges[picked].max_value);
		pool[picked].weight = 0;
	}
	pfree(pool);
	return bonuses;
}
