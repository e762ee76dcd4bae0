/*
 * queues.h
 *		A player's jobs, and when each starts and ends.
 */
#ifndef GR_QUEUES_H
#define GR_QUEUES_H

#include "engine/timers.h"

/* In the book of progress, before SEQ/ and one of a job's terms */
#define JOB_PREFIX "job:"

/* Those terms.  Each of these is stored, and is followed by a key unless it is a single number. */
#define JOB_DOES "does/"    /* QUEUE/ACTION: its length in seconds */
#define JOB_RUSHED "rushed" /* the microseconds by which it has been shortened */
#define JOB_PAID "paid/"    /* as it was taken */
#define JOB_TOOK "took"     /* how many items */
#define JOB_SPENT "spent/"  /* what it will count as having spent */
#define JOB_GIVES "gives/"  /* a resource */
#define JOB_MAKES "makes/"  /* a template */
#define JOB_XP "xp"
#define JOB_RAISES "raises/" /* a stat */
#define JOB_LOWERS "lowers/"
#define JOB_ROLLS "rolls/" /* a loot table: the time at which it was queued */

/* Of each modifier of that loot */
#define JOB_FACTOR "factor/" /* PLACE/KEY/TARGET/GROUP/SUBJECT: its factor, and 1 */
#define JOB_PLUS "plus/"     /* KEY: its plus, if that is positive */
#define JOB_MINUS "minus/"

/* In the counters, while any job waits: the time up to which none could start */
#define WAITED_UNTIL "waited_until"

typedef struct Job
{
	int64 seq; /* of the entry that queued it */
	const char *queue;
	const char *action;
	int64 length;        /* in microseconds */
	TimestampTz ends_at; /* DT_NOEND while it waits */
	Tally terms;
} Job;

/* One player's share of a queue now */
typedef struct QueueState
{
	int64 slots;
	int64 places; /* for jobs that run or wait */
	int64 running;
	int64 waiting;
	int64 finished;
	int64 all_finished; /* in any queue */
} QueueState;

static inline Tally
job_terms(const Job *job, const char *prefix)
{
	return tally_after_prefix(&job->terms, prefix);
}

static inline bool
job_took_items(const Job *job)
{
	return tally_get(&job->terms, JOB_TOOK) > 0;
}

/* Whether a key of the book of progress is a job's term or its timer */
static inline bool
is_of_job(const char *key)
{
	return after_prefix(key, JOB_PREFIX) != NULL ||
		   after_prefix(key, TIMER_PREFIX JOB_PREFIX) != NULL;
}

extern List *stored_jobs(const Tally *progress);
extern bool queues_job(const Entry *entry);
extern List *player_jobs(Player *player);
extern void settle_queues(Player *player);
extern List *foreseen_jobs(Player *player);

extern Job *find_job(Player *player, int64 seq);
extern Job *require_job(Player *player, int64 seq);
extern Job *require_running_job(Player *player, int64 seq);
extern int64 jobs_of_action(Player *player, const Offer *action);
extern QueueState queue_state(Player *player, const Queue *queue);
extern Refusal *queue_refusal(Player *player, const Offer *action, int64 quantity);

extern void add_job(Player *player, Tally terms);
extern void remove_job(Player *player, Job *job);
extern void lower_job_price(Player *player, Job *job, const Tally *returned);
extern int64 seconds_left(const Call *call, const Job *job);
extern void shorten_job(Player *player, Job *job, int64 seconds);

#endif
