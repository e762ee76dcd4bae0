/*
 * find_loop.c
 *		Finding conversions that together end with more than they began with.
 *
 * Either there is such a loop, or every good can be given a positive price at
 * which no conversion makes a profit; never both.  That is a linear program,
 * and the simplex method below settles it in whole numbers, so that a loop
 * which only breaks even is never taken for a gain, nor the reverse.
 *
 * It may start from any positive prices, and has work to do only where they
 * leave a profit.  So each good is first priced at what it costs to make,
 * which in most games leaves none, however large they are.
 *
 * Everything is allocated in the current memory context.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "compile/find_loop.h"
#include "pg/compat.h"

/* Times an amount, and summed over all the resources that a sheet can have, these fit 128 bits. */
#define CURRENCY_PRICE (INT64CONST(1) << 10)
#define HIGHEST_PRICE (INT64CONST(1) << 45)

#define MAX_PRICING_ROUNDS 30

/* How many bytes of plans a search may write, which bounds its time as well. */
#define MAX_SEARCH_BYTES (64 * 1024 * 1024)

/*
 * The variables are how often each conversion is made, and then the surplus of
 * each good, in reverse so that the currency is the last to be solved for.  A
 * plan is a column of the tableau: it raises its own variable, and says how the
 * others then have to change.  Only its direction matters.
 */
typedef struct Plan
{
	Term *terms; /* by variable, in order; NULL while it is just its conversion */
	int size;
} Plan;

typedef struct Search
{
	const List *conversions;
	int nvariables;
	int64 *prices;
	Plan *plans;
	List **users;          /* by variable: the plans that may have a term for it */
	Bitmapset *profitable; /* plans */
	Numeric zero;
	MemoryContext scratch;
	size_t bytes_written;
} Search;

/* The worth of what a conversion takes, less that of the currency that it gives. */
static int128
outlay(const int64 *prices, const Conversion *conversion)
{
	int128 sum = 0;

	for (const Flow *flow = conversion->flows; flow < conversion->flows + conversion->nflows;
		 flow++)
	{
		if (flow->amount < 0 || flow->good == CURRENCY_GOOD)
			sum -= (int128) flow->amount * prices[flow->good];
	}
	return sum;
}

/* That of one of the other goods that it gives, or else 0. */
static int128
product_worth(const int64 *prices, const Flow *flow)
{
	return flow->amount > 0 && flow->good != CURRENCY_GOOD
			   ? (int128) flow->amount * prices[flow->good]
			   : 0;
}

static int
count_products(const int64 *prices, const Conversion *conversion, int128 worth_over, int128 *rest)
{
	int count = 0;

	*rest = 0;
	for (int i = 0; i < conversion->nflows; i++)
	{
		int128 worth = product_worth(prices, &conversion->flows[i]);

		if (worth > worth_over)
			count++;
		else
			*rest += worth;
	}
	return count;
}

/* Cut the dearest products' prices until they are worth no more than the outlay. */
static bool
lower_prices(int64 *prices, const Conversion *conversion)
{
	int128 budget = Max(outlay(prices, conversion), 0);
	int128 ceiling = 0;
	bool lowered = false;

	for (;;)
	{
		int128 rest;
		int dearer = count_products(prices, conversion, ceiling, &rest);

		if (dearer == 0)
			return false;
		if ((budget - rest) / dearer <= ceiling)
			break;
		ceiling = (budget - rest) / dearer;
	}

	for (const Flow *flow = conversion->flows; flow < conversion->flows + conversion->nflows;
		 flow++)
	{
		if (product_worth(prices, flow) > ceiling && prices[flow->good] > 1)
		{
			prices[flow->good] = (int64) Max(ceiling / flow->amount, 1);
			lowered = true;
		}
	}
	return lowered;
}

static void
settle_prices(Search *search, int most_products)
{
	bool lowered = true;

	for (int round = 0; lowered && round < MAX_PRICING_ROUNDS; round++)
	{
		int128 rest;

		CHECK_FOR_INTERRUPTS();
		lowered = false;
		foreach_ptr(const Conversion, conversion, search->conversions)
		{
			if (count_products(search->prices, conversion, 0, &rest) <= most_products)
				lowered |= lower_prices(search->prices, conversion);
		}
	}
}

