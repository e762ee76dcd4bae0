/*
 * check_cells.c
 *		Checks of the kinds of cell that several sheets have.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "rules/conditions.h"
#include "rules/tracks.h"

/* Nobody is given a retired resource, so the cost could soon not be paid.  It may be NULL. */
void
check_payable(Compiler *compiler, const Ruleset *rules, const void *row, const char *column,
			  const Tally *cost)
{
	foreach_count(part, cost)
	{
		const Resource *resource = find_row(rules->resources, part->key);

		if (resource != NULL && resource->retired)
			report(compiler, row, column, "%s is retired", part->key);
	}
}

/* Returns whether they are a resource or an item at all. */
bool
link_goods(Compiler *compiler, const void *row, const Goods *goods)
{
	if (goods->resource != NULL && goods->item_template != NULL)
		report(compiler, row, "item_template", "a row has a resource or an item, not both");
	if (goods->rarity != NULL && goods->item_template == NULL)
		report(compiler, row, "rarity", "only an item has a rarity");
	return goods->resource != NULL || goods->item_template != NULL;
}

/* The words of a cell that is a list.  It may be NULL. */
Tally
words_in(const char *list)
{
	Tally words = {0};

	while (list != NULL && *(list += strspn(list, BETWEEN_WORDS)) != '\0')
	{
		size_t length = strcspn(list, BETWEEN_WORDS);

		CHECK_FOR_INTERRUPTS();
		tally_put(&words, pnstrdup(list, length), 1);
		list += length;
	}
	return words;
}

static void
link_names(Compiler *compiler, const void *row, const char *column, const Tally *bounds)
{
	foreach_count(bound, bounds)
	{
		const char *key;
		Meaning meaning = meaning_of(compiler->rules, bound->key, &key);

		if (meaning == MEANS_NOTHING && strchr(bound->key, '/') != NULL)
			report(compiler, row, column,
				   "\"%s\" is not worn/ and a template, or level/ and a track", bound->key);
		else if (meaning == MEANS_NOTHING || meaning == MEANS_SEVERAL)
			report(compiler, row, column, "\"%s\" is %s of level, a stat and a resource",
				   bound->key, meaning == MEANS_NOTHING ? "none" : "more than one");
	}
}

/* The columns requires, requires_below and cohorts.  No row in play names a retired cohort. */
void
link_conditions(Compiler *compiler, const void *row, bool retired, const Requirement *requirement,
				const Tally *cohorts)
{
	/* A retired row is kept for good, and may outlive the track that it names. */
	if (!retired)
	{
		link_names(compiler, row, "requires", requirement->least);
		link_names(compiler, row, "requires_below", requirement->below);
	}
	foreach_count(name, cohorts)
	{
		const Cohort *cohort = find_row(compiler->rules->cohorts, name->key);

		if (cohort == NULL)
			report(compiler, row, "cohorts", "\"%s\" is not a key of cohorts", name->key);
		else if (cohort->retired && !retired)
			report(compiler, row, "cohorts",
				   "%s is retired: retire this row too, or clear the cell to give it to everyone",
				   name->key);
	}
}

/* Why nobody can have as much as a bound of "requires" asks, or NULL. */
const char *
why_out_of_reach(const Ruleset *rules, const Count *least)
{
	const char *key;
	Meaning meaning = meaning_of(rules, least->key, &key);
	int most = 0;

	if (meaning == MEANS_LEVEL)
		return least->value > Max(rules->levels.count, 1)
				   ? psprintf("the top level is %d", Max(rules->levels.count, 1))
				   : NULL;
	if (meaning == MEANS_STAT)
		most = find_row(rules->stats, key)->max_value;
	else if (meaning == MEANS_TRACK_LEVEL)
		most = level_at(track_rows(rules, key), PG_INT64_MAX);
	else if (meaning == MEANS_WORN)
	{
		const char *kind = find_row(rules->item_templates, key)->slot;

		foreach_row(slot, rules->slots)
			most += kind != NULL && strcmp(slot->accepts, kind) == 0;
	}
	else
		return NULL;
	return least->value > most
			   ? psprintf("%s goes up to %d", meaning == MEANS_STAT ? key : least->key, most)
			   : NULL;
}

/* Report each bound of "requires_below" that nobody who meets "requires" can be under. */
void
check_bounds_agree(Compiler *compiler, const void *row, const Requirement *requirement,
				   const char *verdict)
{
	const Ruleset *rules = compiler->rules;

	foreach_count(below, requirement->below)
	{
		const char *key;
		Meaning meaning = meaning_of(rules, below->key, &key);
		int64 lowest =
			meaning == MEANS_STAT ? find_row(rules->stats, key)->min_value : meaning == MEANS_LEVEL;

		CHECK_FOR_INTERRUPTS();
		foreach_count(least, requirement->least)
		{
			const char *other;

			if (meaning_of(rules, least->key, &other) == meaning && meaning != MEANS_NOTHING &&
				strcmp(key, other) == 0)
				lowest = Max(lowest, least->value);
		}
		if (below->value <= lowest)
			report(compiler, row, "requires_below",
				   "%s, as no %s fits: it must be at least %lld and below %lld", verdict,
				   below->key, (long long) lowest, (long long) below->value);
	}
}

/* The columns reward, reward_items and stats, and the loot table */
void
link_rewards(Compiler *compiler, const Ruleset *rules, Offer *offer)
{
	foreach_count(part, offer->reward)
	{
		const Resource *resource = find_row(rules->resources, part->key);

		if (resource != NULL && resource->retired)
			offer->withdrawn = part->key;
	}
	foreach_count(part, offer->reward_items)
	{
		const ItemTemplate *kind = find_row(rules->item_templates, part->key);

		if (kind == NULL)
			report(compiler, offer, "reward_items", "\"%s\" is not a key of item_templates",
				   part->key);
		else if (kind->retired || kind->rarity->retired)
			offer->withdrawn = part->key;
		if (part->value < 1)
			report(compiler, offer, "reward_items", "the number of %s must be 1 or more",
				   part->key);
		offer->items = saturating_add(offer->items, part->value);
	}
	if (offer->items > MAX_BATCH)
		report(compiler, offer, "reward_items", "has more than %d items", MAX_BATCH);

	foreach_count(part, offer->stats)
	{
		const Stat *stat = find_row(rules->stats, part->key);

		if (stat == NULL)
			report(compiler, offer, "stats", "\"%s\" is not a key of stats", part->key);
		else if (stat->retired)
			offer->withdrawn = part->key;
	}
	if (offer->loot_table != NULL && !offer->loot_table->in_play)
		offer->withdrawn = offer->loot_table->key;
}
