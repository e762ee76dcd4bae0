/*
 * tracks.h
 *		The level of a track, and what counts towards one.
 */
#ifndef GR_TRACKS_H
#define GR_TRACKS_H

#include "rules/ruleset.h"

extern Milestones track_rows(const Ruleset *rules, const char *track);
extern int rows_reached(Milestones rows, int64 amount);
extern int32 level_at(Milestones rows, int64 amount);

extern void count_spending(Tally *spent, const Tally *cost, const Tally *taken);
extern void add_counted(const Ruleset *rules, CountKind kind, const Tally *counted, int64 times,
						Tally *gains);

#endif
