/*
 * claw_back.c
 *		Taking back an entry's gain, as after a chargeback, and forgiving the debt that is left.
 *
 * Unlike a refund, this gives nothing back and is not stopped by what has happened
 * since.  An entry's resources are reversed only once, by either of the two.  Items
 * cannot be owed, so a further call takes those that have come back.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/milestones.h"
#include "engine/pipeline.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "engine/rewards.h"
#include "operate/cancel.h"
#include "operate/obstacles.h"
#include "operate/payouts.h"
#include "store/items.h"
#include "store/journal.h"

/* The checkpoint that has kept what a pruned entry paid out, if any has. */
static const Entry *
load_pruned_payout(const Player *player, int64 seq, Payouts *payouts)
{
	List *checkpoints =
		is_folded(player->character, seq) ? read_checkpoints(player->character) : NIL;

	foreach_ptr(const Entry, checkpoint, checkpoints)
	{
		load_payouts(payouts, checkpoint);
		if (has_payout(payouts, seq))
			return checkpoint;
		payouts->numbers = (Tally){0};
	}
	return NULL;
}

/* What the entry paid out, and where that is now.  The player enters the entry's mode. */
static Payouts
trace_payout(Player *player, int64 seq)
{
	Payouts payouts = {.memory = CurrentMemoryContext};
	const Entry *start = load_pruned_payout(player, seq, &payouts);

	if (start != NULL)
		enter_mode(player, start->mode);
	else if ((start = arg_entry(player))->reverses == 0)
		add_payout(&payouts, start);
	follow_journal(&payouts, player->character, start);
	return payouts;
}

/* What has yet to be found */
typedef struct Due
{
	Tally resources;
	Tally marks; /* of items */
} Due;

/* If the item is due, strike it off and add its id to "ids". */
static void
pick_if_due(Due *due, const GameItem *item, int64 left_in, Tally *ids)
{
	char *mark = item_mark(item, left_in);

	if (tally_get(&due->marks, mark) != 0)
	{
		tally_set(&due->marks, mark, 0);
		tally_put(ids, pstrdup(item->id), 1);
	}
	pfree(mark);
}

/* Each of the next four moves what it finds from "due" to "taken". */

static void
take_resources(Player *player, Due *due, Assets *taken)
{
	Tally lacking = lacking_resources(player, &due->resources);
	Tally held = tally_shortfall(&lacking, &due->resources);

	take(player, &held);
	(void) tally_add_all(&taken->resources, &held, 1);
	due->resources = lacking;
}

static void
take_held(Player *player, Due *due, Assets *taken)
{
	Walk walk = walk_items(player->character, player->mode->key);
	Tally item_ids = {0};

	take_resources(player, due, taken);
	for (const GameItem *item;
		 due->marks.size > 0 && (item = next_held_item(player, &walk)) != NULL;)
		pick_if_due(due, item, 0, &item_ids);
	foreach_count(id, &item_ids)
	{
		GameItem *item = find_item(player, id->key);

		if (item != NULL)
		{
			remove_item(player, item);
			taken->items = lappend(taken->items, item);
		}
	}
}

/* A job that holds any of it is cancelled, and the rest of its price goes back to the player. */
static void
take_queued(Player *player, Job *job, Due *due, Assets *taken)
{
	Tally paid = job_terms(job, JOB_PAID);
	Tally lacking = tally_shortfall(&paid, &due->resources);
	List *items = due->marks.size > 0 ? items_in_job(player, job) : NIL;
	Tally item_ids = {0};

	foreach_ptr(GameItem, item, items)
	{
		pick_if_due(due, item, job->seq, &item_ids);
		if (tally_get(&item_ids, item->id) != 0)
			taken->items = lappend(taken->items, item);
	}
	if (tally_equal(&lacking, &due->resources) && item_ids.size == 0)
		return;

	tally_put(&player->entry.notes, psprintf(CANCELLED_NOTE INT64_FORMAT, job->seq), job->seq);
	(void) undo_job(player, job, &item_ids);
	take_resources(player, due, taken);
}

