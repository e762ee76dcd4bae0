/*
 * check_cells.c
 *		Checks of the kinds of cell that several sheets have.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "rules/conditions.h"

/* An apostrophe keeps a spreadsheet from making a number of a key such as 007. */
#define BETWEEN_WORDS " \t\r\n,;'"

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
	link_names(compiler, row, "requires", requirement->least);
	link_names(compiler, row, "requires_below", requirement->below);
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
