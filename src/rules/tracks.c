/*
 * tracks.c
 *		The level of a track, and what counts towards one.
 */
#include "rules/base.h"

#include "rules/tracks.h"

/* There are none if it is no track. */
Milestones
track_rows(const Ruleset *rules, const char *track)
{
	Milestones found = {0};

	found.rows = find_run(rules->milestones, track, track, &found.count);
	return found;
}

/* How many of the first rows this amount reaches. */
int
rows_reached(Milestones rows, int64 amount)
{
	int low = 0;

	for (int high = rows.count; low < high;)
	{
		int middle = low + (high - low) / 2;

		if (rows.rows[middle].amount <= amount)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Zero before the first row. */
int32
level_at(Milestones rows, int64 amount)
{
	int reached = rows_reached(rows, amount);

	return reached > 0 ? rows.rows[reached - 1].level : 0;
}

/* What one resource has paid in the place of another is spent of both. */
void
count_spending(Tally *spent, const Tally *cost, const Tally *taken)
{
	Tally stood_in = tally_shortfall(cost, taken);

	foreach_count(part, cost)
		tally_raise(spent, part->key, part->value);
	foreach_count(part, &stood_in)
		tally_raise(spent, part->key, part->value);
}

/* Add what so many times these counts, which are by name, give the resources that count them. */
void
add_counted(const Ruleset *rules, CountKind kind, const Tally *counted, int64 times, Tally *gains)
{
	foreach_count(count, counted)
	{
		int found;
		const Counting *first =
			find_run(rules->track_index.countings[kind], name, count->key, &found);

		for (int i = 0; i < found; i++)
			tally_raise(gains, first[i].adds_to->key, saturating_times(count->value, times));
	}
}