static void
take_sent(Player *player, const Parcel *parcel, Due *due, Assets *taken)
{
	Tally lacking = tally_shortfall(&parcel->resources, &due->resources);
	Tally found = tally_shortfall(&lacking, &due->resources);
	List *items = due->marks.size > 0 ? parcel_items(parcel) : NIL;
	Tally item_ids = {0};

	foreach_ptr(const GameItem, item, items)
	{
		if (item->id != NULL)
			pick_if_due(due, item, parcel->seq, &item_ids);
	}
	if (found.size == 0 && item_ids.size == 0)
		return;

	taken->items =
		list_concat(taken->items, take_from_parcel(player, parcel->seq, &found, &item_ids));
	burn(player, &found);
	(void) tally_add_all(&taken->resources, &found, 1);
	due->resources = lacking;
}

/* What has a deadline is never owed, since a debt would take from a later life of it. */
static void
owe_what_lasts(Player *player, const Tally *resources)
{
	Tally owed = {0};

	foreach_count(count, resources)
		tally_set(&owed, count->key,
				  resource_deadline(player, count->key) == DT_NOEND ? count->value : 0);
	add_debts(player, &owed);
}

static void
refuse_no_gain(const Player *player, int64 seq)
{
	const Entry *done = read_entry(player->character, seq);

	/* An entry that has been pruned used a once key, which only transact() can. */
	refuse(REASON_nothing_gained,
		   "entry %lld{seq} (%s{action}) has no gain to take back" HINT
		   "Pass the seq of the entry that paid out the purchase.",
		   (long long) seq, done ? done->action : "transact");
}

static void
claw_back(Call *call, Player *player)
{
	int64 seq = arg_int(call, "seq");
	Payouts payouts = trace_payout(player, seq);
	Payout payout = find_payout(&payouts, seq);
	Tally unexpired =
		payout.reversal == 0 ? unexpired_since(player, seq, &payout.resources) : (Tally){0};
	List *parcels = sent_parcels(player);
	List *jobs = list_copy(player_jobs(player));
	Due due = {unexpired};
	Assets taken = {0};
	Assets spent = {0};

	require_reason(call);
	if (payout.reversal == 0 && payout.resources.size == 0 && payout.items == NIL)
		refuse_no_gain(player, seq);

	/* Such an entry can have paid a milestone.  A cancel would be the second to reverse it. */
	if (find_job(player, seq) != NULL)
		refuse(REASON_held_in_job,
			   "job %lld{job_seq} has not been collected" HINT
			   "Claw its entry back when it has been.",
			   (long long) seq);
	foreach_ptr(const PaidItem, paid, payout.items)
		tally_put(&due.marks, paid->mark, 1);

	take_held(player, &due, &taken);
	for (int i = list_length(parcels) - 1; i >= 0; i--)
		take_sent(player, list_nth(parcels, i), &due, &taken);
	for (int i = list_length(jobs) - 1; i >= 0; i--)
		take_queued(player, list_nth(jobs, i), &due, &taken);
	if (payout.reversal != 0 && (!payout.clawed_back || taken.items == NIL))
		refuse_reversed(seq, payout.reversal, payout.clawed_back);
	owe_what_lasts(player, &due.resources);
	take_payout_time(player, &payouts, seq, &unexpired);
	if (payout.reversal == 0)
		forfeit_milestones(player, seq, &payout.resources, &unexpired);

	/* Only the first call reports what was spent. */
	spent.resources = due.resources;
	foreach_ptr(PaidItem, paid, payout.items)
	{
		if (payout.reversal == 0 && tally_get(&due.marks, paid->mark) != 0)
			spent.items = lappend(spent.items, &paid->item);
	}
	player->entry.reverses = seq;
	put_json(&player->entry.result, assets_to_jsonb(&taken));
	put_json(&player->entry.result, assets_to_jsonb(&spent));
}
SQL_ACTION(claw_back, .by_operator = true);

static void
forgive_debt(Call *call, Player *player)
{
	const char *resource = arg_text(call, "resource");
	int64 amount;

	require_reason(call);
	(void) player_funds(player);
	amount = end_debt(player, resource);
	if (amount == 0)
		refuse(REASON_no_such_debt,
			   "character \"%s{character_id}\" owes no \"%s{resource}\" in mode \"%s{mode}\"" HINT
			   "The view game_rules.debts lists each debt, with the mode to pass.",
			   player->id, shorten(resource), player->mode->key);
	put_int(&player->entry.result, amount);
}
SQL_ACTION(forgive_debt, .by_operator = true, .in_locked_mode = true);
