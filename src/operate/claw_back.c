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
#include "engine/player_parcels.h"
#include "engine/queues.h"
#include "operate/obstacles.h"
#include "operate/payouts.h"
#include "operate/seizure.h"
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
	Seizure seizure;

	require_reason(call);
	if (payout.reversal == 0 && payout.resources.size == 0 && payout.items == NIL)
		refuse_no_gain(player, seq);

	/* Such an entry can have paid a milestone.  A cancel would be the second to reverse it. */
	if (find_job(player, seq) != NULL)
		refuse(REASON_held_in_job,
			   "job %lld{job_seq} has not been collected" HINT
			   "Claw its entry back when it has been.",
			   (long long) seq);

	seizure = seize(player, &unexpired, payout.items);
	burn(player, &seizure.from_parcels);
	if (payout.reversal != 0 && (!payout.clawed_back || seizure.taken.items == NIL))
		refuse_reversed(player, seq, payout.reversal, payout.clawed_back);
	take_payout_time(player, &payouts, seq, &unexpired);

	/* Only the first call reports what was spent. */
	if (payout.reversal == 0)
		forfeit_milestones(player, seq, &payout.resources, &unexpired);
	else
		seizure.missing.items = NIL;
	player->entry.reverses = seq;
	put_json(&player->entry.result, assets_to_jsonb(&seizure.taken));
	put_json(&player->entry.result, assets_to_jsonb(&seizure.missing));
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
