/*
 * economy.c
 *		All that a player can do without limit in one mode, as conversions between goods.
 *
 * Nothing passes between modes, so each is an economy of its own, in which a
 * player has the best multipliers and every zone open.  Each offer that can be
 * taken without limit is a move in it, at its own best modifiers, and loot counts as what it
 * gives on average.  A job is a move if it can be rushed, and so is a life of a track that
 * repeats.  Each move also gives what it counts towards, but a count alone is no gain.
 *
 * Players keep their goods while prices change, so each step counts at its best terms.
 * Every version that they will meet is one set of Terms.  An offer is a move under each,
 * and the search takes whichever suits it.
 *
 * Misses under a pity_key that tables share can be made in one and used in another.
 * So an entry with such a key gives nothing by itself.  Its prize is had for one try of
 * it, and for as many rolls of any of those tables as a hit takes on average.
 *
 * An action that uses up items is a move for each kind that fits its first part.  Every
 * further part is a good, into which any kind that fits it can be turned.  Enhancing counts
 * as free, so an item has whatever level is asked for.
 */
#include "postgres.h"

#include <math.h>

#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/fmgrprotos.h"

#include "compile/best_loot.h"
#include "compile/compile.h"
#include "compile/definition.h"
#include "compile/economy.h"
#include "pg/compat.h"
#include "rules/consumes.h"
#include "rules/goods.h"
#include "rules/loot.h"
#include "rules/loot_amounts.h"
#include "rules/offer.h"
#include "rules/tracks.h"

/* A price is rounded once for a whole purchase, so a large one is the cheapest. */
#define LARGE_PURCHASE INT64CONST(1000000000000000000)

/* So many uses of a table give a whole number of most means, such as thirds and sevenths. */
#define MANY_USES (INT64CONST(7) * 9 * 11 * 13 * 1000000000)
#define MOST_LOOT 1e17
#define MEAN_DIGITS 10
#define MEAN_ERROR 1e-14

/* The rolls for a hit are a whole number for so many hits. */
#define MANY_HITS 1000000

static const char xp_name[] = "XP";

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

/* The same goods among the rows of other rules.  It is all NULL if they lack them. */
static Goods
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
static Good *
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
resource_goods(const Move *move, const char *key)
{
	return (GoodKey){{find_row(move->terms->rules->resources, key)}};
}

/* A sale, or a life of a track, takes the very resource that it names. */
static GoodKey
cost_goods(const Move *move, const char *key)
{
	const Resource *resource = find_row(move->terms->rules->resources, key);

	return resource->then_spend != NULL &&
				   (move->offer == NULL ||
					(move->offer->kind != OFFER_SALE && move->offer->kind != OFFER_MILESTONE))
			   ? (GoodKey){.payment = resource}
			   : (GoodKey){{resource}};
}

static GoodKey
item_goods(const Move *move, const char *key)
{
	return (GoodKey){
		{NULL, find_row(move->terms->rules->item_templates, key), move->offer->rarity}};
}

static GoodKey
loot_goods(const Move *move)
{
	return (GoodKey){.table = move->offer->loot_table, .terms = move->terms};
}

/* What so much of an action, of spending or of a gain adds to the resources that count it. */
static Tally
counts_of(const Terms *terms, CountKind kind, const char *name, int64 amount)
{
	Count count = {name, amount};
	Tally counts = {0};

	add_counted(terms->rules, kind, &(Tally){&count, 1}, 1, &counts);
	return counts;
}

/* The latest move gives those counts. */
static void
add_counts(Economy *economy, const Move *move, CountKind kind, const char *name, int64 amount)
{
	Tally counts = counts_of(move->terms, kind, name, amount);

	foreach_count(count, &counts)
		add_flow(economy, resource_goods(move, count->key), count->value);
}

/* The latest move takes one part of a price. */
static void
add_price(Economy *economy, const Move *move, const char *key, int64 amount)
{
	add_flow(economy, cost_goods(move, key), -amount);
	if (move->offer == NULL || move->offer->kind != OFFER_MILESTONE)
		add_counts(economy, move, COUNT_SPENT, key, amount);
}

