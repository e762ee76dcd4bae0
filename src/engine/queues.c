/*
 * queues.c
 *		A player's jobs, and when each starts and ends.
 *
 * A job gets a timer when it starts.  One that waits is started by the timeline, at the
 * moment at which its queue had a free slot, so it makes no difference when anyone looks.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/deadlines.h"
#include "engine/queues.h"
#include "engine/standing.h"
#include "engine/timeline.h"
#include "store/pack.h"

/* Zeros keep a book's jobs in order. */
#define JOB_NAME JOB_PREFIX "%010lld"

STORED_CLOCK(waited, BOOK_COUNTERS, WAITED_UNTIL, present_time);

static const char *
job_name(int64 seq)
{
	return psprintf(JOB_NAME, (long long) seq);
}

static void
read_terms(Job *job)
{
	Tally does = job_terms(job, JOB_DOES);
	const char *slash = does.size == 1 ? strchr(does.counts->key, '/') : NULL;

	unpack_check(slash != NULL && does.counts->value > 0 && does.counts->value <= PG_INT32_MAX);
	job->queue = pnstrdup(does.counts->key, slash - does.counts->key);
	job->action = slash + 1;
	job->length =
		Max(does.counts->value * USECS_PER_SEC - Max(tally_get(&job->terms, JOB_RUSHED), 0), 0);
}

/* Those in a book of progress, oldest first, as they were last settled. */
List *
stored_jobs(const Tally *progress)
{
	List *jobs = NIL;
	Job *job = NULL;
	const char *name = NULL;

	foreach_count(number, progress)
	{
		const char *digits = after_prefix(number->key, JOB_PREFIX);
		int64 seq = digits ? strtoll(digits, NULL, 10) : 0;

		if (digits == NULL)
			continue;
		if (job == NULL || job->seq != seq)
		{
			name = job_name(seq);
			job = palloc(sizeof(Job));
			*job = (Job){seq, .ends_at = tally_get_or(progress, psprintf(TIMER_PREFIX "%s", name),
													  DT_NOEND)};
			unpack_check(job->ends_at == DT_NOEND || IS_VALID_TIMESTAMP(job->ends_at));
			jobs = lappend(jobs, job);
		}
		unpack_check(after_prefix(number->key, name) != NULL && number->key[strlen(name)] == '/');
		tally_put(&job->terms, number->key + strlen(name) + 1, number->value);
	}
	foreach_ptr(Job, each, jobs)
		read_terms(each);
	return jobs;
}

/* Whether the entry is one that queued a job. */
bool
queues_job(const Entry *entry)
{
	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_PROGRESS &&
			after_prefix(change->key, job_name(entry->seq)) != NULL)
			return true;
	}
	return false;
}

/* A job has at most its full length to go. */
static int64
latest_end(const Player *player, const char *key)
{
	List *jobs = stored_jobs(player_book(player, BOOK_PROGRESS));

	foreach_ptr(const Job, job, jobs)
	{
		if (strcmp(after_prefix(key, TIMER_PREFIX), job_name(job->seq)) == 0)
			return player->call->now + job->length;
	}
	return DT_NOEND;
}
STORED_CLOCK(job, BOOK_PROGRESS, TIMER_PREFIX JOB_PREFIX "*", latest_end);

static bool
is_waiting(const Job *job)
{
	return job->ends_at == DT_NOEND;
}

/* The first time from "from" on at which fewer of a queue's jobs run than it has slots. */
static TimestampTz
first_free_slot(const List *jobs, const char *queue, int64 slots, TimestampTz from)
{
	while (from != DT_NOEND)
	{
		TimestampTz next_end = DT_NOEND;
		int64 running = 0;

		foreach_ptr(const Job, job, jobs)
		{
			if (job->ends_at <= from || is_waiting(job) || strcmp(job->queue, queue) != 0)
				continue;
			running++;
			next_end = Min(next_end, job->ends_at);
		}
		if (running < slots)
			break;
		from = next_end;
	}
	return from;
}

