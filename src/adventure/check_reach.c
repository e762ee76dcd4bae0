/*
 * check_reach.c
 *		Finding content that no player could ever get to.
 *
 * For each mode this works out what can be had, starting from what needs
 * nothing and going round until no more is gained.  Whatever is left over,
 * such as two recipes that each need the other's product, is out of reach.
 * Resources and templates without a mode count as at hand, since the game can
 * grant them.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "adventure/sheets.h"
#include "rules/loot.h"
#include "adventure/progression.h"

typedef struct Reach
{
	const Ruleset *rules;
	const GameMode *mode;
	Tally resources; /* those found so far */
	Tally templates;
	Tally loot_tables;
} Reach;

static bool
can_get(const Reach *reach, const char *key)
{
	const Resource *resource = find_row(reach->rules->resources, key);

	/* An unknown key has been reported already. */
	return resource == NULL || resource->mode == NULL || tally_get(&reach->resources, key) != 0;
}

/* A recipe may ask for a retired resource, to give a use to what players have left of it. */
static bool
is_gone(const Reach *reach, const Content *content, const char *key)
{
	const Resource *resource = find_row(reach->rules->resources, key);

	return resource != NULL && resource->retired && content->kind != KIND_RECIPE;
}

/* These are bought with what a reset pays, which no game would think to grant. */
static bool
lacks_reset(const Reach *reach, const Content *content, const char *key)
{
	return (content->kind == KIND_PRESTIGE_UPGRADE ||
			content->kind == KIND_TRANSCENDENCE_UPGRADE) &&
		   find_row(reach->rules->resources, key) != NULL && tally_get(&reach->resources, key) == 0;
}

/* The first resource of the cost that cannot be had, or NULL. */
static const char *
first_lacking(const Reach *reach, const Content *content)
{

	foreach_count(part, content->offer.cost)
	{
		if (!can_get(reach, part->key) || is_gone(reach, content, part->key) ||
			lacks_reset(reach, content, part->key))
			return part->key;
	}
	return NULL;
}

static void
add_goods(Reach *reach, const Goods *goods)
{
	if (!goods_retired(goods))
		tally_put(goods->item_template ? &reach->templates : &reach->resources, goods_key(goods),
				  1);
}

static void
add_loot(Reach *reach, const LootTable *table)
{
	if (tally_get(&reach->loot_tables, table->key) != 0 || table->depth > MAX_LOOT_DEPTH)
		return;
	tally_put(&reach->loot_tables, table->key, 1);
	foreach_row(entry, table->entries)
	{
		if (entry->in_play && entry->nested_table != NULL)
			add_loot(reach, entry->nested_table);
		else if (entry->in_play)
			add_goods(reach, &entry->goods);
	}
}

static void
add_yield(Reach *reach, const Offer *offer)
{
	Tally reward = offer_reward(reach->rules, offer, mode_multipliers(reach->mode), NULL);

	CHECK_FOR_INTERRUPTS();
	foreach_count(part, &reward)
		tally_put(&reach->resources, part->key, 1);
	foreach_count(part, offer->reward_items)
		tally_put(&reach->templates, part->key, 1);
	if (offer->loot_table != NULL)
		add_loot(reach, offer->loot_table);
}

static void
add_yields(Reach *reach, ContentRows rows)
{
	foreach_row(content, rows)
	{
		if (!content->offer.retired && first_lacking(reach, content) == NULL)
			add_yield(reach, &content->offer);
	}
}

static Reach
find_reach(const Ruleset *rules, const GameMode *mode)
{
	Reach reach = {rules, mode};
	int found;

	tally_put(&reach.resources, rules->settings->currency->key, 1);
	foreach_row(terms, rules->resets)
	{
		if (terms->reward > 0)
			tally_put(&reach.resources, terms->currency->key, 1);
	}
	foreach_row(row, rules->shop_offers)
	{
		if (!row->offer.retired && (row->offer.mode == NULL || row->offer.mode == mode))
			add_yield(&reach, &row->offer);
	}
	add_yields(&reach, mode->bosses);
	add_yields(&reach, mode->quests);
	add_yields(&reach, mode->exploration_areas);
	add_yields(&reach, mode->achievements);
	add_yields(&reach, mode->daily_challenges);
	do
	{
		found = reach.resources.size;
		add_yields(&reach, mode->recipes);
	} while (reach.resources.size > found);
	return reach;
}

