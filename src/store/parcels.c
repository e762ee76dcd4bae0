/*
 * parcels.c
 *		The rows of game_rules_data.parcels.
 *
 * A parcel is written under its owner's lock, as any player's row is.  The one
 * exception is the erasure of its addressee, which is why lock_parcel() exists.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "pg/compat.h"
#include "rules/digest.h"
#include "rules/quotas.h"
#include "store/memory.h"
#include "store/pack.h"
#include "store/parcels.h"
#include "store/query.h"

/* An export leaves out the members that have a part, and lists the items by themselves. */
#define PACKED_ITEMS 1
#define LABEL 2

#define PARCEL_MEMBER(...) MEMBER_OF(Parcel, __VA_ARGS__)
#define LABEL_MEMBER(name, member, ...)                                                            \
	MEMBER_AS(name, Parcel, label.member, __VA_ARGS__, .part = LABEL)

static const Member parcel_members[] = {
	PARCEL_MEMBER(seq, MEMBER_SEQ, .min = 1),
	PARCEL_MEMBER(mode, MEMBER_KEY),
	PARCEL_MEMBER(kind, MEMBER_KEY),
	MEMBER_AS("to_character_id", Parcel, addressee, MEMBER_TEXT, .max = MAX_ID_BYTES,
			  .optional = true),
	PARCEL_MEMBER(sent_at, MEMBER_TIME),
	PARCEL_MEMBER(expires_at, MEMBER_TIME),
	PARCEL_MEMBER(recallable, MEMBER_BOOL),
	PARCEL_MEMBER(note, MEMBER_TEXT, .max = MAX_NOTE_BYTES, .optional = true),
	PARCEL_MEMBER(resources, MEMBER_TALLY, .min = 1, .max = PG_INT64_MAX),
	PARCEL_MEMBER(price, MEMBER_TALLY, .min = 1, .max = PG_INT64_MAX),
	PARCEL_MEMBER(items, MEMBER_BYTES, .part = PACKED_ITEMS),
	LABEL_MEMBER("template", template_key, MEMBER_KEY),
	LABEL_MEMBER("enhancement_level", level, MEMBER_INT32),
	LABEL_MEMBER("resource", resource, MEMBER_KEY),
	LABEL_MEMBER("quantity", quantity, MEMBER_INT64, .optional = true),
	LABEL_MEMBER("price_resource", price_resource, MEMBER_KEY),
	LABEL_MEMBER("price_amount", price_amount, MEMBER_INT64, .optional = true),
	PARCEL_MEMBER(linked_seq, MEMBER_INT64, .min = 1, .max = PG_INT64_MAX, .optional = true),
	{0},
};

Table parcel_table = {"parcels", TABLE_OF(Parcel, parcel_members)};

/* Each is its id, the ITEM_* parts that it has, and those. */
static const bytea *
pack_items(const List *items)
{
	static const GameItem nothing;
	StringInfoData out;

	if (items == NIL)
		return NULL;
	pack_begin(&out, PACK_PLAIN);
	foreach_ptr(const GameItem, item, items)
	{
		int parts = item_differences(item, &nothing) & ITEM_CARRIED_PARTS;

		pack_text(&out, item->id);
		pack_count(&out, parts);
		pack_item_parts(&out, item, parts);
	}
	return pack_end(&out);
}

List *
parcel_items(const Parcel *parcel)
{
	List *items = NIL;

	if (parcel->items == NULL)
		return NIL;
	for (Unpacker in = unpack_begin(parcel->items); in.next < in.end;)
	{
		const char *id = unpack_text(&in);
		int parts = (int) unpack_count(&in, ITEM_ALL_PARTS);

		unpack_check((parts & ITEM_KIND) != 0);
		items = lappend(items, unpack_item_parts(&in, *id ? id : NULL, parts));
	}
	return items;
}

/* Goods of several kinds count as one lot, and a price in several resources has no amount. */
static Label
make_label(const Parcel *parcel, const List *items)
{
	const GameItem *first = items != NIL ? linitial(items) : NULL;
	bool alike = first != NULL && parcel->resources.size == 0;
	Label label = {.quantity = 1};

	if (!is_parcel(parcel, PARCEL_LISTING) && !is_parcel(parcel, PARCEL_LOT))
		return (Label){0};

	foreach_ptr(const GameItem, item, alike ? items : NIL)
		alike = alike && !(item_differences(item, first) & (ITEM_KIND | ITEM_LEVEL));
	if (alike)
		label = (Label){first->template_key, first->level, .quantity = list_length(items)};
	else if (first == NULL && parcel->resources.size == 1)
		label = (Label){.resource = parcel->resources.counts[0].key,
						.quantity = parcel->resources.counts[0].value};

	if (parcel->price.size == 1)
	{
		label.price_resource = parcel->price.counts[0].key;
		label.price_amount = parcel->price.counts[0].value;
	}
	return label;
}

/* Put in the items, once all else is set. */
void
fill_parcel(Parcel *parcel, const List *items)
{
	parcel->items = pack_items(items);
	parcel->label = make_label(parcel, items);
}

