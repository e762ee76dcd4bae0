/*
 * progression.c
 *		The arithmetic of the adventure: zones, power, income, prices and resets.
 *
 * Power, income and rewards stop at the largest amount rather than fail, so
 * that no character is ever too strong or too rich to play on.
 */
#include "rules/base.h"

#include "adventure/progression.h"

/* A carry is in millionths of a rate's unit, since time is in microseconds. */
#define CARRY_ONE (RATE_ONE * 1000000)

const char *const content_kind_names[] = {
	"upgrade",
	"prestige_upgrade",
	"transcendence_upgrade",
	"zone",
	"boss",
	"quest",
	"exploration_area",
	"adventurer",
	"equipment_set",
	"recipe",
	"achievement",
	"daily_challenge",
};

const char *const metric_names[] = {
	"gold_earned",    "hires",      "bosses",       "quests",           "explorations",
	"crafts",         "upgrades",   "enhancements", "daily_challenges", "prestiges",
	"transcendences", "apotheoses", "power",        "income",           "zones",
	"sets",           NULL,
};

/* For going through all of a mode's content. */
ContentRows
mode_content(const GameMode *mode, int sheet)
{
	const ContentRows *sheets[NUM_CONTENT_SHEETS] = {
		&mode->zones,          &mode->bosses,
		&mode->quests,         &mode->exploration_areas,
		&mode->adventurers,    &mode->upgrades,
		&mode->equipment_sets, &mode->recipes,
		&mode->achievements,   &mode->daily_challenges};

	return *sheets[sheet];
}

static bool
is_done(const Tally *progress, const Content *content)
{
	return content == NULL || content_count(progress, content) > 0;
}

/* A zone is recorded when it opens, so that new content in an earlier one does not shut it. */
bool
zone_is_open(const Tally *progress, const Content *zone)
{
	for (; !is_done(progress, zone) && zone->previous != NULL; zone = zone->previous)
	{
		if (!is_done(progress, zone->previous->last_boss) ||
			!is_done(progress, zone->previous->last_quest))
			return false;
	}
	return true;
}

int32
set_pieces_worn(const Ruleset *rules, const Roster *roster, const Content *set)
{
	int32 pieces = 0;

	foreach_count(worn, &roster->worn)
	{
		const ItemTemplate *kind = find_row(rules->item_templates, worn->key);

		pieces += kind != NULL && !kind->retired && kind->equipment_set == set;
	}
	return pieces;
}

bool
set_is_complete(const Ruleset *rules, const Roster *roster, const Content *set)
{
	return !set->retired && set->pieces.size > 0 &&
		   set_pieces_worn(rules, roster, set) == set->pieces.size;
}

/* Multiply by every effect that the roster has.  Retired upgrades stay with their owners. */
static void
apply_effects(const Ruleset *rules, const Roster *roster, Product *product, bool to_income)
{
	foreach_row(upgrade, roster->mode->upgrades)
	{
		CHECK_FOR_INTERRUPTS();
		if (content_count(roster->progress, upgrade) > 0)
			product_scale(product,
						  to_income ? upgrade->income_multiplier : upgrade->power_multiplier);
	}
	foreach_row(set, roster->mode->equipment_sets)
	{
		if (set_is_complete(rules, roster, set))
			product_scale(product, to_income ? set->income_multiplier : set->power_multiplier);
	}
}

static int64
hired(const Roster *roster, const Content *adventurer)
{
	return Max(0, Min(content_count(roster->progress, adventurer), MAX_ADVENTURERS));
}

/* The limits on weights, counts and rows keep the sum within 128 bits. */
int64
roster_power(const Ruleset *rules, const Roster *roster)
{
	int128 sum = 0;
	Product power;

	foreach_row(adventurer, roster->mode->adventurers)
		sum += (int128) hired(roster, adventurer) * adventurer->power;
	foreach_row(stat, rules->power_weights)
		sum += (int128) tally_get(&roster->stats, stat->key) * stat->weight;
	foreach_count(worn, &roster->worn)
	{
		const ItemTemplate *kind = find_row(rules->item_templates, worn->key);

		if (kind != NULL && kind->signature_effect != NULL)
			sum += (int128) worn->value * kind->signature_effect->power;
	}

	power = product_of_wide(Max(sum, 0));
	apply_effects(rules, roster, &power, false);
	return product_saturate(&power, ROUND_DOWN);
}

