/*
 * loot_spread.c
 *		Rolling a nest of loot tables from every state of luck at once.
 *
 * This does to a spread of states what roll_entries() does to one.  Each function
 * adds the states that may follow to "after".
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/loot_model.h"

#define USES_FOR_UNIT_OF_WORK 8

/* A product stops here, short of the subnormal numbers on which a processor is slow. */
#define NEGLIGIBLE 1e-200

static void roll_table(Nest *nest, NestTable *table, Spread *spread, int rolls);

static int64
count_in(uint64 state, const Counter *counter)
{
	return counter ? (int64) (state / counter->unit % (counter->top + 1)) : 0;
}

static uint64
with_count(uint64 state, const Counter *counter, int64 count)
{
	if (counter == NULL)
		return state;
	return state + (uint64) (count - count_in(state, counter)) * counter->unit;
}

static double
as_double(Decimal chance)
{
	return (double) chance / DECIMAL_ONE;
}

static Decimal
branch_chance(const Branch *branch, uint64 state)
{
	return chance_with_pity(branch->entry->chance, branch->entry->pity,
							count_in(state, branch->counter));
}

/* Uses of a nested table that has no state are all alike, so one of them is rolled for all. */
static void
use_stateless(Nest *nest, const Branch *branch, uint64 state, double chance, Spread *after)
{
	const LootEntry *entry = branch->entry;
	double quantities = (double) (entry->max_quantity - entry->min_quantity + 1);
	double hit_before = nest->hit;
	Spread one_use = {0};
	double goes_on;
	double going = 1;
	double uses_made = 0;
	double all_going = 0;
	double all_uses = 0;

	nest->hit = 0;
	spread_add(&one_use, state, 1);
	roll_table(nest, branch->nested, &one_use, branch->nested->rules->rolls);
	goes_on = one_use.count > 0 ? one_use.shares[0].chance : 0;

	for (int64 uses = 1; uses <= entry->max_quantity; uses++)
	{
		uses_made += going;
		going = going > NEGLIGIBLE ? going * goes_on : 0;
		if (uses >= entry->min_quantity)
		{
			all_uses += uses_made;
			all_going += going;
		}
	}
	nest->work -= entry->max_quantity / USES_FOR_UNIT_OF_WORK;
	nest->hit = hit_before + chance * nest->hit * all_uses / quantities;
	if (one_use.count > 0)
		spread_add(after, state, chance * all_going / quantities);
	spread_free(&one_use);
}

static void
use_nested(Nest *nest, const Branch *branch, uint64 state, double chance, Spread *after)
{
	Spread going = {0};

	/* Each quantity is as likely, so after each use an even part of those who go on stops. */
	spread_add(&going, state, chance);
	for (int64 uses = 1; uses <= branch->entry->max_quantity && nest->work >= 0; uses++)
	{
		double quantities_left = (double) (branch->entry->max_quantity - uses + 1);

		roll_table(nest, branch->nested, &going, branch->nested->rules->rolls);
		for (int i = 0; uses >= branch->entry->min_quantity && i < going.count; i++)
		{
			spread_add(after, going.shares[i].state, going.shares[i].chance / quantities_left);
			going.shares[i].chance *= (quantities_left - 1) / quantities_left;
		}
	}
	spread_free(&going);
}

static void
take_branch(Nest *nest, const Branch *branch, uint64 state, double chance, Spread *after)
{
	nest->work--;
	if (branch->wanted)
		nest->hit += chance;
	if (branch->wanted && nest->on_hit == STOP_AT_HIT)
		return;

	if (branch->nested != NULL && branch->nested->has_state)
		use_nested(nest, branch, state, chance, after);
	else if (branch->nested != NULL && nest->on_hit != IGNORE_HIT)
		use_stateless(nest, branch, state, chance, after);
	else
		spread_add(after, state, chance);
}

static void
roll_by_weight(Nest *nest, const NestTable *table, Share from, Spread *after)
{
	int64 total = table->total_weight;
	uint64 refilled = from.state;

	for (int i = 0; i < table->nbranches; i++)
	{
		total -= count_in(from.state, table->branches[i].counter);
		refilled = with_count(refilled, table->branches[i].counter, 0);
	}
	for (int i = 0; i < table->nbranches; i++)
	{
		const Branch *branch = &table->branches[i];
		int64 drawn = count_in(from.state, branch->counter);

		if (drawn < branch->weight)
			take_branch(nest, branch,
						total == 1 ? refilled : with_count(from.state, branch->counter, drawn + 1),
						from.chance * (double) (branch->weight - drawn) / (double) total, after);
	}
}

