/*
 * income.c
 *		Starting to adventure, and the income that a roster earns.
 *
 * Nothing runs in the background.  The counters hold a rate and the time up to
 * which it has been paid, and a settlement pays the rest.  The rate is only a
 * cache, of what one version of the rules makes of the roster.  Whatever changes the
 * roster settles first, so the roster is the same for all the time that is due.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "compile/past.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"

/* Keys in the counters */
#define RATE_RULES "income_rules" /* the version that the rate comes from */
#define CARRY "income_carry"

/* Settling first lets an action spend the income that is due. */
void
begin_adventure_action(Player *player)
{
	check_allowed(adventuring_refusal(player));
	settle_income(player);
}

/* What the roster earned as this call found it, under any version of the rules. */
static int64
rate_under(Player *player, const Ruleset *rules)
{
	Tally progress = tally_copy(player_book(player, BOOK_PROGRESS));
	Roster roster = {find_row(rules->modes, player->mode->key), &progress};

	if (roster.mode == NULL)
		return 0;
	for (int i = list_length(player->entry.changes) - 1; i >= 0; i--)
	{
		const Change *change = list_nth(player->entry.changes, i);

		if (change->book == BOOK_PROGRESS)
			tally_set(&progress, change->key, change->before);
	}
	roster.worn = worn_templates(earlier_gear(player, rules));
	return income_rate(rules, &roster);
}

static void
cache_rate(Player *player, int64 rate, int32 version)
{
	tally_set(player_book(player, BOOK_COUNTERS), INCOME_RATE, rate);
	tally_set(player_book(player, BOOK_COUNTERS), RATE_RULES, version);
}

/* Pay each stretch under the rules that were live in it, in today's currency. */
static void
pay_income(Player *player)
{
	const Call *call = player->call;
	const Settings *settings = call->rules->settings;
	Tally *counters = player_book(player, BOOK_COUNTERS);
	int64 cached = tally_get(counters, RATE_RULES);
	int64 carry = tally_get(counters, CARRY);
	TimestampTz from = Max(tally_get(counters, INCOME_UNTIL),
						   call->now - settings->income_cap_seconds * USECS_PER_SEC);
	List *stretches =
		stretches_between(call->world, (int32) Min(cached, PG_INT32_MAX), from, call->now);
	int64 income = 0;
	ListCell *cell;

	foreach(cell, stretches)
	{
		const Stretch *stretch = lfirst(cell);
		int64 rate = stretch->version == cached
						 ? stored_income_rate(player)
						 : rate_under(player, rules_of_stretch(call->world, stretch));

		income =
			saturating_add(income, accrue_income(rate, stretch->until - stretch->from, &carry));
	}
	tally_set(counters, CARRY, carry);
	tally_set(counters, INCOME_UNTIL, call->now);
	count_metric(player, METRIC_GOLD_EARNED, accrue(player, settings->currency, income));
}

/* Pay what is due.  In a read this shows what a collection would leave, and is never saved. */
void
settle_income(Player *player)
{
	const Call *call = player->call;
	const Tally *counters = player_book(player, BOOK_COUNTERS);

	if (!is_adventuring(player))
		return;
	if (strcmp(player->mode->key, player->character->mode) == 0 &&
		call->now > tally_get(counters, INCOME_UNTIL))
		pay_income(player);
	if (tally_get(counters, RATE_RULES) != call->world->version)
		cache_rate(player, rate_under(player, call->rules), call->world->version);
}

/* Work the rate out anew, for a player whose counters come from elsewhere. */
void
forget_income_rate(Player *player)
{
	int64 version = tally_get(player_book(player, BOOK_COUNTERS), RATE_RULES);
	const Ruleset *rules =
		rules_of_version(player->call->world, (int32) Min(version, PG_INT32_MAX));

	if (rules != NULL)
		cache_rate(player, rate_under(player, rules), (int32) version);
	else
		cache_rate(player, 0, 0);
}

/* Restart the clock of a mode that becomes active, past any time that either has been paid for. */
void
resume_income(Player *player, const GameMode *mode)
{
	Tally *counters = open_book(player->character, mode->key, BOOK_COUNTERS);
	TimestampTz from = Max(player->call->now, tally_get(counters, INCOME_UNTIL));

	if (is_adventuring(player))
		from = Max(from, tally_get(player_book(player, BOOK_COUNTERS), INCOME_UNTIL));
	if (tally_get(counters, ADVENTURING) != 0)
		tally_set(counters, INCOME_UNTIL, from);
}

static bool
changes_progress(const Entry *entry)
{
	ListCell *cell;

	foreach(cell, entry->changes)
	{
		if (((const Change *) lfirst(cell))->book == BOOK_PROGRESS)
			return true;
	}
	return false;
}

/* Called as every action ends, so that none has to know whether it changes the rate. */
void
keep_income_current(Player *player)
{
	Roster roster;

	if (!(changes_progress(&player->entry) || changes_equipment(player)) || !is_adventuring(player))
		return;

	settle_income(player);
	roster = player_roster(player);
	cache_rate(player, income_rate(player->call->rules, &roster), player->call->world->version);
}

static void
start_adventuring(Call *call, Player *player)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);

	if (is_adventuring(player))
		return;
	tally_set(counters, ADVENTURING, 1);
	tally_set(counters, INCOME_UNTIL, call->now);
}
SQL_ACTION(start_adventuring, .refundable = false);

static void
collect_income(Call *call, Player *player)
{
	const char *currency = call->rules->settings->currency->key;

	begin_adventure_action(player);
	put_int(&player->entry.result, tally_get(&player->entry.accrued, currency));
	put_int(&player->entry.result, tally_get(player_wallet(player), currency));
}
SQL_ACTION(collect_income, .refundable = false);