/* The jobs of a queue that a publish has deleted go on in one slot. */
static int64
slots_in(const Player *player, const Stretch *stretch, const char *key)
{
	const Queue *live = find_row(player->call->rules->queues, key);
	int64 slots = stretch->era.until == DT_NOEND ? (live ? live->slots : 1)
												 : tally_get_or(&stretch->era.queue_slots, key, 1);

	return modified_amount(slots,
						   applying_modifiers(stretch->modifiers, MODIFIES_QUEUE_SLOTS, key));
}

static void
advance_queues(Timed *timed, Player *player, const Stretch *stretch)
{
	Tally full = {0};

	foreach_ptr(Job, job, player->jobs)
	{
		TimestampTz start;

		if (!is_waiting(job) || tally_get(&full, job->queue) != 0)
			continue;
		start = first_free_slot(player->jobs, job->queue, slots_in(player, stretch, job->queue),
								Max(stretch->from, timed->since));
		if (start < stretch->until || (start == stretch->until && stretch->last))
		{
			job->ends_at = start + job->length;
			set_timer(player, job_name(job->seq), job->ends_at);
		}
		else
			tally_put(&full, job->queue, 1);
	}
}

static void
finish_queues(Timed *timed, Player *player)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);

	tally_set(counters, WAITED_UNTIL, 0);
	foreach_ptr(const Job, job, player->jobs)
	{
		if (is_waiting(job))
			tally_put(counters, WAITED_UNTIL, Max(timed->since, latest_time(player)));
	}
}

static TimestampTz
waited_until(const Player *player)
{
	return tally_get_or(player_book(player, BOOK_COUNTERS), WAITED_UNTIL, DT_NOEND);
}

static void
start_waiting_jobs(Player *player)
{
	Timed queues = {waited_until(player), advance_queues, finish_queues};

	if (!IS_VALID_TIMESTAMP(queues.since))
		queues.since = player->call->now;
	walk_timeline(player, (Timed *[]){&queues}, 1);
}

/* Oldest first, with all started that have had a slot.  The list is the player's own. */
List *
player_jobs(Player *player)
{
	if (player->holds_jobs)
		return player->jobs;
	player->holds_jobs = true;
	player->jobs = stored_jobs(player_book(player, BOOK_PROGRESS));
	expire_resources(player);

	/* If the last to wait was cancelled, this drops its time, which the next job would inherit. */
	if (player->jobs != NIL || waited_until(player) != DT_NOEND)
		start_waiting_jobs(player);
	return player->jobs;
}

/* The same, reading nothing unless a job waits. */
void
settle_queues(Player *player)
{
	if (waited_until(player) != DT_NOEND)
		(void) player_jobs(player);
}

/* For a read alone: the jobs as they will run if the player does nothing more. */
List *
foreseen_jobs(Player *player)
{
	Call *call = player->call;
	Call ahead = *call;

	(void) player_jobs(player);
	foreach_count(held, player_book(player, BOOK_WALLET))
		tally_put(&player->lapsed, held->key, resource_deadline(player, held->key));
	ahead.now = LAST_DEADLINE;
	player->call = &ahead;
	start_waiting_jobs(player);
	player->call = call;
	return player->jobs;
}

Job *
find_job(Player *player, int64 seq)
{
	List *jobs = player_jobs(player);

	foreach_ptr(Job, job, jobs)
	{
		if (job->seq == seq)
			return job;
	}
	return NULL;
}

/* One that has not finished. */
Job *
require_job(Player *player, int64 seq)
{
	Job *job = find_job(player, seq);

	if (job == NULL)
		refuse(REASON_no_such_job,
			   "character \"%s{character_id}\" has no job %lld{job_seq} in mode \"%s{mode}\"" HINT
			   "game_rules.jobs() lists those that have not been collected or cancelled.",
			   player->id, (long long) seq, player->mode->key);
	if (job->ends_at <= player->call->now)
		refuse(REASON_job_finished,
			   "job %lld{job_seq} has finished" HINT "Collect it with game_rules.collect_jobs().",
			   (long long) seq);
	return job;
}

Job *
require_running_job(Player *player, int64 seq)
{
	Job *job = require_job(player, seq);

	if (is_waiting(job))
		refuse(REASON_job_waiting,
			   "job %lld{job_seq} is waiting for a slot" HINT
			   "Only a running job can be shortened.",
			   (long long) seq);
	return job;
}