bool
label_is_right(const Parcel *parcel)
{
	Parcel right = {.label = make_label(parcel, parcel_items(parcel))};

	foreach_member(member, parcel_members)
	{
		if (member->part == LABEL && !same_member(member, parcel, &right))
			return false;
	}
	return true;
}

/* In the owner's book of parcels, which has the seal of each that is open */
const char *
parcel_key(int64 seq)
{
	return psprintf(PARCEL_KEY INT64_FORMAT, seq);
}

/*
 * A digest of all but the addressee, who may be erased.  It is above zero, and short
 * enough for any reader of JSON.  Journals hold these: the recipe must never change.
 */
int64
parcel_seal(const Parcel *parcel)
{
	StringInfoData out;

	initStringInfo(&out);
	pack_text(&out, parcel->kind);
	pack_int(&out, parcel->sent_at);
	pack_int(&out, parcel->expires_at);
	pack_count(&out, parcel->recallable);
	pack_text(&out, parcel->note);
	pack_tally(&out, &parcel->resources);
	pack_tally(&out, &parcel->price);
	if (parcel->items != NULL)
		appendBinaryStringInfo(&out, VARDATA(parcel->items),
							   (int) VARSIZE(parcel->items) - VARHDRSZ);
	if (parcel->linked_seq != 0)
		pack_int(&out, parcel->linked_seq);
	return (int64) (digest_of(out.data, out.len).words[0] >> 12) + 1;
}

/* What the entry did to the seal of a parcel; NULL if nothing. */
const Change *
seal_change(const Entry *entry, int64 seq)
{
	const char *key = parcel_key(seq);

	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_PARCELS && strcmp(change->key, key) == 0)
			return change;
	}
	return NULL;
}

/* NULL if it is not open. */
Parcel *
read_parcel(const Character *owner, int64 seq)
{
	static Lookup lookup = {&parcel_table, "AND seq = $2", "character_id, seq"};

	return fetch_row(&lookup, PARAMS(text_param(owner->id), int8_param(seq)), owner->access);
}

/* The same, for a writer who has not locked the addressee.  A rehearsal is no writer. */
Parcel *
lock_parcel(const Character *owner, int64 seq)
{
	static Lookup lookup = {&parcel_table, "AND seq = $2", "character_id, seq", FOR_UPDATE};

	if (owner->access == READING)
		return read_parcel(owner, seq);
	return fetch_row(&lookup, PARAMS(text_param(owner->id), int8_param(seq)), owner->access);
}

/* The view game_rules_data.leading_bids has the same rule. */
static bool
bid_leads(const Parcel *bid, const Parcel *lot)
{
	return is_parcel(bid, PARCEL_BID) && is_parcel(lot, PARCEL_LOT) &&
		   bid->linked_seq == lot->seq && lot->linked_seq == bid->seq &&
		   strcmp(bid->mode, lot->mode) == 0 && tally_equal(&bid->resources, &lot->price);
}

/*
 * The leading bid of a lot, or the lot that a bid leads; else NULL.  A match is made
 * under both owners' locks, so one who holds either lock can only see it end.
 */
Parcel *
read_match(const Character *owner, const Parcel *parcel)
{
	Parcel *other;

	if (parcel->addressee == NULL || parcel->linked_seq == 0)
		return NULL;
	other =
		read_parcel(&(Character){parcel->addressee, .access = owner->access}, parcel->linked_seq);
	if (other == NULL || !same_text(other->addressee, owner->id))
		return NULL;
	return bid_leads(parcel, other) || bid_leads(other, parcel) ? other : NULL;
}

/* The bidder's open bid for the lot, leading or not; else NULL. */
Parcel *
read_bid(const Character *bidder, const char *seller, const Parcel *lot)
{
	static Lookup lookup = {&parcel_table, "AND kind = 'bid' AND to_character_id = $2"
										   " AND linked_seq = $3 AND mode = $4 ORDER BY seq DESC"};

	return fetch_row(&lookup,
					 PARAMS(text_param(bidder->id), text_param(seller), int8_param(lot->seq),
							text_param(lot->mode)),
					 bidder->access);
}

static bool
is_in_mode(const void *parcel, const Params *params)
{
	return strcmp(((const Parcel *) parcel)->mode, TextDatumGetCString(params->list[1].value)) == 0;
}

static bool
is_sent(const void *parcel, const Params *params)
{
	return !is_parcel(parcel, PARCEL_GIFT) && is_in_mode(parcel, params);
}

static bool
is_lapsed_gift(const void *parcel, const Params *params)
{
	return is_parcel(parcel, PARCEL_GIFT) && is_in_mode(parcel, params) &&
		   ((const Parcel *) parcel)->expires_at <= DatumGetInt64(params->list[2].value);
}

List *
read_parcels(const Character *owner, const char *mode)
{
	static Lookup lookup = {&parcel_table, "AND mode = $2 ORDER BY seq", .holds = is_in_mode};

	return fetch_rows(&lookup, PARAMS(text_param(owner->id), text_param(mode)), owner->access);
}

