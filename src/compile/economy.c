/*
 * economy.c
 *		All that a player can do without limit in one mode, as conversions between goods.
 *
 * Nothing passes between modes, so each is an economy of its own, in which a
 * player has the best modifiers and every zone open.  Each offer that can be
 * taken without limit is a move in it, and loot counts as what it gives on average.
 *
 * Misses under a pity_key that tables share can be made in one and used in another.
 * So an entry with such a key gives nothing by itself.  Its prize is had for one try of
 * it, and for as many rolls of any of those tables as a hit takes on average.
 */
#include "postgres.h"

#include <math.h>

#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "compile/compile.h"
#include "compile/definition.h"
#include "compile/economy.h"
#include "pg/compat.h"
#include "rules/conditions.h"
#include "rules/loot.h"
#include "rules/loot_amounts.h"
#include "rules/offer.h"

/* A price is rounded once for a whole purchase, so a large one is the cheapest. */
#define LARGE_PURCHASE INT64CONST(1000000000000000000)

/* So many uses of a table give a whole number of most means, such as thirds and sevenths. */
#define MANY_USES (INT64CONST(7) * 9 * 11 * 13 * 1000000000)
#define MOST_LOOT 1e17
#define MEAN_DIGITS 10
#define MEAN_ERROR 1e-14

/* For all tables together, in the units of loot_chances.c.  Bounds may take as much again. */
#define LOOT_WORK 500000000
#define WORK_FOR_ENTRY 50

/* The rolls for a hit are a whole number for so many hits. */
#define MANY_HITS 1000000

static const char xp_name[] = "XP";

/* What an entry gives in one use of a table that it lies within */
typedef struct Drop
{
	GoodKey key;
	double mean;
} Drop;

typedef struct TableDrops
{
	const LootTable *table;
	Drop *drops;
	int count;
} TableDrops;

typedef struct ItemUses
{
	int64 price;
	uint64 consumers; /* a hash of the offers that can use it up; 0 for none */
} ItemUses;

typedef struct LikeItems
{
	ItemUses uses;
	Good *first;
} LikeItems;

