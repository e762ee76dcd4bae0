/*
 * jobs.h
 *		What a job gives: fixing that as it is queued, and giving it as it is collected.
 */
#ifndef GR_JOBS_H
#define GR_JOBS_H

#include "engine/queues.h"
#include "engine/steps.h"

extern int32 job_seconds(const Player *player, const Offer *action);
extern void start_job(Player *player, const Offer *action, const Tally *reward, int64 xp);
extern const Offer *job_offer(const Call *call, const Job *job);
extern void check_job(const Player *player, const Job *job);
extern void collect_job(Player *player, Job *job, const Offer *offer, Outcome *outcome);

#endif
