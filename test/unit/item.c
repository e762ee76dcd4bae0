/*
 * item.c
 *		An item's parts, its name and its stats.
 */
#include "tap.h"

#include "rules/item.h"

/* The two differ in every part. */
static void
test_parts(void)
{
	GameItem plain = {"a", "sword", "common", 0, {1, {{"armor", 5}}}};
	GameItem fancy = {"b", "sword", "rare", 3, {1, {{"armor", 6}}}, tally_of("4", 2), "hand", true};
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

static void
test_stats(void)
{
	ItemTemplate sword = {.key = "sword", .name = "Iron Longsword", .base = {40, 19, 0}};
	ItemTemplate *by_key = &sword;
	Settings settings = {.enhancement_bonus = DECIMAL_ONE / 20};
	Ruleset rules = {.settings = &settings, .item_templates = {&sword, 1, &by_key}};
	GameItem item = {.template_key = "sword", .bonuses = {2, {{"wisdom", -2}, {"damage", 4}}}};
	Tally totals = tally_of("armor", 100);

	is_text(item_display_name(&sword, &item), "Iron Longsword", "the name is plain at +0");
	item.level = 3;
	is_text(item_display_name(&sword, &item), "+3 Iron Longsword", "and shows any other level");

	is_int(item_base_stat(&rules, &sword, &item, BASE_DAMAGE), 46, "+3 turns 40 into 46");
	is_int(item_base_stat(&rules, &sword, &item, BASE_ARMOR), 21, "the total bonus rounds down");
	ok(item_add_stats(&rules, &item, &totals), "an item's stats can be added to others");
	is_text(tally_describe(&totals), "121 armor, 50 damage, -2 wisdom",
			"with its properties, which are not enhanced");

	sword.base[BASE_ARMOR] = PG_INT64_MAX;
	is_int(item_base_stat(&rules, &sword, &item, BASE_ARMOR), PG_INT64_MAX, "a stat never wraps");
	ok(!item_add_stats(&rules, &item, &totals), "and a sum that would is reported");
}

int
main(void)
{
	test_parts();
	test_stats();
	return done_testing();
}
