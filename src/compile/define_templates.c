/*
 * define_templates.c
 *		The sheet of item templates, and what makes it valid.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"

#include "compile/definition.h"
#include "rules/attributes.h"
#include "rules/enhance.h"
#include "rules/gear.h"
#include "rules/reforge.h"

static const Field item_template_fields[] = {
	COLUMN(item_templates, key),
	COLUMN(item_templates, name),
	COLUMN(item_templates, slot),
	REFERENCE(item_templates, rarity, rarities),
	COLUMN(item_templates, damage),
	COLUMN(item_templates, armor),
	COLUMN(item_templates, evasion),
	REFERENCE(item_templates, signature_effect, signature_effects),
	COLUMN(item_templates, ladder),
	COLUMN(item_templates, value),
	REFERENCE(item_templates, mode, modes),
	REFERENCE(item_templates, equipment_set, equipment_sets, .keeps_in_core = true),
	COLUMN(item_templates, lore),
	COLUMN(item_templates, retired),
	COLUMN(item_templates, attributes),
	COLUMN(item_templates, min_level),
	CHOICE(item_templates, binds, WORDS(item_templates, binds)),
	REFERENCE(item_templates, blocks_slot, slots),
	COLUMN_AS(item_templates, property_pool, pool.key),
	COLUMN(item_templates, lasts_seconds),
	COLUMN(item_templates, ends_at, IF_NULL(DT_NOEND), .keeps_in_core = true),
};

/* Count the three that have columns of their own among its attributes. */
static void
gather_attributes(Compiler *compiler, ItemTemplate *kind)
{
	const int64 columns[NUM_BUILT_IN_ATTRIBUTES] = {kind->damage, kind->armor, kind->evasion};
	Tally *all = unconstify(Tally *, kind->attributes);

	for (int i = 0; i < NUM_BUILT_IN_ATTRIBUTES; i++)
	{
		const char *key = built_in_attributes[i].key;

		if (columns[i] == 0)
			continue;
		if (all == NULL)
			kind->attributes = all = palloc0(sizeof(Tally));
		if (tally_get(all, key) != 0)
			report(compiler, kind, key, "is also given in the column attributes");
		tally_put(all, key, columns[i]);
	}
}

/* This reads no other template. */
static void
link_item_template(Compiler *compiler, const Ruleset *rules, ItemTemplate *kind, Ladder usual)
{
	gather_attributes(compiler, kind);
	if (kind->rarity == NULL)
		kind->rarity = &no_rarity;
	kind->rungs = kind->ladder ? find_ladder(rules, kind->ladder) : usual;
	if (kind->pool.key != NULL)
		kind->pool = find_pool(rules, kind->pool.key);
}

static void
link_item_templates(Compiler *compiler, Ruleset *rules)
{
	Ladder usual = find_ladder(rules, NULL);

	rules->template_ends = (Tally){0};
	foreach_row(kind, rules->item_templates)
	{
		CHECK_FOR_INTERRUPTS();
		link_item_template(compiler, rules, kind, usual);
		if (kind->ends_at != DT_NOEND)
			tally_put(&rules->template_ends, kind->key, kind->ends_at);
	}
	rules->template_endings = list_endings(&rules->template_ends);
}

static const char *
column_of(const char *key)
{
	return built_in_attribute(key) ? key : "attributes";
}

/* Every slot may hold such an item, and their stats are summed. */
static void
check_no_overflow(Compiler *compiler, const Ruleset *rules, const ItemTemplate *kind)
{
	int64 ceiling = PG_INT64_MAX / 2 / Max(rules->slots.count, 1);
	GameItem best = {.level = kind->rungs.count};
	Tally values = item_attributes(rules, kind, &best);

	foreach_count(value, &values)
	{
		const char *column = column_of(value->key);

		if (value->value > ceiling || value->value < -ceiling)
			report(compiler, kind, column, "%swould overflow on a fully equipped character at +%d",
				   column == value->key ? "" : psprintf("%s ", value->key), best.level);
	}
}

static void
check_own_attributes(Compiler *compiler, const Ruleset *rules, const ItemTemplate *kind)
{
	foreach_count(base, kind->attributes)
	{
		const Attribute *attribute = find_attribute(rules, base->key);
		const char *column = column_of(base->key);

		if (attribute == NULL)
			report(compiler, kind, column, "\"%s\" is not a key of attributes", base->key);
		else if (attribute->retired && column != base->key)
			report(compiler, kind, column, "%s is retired", base->key);
		else if (clamp_attribute(attribute, base->value) != base->value)
			report(compiler, kind, column, "%lld is outside the bounds of %s",
				   (long long) base->value, base->key);
	}
}

static bool
has_slot(const Ruleset *rules, const ItemTemplate *kind)
{
	foreach_row(slot, rules->slots)
	{
		if (slot_fits(slot, kind))
			return true;
	}
	return false;
}

static void
check_wearing(Compiler *compiler, const Ruleset *rules, const ItemTemplate *kind)
{
	int top_level = Max(rules->levels.count, 1);

	if (kind->slot == NULL)
	{
		if (kind->equipment_set != NULL)
			report(compiler, kind, "slot", "a piece of a set needs a slot");
		if (kind->blocks_slot != NULL || kind->binds == BINDS_ON_EQUIP)
			warn(compiler, kind, "slot", "is empty, so it cannot be worn and %s has no effect",
				 kind->blocks_slot ? "blocks_slot" : "binds");
		return;
	}

	if (!has_slot(rules, kind))
		report(compiler, kind, "slot", "no slot%s accepts \"%s\"",
			   kind->blocks_slot ? " that it leaves open" : "", kind->slot);
	if (kind->blocks_slot != NULL && kind->blocks_slot->retired)
		report(compiler, kind, "blocks_slot", "%s is retired", kind->blocks_slot->key);
	if (kind->min_level > top_level)
		warn(compiler, kind, "min_level", "nobody can wear it, since the top level is %d",
			 top_level);
}

static void
check_pool(Compiler *compiler, const ItemTemplate *kind)
{
	const Rarity *rarity = kind->rarity;

	if (kind->pool.count == 0)
		report(compiler, kind, "property_pool", "\"%s\" is not a pool of property_pools",
			   kind->pool.key);
	else if (rarity->bonus_properties > rollable_properties(rarity, &kind->pool))
		report(compiler, kind, "property_pool", "%s rolls %d properties, but %s has %d for it",
			   rarity->key, rarity->bonus_properties, kind->pool.key,
			   rollable_properties(rarity, &kind->pool));
}

static void
check_item_templates(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(kind, rules->item_templates)
	{
		CHECK_FOR_INTERRUPTS();
		check_no_overflow(compiler, rules, kind);

		/* A retired template may outlive its slot, its ladder and its pool. */
		if (kind->retired)
			continue;
		check_wearing(compiler, rules, kind);
		if (kind->ladder != NULL && kind->rungs.count == 0)
			report(compiler, kind, "ladder", "\"%s\" is not a ladder of enhancement_levels",
				   kind->ladder);
		if (kind->rarity->retired)
			report(compiler, kind, "rarity", "%s is retired", kind->rarity->key);
		check_own_attributes(compiler, rules, kind);
		if (kind->pool.key != NULL)
			check_pool(compiler, kind);
	}
}

const SheetDef item_templates_sheet = {SHEET(item_templates, item_template_fields),
									   .on_demand = true, .link = link_item_templates,
									   .check = check_item_templates,
									   .needs = {SHEET_enhancement_levels, SHEET_attributes,
												 SHEET_property_pools, SHEET_property_ranges}};
