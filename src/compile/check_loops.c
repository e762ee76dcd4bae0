/*
 * check_loops.c
 *		Warning of ways to buy, craft and sell that end with more than they began with.
 *
 * Nothing passes between modes, so each is an economy of its own, in which a
 * player has the best modifiers and every zone open.  Each offer that can be
 * taken without limit is a move in it.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "utils/fmgrprotos.h"
#include "utils/hsearch.h"
#include "utils/memutils.h"

#include "compile/check_loops.h"
#include "compile/compile.h"
#include "compile/definition.h"
#include "compile/find_loop.h"
#include "pg/compat.h"
#include "rules/conditions.h"

#include "rules/offer.h"

#define MAX_LOOPS_NAMED 10

/* A price is rounded once for a whole purchase, so a large one is the cheapest. */
#define LARGE_PURCHASE INT64CONST(1000000000000000000)

typedef struct Good
{
	Goods goods; /* an item's rarity is never NULL here */
	int number;
} Good;

/* Taking an offer */
typedef struct Move
{
	Conversion conversion;
	SheetId sheet;
	const void *row;
	const char *verb;
	const Offer *offer;
	int64 quantity; /* that the verb is done with each time */
} Move;

typedef struct Economy
{
	const Ruleset *rules;
	const GameMode *mode;
	Modifiers modifiers;
	List *moves;
	List *goods; /* by number */
	HTAB *numbers;
} Economy;

static int
number_of(Economy *economy, Goods goods)
{
	bool known;
	Good *good;

	if (goods.item_template != NULL)
		goods.rarity = goods_rarity(&goods);
	good = hash_search(economy->numbers, &goods, HASH_ENTER, &known);
	if (!known)
	{
		good->number = list_length(economy->goods);
		economy->goods = lappend(economy->goods, good);
	}
	return good->number;
}

/* The latest move gives so many of these goods, or if that is negative takes them. */
static void
add_flow(Economy *economy, Goods goods, int64 amount)
{
	Conversion *conversion = &((Move *) llast(economy->moves))->conversion;
	Flow flow = {number_of(economy, goods), amount};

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

static Goods
resource_goods(const Economy *economy, const char *key)
{
	return (Goods){find_row(economy->rules->resources, key)};
}

static Goods
item_goods(const Economy *economy, const Offer *offer, const char *key)
{
	return (Goods){NULL, find_row(economy->rules->item_templates, key), offer->rarity};
}

/* Add the move, at the least quantity that has the lowest price for each.  It may use up an item.
 */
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
	move.conversion.flows = palloc(sizeof(Flow));
	economy->moves = lappend(economy->moves, memcpy(palloc(sizeof(Move)), &move, sizeof(Move)));
	foreach_count(part, &cost)
		add_flow(economy, resource_goods(economy, part->key), -part->value / divisor);
	foreach_count(part, offer->reward)
		add_flow(economy, resource_goods(economy, part->key), part->value * move.quantity);
	foreach_count(part, offer->reward_items)
		add_flow(economy, item_goods(economy, offer, part->key), part->value * move.quantity);
	if (consumed != NULL)
		add_flow(economy, *consumed, -1);
}

/* A game's own action that is free has a warning of its own. */
static bool
is_unlimited(const Economy *economy, const Offer *offer)
{
	return !offer->retired && !offer->unpriced && offer->withdrawn == NULL &&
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
				(void) number_of(economy, item_goods(economy, offer, part->key));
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

static Economy
describe_economy(const Ruleset *rules, const GameMode *mode)
{
	HASHCTL control = {
		.keysize = sizeof(Goods), .entrysize = sizeof(Good), .hcxt = CurrentMemoryContext};
	Economy economy = {rules, mode, best_modifiers(rules, mode)};
	List *consuming = NIL;

	economy.numbers =
		hash_create("game_rules goods", 64, &control, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	(void) number_of(&economy, (Goods){rules->settings->currency});
	for (SheetId sheet = SHEET_settings; sheet < END_OF_SHEETS; sheet++)
		consuming = add_offers(&economy, sheet, consuming);
	for (int i = 0; i < list_length(economy.goods); i++)
	{
		const Good *good = list_nth(economy.goods, i);

		if (good->goods.item_template != NULL)
			add_item_uses(&economy, good->goods, consuming);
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

static char *
show_product(Numeric amount, int64 factor)
{
	return numeric_normalize(DatumGetNumeric(DirectFunctionCall2(
		numeric_mul, NumericGetDatum(amount), NumericGetDatum(int64_to_numeric(factor)))));
}

/* The warning goes to the row of the loop's last move outside the shop, which is returned. */
static const Move *
warn_of_loop(Compiler *compiler, const Economy *economy, Loop loop)
{
	const Move *blamed = NULL;
	StringInfoData text;
	ListCell *cell;

	initStringInfo(&text);
	foreach_ptr(const Share, share, loop.moves)
	{
		const Move *move = list_nth(economy->moves, share->number);

		appendStringInfo(&text, "%s%s %s x %s", blamed ? ", " : "", move->verb,
						 show_product(share->amount, move->quantity), row_key(move->row));
		if (blamed == NULL ||
			(move->sheet != SHEET_shop_offers && move->sheet != SHEET_item_templates))
			blamed = move;
	}
	foreach(cell, loop.gains)
	{
		const Share *share = lfirst(cell);
		const Good *good = list_nth(economy->goods, share->number);

		appendStringInfo(&text, "%s%s %s", cell == list_head(loop.gains) ? " gains " : " + ",
						 show_product(share->amount, 1), key_after_amount(goods_key(&good->goods)));
	}

	Assert(blamed != NULL);
	turn_to(compiler, blamed->sheet);
	warn(compiler, blamed->row, NULL, "is in a loop in mode %s: %s", economy->mode->key, text.data);
	return blamed;
}

/* A row that has been named is left out from then on, so that each loop is another. */
static void
leave_out(Economy *economy, const List *rows)
{
	List *kept = NIL;

	foreach_ptr(Move, move, economy->moves)
	{
		if (!list_member_ptr(rows, move->row))
			kept = lappend(kept, move);
	}
	economy->moves = kept;
}

/* Warn of one more loop, and return the row that was named; or NULL if there is none. */
static const void *
check_mode(Compiler *compiler, const GameMode *mode, const List *named)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules economy", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Economy economy = describe_economy(compiler->rules, mode);
	const void *row = NULL;
	Loop loop;

	leave_out(&economy, named);
	loop = find_loop(economy.moves, list_length(economy.goods));
	MemoryContextSwitchTo(caller);

	turn_to(compiler, SHEET_modes);
	if (loop.gave_up)
		warn(compiler, mode, NULL,
			 "its prices and recipes are too entangled to rule out a loop that gains");
	else if (loop.moves != NIL)
		row = warn_of_loop(compiler, &economy, loop)->row;
	MemoryContextDelete(context);
	return row;
}

/* The rules must have no problems. */
void
check_loops(Compiler *compiler, const Ruleset *rules)
{
	List *named = NIL;

	foreach_row(mode, rules->modes)
	{
		const void *row;

		while (!mode->retired && list_length(named) < MAX_LOOPS_NAMED &&
			   (row = check_mode(compiler, mode, named)) != NULL)
			named = lappend(named, unconstify(void *, row));
	}
}
