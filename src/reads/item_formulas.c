/*
 * item_formulas.c
 *		What enhancing and reforging cost and give, apart from any character.
 *
 * Formulas run once for each row of a report, so they go without a Call.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/call.h"
#include "pg/json.h"
#include "rules/attributes.h"
#include "rules/enhance.h"

PG_FUNCTION_INFO_V1(gr_enhancement_cost);
PG_FUNCTION_INFO_V1(gr_reforge_cost);
PG_FUNCTION_INFO_V1(gr_enhancement_stat_bonus);

/* Not strict: a NULL ladder is the default one. */
Datum
gr_enhancement_cost(PG_FUNCTION_ARGS)
{
	const char *name = PG_ARGISNULL(1) ? NULL : text_to_cstring(PG_GETARG_TEXT_PP(1));
	int32 level;
	Ladder ladder;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	level = PG_GETARG_INT32(0);
	check_at_least(level, "level", 1);

	ladder = require_ladder(current_rules(), name);
	if (level > ladder.count)
		refuse_past_top(level, ladder.count);
	PG_RETURN_JSONB_P(tally_to_jsonb(ladder.rows[level - 1].cost));
}

Datum
gr_reforge_cost(PG_FUNCTION_ARGS)
{
	const char *key = text_to_cstring(PG_GETARG_TEXT_PP(0));
	const Rarity *rarity = require_row(current_rules()->rarities, key, "rarity");

	if (rarity->reforge_cost == NULL)
		refuse(REASON_not_reforgeable,
			   "items of rarity \"%s{rarity}\" cannot be reforged" HINT
			   "Only a rarity that has a reforge cost can be reforged.",
			   key);
	PG_RETURN_JSONB_P(tally_to_jsonb(rarity->reforge_cost));
}

Datum
gr_enhancement_stat_bonus(PG_FUNCTION_ARGS)
{
	int64 base = PG_GETARG_INT64(0);
	int32 level = PG_GETARG_INT32(1);
	int64 bonus;

	check_at_least(base, "base_stat", 0);
	check_at_least(level, "level", 0);
	check_fits(enhancement_stat_bonus(current_rules(), base, level, &bonus), "the bonus");
	PG_RETURN_INT64(bonus);
}
