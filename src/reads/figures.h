/*
 * figures.h
 *		What one journal entry adds to the daily totals.
 */
#ifndef GR_FIGURES_H
#define GR_FIGURES_H

#include "store/entry.h"

/* Resources that came into the game or left it, by the action that the reports name */
typedef struct ResourceFlow
{
	const char *action;
	Tally sources;
	Tally sinks;
} ResourceFlow;

#define NUM_SIDE_FLOWS 5

extern bool is_side_flow(const char *action);
extern void find_side_flows(const Entry *entry, ResourceFlow *flows);

#endif
