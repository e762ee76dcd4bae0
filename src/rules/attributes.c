/*
 * attributes.c
 *		The numbers that an item has: from its template, its level and its own changes.
 *
 * An item stores only how it differs from others of its kind and level, so it
 * follows when its template or its ladder is retuned.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/attributes.h"

#define BUILT_IN(key, name)                                                                        \
	{                                                                                              \
		key, name, PG_INT64_MIN, PG_INT64_MAX, .adds_up = true, .scales = true                     \
	}

const Attribute built_in_attributes[NUM_BUILT_IN_ATTRIBUTES] = {
	BUILT_IN("damage", "Damage"),
	BUILT_IN("armor", "Armor"),
	BUILT_IN("evasion", "Evasion"),
};

/* NULL for any other key */
const Attribute *
built_in_attribute(const char *key)
{
	for (int i = 0; i < NUM_BUILT_IN_ATTRIBUTES; i++)
	{
		if (strcmp(key, built_in_attributes[i].key) == 0)
			return &built_in_attributes[i];
	}
	return NULL;
}

/* NULL if there is none.  A row of the sheet takes the place of a built-in one. */
const Attribute *
find_attribute(const Ruleset *rules, const char *key)
{
	const Attribute *found = find_row(rules->attributes, key);

	return found ? found : built_in_attribute(key);
}

/*
 * A ladder has to improve something, so a game that has one and sums no attribute
 * of its own uses the built-in ones.  That is so of all rules from 0.1.0.
 */
static bool
relies_on_built_ins(const Ruleset *rules)
{
	foreach_row(attribute, rules->attributes)
	{
		if (attribute->adds_up && built_in_attribute(attribute->key) == NULL)
			return false;
	}
	return rules->enhancement_levels.count > 0;
}

static void
list_if_summed(AttributeList *list, const Attribute *attribute)
{
	if (attribute->adds_up && !attribute->retired)
		list->rows[list->count++] = *attribute;
}

/* Those that totals list even at zero, in order. */
AttributeList
summed_attributes(const Ruleset *rules)
{
	bool built_ins = relies_on_built_ins(rules);
	AttributeList list = {
		palloc((NUM_BUILT_IN_ATTRIBUTES + rules->attributes.count) * sizeof(Attribute))};

	for (int i = 0; built_ins && i < NUM_BUILT_IN_ATTRIBUTES; i++)
		list_if_summed(&list, find_attribute(rules, built_in_attributes[i].key));
	foreach_row(attribute, rules->attributes)
	{
		if (!built_ins || built_in_attribute(attribute->key) == NULL)
			list_if_summed(&list, attribute);
	}
	return list;
}

/* A NULL attribute has no bounds. */
int64
clamp_attribute(const Attribute *attribute, int64 value)
{
	return attribute ? Min(Max(value, attribute->min_value), attribute->max_value) : value;
}

/* Enhancing never makes a penalty worse. */
static bool
grows(const Ruleset *rules, const Count *base)
{
	const Attribute *attribute = find_attribute(rules, base->key);

	return base->value > 0 && attribute != NULL && attribute->scales;
}

/* A sum of zero stays, since an item that is worn out still has a durability. */
static void
add_attributes(Tally *values, const Tally *more)
{
	foreach_count(count, more)
		tally_put(values, count->key, saturating_add(tally_get(values, count->key), count->value));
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

/* Before the bounds.  Validation refuses rules under which a value would not fit. */
static Tally
usual_attributes(const Ruleset *rules, const ItemTemplate *kind, int32 level)
{
	Tally values = {0};

	/* An item above the top of a ladder that has been shortened has the bonus of the top. */
	int rung = Min(level, kind->rungs.count);

	add_attributes(&values, kind->attributes);
	for (int i = 0; i < values.size; i++)
	{
		Count *base = &values.counts[i];
		int64 bonus;

		if (grows(rules, base))
			base->value = enhancement_stat_bonus(rules, base->value, level, &bonus)
							  ? saturating_add(base->value, bonus)
							  : PG_INT64_MAX;
	}
	if (rung > 0)
		add_attributes(&values, kind->rungs.rows[rung - 1].bonus);
	return values;
}

Tally
item_attributes(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item)
{
	Tally values = usual_attributes(rules, kind, item->level);

	add_attributes(&values, &item->attribute_changes);
	for (int i = 0; i < values.size; i++)
		values.counts[i].value =
			clamp_attribute(find_attribute(rules, values.counts[i].key), values.counts[i].value);
	return values;
}

/* Returns false, having changed nothing, if the value is too far from the usual one. */
bool
item_set_attribute(const Ruleset *rules, const ItemTemplate *kind, GameItem *item, const char *key,
				   int64 value)
{
	Tally usual = usual_attributes(rules, kind, item->level);
	int64 change;

	if (pg_sub_s64_overflow(value, tally_get(&usual, key), &change) ||
		change < -MAX_ATTRIBUTE_CHANGE || change > MAX_ATTRIBUTE_CHANGE)
		return false;
	tally_set(&item->attribute_changes, key, change);
	return true;
}

/* Would its ladder change anything? */
bool
item_can_improve(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item)
{
	foreach_count(base, kind->attributes)
	{
		if (grows(rules, base))
			return true;
	}
	foreach_row(rung, kind->rungs)
	{
		foreach_count(bonus, rung->bonus)
		{
			if (bonus->value != 0)
				return true;
		}
	}
	return false;
}

/* Add what the item gives its wearer, by stat.  Returns false on overflow. */
bool
item_add_stats(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item, Tally *totals)
{
	Tally values = item_attributes(rules, kind, item);
	bool fits = true;

	foreach_count(value, &values)
	{
		const Attribute *attribute = find_attribute(rules, value->key);

		if (attribute != NULL && attribute->adds_up)
			fits &= tally_add(totals, value->key, value->value);
	}
	for (int i = 0; i < item->bonuses.count; i++)
		fits &=
			tally_add(totals, item->bonuses.properties[i].key, item->bonuses.properties[i].value);
	return fits;
}