static void
check_costs(Compiler *compiler, const Reach *reach, SheetId sheet, ContentRows rows)
{
	turn_to(compiler, sheet);
	foreach_row(content, rows)
	{
		const char *lacking = content->offer.retired ? NULL : first_lacking(reach, content);

		if (lacking != NULL)
			report(compiler, content, "cost", "is out of reach: mode %s has no source of %s",
				   reach->mode->key, lacking);
	}
}

static void
check_goods(Compiler *compiler, const Reach *reach)
{
	const GameMode *mode = reach->mode;

	turn_to(compiler, SHEET_resources);
	foreach_row(resource, reach->rules->resources)
	{
		if (resource->mode == mode && !resource->retired && !can_get(reach, resource->key))
			report(compiler, resource, NULL, "is out of reach: nothing in mode %s gives it",
				   mode->key);
	}

	turn_to(compiler, SHEET_item_templates);
	foreach_row(kind, reach->rules->item_templates)
	{
		if (kind->mode == mode && !kind->retired && tally_get(&reach->templates, kind->key) == 0)
			report(compiler, kind, NULL, "is out of reach: nothing in mode %s gives it", mode->key);
		if (kind->equipment_set != NULL && kind->equipment_set->offer.mode == mode &&
			!kind->retired && kind->mode != NULL && kind->mode != mode)
			report(compiler, kind, "equipment_set", "%s is a set of mode %s",
				   kind->equipment_set->offer.key, mode->key);
	}
}

static int64
count_live(ContentRows rows, ContentKind kind)
{
	int64 count = 0;

	foreach_row(content, rows)
		count += content->kind == kind && !content->offer.retired;
	return count;
}

static int64
unbounded_if(bool possible)
{
	return possible ? PG_INT64_MAX : 0;
}

/* The most that a metric can come to in this mode. */
static int64
metric_ceiling(const Ruleset *rules, const GameMode *mode, Metric metric)
{
	switch (metric)
	{
		case METRIC_ZONES:
			return count_live(mode->zones, KIND_ZONE);
		case METRIC_SETS:
			return most_sets_worn(rules, mode);
		case METRIC_HIRES:
		case METRIC_INCOME:
			return unbounded_if(count_live(mode->adventurers, KIND_ADVENTURER) > 0);
		case METRIC_BOSSES:
			return unbounded_if(count_live(mode->bosses, KIND_BOSS) > 0);
		case METRIC_QUESTS:
			return unbounded_if(count_live(mode->quests, KIND_QUEST) > 0);
		case METRIC_EXPLORATIONS:
			return unbounded_if(count_live(mode->exploration_areas, KIND_EXPLORATION_AREA) > 0);
		case METRIC_CRAFTS:
			return unbounded_if(count_live(mode->recipes, KIND_RECIPE) > 0);
		case METRIC_UPGRADES:
			return unbounded_if(mode->upgrades.count > 0);
		case METRIC_DAILY_CHALLENGES:
			return unbounded_if(count_live(mode->daily_challenges, KIND_DAILY_CHALLENGE) > 0);
		case METRIC_PRESTIGES:
			return unbounded_if(find_row(rules->resets, reset_names[RESET_PRESTIGE]) != NULL);
		case METRIC_TRANSCENDENCES:
			return unbounded_if(find_row(rules->resets, reset_names[RESET_TRANSCENDENCE]) != NULL);
		case METRIC_APOTHEOSES:
			return unbounded_if(count_live(mode->upgrades, KIND_TRANSCENDENCE_UPGRADE) > 0);
		case METRIC_GOLD_EARNED:
		case METRIC_ENHANCEMENTS:
		case METRIC_POWER:
			break;
	}
	return PG_INT64_MAX;
}

static void
check_goals(Compiler *compiler, const Reach *reach, SheetId sheet, ContentRows rows)
{
	turn_to(compiler, sheet);
	foreach_row(content, rows)
	{
		int64 ceiling = metric_ceiling(reach->rules, reach->mode, content->metric);

		CHECK_FOR_INTERRUPTS();
		if (!content->offer.retired && content->goal > ceiling)
			report(compiler, content, "goal", "is out of reach: %s goes up to %lld in mode %s",
				   metric_names[content->metric], (long long) ceiling, reach->mode->key);
	}
}

