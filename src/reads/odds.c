/*
 * odds.c
 *		The published odds, as rows and as CSV.
 */
#include "postgres.h"

#include <math.h>

#include "utils/memutils.h"

#include "csv/cell.h"
#include "engine/pipeline.h"
#include "engine/player_modifiers.h"
#include "pg/encoding.h"
#include "pg/numbers.h"
#include "reads/audiences.h"
#include "rules/loot_chances.h"
#include "rules/odds.h"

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

typedef Row (*RowMaker)(const Call *call, const Odds *line);

typedef struct OddsOutput
{
	OddsReader reader;
	Call *call;
	RowMaker make_row;
	MemoryContext line_memory;
	StringInfo csv; /* NULL to return rows */
	const char *warned_of;
} OddsOutput;

static void
warn_if_unknown(OddsOutput *output, const Odds *line)
{
	if (!isnan(line->calculated + line->effective + line->mean_amount) ||
		output->warned_of == line->subject)
		return;
	output->warned_of = line->subject;
	ereport(WARNING, errcode(ERRCODE_GR_LIMIT_EXCEEDED),
			errmsg("some chances of %s \"%s\" are too much work to calculate", line->kind,
				   line->subject),
			errhint(SIMPLER_LOOT_HINT));
}

static void
write_csv_line(StringInfo csv, const Row *row)
{
	CsvValue cells[lengthof(odds_columns)] = {0};

	for (int i = 0; i < row->count; i++)
	{
		const Value *value = &row->values[i];

		if (value->kind == VALUE_INT)
			cells[i] = (CsvValue){CSV_FILLED, .text = psprintf(INT64_FORMAT, value->as.number)};
		else if (value->kind == VALUE_NUMERIC)
			cells[i] = (CsvValue){CSV_FILLED, .text = numeric_normalize(value->as.numeric)};
		else if (value->kind == VALUE_TEXT)
			cells[i] = (CsvValue){CSV_FILLED, .text = to_utf8(value->as.text)};
	}
	csv_write_row(csv, odds_columns, lengthof(odds_columns), cells);
}

static void
put_version(Row *row, const Call *call)
{
	if (arg_given(call, "version"))
		put_int(row, arg_int(call, "version"));
	else
		put_optional_int(row, call->world != NULL, call->world ? call->world->version : 0);
}

static Row
odds_row(const Call *call, const Odds *line)
{
	Numeric chance = line->range > 0 ? fraction_to_numeric(line->favourable, line->range) : NULL;
	Row row = {0};

	put_version(&row, call);
	put_text(&row, line->kind);
	put_text(&row, line->subject);
	put_optional_int(&row, line->level > 0, line->level);
	put_optional_int(&row, line->level > 0, line->failures);
	put_text(&row, line->outcome);
	put_text(&row, line->name);
	put_text(&row, line->rarity);
	put_optional_int(&row, line->has_amount, line->min_amount);
	put_optional_int(&row, line->has_amount, line->max_amount);
	put_int(&row, line->rolls);
	if (chance != NULL)
		put_numeric(&row, chance);
	else
		put_estimate(&row, line->calculated);

	/* A rung's effective chance is that of an item without pity, and so fits no later row. */
	if (line->failures > 0)
		put_null(&row);
	else if (line->has_effective)
		put_estimate(&row, line->effective);
	else
		put_numeric(&row, chance);
	return row;
}

static Row
amount_row(const Call *call, const Odds *line)
{
	Row row = {0};

	put_version(&row, call);
	put_text(&row, line->kind);
	put_text(&row, line->subject);
	put_text(&row, line->outcome);
	put_text(&row, line->name);
	put_text(&row, line->rarity);
	put_int(&row, line->min_amount);
	put_int(&row, line->max_amount);
	put_estimate(&row, line->mean_amount);
	return row;
}

static void
output_line(OddsReader *reader, const Odds *line)
{
	OddsOutput *output = (OddsOutput *) reader;
	MemoryContext previous = MemoryContextSwitchTo(output->line_memory);
	Row row = output->make_row(output->call, line);

	CHECK_FOR_INTERRUPTS();
	warn_if_unknown(output, line);
	if (output->csv != NULL)
		write_csv_line(output->csv, &row);
	else
		return_row(output->call, &row);
	MemoryContextSwitchTo(previous);
	MemoryContextReset(output->line_memory);
}

static void
output_lines(Call *call, Audience *audience, void (*list)(Audience *, OddsReader *),
			 RowMaker make_row, StringInfo csv)
{
	MemoryContext line_memory =
		AllocSetContextCreate(CurrentMemoryContext, "odds line", ALLOCSET_DEFAULT_SIZES);
	OddsOutput output = {{output_line}, call, make_row, line_memory, csv};

	list(audience, &output.reader);
}

static void
odds(Call *call)
{
	Audience everyone = public_audience(call);

	output_lines(call, &everyone, list_odds, odds_row, NULL);
}
SQL_RULES_FUNCTION(odds);

static void
odds_for(Call *call, Player *player)
{
	output_lines(call, player_audience(player), list_odds, odds_row, NULL);
}
SQL_READ(odds_for);

static void
odds_csv(Call *call)
{
	Audience everyone = public_audience(call);
	StringInfoData csv;
	Row row = {0};

	initStringInfo(&csv);
	csv_write_header(&csv, odds_columns, lengthof(odds_columns));
	output_lines(call, &everyone, list_odds, odds_row, &csv);
	put_text(&row, from_utf8(csv.data));
	return_row(call, &row);
}
SQL_RULES_FUNCTION(odds_csv);

static void
loot_amounts(Call *call)
{
	Audience everyone = public_audience(call);

	output_lines(call, &everyone, list_loot_amounts, amount_row, NULL);
}
SQL_RULES_FUNCTION(loot_amounts);

static void
odds_modifiers(Call *call)
{
	foreach_row(modifier, call->rules->modifiers)
	{
		Row row = {0};

		if (modifier->retired ||
			(modifier->target != MODIFIES_ENHANCE_CHANCE &&
			 modifier->target != MODIFIES_LOOT_CHANCE && modifier->target != MODIFIES_LOOT_ROLLS))
			continue;
		put_version(&row, call);
		put_text(&row, modifier->key);
		put_text(&row, modifier->name);
		put_int(&row, modifier->position);
		put_text(&row, modifier_target_names[modifier->target]);
		put_text(&row, modifier->subject);
		put_decimal(&row, modifier->plus);
		put_decimal(&row, modifier->factor);
		put_finite_time(&row, modifier->starts_at);
		put_finite_time(&row, modifier->ends_at);
		put_text(&row, modifier->mode);
		put_text(&row, modifier->cohort_list);
		put_bundle(&row, modifier->requirement.least);
		put_bundle(&row, modifier->requirement.below);
		put_text(&row, modifier->exclusive_group);
		return_row(call, &row);
	}
}
SQL_FUNCTION(odds_modifiers);

PG_FUNCTION_INFO_V1(gr_normal_score);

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
