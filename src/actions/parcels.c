/*
 * parcels.c
 *		Sending, claiming, declining and recalling parcels: mail and the market.
 *
 * Whatever ends a parcel holds its owner's lock, so it ends exactly once.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "actions/parcels.h"
#include "engine/bag.h"
#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "store/journal.h"

static void
check_argument(bool holds, const char *message, const char *hint)
{
	if (!holds)
		refuse(REASON_invalid_argument, "%s" HINT "%s", message, hint);
}

/* Put the argument "goods" into a parcel whose terms are set, and open it. */
void
send_goods(Player *sender, Parcel *parcel)
{
	Side goods = arg_side(sender->call, "goods");
	List *items = NIL;

	if (goods.resources.size == 0 && goods.items == NIL)
		refuse(REASON_nothing_to_do, "the parcel is empty" HINT "Name a resource or an item.");
	check_quota(list_length(goods.items), MAX_PARCEL_ITEMS, "items in a parcel");
	check_can_send(sender);

	hand_over(sender, &goods);
	foreach_ptr(const OfferedItem, offered, goods.items)
	{
		/* A recall would bring it back under that id, where no refund or chargeback finds it. */
		check_argument(offered->new_item_id == NULL, "an item in a parcel takes no new_item_id",
					   "Leave it out. The claimer's item gets a new id if it needs one.");
		items = lappend(items, item_copy(offered->item));
	}
	parcel->resources = goods.resources;
	open_parcel(sender, parcel, items);
	put_int(&sender->entry.result, parcel->seq);
}

static void
send_parcel(Call *call, Player *player)
{
	const Player *addressee = player->next != player ? player->next : NULL;
	Parcel parcel = arg_parcel(call, addressee ? PARCEL_MAIL : PARCEL_LISTING);

	if (arg_given(call, "price"))
		parcel.price = arg_nonempty_bundle(call, "price");
	parcel.recallable = !arg_given(call, "recallable") || optional_flag(call, "recallable");
	check_argument(addressee != NULL || parcel.price.size > 0,
				   "a parcel needs an addressee or a price",
				   "Pass to_character_id for mail, or a price for a market listing.");
	check_argument(parcel.recallable || parcel.expires_at != DT_NOEND,
				   "a parcel that cannot be recalled has to expire",
				   "Pass expires_at, or its goods could stay in it for good.");

	if (addressee != NULL)
	{
		check_quota(count_mail_between(player->character, addressee->id, call->now) + 1,
					MAX_MAIL_OF_ONE_SENDER, "parcels of one sender waiting for an addressee");
		check_quota(
			count_waiting_parcels(addressee->character, PARCEL_MAIL, call->now, MAX_WAITING_MAIL) +
				1,
			MAX_WAITING_MAIL, "parcels waiting for an addressee");
	}
	check_price(call, &parcel.price);

	parcel.addressee = addressee ? addressee->id : NULL;
	send_goods(player, &parcel);
}
SQL_ACTION(send_parcel, .trade = true, .by_parcel = true, .other = "to_character_id");

static void
mail_gift(Call *call, Player *player)
{
	Gift gift = arg_gift(call);

	check_effects(call, gift_effects(&gift));
	mail_gift_to(player, &gift);
}
SQL_ACTION(mail_gift, .refundable = false);

Refusal *
unknown_parcel(const Player *player, int64 seq)
{
	return make_refusal(
		REASON_no_such_parcel,
		"there is no parcel %lld{parcel_seq} for character \"%s{character_id}\"" HINT
		"The view game_rules.parcels lists the open ones, with their senders.",
		(long long) seq, player->id);
}

/* Was it ever a parcel?  Once its entry is pruned, there is no telling. */
static bool
was_sent(const Player *owner, int64 seq)
{
	const Entry *entry = read_entry(owner->character, seq);

	if (entry == NULL)
		return seq >= 1 && seq <= owner->character->seq;
	return seal_change(entry, seq) != NULL;
}

