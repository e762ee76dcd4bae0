/*
 * moves.c
 *		The goods of an economy, and the flows that its moves are made of.
 */
#include "postgres.h"

#include "compile/moves.h"
#include "pg/compat.h"
#include "rules/consumes.h"
#include "rules/goods.h"
#include "rules/offer.h"
#include "rules/tracks.h"

/* The same goods among the rows of other rules.  It is all NULL if they lack them. */
Goods
goods_under(const Ruleset *rules, Goods goods)
{
	const Rarity *rarity = goods_rarity(&goods);

	if (goods.item_template == NULL)
		return (Goods){goods.resource ? find_row(rules->resources, goods.resource->key) : NULL};
	goods.item_template = find_row(rules->item_templates, goods.item_template->key);
	goods.rarity = rarity->key ? find_row(rules->rarities, rarity->key) : rarity;
	return goods.item_template != NULL && goods.rarity != NULL ? goods : (Goods){0};
}

/* Resources and items are known by their rows in the first version that has them. */
Good *
good_of(Economy *economy, GoodKey key)
{
	bool known;
	Good *good;

	foreach_ptr(const Terms, terms, economy->terms)
	{
		Goods own = goods_under(terms->rules, key.goods);

		if (own.resource != NULL || own.item_template != NULL)
		{
			key.goods = own;
			break;
		}
	}
	good = hash_search(economy->numbers, &key, HASH_ENTER, &known);
	if (!known)
	{
		*good = (Good){key, list_length(economy->goods)};
		economy->goods = lappend(economy->goods, good);
	}
	return good;
}

const char *
good_key(const Good *good)
{
	if (good->key.name != NULL)
		return good->key.name;
	if (good->key.table != NULL)
		return good->key.table->key;
	if (good->key.tried != NULL)
		return row_key(good->key.tried);
	return good->key.payment ? good->key.payment->key : goods_key(&good->key.goods);
}

Conversion *
begin_move(Economy *economy, Move move, int room)
{
	move.conversion.flows = palloc(room * sizeof(Flow));
	economy->moves = lappend(economy->moves, memcpy(palloc(sizeof(Move)), &move, sizeof(Move)));
	return llast(economy->moves);
}

/* The latest move gives so many of these goods, or if that is negative takes them. */
void
add_flow(Economy *economy, GoodKey key, int64 amount)
{
	Conversion *conversion = &((Move *) llast(economy->moves))->conversion;
	Flow flow = {good_of(economy, key)->number, amount};

	for (int i = 0; i < conversion->nflows; i++)
	{
		if (conversion->flows[i].good == flow.good)
		{
			flow.amount = saturating_add(flow.amount, conversion->flows[i].amount);
			conversion->flows[i] = conversion->flows[--conversion->nflows];
		}
	}
	if (flow.amount == 0)
		return;
	conversion->flows = repalloc(conversion->flows, (conversion->nflows + 1) * sizeof(Flow));
	conversion->flows[conversion->nflows++] = flow;
}

GoodKey
resource_goods(const Move *move, const char *key)
{
	return (GoodKey){{find_row(move->terms->rules->resources, key)}};
}

/* What so much of an action, of spending or of a gain adds to the resources that count it. */
Tally
counts_of(const Terms *terms, CountKind kind, const char *name, int64 amount)
{
	Count count = {name, amount};
	Tally counts = {0};

	add_counted(terms->rules, kind, &(Tally){&count, 1}, 1, &counts);
	return counts;
}

/* The latest move gives those counts. */
void
add_counts(Economy *economy, const Move *move, CountKind kind, const char *name, int64 amount)
{
	Tally counts = counts_of(move->terms, kind, name, amount);

	foreach_count(count, &counts)
		add_flow(economy, resource_goods(move, count->key), count->value);
}

bool
move_can_take(const Move *move, Goods item)
{
	item = goods_under(move->terms->rules, item);
	return item.item_template != NULL &&
		   fits_part(move->part,
					 &(Candidate){item.item_template, item.rarity->key, MAX_ENHANCEMENT_LEVEL,
								  has_deadline(item.item_template)});
}

/* Zero if the shop does not buy it. */
int64
sale_price(const Terms *terms, Goods item)
{
	int64 price;

	item = goods_under(terms->rules, item);
	return item.item_template != NULL && !has_deadline(item.item_template) &&
				   item_sale_price(item.item_template, item.rarity, &price)
			   ? price
			   : 0;
}