static Numeric
apply(PGFunction operation, Numeric a, Numeric b)
{
	return DatumGetNumeric(DirectFunctionCall2(operation, NumericGetDatum(a), NumericGetDatum(b)));
}

static int
sign_of(const Search *search, Numeric number)
{
	return DatumGetInt32(
		DirectFunctionCall2(numeric_cmp, NumericGetDatum(number), NumericGetDatum(search->zero)));
}

/* From a good to its variable, and back. */
static int
mirror(const Search *search, int number)
{
	return search->nvariables - 1 - number;
}

static bool
is_surplus(const Search *search, int variable)
{
	return variable >= list_length(search->conversions);
}

static int
by_number(const void *a, const void *b)
{
	return ((const Term *) a)->number - ((const Term *) b)->number;
}

static Plan
plan_of(const Search *search, int variable)
{
	Plan plan = search->plans[variable];
	const Conversion *conversion;

	if (plan.terms != NULL || is_surplus(search, variable))
		return plan;

	conversion = list_nth(search->conversions, variable);
	plan.terms = palloc((conversion->nflows + 1) * sizeof(Term));
	plan.terms[plan.size++] = (Term){variable, int64_to_numeric(1)};
	for (const Flow *flow = conversion->flows; flow < conversion->flows + conversion->nflows;
		 flow++)
		plan.terms[plan.size++] =
			(Term){mirror(search, flow->good), int64_to_numeric(flow->amount)};
	qsort(plan.terms, plan.size, sizeof(Term), by_number);
	return plan;
}

static const Term *
term_of(Plan plan, int variable)
{
	return bsearch(&(Term){variable}, plan.terms, plan.size, sizeof(Term), by_number);
}

/* The sum of so many of each of two plans. */
static Plan
combine(const Search *search, Plan a, Numeric times_a, Plan b, Numeric times_b)
{
	Plan sum = {palloc((a.size + b.size) * sizeof(Term))};

	for (int i = 0, j = 0; i < a.size || j < b.size;)
	{
		int variable = Min(i < a.size ? a.terms[i].number : PG_INT32_MAX,
						   j < b.size ? b.terms[j].number : PG_INT32_MAX);
		Numeric amount = search->zero;

		if (i < a.size && a.terms[i].number == variable)
			amount = apply(numeric_mul, a.terms[i++].amount, times_a);
		if (j < b.size && b.terms[j].number == variable)
			amount = apply(numeric_add, amount, apply(numeric_mul, b.terms[j++].amount, times_b));
		if (sign_of(search, amount) != 0)
			sum.terms[sum.size++] = (Term){variable, amount};
	}
	return sum;
}

/* Make a plan from the scratch context, which is the current one, a variable's, in lowest terms. */
static void
keep_plan(Search *search, int variable, Plan plan, Plan replaced)
{
	Plan *kept = &search->plans[variable];
	Numeric divisor = search->zero;
	Numeric profit = search->zero;

	for (Term *term = plan.terms; term < plan.terms + plan.size; term++)
	{
		divisor = apply(numeric_gcd, divisor, term->amount);
		if (is_surplus(search, term->number))
			profit = apply(numeric_add, profit,
						   apply(numeric_mul, term->amount,
								 int64_to_numeric(search->prices[mirror(search, term->number)])));
	}
	for (Term *term = plan.terms; term < plan.terms + plan.size; term++)
		term->amount = apply(numeric_div_trunc, term->amount, divisor);

	MemoryContextSwitchTo(MemoryContextGetParent(search->scratch));
	*kept = (Plan){palloc(plan.size * sizeof(Term))};
	for (const Term *term = plan.terms; term < plan.terms + plan.size; term++)
	{
		kept->terms[kept->size++] = (Term){
			term->number, DatumGetNumeric(datumCopy(NumericGetDatum(term->amount), false, -1))};
		search->bytes_written +=
			sizeof(Term) + GetMemoryChunkSpace(kept->terms[kept->size - 1].amount);
		if (replaced.size == 0 || term_of(replaced, term->number) == NULL)
			search->users[term->number] = lappend_int(search->users[term->number], variable);
	}
	search->profitable = sign_of(search, profit) > 0 ? bms_add_member(search->profitable, variable)
													 : bms_del_member(search->profitable, variable);
	MemoryContextSwitchTo(search->scratch);
}

