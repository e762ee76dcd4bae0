/*
 * parcels.c
 *		Sending, claiming, declining and recalling parcels: mail and the market.
 *
 * Whatever ends a parcel holds its owner's lock, so it ends exactly once.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/timestamp.h"

#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "rules/attributes.h"
#include "store/item_json.h"
#include "store/journal.h"
#include "store/pack.h"

static void
check_argument(bool holds, const char *message, const char *hint)
{
	if (!holds)
		refuse(REASON_invalid_argument, "%s" HINT "%s", message, hint);
}

static void
send_parcel(Call *call, Player *player)
{
	const Player *addressee = player->next != player ? player->next : NULL;
	Parcel parcel = arg_parcel(call, addressee ? PARCEL_MAIL : PARCEL_LISTING);
	Side goods = arg_side(call, "goods");
	List *items = NIL;

	if (arg_given(call, "price"))
		parcel.price = arg_nonempty_bundle(call, "price");
	parcel.recallable = !arg_given(call, "recallable") || optional_flag(call, "recallable");
	if (goods.resources.size == 0 && goods.items == NIL)
		refuse(REASON_nothing_to_do, "the parcel is empty" HINT "Name a resource or an item.");
	check_argument(addressee != NULL || parcel.price.size > 0,
				   "a parcel needs an addressee or a price",
				   "Pass to_character_id for mail, or a price for a market listing.");
	check_argument(parcel.recallable || parcel.expires_at != DT_NOEND,
				   "a parcel that cannot be recalled has to expire",
				   "Pass expires_at, or its goods could stay in it for good.");

	check_quota(list_length(goods.items), MAX_PARCEL_ITEMS, "items in a parcel");
	check_quota(count_sent_parcels(player->character) + 1, MAX_SENT_PARCELS,
				"open parcels of a sender");
	if (addressee != NULL)
	{
		check_quota(count_mail_between(player->character, addressee->id, call->now) + 1,
					MAX_MAIL_OF_ONE_SENDER, "parcels of one sender waiting for an addressee");
		check_quota(count_waiting_parcels(addressee->character, PARCEL_MAIL, call->now) + 1,
					MAX_WAITING_MAIL, "parcels waiting for an addressee");
	}
	check_price(call, &parcel.price);

	hand_over(player, &goods);
	foreach_ptr(const OfferedItem, offered, goods.items)
	{
		/* A recall would bring it back under that id, where no refund or chargeback finds it. */
		check_argument(offered->new_item_id == NULL, "an item in a parcel takes no new_item_id",
					   "Leave it out. The claimer's item gets a new id if it needs one.");
		items = lappend(items, item_copy(offered->item));
	}
	parcel.addressee = addressee ? addressee->id : NULL;
	parcel.resources = goods.resources;
	open_parcel(player, &parcel, items);
}
SQL_ACTION(send_parcel, .trade = true, .by_parcel = true, .other = "to_character_id");

static void
mail_gift(Call *call, Player *player)
{
	Gift gift = read_gift(call->rules, arg_record(call, "gift"));

	check_effects(call, gift_effects(&gift));
	mail_gift_to(player, &gift);
}
SQL_ACTION(mail_gift, .refundable = false);

static Refusal *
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

static void
check_open(const Player *player, const Player *owner, const Parcel *parcel, int64 seq)
{
	if (parcel != NULL)
		return;
	if (!was_sent(owner, seq))
		raise_refusal(unknown_parcel(player, seq));
	refuse(REASON_parcel_ended,
		   "parcel %lld{parcel_seq} has ended" HINT
		   "It has been claimed or recalled, or was a gift that lapsed.",
		   (long long) seq);
}

/* A gift has no sender, and its owner is the player itself. */
static void
check_addressed(const Player *player, const Player *owner, const Parcel *parcel)
{
	if (is_parcel(parcel, PARCEL_RETURNED) && owner != player)
		refuse(REASON_parcel_ended,
			   "parcel %lld{parcel_seq} has been returned" HINT "Only its sender can have it now.",
			   (long long) parcel->seq);
	if (!is_parcel(parcel, owner == player ? PARCEL_GIFT : PARCEL_MAIL) ||
		!same_text(parcel->addressee, player->id))
		raise_refusal(unknown_parcel(player, parcel->seq));
}

static void
check_mode(const Player *player, const Parcel *parcel)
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

/* An item whose id is taken gets a new one. */
static Assets
unpack_parcel(Player *player, const Parcel *parcel, bool changes_hands)
{
	List *items = parcel_items(parcel);
	Assets assets = {parcel->resources};

	foreach_ptr(const GameItem, item, items)
	{
		const char *id = item->id && find_item(player, item->id) == NULL ? item->id : NULL;

		assets.items =
			lappend(assets.items, (changes_hands ? accept_item : receive_item)(player, id, item));
	}
	gain(player, &parcel->resources);
	return assets;
}

static void
put_delivery(Player *player, const Assets *assets)
{
	put_json(&player->entry.result, assets_to_jsonb(assets));
	put_paid(&player->entry.result);
}

static void
pay_sender(Player *buyer, Player *sender, const Parcel *parcel)
{
	Decimal share =
		is_parcel(parcel, PARCEL_LISTING) ? buyer->call->rules->settings->market_fee : 0;
	Tally fee = {0};
	Tally proceeds = {0};

	foreach_count(part, &parcel->price)
	{
		int64 amount = 0;

		/* A share is at most 1. */
		(void) scale_amount(part->value, share, DECIMAL_ONE, ROUND_UP, &amount);
		tally_set(&fee, part->key, amount);
		tally_set(&proceeds, part->key, part->value - amount);
	}
	take(buyer, &parcel->price);
	gain(sender, &proceeds);
	burn(sender, &fee);
}