/* How many of an action's uses have not been collected. */
int64
jobs_of_action(Player *player, const Offer *action)
{
	List *jobs = player->call->rules->queues.count > 0 ? player_jobs(player) : NIL;
	int64 count = 0;

	foreach_ptr(const Job, job, jobs)
		count += strcmp(job->action, action->key) == 0;
	return count;
}

QueueState
queue_state(Player *player, const Queue *queue)
{
	List *jobs = player_jobs(player);
	TimestampTz now = player->call->now;
	Standing standing = standing_before(player, now);
	QueueState state = {
		Min(modified_amount(queue->slots,
							modifiers_for(&standing.audience, MODIFIES_QUEUE_SLOTS, queue->key)),
			MAX_JOBS)};

	state.places = state.slots > 0 ? Min(state.slots + queue->waiting, MAX_JOBS) : 0;
	foreach_ptr(const Job, job, jobs)
	{
		state.all_finished += job->ends_at <= now;
		if (strcmp(job->queue, queue->key) != 0)
			continue;
		state.waiting += is_waiting(job);
		state.running += !is_waiting(job) && job->ends_at > now;
		state.finished += job->ends_at <= now;
	}
	return state;
}

/* Why the queue of an action has no place for it. */
Refusal *
queue_refusal(Player *player, const Offer *action, int64 quantity)
{
	const Queue *queue = action->queue;
	QueueState state = queue_state(player, queue);

	if (quantity > 1)
		return make_refusal(REASON_one_at_a_time,
							"%s{kind} \"%s{key}\" is a job" HINT "Queue one at a time.",
							action->noun, action->key);
	if (state.running + state.waiting >= state.places)
		return make_refusal(REASON_queue_full,
							"queue \"%s{queue}\" is full, with %lld{places} places" HINT
							"Wait until a job finishes, or rush or cancel one.",
							queue->key, (long long) state.places);
	return quota_refusal(Max(state.all_finished, state.running + state.waiting + state.finished) +
							 1,
						 MAX_JOBS, "jobs that have not been collected");
}

static void
write_term(Player *player, const Job *job, const char *term, int64 value)
{
	change_number(player, BOOK_PROGRESS, psprintf(JOB_NAME "/%s", (long long) job->seq, term),
				  value);
}

/* Queue a job under the seq of the player's entry. */
void
add_job(Player *player, Tally terms)
{
	Job *job = palloc(sizeof(Job));

	*job = (Job){player->entry.seq, .ends_at = DT_NOEND, .terms = terms};
	read_terms(job);
	player->jobs = lappend(player_jobs(player), job);
	foreach_count(term, &terms)
		write_term(player, job, term->key, term->value);
	start_waiting_jobs(player);
}

/* Later ones move up by themselves, since they have been settled until now. */
void
remove_job(Player *player, Job *job)
{
	foreach_count(term, &job->terms)
		write_term(player, job, term->key, 0);
	stop_timer(player, job_name(job->seq));
	player->jobs = list_delete_ptr(player->jobs, job);
}

/* The player has had this part of the price back, so the job no longer holds it. */
void
lower_job_price(Player *player, Job *job, const Tally *returned)
{
	foreach_count(part, returned)
	{
		const char *term = psprintf(JOB_PAID "%s", part->key);

		tally_set(&job->terms, term, Max(tally_get(&job->terms, term) - part->value, 0));
		write_term(player, job, term, tally_get(&job->terms, term));
	}
}

/* Of a running job, with a second that has begun as a whole one */
int64
seconds_left(const Call *call, const Job *job)
{
	return (job->ends_at - call->now + USECS_PER_SEC - 1) / USECS_PER_SEC;
}

/* No refund could take the time back, and so the entry gets none. */
void
shorten_job(Player *player, Job *job, int64 seconds)
{
	int64 cut = Min(saturating_times(seconds, USECS_PER_SEC), job->ends_at - player->call->now);

	job->ends_at -= cut;
	set_timer(player, job_name(job->seq), job->ends_at);
	tally_raise(&job->terms, JOB_RUSHED, cut);
	write_term(player, job, JOB_RUSHED, tally_get(&job->terms, JOB_RUSHED));
	player->entry.refundable = false;
	start_waiting_jobs(player);
}
