/*
 * extremes.c
 *		The most, or the least, that modifiers can make of a number.
 *
 * Only rows that can hold together count.  Their dates keep them apart, and so does one
 * more thing for each row, its axis: its exclusive group, or else its experiment, or else a
 * number that it bounds.  A player is at one point of each axis, and a row covers some spans
 * of its own.  All other conditions count as met, and the best plus is sought apart from the
 * best factor, so the result is a bound that no player can pass.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"
#include "utils/memutils.h"

#include "compile/extremes.h"
#include "pg/compat.h"

/* A row that would move the number towards the aim, and by how much */
typedef struct Helper
{
	const Modifier *row;
	double weight;
	List *edges;
} Helper;

/* Where a span of a row begins or ends */
typedef struct Edge
{
	const char *axis;
	int64 at;
	bool begins;
	const Helper *helper;
} Edge;

/* Those that hold together */
typedef struct Company
{
	List *helpers;
	double weight;
} Company;

static void
add_span(Helper *helper, const char *axis, int64 from, int64 until)
{
	Edge *edges;

	if (from >= until)
		return;
	edges = palloc(2 * sizeof(Edge));
	edges[0] = (Edge){axis, from, true, helper};
	edges[1] = (Edge){axis, until, false, helper};
	helper->edges = lappend(lappend(helper->edges, &edges[0]), &edges[1]);
}

/* NULL unless the row is for some cohorts of just one. */
static const char *
experiment_of(const Ruleset *rules, const Modifier *row)
{
	const char *experiment = NULL;

	foreach_count(name, &row->cohorts)
	{
		const Cohort *cohort = find_row(rules->cohorts, name->key);

		if (cohort == NULL || (experiment != NULL && strcmp(experiment, cohort->experiment) != 0))
			return NULL;
		experiment = cohort->experiment;
	}
	return experiment;
}

static void
place_on_axis(const Ruleset *rules, Helper *helper)
{
	const Modifier *row = helper->row;
	const char *experiment = experiment_of(rules, row);
	const Count *below = tally_next(row->requirement.below, NULL);
	const Count *bound = below ? below : tally_next(row->requirement.least, NULL);
	int64 place = row - rules->modifiers.rows;

	if (row->exclusive_group != NULL)
		add_span(helper, psprintf("group %s", row->exclusive_group), place, place + 1);
	else if (experiment != NULL)
	{
		foreach_count(name, &row->cohorts)
		{
			place = find_row(rules->cohorts, name->key) - rules->cohorts.rows;
			add_span(helper, psprintf("experiment %s", experiment), place, place + 1);
		}
	}
	else if (bound != NULL)
		add_span(helper, bound->key,
				 row->requirement.least
					 ? tally_get_or(row->requirement.least, bound->key, PG_INT64_MIN)
					 : PG_INT64_MIN,
				 below ? below->value : PG_INT64_MAX);
	else
		add_span(helper, "", 0, 1);
}

static int
along_axes(const ListCell *a, const ListCell *b)
{
	const Edge *first = lfirst(a);
	const Edge *second = lfirst(b);
	int order = strcmp(first->axis, second->axis);

	if (order == 0)
		order = (first->at > second->at) - (first->at < second->at);
	return order != 0 ? order : first->begins - second->begins;
}

static int
by_start(const ListCell *a, const ListCell *b)
{
	const Modifier *first = ((const Helper *) lfirst(a))->row;
	const Modifier *second = ((const Helper *) lfirst(b))->row;

	if (first->starts_at == second->starts_at)
		return (first > second) - (first < second);
	return first->starts_at > second->starts_at ? 1 : -1;
}

/* Add the rows at the best point of the axis whose edges begin at "first".  Returns their end. */
static int
add_best_point(Company *company, const List *edges, int first)
{
	const Edge *best = list_nth(edges, first);
	double weight = 0;
	double most = 0;
	int end = first;

	for (; end < list_length(edges); end++)
	{
		const Edge *edge = list_nth(edges, end);

		if (strcmp(edge->axis, best->axis) != 0)
			break;
		weight += edge->begins ? edge->helper->weight : -edge->helper->weight;
		if (weight > most)
		{
			most = weight;
			best = edge;
		}
	}
	for (int i = first; i < end; i++)
	{
		const Edge *edge = list_nth(edges, i);

		if (edge->begins && edge[0].at <= best->at && best->at < edge[1].at)
			company->helpers = lappend(company->helpers, unconstify(Helper *, edge->helper));
	}
	company->weight += most;
	return end;
}