/* The latest move is a job, which is rushed from its start to its end and then collected. */
static void
add_rush(Economy *economy, const Move *move)
{
	const Queue *queue = move->offer->queue;
	Product length =
		modified(move->offer->seconds, lasting_modifiers(move->terms->outlook, move->offer,
														 MODIFIES_DURATION, queue->key));
	int64 seconds = Max(Min(product_saturate(&length, ROUND_UP), PG_INT32_MAX), 1);
	int64 steps = (seconds - 1) / queue->rush_seconds + 1;

	foreach_count(part, queue->rush_cost)
		add_price(economy, move, part->key, saturating_times(part->value, steps));
	add_counts(economy, move, COUNT_ACTION, "rush_job", steps);
	add_counts(economy, move, COUNT_ACTION, "collect_jobs", 1);
}

/* Add the move, at the least quantity with the lowest price for each. */
static void
add_move(Economy *economy, Move move)
{
	const Offer *offer = move.offer;
	Outlook outlook = move.terms->outlook;
	Tally reward = best_reward(outlook, offer);
	int64 divisor;
	Tally cost;

	move.quantity = offer->priced_as == TARGET_NONE ? 1
					: offer->items > 0              ? MAX_BATCH
													: LARGE_PURCHASE;
	while (!best_cost(outlook, offer, move.terms->multipliers, move.quantity, &cost))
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
		add_price(economy, &move, part->key, part->value / divisor);
	if (offer->queue != NULL)
		add_rush(economy, &move);
	foreach_count(part, &reward)
	{
		add_flow(economy, resource_goods(&move, part->key), part->value * move.quantity);
		add_counts(economy, &move, COUNT_GAINED, part->key, part->value * move.quantity);
	}
	add_counts(economy, &move, COUNT_ACTION, history_name(offer), move.quantity);
	if (offer->kind == OFFER_CONTENT)
		add_counts(economy, &move, COUNT_METRIC, "crafts", move.quantity);
	foreach_count(part, offer->reward_items)
		add_flow(economy, item_goods(&move, part->key), part->value * move.quantity);
	if (offer->loot_table != NULL)
		add_flow(economy, loot_goods(&move), move.quantity);
	if (offer->xp > 0)
		add_flow(economy, (GoodKey){.name = xp_name},
				 modified_amount(offer->xp, lasting_modifiers(outlook, offer, MODIFIES_XP, "")));
	if (move.consumed != NULL)
		add_flow(economy, move.consumed->key, move.part ? -move.part->count : -1);
	for (int i = 1; i < offer->parts.count; i++)
		add_flow(economy, (GoodKey){.name = offer->parts.rows[i].name},
				 -offer->parts.rows[i].count);
}

static bool
can_rush(Outlook outlook, const Queue *queue)
{
	return queue->rush_cost != NULL &&
		   modified_amount(queue->slots, extreme_modifiers(outlook, MODIFIES_QUEUE_SLOTS,
														   queue->key, HIGHEST)) > 0;
}

/* Is it without limit, and has no version set may_gain in its row? */
static bool
is_searched(const Economy *economy, const Move *move)
{
	const Offer *offer = move->offer;

	foreach_ptr(const Terms, terms, economy->terms)
	{
		const Offer *row =
			rows_find(rows_of(unconstify(Ruleset *, terms->rules), move->sheet), offer->key);

		if (row != NULL && row->may_gain)
			return false;
	}
	return is_open_in(move->terms->outlook.prospects, offer, move->terms->mode) &&
		   offer->max_uses == 0 && offer->cooldown_seconds == 0 &&
		   (offer->queue == NULL || can_rush(move->terms->outlook, offer->queue));
}

/* Add the sheet's offers, but append to a list each part of those that use up items. */
static List *
add_offers(Economy *economy, const Terms *terms, SheetId sheet, List *consuming)
{
	const SheetDef *definition = sheet_definition(sheet);
	const Rows *rows = rows_of(unconstify(Ruleset *, terms->rules), sheet);

	for (int i = 0; definition->repeats_as != NULL && i < rows->count; i++)
	{
		const Offer *offer = (const Offer *) (rows->rows + i * definition->row_size);
		Move move = {.sheet = sheet, offer, definition->repeats_as, offer, terms};

		CHECK_FOR_INTERRUPTS();
		if (!is_searched(economy, &move))
			continue;
		if (offer->consumes == NULL)
			add_move(economy, move);
		else
		{
			foreach_row(part, offer->parts)
			{
				move.part = part;
				consuming = lappend(consuming, memcpy(palloc(sizeof(Move)), &move, sizeof(Move)));
			}

			/* What it gives may be what it, or another like it, uses up. */
			foreach_count(part, offer->reward_items)
				(void) good_of(economy, item_goods(&move, part->key));
			if (offer->loot_table != NULL)
				(void) good_of(economy, loot_goods(&move));
		}
	}
	return consuming;
}

