/*
 * item.c
 *		An item that a character holds.
 */
#include "rules/base.h"

#include "rules/enhance.h"
#include "rules/item.h"

const char *const base_stat_names[NUM_BASE_STATS] = {"damage", "armor", "evasion"};

GameItem *
item_copy(const GameItem *item)
{
	GameItem *copy = palloc(sizeof(GameItem));

	*copy = *item;
	copy->failures = tally_copy(&item->failures);
	return copy;
}

static bool
same_text(const char *a, const char *b)
{
	return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

static bool
same_bonuses(const Bonuses *a, const Bonuses *b)
{
	Tally in_a = {unconstify(Count *, &a->properties[0]), a->count, 0};
	Tally in_b = {unconstify(Count *, &b->properties[0]), b->count, 0};

	return tally_equal(&in_a, &in_b);
}

/* The ITEM_* parts in which two items differ. */
int
item_differences(const GameItem *a, const GameItem *b)
{
	int parts = 0;

	if (!same_text(a->template_key, b->template_key) || !same_text(a->rarity, b->rarity))
		parts |= ITEM_KIND;
	if (a->level != b->level)
		parts |= ITEM_LEVEL;
	if (!same_bonuses(&a->bonuses, &b->bonuses))
		parts |= ITEM_BONUSES;
	if (!tally_equal(&a->failures, &b->failures))
		parts |= ITEM_FAILURES;
	if (!same_text(a->slot, b->slot))
		parts |= ITEM_SLOT;
	if (a->locked != b->locked)
		parts |= ITEM_LOCKED;
	return parts;
}

void
item_take_parts(GameItem *item, const GameItem *source, int parts)
{
	if (parts & ITEM_KIND)
	{
		item->template_key = source->template_key;
		item->rarity = source->rarity;
	}
	if (parts & ITEM_LEVEL)
		item->level = source->level;
	if (parts & ITEM_BONUSES)
		item->bonuses = source->bonuses;
	if (parts & ITEM_FAILURES)
		item->failures = tally_copy(&source->failures);
	if (parts & ITEM_SLOT)
		item->slot = source->slot;
	if (parts & ITEM_LOCKED)
		item->locked = source->locked;
}

char *
item_display_name(const ItemTemplate *kind, const GameItem *item)
{
	return item->level > 0 ? psprintf("+%d %s", item->level, kind->name) : pstrdup(kind->name);
}

/* A base stat as enhanced.  Validation refuses rules under which it would not fit. */
int64
item_base_stat(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item, BaseStat stat)
{
	int64 bonus;

	if (!enhancement_stat_bonus(rules, kind->base[stat], item->level, &bonus))
		return PG_INT64_MAX;
	return saturating_add(kind->base[stat], bonus);
}

/* Add what the item gives its wearer, by stat.  Returns false on overflow. */
bool
item_add_stats(const Ruleset *rules, const GameItem *item, Tally *totals)
{
	const ItemTemplate *kind = find_row(rules->item_templates, item->template_key);
	bool fits = true;

	for (BaseStat stat = 0; kind != NULL && stat < NUM_BASE_STATS; stat++)
		fits &= tally_add(totals, base_stat_names[stat], item_base_stat(rules, kind, item, stat));
	for (int i = 0; i < item->bonuses.count; i++)
		fits &=
			tally_add(totals, item->bonuses.properties[i].key, item->bonuses.properties[i].value);
	return fits;
}
