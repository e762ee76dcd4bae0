/*
 * sheets.c
 *		The sheets of the modes' content, and how its rows are chained together.
 */
#include "postgres.h"

#include "adventure/sheets.h"
#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/loot.h"
#include "adventure/progression.h"

/* A column that fills the offer's member of its name */
#define OFFER(sheet, name) COLUMN_AS(sheet, name, offer.name)
#define ZONE(sheet) REFERENCE_AS(sheet, zone, offer.zone, zones)

#define CONTENT(sheet)                                                                             \
	OFFER(sheet, key), PARENT_AS(sheet, mode, offer.mode, modes, sheet),                           \
		COLUMN(sheet, position, ORDERS), OFFER(sheet, name), COLUMN(sheet, lore),                  \
		OFFER(sheet, retired)

static void
link_row(Compiler *compiler, Content *content, ContentKind kind)
{
	Offer *offer = &content->offer;
	const KindTraits *traits = &content_kinds[kind == KIND_UPGRADE ? content->kind : kind];

	/* All three kinds of upgrade are owned under one name, so a publish can change the kind. */
	const char *prefix = content_kinds[kind].name;
	size_t size = strlen(prefix) + strlen(offer->key) + 2;
	char *key = palloc(size);

	snprintf(key, size, "%s:%s", prefix, offer->key);
	content->progress_key = key;
	if (kind != KIND_UPGRADE)
		content->kind = kind;

	offer->owned_key = offer->cost_growth != 0 ? key : NULL;
	offer->is_prize = traits->is_prize;
	offer->priced_as = traits->priced_as;
	offer->rewarded_as = traits->rewarded_as;
	prepare_offer(offer, OFFER_CONTENT, traits->name);

	if (offer->zone == NULL)
		return;
	content->offer.retired |= offer->zone->offer.retired;
	if (offer->zone->offer.mode != content->offer.mode && !content->offer.retired)
		report(compiler, content, "zone", "%s is a zone of mode %s", offer->zone->offer.key,
			   offer->zone->offer.mode->key);
}

static void
link_rows(Compiler *compiler, ContentRows rows, ContentKind kind)
{
	foreach_row(content, rows)
		link_row(compiler, content, kind);
}

/* Append to a chain, which retired rows drop out of. */
static void
chain(Content *content, const Content **last)
{
	if (content->offer.retired)
		return;
	content->previous = *last;
	*last = content;
}

static const Field zone_fields[] = {
	CONTENT(zones),
};

/* The chance of failing a quest moves evenly from the first zone's to the last one's. */
static void
link_zones_of(const GameMode *mode)
{
	const Content *last = NULL;
	int64 span = -1;
	int64 place = 0;

	foreach_row(zone, mode->zones)
		span += !zone->offer.retired;
	span = Max(span, 1);

	foreach_row(zone, mode->zones)
	{
		int64 along = Min(place, span);

		zone->quest_chance =
			DECIMAL_ONE -
			(mode->quest_failure_first * (span - along) + mode->quest_failure_last * along) / span;
		place += !zone->offer.retired;
		chain(zone, &last);
	}
}

static void
link_zones(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->zones, KIND_ZONE);
	foreach_row(mode, rules->modes)
		link_zones_of(mode);
}

const SheetDef zones_sheet = {SHEET(zones, zone_fields), .link = link_zones,
							  .check_game = check_reach};

static const Field boss_fields[] = {
	CONTENT(bosses),
	ZONE(bosses),
	COLUMN_AS(bosses, hp, power_needed),
	OFFER(bosses, reward),
};

static void
link_bosses(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->bosses, KIND_BOSS);
	foreach_row(boss, rules->bosses)
		chain(boss, &unconstify(Content *, boss->offer.zone)->last_boss);
}

const SheetDef bosses_sheet = {SHEET(bosses, boss_fields), .link = link_bosses,
							   .check = check_bosses};

static const Field quest_fields[] = {
	CONTENT(quests),        ZONE(quests),
	OFFER(quests, seconds), COLUMN_AS(quests, power, power_needed),
	OFFER(quests, reward),
};

static void
link_quests(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->quests, KIND_QUEST);
	foreach_row(quest, rules->quests)
		chain(quest, &unconstify(Content *, quest->offer.zone)->last_quest);
}

const SheetDef quests_sheet = {SHEET(quests, quest_fields), .link = link_quests,
							   .check = check_quests};

static const Field exploration_area_fields[] = {
	CONTENT(exploration_areas),
	ZONE(exploration_areas),
	OFFER(exploration_areas, seconds),
	REFERENCE_AS(exploration_areas, loot_table, offer.loot_table, loot_tables),
};

static void
link_exploration_areas(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->exploration_areas, KIND_EXPLORATION_AREA);
	foreach_row(area, rules->exploration_areas)
		area->offer.retired |= area->offer.loot_table->retired;
}

const SheetDef exploration_areas_sheet = {SHEET(exploration_areas, exploration_area_fields),
										  .link = link_exploration_areas};