void
check_parcel_open(const Player *player, const Player *owner, const Parcel *parcel, int64 seq)
{
	if (parcel != NULL)
		return;
	if (!was_sent(owner, seq))
		raise_refusal(unknown_parcel(player, seq));
	refuse(REASON_parcel_ended,
		   "parcel %lld{parcel_seq} has ended" HINT
		   "It has been claimed or recalled, was a gift that lapsed, or its goods have expired.",
		   (long long) seq);
}

/* A gift has no sender, and its owner is the player itself. */
static void
check_addressed(const Player *player, const Player *owner, const Parcel *parcel)
{
	if (owner != player)
		check_not_returned(parcel);
	if (!is_parcel(parcel, owner == player ? PARCEL_GIFT : PARCEL_MAIL) ||
		!same_text(parcel->addressee, player->id))
		raise_refusal(unknown_parcel(player, parcel->seq));
}

void
check_parcel_mode(const Player *player, const Parcel *parcel)
{
	if (strcmp(parcel->mode, player->mode->key) != 0)
		refuse(REASON_wrong_mode,
			   "parcel %lld{parcel_seq} was sent in mode \"%s{mode}\"" HINT
			   "Nothing passes between modes. Pass that mode, or switch to it.",
			   (long long) parcel->seq, parcel->mode);
}

static bool
has_expired(const Call *call, const Parcel *parcel)
{
	return call->now >= parcel->expires_at;
}

void
check_not_expired(const Call *call, const Parcel *parcel)
{
	if (has_expired(call, parcel))
		raise_refusal(
			with_time(make_refusal(REASON_parcel_expired,
								   "parcel %lld{parcel_seq} expired at %s" HINT
								   "It can no longer be claimed or bid for.",
								   (long long) parcel->seq, timestamptz_to_str(parcel->expires_at)),
					  "expires_at", parcel->expires_at));
}

/* Refuse unless the rules and the switches let a player's parcel change hands now. */
void
check_may_pass(const Call *call, const Parcel *parcel)
{
	check_effects(call, EFFECT_IF(MOVE_ITEMS, parcel->items != NULL));
	check_tradeable(call, &parcel->resources);
	check_price(call, &parcel->price);
}

/* An item whose id is taken gets a new one. */
Assets
receive_goods(Player *player, const Tally *resources, const List *items)
{
	Assets assets = {*resources};

	foreach_ptr(const GameItem, item, items)
	{
		const char *id = item->id && find_item(player, item->id) == NULL ? item->id : NULL;

		assets.items = lappend(assets.items, receive_item(player, id, item));
	}
	gain(player, resources);
	return assets;
}

/* The sending then no longer stands in the way of a refund of what came before it. */
Assets
take_back(Player *sender, const Parcel *parcel)
{
	Assets assets = {0};

	if (is_parcel(parcel, PARCEL_GIFT))
		burn_gift(sender, parcel);
	else
		assets = receive_goods(sender, &parcel->resources, parcel_items(parcel));
	end_parcel(sender, parcel);
	sender->entry.reverses = parcel->seq;
	return assets;
}

static void
put_delivery(Player *player, const Assets *assets)
{
	put_json(&player->entry.result, assets_to_jsonb(assets));
	put_paid(&player->entry.result);
}

/* What the seller gets of a price.  The rest leaves the game. */
Tally
less_market_fee(Player *seller, const Tally *price)
{
	Tally fee = {0};

	foreach_count(part, price)
	{
		int64 amount = 0;

		/* A share is at most 1. */
		(void) scale_amount(part->value, seller->call->rules->settings->market_fee, DECIMAL_ONE,
							ROUND_UP, &amount);
		tally_set(&fee, part->key, amount);
	}
	burn(seller, &fee);
	return tally_shortfall(&fee, price);
}

static void
pay_sender(Player *buyer, Player *sender, const Parcel *parcel)
{
	Tally proceeds =
		is_parcel(parcel, PARCEL_LISTING) ? less_market_fee(sender, &parcel->price) : parcel->price;

	take(buyer, &parcel->price);
	gain(sender, &proceeds);
}

