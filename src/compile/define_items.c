/*
 * define_items.c
 *		The sheets that templates refer to, and what makes them valid.
 */
#include "postgres.h"

#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/attributes.h"
#include "rules/reforge.h"

static const Field rarity_fields[] = {
	COLUMN(rarities, key),          COLUMN(rarities, position, ORDERS),
	COLUMN(rarities, name),         COLUMN(rarities, bonus_properties),
	COLUMN(rarities, reforge_cost), COLUMN(rarities, value_multiplier),
	COLUMN(rarities, retired),
};

static void
check_rarities(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(rarity, rules->rarities)
	{
		int available = rollable_properties(rarity, &(PropertyPool){0});

		if (rarity->retired)
			continue;
		check_payable(compiler, rules, rarity, "reforge_cost", rarity->reforge_cost);
		if (rarity->bonus_properties > available)
			report(compiler, rarity, "bonus_properties",
				   "asks for %d %s, but only %d can roll at this rarity", rarity->bonus_properties,
				   rarity->bonus_properties == 1 ? "property" : "properties", available);
	}
}

const SheetDef rarities_sheet = {SHEET(rarities, rarity_fields), .check = check_rarities,
								 .needs = {SHEET_property_ranges}};

static const Field slot_fields[] = {
	COLUMN(slots, key),     COLUMN(slots, position, ORDERS), COLUMN(slots, name),
	COLUMN(slots, accepts), COLUMN(slots, retired),
};

const SheetDef slots_sheet = {SHEET(slots, slot_fields)};

static const Field property_fields[] = {
	COLUMN(properties, key),
	COLUMN(properties, name),
	COLUMN(properties, weight, NARROWED(0, MAX_WEIGHT)),
	COLUMN(properties, retired),
};

const SheetDef properties_sheet = {SHEET(properties, property_fields)};

static const Field property_range_fields[] = {
	REFERENCE(property_ranges, property, properties),
	PARENT(property_ranges, rarity, rarities, ranges),
	COLUMN(property_ranges, min_value),
	COLUMN(property_ranges, max_value),
};

static void
link_property_ranges(Compiler *compiler, Ruleset *rules)
{
	foreach_row(range, rules->property_ranges)
	{
		if (range->max_value < range->min_value)
			report(compiler, range, "max_value", "%d is below the min_value of %d",
				   range->max_value, range->min_value);
	}
}

const SheetDef property_ranges_sheet = {SHEET(property_ranges, property_range_fields),
										.link = link_property_ranges};

static const Field property_pool_fields[] = {
	COLUMN(property_pools, pool, ORDERS),
	REFERENCE(property_pools, property, properties, ORDERS),
	COLUMN(property_pools, weight, NARROWED(0, MAX_WEIGHT)),
};

const SheetDef property_pools_sheet = {SHEET(property_pools, property_pool_fields)};

#define BOUND_OF_ATTRIBUTE NARROWED(-MAX_ATTRIBUTE_CHANGE, MAX_ATTRIBUTE_CHANGE)

static const Field attribute_fields[] = {
	COLUMN(attributes, key),
	COLUMN(attributes, name),
	COLUMN(attributes, adds_up),
	COLUMN(attributes, scales),
	COLUMN(attributes, min_value, IF_NULL(PG_INT64_MIN), BOUND_OF_ATTRIBUTE),
	COLUMN(attributes, max_value, IF_NULL(PG_INT64_MAX), BOUND_OF_ATTRIBUTE),
	COLUMN(attributes, retired),
};

static void
check_ladder_bonus(Compiler *compiler, const Ruleset *rules, const EnhancementLevel *rung)
{
	foreach_count(bonus, rung->bonus)
	{
		if (find_attribute(rules, bonus->key) == NULL)
			report(compiler, rung, "bonus", "\"%s\" is not a key of attributes", bonus->key);
		if (bonus->value < -MAX_ATTRIBUTE_CHANGE || bonus->value > MAX_ATTRIBUTE_CHANGE)
			report(compiler, rung, "bonus", "changes %s by more than %lld", bonus->key,
				   (long long) MAX_ATTRIBUTE_CHANGE);
	}
}

static void
check_attributes(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(attribute, rules->attributes)
	{
		if (attribute->max_value < attribute->min_value)
			report(compiler, attribute, "max_value", "%lld is below the min_value of %lld",
				   (long long) attribute->max_value, (long long) attribute->min_value);
		if (attribute->scales && !attribute->retired && rules->settings->enhancement_bonus == 0)
			warn(compiler, attribute, "scales",
				 "has no effect while settings.enhancement_bonus is 0");
	}

	turn_to(compiler, SHEET_enhancement_levels);
	foreach_row(rung, rules->enhancement_levels)
		check_ladder_bonus(compiler, rules, rung);
}

const SheetDef attributes_sheet = {SHEET(attributes, attribute_fields), .check = check_attributes,
								   .needs = {SHEET_enhancement_levels}};

static const Field signature_effect_fields[] = {
	COLUMN(signature_effects, key),         COLUMN(signature_effects, name),
	COLUMN(signature_effects, description), COLUMN(signature_effects, power),
	COLUMN(signature_effects, retired),
};

const SheetDef signature_effects_sheet = {SHEET(signature_effects, signature_effect_fields)};
