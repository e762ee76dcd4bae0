/*
 * loot_odds.c
 *		One character's odds at a loot table, and the uses that a prize takes.
 */
#include "postgres.h"

#include <math.h>

#include "engine/pipeline.h"
#include "engine/player_loot.h"
#include "engine/player_luck.h"
#include "engine/player_modifiers.h"
#include "pg/numbers.h"
#include "reads/audiences.h"
#include "rules/loot.h"
#include "rules/loot_chances.h"
#include "rules/loot_view.h"
#include "rules/odds.h"

static LootCalculator
arg_calculator(const Call *call, Audience *audience)
{
	LootView view = {audience, .for_odds = true};
	const LootTable *table =
		require_row(call->rules->loot_tables, arg_text(call, "loot_table"), "loot table");

	check_not_retired(!table->in_play, "loot table", table->key);
	if (is_emptied(&view, table))
		raise_refusal(emptied_refusal(table));
	return loot_calculator(view_loot(&view, table));
}

/* The numbers that the next roll would meet, once it has refilled boxes and followed a publish. */
static Tally
luck_in_nest(Player *player, const Nest *nest)
{
	Tally seen = {0};
	Tally luck = {0};

	for (int i = 0; i < nest->nentries; i++)
	{
		const LootTable *table = nest->entries[i]->entry->loot_table;

		/* Luck follows an entry by what it gives, which a view for odds may have blanked. */
		if (tally_get(&seen, table->key) == 0)
			(void) player_luck(player, find_row(player->call->rules->loot_tables, table->key));
		tally_put(&seen, table->key, 1);
	}
	for (int i = 0; i < nest->nentries; i++)
	{
		const char *key = nest->entries[i]->entry->luck_key;

		if (key != NULL)
			tally_set(&luck, key, luck_number(player, key));
	}
	return luck;
}

static void
return_entry(Call *call, const LootEntry *entry, AmountRange range, double chance,
			 const Tally *luck)
{
	Odds line = loot_line(NULL, NULL, entry, range);
	bool in_box = entry->loot_table->kind == LOOT_BOX;
	int64 number = entry->luck_key ? tally_get(luck, entry->luck_key) : 0;
	Row row = {0};

	put_text(&row, entry->loot_table->key);
	put_int(&row, entry->position);
	put_text(&row, line.outcome);
	put_text(&row, line.name);
	put_text(&row, line.rarity);
	put_bool(&row, entry->nested_table != NULL);
	put_optional_int(&row, line.has_amount, line.min_amount);
	put_optional_int(&row, line.has_amount, line.max_amount);
	put_estimate(&row, chance);
	put_optional_int(&row, entry->luck_key != NULL && !in_box, number);
	put_optional_int(&row, in_box, Max(entry->weight - number, 0));
	put_int(&row, call->world->version);
	return_row(call, &row);
}

static void
loot_odds(Call *call, Player *player)
{
	LootCalculator calculator = arg_calculator(call, player_audience(player));
	Nest *nest = calculator.nest;
	Tally luck = luck_in_nest(player, nest);
	Wanted *each = palloc(nest->nentries * sizeof(Wanted));
	double *chances = palloc(nest->nentries * sizeof(double));
	const AmountRange *ranges;
	const int *first;
	bool complete = true;

	for (int i = 0; i < nest->nentries; i++)
		each[i] = (Wanted){&nest->entries[i], 1};
	ranges = amount_ranges(nest, each);
	first = first_as_likely(nest, each, &luck);

	for (int i = 0; i < nest->nentries; i++)
	{
		chances[i] =
			first[i] < i ? chances[first[i]] : next_roll_chance(&calculator, each[i], &luck);
		complete &= !isnan(chances[i]);
		return_entry(call, nest->entries[i]->entry, ranges[i], chances[i], &luck);
	}
	if (!complete)
		ereport(WARNING, errcode(ERRCODE_GR_LIMIT_EXCEEDED),
				errmsg("some chances of loot table \"%s\" are too much work to calculate",
					   nest->outermost->key),
				errhint(SIMPLER_LOOT_HINT));
}
SQL_READ(loot_odds);

static Wanted
entries_giving(const Nest *nest, const char *outcome, bool nested)
{
	Wanted wanted = {palloc(nest->nentries * sizeof(NestEntry *))};

	for (int i = 0; i < nest->nentries; i++)
	{
		const LootEntry *entry = nest->entries[i]->entry;

		if ((entry->nested_table != NULL) == nested && strcmp(loot_outcome(entry), outcome) == 0)
			wanted.entries[wanted.count++] = nest->entries[i];
	}
	return wanted;
}

/* Goods come before a nested table of the same key. */
static Wanted
arg_outcome(const Call *call, const Nest *nest)
{
	const char *outcome = arg_id(call, "outcome");
	Wanted wanted = entries_giving(nest, outcome, false);

	if (wanted.count == 0)
		wanted = entries_giving(nest, outcome, true);
	if (wanted.count == 0)
		refuse(REASON_no_such_outcome,
			   "loot table \"%s{loot_table}\" does not give \"%s{outcome}\"" HINT
			   "game_rules.published_odds() lists what it gives.",
			   nest->outermost->key, outcome);
	return wanted;
}

static void
loot_forecast(Call *call)
{
	Audience audience = forecast_audience(call);
	LootCalculator calculator = arg_calculator(call, &audience);
	LootForecast forecast = forecast_loot(&calculator, arg_outcome(call, calculator.nest));
	const char *table = calculator.nest->outermost->key;
	Row row = {0};

	if (isinf(forecast.mean))
		refuse(REASON_out_of_range,
			   "loot table \"%s{loot_table}\" may never give \"%s{outcome}\"" HINT
			   "Look for an earlier entry that always hits.",
			   table, arg_id(call, "outcome"));
	if (isnan(forecast.mean))
		refuse(
			REASON_too_much_work,
			"a forecast of loot table \"%s{loot_table}\" is too much work" HINT SIMPLER_LOOT_HINT,
			table);
	if (isnan(forecast.percentiles[0]))
		ereport(WARNING, errcode(ERRCODE_GR_LIMIT_EXCEEDED),
				errmsg("the percentiles of loot table \"%s\" are too much work", table),
				errhint(SIMPLER_LOOT_HINT));

	put_estimate(&row, forecast.mean);
	for (int i = 0; i < NUM_LOOT_PERCENTILES; i++)
		put_estimate(&row, forecast.percentiles[i]);
	put_optional_int(&row, forecast.at_most > 0, forecast.at_most);
	return_row(call, &row);
}
SQL_RULES_FUNCTION(loot_forecast);

/* The entries as their own table rolls them, for SQL to set beside the journal. */
static void
loot_entries(Call *call)
{
	foreach_row(table, call->rules->loot_tables)
	{
		int64 total = picks_by_weight(table) ? loot_total_weight(table, NULL) : 0;

		foreach_row(entry, table->entries)
		{
			Row row = {0};

			if (!entry->in_play)
				continue;
			put_text(&row, table->key);
			put_text(&row, loot_outcome(entry));
			put_text(&row, entry->pity_key);
			if (total > 0)
			{
				put_bool(&row, table->kind == LOOT_BOX);
				put_int(&row, entry->weight);
				put_int(&row, total);
				put_numeric(&row, fraction_to_numeric(entry->weight, total));
			}
			return_row(call, &row);
		}
	}
}
SQL_RULES_FUNCTION(loot_entries);
