/*
 * seizure.c
 *		Taking what an entry paid out, from wherever a player has put it.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "operate/cancel.h"
#include "operate/payouts.h"
#include "operate/seizure.h"
#include "store/items.h"

/* What has yet to be found */
typedef struct Due
{
	Tally resources;
	Tally marks; /* of items */
} Due;

/* If the item is due, strike it off and add its id to "ids". */
static void
pick_if_due(Player *player, Due *due, const GameItem *item, int64 left_in, Tally *ids)
{
	char *mark = item_mark(item, left_in);

	if (tally_get(&due->marks, mark) != 0)
	{
		tally_set(&due->marks, mark, 0);
		tally_put(ids, pstrdup(item->id), 1);
		tally_put(&player->entry.notes, psprintf(SEIZED_NOTE "%s", mark), 1);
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
		pick_if_due(player, due, item, 0, &item_ids);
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
	List *items = items_in_job(player, job);
	Tally item_ids = {0};

	foreach_ptr(GameItem, item, items)
	{
		pick_if_due(player, due, item, job->seq, &item_ids);
		if (tally_get(&item_ids, item->id) != 0)
			taken->items = lappend(taken->items, item);
	}
	if (tally_equal(&lacking, &due->resources) && item_ids.size == 0)
		return;

	tally_put(&player->entry.notes, psprintf(CANCELLED_NOTE INT64_FORMAT, job->seq), job->seq);
	foreach_ptr(const GameItem, item, items)
		tally_raise(&player->entry.notes, psprintf(UNQUEUED_NOTE "%s", item->template_key), 1);
	(void) undo_job(player, job, &item_ids);
	take_resources(player, due, taken);
}

static void
take_sent(Player *player, const Parcel *parcel, Due *due, Assets *taken, Tally *from_parcels)
{
	Tally lacking = tally_shortfall(&parcel->resources, &due->resources);
	Tally found = tally_shortfall(&lacking, &due->resources);
	List *items = due->marks.size > 0 ? parcel_items(parcel) : NIL;
	Tally item_ids = {0};

	foreach_ptr(const GameItem, item, items)
	{
		if (item->id != NULL)
			pick_if_due(player, due, item, parcel->seq, &item_ids);
	}
	if (found.size == 0 && item_ids.size == 0)
		return;

	taken->items =
		list_concat(taken->items, take_from_parcel(player, parcel->seq, &found, &item_ids));
	(void) tally_add_all(from_parcels, &found, 1);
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

/*
 * Take these resources and PaidItems from what the player holds, then from its parcels and
 * then from its jobs, newest first.  Resources that are missing become a debt.  The caller
 * accounts for what came out of parcels.
 */
Seizure
seize(Player *player, const Tally *resources, const List *paid_items)
{
	List *parcels = sent_parcels(player);
	List *jobs = list_copy(player_jobs(player));
	Due due = {*resources};
	Seizure seizure = {0};

	foreach_ptr(const PaidItem, paid, paid_items)
		tally_put(&due.marks, paid->mark, 1);

	take_held(player, &due, &seizure.taken);
	for (int i = list_length(parcels) - 1; i >= 0; i--)
		take_sent(player, list_nth(parcels, i), &due, &seizure.taken, &seizure.from_parcels);
	for (int i = list_length(jobs) - 1; i >= 0; i--)
		take_queued(player, list_nth(jobs, i), &due, &seizure.taken);
	owe_what_lasts(player, &due.resources);

	seizure.missing.resources = due.resources;
	foreach_ptr(PaidItem, paid, paid_items)
	{
		if (tally_get(&due.marks, paid->mark) != 0)
			seizure.missing.items = lappend(seizure.missing.items, &paid->item);
	}
	return seizure;
}

bool
was_seized(const Entry *entry, const char *mark)
{
	return tally_get(&entry->notes, psprintf(SEIZED_NOTE "%s", mark)) != 0;
}
