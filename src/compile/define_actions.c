/*
 * define_actions.c
 *		The sheets of a game's own actions and of their queues, and what makes them valid.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "compile/calendar.h"
#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/conditions.h"
#include "rules/consumes.h"
#include "rules/offer.h"

static const Field queue_fields[] = {
	COLUMN(queues, key),     COLUMN(queues, name),      COLUMN(queues, slots),
	COLUMN(queues, waiting), COLUMN(queues, rush_cost), COLUMN(queues, rush_seconds),
};

static void
link_queues(Compiler *compiler, Ruleset *rules)
{
	foreach_row(queue, rules->queues)
	{
		if (queue->rush_cost != NULL && queue->rush_cost->size == 0 && queue->rush_seconds == 0)
			queue->rush_cost = NULL;
		if ((queue->rush_cost == NULL) != (queue->rush_seconds == 0))
			report(compiler, queue, queue->rush_cost ? "rush_seconds" : "rush_cost",
				   "rushing needs both rush_cost and rush_seconds");
	}
}

const SheetDef queues_sheet = {SHEET(queues, queue_fields), .link = link_queues};

static const Field custom_action_fields[] = {
	COLUMN(custom_actions, key),
	COLUMN(custom_actions, name),
	COLUMN(custom_actions, category, LABEL),
	REFERENCE(custom_actions, mode, modes),
	COLUMN_AS(custom_actions, requires, requirement.least),
	REFERENCE(custom_actions, after, custom_actions),
	COLUMN(custom_actions, cost),
	COLUMN(custom_actions, consumes),
	COLUMN(custom_actions, reward),
	COLUMN(custom_actions, reward_items),
	REFERENCE(custom_actions, loot_table, loot_tables),
	COLUMN(custom_actions, xp),
	COLUMN(custom_actions, stats),
	COLUMN(custom_actions, max_uses),
	CHOICE(custom_actions, period, WORDS(custom_actions, period)),
	COLUMN(custom_actions, cooldown_seconds),
	COLUMN(custom_actions, starts_at, IF_NULL(DT_NOBEGIN)),
	COLUMN(custom_actions, ends_at, IF_NULL(DT_NOEND)),
	COLUMN(custom_actions, retired),
	COLUMN(custom_actions, may_gain),
	COLUMN_AS(custom_actions, requires_below, requirement.below),
	COLUMN_AS(custom_actions, cohorts, cohort_list),
	COLUMN(custom_actions, seconds),
	COLUMN_AS(custom_actions, queue, queue_key),
};

static void
link_consumed(Compiler *compiler, const Ruleset *rules, Offer *action)
{
	const char *problem = read_consumes(rules, action);

	if (problem != NULL)
		report(compiler, action, "consumes", "%s", problem);
}

/* A retired action is kept for good, and may outlive its queue. */
static void
link_queue(Compiler *compiler, const Ruleset *rules, Offer *action)
{
	if ((action->seconds > 0) != (action->queue_key != NULL))
		report(compiler, action, action->queue_key ? "seconds" : "queue",
			   "a job needs both seconds and a queue");
	if (action->queue_key == NULL)
		return;
	action->queue = find_row(rules->queues, action->queue_key);
	if (action->queue == NULL && action->retired)
		action->seconds = 0;
	else if (action->queue == NULL)
		report(compiler, action, "queue", "\"%s\" is not a key of queues", action->queue_key);
}

static void
link_custom_actions(Compiler *compiler, Ruleset *rules)
{

	foreach_row(action, rules->custom_actions)
	{
		CHECK_FOR_INTERRUPTS();
		prepare_offer(action, OFFER_ACTION, "action");
		action->cohorts = words_in(action->cohort_list);
		link_conditions(compiler, action, action->retired, &action->requirement, &action->cohorts);
		link_consumed(compiler, rules, action);
		link_rewards(compiler, rules, action);
		link_queue(compiler, rules, action);
	}
}

/* Each action is visited once in all, so a circle is reported for the first that leads to it. */
static bool
leads_to_circle(const Ruleset *rules, const Offer *action, int *visits)
{
	int number = (int) (action - rules->custom_actions.rows) + 1;
	const Offer *other = action;

	while (other != NULL && visits[other - rules->custom_actions.rows] == 0)
	{
		visits[other - rules->custom_actions.rows] = number;
		other = other->after;
	}
	return other != NULL && visits[other - rules->custom_actions.rows] == number;
}

static bool
can_be_met(const Ruleset *rules, const ItemPart *part)
{
	const Tally *named = part->least_levels;

	foreach_count(least, &named[BY_TEMPLATE])
	{
		if (least->value <= find_row(rules->item_templates, least->key)->rungs.count)
			return true;
	}
	return named[BY_RARITY].size + named[BY_SLOT].size + named[BY_ANY].size > 0;
}

static void
warn_if_out_of_reach(Compiler *compiler, const Ruleset *rules, const Offer *action)
{
	const Offer *after = action->after;

	if (action->withdrawn != NULL)
		warn(compiler, action, NULL, "can never be taken, as \"%s\" is retired", action->withdrawn);
	foreach_count(least, action->requirement.least)
	{
		const char *fault = why_out_of_reach(rules, least);

		if (fault != NULL)
			warn(compiler, action, "requires", "can never be taken, as %s", fault);
	}
	foreach_row(part, action->parts)
	{
		if (!can_be_met(rules, part))
			warn(compiler, action, "consumes",
				 "can never be taken, as no item can be enhanced so far");
	}

	if (after == NULL)
		return;
	if (after->mode != NULL && action->mode != NULL && after->mode != action->mode)
		warn(compiler, action, "after", "can never be taken, as \"%s\" is of another mode",
			 after->key);
	else if (after->starts_at >= action->ends_at)
		warn(compiler, action, "after", "can never be taken, as it ends before \"%s\" starts",
			 after->key);
	else if (after->retired)
		warn(compiler, action, "after",
			 "is closed to all who have not yet taken \"%s\", which is retired", after->key);
}