/* The dates of these rows all hold at one moment.  Keep the best of them if they beat "best". */
static void
weigh_moment(Company *best, const List *current, int64 *work)
{
	Company company = {0};
	List *edges = NIL;

	foreach_ptr(const Helper, helper, current)
		edges = list_concat(edges, helper->edges);
	list_sort(edges, along_axes);
	for (int i = 0; i < list_length(edges);)
		i = add_best_point(&company, edges, i);
	*work += list_length(edges);
	list_free(edges);

	list_free(company.weight > best->weight ? best->helpers : company.helpers);
	if (company.weight > best->weight)
		*best = company;
}

static List *
heaviest_company(List *helpers, int64 *work)
{
	Company best = {0};
	List *current = NIL;
	int64 first_end = PG_INT64_MAX;

	list_sort(helpers, by_start);
	foreach_ptr(Helper, helper, helpers)
	{
		int64 start = helper->row->starts_at;

		CHECK_FOR_INTERRUPTS();
		if (first_end <= start)
		{
			int kept = 0;

			weigh_moment(&best, current, work);
			first_end = PG_INT64_MAX;
			foreach_ptr(Helper, other, current)
			{
				if (other->row->ends_at <= start)
					continue;
				lfirst(list_nth_cell(current, kept++)) = other;
				first_end = Min(first_end, other->row->ends_at);
			}
			current = list_truncate(current, kept);
		}
		current = lappend(current, helper);
		first_end = Min(first_end, helper->row->ends_at);
	}
	weigh_moment(&best, current, work);
	return best.helpers;
}

static List *
add_helper(List *helpers, const Ruleset *rules, const Modifier *row, double weight)
{
	Helper *helper;

	if (weight <= 0)
		return helpers;
	helper = palloc(sizeof(Helper));
	*helper = (Helper){row, weight};
	place_on_axis(rules, helper);
	return lappend(helpers, helper);
}

/* A factor of 0 outweighs any that a sheet can have. */
static double
weight_of_factor(Decimal factor)
{
	return factor == 0 ? -1e6 : log((double) factor / DECIMAL_ONE);
}

static bool
is_certain(const Modifier *row, Window window)
{
	return row->starts_at <= window.from && window.until <= row->ends_at &&
		   row->exclusive_group == NULL && row->cohorts.size == 0 &&
		   !has_requirement(&row->requirement);
}

/* Fold a part of a row into the last of the result, or into a new one if it would not fit. */
static void
fold_in(Modifiers *result, const Modifier *row, Decimal plus, Decimal factor, Aim aim)
{
	Modifier *last = result->count ? unconstify(Modifier *, result->rows[result->count - 1]) : NULL;
	int128 product = last ? (int128) last->factor * factor : 0;
	int128 sum = last ? (int128) last->plus + plus : 0;

	product = (product + (aim == HIGHEST ? DECIMAL_ONE - 1 : 0)) / DECIMAL_ONE;
	if (last == NULL || product > PG_INT64_MAX || sum != (int64) sum)
	{
		last = palloc(sizeof(Modifier));
		*last = (Modifier){row->key, .plus = plus, .factor = factor};
		append_modifier(result, last);
	}
	else
	{
		last->key = row->key;
		last->plus = (Decimal) sum;
		last->factor = (Decimal) product;
	}
}

/*
 * The rows are about one number, in a mode that they allow.  What they come to is returned as
 * modifiers with no conditions: as a rule just one, which has the key of a row that is in it.
 */
Modifiers
extreme_of(const Ruleset *rules, Modifiers rows, Aim aim, Window window, int64 *work)
{
	MemoryContext scratch;
	MemoryContext caller;
	Modifiers certain = {0};
	Modifiers result = {0};
	List *adding = NIL;
	List *scaling = NIL;

	if (rows.count == 0)
		return result;
	scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules extreme", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(scratch);
	foreach_modifier(row, rows)
	{
		if (is_certain(row, window))
			append_modifier(&certain, row);
		else if (holds_within(row, window))
		{
			adding = add_helper(adding, rules, row, aim * (double) row->plus);
			scaling = add_helper(scaling, rules, row, aim * weight_of_factor(row->factor));
		}
	}
	adding = heaviest_company(adding, work);
	scaling = heaviest_company(scaling, work);
	*work += rows.count;

	MemoryContextSwitchTo(caller);
	foreach_modifier(row, certain) fold_in(&result, row, row->plus, row->factor, aim);
	foreach_ptr(const Helper, helper, adding)
		fold_in(&result, helper->row, helper->row->plus, DECIMAL_ONE, aim);
	foreach_ptr(const Helper, helper, scaling)
		fold_in(&result, helper->row, 0, helper->row->factor, aim);
	MemoryContextDelete(scratch);
	return result;
}
