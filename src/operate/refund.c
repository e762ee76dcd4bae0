/*
 * refund.c
 *		Reversing a journal entry with a new one.
 *
 * A refund knows nothing of the action that it reverses.  It works from what the
 * entry recorded, so it returns the price that was paid, whatever the rules say
 * now.  It leaves the counters and the draws alone: no roll comes round again.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/deadlines.h"
#include "engine/expiry.h"
#include "engine/rewards.h"
#include "engine/milestones.h"
#include "engine/pipeline.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "operate/cancel.h"
#include "operate/compensation.h"
#include "operate/obstacles.h"
#include "operate/payouts.h"
#include "operate/refund_numbers.h"
#include "store/journal.h"

static void
check_refundable(const Player *player, const Entry *done)
{
	const Entry *reversal = read_reversal(player->character, done->seq);
	int64 reset = tally_get(player_book(player, BOOK_COUNTERS), LAST_RESET);

	if (!entry_is_refundable(done))
		refuse(REASON_not_refundable,
			   "entry %lld{seq} (%s{action}) cannot be refunded" HINT
			   "Make amends with a grant or a spend instead.",
			   (long long) done->seq, done->action);

	if (reversal != NULL)
		refuse_reversed(player, done->seq, reversal->seq, is_action(reversal, "claw_back"));

	if (reset > done->seq)
		refuse(REASON_reset_since,
			   "mode \"%s{mode}\" was reset in entry %lld{reset_seq}, after entry %lld{seq}" HINT
			   "No refund reaches behind a reset. Make amends with a grant instead.",
			   done->mode, (long long) reset, (long long) done->seq);
}

/*
 * Looking the same is not enough: the item may have left, and another have taken
 * its id.  Only the journal can tell.  Returns the ids of those that have expired.
 */
static Tally
check_items_unchanged(Player *player, const Entry *done)
{
	Watched watched = {0};
	int64 last_seq = done->seq;
	Tally expired;

	foreach_ptr(const ItemChange, change, done->items)
	{
		const GameItem *item;

		if (change->after == NULL)
			continue;
		tally_put(&watched.item_ids, change->item_id, 1);
		item = find_item(player, change->item_id);
		last_seq = Max(last_seq, item ? item->seq : player->character->seq);
	}
	expired = items_expired_since(player, done, &watched.item_ids, last_seq);

	for (int i = list_length(done->items) - 1; i >= 0; i--)
	{
		const ItemChange *change = list_nth(done->items, i);
		const GameItem *item = find_item(player, change->item_id);

		if (change->after != NULL && tally_get(&expired, change->item_id) == 0 &&
			(item == NULL ||
			 (item_differences(item, change->after) & change->parts & ~ITEM_PLACE_PARTS)))
			refuse_changed(player, done, &watched, psprintf("item \"%s\"", change->item_id));
	}
	check_no_obstacles(player, done, &watched,
					   expired.size > 0 ? player->character->seq : last_seq);
	return expired;
}

/* What has expired since the entry is neither given back nor taken, and nor is a count that is
 * gone. */
static Tally
reversible_part(Player *player, const Entry *done, Tally resources, bool to_take)
{
	Tally part = unexpired_since(player, done->seq, &resources);

	foreach_count(count, &resources)
	{
		const Resource *resource = find_row(player->call->rules->resources, count->key);

		if (to_take && resource != NULL && resource->is_track && resource->counts != NULL)
			tally_set(
				&part, count->key,
				Min(tally_get(&part, count->key), tally_get(player_wallet(player), count->key)));
		if (tally_get(&part, count->key) != count->value)
			tally_put(&player->entry.notes, psprintf(GONE_NOTE "%s", count->key), 1);
	}
	return part;
}

static void
reverse_time(Player *player, const Entry *done, const Tally *taken)
{
	Payouts payouts = {.memory = CurrentMemoryContext};

	if (!adds_time(done))
		return;
	add_payout(&payouts, done);
	follow_journal(&payouts, player->character, done);
	take_payout_time(player, &payouts, done->seq, taken);
}

