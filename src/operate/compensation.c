/*
 * compensation.c
 *		Giving back a share of what entries paid, and undoing nothing.
 *
 * A compensation notes what it gave for each entry.  It comes after those entries, so
 * whatever prunes or exports a journal keeps it for as long as it keeps them.  A job can
 * outlive its entry, and so the price that the job holds is lowered as well.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/array.h"

#include "engine/deadlines.h"
#include "engine/pipeline.h"
#include "operate/campaigns.h"
#include "operate/cancel.h"
#include "operate/compensation.h"
#include "operate/payouts.h"
#include "store/claims.h"
#include "store/journal.h"
#include "store/repairs.h"

static const char *
whole_price(int64 seq)
{
	return psprintf(PAYOUT_SEQ, (long long) seq);
}

static Tally
part_returned(const Tally *returned, int64 seq)
{
	return tally_after_prefix(returned, psprintf(PAYOUT_SEQ "/", (long long) seq));
}

/* What this entry gave back of others' prices: by SEQ/RESOURCE, or by SEQ if it settled one. */
Tally
prices_returned_by(const Entry *entry)
{
	Tally returned = tally_after_prefix(&entry->notes, COMPENSATED_NOTE);
	Tally cancelled = tally_after_prefix(&entry->notes, CANCELLED_NOTE);

	if (is_action(entry, "refund") || is_action(entry, "cancel_job"))
		tally_put(&returned, whole_price(entry->reverses), 1);
	foreach_count(job, &cancelled)
		tally_put(&returned, whole_price(job->value), 1);
	return returned;
}

/* "returned" is the sum of prices_returned_by() over the later entries. */
Tally
price_left(const Tally *returned, const Entry *done)
{
	Tally part = part_returned(returned, done->seq);

	return tally_get(returned, whole_price(done->seq)) != 0 ? (Tally){0}
															: tally_shortfall(&part, &done->paid);
}

/* That sum for these entries, or only for those of one campaign. */
static Tally
prices_returned(const List *repairs, const char *campaign)
{
	Tally sum = {0};

	foreach_ptr(const Entry, repair, repairs)
	{
		Tally returned = prices_returned_by(repair);

		if (campaign != NULL && !same_text(repair->reason, campaign))
			continue;
		foreach_count(count, &returned)
			tally_raise(&sum, count->key, count->value);
	}
	return sum;
}

/* What the entry paid, less what has come back since. */
Tally
refundable_price(const Player *player, const Entry *done)
{
	Tally returned = prices_returned(read_repairs(player->character, done->seq), NULL);

	return price_left(&returned, done);
}

/* A share of the price, rounded down, but no more than is left of it. */
static Tally
share_of_price(Player *player, const Entry *done, Decimal share, const Tally *returned)
{
	Tally left = price_left(returned, done);
	Tally unexpired = unexpired_since(player, done->seq, &left);
	Tally due = {0};

	foreach_count(part, &unexpired)
	{
		int64 amount = 0;

		/* A share is at most 1. */
		(void) scale_amount(tally_get(&done->paid, part->key), share, DECIMAL_ONE, ROUND_DOWN,
							&amount);
		tally_set(&due, part->key, Min(amount, part->value));
	}
	return due;
}

static void
note_compensated(Player *player, int64 seq, const Tally *due)
{
	Job *job = find_job(player, seq);

	foreach_count(part, due)
		tally_put(&player->entry.notes,
				  psprintf(COMPENSATED_NOTE PAYOUT_SEQ "/%s", (long long) seq, part->key),
				  part->value);
	if (job != NULL)
		lower_job_price(player, job, due);
}

/* The argument "seqs" has entries of the call's mode, oldest first. */
static void
compensate(Call *call, Player *player)
{
	const char *campaign = arg_id(call, "campaign");
	Decimal share = arg_chance(call, "share");
	ArrayType *array = DatumGetArrayTypeP(arg_datum(call, "seqs", INT8ARRAYOID));
	const int64 *seqs = (const int64 *) ARR_DATA_PTR(array);
	int count = array_contains_nulls(array) ? 0 : ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	List *repairs = count > 0 ? read_repairs(player->character, seqs[0]) : NIL;
	Tally returned = prices_returned(repairs, NULL);
	Tally by_campaign = prices_returned(repairs, campaign);
	Tally total = {0};
	int64 entries = 0;

	for (int i = 0; i < count; i++)
	{
		const Entry *done = read_entry(player->character, seqs[i]);
		Tally due;

		/* It may have been pruned since it was found. */
		if (done == NULL || part_returned(&by_campaign, done->seq).size > 0)
			continue;
		due = share_of_price(player, done, share, &returned);
		check_fits(tally_add_all(&total, &due, 1), "the compensation");
		note_compensated(player, done->seq, &due);
		entries += due.size > 0;
	}
	(void) gain_and_take(player, &total, &(Tally){0});

	if (!has_claimed(player->character, campaign))
		add_claim(player, campaign);
	player->entry.reason = campaign;
	put_int(&player->entry.result, entries);
	put_bundle(&player->entry.result, &total);
}
SQL_ACTION(compensate, .by_operator = true, .in_locked_mode = true);

static void
rehearse_compensation(Call *call)
{
	return_row(call, &rehearse(call, &compensate_action)->entry.result);
}
SQL_FUNCTION(rehearse_compensation);

/* Refuse what would be refused for every character. */
static void
check_compensation(Call *call)
{
	const Action *action = find_action(arg_text(call, "action"));

	require_initialized(call);
	(void) arg_id(call, "campaign");
	if (arg_time(call, "since") >= arg_time(call, "until"))
		refuse(REASON_invalid_argument,
			   "%s{argument} must be before until" HINT "Pass the start of the period first.",
			   "since");
	if (arg_chance(call, "share") == 0)
		refuse(REASON_nothing_to_do, "a share of 0 gives nothing back" HINT "Write half as 0.5.");
	if (action != NULL && action->named_by != NULL)
		refuse(REASON_no_such_action,
			   "no entry is of the action \"%s{action}\"" HINT
			   "Write \"custom:\" and the name of your own action.",
			   action->name);
	if (action != NULL && !is_play(action))
		refuse(REASON_not_refundable,
			   "entries of %s{action} paid no price to the game" HINT
			   "To undo what passed between two characters, use game_rules.reverse_trade().",
			   action->name);
}
SQL_FUNCTION(check_compensation);
