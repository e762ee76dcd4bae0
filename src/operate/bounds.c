/*
 * bounds.c
 *		The least and the most that each counter can be, by the journal.
 *
 * Counters are not journalled.  For most of them the two bounds meet.  They stay
 * apart where the rules of the day had a say, as in which gains count as earned.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/action.h"
#include "engine/queues.h"
#include "operate/ledger.h"

#define INCOME_CARRY "income_carry"
#define UNDO "undo:"

/* The actions that count as one of a metric */
static const char *const counted_actions[NUM_COUNTED_METRICS] = {
	[METRIC_BOSSES] = "fight_boss",     [METRIC_EXPLORATIONS] = "finish_exploration",
	[METRIC_UPGRADES] = "buy_upgrade",  [METRIC_DAILY_CHALLENGES] = "claim_daily_challenge",
	[METRIC_PRESTIGES] = "prestige",    [METRIC_TRANSCENDENCES] = "transcendence",
	[METRIC_APOTHEOSES] = "apotheosis",
};

/* The counter has grown by an amount from least to most.  It gains no upper bound by that. */
void
add_to_bounds(Ledger *ledger, ModeLedger *mode, const char *key, int64 least, int64 most)
{
	int64 ceiling = tally_get_or(&mode->most, key, -1);

	ledger_put(ledger, &mode->least, key,
			   saturating_add(Max(tally_get(&mode->least, key), 0), least));
	if (ceiling >= 0)
		ledger_put(ledger, &mode->most, key, saturating_add(ceiling, most));
}

static int64
sum_of(const Tally *amounts)
{
	int64 sum = 0;

	foreach_count(amount, amounts)
		sum = saturating_add(sum, Max(amount->value, 0));
	return sum;
}

/* Any resource may have been the currency then. */
static void
bound_earnings(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	int64 most = sum_of(&entry->accrued);

	if (entry->operator_name == NULL && !is_trade_action(entry->action))
		most = saturating_add(most, sum_of(&entry->gained));
	if (most == 0)
		return;
	add_to_bounds(ledger, mode, total_of(METRIC_GOLD_EARNED), 0, most);
	for (Reset reset = 0; reset < RESET_APOTHEOSIS; reset++)
		add_to_bounds(ledger, mode, earned_key(reset), 0, most);
}

static int64
successes(const Entry *entry, const char *purpose)
{
	int64 count = 0;

	for (int i = 0; i < entry->rolls.count; i++)
	{
		const Roll *roll = &entry->rolls.rolls[i];

		count += roll->draw < roll->favourable && is_roll_for(roll, purpose) &&
				 (after_prefix(roll->subject, ITEM_SUBJECT) || is_action(entry, "finish_quest"));
	}
	return count;
}

static int64
hired(const Entry *entry)
{
	int64 count = 0;

	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_PROGRESS && after_prefix(change->key, "adventurer:") &&
			change->before >= 0 && change->after > change->before)
			count = saturating_add(count, change->after - change->before);
	}
	return count;
}

static void
count_exactly(Ledger *ledger, ModeLedger *mode, Metric metric, int64 count)
{
	if (count > 0)
		add_to_bounds(ledger, mode, total_of(metric), count, count);
}

static void
bound_metrics(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	bound_earnings(ledger, mode, entry);
	count_exactly(ledger, mode, METRIC_ENHANCEMENTS, successes(entry, "enhance"));
	count_exactly(ledger, mode, METRIC_QUESTS, successes(entry, "finish"));
	count_exactly(ledger, mode, METRIC_HIRES, is_action(entry, "hire") ? hired(entry) : 0);
	for (Metric metric = 0; metric < NUM_COUNTED_METRICS; metric++)
		count_exactly(ledger, mode, metric,
					  counted_actions[metric] && is_action(entry, counted_actions[metric]));

	/* Each craft makes at least one of something. */
	if (is_action(entry, "craft"))
		add_to_bounds(ledger, mode, total_of(METRIC_CRAFTS), 1,
					  saturating_add(sum_of(&entry->gained), list_length(entry->items)));
}

