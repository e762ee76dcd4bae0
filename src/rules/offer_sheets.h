/*
 * offer_sheets.h
 *		What a player can take: a game's own actions, and the deals of the shop.
 */
#ifndef GR_OFFER_SHEETS_H
#define GR_OFFER_SHEETS_H

#include "rules/fold.h"
#include "rules/loot_sheets.h"
#include "rules/modifier_sheets.h"

/* History, the reports and the switches put this before the key of a game's own action. */
#define CUSTOM_PREFIX "custom:"

/* The ways in which "consumes" can ask for an item */
typedef enum ItemTrait
{
	BY_TEMPLATE,
	BY_RARITY,
	BY_SLOT,
	BY_ANY, /* under the key "*" */
	NUM_ITEM_TRAITS
} ItemTrait;

/* So many items, each of which has one of the listed traits, and at least the level beside it */
typedef struct ItemPart
{
	const char *name; /* unlike any key */
	int64 count;
	Tally least_levels[NUM_ITEM_TRAITS];
} ItemPart;

typedef struct Queue
{
	const char *key;
	const char *name;
	int32 slots;
	int32 waiting;
	const Tally *rush_cost; /* NULL if its jobs cannot be rushed */
	int32 rush_seconds;
} Queue;

typedef enum OfferKind
{
	OFFER_ACTION,    /* a row of custom_actions */
	OFFER_PURCHASE,  /* the first member of a ShopOffer */
	OFFER_SALE,      /* to the shop; made when it is needed */
	OFFER_MILESTONE, /* the first member of a Milestone */
	OFFER_CONTENT    /* the first member of a Content */
} OfferKind;

/*
 * Conditions, a cost, perhaps a duration, and what it gives.  Each sheet of offers
 * has columns for some members, and the others stay zero.  After prepare_offer(),
 * none of its tallies is NULL.
 */
typedef struct Offer
{
	const char *key;
	const char *name;
	const char *noun; /* what messages call it */
	const char *category;
	OfferKind kind;

	/* Conditions */
	bool retired;          /* itself, or with its zone or its goods */
	bool unpriced;         /* the shop does not deal in this direction */
	const char *withdrawn; /* the key of something retired that it would give, or NULL */
	const GameMode *mode;
	const struct Content *zone;
	const struct Offer *after;
	const char *cohort_list; /* as the sheet has it */
	Tally cohorts;
	Requirement requirement;
	int64 starts_at;
	int64 ends_at;
	int32 max_uses; /* 0 for no limit */
	Period period;
	int32 cooldown_seconds;

	/* Duration */
	int32 seconds;
	const char *queue_key; /* as the sheet has it */
	const Queue *queue;    /* of a job */

	/* Cost */
	const Tally *cost;
	Decimal cost_growth;   /* for each that is owned; 0 if the cost stays the same */
	const char *owned_key; /* in the book of progress, if it grows */
	const char *consumes;  /* as the sheet has it */
	ROWS_OF(ItemPart) parts;
	int consumed; /* how many items those are */
	Target priced_as;

	/* What one use gives */
	Target rewarded_as;
	bool is_prize; /* what a full wallet cannot hold is dropped, and is no cause to refuse */
	const Tally *reward;
	const Tally *reward_items;
	int64 items;          /* how many those are */
	const Rarity *rarity; /* of those; NULL for each template's own */
	const LootTable *loot_table;
	int64 xp;
	const Tally *stats;
	bool may_gain; /* the search for loops leaves it out */
} Offer;

#define NOT_FOR_SALE (-1)

typedef struct ShopOffer
{
	Offer offer; /* to buy one */
	int32 position;
	Goods goods;
	int64 price;      /* or NOT_FOR_SALE */
	int64 sell_price; /* 0 if the shop does not buy it back */
	bool retired;     /* the row itself, so that the shop does not buy it back either */
} ShopOffer;

#define OFFER_SHEETS(X)                                                                            \
	X(shop_offers, ROWS_OF(ShopOffer))                                                             \
	X(queues, ROWS_OF(Queue))                                                                      \
	X(custom_actions, ROWS_OF(Offer))

#endif
