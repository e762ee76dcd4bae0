/*
 * kills.c
 *		What a party earns from a kill, a character's experience, and loot.
 */
#include "postgres.h"

#include "engine/bag.h"
#include "engine/bundles.h"

#include "engine/expectations.h"
#include "engine/hooks.h"
#include "engine/offers.h"
#include "engine/pipeline.h"
#include "engine/player_loot.h"
#include "engine/traits.h"
#include "rules/formulas.h"

typedef struct Kill
{
	int members;
	int32 monster_level;
	int64 xp;
	int64 job_xp;
	int64 gold;
	Decimal gold_chance;
	const LootTable *loot_table;
} Kill;

static const LootTable *
arg_loot_table(const Call *call)
{
	return require_row(call->rules->loot_tables, arg_text(call, "loot_table"), "loot table");
}

static Jsonb *
take_loot(Player *player, const LootTable *table)
{
	Assets assets = {0};

	if (!table->retired)
		use_loot_table(player, table, &assets);
	return assets_to_jsonb(&assets);
}

/* The two chances multiply exactly, into a draw with eighteen places. */
static int64
roll_gold(Player *member, const Kill *kill, Decimal penalty)
{
	const char *currency = member->call->rules->settings->currency->key;
	Product share;
	int64 gold;

	if (kill->gold == 0 || !roll_chance(player_dice(member, "kill", "gold"),
										kill->gold_chance * penalty, DECIMAL_ONE * DECIMAL_ONE, 0))
		return 0;

	share = modified(kill->gold, player_modifiers(member, MODIFIES_REWARD, currency));
	product_times(&share, 1, kill->members);
	check_fits(
		fold(share, TARGET_KILL_GOLD, player_multipliers(member, NULL, TARGET_KILL_GOLD), &gold),
		"the gold");
	give_resources(member, tally_of(currency, gold), &(Assets){0});
	hooks.count(member, EVENT_CURRENCY_EARNED, gold);
	return gold;
}

static void
award_member(const Ruleset *rules, Player *member, const Kill *kill)
{
	const LevelPenalty *penalty =
		level_penalty(rules, player_experience(member).level, kill->monster_level);
	Fraction share = group_share(rules, rules->settings->xp_group_bonus, kill->members);
	Fraction job_share = group_share(rules, rules->settings->job_xp_group_bonus, kill->members);
	Modifiers boosts = kill->xp > 0 ? player_modifiers(member, MODIFIES_XP, "") : (Modifiers){0};
	Row *result = &member->entry.result;
	int64 xp;
	int64 job_xp;

	check_fits(shared_xp(modified(kill->xp, boosts), share, penalty->xp, &xp), "the XP");
	check_fits(shared_xp(product_of(kill->job_xp), job_share, penalty->xp, &job_xp), "the job XP");
	put_int(result, xp);
	put_int(result, job_xp);
	put_int(result, roll_gold(member, kill, penalty->gold));
	put_int(result, gain_experience(member, xp, job_xp));
	put_json(result, kill->loot_table ? take_loot(member, kill->loot_table) : NULL);
}

static void
award_kill(Call *call, Player *first)
{
	Kill kill = {.members = party_size(first)};
	Player *member = first;

	check_quota(kill.members, call->rules->settings->max_group_size, "characters in a party");
	kill.monster_level = (int32) arg_at_least(call, "monster_level", 0);
	kill.xp = arg_at_least(call, "xp", 0);
	kill.job_xp = arg_at_least(call, "job_xp", 0);
	kill.gold = arg_at_least(call, "gold", 0);
	kill.gold_chance = arg_chance(call, "gold_chance");
	kill.loot_table = arg_given(call, "loot_table") ? arg_loot_table(call) : NULL;
	check_effects(call, EFFECT_IF(ROLL_LOOT, kill.loot_table != NULL) |
							EFFECT_IF(GRANT_RESOURCES, kill.gold > 0) |
							EFFECT_IF(CHANGE_XP, kill.xp > 0 || kill.job_xp > 0));

	do
	{
		award_member(call->rules, member, &kill);
		member = member->next;
	} while (member != first);
}
SQL_ACTION(award_kill, .party = true, .refundable = true);

static void
roll_loot(Call *call, Player *player)
{
	const LootTable *table = arg_loot_table(call);
	Tally cost = arg_given(call, "cost") ? arg_bundle(call, "cost") : (Tally){0};

	check_effects(call, EFFECT_IF(SPEND, cost.size > 0));
	check_not_retired(!table->in_play, "loot table", table->key);
	check_allowed(loot_refusal(player, table));
	check_terms_of_roll(player, &cost);
	pay(player, &cost);
	if (cost.size > 0)
		check_allowed(bag_refusal(player, (Intake){.possible = table->most_unretired}));
	put_json(&player->entry.result, take_loot(player, table));
	put_paid(&player->entry.result);
}
SQL_ACTION(roll_loot, .refundable = true);

static void
put_experience(Row *row, Experience experience)
{
	put_int(row, experience.level);
	put_int(row, experience.xp);
	put_int(row, experience.job_xp);
}

/* Of level and XP, either one gives the other. */
static void
set_experience(Call *call, Player *player)
{
	Experience to = player_experience(player);
	bool has_level = arg_given(call, "level");
	bool has_xp = arg_given(call, "xp");

	if (!has_level && !has_xp && !arg_given(call, "job_xp"))
		refuse(REASON_nothing_to_do, "there is nothing to set" HINT "Pass a level, xp or job_xp.");

	if (has_level)
		to.xp = require_level(call->rules, (int32) arg_int(call, "level"))->total_xp;
	if (has_xp)
		to.xp = arg_at_least(call, "xp", 0);
	if (has_level || has_xp)
		to.level = level_for_xp(call->rules, to.xp);
	if (arg_given(call, "job_xp"))
		to.job_xp = arg_at_least(call, "job_xp", 0);

	if (has_level && to.level != arg_int(call, "level"))
		refuse(REASON_invalid_argument,
			   "%lld{xp} XP is level %d{level}, not %lld" HINT
			   "Pass only one of the two, or publish the curve that they come from.",
			   (long long) to.xp, to.level, (long long) arg_int(call, "level"));
	change_experience(player, to);
	put_experience(&player->entry.result, to);
}
SQL_ACTION(set_experience, .refundable = false);

static void
experience(Call *call, Player *player)
{
	Experience now = player_experience(player);
	Row row = {0};

	put_experience(&row, now);
	if (now.level >= 1 && now.level < call->rules->levels.count)
		put_int(&row, call->rules->levels.rows[now.level].total_xp);
	return_row(call, &row);
}
SQL_READ(experience);