static void
add_resource_sales(Economy *economy, const Terms *terms)
{
	foreach_row(row, terms->rules->shop_offers)
	{
		Move move = {
			.sheet = SHEET_shop_offers, row, "sell", resource_sale(terms->rules, row), terms};

		CHECK_FOR_INTERRUPTS();
		if (is_searched(economy, &move))
			add_move(economy, move);
	}
}

static bool
can_consume(const Move *move, Goods item)
{
	item = goods_under(move->terms->rules, item);
	return item.item_template != NULL &&
		   fits_part(move->part,
					 &(Candidate){item.item_template, item.rarity->key, MAX_ENHANCEMENT_LEVEL,
								  has_deadline(item.item_template)});
}

/* Zero if the shop does not buy it. */
static int64
sale_price(const Terms *terms, Goods item)
{
	int64 price;

	item = goods_under(terms->rules, item);
	return item.item_template != NULL && !has_deadline(item.item_template) &&
				   item_sale_price(item.item_template, item.rarity, &price)
			   ? price
			   : 0;
}

/* Add each way to use up an item of this kind. */
static void
add_item_uses(Economy *economy, const Good *item, const List *consuming)
{
	const ItemTemplate *kind = item->key.goods.item_template;

	CHECK_FOR_INTERRUPTS();
	foreach_ptr(const Move, consumer, consuming)
	{
		Move move = *consumer;

		move.consumed = item;
		if (!can_consume(&move, item->key.goods))
			continue;
		if (move.part == move.offer->parts.rows)
			add_move(economy, move);
		else
		{
			(void) begin_move(economy, (Move){0}, 1);
			add_flow(economy, item->key, -1);
			add_flow(economy, (GoodKey){.name = move.part->name}, 1);
		}
	}
	foreach_ptr(const Terms, terms, economy->terms)
	{
		int64 price = sale_price(terms, item->key.goods);

		if (price > 0)
			add_move(economy, (Move){.sheet = SHEET_item_templates,
									 kind,
									 "sell",
									 item_sale(terms->rules, kind, price),
									 terms,
									 item});
	}
}

/* Such a move has a row only if it counts, since it can then be all there is to a loop. */
static void
add_spending(Economy *economy, const Resource *paid, bool is_counted)
{
	(void) begin_move(
		economy,
		is_counted ? (Move){.sheet = SHEET_resources, paid, "spend", .quantity = 1} : (Move){0}, 1);
	add_flow(economy, (GoodKey){{paid}}, -1);
	foreach_ptr(const Terms, terms, economy->terms)
	{
		if (is_counted && find_row(terms->rules->resources, paid->key) == paid)
			add_counts(economy, &(Move){.terms = terms}, COUNT_SPENT, paid->key, 1);
	}
}

static bool
counts_spending(const Terms *terms, const Resource *resource)
{
	return counts_of(terms, COUNT_SPENT, resource->key, 1).size > 0;
}

static void
add_payments(Economy *economy, const Resource *priced_in)
{
	for (const Resource *paid = priced_in; paid != NULL; paid = paid->then_spend)
	{
		add_spending(economy, paid,
					 paid != priced_in && counts_spending(linitial(economy->terms), paid));
		add_flow(economy, (GoodKey){.payment = priced_in}, 1);
	}
}

/* Tracks */

/* Enhancing makes no goods, but each attempt can count. */
static void
add_attempts(Economy *economy, const Terms *terms)
{
	if (counts_of(terms, COUNT_ACTION, "enhance_item", 1).size == 0)
		return;
	foreach_row(rung, terms->rules->enhancement_levels)
	{
		Move move = {.sheet = SHEET_enhancement_levels, rung, "try", .terms = terms, .quantity = 1};
		Modifiers modifiers = extreme_modifiers(
			terms->outlook, MODIFIES_COST, psprintf(LADDER_SUBJECT "%s", rung->ladder), LOWEST);
		Tally cost;

		CHECK_FOR_INTERRUPTS();
		if (!modified_cost(terms->rules, rung->cost, modifiers, TARGET_NONE, (Multipliers){0},
						   &cost))
			continue;
		(void) begin_move(economy, move, 1);
		foreach_count(part, &cost)
			add_price(economy, &move, part->key, part->value);
		add_counts(economy, &move, COUNT_ACTION, "enhance_item", 1);
	}
}

