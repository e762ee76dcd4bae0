/*
 * loot_model.c
 *		A loot table and all that it nests, as a set of numbered states of luck.
 *
 * The states multiply with each count of misses and each box, so a nest is first
 * focused on some wanted entries, and forgets all that cannot affect them.
 */
#include "rules/base.h"

#include "common/int.h"

#include "rules/loot.h"
#include "rules/loot_model.h"

/* Opening a nest */

static bool
is_listed(const LootEntry *entry)
{
	return entry->loot_table->kind != LOOT_WEIGHTED || entry->nested_table != NULL;
}

/* Number the tables, each after all that it nests, and the keys of their misses. */
static void
survey(Nest *nest, const LootTable *table, Tally *tables, Tally *keys)
{
	if (tally_get_or(tables, table->key, -1) >= 0)
		return;
	foreach_row(entry, table->entries)
	{
		CHECK_FOR_INTERRUPTS();
		if (!entry->in_play)
			continue;
		nest->nentries++;
		if (entry->nested_table != NULL)
			survey(nest, entry->nested_table, tables, keys);
		if (entry->luck_key != NULL && table->kind != LOOT_BOX)
			tally_put(keys, entry->luck_key, tally_get_or(keys, entry->luck_key, keys->size));
	}
	tally_put(tables, table->key, tables->size);
}

static NestTable *
add_table(Nest *nest, const LootTable *rules, const Tally *tables, const Tally *keys)
{
	NestTable **place = &nest->tables[tally_get(tables, rules->key)];
	NestTable *table = *place;

	if (table != NULL)
		return table;
	table = *place = palloc(sizeof(NestTable));
	*table = (NestTable){rules, (int) (place - nest->tables), loot_total_weight(rules, NULL),
						 .own = palloc(rules->entries.count * sizeof(NestEntry)),
						 .entries = palloc(rules->entries.count * sizeof(NestEntry *))};

	foreach_row(entry, rules->entries)
	{
		NestEntry *added;

		if (!entry->in_play)
			continue;
		added = &table->own[table->nown++];
		*added = (NestEntry){entry, nest->nentries, table};
		nest->entries[nest->nentries++] = added;
		if (entry->nested_table != NULL)
			added->nested = add_table(nest, entry->nested_table, tables, keys);
		if (entry->luck_key != NULL && rules->kind != LOOT_BOX)
			added->misses = &nest->misses[tally_get(keys, entry->luck_key)];
		if (is_listed(entry))
			table->entries[table->nentries++] = added;
	}
	table->branches = palloc((table->nentries + 2) * sizeof(Branch));
	return table;
}

static void
find_shared_misses(Nest *nest)
{
	NestTable **users = palloc0(nest->nmisses * sizeof(NestTable *));

	for (int i = 0; i < nest->nentries; i++)
	{
		NestEntry *own = nest->entries[i];
		NestTable **user = own->misses ? &users[own->misses - nest->misses] : NULL;

		if (user != NULL && *user == NULL)
			*user = own->table;
		else if (user != NULL && *user != own->table)
			(*user)->shares_misses = own->table->shares_misses = true;
	}
	pfree(users);
}

/* The table must be in play. */
Nest *
open_nest(const LootTable *table)
{
	Nest *nest = palloc0(sizeof(Nest));
	Tally tables = {0};
	Tally keys = {0};

	survey(nest, table, &tables, &keys);
	*nest =
		(Nest){table,
			   palloc(nest->nentries * sizeof(NestEntry *)),
			   .counters = palloc((nest->nentries + 2 * (size_t) tables.size) * sizeof(Counter *)),
			   .tables = palloc0(tables.size * sizeof(NestTable *)),
			   .ntables = tables.size,
			   .misses = palloc(keys.size * sizeof(Counter)),
			   .nmisses = keys.size};
	add_table(nest, table, &tables, &keys)->most_rolls = table->rolls;
	find_shared_misses(nest);

	/* Only one versus several is of use, so the counts stop at 2. */
	for (int t = nest->ntables - 1; t >= 0; t--)
	{
		const NestTable *outer = nest->tables[t];

		for (int i = 0; i < outer->nentries; i++)
		{
			NestTable *inner = outer->entries[i]->nested;
			int64 uses = outer->most_rolls * Min(outer->entries[i]->entry->max_quantity, 2);

			if (inner != NULL)
				inner->most_rolls = Min(inner->most_rolls + uses * inner->rules->rolls, 2);
		}
	}
	pfree(tables.counts);
	if (keys.counts != NULL)
		pfree(keys.counts);
	return nest;
}

void
close_nest(Nest *nest)
{
	for (int t = 0; t < nest->ntables; t++)
	{
		pfree(nest->tables[t]->own);
		pfree(nest->tables[t]->entries);
		pfree(nest->tables[t]->branches);
		pfree(nest->tables[t]);
	}
	pfree(nest->entries);
	pfree(nest->counters);
	pfree(nest->tables);
	pfree(nest->misses);
	pfree(nest);
}

/* Focusing it */

static bool
leads_on(const NestEntry *entry)
{
	return entry->nested != NULL && entry->nested->matters;
}

static bool
has_misses(const NestEntry *entry)
{
	return entry->misses != NULL && entry->misses->top > 0;
}

/*
 * An entry matters if its hit is wanted, or changes misses that matter, or leads
 * to such an entry, or keeps one from being tried.  Its own misses then matter
 * too.  Returns true if more of them do than before.
 */
