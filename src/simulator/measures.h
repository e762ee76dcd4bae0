/*
 * measures.h
 *		What a simulation measures of each player on each day.
 */
#ifndef GR_MEASURES_H
#define GR_MEASURES_H

#include "funcapi.h"

#include "engine/action.h"
#include "engine/json_reader.h"
#include "simulator/names.h"

typedef struct Measures Measures;

extern Measures *new_measures(int players, int days);
extern void watch_items(Measures *measures, const Tally *item_ids);
extern void read_goal(Measures *measures, const Ruleset *rules, const MadeNames *made,
					  JsonRecord record);

/* Both count from zero.  A player's days come in order, and each is ended. */
extern void begin_day(Measures *measures, int player, int day);
extern void measure_action(Measures *measures, const Action *action, const Entry *entry,
						   const char *offer);
extern void measure_refusal(Measures *measures, const Refusal *refusal);
extern void end_day(Measures *measures, Player *player);

extern void return_measures(const Measures *measures, ReturnSetInfo *set);

#endif