/* What of the gain paid a debt is owed again, and only the rest is taken. */
static void
reverse_resources(Player *player, const Entry *done, const Tally *paid, const Tally *kept)
{
	Tally missing;

	(void) player_funds(player);
	restore_debts(player, done);
	missing = gain_and_take(player, paid, kept);
	if (missing.size > 0)
		raise_refusal(with_bundle(
			with_bundle(make_refusal(REASON_gain_spent,
									 "character \"%s{character_id}\" has spent %s of what entry "
									 "%lld{seq} gave" DETAIL "The refund would take back %s." HINT
									 "Refund what it was spent on first, or take what is left with "
									 "game_rules.claw_back().",
									 player->id, tally_describe(&missing), (long long) done->seq,
									 tally_describe(kept)),
						"missing", &missing),
			"needed", kept));
}

static void
reverse_item_change(Player *player, const ItemChange *change, Assets *returned, Assets *taken)
{
	GameItem *item = find_item(player, change->item_id);

	if (change->after == NULL)
	{
		/* If its id has been taken, it comes back under a generated one. */
		item = receive_item(player, item ? NULL : change->item_id, change->before);
		returned->items = lappend(returned->items, item);
		return;
	}

	check_not_locked(item);
	if (change->before == NULL)
	{
		remove_item(player, item);
		taken->items = lcons(item, taken->items);
	}
	else
		item_take_parts(item, change->before, change->parts & ~ITEM_PLACE_PARTS);
}

/* The entry without what automatic milestones gave.  Their claims are kept, and so that is too. */
static const Entry *
without_prizes(Player *player, const Entry *done)
{
	Tally prizes = tally_after_prefix(&done->notes, PRIZE_NOTE);
	Entry *rest = memcpy(palloc(sizeof(Entry)), done, sizeof(Entry));

	if (prizes.size == 0)
		return done;
	rest->gained = tally_shortfall(&prizes, &done->gained);
	foreach_count(count, &done->gained)
	{
		if (tally_get(&prizes, count->key) != 0)
			tally_put(&player->entry.notes, psprintf(GONE_NOTE "%s", count->key), 1);
	}

	rest->items = rest->changes = NIL;
	foreach_ptr(ItemChange, change, done->items)
	{
		if (change->before != NULL || tally_get(&prizes, psprintf("item/%s", change->item_id)) == 0)
			rest->items = lappend(rest->items, change);
	}
	for (int i = 0; i < list_length(done->changes); i++)
	{
		if (tally_get(&prizes, psprintf("change/%d", i)) == 0)
			rest->changes = lappend(rest->changes, list_nth(done->changes, i));
	}
	return rest;
}

static void
refund(Call *call, Player *player)
{
	const Entry *done = without_prizes(player, arg_entry(player));
	Assets returned = {.resources =
						   reversible_part(player, done, refundable_price(player, done), false)};
	Assets taken = {.resources = reversible_part(player, done, entry_kept(done), true)};
	Tally unexpired = unexpired_since(player, done->seq, &done->gained);
	Tally expired;

	require_reason(call);
	check_refundable(player, done);
	end_refunded_job(player, done);
	expired = check_items_unchanged(player, done);

	for (int i = list_length(done->items) - 1; i >= 0; i--)
	{
		const ItemChange *change = list_nth(done->items, i);

		if (change->after ? tally_get(&expired, change->item_id) == 0
						  : !item_is_gone(call, change->before))
			reverse_item_change(player, change, &returned, &taken);
	}
	reverse_numbers(player, done);
	reverse_resources(player, done, &returned.resources, &taken.resources);
	reverse_time(player, done, &taken.resources);
	forfeit_milestones(player, done->seq, &done->gained, &unexpired);

	player->entry.reverses = done->seq;
	player->entry.item_id = done->item_id;
	if (done->item_id != NULL && returned.items != NIL)
		player->entry.item_id = ((const GameItem *) linitial(returned.items))->id;
	put_json(&player->entry.result, assets_to_jsonb(&returned));
	put_json(&player->entry.result, assets_to_jsonb(&taken));
}
SQL_ACTION(refund, .by_operator = true);