/* A plan lacks something.  Have every other plan use it to even that out, and retire it. */
static void
pivot(Search *search, int entering, Plan plan, const Term *lack)
{
	List *users = search->users[lack->number];
	Numeric needed = apply(numeric_sub, search->zero, lack->amount);
	MemoryContext caller;
	ListCell *cell;

	search->users[lack->number] = NIL;
	search->plans[entering] = (Plan){plan.terms, 0};
	search->profitable = bms_del_member(search->profitable, entering);

	caller = MemoryContextSwitchTo(search->scratch);
	keep_plan(search, lack->number, combine(search, plan, int64_to_numeric(-1), (Plan){0}, NULL),
			  (Plan){0});
	foreach(cell, users)
	{
		Plan other = plan_of(search, lfirst_int(cell));
		const Term *term = lfirst_int(cell) == lack->number ? NULL : term_of(other, lack->number);

		CHECK_FOR_INTERRUPTS();
		if (term != NULL && search->bytes_written <= MAX_SEARCH_BYTES)
			keep_plan(search, lfirst_int(cell), combine(search, other, needed, plan, term->amount),
					  other);
		MemoryContextReset(search->scratch);
	}
	MemoryContextSwitchTo(caller);
}

static Search
begin_search(const List *conversions, int ngoods, const Bitmapset *worthless)
{
	Search search = {conversions, list_length(conversions) + ngoods,
					 palloc(ngoods * sizeof(int64))};

	for (int good = 0; good < ngoods; good++)
		search.prices[good] = good == CURRENCY_GOOD ? CURRENCY_PRICE : HIGHEST_PRICE;

	/* An outlay is best shared among several products once their own costs are known. */
	settle_prices(&search, 1);
	settle_prices(&search, PG_INT32_MAX);
	for (int good = -1; (good = bms_next_member(worthless, good)) >= 0;)
		search.prices[good] = 0;

	search.plans = palloc0(search.nvariables * sizeof(Plan));
	search.users = palloc0(search.nvariables * sizeof(List *));
	search.zero = int64_to_numeric(0);
	search.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules plan", ALLOCSET_DEFAULT_SIZES);
	foreach_ptr(const Conversion, conversion, conversions)
	{
		int128 profit = -outlay(search.prices, conversion);

		for (int i = 0; i < conversion->nflows; i++)
		{
			List **users = &search.users[mirror(&search, conversion->flows[i].good)];

			*users = lappend_int(*users, foreach_current_index(conversion));
			profit += product_worth(search.prices, &conversion->flows[i]);
		}
		if (profit > 0)
			search.profitable =
				bms_add_member(search.profitable, foreach_current_index(conversion));
	}
	return search;
}

static Loop
loop_of(const Search *search, Plan plan)
{
	Loop loop = {0};

	for (Term *term = plan.terms; term < plan.terms + plan.size; term++)
	{
		if (is_surplus(search, term->number))
		{
			term->number = mirror(search, term->number);
			if (search->prices[term->number] > 0)
				loop.gains = lcons(term, loop.gains);
		}
		else
			loop.moves = lappend(loop.moves, term);
	}
	return loop;
}

/*
 * Always taking the first plan with a profit, and the first thing that it lacks,
 * is Bland's rule, which cannot go in circles.  It is quickest when the
 * conversions that make a good are listed before those that take it.  To have some
 * of the worthless goods left over is no gain.
 */
Loop
find_loop(const List *conversions, int ngoods, const Bitmapset *worthless)
{
	Search search = begin_search(conversions, ngoods, worthless);
	int entering;

	while ((entering = bms_next_member(search.profitable, -1)) >= 0)
	{
		Plan plan = plan_of(&search, entering);
		const Term *lack = plan.terms;

		while (lack < plan.terms + plan.size && sign_of(&search, lack->amount) > 0)
			lack++;
		if (lack == plan.terms + plan.size)
			return loop_of(&search, plan);

		pivot(&search, entering, plan, lack);
		if (search.bytes_written > MAX_SEARCH_BYTES)
			return (Loop){.gave_up = true};
	}
	return (Loop){0};
}
