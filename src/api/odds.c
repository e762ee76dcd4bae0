/*
 * odds.c
 *		The published odds, as rows and as CSV, and the enhancement forecast.
 *
 * The first argument of each is a rules document.  Without one they use the live
 * rules, from the cache as the rolls do, whatever the caller's snapshot.
 */
#include "postgres.h"

#include <math.h>

#include "utils/builtins.h"
#include "utils/memutils.h"

#include "api/call.h"
#include "numbers.h"
#include "rules/forecast.h"
#include "rules/odds.h"
#include "ruleset/compile.h"
#include "ruleset/csv_cell.h"
#include "ruleset/sheet_value.h"

PG_FUNCTION_INFO_V1(gr_odds);
PG_FUNCTION_INFO_V1(gr_odds_csv);
PG_FUNCTION_INFO_V1(gr_forecast);
PG_FUNCTION_INFO_V1(gr_normal_score);

/* The columns of game_rules.odds */
static const CsvColumn odds_columns[] = {
	{"rules_version", CSV_WHOLE},
	{"kind", CSV_KEY},
	{"subject", CSV_KEY},
	{"level", CSV_WHOLE},
	{"failures", CSV_WHOLE},
	{"outcome", CSV_KEY},
	{"name", CSV_TEXT},
	{"rarity", CSV_KEY},
	{"min_amount", CSV_WHOLE},
	{"max_amount", CSV_WHOLE},
	{"rolls", CSV_WHOLE},
	{"chance", CSV_CHANCE},
	{"effective_chance", CSV_CHANCE},
};

typedef struct OddsOutput
{
	OddsReader reader;
	Call *call;
	MemoryContext line_memory;
	StringInfo csv; /* NULL to return rows */
} OddsOutput;

static void
begin_with_rules(Call *call, FunctionCallInfo fcinfo, Signature *signature)
{
	call_begin(call, fcinfo, signature);
	if (PG_NARGS() == 0 || PG_ARGISNULL(0))
		call_read_world(call);
	else
		call->rules = compile_rules(PG_GETARG_JSONB_P(0));
}