static void
bound_reset(Ledger *ledger, ModeLedger *mode, const Entry *entry, Reset reset)
{
	set_bounds(ledger, mode, LAST_RESET, entry->seq, entry->seq);
	for (Reset lesser = 0; lesser <= reset && lesser < RESET_APOTHEOSIS; lesser++)
		set_bounds(ledger, mode, earned_key(lesser), 0, 0);

	/* It may have cleared the stats. */
	foreach_count(bound, &mode->least)
	{
		if (after_prefix(bound->key, UNDO))
			tally_put(&mode->least, bound->key, 0);
	}
}

/* A stat's counter is the seq of its latest change that can be undone. */
static void
bound_undoing(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	bool undoable = is_action(entry, "adjust_stat") || is_action(entry, "set_stat");

	foreach_ptr(const Change, change, entry->changes)
	{
		const char *stat = change->book == BOOK_TRAITS ? after_prefix(change->key, "stat:") : NULL;

		if (stat != NULL)
			set_bounds(ledger, mode, psprintf(UNDO "%s", stat), undoable ? entry->seq : 0,
					   is_action(entry, "undo_stat_change") && entry->reverses > 0
						   ? entry->reverses - 1
						   : entry->seq);
	}
}

/*
 * Time that has been paid for is not paid for again.  An entry has the time of its
 * call only if that is later than the entry before.  Until the first switch, the mode
 * that is active today stands in for the one that was, so a switch takes that back.
 */
static void
bound_income(Ledger *ledger, ModeLedger *mode, const Entry *entry, bool starts)
{
	const char *active = ledger->active_mode ? ledger->active_mode : ledger->owner->mode;
	bool collects = is_action(entry, "collect_income") && entry->accrued.size > 0 &&
					strcmp(active, mode->mode) == 0;

	if (is_action(entry, "repair_clock"))
	{
		foreach_ptr(ModeLedger, each, ledger->modes)
			tally_set(&each->least, INCOME_UNTIL, 0);
	}
	else if (is_action(entry, "switch_mode"))
		tally_set(&ledger_mode(ledger, active)->least, INCOME_UNTIL, 0);
	else if ((starts || collects) && entry->recorded_at > ledger->last_at)
		ledger_put(ledger, &mode->least, INCOME_UNTIL, entry->recorded_at);
}

/* Whatever changes a job has first started those that could be.  See bound_income() for the time.
 */
static void
bound_waiting(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	if (is_action(entry, "repair_clock"))
	{
		foreach_ptr(ModeLedger, each, ledger->modes)
			tally_set(&each->least, WAITED_UNTIL, 0);
		return;
	}
	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_PROGRESS && is_of_job(change->key) &&
			entry->recorded_at > ledger->last_at)
			ledger_put(ledger, &mode->least, WAITED_UNTIL, entry->recorded_at);
	}
}

void
bound_counters(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	bool starts = is_action(entry, "start_adventuring");

	bound_income(ledger, mode, entry, starts && tally_get_or(&mode->most, ADVENTURING, 1) == 0);
	if (starts)
		set_bounds(ledger, mode, ADVENTURING, 1, 1);
	if (tally_get(&mode->least, ADVENTURING) != 0)
		bound_metrics(ledger, mode, entry);

	bound_waiting(ledger, mode, entry);
	bound_undoing(ledger, mode, entry);
	for (Reset reset = 0; reset < RESET_NEVER; reset++)
	{
		if (is_action(entry, reset_names[reset]))
			bound_reset(ledger, mode, entry, reset);
	}
}

/* Add the bounds that follow from the others, or hold always, and so are in no checkpoint. */
void
close_bounds(Ledger *ledger, ModeLedger *mode)
{
	set_bounds(ledger, mode, INCOME_CARRY, 0, RATE_ONE * USECS_PER_SEC - 1);
	for (Metric metric = 0; metric < NUM_COUNTED_METRICS; metric++)
		set_bounds(ledger, mode, psprintf("today:%s", metric_names[metric]), 0,
				   tally_get_or(&mode->most, total_of(metric), PG_INT64_MAX));
}
