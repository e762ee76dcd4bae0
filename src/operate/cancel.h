/*
 * cancel.h
 *		Ending a job without its reward, and giving back what it took.
 */
#ifndef GR_CANCEL_H
#define GR_CANCEL_H

#include "engine/queues.h"
#include "engine/rewards.h"

/* In a claw-back's notes, before the seq of a job that it has cancelled */
#define CANCELLED_NOTE "cancelled:"

extern List *items_in_job(const Player *player, const Job *job);
extern Assets undo_job(Player *player, Job *job, const Tally *kept_items);
extern void end_refunded_job(Player *player, const Entry *done);
extern int64 last_seq_to_fold(const Character *character, TimestampTz now);

#endif