/* Twelve digits hide the last bits, in which machines differ. */
static Numeric
rounded(double value)
{
	return DatumGetNumeric(DirectFunctionCall3(numeric_in,
											   CStringGetDatum(psprintf("%.12g", value)),
											   ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
}

static void
put_int_if(Row *row, bool present, int64 value)
{
	put_value(row, (Value){present ? VALUE_INT : VALUE_NULL, .as.number = value});
}

static void
write_csv_line(StringInfo csv, const Row *row)
{
	CsvValue cells[lengthof(odds_columns)] = {0};

	for (int i = 0; i < row->count; i++)
	{
		const Value *value = &row->values[i];

		if (value->kind == VALUE_INT)
			cells[i] = (CsvValue){CSV_FILLED, psprintf(INT64_FORMAT, value->as.number)};
		else if (value->kind == VALUE_NUMERIC)
			cells[i] = (CsvValue){CSV_FILLED, numeric_normalize(value->as.numeric)};
		else if (value->kind == VALUE_TEXT)
			cells[i] = (CsvValue){CSV_FILLED, sheet_to_utf8(value->as.text)};
	}
	csv_write_row(csv, odds_columns, lengthof(odds_columns), cells);
}

static void
output_line(OddsReader *reader, const Odds *odds)
{
	const OddsOutput *output = (OddsOutput *) reader;
	Call *call = output->call;
	MemoryContext previous = MemoryContextSwitchTo(output->line_memory);
	Numeric chance = fraction_to_numeric(odds->favourable, odds->range);
	Row row = {0};

	CHECK_FOR_INTERRUPTS();
	if (arg_given(call, "version"))
		put_int(&row, arg_int(call, "version"));
	else
		put_int_if(&row, call->world != NULL, call->world ? call->world->version : 0);
	put_text(&row, odds->kind);
	put_text(&row, odds->subject);
	put_int_if(&row, odds->level > 0, odds->level);
	put_int_if(&row, odds->level > 0, odds->failures);
	put_text(&row, odds->outcome);
	put_text(&row, odds->name);
	put_text(&row, odds->rarity);
	put_int_if(&row, odds->has_amount, odds->min_amount);
	put_int_if(&row, odds->has_amount, odds->max_amount);
	put_int(&row, odds->rolls);
	put_numeric(&row, chance);

	/* A step's effective chance is that of an item without pity, and so fits no later row. */
	if (odds->failures > 0)
		put_null(&row);
	else
		put_numeric(&row, odds->has_effective ? rounded(odds->effective) : chance);

	if (output->csv != NULL)
		write_csv_line(output->csv, &row);
	else
		return_row(call, &row);
	MemoryContextSwitchTo(previous);
	MemoryContextReset(output->line_memory);
}

static void
output_odds(Call *call, StringInfo csv)
{
	MemoryContext line_memory =
		AllocSetContextCreate(CurrentMemoryContext, "odds line", ALLOCSET_DEFAULT_SIZES);
	OddsOutput output = {{output_line}, call, line_memory, csv};

	list_odds(call->rules, &output.reader);
}

Datum
gr_odds(PG_FUNCTION_ARGS)
{
	static Signature signature;
	Call call;

	begin_with_rules(&call, fcinfo, &signature);
	output_odds(&call, NULL);
	return call_end(&call);
}

Datum
gr_odds_csv(PG_FUNCTION_ARGS)
{
	static Signature signature;
	Call call;
	StringInfoData csv;
	Row row = {0};
	bool lossy;

	begin_with_rules(&call, fcinfo, &signature);
	initStringInfo(&csv);
	csv_write_header(&csv, odds_columns, lengthof(odds_columns));
	output_odds(&call, &csv);
	put_text(&row, sheet_from_utf8(csv.data, &lossy));
	return_row(&call, &row);
	return call_end(&call);
}

static Climb
arg_climb(const Call *call)
{
	Ladder ladder = require_ladder(call->rules, optional_text(call, "ladder"));
	int64 from = arg_at_least(call, "from_level", 0);
	int64 to = arg_at_least(call, "to_level", from + 1);
	Climb climb;

	if (to > ladder.count)
		ereport(ERROR, errcode(ERRCODE_GR_MAX_LEVEL),
				errmsg("to_level %d is past the top of the ladder", (int) to),
				errhint("It goes up to +%d.", ladder.count));
	if (!plan_climb(ladder, (int) from, (int) to, optional_flag(call, "protect"), &climb))
		ereport(ERROR, errcode(ERRCODE_GR_OUT_OF_RANGE),
				errmsg("the mean number of attempts from +%d to +%d is out of range", (int) from,
					   (int) to),
				errhint("Look for a step with a chance of 0, or a long run of harmful ones."));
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
	put_numeric(&row, rounded(climb_mean(climb, measure)));
	for (size_t i = 0; known && i < lengthof(fractions); i++)
		put_numeric(&row, rounded(values[i]));
	return_row(call, &row);
}

Datum
gr_forecast(PG_FUNCTION_ARGS)
{
	static Signature signature;
	Call call;
	Climb climb;
	Tally resources = {0};
	int64 *amounts;

	begin_with_rules(&call, fcinfo, &signature);
	climb = arg_climb(&call);
	amounts = palloc(climb.to * sizeof(int64));

	for (int level = climb.lowest; level < climb.to; level++)
	{
		CHECK_FOR_INTERRUPTS();
		amounts[level] = 1;
		foreach_count(cost, &climb.terms[level].cost)
			tally_put(&resources, cost->key, 1);
	}
	return_measure(&call, &climb, "attempts", NULL, (Measure){amounts}, resources.size + 2);

	foreach_count(resource, &resources)
	{
		for (int level = climb.lowest; level < climb.to; level++)
			amounts[level] = tally_get(&climb.terms[level].cost, resource->key);
		return_measure(&call, &climb, "cost", resource->key, (Measure){amounts},
					   resources.size + 2);
	}

	if (climb.items_lost > 0)
		return_measure(&call, &climb, "items_destroyed", NULL,
					   (Measure){palloc0(climb.to * sizeof(int64)), 1}, resources.size + 2);
	return call_end(&call);
}

/* The number of standard deviations within which that share of a normal distribution lies. */
Datum
gr_normal_score(PG_FUNCTION_ARGS)
{
	double outside = 1 - PG_GETARG_FLOAT8(0);
	double low = 0;
	double high = 10;

	for (int i = 0; i < 60; i++)
	{
		double middle = (low + high) / 2;

		if (erfc(middle / sqrt(2)) > outside)
			low = middle;
		else
			high = middle;
	}
	PG_RETURN_FLOAT8(high);
}
