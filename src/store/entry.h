/*
 * entry.h
 *		One entry of a character's journal.
 */
#ifndef GR_ENTRY_H
#define GR_ENTRY_H

#include "pg/row.h"
#include "rules/draw.h"
#include "rules/item.h"
#include "store/characters.h"
#include "store/pack.h"

/* A number that changed in a book other than the wallet. */
typedef struct Change
{
	Book book;
	const char *key;
	int64 before;
	int64 after;
} Change;

/* An item that arrived, changed or left.  Only the given parts of the two are recorded. */
typedef struct ItemChange
{
	const char *item_id;
	int parts;
	const GameItem *before; /* NULL if it arrived */
	const GameItem *after;  /* NULL if it left */
	bool expired;           /* it is one of an entry's expired_items */
} ItemChange;

/* In the notes, before a resource: it came into the game, or left it, outside any wallet. */
#define MINTED_NOTE "minted:"
#define BURNT_NOTE "burnt:"

/* In the notes, before a template: so many items came out of jobs that a seizure cancelled. */
#define UNQUEUED_NOTE "unqueued:"

/* In the notes: so much of a resource, or so many items of the parcel with a seq, expired there. */
#define EXPIRED_IN_PARCELS_NOTE "expired:"
#define EXPIRED_ITEMS_NOTE "expired_items:"

/* In the notes, before a template: so many items expired in parcels, or were burnt with a gift. */
#define EXPIRED_TEMPLATE_NOTE "expired_template:"
#define BURNT_TEMPLATE_NOTE "burnt_template:"

/*
 * In the notes, before a resource: so much of what came into the wallet went on to pay
 * debts.  If it was a gain, and not what time brought, a slash and the debt follow.
 */
#define REPAID_NOTE "repaid:"

/* In the notes, before a resource: it is in mail that an erased sender has left to the character.
 */
#define KEPT_NOTE "kept:"

/* In the notes, before the key of the shop's offer that was bought or sold */
#define OFFER_NOTE "offer:"

/* In the notes, before the key of a modifier that changed the entry */
#define MODIFIER_NOTE "by:"

/* In the notes, before TRACK LEVEL LANE: how many times that milestone was paid */
#define MILESTONE_NOTE "milestone:"

/*
 * In the notes, what automatic milestones gave: before a resource, the amount; before
 * "item/" and an id, 1; and before "change/" and the place of a stat's change, 1.
 */
#define PRIZE_NOTE "prize:"

/* In a refund's notes, before a resource: some is left out, since it is gone or was a prize. */
#define GONE_NOTE "gone:"

/* unpack_entry_ids() reads no more of a body than this. */
#define ENTRY_IDS_BYTES 34

typedef struct Entry
{
	/* Columns.  NULL and zero stand for a null. */
	int64 seq;
	TimestampTz recorded_at;
	int32 rules_version;
	const char *mode;
	const char *action;
	const char *item_id;
	const char *counterparty; /* NULL beside a counterparty_seq once it is erased */
	int64 counterparty_seq;
	const char *request_id;
	int64 fingerprint; /* of the request's arguments */
	const char *reason;
	int64 reverses;            /* the entry that this one undoes or refunds */
	const char *operator_name; /* the role behind an operator's action */
	const bytea *body;         /* private to the store */
	int64 request_key;         /* likewise */

	/* What is packed into the body */
	bool refundable;
	Tally paid;
	Tally gained;
	Tally accrued;       /* what time had brought: settled in passing, and so no part of a refund */
	Tally expired;       /* what time had taken, likewise */
	List *expired_items; /* likewise; they left before anything in "items" happened */
	List *changes;
	List *items;
	uint8 secret_tag[SECRET_TAG_BYTES];
	RollLog rolls;
	Tally notes; /* what a later action needs to know of this one */
	Row result;  /* stored only with a request id */
} Entry;

static inline bool
is_action(const Entry *entry, const char *action)
{
	return strcmp(entry->action, action) == 0;
}

extern bool entry_is_refundable(const Entry *entry);
extern List *entry_item_changes(const Entry *entry);
extern Tally entry_expired(const Entry *entry);
extern Tally entry_repaid(const Entry *entry);
extern Tally entry_kept(const Entry *entry);
extern Tally entry_moved(const Entry *entry);
extern bytea *pack_entry_body(const Entry *entry);
extern Unpacker unpack_entry_ids(const bytea *body, Entry *entry);
extern void unpack_entry_body(const bytea *body, Entry *entry);

#endif
