/*
 * hire_yield.c
 *		What an adventurer is worth to one roster.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"
#include "pg/numbers.h"

/* The difference between the roster with one of the kind and with none. */
static void
hire_yield(Call *call, Player *player)
{
	const Content *adventurer = arg_content(call, call->rules->adventurers, "adventurer");
	Refusal *refusal = adventure_refusal(player, &adventurer->offer, 1);
	Roster roster = player_roster(player);
	Tally progress = tally_copy(roster.progress);
	int64 income;
	int64 power;
	Row row = {0};

	/* Only one of another mode has no yield here.  One that cannot be hired yet has. */
	if (is_refused_as(refusal, REASON_not_in_mode))
		raise_refusal(refusal);

	settle_income(player);
	roster.progress = &progress;
	tally_set(&progress, adventurer->progress_key, 1);
	income = present_income_rate(player, income_rate(call->rules, &roster));
	power = roster_power(call->rules, &roster);

	tally_set(&progress, adventurer->progress_key, 0);
	income -= present_income_rate(player, income_rate(call->rules, &roster));
	power -= roster_power(call->rules, &roster);

	put_numeric(&row, scaled_to_numeric(income, RATE_PLACES));
	put_int(&row, power);
	return_row(call, &row);
}
SQL_READ(hire_yield);
