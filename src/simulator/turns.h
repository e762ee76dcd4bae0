/*
 * turns.h
 *		Making the calls of a plan for one player in memory.
 */
#ifndef GR_TURNS_H
#define GR_TURNS_H

#include "simulator/plan.h"

typedef struct Simulation
{
	PlayPlan *plan;
	Call clock;                /* has no arguments, but the world and the time */
	MemoryContext turn_memory; /* for the candidates of one call */
	MemoryContext call_memory;

	/* The player in hand */
	int player;
	const char *id;
	Argument named_alone;
	Argument named_in_party;
	TimestampTz session_ends;
	int64 successes;
} Simulation;

extern Player *load_player(const Simulation *simulation, Call *call);
extern bool happens(const Simulation *simulation, Habit *habit, const char *place);
extern void play_calls(Simulation *simulation, const List *calls, int day);

#endif
