/*
 * cancel.c
 *		Ending a job without its reward, and giving back what it took.
 *
 * The items and the use come from the entry that queued it, as in a refund.  So that
 * entry is not pruned while they may be needed.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/energy.h"
#include "engine/expiry.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_modifiers.h"
#include "operate/cancel.h"
#include "operate/refund_numbers.h"
#include "store/journal.h"

/* The entry before the first job that has not finished, or that took items. */
int64
last_seq_to_fold(const Character *character, TimestampTz now)
{
	List *modes = stored_modes(character);
	int64 last = PG_INT64_MAX;

	foreach_ptr(const char, mode, modes)
	{
		List *jobs =
			stored_jobs(open_book(unconstify(Character *, character), mode, BOOK_PROGRESS));

		foreach_ptr(const Job, job, jobs)
		{
			if (job->ends_at > now || job_took_items(job))
				last = Min(last, job->seq - 1);
		}
	}
	return last;
}

/* The GameItems that it took, as they were, less any that have expired. */
List *
items_in_job(const Player *player, const Job *job)
{
	const Entry *done = job_took_items(job) ? read_entry(player->character, job->seq) : NULL;
	List *changes = done ? done->items : NIL;
	List *items = NIL;

	foreach_ptr(const ItemChange, change, changes)
	{
		if (change->after == NULL && !item_is_gone(player->call, change->before))
			items = lappend(items, unconstify(GameItem *, change->before));
	}
	return items;
}

/* A queue is no place to keep anything past its deadline, or energy beside a full bar. */
static Tally
returnable_price(Player *player, const Job *job)
{
	Tally paid = job_terms(job, JOB_PAID);
	Tally unexpired = unexpired_since(player, job->seq, &paid);
	Tally price = {0};

	foreach_count(part, &unexpired)
	{
		const Resource *resource =
			require_row(player->call->rules->resources, part->key, "resource");
		int64 room = room_for(player, resource);

		if (resource->refill_up_to > 0)
			room = modified_amount(resource->refill_up_to,
								   player_modifiers(player, MODIFIES_REFILL_UP_TO, part->key)) -
				   tally_get(player_wallet(player), part->key);
		tally_set(&price, part->key, Min(part->value, Max(room, 0)));
	}
	return price;
}

/* Returns what it gives back, which is all but the items with these ids. */
Assets
undo_job(Player *player, Job *job, const Tally *kept_items)
{
	const Entry *done = read_entry(player->character, job->seq);
	Assets returned = {returnable_price(player, job)};
	List *items = items_in_job(player, job);

	foreach_ptr(const GameItem, item, items)
	{
		if (tally_get(kept_items, item->id) == 0)
			returned.items =
				lappend(returned.items,
						receive_item(player, find_item(player, item->id) ? NULL : item->id, item));
	}
	(void) gain_and_take(player, &returned.resources, &(Tally){0});
	if (done != NULL)
		reverse_uses(player, done);
	remove_job(player, job);
	return returned;
}

static void
cancel_job(Call *call, Player *player)
{
	Job *job = require_job(player, arg_int(call, "job_seq"));
	Assets returned = undo_job(player, job, &(Tally){0});

	player->entry.reverses = job->seq;
	put_json(&player->entry.result, assets_to_jsonb(&returned));
}
SQL_ACTION(cancel_job, .reverses = true);

/* A refund of the entry that queued a job ends it, even if it has finished. */
void
end_refunded_job(Player *player, const Entry *done)
{
	Job *job;

	if (!queues_job(done))
		return;
	job = find_job(player, done->seq);
	if (job == NULL)
		refuse(REASON_changed_since,
			   "the job of entry %lld{seq} has been collected or has ended" HINT
			   "Make amends with a grant or a spend instead.",
			   (long long) done->seq);
	remove_job(player, job);
}
