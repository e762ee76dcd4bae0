/*
 * chain.h
 *		Markov chains over numbered states, which start in state 0.
 */
#ifndef GR_CHAIN_H
#define GR_CHAIN_H

typedef struct Share
{
	uint64 state;
	double chance;
} Share;

/* The chances of being in some states.  A zeroed one is empty. */
typedef struct Spread
{
	Share *shares;
	int count;
	int capacity;
} Spread;

extern void spread_add(Spread *spread, uint64 state, double chance);
extern void spread_tidy(Spread *spread);
extern void spread_free(Spread *spread);

/* Add where a move from the state leads to "next", and return the chance that it ends the chain. */
typedef double (*ChainMove)(void *context, uint64 state, Spread *next);

/* Every function draws on *work, and gives up when that has fallen below zero. */
typedef struct Chain
{
	int size;
	struct ChainState *states;
	int64 *work;
} Chain;

extern bool explore_chain(Chain *chain, uint64 size, ChainMove move, void *context, int64 *work);
extern bool count_visits(const Chain *chain, Spread *visits);
extern int64 most_moves(const Chain *chain);
extern bool moves_by_fraction(const Chain *chain, int count, const double *fractions,
							  double *moves);
extern void free_chain(Chain *chain);

#endif
