/*
 * check_cells.c
 *		Checks of the kinds of cell that several sheets have.
 */
#include "postgres.h"

#include "compile/check_cells.h"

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