List *
read_sent_parcels(const Character *owner, const char *mode)
{
	static Lookup lookup = {&parcel_table, "AND mode = $2 AND kind <> 'gift' ORDER BY seq",
							.holds = is_sent};

	return fetch_rows(&lookup, PARAMS(text_param(owner->id), text_param(mode)), owner->access);
}

#define WAITING_MAIL "AND kind = 'mail' AND to_character_id IS NOT NULL AND expires_at > $2"

/* The mail that it has sent and that can still be claimed, in order of the addressees */
List *
read_waiting_mail(const Character *sender, TimestampTz now)
{
	static Lookup lookup = {&parcel_table, WAITING_MAIL " ORDER BY to_character_id, seq"};

	return fetch_rows(&lookup, PARAMS(text_param(sender->id), time_param(now)), sender->access);
}

/* Only their ids */
List *
read_addressees(const char *sender, TimestampTz now)
{
	static Statement query = {"SELECT DISTINCT to_character_id FROM game_rules_data.parcels"
							  " WHERE character_id = $1 " WAITING_MAIL " ORDER BY 1"};

	return select_texts(&query, PARAMS(text_param(sender), time_param(now)), WRITING);
}

List *
read_lapsed_gifts(const Character *owner, const char *mode, TimestampTz now)
{
	static Lookup lookup = {&parcel_table,
							"AND mode = $2 AND kind = 'gift' AND expires_at <= $3 ORDER BY seq",
							.holds = is_lapsed_gift};

	return fetch_rows(&lookup, PARAMS(text_param(owner->id), text_param(mode), time_param(now)),
					  owner->access);
}

/* Two statements that count parcels: as they are stored, and as their deadlines have left them. */
#define COUNTS_OF(condition)                                                                       \
	{                                                                                              \
		{"SELECT count(*) FROM game_rules_data.parcels WHERE " condition},                         \
		{                                                                                          \
			"SELECT count(*) FROM game_rules_data.open_parcels WHERE " condition                   \
		}                                                                                          \
	}

/*
 * The second has to unpack each parcel, so it runs only where it may spare a refusal.
 * A simulated character's parcels of all kinds share one limit.
 */
static int64
count_for_limit(Statement *counts, Params *params, Access access, int64 limit)
{
	int64 count;

	if (tables_are_in_memory())
		return list_length(rows_in_memory(&parcel_table));
	count = select_int8(&counts[0], params, access, 0);
	return count < limit ? count : select_int8(&counts[1], params, access, 0);
}

/* Each of the next three is exact once it reaches its limit, and may be too high below that. */

int64
count_sent_parcels(const Character *owner)
{
	static Statement counts[] = COUNTS_OF("character_id = $1 AND kind <> 'gift'");

	return count_for_limit(counts, PARAMS(text_param(owner->id)), owner->access, MAX_SENT_PARCELS);
}

/* Those of one kind that can still be claimed.  Erased senders' mail takes no gift's place. */
int64
count_waiting_parcels(const Character *addressee, const char *kind, TimestampTz now, int limit)
{
	static Statement counts[] =
		COUNTS_OF("to_character_id = $1 AND kind = $2 AND expires_at > $3 AND linked_seq IS NULL");

	return count_for_limit(counts,
						   PARAMS(text_param(addressee->id), text_param(kind), time_param(now)),
						   addressee->access, limit);
}

/* One sender's share of a mailbox */
int64
count_mail_between(const Character *sender, const char *addressee, TimestampTz now)
{
	static Statement counts[] = COUNTS_OF(
		"character_id = $1 AND to_character_id = $2 AND kind = 'mail' AND expires_at > $3");

	return count_for_limit(counts,
						   PARAMS(text_param(sender->id), text_param(addressee), time_param(now)),
						   sender->access, MAX_MAIL_OF_ONE_SENDER);
}

/* All the mail and gifts in a mailbox */
int64
count_claimable_parcels(const Character *addressee, TimestampTz now)
{
	static Statement count = {
		"SELECT count(*) FROM game_rules_data.open_parcels "
		"WHERE to_character_id = $1 AND kind IN ('mail', 'gift') AND expires_at > $2"};

	return select_int8(&count, PARAMS(text_param(addressee->id), time_param(now)),
					   addressee->access, 0);
}

/* Mail and listings that only their sender can still have */
int64
count_lapsed_parcels(const Character *sender, TimestampTz now)
{
	static Statement count = {
		"SELECT count(*) FROM game_rules_data.open_parcels "
		"WHERE character_id = $1 AND kind IN ('mail', 'listing', 'returned') AND expires_at <= $2"};

	return select_int8(&count, PARAMS(text_param(sender->id), time_param(now)), sender->access, 0);
}

/* Returns how many there were. */
int64
unaddress_parcels(const char *addressee)
{
	static Statement update = {
		"UPDATE game_rules_data.parcels SET to_character_id = NULL WHERE to_character_id = $1"};

	return (int64) write_rows(&update, PARAMS(text_param(addressee)));
}
