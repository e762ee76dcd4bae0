/*
 * milestones.h
 *		Which milestones a player has been paid, and which are due: the book of milestones.
 */
#ifndef GR_MILESTONES_H
#define GR_MILESTONES_H

#include "engine/standing.h"
#include "rules/tracks.h"

extern bool is_owed_any(const Player *player, const char *track);
extern int64 track_amount(const Player *player, const char *track);
extern bool is_claimed(const Player *player, const Milestone *row);
extern int64 times_due(Standing *standing, const Milestone *row);
extern void mark_paid(Player *player, const Milestone *row);

extern bool is_track_level(const char *key);
extern void record_level(Player *player, const char *track, int32 level);

extern void close_lapsed_tracks(Player *player);
extern void repeat_track(Player *player, const Resource *track);
extern void forfeit_milestones(Player *player, int64 seq, const Tally *gained,
							   const Tally *unexpired);

#endif