static uint64
with_all_missed(const NestTable *table, uint64 state)
{
	uint64 missed = state;

	for (int i = 0; i < table->nbranches; i++)
	{
		const Counter *counter = table->branches[i].counter;

		if (counter != NULL)
			missed = with_count(missed, counter, Min(count_in(state, counter) + 1, counter->top));
	}
	return missed;
}

static void
roll_until_hit(Nest *nest, const NestTable *table, Share from, Spread *after)
{
	uint64 missed = with_all_missed(table, from.state);

	for (int i = 0; i < table->nbranches; i++)
	{
		const Branch *branch = &table->branches[i];
		Decimal chance = branch_chance(branch, from.state);

		if (chance > 0)
			take_branch(nest, branch, with_count(missed, branch->counter, 0),
						from.chance * as_double(chance), after);
		if (chance == DECIMAL_ONE)
			return;
		from.chance *= as_double(DECIMAL_ONE - chance);
	}
	spread_add(after, missed, from.chance);
}

/* Follow the entries in order, now that it is settled which of those with misses have hit. */
static void
follow_each(Nest *nest, const NestTable *table, Share from, Spread *after)
{
	Spread going = {0};

	spread_add(&going, from.state, from.chance);
	for (int b = 0; b < table->nbranches; b++)
	{
		const Branch *branch = &table->branches[b];
		Decimal chance = branch->counter ? branch->hits * DECIMAL_ONE : branch_chance(branch, 0);
		Spread next = {0};

		for (int i = 0; i < going.count && nest->work-- >= 0; i++)
		{
			Share share = going.shares[i];

			if (chance > 0)
				take_branch(nest, branch, share.state, share.chance * as_double(chance), &next);
			if (chance < DECIMAL_ONE)
				spread_add(&next, share.state, share.chance * as_double(DECIMAL_ONE - chance));
		}
		spread_tidy(&next);
		spread_free(&going);
		going = next;
	}
	for (int i = 0; i < going.count; i++)
		spread_add(after, going.shares[i].state, going.shares[i].chance);
	spread_free(&going);
}

/* Go through the ways in which the entries with misses, from "first" on, can hit. */
static void
roll_each(Nest *nest, NestTable *table, int first, uint64 before, Share from, Spread *after)
{
	Branch *branch;
	Decimal chance;

	CHECK_FOR_INTERRUPTS();
	while (first < table->nbranches && table->branches[first].counter == NULL)
		first++;
	if (first == table->nbranches)
	{
		follow_each(nest, table, from, after);
		return;
	}

	branch = &table->branches[first];
	chance = branch_chance(branch, before);
	branch->hits = true;
	if (chance > 0 && nest->work >= 0)
		roll_each(
			nest, table, first + 1, before,
			(Share){with_count(from.state, branch->counter, 0), from.chance * as_double(chance)},
			after);
	branch->hits = false;
	if (chance < DECIMAL_ONE && nest->work >= 0)
		roll_each(nest, table, first + 1, before,
				  (Share){from.state, from.chance * as_double(DECIMAL_ONE - chance)}, after);
}

static void
roll_table(Nest *nest, NestTable *table, Spread *spread, int rolls)
{
	for (int roll = 0; roll < rolls; roll++)
	{
		Spread after = {0};

		CHECK_FOR_INTERRUPTS();
		for (int i = 0; i < spread->count && nest->work >= 0; i++)
		{
			Share from = spread->shares[i];

			nest->work -= table->nbranches;
			if (picks_by_weight(table->rules))
				roll_by_weight(nest, table, from, &after);
			else if (table->rules->kind == LOOT_FIRST)
				roll_until_hit(nest, table, from, &after);
			else
				roll_each(nest, table, 0, from.state,
						  (Share){with_all_missed(table, from.state), from.chance}, &after);
		}
		nest->work -= (int64) after.count * 2;
		spread_tidy(&after);
		spread_free(spread);
		*spread = after;
	}
}

/*
 * Replace the spread by what it is after so many rolls of the outermost table.
 * The result is of no use if nest->work has fallen below zero.
 */
void
roll_spread(Nest *nest, Spread *spread, int rolls)
{
	roll_table(nest, outermost_table(nest), spread, rolls);
}