static HTAB *
new_hash(const char *name, size_t key_size, size_t entry_size)
{
	HASHCTL control = {.keysize = key_size, .entrysize = entry_size, .hcxt = CurrentMemoryContext};

	return hash_create(name, 64, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
}

static Good *
good_of(Economy *economy, GoodKey key)
{
	bool known;
	Good *good;

	key.goods.rarity = goods_rarity(&key.goods);
	good = hash_search(economy->numbers, &key, HASH_ENTER, &known);
	if (!known)
	{
		*good = (Good){key, list_length(economy->goods)};
		economy->goods = lappend(economy->goods, good);
	}
	return good;
}

static Conversion *
begin_move(Economy *economy, Move move, int room)
{
	move.conversion.flows = palloc(room * sizeof(Flow));
	economy->moves = lappend(economy->moves, memcpy(palloc(sizeof(Move)), &move, sizeof(Move)));
	return llast(economy->moves);
}

/* The latest move gives so many of these goods, or if that is negative takes them. */
static void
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

static int64
common_divisor(int64 a, int64 b)
{
	return DatumGetInt64(DirectFunctionCall2(int8gcd, Int64GetDatum(a), Int64GetDatum(b)));
}

static GoodKey
resource_goods(const Economy *economy, const char *key)
{
	return (GoodKey){{find_row(economy->rules->resources, key)}};
}

/* A sale takes the very resource that it names. */
static GoodKey
cost_goods(const Economy *economy, const Offer *offer, const char *key)
{
	const Resource *resource = find_row(economy->rules->resources, key);

	return resource->then_spend != NULL && offer->kind != OFFER_SALE
			   ? (GoodKey){.payment = resource}
			   : (GoodKey){{resource}};
}

static GoodKey
item_goods(const Economy *economy, const Offer *offer, const char *key)
{
	return (GoodKey){{NULL, find_row(economy->rules->item_templates, key), offer->rarity}};
}

/* Add the move, at the least quantity with the lowest price for each.  It may use up an item. */
static void
add_move(Economy *economy, Move move, const Goods *consumed)
{
	const Offer *offer = move.offer;
	int64 divisor;
	Tally cost;

	move.quantity = offer->priced_as == TARGET_NONE ? 1
					: offer->items > 0              ? MAX_BATCH
													: LARGE_PURCHASE;
	while (!offer_cost(offer, economy->modifiers, 0, move.quantity, &cost))
	{
		if ((move.quantity /= 10) == 0)
			return;
	}
	divisor = move.quantity;
	foreach_count(part, &cost)
		divisor = common_divisor(divisor, part->value);

	move.quantity /= divisor;
	(void) begin_move(economy, move, 1);
	foreach_count(part, &cost)
		add_flow(economy, cost_goods(economy, offer, part->key), -part->value / divisor);
	foreach_count(part, offer->reward)
		add_flow(economy, resource_goods(economy, part->key), part->value * move.quantity);
	foreach_count(part, offer->reward_items)
		add_flow(economy, item_goods(economy, offer, part->key), part->value * move.quantity);
	if (offer->loot_table != NULL)
		add_flow(economy, (GoodKey){.table = offer->loot_table}, move.quantity);
	if (offer->xp > 0)
		add_flow(economy, (GoodKey){.name = xp_name}, saturating_times(offer->xp, move.quantity));
	if (consumed != NULL)
		add_flow(economy, (GoodKey){*consumed}, -1);
}

/* A game's own action that is free has a check of its own. */
static bool
is_unlimited(const Economy *economy, const Offer *offer)
{
	return !offer->retired && !offer->unpriced && offer->withdrawn == NULL && !offer->may_gain &&
		   offer->max_uses == 0 && offer->cooldown_seconds == 0 &&
		   (offer->mode == NULL || offer->mode == economy->mode) &&
		   (offer->kind != OFFER_ACTION || offer->cost->size > 0 || offer->consumes != NULL);
}

/* Add the sheet's offers, but append to a list those that use up an item. */
static List *
add_offers(Economy *economy, SheetId sheet, List *consuming)
{
	const SheetDef *definition = sheet_definition(sheet);
	const Rows *rows = rows_of(unconstify(Ruleset *, economy->rules), sheet);

	for (int i = 0; definition->repeats_as != NULL && i < rows->count; i++)
	{
		const Offer *offer = (const Offer *) (rows->rows + i * definition->row_size);
		Move move = {.sheet = sheet, offer, definition->repeats_as, offer};

		CHECK_FOR_INTERRUPTS();
		if (is_unlimited(economy, offer) && offer->consumes == NULL)
			add_move(economy, move, NULL);
		else if (is_unlimited(economy, offer))
		{
			/* What it gives may be what it, or another like it, uses up. */
			consuming = lappend(consuming, memcpy(palloc(sizeof(Move)), &move, sizeof(Move)));
			foreach_count(part, offer->reward_items)
				(void) good_of(economy, item_goods(economy, offer, part->key));
			if (offer->loot_table != NULL)
				(void) good_of(economy, (GoodKey){.table = offer->loot_table});
		}
	}
	return consuming;
}

/* Add each way to use up an item of this kind. */
static void
add_item_uses(Economy *economy, Goods item, const List *consuming)
{
	const ItemTemplate *kind = item.item_template;
	int64 price;

	CHECK_FOR_INTERRUPTS();
	foreach_ptr(const Move, move, consuming)
	{
		if (fits_choice(move->offer->choice, kind, item.rarity->key))
			add_move(economy, *move, &item);
	}
	if (item_sale_price(kind, item.rarity, &price) && price > 0)
		add_move(economy,
				 (Move){.sheet = SHEET_item_templates,
						kind,
						"sell",
						item_sale(economy->rules, kind, price)},
				 &item);
}

static void
add_payments(Economy *economy, const Resource *priced_in)
{
	for (const Resource *paid = priced_in; paid != NULL; paid = paid->then_spend)
	{
		(void) begin_move(economy, (Move){0}, 1);
		add_flow(economy, (GoodKey){{paid}}, -1);
		add_flow(economy, (GoodKey){.payment = priced_in}, 1);
	}
}

/* Loot */

LootMeans
new_loot_means(const Ruleset *rules)
{
	LootMeans loot = {new_hash("game_rules loot", sizeof(LootTable *), sizeof(TableDrops)),
					  CurrentMemoryContext};
	Tally users = {0};

	foreach_row(entry, rules->loot_entries)
	{
		int64 table = entry->loot_table - rules->loot_tables.rows;

		CHECK_FOR_INTERRUPTS();
		if (entry->pity_key == NULL || !entry->in_play || !entry->loot_table->in_play)
			continue;
		if (tally_get_or(&users, entry->luck_key, table) != table)
			tally_put(&loot.shared, entry->luck_key, 1);
		tally_put(&users, entry->luck_key, table);
	}
	return loot;
}

/* The good that a roll makes for the entry's pity_key.  It has no name unless that is shared. */
static GoodKey
shared_rolls(const LootMeans *loot, const LootEntry *entry)
{
	if (entry->pity_key != NULL)
	{
		foreach_count(key, &loot->shared)
		{
			if (strcmp(key->key, entry->luck_key) == 0)
				return (GoodKey){.name = key->key};
		}
	}
	return (GoodKey){0};
}

/* Where the means depend on other tables, or are too much work, this takes a bound on them. */
static void
calculate_drops(LootMeans *loot, TableDrops *found)
{
	LootCalculator calculator = loot_calculator(found->table);
	const Nest *nest = calculator.nest;
	double *rolls = palloc0(nest->ntables * sizeof(double));
	double *means;
	bool exact = loot->work <= LOOT_WORK;
	int nshared = 0;

	for (int i = 0; i < nest->nentries; i++)
		nshared += shared_rolls(loot, nest->entries[i]->entry).name != NULL;
	exact &= nshared == 0;
	means = exact ? mean_amounts(&calculator) : NULL;
	for (int i = 0; exact && i < nest->nentries; i++)
		exact = !isnan(means[i]);
	if (!exact)
		means = most_amounts(nest, &loot->shared, rolls);

	found->drops = palloc((nest->nentries + nshared) * sizeof(Drop));
	for (int i = 0; i < nest->nentries; i++)
	{
		const NestEntry *own = nest->entries[i];
		GoodKey shared = shared_rolls(loot, own->entry);

		if (shared.name != NULL && rolls[own->table->place] > 0)
			found->drops[found->count++] = (Drop){shared, rolls[own->table->place]};
		if (shared.name != NULL && means[i] > 0)
			found->drops[found->count++] = (Drop){{.tried = own->entry}, means[i]};
		else if (gives_goods(own->entry) && means[i] > 0)
			found->drops[found->count++] = (Drop){{own->entry->goods}, means[i]};
	}
	loot->work += work_done(&calculator) + (int64) nest->nentries * WORK_FOR_ENTRY;
	pfree(means);
	pfree(rolls);
	close_calculator(&calculator);
}

static const TableDrops *
drops_of(LootMeans *loot, const LootTable *table)
{
	bool known;
	TableDrops *found = hash_search(loot->by_table, &table, HASH_ENTER, &known);

	if (!known)
	{
		MemoryContext caller = MemoryContextSwitchTo(loot->memory);

		*found = (TableDrops){table};
		if (loot->work <= 2 * LOOT_WORK)
			calculate_drops(loot, found);
		else
			loot->unknown = lappend(loot->unknown, unconstify(LootTable *, table));
		MemoryContextSwitchTo(caller);
	}
	return found;
}

/*
 * These keep the move of a large table small.  An item that can only be sold counts as
 * its price, and any other as the first that has the same price and the same uses.
 */
static Good *
good_of_drop(Economy *economy, Drop *drop, const List *consuming)
{
	const ItemTemplate *kind = drop->key.goods.item_template;
	const Rarity *rarity = goods_rarity(&drop->key.goods);
	ItemUses uses = {0};
	LikeItems *like;
	bool known;

	if (kind == NULL)
		return good_of(economy, drop->key);
	if (!item_sale_price(kind, rarity, &uses.price))
		uses.price = 0;
	for (int i = 0; i < list_length(consuming); i++)
	{
		if (fits_choice(((const Move *) list_nth(consuming, i))->offer->choice, kind, rarity->key))
			uses.consumers = hash_combine64(uses.consumers, hash_bytes_uint32_extended(i, 0));
	}

	if (uses.consumers == 0 && uses.price > 0)
	{
		drop->mean *= (double) uses.price;
		return list_nth(economy->goods, CURRENCY_GOOD);
	}
	like = hash_search(economy->like_items, &uses, HASH_ENTER, &known);
	if (!known)
		like->first = good_of(economy, drop->key);
	return like->first;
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
static void
add_loot(Economy *economy, const Good *uses_of, const List *consuming)
{
	const TableDrops *found = drops_of(economy->loot, uses_of->key.table);
	List *given = NIL;
	int64 uses = MANY_USES;
	Conversion *conversion;

	for (int i = 0; i < found->count; i++)
	{
		Drop drop = found->drops[i];
		Good *good = good_of_drop(economy, &drop, consuming);

		CHECK_FOR_INTERRUPTS();
		if (good->mean == 0)
			given = lappend(given, good);
		good->mean += drop.mean;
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
prize_of(const LootEntry *entry)
{
	return (GoodKey){entry->goods, entry->nested_table};
}

static void
join_pity_key(Economy *economy, const Good *tries)
{
	const LootEntry *entry = tries->key.tried;
	Good *rolls = good_of(economy, shared_rolls(economy->loot, entry));

	rolls->chance = Max(rolls->chance, entry->chance);
	rolls->pity = kinder_pity(rolls->pity, entry->pity);
	if (!is_blank(entry))
		(void) good_of(economy, prize_of(entry));
}

/* Every entry must have joined its pity_key. */
static void
add_shared_hits(Economy *economy, const LootEntry *entry)
{
	const Good *rolls = good_of(economy, shared_rolls(economy->loot, entry));
	double needed = least_mean_tries(rolls->chance, rolls->pity) * MANY_HITS;

	CHECK_FOR_INTERRUPTS();
	(void) begin_move(economy, (Move){.on_average = true}, 1);
	add_flow(economy, (GoodKey){.tried = entry}, -MANY_HITS);
	add_flow(economy, rolls->key, -whole_amount(needed));
	add_flow(economy, prize_of(entry),
			 saturating_times(entry->min_quantity + entry->max_quantity, MANY_HITS / 2));
}

Economy
describe_economy(const Ruleset *rules, const GameMode *mode, LootMeans *loot)
{
	Economy economy = {rules, mode, loot, best_modifiers(rules, mode)};
	List *consuming = NIL;

	economy.numbers = new_hash("game_rules goods", sizeof(GoodKey), sizeof(Good));
	economy.like_items = new_hash("game_rules like items", sizeof(ItemUses), sizeof(LikeItems));
	(void) good_of(&economy, (GoodKey){{rules->settings->currency}});
	for (SheetId sheet = SHEET_settings; sheet < END_OF_SHEETS; sheet++)
		consuming = add_offers(&economy, sheet, consuming);
	for (int i = 0; i < list_length(economy.goods); i++)
	{
		const Good *good = list_nth(economy.goods, i);

		if (good->key.table != NULL)
			add_loot(&economy, good, consuming);
		else if (good->key.payment != NULL)
			add_payments(&economy, good->key.payment);
		else if (good->key.goods.item_template != NULL)
			add_item_uses(&economy, good->key.goods, consuming);
		else if (good->key.tried != NULL)
			join_pity_key(&economy, good);
	}
	foreach_ptr(const Good, good, economy.goods)
	{
		if (good->key.tried != NULL && !is_blank(good->key.tried))
			add_shared_hits(&economy, good->key.tried);
		if (good->key.tried != NULL || (good->key.name != NULL && good->key.name != xp_name))
			economy.worthless = bms_add_member(economy.worthless, good->number);
	}
	foreach_row(row, rules->shop_offers)
	{
		const Offer *sale = resource_sale(rules, row);

		CHECK_FOR_INTERRUPTS();
		if (is_unlimited(&economy, sale))
			add_move(&economy, (Move){.sheet = SHEET_shop_offers, row, "sell", sale}, NULL);
	}
	return economy;
}