static void
check_zones(Compiler *compiler, const GameMode *mode)
{
	turn_to(compiler, SHEET_zones);
	foreach_row(zone, mode->zones)
	{
		const Content *before = zone->previous;

		if (before != NULL && before->last_quest != NULL && before->quest_chance == 0)
			report(compiler, zone, NULL, "is out of reach: the quests of %s always fail",
				   before->offer.key);
	}
}

/* A mode that has no zones is one that the game unlocks the next from by itself. */
static void
check_way_in(Compiler *compiler, const Ruleset *rules, const GameMode *mode)
{
	const GameMode *earlier = mode->unlocked_by;

	turn_to(compiler, SHEET_modes);
	if (earlier == NULL)
		return;
	if (earlier->retired)
		report(compiler, mode, "unlocked_by", "is out of reach: mode %s is retired", earlier->key);
	else if (count_live(earlier->zones, KIND_ZONE) > 0 &&
			 metric_ceiling(rules, earlier, METRIC_APOTHEOSES) == 0)
		report(compiler, mode, "unlocked_by",
			   "is out of reach: mode %s has no transcendence upgrade, and so no apotheosis",
			   earlier->key);
}

/* Do whatever is open and needs no more than this power. */
static void
play_through(Reach *reach, Tally *progress, int64 power, ContentRows rows)
{
	foreach_row(content, rows)
	{
		if (content->offer.retired || content_count(progress, content) > 0 ||
			power_needed(content) > power || !zone_is_open(progress, content->offer.zone) ||
			(content->previous != NULL && content_count(progress, content->previous) == 0))
			continue;
		add_yield(reach, &content->offer);
		tally_put(progress, content->progress_key, 1);
	}
}

static bool
has_currency_or_wares(const Reach *reach)
{
	foreach_row(offer, reach->rules->shop_offers)
	{
		if (!offer->retired && offer->sell_price > 0 &&
			tally_get(&reach->resources, goods_key(&offer->goods)) != 0)
			return true;
	}
	foreach_count(held, &reach->templates)
	{
		if (find_row(reach->rules->item_templates, held->key)->value > 0)
			return true;
	}
	return tally_get(&reach->resources, reach->rules->settings->currency->key) != 0;
}

/* A character arrives in a mode with nothing, and cannot hire until something has paid. */
static void
check_first_gold(Compiler *compiler, const Ruleset *rules, const GameMode *mode)
{
	const char *currency = rules->settings->currency->key;
	Reach reach = {rules, mode};
	Tally progress = {0};
	Roster roster = {mode, &progress};
	int64 power;
	int done;

	foreach_row(adventurer, mode->adventurers)
	{
		if (!adventurer->offer.retired && tally_get(adventurer->offer.cost, currency) == 0)
			return;
	}
	if (count_live(mode->adventurers, KIND_ADVENTURER) == 0)
		return;

	foreach_row(stat, rules->stats)
		tally_set(&roster.stats, stat->key, stat->start_value);
	power = roster_power(rules, &roster);
	do
	{
		done = progress.size;
		play_through(&reach, &progress, power, mode->bosses);
		play_through(&reach, &progress, power, mode->quests);
		play_through(&reach, &progress, power, mode->exploration_areas);
		if (has_currency_or_wares(&reach))
			return;
	} while (progress.size > done);

	turn_to(compiler, SHEET_modes);
	warn(compiler, mode, NULL,
		 "has no first %s: no boss, quest or area that a newcomer can finish pays any", currency);
}

/* This reads every sheet, so none may be broken. */
void
check_reach(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(mode, rules->modes)
	{
		Reach reach;

		if (mode->retired)
			continue;
		reach = find_reach(rules, mode);
		check_way_in(compiler, rules, mode);
		check_zones(compiler, mode);
		check_first_gold(compiler, rules, mode);
		check_goods(compiler, &reach);
		check_costs(compiler, &reach, SHEET_adventurers, mode->adventurers);
		check_costs(compiler, &reach, SHEET_upgrades, mode->upgrades);
		check_costs(compiler, &reach, SHEET_recipes, mode->recipes);
		check_goals(compiler, &reach, SHEET_achievements, mode->achievements);
		check_goals(compiler, &reach, SHEET_daily_challenges, mode->daily_challenges);
	}
}
