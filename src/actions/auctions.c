/*
 * auctions.c
 *		Auctions, whose lots and bids are parcels.
 *
 * A lot is a parcel of its seller's, and a bid is one of its bidder's.  Every bid names
 * its lot, and a lot names the last bid that it took.  Two that name each other are
 * matched (see read_match()), and neither can be recalled.  All others can.  So being
 * outbid, erased, returned or clawed back frees the other side without writing to it,
 * and no call locks more than the two characters that it names.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "actions/parcels.h"
#include "engine/bag.h"
#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"

static Tally
arg_price(const Call *call)
{
	Tally price = arg_nonempty_bundle(call, "price");

	if (price.size != 1)
		refuse(REASON_invalid_argument,
			   "%s{argument} must be an amount of one resource" HINT
			   "Bids in several resources could not be compared.",
			   "price");
	check_price(call, &price);
	return price;
}

static void
start_auction(Call *call, Player *player)
{
	Parcel lot = arg_parcel(call, PARCEL_LOT);
	TimestampTz deadline;

	if (arg_time(call, "expires_at") - MAX_AUCTION_DAYS * USECS_PER_DAY > call->now)
		refuse(REASON_limit_exceeded,
			   "an auction lasts at most %d{limit} days" HINT
			   "Pass an earlier expires_at. A leading bid is held until then.",
			   MAX_AUCTION_DAYS);
	lot.price = arg_price(call);
	send_goods(player, &lot);
	deadline = parcel_deadline(call->rules, &lot);
	if (deadline <= lot.expires_at)
		refuse(REASON_invalid_argument,
			   "%s{argument} must be before %s" HINT
			   "The goods or the price expire then, so the lot could never be sold.",
			   "expires_at", timestamptz_to_str(deadline));
}
SQL_ACTION(start_auction, .trade = true, .by_parcel = true);

/* A lot's price is its leading bid.  While it has none, that price is enough. */
static void
check_high_enough(const Player *seller, const Parcel *lot, const Tally *price)
{
	const Count *asked = &lot->price.counts[0];
	bool has_leader = find_match(seller, lot) != NULL;
	int64 amount = tally_get(price, asked->key);

	if (has_leader ? amount <= asked->value : amount < asked->value)
		refuse(REASON_bid_too_low,
			   "a bid for parcel %lld{parcel_seq} must be at least %lld{least} %s{resource}" HINT
			   "The view game_rules.auctions shows its price now.",
			   (long long) lot->seq, (long long) saturating_add(asked->value, has_leader),
			   asked->key);
}

/* One who has a bid for the lot, leading or beaten, raises it and pays the difference. */
static Parcel
put_up_bid(Player *bidder, const Player *seller, const Parcel *lot, const Tally *price)
{
	const Parcel *earlier = read_bid(bidder->character, seller->id, lot);
	Parcel bid = {.kind = PARCEL_BID,
				  .addressee = seller->id,
				  .linked_seq = lot->seq,
				  .sent_at = bidder->call->now,
				  .expires_at = lot->expires_at,
				  .recallable = true,
				  .resources = *price};
	Tally due;

	/* Imported from another game, it may have been for another lot of this name. */
	if (earlier != NULL && tally_shortfall(price, &earlier->resources).size > 0)
		earlier = NULL;

	due = earlier ? tally_shortfall(&earlier->resources, price) : *price;
	take(bidder, &due);
	if (earlier != NULL)
		reseal_parcel(bidder, earlier, &bid, NIL);
	else
	{
		check_can_send(bidder);
		open_parcel(bidder, &bid, NIL);
	}
	return bid;
}