static void
claim_parcel(Call *call, Player *player)
{
	Player *owner = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = parcel_now(call, read_parcel(owner->character, seq));
	List *items;
	Assets assets;

	check_parcel_open(player, owner, parcel, seq);
	if (!is_parcel(parcel, PARCEL_LISTING) || owner == player)
		check_addressed(player, owner, parcel);
	check_parcel_mode(player, parcel);
	check_not_expired(call, parcel);

	items = parcel_items(parcel);
	if (owner != player || parcel->linked_seq != 0)
		check_may_pass(call, parcel);
	else
		check_effects(call, EFFECT(MAIL_GIFTS) | gift_effects(&(Gift){parcel->resources, items}));
	check_allowed(owner != player ? bag_refusal(player, (Intake){list_length(items)})
								  : parcel_bag_refusal(player, parcel));

	if (owner != player)
	{
		pay_sender(player, owner, parcel);
		bind_for(player, items);
	}
	else if (parcel->price.size > 0)
	{
		/* It was the mail of a sender who has been erased. */
		take(player, &parcel->price);
		burn(player, &parcel->price);
	}
	assets = receive_goods(player, &parcel->resources, items);
	end_parcel(owner, parcel);
	put_delivery(player, &assets);
}
SQL_ACTION(claim_parcel, .trade = true, .by_parcel = true, .other = "sender_id");

static void
recall_parcel(Call *call, Player *player)
{
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = find_parcel(player, seq);
	Assets assets;

	check_parcel_open(player, player, parcel, seq);
	check_parcel_mode(player, parcel);
	if (!parcel->recallable && !has_expired(call, parcel) &&
		(parcel->addressee != NULL || !is_parcel(parcel, PARCEL_MAIL)))
		raise_refusal(
			with_time(make_refusal(REASON_not_recallable,
								   "parcel %lld{parcel_seq} cannot be recalled before %s" HINT
								   "Its sender gave up that right.",
								   (long long) seq, timestamptz_to_str(parcel->expires_at)),
					  "available_at", parcel->expires_at));
	if (find_match(player, parcel) != NULL)
		raise_refusal(with_time(
			make_refusal(REASON_not_recallable,
						 "parcel %lld{parcel_seq} is held for an auction that ends at %s" HINT
						 "A leading bid and its lot end with game_rules.settle_auction().",
						 (long long) seq, timestamptz_to_str(parcel->expires_at)),
			"available_at", parcel->expires_at));
	check_allowed(parcel_bag_refusal(player, parcel));

	assets = take_back(player, parcel);
	put_delivery(player, &assets);
}
SQL_ACTION(recall_parcel, .trade = true, .by_parcel = true);

/* For an action that works in whichever mode the parcel was sent in */
void
enter_parcel_mode(Player *player, const Parcel *parcel)
{
	if (arg_given(player->call, "mode"))
		check_parcel_mode(player, parcel);
	enter_mode(player, parcel->mode);
	enter_mode(player->next, parcel->mode);
}

static void
decline_parcel(Call *call, Player *player)
{
	Player *owner = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = parcel_now(call, read_parcel(owner->character, seq));

	check_parcel_open(player, owner, parcel, seq);
	check_addressed(player, owner, parcel);
	enter_parcel_mode(player, parcel);
	end_terms(owner, parcel);
}
SQL_ACTION(decline_parcel, .trade = true, .by_parcel = true, .other = "sender_id",
		   .other_may_be_frozen = true, .in_locked_mode = true);

static void
return_parcel(Call *call, Player *player)
{
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = find_parcel(player, seq);

	check_parcel_open(player, player, parcel, seq);
	check_not_returned(parcel);
	enter_parcel_mode(player, parcel);
	end_terms(player, parcel);
}
SQL_ACTION(return_parcel, .trade = true, .by_parcel = true, .by_operator = true,
		   .in_locked_mode = true);
