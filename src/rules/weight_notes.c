/*
 * weight_notes.c
 *		How a journal entry records the weights that modifiers gave a loot table.
 *
 * A pick records only the weight of what came, and the reports need those of all outcomes.
 * They can change between the uses of one call, so each note is for a run of the table's
 * draws.  Its key is weight:TABLE/OUTCOME/WEIGHT/FIRST_ATTEMPT, and its value the last attempt.
 * A job's draws are counted apart, and so its TABLE is TABLE@ACTION.  This form is stored.
 */
#include "rules/base.h"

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
series_of(const char *table, const Roll *roll)
{
	const char *job_action = strchr(roll->purpose, '/');

	return job_action ? psprintf("%s@%s", table, job_action + 1) : table;
}

/* Note that a table from a LootView made the draws after one attempt, up to this roll. */
void
note_weights(Tally *notes, const LootTable *table, int64 attempt_before, const Roll *last)
{
	const char *series = series_of(table->key, last);

	note_weight(notes, series, &(Count){OTHER_OUTCOMES, table->weight_scale}, attempt_before,
				last->attempt);
	foreach_count(weight, &table->reweighed)
		note_weight(notes, series, weight, attempt_before, last->attempt);
}

/* What was noted for one draw, by outcome.  It is empty if the weights were those of the sheet. */
Tally
noted_weights(const Tally *notes, const char *table, const Roll *roll)
{
	const char *series = series_of(table, roll);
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