static void
place_bid(Call *call, Player *player)
{
	Player *seller = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	Tally price = arg_price(call);
	const Parcel *lot;
	Parcel raised;

	(void) arg_id(call, "sender_id");
	lot = find_parcel(seller, seq);
	check_parcel_open(player, seller, lot, seq);
	check_not_returned(lot);
	if (!is_parcel(lot, PARCEL_LOT) || lot->price.size != 1)
		raise_refusal(unknown_parcel(player, seq));
	check_parcel_mode(player, lot);
	check_not_expired(call, lot);
	check_may_pass(call, lot);
	check_high_enough(seller, lot, &price);

	raised = *lot;
	raised.price = price;
	raised.addressee = player->id;
	raised.linked_seq = put_up_bid(player, seller, lot, &price).seq;
	reseal_parcel(seller, lot, &raised, parcel_items(lot));
	put_int(&player->entry.result, raised.linked_seq);
}
SQL_ACTION(place_bid, .trade = true, .by_parcel = true, .other = "sender_id");

/* What a full wallet or bag cannot take waits in a new parcel, so the sale always goes through. */
static Assets
deliver(Player *player, const Tally *resources, const List *items)
{
	Parcel held = {.kind = PARCEL_RETURNED,
				   .sent_at = player->call->now,
				   .expires_at = player->call->now,
				   .recallable = true,
				   .resources = *resources};

	bind_for(player, items);
	if (gain_refusal(player, &(Tally){0}, resources) == NULL &&
		count_items(player) + list_length(items) <= MAX_ITEMS &&
		bag_refusal(player, (Intake){list_length(items)}) == NULL)
		return receive_goods(player, resources, items);

	open_parcel(player, &held, items);
	note_resources(player, WAITING_NOTE, resources);
	foreach_ptr(const GameItem, item, items)
		tally_put(&player->entry.notes, psprintf(WAITING_ITEM_NOTE "%s", item_label(item)),
				  item->serial);
	return (Assets){0};
}

/* Returns what the player gets for its own parcel. */
static Assets
swap_parcel(Player *player, const Parcel *own, const Parcel *match)
{
	Tally resources =
		is_parcel(own, PARCEL_LOT) ? less_market_fee(player, &match->resources) : match->resources;

	end_parcel(player, own);
	return deliver(player, &resources, parcel_items(match));
}

/* Goods that a frozen character has put up may be stolen, and it is paid nothing. */
static bool
can_sell(const Player *player, const Parcel *own, const Parcel *match)
{
	const Ruleset *rules = player->call->rules;

	return !player->next->character->frozen && is_tradeable(rules, &own->resources) &&
		   is_tradeable(rules, &match->resources);
}

/* The caller names the other side, so that both can be locked in id order. */
static void
settle_auction(Call *call, Player *player)
{
	Player *other = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *own = find_parcel(player, seq);
	const Parcel *match;
	Assets assets = {0};
	bool sold;

	check_parcel_open(player, player, own, seq);
	check_not_returned(own);
	if (!is_parcel(own, PARCEL_LOT) && !is_parcel(own, PARCEL_BID))
		raise_refusal(unknown_parcel(player, seq));
	enter_parcel_mode(player, own);
	if (call->now < own->expires_at)
		raise_refusal(
			with_time(make_refusal(REASON_auction_running,
								   "the auction of parcel %lld{parcel_seq} runs until %s" HINT
								   "Settle it after that.",
								   (long long) seq, timestamptz_to_str(own->expires_at)),
					  "available_at", own->expires_at));

	match = find_match(player, own);
	if (match != NULL && (other == player || strcmp(own->addressee, other->id) != 0))
		refuse(
			REASON_not_as_expected,
			"the other side of parcel %lld{parcel_seq} is character \"%s{other_character_id}\"" HINT
			"Pass that as other_character_id.",
			(long long) seq, own->addressee);

	sold = match != NULL && can_sell(player, own, match);
	if (sold)
	{
		check_may_pass(call, is_parcel(own, PARCEL_LOT) ? own : match);
		(void) swap_parcel(other, match, own);
		assets = swap_parcel(player, own, match);
	}
	else if (parcel_bag_refusal(player, own) == NULL)
		assets = take_back(player, own);
	else
		end_terms(player, own);
	put_bool(&player->entry.result, sold);
	put_json(&player->entry.result, assets_to_jsonb(&assets));
}
SQL_ACTION(settle_auction, .trade = true, .by_parcel = true, .other = "other_character_id",
		   .other_may_be_frozen = true, .in_locked_mode = true);