static bool
find_branches(NestTable *table, const Tally *luck)
{
	bool grew = false;

	table->nbranches = 0;
	for (int i = table->nentries - 1; i >= 0; i--)
	{
		const NestEntry *own = table->entries[i];
		const LootEntry *entry = own->entry;

		if (!own->wanted && !leads_on(own) && !has_misses(own) &&
			!(table->rules->kind == LOOT_FIRST && table->nbranches > 0))
			continue;
		if (own->misses != NULL && last_rise(entry->chance, entry->pity) > own->misses->top)
		{
			*own->misses = (Counter){own->misses, last_rise(entry->chance, entry->pity),
									 tally_get(luck, entry->luck_key)};
			grew = true;
		}
		table->branches[table->nbranches++] =
			(Branch){entry, leads_on(own) ? own->nested : NULL, own->wanted,
					 has_misses(own) ? own->misses : NULL};
	}
	table->matters = table->nbranches > 0 || table->wanted_weight > 0;

	for (int i = 0, j = table->nbranches - 1; i < j; i++, j--)
	{
		Branch swapped = table->branches[i];

		table->branches[i] = table->branches[j];
		table->branches[j] = swapped;
	}
	return grew;
}

/* A pick has a branch for each entry that leads on, for the wanted rest, and for all else. */
static void
weigh_branches(NestTable *table, const Tally *luck)
{
	Branch wanted = {.wanted = true, .weight = table->wanted_weight, .drawn.owner = table->rules};
	Branch others = {.weight = table->total_weight, .drawn.owner = table};

	table->nbranches = 0;
	for (int i = 0; i < table->nentries; i++)
	{
		const NestEntry *own = table->entries[i];
		const LootEntry *entry = own->entry;
		int64 drawn = entry->luck_key ? Min(tally_get(luck, entry->luck_key), entry->weight) : 0;

		if (leads_on(own))
		{
			table->branches[table->nbranches++] = (Branch){
				entry, own->nested, own->wanted, NULL, entry->weight, {entry, .start = drawn}};
			others.weight -= entry->weight;
		}
		else if (own->wanted)
		{
			wanted.weight += entry->weight;
			wanted.drawn.start += drawn;
		}
		else
			others.drawn.start += drawn;
	}
	others.weight -= wanted.weight;
	if (wanted.weight > 0)
		table->branches[table->nbranches++] = wanted;
	if (others.weight > 0)
		table->branches[table->nbranches++] = others;
}

static void
add_box_counters(Nest *nest, NestTable *box, Horizon horizon)
{
	for (int i = 0; i < box->nbranches; i++)
	{
		Branch *branch = &box->branches[i];

		/* Until the first hit, nothing that is wanted has left. */
		if (horizon == FIRST_HIT && branch->wanted)
			continue;
		branch->drawn.top = branch->weight;
		branch->counter = nest->counters[nest->ncounters++] = &branch->drawn;
	}
	box->has_state = nest->may_cycle = true;
}

static void
finish_table(Nest *nest, NestTable *table, Horizon horizon, const Tally *luck)
{
	if (picks_by_weight(table->rules))
		weigh_branches(table, luck);

	table->has_state = false;
	for (int i = 0; i < table->nbranches; i++)
	{
		const Branch *branch = &table->branches[i];

		table->has_state |= branch->counter || (branch->nested && branch->nested->has_state);
		nest->may_cycle |= branch->counter && loot_chance(branch->entry, NULL) == 0;
	}

	/* A box is in a random order, so that a lone draw has the chances of a full one on average. */
	if (table->rules->kind == LOOT_BOX &&
		(horizon != LONG_RUN || table->most_rolls > 1 || table->has_state))
		add_box_counters(nest, table, horizon);
}

static int
compare_counters(const void *a, const void *b)
{
	int64 left = (*(Counter *const *) a)->top;
	int64 right = (*(Counter *const *) b)->top;

	return (left > right) - (left < right);
}

/* The longest counter is the highest digit, which suits a chain. */
static bool
number_states(Nest *nest)
{
	qsort(nest->counters, nest->ncounters, sizeof(Counter *), compare_counters);
	nest->nstates = 1;
	nest->start = 0;
	for (int i = 0; i < nest->ncounters; i++)
	{
		Counter *counter = nest->counters[i];

		counter->unit = nest->nstates;
		if (pg_mul_u64_overflow(nest->nstates, counter->top + 1, &nest->nstates))
			return false;
		nest->start += counter->unit * Max(Min(counter->start, counter->top), 0);
	}
	return true;
}

/* Luck is a character's book of it.  Returns false if there are too many states to number. */
bool
focus_nest(Nest *nest, Wanted wanted, Horizon horizon, const Tally *luck)
{
	nest->focus_steps = 0;
	memset(nest->misses, 0, nest->nmisses * sizeof(Counter));
	for (int i = 0; i < wanted.count; i++)
	{
		NestEntry *own = wanted.entries[i];

		own->wanted = true;
		own->table->wanted_weight += is_listed(own->entry) ? 0 : own->entry->weight;
	}

	for (bool grew = true; grew;)
	{
		CHECK_FOR_INTERRUPTS();
		grew = false;
		for (int t = 0; t < nest->ntables; t++)
		{
			grew |= find_branches(nest->tables[t], luck);
			nest->focus_steps += nest->tables[t]->nentries + 1;
		}
	}

	nest->ncounters = 0;
	nest->may_cycle = false;
	for (int i = 0; i < nest->nmisses; i++)
	{
		if (nest->misses[i].top > 0)
			nest->counters[nest->ncounters++] = &nest->misses[i];
	}
	for (int t = 0; t < nest->ntables; t++)
	{
		if (nest->tables[t]->matters)
			finish_table(nest, nest->tables[t], horizon, luck);
	}

	for (int i = 0; i < wanted.count; i++)
	{
		wanted.entries[i]->wanted = false;
		wanted.entries[i]->table->wanted_weight = 0;
	}
	return number_states(nest);
}
