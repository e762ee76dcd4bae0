/*
 * goods.c
 *		What a loot entry, an offer or a recipe gives.
 */
#include "rules/base.h"

#include "rules/goods.h"

#define NOTHING "nothing"

const char *
goods_key(const Goods *goods)
{
	if (goods->resource != NULL)
		return goods->resource->key;
	return goods->item_template ? goods->item_template->key : NOTHING;
}

const char *
goods_name(const Goods *goods)
{
	if (goods->resource != NULL)
		return goods->resource->name;
	return goods->item_template ? goods->item_template->name : NOTHING;
}

/* NULL unless it is an item. */
const Rarity *
goods_rarity(const Goods *goods)
{
	if (goods->item_template == NULL)
		return NULL;
	return goods->rarity ? goods->rarity : goods->item_template->rarity;
}

/* The moment from which no one can be given them, or the largest one. */
int64
goods_end(const Goods *goods)
{
	if (goods->item_template != NULL)
		return goods->item_template->ends_at;
	return goods->resource ? goods->resource->ends_at : PG_INT64_MAX;
}

bool
goods_retired(const Goods *goods)
{
	if (goods->item_template != NULL)
		return goods->item_template->retired || goods_rarity(goods)->retired;
	return goods->resource != NULL && goods->resource->retired;
}