static void
claim_parcel(Call *call, Player *player)
{
	Player *owner = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = read_parcel(owner->character, seq);
	Assets assets;

	check_open(player, owner, parcel, seq);
	if (!is_parcel(parcel, PARCEL_LISTING) || owner == player)
		check_addressed(player, owner, parcel);
	check_mode(player, parcel);
	if (has_expired(call, parcel))
		raise_refusal(
			with_time(make_refusal(REASON_parcel_expired,
								   "parcel %lld{parcel_seq} expired at %s" HINT
								   "It can only be recalled now.",
								   (long long) seq, timestamptz_to_str(parcel->expires_at)),
					  "expires_at", parcel->expires_at));

	if (owner != player)
	{
		check_tradeable(call, &parcel->resources);
		check_price(call, &parcel->price);
		pay_sender(player, owner, parcel);
	}
	else
		check_effects(call, EFFECT(MAIL_GIFTS) |
								gift_effects(&(Gift){parcel->resources, parcel_items(parcel)}));

	/* A gift has a price only if it was the mail of a sender who has been erased. */
	if (owner == player && parcel->price.size > 0)
	{
		take(player, &parcel->price);
		burn(player, &parcel->price);
	}
	assets = unpack_parcel(player, parcel, owner != player);
	end_parcel(owner, parcel);
	put_delivery(player, &assets);
}
SQL_ACTION(claim_parcel, .trade = true, .by_parcel = true, .other = "sender_id");

static void
recall_parcel(Call *call, Player *player)
{
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = lock_parcel(player->character, seq);
	Assets assets = {0};

	check_open(player, player, parcel, seq);
	check_mode(player, parcel);
	if (!parcel->recallable && !has_expired(call, parcel) &&
		(parcel->addressee != NULL || !is_parcel(parcel, PARCEL_MAIL)))
		raise_refusal(
			with_time(make_refusal(REASON_not_recallable,
								   "parcel %lld{parcel_seq} cannot be recalled before %s" HINT
								   "Its sender gave up that right.",
								   (long long) seq, timestamptz_to_str(parcel->expires_at)),
					  "available_at", parcel->expires_at));

	if (is_parcel(parcel, PARCEL_GIFT))
		burn(player, &parcel->resources);
	else
		assets = unpack_parcel(player, parcel, false);
	end_parcel(player, parcel);

	/* The sending then no longer stands in the way of a refund of what came before it. */
	player->entry.reverses = seq;
	put_delivery(player, &assets);
}
SQL_ACTION(recall_parcel, .trade = true, .by_parcel = true);

/* For an action that works in whichever mode the parcel was sent in */
static void
enter_mode_of(Player *player, const Parcel *parcel)
{
	if (arg_given(player->call, "mode"))
		check_mode(player, parcel);
	enter_mode(player, parcel->mode);
	enter_mode(player->next, parcel->mode);
}

static void
decline_parcel(Call *call, Player *player)
{
	Player *owner = player->next;
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = read_parcel(owner->character, seq);

	check_open(player, owner, parcel, seq);
	check_addressed(player, owner, parcel);
	enter_mode_of(player, parcel);
	end_terms(owner, parcel);
}
SQL_ACTION(decline_parcel, .trade = true, .by_parcel = true, .other = "sender_id",
		   .other_may_be_frozen = true, .in_locked_mode = true);

static void
return_parcel(Call *call, Player *player)
{
	int64 seq = arg_int(call, "parcel_seq");
	const Parcel *parcel = lock_parcel(player->character, seq);

	check_open(player, player, parcel, seq);
	if (is_parcel(parcel, PARCEL_RETURNED))
		refuse(REASON_parcel_ended,
			   "parcel %lld{parcel_seq} has been returned" HINT "Its sender can recall it.",
			   (long long) seq);
	enter_mode_of(player, parcel);
	end_terms(player, parcel);
}
SQL_ACTION(return_parcel, .trade = true, .by_parcel = true, .by_operator = true,
		   .in_locked_mode = true);

static void
json_parcel_item(Json *json, const Ruleset *rules, const GameItem *item)
{
	const ItemTemplate *kind =
		require_row(rules->item_templates, item->template_key, "item template");
	Tally attributes = item_attributes(rules, kind, item);

	json_open_object(json, NULL);
	json_text(json, "item_id", item->id);
	json_text(json, "display_name", item_display_name(kind, item));
	json_tally(json, "attributes", &attributes);
	foreach_member(member, item_members)
	{
		if (member->part & ITEM_CARRIED_PARTS & ~ITEM_ATTRIBUTES)
			json_member(json, member, item);
	}
	json_close_object(json);
}

static const bytea *
optional_bytes(const Call *call, const char *name)
{
	return arg_given(call, name) ? DatumGetByteaP(arg_datum(call, name, BYTEAOID)) : NULL;
}

/* For the view game_rules.parcels */
static void
parcel_goods(Call *call)
{
	Tally resources = tally_from_column(optional_bytes(call, "resources"));
	List *items = parcel_items(&(Parcel){.items = optional_bytes(call, "items")});
	Json json = {0};
	Row row = {0};

	require_initialized(call);
	json_open_object(&json, NULL);
	foreach_count(count, &resources)
		json_int(&json, count->key, count->value);
	if (items != NIL)
	{
		json_open_array(&json, TRADE_ITEMS_KEY);
		foreach_ptr(GameItem, item, items)
		{
			if (optional_flag(call, "binds"))
				bind_on_receipt(call->rules, item);
			json_parcel_item(&json, call->rules, item);
		}
		json_close_array(&json);
	}
	json_close_object(&json);
	put_json(&row, json_finish(&json));
	return_row(call, &row);
}
SQL_FUNCTION(parcel_goods);
