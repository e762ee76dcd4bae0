/*
 * income.c
 *		Starting to adventure, and the income that a roster earns.
 *
 * Nothing runs in the background.  The counters hold a rate and the time up to
 * which it has been paid, and a settlement pays the rest.  The rate is only a
 * cache, of what one version of the rules makes of the roster.  Whatever changes the
 * roster settles first, so only worn items that expire change it within the time that is due.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/queues.h"

/* Keys in the counters */
#define RATE_RULES "income_rules" /* the version that the rate comes from */
#define CARRY "income_carry"

STORED_CLOCK(income, BOOK_COUNTERS, INCOME_UNTIL, present_time);

/* A settlement in progress */
typedef struct Income
{
	Timed timed;
	int64 rate;
	int64 version;          /* that the rate comes from */
	TimestampTz rate_until; /* when the next worn item that it counts on expired */
	int64 carry;
	Tally earned; /* by currency */
} Income;

/* Settling first lets an action spend the income that is due. */
void
begin_adventure_action(Player *player)
{
	check_allowed(adventuring_refusal(player));
	settle_income(player);
}

/* What the roster earned as this call found it, with the gear of a time and under any rules. */
static int64
rate_under(Player *player, const Ruleset *rules, TimestampTz time)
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
	roster.worn = worn_templates(earlier_gear(player, rules, time));
	return income_rate(rules, &roster);
}

/* Income pauses while another mode is active. */
static bool
earns_income(const Player *player)
{
	return strcmp(player->mode->key, player->character->mode) == 0;
}

static void
cache_rate(Player *player, int64 rate, int32 version)
{
	tally_set(player_book(player, BOOK_COUNTERS), INCOME_RATE, rate);
	tally_set(player_book(player, BOOK_COUNTERS), RATE_RULES, version);
}

/* A version is compiled only if its rates are not those of the live one. */
static int64
rate_in(Player *player, const Era *era, TimestampTz time)
{
	const Call *call = player->call;

	return rate_under(player,
					  era->rates_since == call->world->others.rates_since
						  ? call->rules
						  : other_rules(era->checksum),
					  time);
}

/*
 * Where the time begins that is paid for.  It grows up to the cap of each stretch,
 * so a lower cap takes away nothing that was due, and a higher one adds nothing.
 */
static TimestampTz
paid_from(const Call *call, TimestampTz settled)
{
	int64 length = 0;

	foreach_stretch(stretch, call, Max(settled, MIN_TIMESTAMP))
		length = Max(length, Min(length + (stretch.until - stretch.from),
								 stretch.era.income_cap_seconds * USECS_PER_SEC));
	return call->now - length;
}

/* Income comes in no amounts that a plus could be added to, so only factors change it. */
static int64
modified_rate(int64 rate, Modifiers modifiers, Modifiers *changed_by)
{
	Product value = product_of(Max(rate, 0));

	foreach_modifier(modifier, modifiers)
	{
		product_scale(&value, modifier->factor);
		if (modifier->factor != DECIMAL_ONE)
			append_modifier(changed_by, modifier);
	}
	return product_saturate(&value, ROUND_DOWN);
}

/* A roster's rate, under the modifiers that hold for the player now. */
int64
present_income_rate(const Player *player, int64 rate)
{
	const char *currency = player->call->rules->settings->currency->key;

	return modified_rate(rate, player_modifiers(player, MODIFIES_REWARD, currency),
						 &(Modifiers){0});
}

/* Each stretch is paid at its own rate, and in its own currency. */
static void
advance_income(Timed *timed, Player *player, const Stretch *stretch)
{
	Income *income = (Income *) timed;
	const char *currency = stretch->era.currency;
	int64 length = Max(stretch->until - Max(stretch->from, timed->since), 0);
	Modifiers changed_by = {0};
	int64 rate;

	/* A rate stands in for the versions before its own. */
	if ((income->version < stretch->era.rates_since || income->rate_until <= stretch->from) &&
		(length > 0 || stretch->last))
	{
		income->rate = rate_in(player, &stretch->era, stretch->from);
		income->rate_until = next_worn_loss(player, stretch->from);
		income->version = stretch->era.version;
	}
	rate = income->rate;
	if (stretch->modifiers.count > 0 && length > 0 && rate > 0)
		rate = modified_rate(
			rate, applying_modifiers(stretch->modifiers, MODIFIES_REWARD, currency), &changed_by);
	note_modifiers(player, changed_by);
	tally_set(&income->earned, currency,
			  saturating_add(tally_get(&income->earned, currency),
							 accrue_income(rate, length, &income->carry)));
}

static void
finish_income(Timed *timed, Player *player)
{
	const Income *income = (Income *) timed;
	const Call *call = player->call;
	Tally *counters = player_book(player, BOOK_COUNTERS);

	cache_rate(player, income->rate, call->world->version);
	tally_set(counters, CARRY, income->carry);
	if (earns_income(player))
		tally_set(counters, INCOME_UNTIL, Max(call->now, tally_get(counters, INCOME_UNTIL)));
	foreach_count(earned, &income->earned)
	{
		const Resource *currency = find_row(call->rules->resources, earned->key);

		if (currency != NULL)
			count_metric(player, METRIC_GOLD_EARNED, accrue(player, currency, earned->value));
	}
}

/* For the walk.  In a mode that is not active it pays nothing, but updates the rate. */
Timed *
due_income(Player *player)
{
	const Call *call = player->call;
	const Tally *counters;
	Income *income;

	if (!is_adventuring(player))
		return NULL;

	counters = player_book(player, BOOK_COUNTERS);
	income = palloc(sizeof(Income));
	*income = (Income){{call->now, advance_income, finish_income},
					   stored_income_rate(player),
					   tally_get(counters, RATE_RULES),
					   next_worn_loss(player, DT_NOBEGIN),
					   tally_get(counters, CARRY)};
	if (earns_income(player))
		income->timed.since = paid_from(call, tally_get(counters, INCOME_UNTIL));

	/* A clock that goes back can make a scheduled version wait again. */
	if (income->version > call->world->version)
		income->version = 0;
	return &income->timed;
}

/* Paying does this by itself.  It is for what reads the rate, or the gold that has been earned. */
void
settle_income(Player *player)
{
	if (is_adventuring(player))
		(void) player_funds(player);
}

/* Work the rate out anew, for a player whose counters come from elsewhere. */
void
forget_income_rate(Player *player)
{
	const World *world = player->call->world;
	int64 version = tally_get(player_book(player, BOOK_COUNTERS), RATE_RULES);

	if (version <= 0 || version > world->version)
	{
		cache_rate(player, 0, 0);
		return;
	}
	foreach_ptr(const Era, era, world->others.eras)
	{
		if (era->version >= version)
		{
			cache_rate(player, rate_in(player, era, DT_NOBEGIN), (int32) version);
			return;
		}
	}
	cache_rate(player, rate_under(player, player->call->rules, DT_NOBEGIN), (int32) version);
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
	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_PROGRESS && !is_of_job(change->key))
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