static bool
gives_anything(const Offer *action)
{
	return action->reward->size + action->reward_items->size + action->stats->size > 0 ||
		   action->loot_table != NULL || action->xp > 0;
}

/* A heading in a sheet, such as SHOP or TODO, reads as such a row. */
static bool
does_nothing(const Offer *action)
{
	bool is_limited = action->max_uses > 0 || action->period != PERIOD_EVER ||
					  action->cooldown_seconds > 0 || !TIMESTAMP_NOT_FINITE(action->starts_at) ||
					  !TIMESTAMP_NOT_FINITE(action->ends_at);
	bool has_conditions = tally_next(action->requirement.least, NULL) != NULL ||
						  tally_next(action->requirement.below, NULL) != NULL ||
						  action->after != NULL || action->mode != NULL ||
						  action->cohort_list != NULL;

	return !gives_anything(action) && action->cost->size == 0 && action->consumes == NULL &&
		   !is_limited && !has_conditions;
}

/* SQL turns a date without a time into midnight before the draft sees it. */
static void
check_not_midnight(Compiler *compiler, const Offer *action, const char *column, TimestampTz moment)
{
	const Settings *settings = compiler->rules->settings;
	struct pg_tm local;
	fsec_t fraction;
	int offset;

	if (action->period == PERIOD_EVER || settings->day_starts_at % USECS_PER_DAY == 0 ||
		settings->zone == NULL || TIMESTAMP_NOT_FINITE(moment) ||
		timestamp2tm(moment, &offset, &local, &fraction, NULL, settings->zone) != 0)
		return;
	if (local.tm_hour == 0 && local.tm_min == 0 && local.tm_sec == 0)
		report(compiler, action, column,
			   "is at midnight, so part of a game's day gets the uses of a whole one; "
			   "write the time at which the day starts");
}

/* Dates may come from another zone, or from before the day's start moved.  Clocks change by an
 * hour. */
static void
check_whole_days(Compiler *compiler, const Offer *action)
{
	const Settings *settings = compiler->rules->settings;
	int64 length;
	int64 days;
	int64 touched;

	if (action->period != PERIOD_DAY || settings->zone == NULL ||
		TIMESTAMP_NOT_FINITE(action->starts_at) || TIMESTAMP_NOT_FINITE(action->ends_at))
		return;
	length = action->ends_at - action->starts_at;
	days = (length + USECS_PER_HOUR) / USECS_PER_DAY;
	touched = game_day(settings, action->ends_at - 1) - game_day(settings, action->starts_at) + 1;
	if (days > 0 && length <= days * USECS_PER_DAY + USECS_PER_HOUR && touched > days)
		report(compiler, action, NULL,
			   "has uses for more days than it lasts: its %lld days touch %lld of the game's. Open "
			   "and close it when the game's day starts",
			   (long long) days, (long long) touched);
}

static void
check_custom_actions(Compiler *compiler, const Ruleset *rules)
{
	int *visits = palloc0(rules->custom_actions.count * sizeof(int));

	foreach_row(action, rules->custom_actions)
	{
		CHECK_FOR_INTERRUPTS();
		if (action->retired)
			continue;
		if (does_nothing(action))
			report(compiler, action, NULL,
				   "takes nothing, gives nothing and has no limit; if the row is a heading, put a "
				   "# before it, and otherwise give it a cost, a reward or max_uses");
		if (leads_to_circle(rules, action, visits))
			report(compiler, action, "after",
				   "can never be taken, as \"after\" leads round in a circle");
		if (action->ends_at <= action->starts_at)
			report(compiler, action, "ends_at", "must be later than starts_at");
		check_not_midnight(compiler, action, "starts_at", action->starts_at);
		check_not_midnight(compiler, action, "ends_at", action->ends_at);
		check_whole_days(compiler, action);
		if (action->period != PERIOD_EVER && action->max_uses == 0)
			report(compiler, action, "max_uses", "must say how many uses there are in a period");

		if (action->ends_at > compiler->now)
			check_bounds_agree(compiler, action, &action->requirement, "can never be taken");
		warn_if_out_of_reach(compiler, rules, action);
		if (action->cost->size == 0 && action->consumes == NULL && action->max_uses == 0 &&
			action->cooldown_seconds == 0 && action->seconds == 0 && gives_anything(action) &&
			!action->may_gain)
			report(
				compiler, action, "max_uses",
				"is free and has no limit, so it pays without end: if that is meant, set may_gain");
	}
}

const SheetDef custom_actions_sheet = {
	SHEET(custom_actions, custom_action_fields), .link = link_custom_actions,
	.check = check_custom_actions, .repeats_as = "take",
	.needs = {SHEET_item_templates, SHEET_slots, SHEET_stats, SHEET_levels, SHEET_loot_entries,
			  SHEET_cohorts, SHEET_queues}};