int64
income_rate(const Ruleset *rules, const Roster *roster)
{
	int128 sum = 0;
	Product rate;

	foreach_row(adventurer, roster->mode->adventurers)
		sum += (int128) hired(roster, adventurer) * adventurer->income;

	rate = product_of_wide(sum);
	product_times(&rate, RATE_ONE, DECIMAL_ONE);
	product_scale(&rate, roster->mode->gold_income);
	apply_effects(rules, roster, &rate, true);
	return product_saturate(&rate, ROUND_DOWN);
}

/* The whole amount earned.  The fraction is carried, so collecting often loses nothing. */
int64
accrue_income(int64 rate, int64 microseconds, int64 *carry)
{
	int128 earned = (int128) Max(rate, 0) * microseconds + Max(*carry, 0);

	*carry = (int64) (earned % CARRY_ONE);
	return (int64) Min(earned / CARRY_ONE, PG_INT64_MAX);
}

/* For a boss, its HP in its mode. */
int64
power_needed(const Content *content)
{
	int64 hp;

	if (content->kind != KIND_BOSS)
		return content->power_needed;
	return scale_amount(content->power_needed, content->mode->boss_hp, DECIMAL_ONE, ROUND_UP, &hp)
			   ? hp
			   : PG_INT64_MAX;
}

/* Each hire is rounded by itself, so a batch costs what single hires would. */
static bool
add_purchases(const Content *content, const Count *base, int64 owned, int64 quantity, Tally *cost)
{
	Product price = product_of(base->value);

	product_scale(&price, content->mode->purchase_costs);
	for (int64 number = 0; number < owned + quantity; number++)
	{
		int64 rounded;

		if (number >= owned &&
			!(product_round(&price, ROUND_UP, &rounded) && tally_add(cost, base->key, rounded)))
			return false;
		if (content->kind == KIND_ADVENTURER)
			product_scale(&price, content->cost_growth);
	}
	return true;
}

/* The cost of so many more, for one who owns so many.  Returns false if it does not fit. */
bool
content_cost(const Content *content, int64 owned, int64 quantity, Tally *cost)
{
	*cost = (Tally){0};
	if (content->cost == NULL)
		return true;
	if (content->kind != KIND_ADVENTURER && content->kind != KIND_UPGRADE)
		return tally_add_all(cost, content->cost, quantity);

	foreach_count(base, content->cost)
	{
		if (!add_purchases(content, base, owned, quantity, cost))
			return false;
	}
	return true;
}

/* As paid in its mode, and without retired resources. */
Tally
content_reward(const Ruleset *rules, const Content *content)
{
	bool scaled = content->kind == KIND_BOSS || content->kind == KIND_QUEST;
	Tally reward = {0};

	if (content->reward == NULL)
		return reward;

	foreach_count(part, content->reward)
	{
		const Resource *resource = find_row(rules->resources, part->key);
		int64 amount;

		if (!scale_amount(part->value, scaled ? content->mode->rewards : DECIMAL_ONE, DECIMAL_ONE,
						  ROUND_DOWN, &amount))
			amount = PG_INT64_MAX;
		if (resource != NULL && !resource->retired)
			tally_set(&reward, part->key, amount);
	}
	return reward;
}

/* At least 1, or a reset could be repeated for nothing. */
int64
reset_threshold(const ResetTerms *terms, const GameMode *mode)
{
	int64 threshold;

	if (!scale_amount(terms->threshold, mode->reset_thresholds, DECIMAL_ONE, ROUND_UP, &threshold))
		return PG_INT64_MAX;
	return Max(threshold, 1);
}

/* Is amount <= reward * (earned / threshold) ^ (1 / root)?  Both sides are raised to the root. */
static bool
has_earned(const ResetTerms *terms, int64 threshold, int64 earned, int64 amount)
{
	Product ratio = product_of(earned);

	product_times(&ratio, 1, threshold);
	for (int i = 0; i < terms->root; i++)
		product_times(&ratio, terms->reward, amount);
	return product_saturate(&ratio, ROUND_DOWN) >= 1;
}

/* Nothing below the threshold; from there, the largest amount that has been earned. */
int64
reset_reward(const ResetTerms *terms, int64 threshold, int64 earned)
{
	int64 amount = 0;

	if (earned < threshold || terms->currency->retired)
		return 0;
	for (int64 bit = INT64CONST(1) << 62; bit > 0; bit >>= 1)
	{
		if (has_earned(terms, threshold, earned, amount + bit))
			amount += bit;
	}
	return amount;
}
