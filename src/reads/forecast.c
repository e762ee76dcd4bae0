/*
 * forecast.c
 *		The attempts and the cost that a climb up a ladder can be expected to take.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/sql_call.h"
#include "pg/numbers.h"
#include "reads/audiences.h"
#include "rules/forecast.h"

static Ladder
modified_ladder(Audience *audience, Ladder ladder)
{
	EnhancementLevel *levels = palloc(ladder.count * sizeof(EnhancementLevel));

	for (int i = 0; i < ladder.count; i++)
		levels[i] = modified_level(audience, &ladder.rows[i]);
	return (Ladder){levels, ladder.count};
}

static Climb
arg_climb(const Call *call)
{
	Audience audience = forecast_audience(call);
	Ladder ladder =
		modified_ladder(&audience, require_ladder(call->rules, optional_text(call, "ladder")));
	int64 from = arg_at_least(call, "from_level", 0);
	int64 to = arg_at_least(call, "to_level", from + 1);
	const char *method = optional_text(call, "method");
	Climb climb;

	if (!ladder_has_method(ladder, method))
		refuse_unknown_key(method, "method");
	if (to > ladder.count)
		refuse(REASON_top_level,
			   "to_level %d{actual} is past the top of the ladder" HINT "It goes up to +%d{most}.",
			   (int) to, ladder.count);
	if (!plan_climb(ladder, method, (int) from, (int) to, optional_flag(call, "protect"), &climb))
		refuse(REASON_out_of_range,
			   "the mean number of attempts from +%d to +%d is out of range" HINT
			   "Look for a step with a chance of 0, or a long run of harmful ones.",
			   (int) from, (int) to);
	for (int level = climb.lowest; level < climb.to; level++)
		check_fits(modify_enhancing_cost(&audience, &climb.terms[level]), "the cost");
	return climb;
}

static void
return_measure(Call *call, const Climb *climb, const char *name, const char *resource,
			   Measure measure, int nmeasures)
{
	static const double fractions[] = {0.5, 0.9, 0.99};
	double values[lengthof(fractions)];
	bool known =
		climb_percentiles(climb, measure, 1.0 / nmeasures, lengthof(fractions), fractions, values);
	Row row = {0};

	put_text(&row, name);
	put_text(&row, resource);
	put_numeric(&row, rounded_numeric(climb_mean(climb, measure)));
	for (size_t i = 0; known && i < lengthof(fractions); i++)
		put_numeric(&row, rounded_numeric(values[i]));
	return_row(call, &row);
}

static void
forecast(Call *call)
{
	Climb climb = arg_climb(call);
	Tally resources = {0};
	int64 *amounts = palloc(climb.to * sizeof(int64));

	for (int level = climb.lowest; level < climb.to; level++)
	{
		CHECK_FOR_INTERRUPTS();
		amounts[level] = 1;
		foreach_count(cost, &climb.terms[level].cost)
			tally_put(&resources, cost->key, 1);
	}
	return_measure(call, &climb, "attempts", NULL, (Measure){amounts}, resources.size + 2);

	foreach_count(resource, &resources)
	{
		for (int level = climb.lowest; level < climb.to; level++)
			amounts[level] = tally_get(&climb.terms[level].cost, resource->key);
		return_measure(call, &climb, "cost", resource->key, (Measure){amounts}, resources.size + 2);
	}

	if (climb.items_lost > 0)
		return_measure(call, &climb, "items_destroyed", NULL,
					   (Measure){palloc0(climb.to * sizeof(int64)), 1}, resources.size + 2);
}
SQL_RULES_FUNCTION(forecast);
