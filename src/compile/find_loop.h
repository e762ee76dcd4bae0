/*
 * find_loop.h
 *		Finding conversions that together end with more than they began with.
 */
#ifndef GR_FIND_LOOP_H
#define GR_FIND_LOOP_H

#include "nodes/bitmapset.h"
#include "nodes/pg_list.h"
#include "utils/numeric.h"

/* Goods are numbered from 0. */
#define CURRENCY_GOOD 0

typedef struct Flow
{
	int good;
	int64 amount; /* negative if it is taken, and never 0 */
} Flow;

/* Something that a player can do any number of times.  No good is in two of its flows. */
typedef struct Conversion
{
	Flow *flows;
	int nflows;
} Conversion;

typedef struct Term
{
	int number; /* of a conversion, or of a good */
	Numeric amount;
} Term;

typedef struct Loop
{
	List *moves;  /* of Term: how often each conversion is made; NIL if there is no loop */
	List *gains;  /* of Term: what is left over */
	bool gave_up; /* so there may be one all the same */
} Loop;

extern Loop find_loop(const List *conversions, int ngoods, const Bitmapset *worthless);

#endif
