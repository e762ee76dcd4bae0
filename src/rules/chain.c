/*
 * chain.c
 *		Markov chains over numbered states, which start in state 0.
 *
 * These are fast when most moves lead to a higher state and the rest to one of
 * a few low ones, as with counts that rise until something resets them.
 */
#include "rules/base.h"

#include <math.h>

#include "rules/chain.h"

#define MAX_STATES 500000

/* What it costs to keep a share, so that the limit on work also limits memory */
#define WORK_TO_KEEP 8

/* Spreads that differ by less are taken as equal. */
#define TOLERANCE 1e-12

/* How far off a long product may be, where a fraction is met exactly */
#define ROUNDING 1e-9

typedef struct ChainState
{
	bool reached;
	Spread next;
	double end;
} ChainState;

static void
make_room(Spread *spread, int count)
{
	if (count <= spread->capacity)
		return;
	spread->capacity = Max(count, Max(2, spread->capacity * 2));
	spread->shares = spread->shares ? repalloc(spread->shares, spread->capacity * sizeof(Share))
									: palloc(spread->capacity * sizeof(Share));
}

void
spread_add(Spread *spread, uint64 state, double chance)
{
	if (spread->count > 0 && spread->shares[spread->count - 1].state == state)
	{
		spread->shares[spread->count - 1].chance += chance;
		return;
	}
	make_room(spread, spread->count + 1);
	spread->shares[spread->count++] = (Share){state, chance};
}

static int
compare_shares(const void *a, const void *b)
{
	uint64 left = ((const Share *) a)->state;
	uint64 right = ((const Share *) b)->state;

	return (left > right) - (left < right);
}

/* Put the states in order, each once. */
void
spread_tidy(Spread *spread)
{
	int count = spread->count;

	if (count < 2)
		return;
	qsort(spread->shares, count, sizeof(Share), compare_shares);
	spread->count = 0;
	for (int i = 0; i < count; i++)
		spread_add(spread, spread->shares[i].state, spread->shares[i].chance);
}

void
spread_free(Spread *spread)
{
	if (spread->shares != NULL)
		pfree(spread->shares);
	*spread = (Spread){0};
}

/* Scale the chances to add up to 1 with "rest", and return what they all added up to. */
static double
normalize(Spread *spread, double rest)
{
	double total = rest;

	for (int i = 0; i < spread->count; i++)
		total += spread->shares[i].chance;
	for (int i = 0; total > 0 && i < spread->count; i++)
		spread->shares[i].chance /= total;
	return total;
}

/* Add a multiple of one tidy spread to another. */
static void
add_multiple(Spread *sum, const Spread *other, double factor)
{
	Spread merged = {0};
	int own = 0;

	make_room(&merged, sum->count + other->count);
	for (int i = 0; i < other->count || own < sum->count;)
	{
		bool is_own = i == other->count ||
					  (own < sum->count && sum->shares[own].state < other->shares[i].state);
		Share share = is_own ? sum->shares[own++] : other->shares[i++];

		spread_add(&merged, share.state, is_own ? share.chance : share.chance * factor);
	}
	spread_free(sum);
	*sum = merged;
}

/* Find the moves from every state that can be reached.  Call free_chain() even if this fails. */
bool
explore_chain(Chain *chain, uint64 size, ChainMove move, void *context, int64 *work)
{
	int *found;
	int nfound = 1;

	*chain = (Chain){.work = work};
	if (size > MAX_STATES)
		return false;
	chain->size = (int) size;
	chain->states = palloc0(size * sizeof(ChainState));
	chain->states[0].reached = true;
	found = palloc0(size * sizeof(int));
	*work -= chain->size;

	for (int i = 0; i < nfound && *work >= 0; i++)
	{
		ChainState *state = &chain->states[found[i]];

		state->end = move(context, found[i], &state->next);
		spread_tidy(&state->next);
		*work -= (int64) state->next.capacity * WORK_TO_KEEP;
		for (int n = 0; n < state->next.count; n++)
		{
			uint64 next = state->next.shares[n].state;

			if (!chain->states[next].reached)
				found[nfound++] = (int) next;
			chain->states[next].reached = true;
		}
	}
	pfree(found);
	return *work >= 0;
}

void
free_chain(Chain *chain)
{
	for (int i = 0; i < chain->size; i++)
		spread_free(&chain->states[i].next);
	if (chain->states != NULL)
		pfree(chain->states);
}

/* A state, once all excursions to higher ones are taken as single moves */
typedef struct Reduced
{
	double leaves; /* the chance that such a move does not come back to it */
	Spread lower;  /* where it then leads */
	double end;
	Spread higher; /* how often it arrives at each higher state from below */
	double arrivals;
} Reduced;