/* A whole life takes the track's repeats_at, and gives what the milestones of all its lanes do. */
static void
add_life(Economy *economy, const Terms *terms, const Resource *track)
{
	Milestones rows = track_rows(terms->rules, track->key);
	Offer *life = palloc(sizeof(Offer));
	Tally *reward = palloc0(sizeof(Tally));
	Tally *items = palloc0(sizeof(Tally));

	foreach_row(row, rows)
	{
		if (row->offer.may_gain)
			continue;
		foreach_count(part, row->offer.reward)
			tally_raise(reward, part->key, part->value);
		foreach_count(part, row->offer.reward_items)
			tally_raise(items, part->key, part->value);
	}
	*life = (Offer){track->key, .cost = new_bundle(track->key, track->repeats_at), .reward = reward,
					.reward_items = items};
	prepare_offer(life, OFFER_MILESTONE, "track");
	add_move(economy, (Move){.sheet = SHEET_resources, track, "complete", life, terms});
}

/* Anything can be spent on something, if only on a reforge. */
static void
add_tracks(Economy *economy, const Terms *terms)
{
	add_attempts(economy, terms);
	foreach_row(resource, terms->rules->resources)
	{
		CHECK_FOR_INTERRUPTS();
		if (counts_spending(terms, resource))
			add_spending(economy, resource, true);
		if (resource->repeats_at > 0 && !resource->retired &&
			resource->ends_at > terms->outlook.prospects->window.from)
			add_life(economy, terms, resource);
	}
}

/* Loot */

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
		if (can_consume(list_nth(consuming, i), goods))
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
static void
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

static void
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
static void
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

static List *
terms_in(const List *versions, const char *mode_key)
{
	List *all = NIL;

	foreach_ptr(LootMeans, loot, versions)
	{
		const GameMode *mode = find_row(loot->rules->modes, mode_key);

		if (mode != NULL)
		{
			Terms *terms = palloc(sizeof(Terms));

			*terms = (Terms){loot->rules, loot, mode, best_multipliers(loot->rules, mode),
							 outlook_in(loot->prospects, mode)};
			all = lappend(all, terms);
		}
	}
	return all;
}

/* Each version is given as its LootMeans.  Those that lack the mode add nothing. */
Economy
describe_economy(const List *versions, const char *mode)
{
	Economy economy = {mode, terms_in(versions, mode)};
	List *consuming = NIL;

	economy.numbers = new_hash("game_rules goods", sizeof(GoodKey), sizeof(Good));
	economy.like_items = new_hash("game_rules like items", sizeof(ItemUses), sizeof(LikeItems));
	foreach_ptr(const Terms, terms, economy.terms)
	{
		(void) good_of(&economy, (GoodKey){{terms->rules->settings->currency}});
		for (SheetId sheet = SHEET_settings; sheet < END_OF_SHEETS; sheet++)
			consuming = add_offers(&economy, terms, sheet, consuming);
		add_tracks(&economy, terms);
	}
	for (int i = 0; i < list_length(economy.goods); i++)
	{
		const Good *good = list_nth(economy.goods, i);

		if (good->key.table != NULL)
		{
			const Terms *terms = good->key.terms;

			foreach_ptr(const TableDrops, found,
						drops_of(terms->loot, terms->outlook, good->key.table))
				add_loot(&economy, good, found, consuming);
		}
		else if (good->key.payment != NULL)
			add_payments(&economy, good->key.payment);
		else if (good->key.goods.item_template != NULL)
			add_item_uses(&economy, good, consuming);
		else if (good->key.tried != NULL)
			join_pity_key(&economy, good);
	}
	foreach_ptr(const Good, good, economy.goods)
	{
		if (good->key.tried != NULL && !is_blank(good->key.tried))
			add_shared_hits(&economy, good);
	}
	foreach_ptr(const Terms, terms, economy.terms)
		add_resource_sales(&economy, terms);
	foreach_ptr(const Good, good, economy.goods)
	{
		const Resource *resource = good->key.payment ? good->key.payment : good->key.goods.resource;

		if (good->key.tried != NULL || (good->key.name != NULL && good->key.name != xp_name) ||
			(resource != NULL && resource->counts != NULL))
			economy.worthless = bms_add_member(economy.worthless, good->number);
	}
	return economy;
}
