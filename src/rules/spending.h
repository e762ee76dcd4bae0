/*
 * spending.h
 *		Energy that comes back with time, and costs that fall back on another resource.
 */
#ifndef GR_SPENDING_H
#define GR_SPENDING_H

#include "rules/ruleset.h"

/* A share of an interval is stored in these parts, which are finer than any microsecond. */
#define WHOLE_INTERVAL INT64CONST(1000000000000000000)

/* One character's energy of one kind */
typedef struct Bar
{
	const char *key;
	int64 held;
	int64 until;    /* the time up to which it has refilled */
	int64 passed;   /* how much of the interval in progress had passed by then */
	int64 interval; /* the length of that interval, in the same unit */
	int64 owed;     /* what refills pay before they add to the bar */
	int64 repaid;   /* what they have paid since it was read */
} Bar;

extern int64 bar_lacks(const Bar *bar, const Resource *resource);
extern void add_to_bar(Bar *bar, int64 amount);
extern void refill(Bar *bar, const Resource *resource, int64 from, int64 until);
extern int64 share_passed(const Bar *bar);
extern bool refill_time(const Bar *bar, const Resource *resource, int64 amount, int64 *time);
extern Tally split_cost(const Ruleset *rules, const Tally *wallet, const Tally *cost,
						Tally *missing);

#endif
