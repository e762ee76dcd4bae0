/*
 * tracks.h
 *		Moving a player's tracks on: counting, repeating, and paying milestones.
 */
#ifndef GR_ENGINE_TRACKS_H
#define GR_ENGINE_TRACKS_H

#include "engine/action.h"
#include "engine/milestones.h"
#include "engine/steps.h"

extern Refusal *payment_refusal(const Player *player, const Milestone *row, int paid,
								const Outcome *outcome);
extern void pay_milestone(Player *player, const Milestone *row, Outcome *outcome);

extern void count_action(Player *player, const char *name, int64 uses);
extern void update_tracks(Player *player, bool in_play);
extern void finish_tracks(Player *player, const Action *action);

#endif
