/*
 * parcels.h
 *		The rows of game_rules_data.parcels.
 */
#ifndef GR_PARCELS_H
#define GR_PARCELS_H

#include "store/entry.h"

/* These words are stored. */
#define PARCEL_MAIL "mail"
#define PARCEL_LISTING "listing"
#define PARCEL_GIFT "gift" /* from the game; its owner is its addressee */
#define PARCEL_LOT "auction"
#define PARCEL_BID "bid"
#define PARCEL_RETURNED "returned" /* it has no terms, and only its owner can have it */

/* In the book of parcels, before the seq of one */
#define PARCEL_KEY "parcel:"

/* What a market search knows of a listing or a lot.  Of any other parcel, it is zero. */
typedef struct Label
{
	const char *template_key;
	int32 level;
	const char *resource;
	int64 quantity;
	const char *price_resource;
	int64 price_amount;
} Label;

typedef struct Parcel
{
	int64 seq; /* of the entry that sent it */
	const char *mode;
	const char *kind;
	const char *addressee; /* of a bid, the seller; of a lot, the last bidder; NULL once erased */
	TimestampTz sent_at;
	TimestampTz expires_at; /* DT_NOEND for never */
	bool recallable;
	const char *note;
	Tally resources;
	Tally price;
	const bytea *items; /* see parcel_items() */
	Label label;

	/*
	 * Of a bid, the seq of its lot, and of a lot, that of its last bid.  Of a gift that
	 * was an erased sender's mail, the seq that it had then.  Otherwise 0.
	 */
	int64 linked_seq;

	const struct Parcel *stored; /* its row, if a deadline has since made it differ; else NULL */
} Parcel;

extern Table parcel_table;

static inline bool
is_parcel(const Parcel *parcel, const char *kind)
{
	return strcmp(parcel->kind, kind) == 0;
}

/* A list of GameItem.  Those of a gift have no id yet. */
extern List *parcel_items(const Parcel *parcel);
extern void fill_parcel(Parcel *parcel, const List *items);
extern bool label_is_right(const Parcel *parcel);
extern const char *parcel_key(int64 seq);
extern int64 parcel_seal(const Parcel *parcel);
extern const Change *seal_change(const Entry *entry, int64 seq);

extern Parcel *read_parcel(const Character *owner, int64 seq);
extern Parcel *lock_parcel(const Character *owner, int64 seq);
extern Parcel *read_match(const Character *owner, const Parcel *parcel);
extern Parcel *read_bid(const Character *bidder, const char *seller, const Parcel *lot);
extern List *read_parcels(const Character *owner, const char *mode);
extern List *read_sent_parcels(const Character *owner, const char *mode);
extern List *read_waiting_mail(const Character *sender, TimestampTz now);
extern List *read_addressees(const char *sender, TimestampTz now);
extern List *read_lapsed_gifts(const Character *owner, const char *mode, TimestampTz now);
extern int64 count_sent_parcels(const Character *owner);
extern int64 count_waiting_parcels(const Character *addressee, const char *kind, TimestampTz now,
								   int limit);
extern int64 count_mail_between(const Character *sender, const char *addressee, TimestampTz now);
extern int64 count_claimable_parcels(const Character *addressee, TimestampTz now);
extern int64 count_lapsed_parcels(const Character *sender, TimestampTz now);
extern int64 unaddress_parcels(const char *addressee);

#endif
