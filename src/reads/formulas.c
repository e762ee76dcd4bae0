/*
 * formulas.c
 *		The formulas of XP, points and prices, apart from any character.
 *
 * These run once for each row of a report, so they go without a Call.  All are
 * strict.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/call.h"
#include "pg/numbers.h"
#include "rules/formulas.h"

PG_FUNCTION_INFO_V1(gr_xp_share);
PG_FUNCTION_INFO_V1(gr_job_xp_share);
PG_FUNCTION_INFO_V1(gr_xp_penalty);
PG_FUNCTION_INFO_V1(gr_gold_drop_penalty);
PG_FUNCTION_INFO_V1(gr_level_for_xp);
PG_FUNCTION_INFO_V1(gr_xp_for_level);
PG_FUNCTION_INFO_V1(gr_rarity_points);
PG_FUNCTION_INFO_V1(gr_specialist_points);
PG_FUNCTION_INFO_V1(gr_specialist_stat_level);
PG_FUNCTION_INFO_V1(gr_specialist_stat_points);
PG_FUNCTION_INFO_V1(gr_dignity_rank);
PG_FUNCTION_INFO_V1(gr_shop_price_multiplier);
PG_FUNCTION_INFO_V1(gr_shop_price);

#define RETURN_DECIMAL(value) PG_RETURN_NUMERIC(decimal_to_numeric(value))

/* A member's fraction, or with a second argument that fraction of it. */
static Datum
share_of(FunctionCallInfo fcinfo, const Ruleset *rules, Decimal bonus)
{
	Fraction share;
	int64 amount;

	check_at_least(PG_GETARG_INT32(0), "members", 1);
	share = group_share(rules, bonus, PG_GETARG_INT32(0));
	if (PG_NARGS() == 1)
		PG_RETURN_NUMERIC(fraction_to_numeric(share.numerator, share.denominator));

	check_at_least(PG_GETARG_INT64(1), "xp", 0);
	check_fits(
		scale_amount(PG_GETARG_INT64(1), share.numerator, share.denominator, ROUND_DOWN, &amount),
		"the share");
	PG_RETURN_INT64(amount);
}

Datum
gr_xp_share(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();

	return share_of(fcinfo, rules, rules->settings->xp_group_bonus);
}

Datum
gr_job_xp_share(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();

	return share_of(fcinfo, rules, rules->settings->job_xp_group_bonus);
}

Datum
gr_xp_penalty(PG_FUNCTION_ARGS)
{
	RETURN_DECIMAL(level_penalty(current_rules(), PG_GETARG_INT32(0), PG_GETARG_INT32(1))->xp);
}

Datum
gr_gold_drop_penalty(PG_FUNCTION_ARGS)
{
	RETURN_DECIMAL(level_penalty(current_rules(), PG_GETARG_INT32(0), PG_GETARG_INT32(1))->gold);
}

Datum
gr_level_for_xp(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();

	check_at_least(PG_GETARG_INT64(0), "xp", 0);
	require_sheet(rules->levels.count, "levels");
	PG_RETURN_INT32(level_for_xp(rules, PG_GETARG_INT64(0)));
}

Datum
gr_xp_for_level(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT64(require_level(current_rules(), PG_GETARG_INT32(0))->total_xp);
}

/* Both formulas of points take two integers, and can outgrow one. */
static void
check_points_fit(FunctionCallInfo fcinfo, bool fits, const char *formula)
{
	if (!fits)
		refuse(REASON_out_of_range,
			   "%s(%d, %d) is out of range" HINT "Use smaller numbers. Points go from %d to %d.",
			   formula, PG_GETARG_INT32(0), PG_GETARG_INT32(1), PG_INT32_MIN, PG_INT32_MAX);
}

Datum
gr_rarity_points(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();
	int32 points;

	check_at_least(PG_GETARG_INT32(1), "item_level", 0);
	if (rules->settings->rarity_points_multiplier == 0)
		require_sheet(rules->rarity_points.count, "rarity_points");
	check_points_fit(fcinfo, rarity_points(rules, PG_GETARG_INT32(0), PG_GETARG_INT32(1), &points),
					 "rarity_points");
	PG_RETURN_INT32(points);
}

Datum
gr_specialist_points(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();
	int32 points;

	check_at_least(PG_GETARG_INT32(1), "upgrade", 0);
	require_sheet(rules->specialist_upgrades.count, "specialist_upgrades");
	check_points_fit(fcinfo,
					 specialist_points(rules, PG_GETARG_INT32(0), PG_GETARG_INT32(1), &points),
					 "specialist_points");
	PG_RETURN_INT32(points);
}

static SpecialistBands
require_bands(const text *name)
{
	const char *stat = text_to_cstring(name);
	SpecialistBands bands = specialist_bands(current_rules(), stat);

	if (bands.count == 0)
		refuse_unknown_key(stat, "specialist stat");
	return bands;
}

Datum
gr_specialist_stat_level(PG_FUNCTION_ARGS)
{
	PG_RETURN_INT32(specialist_stat_level(require_bands(PG_GETARG_TEXT_PP(0)), PG_GETARG_INT32(1)));
}

Datum
gr_specialist_stat_points(PG_FUNCTION_ARGS)
{
	SpecialistBands bands = require_bands(PG_GETARG_TEXT_PP(0));
	int32 level = PG_GETARG_INT32(1);
	int32 points = 0;

	check_at_least(level, "level", 0);
	if (!specialist_stat_points(bands, level, &points))
		refuse_past_top(level, specialist_stat_level(bands, PG_INT32_MAX));
	PG_RETURN_INT32(points);
}

Datum
gr_dignity_rank(PG_FUNCTION_ARGS)
{
	const Ruleset *rules = current_rules();

	require_sheet(rules->dignity_ranks.count, "dignity_ranks");
	PG_RETURN_TEXT_P(cstring_to_text(dignity_rank(rules, PG_GETARG_INT32(0))->key));
}

Datum
gr_shop_price_multiplier(PG_FUNCTION_ARGS)
{
	RETURN_DECIMAL(dignity_rank(current_rules(), PG_GETARG_INT32(0))->shop_price);
}

Datum
gr_shop_price(PG_FUNCTION_ARGS)
{
	Decimal multiplier = dignity_rank(current_rules(), PG_GETARG_INT32(1))->shop_price;
	int64 price;

	check_at_least(PG_GETARG_INT64(0), "base_price", 0);
	check_fits(scale_amount(PG_GETARG_INT64(0), multiplier, DECIMAL_ONE, ROUND_UP, &price),
			   "the price");
	PG_RETURN_INT64(price);
}
