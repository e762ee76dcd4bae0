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
 * An action that uses up items is a move for each kind that fits its first part.  Every
 * further part is a good, into which any kind that fits it can be turned.  Enhancing counts
 * as free, so an item has whatever level is asked for.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/fmgrprotos.h"

#include "compile/best_loot.h"
#include "compile/compile.h"
#include "compile/definition.h"
#include "compile/moves.h"
#include "pg/compat.h"
#include "rules/goods.h"
#include "rules/loot.h"
#include "rules/offer.h"
#include "rules/tracks.h"

/* A price is rounded once for a whole purchase, so a large one is the cheapest. */
#define LARGE_PURCHASE INT64CONST(1000000000000000000)

static const char xp_name[] = "XP";

static int64
common_divisor(int64 a, int64 b)
{
	return DatumGetInt64(DirectFunctionCall2(int8gcd, Int64GetDatum(a), Int64GetDatum(b)));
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
		if (!move_can_take(&move, item->key.goods))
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
	economy.like_items = new_like_items();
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
