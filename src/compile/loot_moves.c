/*
 * loot_moves.c
 *		The moves of an economy that turn uses of a loot table into what they give on average.
 *
 * Misses under a pity_key that tables share can be made in one and used in another.
 * So an entry with such a key gives nothing by itself.  Its prize is had for one try of
 * it, and for as many rolls of any of those tables as a hit takes on average.
 */
#include "postgres.h"

#include <math.h>

#include "common/hashfn.h"
#include "miscadmin.h"

#include "compile/best_loot.h"
#include "compile/moves.h"
#include "pg/compat.h"
#include "rules/goods.h"
#include "rules/loot.h"
#include "rules/loot_amounts.h"

/* So many uses of a table give a whole number of most means, such as thirds and sevenths. */
#define MANY_USES (INT64CONST(7) * 9 * 11 * 13 * 1000000000)
#define MOST_LOOT 1e17
#define MEAN_DIGITS 10
#define MEAN_ERROR 1e-14

/* The rolls for a hit are a whole number for so many hits. */
#define MANY_HITS 1000000

typedef struct ItemUses
{
	int64 price;
	uint64 consumers; /* a hash of the other ways to use it up; 0 for none */
} ItemUses;

typedef struct LikeItems
{
	ItemUses uses;
	Good *first;
} LikeItems;

/*
 * These keep the move of a large table small.  An item that can only be sold counts as
 * its best price, and any other as the first that has the same price and the same uses.
 */
static Good *
good_of_drop(Economy *economy, Goods goods, double *mean, const List *consuming)
{
	Good *currency = list_nth(economy->goods, CURRENCY_GOOD);
	ItemUses uses = {0};
	LikeItems *like;
	bool known;

	if (goods.item_template == NULL)
		return good_of(economy, (GoodKey){goods});
	foreach_ptr(const Terms, terms, economy->terms)
	{
		if (strcmp(terms->rules->settings->currency->key, good_key(currency)) == 0)
			uses.price = Max(uses.price, sale_price(terms, goods));
		else
			uses.consumers = hash_combine64(uses.consumers, sale_price(terms, goods));
	}
	for (int i = 0; i < list_length(consuming); i++)
	{
		if (move_can_take(list_nth(consuming, i), goods))
			uses.consumers = hash_combine64(uses.consumers, hash_bytes_uint32_extended(i, 0));
	}

	if (uses.consumers == 0 && uses.price > 0)
	{
		*mean *= (double) uses.price;
		return currency;
	}
	like = hash_search(economy->like_items, &uses, HASH_ENTER, &known);
	if (!known)
		like->first = good_of(economy, (GoodKey){goods});
	return like->first;
}

/* The good that a roll makes for the entry's pity_key, which must be shared. */
static Good *
shared_rolls(Economy *economy, const Terms *terms, const LootEntry *entry)
{
	return good_of(economy, (GoodKey){.name = shared_luck_key(terms->loot, entry)});
}

/* Add to a good's mean, and to the list of those that have one. */
static List *
add_mean(List *given, Good *good, double mean)
{
	if (good->mean == 0)
		given = lappend(given, good);
	good->mean += mean;
	return given;
}

static List *
add_mean_counts(Economy *economy, const Terms *terms, List *given, CountKind kind, const char *name,
				double mean)
{
	Tally counts = counts_of(terms, kind, name, 1);

	foreach_count(count, &counts)
		given =
			add_mean(given, good_of(economy, resource_goods(&(Move){.terms = terms}, count->key)),
					 mean * (double) count->value);
	return given;
}

static List *
add_drop(Economy *economy, const Terms *terms, Drop drop, const List *consuming, List *given)
{
	bool shared = shared_luck_key(terms->loot, drop.entry) != NULL;
	double amount = drop.mean;
	Good *good;

	CHECK_FOR_INTERRUPTS();
	if (shared && drop.rolls > 0)
		given = add_mean(given, shared_rolls(economy, terms, drop.entry), drop.rolls);
	if (drop.mean <= 0 || !(shared || gives_goods(drop.entry)))
		return given;
	good = shared ? good_of(economy, (GoodKey){.tried = drop.entry, .terms = terms})
				  : good_of_drop(economy, drop.entry->goods, &drop.mean, consuming);
	if (good->key.goods.resource != NULL)
		given = add_mean_counts(economy, terms, given, COUNT_GAINED, good_key(good), drop.mean);
	if (good->key.goods.resource != NULL && drop.entry->goods.resource == NULL)
		given = add_mean_counts(economy, terms, given, COUNT_ACTION, "sell_item", amount);
	return add_mean(given, good, drop.mean);
}

