/*
 * weight_notes.c
 *		How a journal entry records a loot table's weights where they were not those of its rules.
 *
 * A pick records only the weight of what came, and the reports need those of all outcomes.
 * They can change between the uses of one call, so each note is for a run of the table's
 * draws.  Its key is weight:TABLE/OUTCOME/WEIGHT/FIRST_ATTEMPT, and its value the last attempt.
 * A job's draws are counted apart, and so its TABLE is TABLE@ACTION.  This form is stored.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/weight_notes.h"

#define WEIGHT_NOTE "weight:"

static void
note_weight(Tally *notes, const char *table, const Count *weight, int64 before, int64 last)
{
	char *start =
		psprintf(WEIGHT_NOTE "%s/%s/" INT64_FORMAT "/", table, weight->key, weight->value);
	const char *key = NULL;

	foreach_count(note, notes)
	{
		if (note->value == before && after_prefix(note->key, start) != NULL)
			key = note->key;
	}
	tally_put(notes, key ? key : psprintf("%s" INT64_FORMAT, start, before + 1), last);
	pfree(start);
}

static const char *
series_of(const char *table, const char *purpose)
{
	const char *job_action = strchr(purpose, '/');

	return job_action ? psprintf("%s@%s", table, job_action + 1) : table;
}

static Tally
outcome_weights(const LootTable *table, int64 scale)
{
	Tally weights = {0};

	foreach_row(entry, table->entries)
	{
		if (entry->in_play && picks_by_weight(table))
			tally_raise(&weights, loot_outcome(entry), saturating_times(entry->weight, scale));
	}
	return weights;
}

/* The weight of each outcome that differs from the live one, once that is scaled. */
static Tally
weights_unlike(const LootTable *table, const LootTable *live, int64 scale)
{
	Tally own = outcome_weights(table, 1);
	Tally written = outcome_weights(live, scale);
	Tally unlike = {0};

	foreach_count(weight, &written)
		tally_put(&own, weight->key, tally_get(&own, weight->key));
	foreach_count(weight, &own)
	{
		if (weight->value != tally_get(&written, weight->key))
			tally_put(&unlike, weight->key, weight->value);
	}
	return unlike;
}

/*
 * Note the weights of a table that has made the dice's draws after one attempt, if a LootView has
 * modified them or they differ from those of "live".  That may be NULL if the table is a live one.
 */
void
note_weights(Tally *notes, const LootTable *table, const LootTable *live, int64 attempt_before,
			 const Dice *dice)
{
	int64 scale = Max(table->weight_scale, 1);
	Tally weights = table->reweighed;
	const char *series;

	if (table->kind != LOOT_WEIGHTED || *dice->attempts == attempt_before)
		return;
	if (live != NULL && live != table)
		weights = weights_unlike(table, live, scale);
	if (table->weight_scale == 0 && weights.size == 0)
		return;

	series = series_of(table->key, dice->purpose);
	note_weight(notes, series, &(Count){OTHER_OUTCOMES, scale}, attempt_before, *dice->attempts);
	foreach_count(weight, &weights)
		note_weight(notes, series, weight, attempt_before, *dice->attempts);
}

/* What was noted for one draw, by outcome.  It is empty if the weights were those of the sheet. */
Tally
noted_weights(const Tally *notes, const char *table, const Roll *roll)
{
	const char *series = series_of(table, roll->purpose);
	int64 attempt = roll->attempt;
	Tally weights = {0};

	foreach_count(note, notes)
	{
		const char *rest = after_prefix(note->key, WEIGHT_NOTE);
		const char *numbers;
		char *end;
		int64 weight;

		if (rest == NULL || note->value < attempt || (rest = after_prefix(rest, series)) == NULL ||
			*rest++ != '/' || (numbers = strchr(rest, '/')) == NULL)
			continue;
		weight = strtoll(numbers + 1, &end, 10);
		if (*end == '/' && strtoll(end + 1, NULL, 10) <= attempt)
			tally_put(&weights, pnstrdup(rest, numbers - rest), weight);
	}
	return weights;
}
