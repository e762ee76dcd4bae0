/*
 * item.c
 *		An item's parts, its name and its stats.
 */
#include "tap.h"

#include "rules/attributes.h"

/* The two differ in every part. */
static void
test_parts(void)
{
	GameItem plain = {"a", "sword", "common", 0, {1, {{"armor", 5}}}};
	GameItem fancy = {"b",
					  "sword",
					  "rare",
					  3,
					  {1, {{"armor", 6}}},
					  .failures = tally_of("4", 2),
					  .attribute_changes = tally_of("wear", 1),
					  .data = "{\"a\": 1}",
					  .bound = true,
					  .serial = 7,
					  .expires_at = 9,
					  .slot = "hand",
					  .locked = true};
	GameItem *copy = item_copy(&fancy);
	int wrong = 0;

	for (int parts = 0; parts <= ITEM_ALL_PARTS; parts++)
	{
		GameItem mixed = plain;

		item_take_parts(&mixed, &fancy, parts);
		wrong += item_differences(&mixed, &plain) != parts ||
				 item_differences(&mixed, &fancy) != (ITEM_ALL_PARTS & ~parts);
	}
	is_int(wrong, 0, "an item differs in just the parts that it took from another");

	is_int(item_differences(copy, &fancy), 0, "a copy does not differ");
	tally_set(&copy->failures, "4", 3);
	copy->template_key = "axe";
	is_int(item_differences(copy, &fancy), ITEM_KIND | ITEM_FAILURES, "and shares nothing");
}

static int64
value_of(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item, const char *key)
{
	Tally values = item_attributes(rules, kind, item);

	return tally_get_or(&values, key, -1);
}

static void
test_stats(void)
{
	Count base[] = {{"armor", 19}, {"damage", 40}};
	ItemTemplate sword = {.name = "Iron Longsword", .attributes = &(Tally){base, 2}};
	Settings settings = {.enhancement_bonus = DECIMAL_ONE / 20};
	Ruleset rules = {.settings = &settings};
	GameItem item = {.bonuses = {2, {{"wisdom", -2}, {"damage", 4}}}};
	Tally totals = tally_of("armor", 100);

	is_text(item_display_name(&sword, &item), "Iron Longsword", "the name is plain at +0");
	item.level = 3;
	is_text(item_display_name(&sword, &item), "+3 Iron Longsword", "and shows any other level");

	is_int(value_of(&rules, &sword, &item, "damage"), 46, "+3 turns 40 into 46");
	is_int(value_of(&rules, &sword, &item, "armor"), 21, "the total bonus rounds down");
	ok(item_add_stats(&rules, &sword, &item, &totals), "an item's stats can be added to others");
	is_text(tally_describe(&totals), "121 armor, 50 damage, -2 wisdom",
			"with its properties, which are not enhanced");

	base[0].value = -40;
	is_int(value_of(&rules, &sword, &item, "armor"), -40, "a penalty does not grow");
	base[0].value = PG_INT64_MAX;
	is_int(value_of(&rules, &sword, &item, "armor"), PG_INT64_MAX, "a stat never wraps");
	ok(!item_add_stats(&rules, &sword, &item, &totals), "and a sum that would is reported");
}

static void
test_own_changes(void)
{
	Attribute durability = {"durability", "Durability", 0, 100};
	Attribute *by_key = &durability;
	Count base = {"durability", 80};
	Tally bonus = tally_of("durability", 30);
	EnhancementLevel rung = {.bonus = &bonus};
	ItemTemplate sword = {.attributes = &(Tally){&base, 1}};
	Ruleset rules = {.attributes = {&durability, 1, &by_key}};
	GameItem item = {0};

	ok(!item_can_improve(&rules, &sword, &item),
	   "an attribute that does not scale is not improved");
	sword.rungs = (Ladder){&rung, 1};
	ok(item_can_improve(&rules, &sword, &item), "unless the ladder has a bonus");

	ok(item_set_attribute(&rules, &sword, &item, "durability", 0), "an attribute can be set");
	is_int(value_of(&rules, &sword, &item, "durability"), 0, "and is listed at zero");
	base.value = 50;
	is_int(value_of(&rules, &sword, &item, "durability"), 0, "a retuning keeps it within bounds");
	(void) item_set_attribute(&rules, &sword, &item, "durability", 50);
	is_int(item.attribute_changes.size, 0, "the usual value is no change");

	item.level = 5;
	is_int(value_of(&rules, &sword, &item, "durability"), 80,
		   "above the top, the top's bonus holds");
	ok(!item_set_attribute(&rules, &sword, &item, "durability", PG_INT64_MIN),
	   "a change cannot overflow");
}

int
main(void)
{
	test_parts();
	test_stats();
	test_own_changes();
	return done_testing();
}