/* Round down to the digits that are sure, so that loot which breaks even never seems to gain. */
static int64
whole_amount(double amount)
{
	double step;

	amount = fmin(amount * (1 + MEAN_ERROR), MOST_LOOT);
	step = pow(10, fmax(floor(log10(amount)) + 1 - MEAN_DIGITS, 0));
	return (int64) (amount / step) * (int64) step;
}

/* Add the move that turns many uses of a table into what they give. */
void
add_loot(Economy *economy, const Good *uses_of, const TableDrops *found, const List *consuming)
{
	const Terms *terms = uses_of->key.terms;
	List *given = NIL;
	int64 uses = MANY_USES;
	Conversion *conversion;

	for (int i = 0; i < found->count; i++)
		given = add_drop(economy, terms, found->drops[i], consuming, given);
	foreach_ptr(const Good, good, given)
	{
		while (uses > 1 && good->mean * (double) uses > MOST_LOOT)
			uses = uses % 10 == 0 ? uses / 10 : 1;
	}

	conversion = begin_move(economy, (Move){.on_average = true}, list_length(given) + 1);
	conversion->flows[conversion->nflows++] = (Flow){uses_of->number, -uses};
	foreach_ptr(Good, good, given)
	{
		int64 amount = whole_amount(good->mean * (double) uses);

		if (amount > 0)
			conversion->flows[conversion->nflows++] = (Flow){good->number, amount};
		good->mean = 0;
	}
	list_free(given);
}

static GoodKey
prize_of(const Good *tries)
{
	const LootEntry *entry = tries->key.tried;

	return entry->nested_table ? (GoodKey){.table = entry->nested_table, .terms = tries->key.terms}
							   : (GoodKey){entry->goods};
}

void
join_pity_key(Economy *economy, const Good *tries)
{
	const LootEntry *entry = tries->key.tried;
	Good *rolls = shared_rolls(economy, tries->key.terms, entry);
	const Adjustment *best = adjustment_of(extreme_chance(tries->key.terms->outlook, entry));

	rolls->factor =
		Max(rolls->factor, best ? product_apply(&best->factor, DECIMAL_ONE) : DECIMAL_ONE);
	rolls->plus = Max(rolls->plus, best ? best->plus : 0);
	rolls->chance = Max(rolls->chance, entry->chance);
	rolls->pity = kinder_pity(rolls->pity, entry->pity);
	if (!is_blank(entry))
		(void) good_of(economy, prize_of(tries));
}

/* Every entry must have joined its pity_key. */
void
add_shared_hits(Economy *economy, const Good *tries)
{
	const LootEntry *entry = tries->key.tried;
	const Good *rolls = shared_rolls(economy, tries->key.terms, entry);
	const Terms *terms = tries->key.terms;
	int64 prize = whole_amount(best_mean_amount(terms->outlook, entry) * MANY_HITS);
	Adjustment kindest = {rolls->plus, product_of(1)};
	Pity pity = rolls->pity;
	double needed;

	CHECK_FOR_INTERRUPTS();
	product_scale(&kindest.factor, Max(rolls->factor, DECIMAL_ONE));
	pity.adjustment = &kindest;
	needed = least_mean_tries(rolls->chance, pity) * MANY_HITS;
	(void) begin_move(economy, (Move){.on_average = true}, 1);
	add_flow(economy, tries->key, -MANY_HITS);
	add_flow(economy, rolls->key, -whole_amount(needed));
	add_flow(economy, prize_of(tries), prize);
	if (entry->goods.resource != NULL)
		add_counts(economy, &(Move){.terms = terms}, COUNT_GAINED, loot_outcome(entry), prize);
}

HTAB *
new_like_items(void)
{
	return new_hash("game_rules like items", sizeof(ItemUses), sizeof(LikeItems));
}
