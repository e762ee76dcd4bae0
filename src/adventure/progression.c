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

const KindTraits content_kinds[NUM_CONTENT_KINDS] = {
	[KIND_UPGRADE] = {"upgrade", "buy_upgrade", "upgrades", METRIC_UPGRADES, .once = true,
					  .priced_as = TARGET_PURCHASE},
	[KIND_PRESTIGE_UPGRADE] = {"prestige_upgrade", "buy_upgrade", "prestige_upgrades",
							   METRIC_UPGRADES, .once = true},
	[KIND_TRANSCENDENCE_UPGRADE] = {"transcendence_upgrade", "buy_upgrade",
									"transcendence_upgrades", METRIC_UPGRADES, .once = true},
	[KIND_ZONE] = {"zone", NULL, "zones"},
	[KIND_BOSS] = {"boss", "fight_boss", "zones", METRIC_BOSSES, .once = true, .is_prize = true,
				   .rewarded_as = TARGET_REWARD},
	[KIND_QUEST] = {"quest", "start_quest", "zones", METRIC_QUESTS, .is_prize = true,
					.rewarded_as = TARGET_REWARD},
	[KIND_EXPLORATION_AREA] = {"exploration_area", "start_exploration", "zones",
							   METRIC_EXPLORATIONS, .is_prize = true},
	[KIND_ADVENTURER] = {"adventurer", "hire", "adventurers", METRIC_HIRES,
						 .priced_as = TARGET_PURCHASE},
	[KIND_EQUIPMENT_SET] = {"equipment_set"},
	[KIND_RECIPE] = {"recipe", "craft", NULL, METRIC_CRAFTS},
	[KIND_ACHIEVEMENT] = {"achievement", "claim_achievement", "achievements", .once = true,
						  .is_prize = true},
	[KIND_DAILY_CHALLENGE] = {"daily_challenge", "claim_daily_challenge", NULL,
							  METRIC_DAILY_CHALLENGES, .is_prize = true},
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
	return !set->offer.retired && set->pieces.size > 0 &&
		   set_pieces_worn(rules, roster, set) == set->pieces.size;
}

static void
add_effect(Multipliers *multipliers, const Content *content)
{
	add_multiplier(multipliers, TARGET_INCOME, content->income_multiplier);
	add_multiplier(multipliers, TARGET_POWER, content->power_multiplier);
}

/* Retired upgrades stay with their owners. */
static Multipliers
roster_multipliers(const Ruleset *rules, const Roster *roster)
{
	Multipliers multipliers = mode_multipliers(roster->mode);

	foreach_row(upgrade, roster->mode->upgrades)
	{
		if (content_count(roster->progress, upgrade) > 0)
			add_effect(&multipliers, upgrade);
	}
	foreach_row(set, roster->mode->equipment_sets)
	{
		if (set_is_complete(rules, roster, set))
			add_effect(&multipliers, set);
	}
	return multipliers;
}

static int64
hired(const Roster *roster, const Content *adventurer)
{
	return Max(0, Min(content_count(roster->progress, adventurer), MAX_OWNED));
}

/* The limits on weights, counts and rows keep the sum within 128 bits. */
int64
roster_power(const Ruleset *rules, const Roster *roster)
{
	int128 sum = 0;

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

	return fold_saturating(product_of_wide(Max(sum, 0)), TARGET_POWER,
						   roster_multipliers(rules, roster));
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
	return fold_saturating(rate, TARGET_INCOME, roster_multipliers(rules, roster));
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
	if (content->kind != KIND_BOSS)
		return content->power_needed;
	return fold_saturating(product_of(content->power_needed), TARGET_BOSS_HP,
						   mode_multipliers(content->offer.mode));
}

/* At least 1, or a reset could be repeated for nothing. */
int64
reset_threshold(const ResetTerms *terms, const GameMode *mode)
{
	int64 threshold = fold_saturating(product_of(terms->threshold), TARGET_RESET_THRESHOLD,
									  mode_multipliers(mode));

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
