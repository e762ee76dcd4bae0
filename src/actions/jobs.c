/*
 * jobs.c
 *		Listing, rushing and collecting jobs.  perform_action() queues them.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/expectations.h"
#include "engine/jobs.h"
#include "engine/pipeline.h"

/* The price of shortening a job by so much.  NULL if it cannot be rushed, or that does not fit. */
static const Tally *
rush_cost(const Call *call, const Job *job, int64 seconds)
{
	const Queue *queue = find_row(call->rules->queues, job->queue);
	Tally *cost = palloc0(sizeof(Tally));

	if (queue == NULL || queue->rush_cost == NULL)
		return NULL;
	return tally_add_all(cost, queue->rush_cost, (seconds - 1) / queue->rush_seconds + 1) ? cost
																						  : NULL;
}

static void
jobs(Call *call, Player *player)
{
	List *all = foreseen_jobs(player);

	foreach_ptr(const Job, job, all)
	{
		TimestampTz starts_at = job->ends_at == DT_NOEND ? DT_NOEND : job->ends_at - job->length;
		Row row = {0};

		put_int(&row, job->seq);
		put_text(&row, job->action);
		put_text(&row, job->queue);
		put_finite_time(&row, starts_at);
		put_finite_time(&row, job->ends_at);
		if (starts_at <= call->now && call->now < job->ends_at)
			put_bundle(&row, rush_cost(call, job, seconds_left(call, job)));
		return_row(call, &row);
	}
}
SQL_READ(jobs);

static void
queues(Call *call, Player *player)
{
	foreach_row(queue, call->rules->queues)
	{
		QueueState state = queue_state(player, queue);
		Row row = {0};

		put_text(&row, queue->key);
		put_int(&row, state.slots);
		put_int(&row, state.places);
		put_int(&row, state.running);
		put_int(&row, state.waiting);
		put_int(&row, state.finished);
		return_row(call, &row);
	}
}
SQL_READ(queues);

static void
rush_job(Call *call, Player *player)
{
	Job *job = require_running_job(player, arg_int(call, "job_seq"));
	int64 asked = arg_given(call, "seconds") ? arg_at_least(call, "seconds", 1) : PG_INT64_MAX;
	int64 seconds = Min(asked, seconds_left(call, job));
	const Tally *cost = rush_cost(call, job, seconds);

	if (cost == NULL)
		refuse(REASON_not_rushable,
			   "the jobs of queue \"%s{queue}\" cannot be rushed" HINT
			   "game_rules.jobs() shows a rush_cost for those that can.",
			   job->queue);
	check_effects(call, EFFECT_IF(SPEND, cost->size > 0));
	check_terms(player, cost);
	pay(player, cost);
	shorten_job(player, job, seconds);
	put_paid(&player->entry.result);
	put_time(&player->entry.result, job->ends_at);
}
SQL_ACTION(rush_job, .refundable = false);

/* Whether the call's limits leave room for all that one more job may give. */
static bool
has_room(const Player *player, const Outcome *outcome, const Offer *offer)
{
	const LootTable *table = offer->loot_table;

	return list_length(outcome->gained.items) + offer->items + (table ? table->most_items : 0) <=
			   MAX_BATCH &&
		   player->entry.rolls.count + (table ? MAX_LOOT_DRAWS : 0) <= MAX_DRAWS_IN_CALL / 2;
}

static Refusal *
switched_off_refusal(const Call *call, const Offer *offer)
{
	Refusal *refusal;

	if (call->world->disabled_actions.size == 0)
		return NULL;
	refusal = disabled_refusal(call, custom_name(offer->key));
	return refusal ? refusal : effects_refusal(call, offer_effects(offer));
}

static void
refuse_none_finished(const Player *player, const Job *next)
{
	if (next != NULL && next->ends_at != DT_NOEND)
		check_allowed(unfinished_refusal(player->call, "job", next->action, next->ends_at));
	refuse(REASON_nothing_under_way,
		   "character \"%s{character_id}\" has no %s{kind} under way in mode \"%s{mode}\"" HINT
		   "game_rules.jobs() lists a character's jobs.",
		   player->id, "job", player->mode->key);
}

/* A job that is switched off, or that the call has no room for, stays to be collected later. */
static void
collect_jobs(Call *call, Player *player)
{
	const char *queue = optional_text(call, "queue");
	List *all = list_copy(player_jobs(player));
	Outcome outcome = new_outcome(true);
	const Job *next = NULL;
	Refusal *refusal = NULL;
	Json collected = {0};
	int count = 0;

	json_open_array(&collected, NULL);
	foreach_ptr(Job, job, all)
	{
		const Offer *offer;
		Refusal *off;

		if (queue != NULL && strcmp(job->queue, queue) != 0)
			continue;
		next = next == NULL || job->ends_at < next->ends_at ? job : next;
		if (job->ends_at > call->now)
			continue;

		offer = job_offer(call, job);
		if (count > 0 && !has_room(player, &outcome, offer))
			break;
		if ((off = switched_off_refusal(call, offer)) != NULL)
		{
			refusal = off;
			continue;
		}
		json_open_object(&collected, NULL);
		json_int(&collected, "job_seq", job->seq);
		json_text(&collected, "action", job->action);
		json_close_object(&collected);
		collect_job(player, job, offer, &outcome);
		count++;
	}
	json_close_array(&collected);

	if (count == 0)
	{
		check_allowed(refusal);
		if (queue != NULL && next == NULL)
			(void) require_row(call->rules->queues, queue, "queue");
		refuse_none_finished(player, next);
	}
	put_json(&player->entry.result, json_finish(&collected));
	put_gain_and_rolls(player, &outcome);
}
SQL_ACTION(collect_jobs, .refundable = false);
