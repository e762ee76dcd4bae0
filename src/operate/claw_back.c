/*
 * claw_back.c
 *		Taking back an entry's gain, as after a chargeback, and forgiving the debt that is left.
 *
 * Unlike a refund, this gives nothing back and is not stopped by what has happened
 * since.  An entry's resources are reversed only once, by either of the two.  Items
 * cannot be owed, so a further call takes those that have come back.
 */
#include "postgres.h"

#include "engine/pipeline.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "engine/rewards.h"
#include "operate/obstacles.h"
#include "operate/payouts.h"
#include "operate/trail.h"
#include "store/journal.h"

/* As a left_in, it is that of no parcel. */
#define OUT_OF_REACH (-1)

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

/* Where the items that the entry paid out are now, given where they were at "start". */
static List *
trace_items(const Player *player, int64 seq, const Entry *start, const List *paid_items)
{
	List *trails = NIL;
	List *due = NIL;

	foreach_ptr(const PaidItem, paid, paid_items)
	{
		Trail *trail = palloc(sizeof(Trail));

		*trail = (Trail){paid->left_in == 0 ? TRAIL_HELD : TRAIL_LEFT, .seq = start->seq,
						 .item = paid->item, .left_in = paid->left_in};
		if (paid->traded && seal_change(start, paid->left_in) == NULL)
			trail->state = TRAIL_LOST;
		trails = lappend(trails, trail);
	}
	follow_trails(player->character, start->mode, trails);

	for (int i = 0; i < list_length(trails); i++)
	{
		const Trail *trail = list_nth(trails, i);
		PaidItem *paid = list_nth(paid_items, i);
		bool here = strcmp(trail->owner, player->id) == 0;

		if (here && trail->reversed == seq)
			continue;
		if (here && (trail->state == TRAIL_HELD || trail->state == TRAIL_LEFT))
			*paid = (PaidItem){trail->item, trail->state == TRAIL_LEFT ? trail->left_in : 0};
		else
			paid->left_in = OUT_OF_REACH;
		due = lappend(due, paid);
	}
	return due;
}

/* What the entry paid out, and where that is now.  The player enters the entry's mode. */
static Payout
trace_payout(Player *player, int64 seq)
{
	Payouts payouts = {.memory = CurrentMemoryContext};
	const Entry *start = load_pruned_payout(player, seq, &payouts);
	List *items;
	Payout payout;
	Walk walk;

	if (start != NULL)
		enter_mode(player, start->mode);
	else if ((start = arg_entry(player))->reverses == 0)
		add_payout(&payouts, start);
	items = trace_items(player, seq, start, find_payout(&payouts, seq).items);

	walk = walk_journal(player->character, start->seq, player->character->seq);
	for (const Entry *later; (later = next_entry(&walk)) != NULL;)
	{
		if (strcmp(later->mode, start->mode) == 0)
			follow_payouts(&payouts, later);
	}
	payout = find_payout(&payouts, seq);
	payout.items = items;
	return payout;
}

/* So that the items that stay in the parcel can still be told by their order */
static void
note_unpacked(Player *player, const Parcel *parcel, const Tally *item_ids)
{
	List *items = parcel_items(parcel);

	for (int i = 0; i < list_length(items); i++)
	{
		const char *id = ((const GameItem *) list_nth(items, i))->id;

		if (id != NULL && tally_get(item_ids, id) != 0)
			tally_put(&player->entry.notes,
					  psprintf(UNPACKED_NOTE INT64_FORMAT "/%s", parcel->seq, id), i + 1);
	}
}

/* Each of the next two moves what it finds from "due" to "taken". */

static void
take_held(Player *player, Payout *due, Assets *taken)
{
	Tally lacking = lacking_resources(player, &due->resources);
	Tally held = tally_shortfall(&lacking, &due->resources);
	List *absent = NIL;

	take(player, &held);
	(void) tally_add_all(&taken->resources, &held, 1);
	due->resources = lacking;

	foreach_ptr(PaidItem, paid, due->items)
	{
		GameItem *item = paid->left_in == 0 ? find_item(player, paid->item.id) : NULL;

		if (item != NULL)
		{
			remove_item(player, item);
			taken->items = lappend(taken->items, item);
		}
		else
			absent = lappend(absent, paid);
	}
	due->items = absent;
}

static void
take_sent(Player *player, const Parcel *parcel, Payout *due, Assets *taken)
{
	Tally lacking = tally_shortfall(&parcel->resources, &due->resources);
	Tally found = tally_shortfall(&lacking, &due->resources);
	Tally item_ids = {0};
	List *absent = NIL;

	foreach_ptr(PaidItem, paid, due->items)
	{
		if (paid->left_in == parcel->seq)
			tally_put(&item_ids, paid->item.id, 1);
		else
			absent = lappend(absent, paid);
	}
	if (found.size == 0 && item_ids.size == 0)
		return;

	note_unpacked(player, parcel, &item_ids);
	taken->items =
		list_concat(taken->items, take_from_parcel(player, parcel->seq, &found, &item_ids));
	burn(player, &found);
	(void) tally_add_all(&taken->resources, &found, 1);
	due->resources = lacking;
	due->items = absent;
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
	Payout due = trace_payout(player, seq);
	List *parcels = read_sent_parcels(player->character, player->mode->key);
	Assets taken = {0};
	Assets spent = {0};

	require_reason(call);
	if (due.reversal != 0)
		due.resources = (Tally){0};
	else if (due.resources.size == 0 && due.items == NIL)
		refuse_no_gain(player, seq);

	take_held(player, &due, &taken);
	for (int i = list_length(parcels) - 1; i >= 0; i--)
		take_sent(player, list_nth(parcels, i), &due, &taken);
	if (due.reversal != 0 && (!due.clawed_back || taken.items == NIL))
		refuse_reversed(seq, due.reversal, due.clawed_back);
	add_debts(player, &due.resources);

	spent.resources = due.resources;
	foreach_ptr(PaidItem, paid, due.items)
		spent.items = lappend(spent.items, &paid->item);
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