static void
reduce_state(const Chain *chain, Reduced *all, uint64 state)
{
	Reduced *own = &all[state];

	add_multiple(&own->lower, &chain->states[state].next, 1);
	own->end = chain->states[state].end;
	while (own->lower.count > 0 && own->lower.shares[own->lower.count - 1].state >= state &&
		   *chain->work >= 0)
	{
		Share top = own->lower.shares[--own->lower.count];

		CHECK_FOR_INTERRUPTS();
		if (top.state == state)
			break;
		spread_add(&own->higher, top.state, top.chance);
		add_multiple(&own->lower, &all[top.state].lower, top.chance);
		own->end += top.chance * all[top.state].end;
		*chain->work -= own->lower.count + 1;
	}
	own->leaves = normalize(&own->lower, own->end);
	own->end = own->leaves > 0 ? own->end / own->leaves : 0;
	*chain->work -= (int64) (own->lower.capacity + own->higher.capacity) * WORK_TO_KEEP;
}

/*
 * The mean number of moves that are taken from each state, which is infinite
 * for one that is never left.  This is the elimination of Grassmann, Taksar and
 * Heyman.  It never subtracts, and so stays accurate however rare the end is.
 */
bool
count_visits(const Chain *chain, Spread *visits)
{
	Reduced *all = palloc0(chain->size * sizeof(Reduced));

	for (int i = chain->size - 1; i >= 0 && *chain->work >= 0; i--)
	{
		if (chain->states[i].reached)
			reduce_state(chain, all, i);
	}

	all[0].arrivals = 1;
	for (int i = 0; i < chain->size; i++)
	{
		if (all[i].arrivals > 0 && *chain->work >= 0)
		{
			double mean = all[i].leaves > 0 ? all[i].arrivals / all[i].leaves : INFINITY;

			spread_add(visits, i, mean);
			for (int n = 0; n < all[i].higher.count; n++)
				all[all[i].higher.shares[n].state].arrivals +=
					mean * all[i].higher.shares[n].chance;
		}
		spread_free(&all[i].lower);
		spread_free(&all[i].higher);
	}
	pfree(all);
	return *chain->work >= 0;
}

/* The most moves that the chain can take, or 0 if it can go round in a circle. */
int64
most_moves(const Chain *chain)
{
	int *ways_in = palloc0(chain->size * sizeof(int));
	int *ready = palloc0(chain->size * sizeof(int));
	int64 unfollowed = 0;
	int64 moves = 0;
	int nready;

	for (int i = 0; i < chain->size; i++)
	{
		for (int n = 0; n < chain->states[i].next.count; n++, unfollowed++)
			ways_in[chain->states[i].next.shares[n].state]++;
	}

	/* Each round takes the states to which every way has been followed. */
	nready = ways_in[0] == 0;
	for (int done = 0; done < nready; moves++)
	{
		for (int end_of_round = nready; done < end_of_round; done++)
		{
			const Spread *next = &chain->states[ready[done]].next;

			for (int n = 0; n < next->count; n++, unfollowed--)
			{
				if (--ways_in[next->shares[n].state] == 0)
					ready[nready++] = (int) next->shares[n].state;
			}
		}
	}
	pfree(ways_in);
	pfree(ready);
	return unfollowed == 0 ? moves : 0;
}

static bool
same_spread(const Spread *a, const Spread *b)
{
	double difference = 0;

	if (a->count != b->count)
		return false;
	for (int i = 0; i < a->count; i++)
	{
		if (a->shares[i].state != b->shares[i].state)
			return false;
		difference += fabs(a->shares[i].chance - b->shares[i].chance);
	}
	return difference < TOLERANCE;
}

/* Take a move in the chains that go on.  Returns the share of them that it ends. */
static double
advance(const Chain *chain, Spread *going, bool *settled)
{
	Spread after = {0};
	double ended = 0;

	CHECK_FOR_INTERRUPTS();
	for (int i = 0; i < going->count; i++)
	{
		const ChainState *state = &chain->states[going->shares[i].state];
		double chance = going->shares[i].chance;

		ended += chance * state->end;
		for (int n = 0; n < state->next.count; n++)
			spread_add(&after, state->next.shares[n].state, chance * state->next.shares[n].chance);
		*chain->work -= state->next.count + 1;
	}
	spread_tidy(&after);
	(void) normalize(&after, 0);
	*settled = ended > 0 && same_spread(going, &after);
	spread_free(going);
	*going = after;
	return ended;
}

/* For each of some rising fractions, the moves within which the chain ends that often. */
bool
moves_by_fraction(const Chain *chain, int count, const double *fractions, double *moves)
{
	Spread going = {0};
	double taken = 0;
	double left = 1;
	double ended = 0;
	bool settled = false;

	spread_add(&going, 0, 1);
	for (int i = 0; i < count; i++)
	{
		double goal = (1 - fractions[i]) * (1 + ROUNDING);

		while (left > goal && !settled && *chain->work >= 0)
		{
			ended = advance(chain, &going, &settled);
			left *= 1 - ended;
			taken++;
		}

		/* Once the spread has settled, every move ends the same share. */
		moves[i] = taken + (left > goal && settled ? ceil(log(goal / left) / log1p(-ended)) : 0);
	}
	spread_free(&going);
	return *chain->work >= 0;
}
