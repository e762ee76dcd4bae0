/*
 * weights.c
 *		Weights such as 12.5 or 70%, which the rules hold as whole numbers.
 *
 * Only the ratios within a group matter, so its weights are all multiplied by
 * the least power of ten that makes them whole.  A group of whole weights stays
 * as it is, and so keeps its draws.
 */
#include "csv/weights.h"

#include <math.h>

/* Three times 33.3% is near enough to 100%. */
#define PERCENT_TOLERANCE 0.11

static int
by_row(const void *a, const void *b)
{
	return ((const CsvWeight *) a)->row - ((const CsvWeight *) b)->row;
}

static int
by_group(const void *a, const void *b)
{
	int order = strcmp(((const CsvWeight *) a)->group, ((const CsvWeight *) b)->group);

	return order != 0 ? order : by_row(a, b);
}

static int
decimal_places(const char *plain)
{
	const char *point = strchr(plain, '.');

	return point != NULL ? (int) strlen(point + 1) : 0;
}

static void
scale_group(CsvWeight *first, const CsvWeight *end, const CsvColumn *column, CsvProblems *problems)
{
	const CsvWeight *percent = NULL;
	const CsvWeight *partial = NULL;
	double limit = (double) Min(MAX_WEIGHT, column->max);
	int places = 0;
	double sum = 0;
	double most = 0;

	for (const CsvWeight *weight = first; weight < end; weight++)
	{
		if (percent == NULL && weight->percent)
			percent = weight;
		if (partial == NULL && (weight->percent || decimal_places(weight->text) > 0))
			partial = weight;
		places = Max(places, decimal_places(weight->text));
		sum += strtod(weight->text, NULL);
		most = Max(most, fabs(strtod(weight->text, NULL)));
	}
	if (partial == NULL)
		return;
	if (csv_find_key(&column->keys, first->group) >= 0)
		csv_problem(problems, partial->row, column->name,
					"the weight must be whole in a box, and in a table that a modifier has a plus "
					"for; write a whole number");
	else if (percent != NULL && fabs(sum - 100) > PERCENT_TOLERANCE)
		csv_problem(problems, percent->row, column->name,
					psprintf("the weights%s%s add up to %.9g%%, not 100%%; add a row for the rest, "
							 "or write them all without %%",
							 *first->group ? " of " : "", first->group, sum));

	while (places > 0 && most * pow(10, places) > limit)
		places--;
	for (CsvWeight *weight = first; weight < end; weight++)
	{
		double whole = rint(strtod(weight->text, NULL) * pow(10, places));

		if (whole == 0 && strcmp(weight->text, "0") != 0)
			csv_problem(problems, weight->row, column->name,
						"the weight is too small beside the others; write a larger one, or 0");
		if (fabs(whole) > limit)
			csv_problem(problems, weight->row, column->name,
						psprintf("the weight is too large; write at most %.0f", limit));
		weight->text = psprintf("%.0f", Max(Min(whole, limit), -limit));
	}
}

/* Make the weights whole.  They are in order of row, before and after. */
void
csv_scale_weights(CsvWeight *weights, int count, const CsvColumn *column, CsvProblems *problems)
{
	int first = 0;

	qsort(weights, count, sizeof(CsvWeight), by_group);
	for (int i = 1; i <= count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (i < count && strcmp(weights[i].group, weights[first].group) == 0)
			continue;
		scale_group(weights + first, weights + i, column, problems);
		first = i;
	}
	qsort(weights, count, sizeof(CsvWeight), by_row);
}