static const Field adventurer_fields[] = {
	CONTENT(adventurers),        ZONE(adventurers),
	OFFER(adventurers, cost),    OFFER(adventurers, cost_growth),
	COLUMN(adventurers, income), COLUMN(adventurers, power),
};

static void
link_adventurers(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->adventurers, KIND_ADVENTURER);
}

const SheetDef adventurers_sheet = {SHEET(adventurers, adventurer_fields), .link = link_adventurers,
									.check = check_adventurers};

static const Field upgrade_fields[] = {
	CONTENT(upgrades),
	CHOICE(upgrades, kind, WORDS(upgrades, kind)),
	ZONE(upgrades),
	OFFER(upgrades, cost),
	COLUMN(upgrades, income_multiplier),
	COLUMN(upgrades, power_multiplier),
};

static void
link_upgrades(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->upgrades, KIND_UPGRADE);
}

const SheetDef upgrades_sheet = {SHEET(upgrades, upgrade_fields), .link = link_upgrades,
								 .check = check_upgrades};

static const Field equipment_set_fields[] = {
	CONTENT(equipment_sets),
	COLUMN(equipment_sets, income_multiplier),
	COLUMN(equipment_sets, power_multiplier),
};

static void
link_equipment_sets(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->equipment_sets, KIND_EQUIPMENT_SET);
	foreach_row(kind, rules->item_templates)
	{
		if (kind->equipment_set != NULL && !kind->retired)
			tally_put(&unconstify(Content *, kind->equipment_set)->pieces, kind->key, 1);
	}
}

const SheetDef equipment_sets_sheet = {SHEET(equipment_sets, equipment_set_fields),
									   .link = link_equipment_sets, .check = check_equipment_sets,
									   .needs = {SHEET_item_templates}};

static const Field recipe_fields[] = {
	CONTENT(recipes),         OFFER(recipes, cost),
	GOODS(recipes),           COLUMN(recipes, quantity, NARROWED(1, PG_INT64_MAX)),
	OFFER(recipes, may_gain),
};

static void
link_recipes(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->recipes, KIND_RECIPE);
	foreach_row(recipe, rules->recipes)
	{
		if (!link_goods(compiler, recipe, &recipe->goods))
			report(compiler, recipe, "resource", "a recipe makes a resource or an item_template");
		offer_goods(&recipe->offer, &recipe->goods, recipe->quantity);
	}
}

const SheetDef recipes_sheet = {SHEET(recipes, recipe_fields), .link = link_recipes,
								.check = check_recipes, .repeats_as = "craft"};

static const Field achievement_fields[] = {
	CONTENT(achievements),
	CHOICE(achievements, metric, metric_names),
	COLUMN(achievements, goal),
	OFFER(achievements, reward),
};

static void
link_achievements(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->achievements, KIND_ACHIEVEMENT);
}

const SheetDef achievements_sheet = {SHEET(achievements, achievement_fields),
									 .link = link_achievements};

static const Field daily_challenge_fields[] = {
	CONTENT(daily_challenges),
	CHOICE(daily_challenges, metric, metric_names),
	COLUMN(daily_challenges, goal),
	OFFER(daily_challenges, reward),
};

static void
link_daily_challenges(Compiler *compiler, Ruleset *rules)
{
	link_rows(compiler, rules->daily_challenges, KIND_DAILY_CHALLENGE);
	foreach_row(challenge, rules->daily_challenges)
	{
		if (challenge->metric >= NUM_COUNTED_METRICS)
			report(compiler, challenge, "metric", "%s is not counted by the day",
				   metric_names[challenge->metric]);
	}
}

const SheetDef daily_challenges_sheet = {SHEET(daily_challenges, daily_challenge_fields),
										 .link = link_daily_challenges};

static const Field power_weight_fields[] = {
	COLUMN_AS(power_weights, stat, key),
	COLUMN(power_weights, weight, NARROWED(0, MAX_WEIGHT)),
};

const SheetDef power_weights_sheet = {SHEET(power_weights, power_weight_fields),
									  .check = check_power_weights};

static const Field reset_fields[] = {
	COLUMN_AS(resets, reset, key),
	COLUMN(resets, threshold, NARROWED(1, PG_INT64_MAX)),
	REFERENCE(resets, currency, resources),
	COLUMN(resets, reward),
	COLUMN(resets, root),
};

const SheetDef resets_sheet = {SHEET(resets, reset_fields), .check = check_resets};

static const Field reset_part_fields[] = {
	COLUMN_AS(reset_parts, part, key),
	CHOICE(reset_parts, cleared_by, reset_names),
};

const SheetDef reset_parts_sheet = {SHEET(reset_parts, reset_part_fields)};

#define DEFINE_SHEET(name, rows) define_sheet(SHEET_##name, &name##_sheet);

void
define_adventure_sheets(void)
{
	ADVENTURE_SHEETS(DEFINE_SHEET)
}
