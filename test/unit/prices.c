/*
 * prices.c
 *		The shop's prices, against arithmetic in 128 bits.
 */
#include "tap.h"

#include "rules/offer.h"

#define TRIALS 5000
#define THOUSANDTH (DECIMAL_ONE / 1000)

/* Every magnitude up to this many bits is as likely as any other. */
static int64
up_to_bits(int bits)
{
	return (int64) (random_bits() >> random_between(64 - bits, 63));
}

/* -1 if it does not fit. */
static int64
total_for(int64 price, Decimal dignity, Decimal mode, int64 quantity)
{
	Offer offer = {.cost = new_bundle("gold", price), .priced_as = TARGET_SHOP_PRICE};
	Multipliers multipliers = mode_multipliers(&(GameMode){.purchase_costs = mode});
	Tally cost;

	add_dignity(&multipliers, &(DignityRank){.shop_price = dignity});
	return offer_cost(&offer, multipliers, 0, quantity, &cost) ? tally_get(&cost, "gold") : -1;
}

static int64
sale_for(int64 value, Decimal multiplier)
{
	int64 price = 0;

	return item_sale_price(&(ItemTemplate){.value = value},
						   &(Rarity){.value_multiplier = multiplier}, &price)
			   ? price
			   : -1;
}

static int64
if_it_fits(int128 amount)
{
	return amount <= PG_INT64_MAX ? (int64) amount : -1;
}

int
main(void)
{
	int wrong_totals = 0;
	int wrong_sales = 0;
	int too_large = 0;

	for (int i = 0; i < TRIALS; i++)
	{
		int64 price = up_to_bits(63);
		int64 quantity = up_to_bits(40);
		int64 dignity = random_between(0, 3000);
		int64 mode = random_between(0, 3000);
		int64 total = if_it_fits(((int128) price * quantity * dignity * mode + 999999) / 1000000);

		too_large += total < 0;
		wrong_totals +=
			total_for(price, dignity * THOUSANDTH, mode * THOUSANDTH, quantity) != total;
		wrong_sales +=
			sale_for(price, mode * THOUSANDTH) != if_it_fits((int128) price * mode / 1000);
	}
	is_int(wrong_totals, 0, "a purchase rounds up once, on its total, or does not fit");
	is_int(wrong_sales, 0, "an item's price rounds down, or does not fit");
	ok(too_large > TRIALS / 10 && too_large < TRIALS / 2, "totals fell on both sides of the limit");

	is_int(total_for(100, 1100 * THOUSANDTH, DECIMAL_ONE, 1), 110, "100 at 1.1 times is 110");
	is_int(total_for(1, 1, 1, 1), 1, "the least price above zero is 1");
	is_int(total_for(PG_INT64_MAX, 1, 1, DECIMAL_ONE * DECIMAL_ONE), PG_INT64_MAX,
		   "a total that fits may pass 128 bits on the way");
	is_int(total_for(PG_INT64_MAX, DECIMAL_ONE + 1, DECIMAL_ONE, 1), -1,
		   "the least rise of the largest price does not fit");
	is_int(total_for(PG_INT64_MAX, DECIMAL_ONE, 0, PG_INT64_MAX), 0, "any amount of free is free");
	return done_testing();
}
