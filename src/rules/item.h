/*
 * item.h
 *		An item that a character holds.
 *
 * To add a field, give it a member here, a line in item_members and a column in
 * game_rules_data.items.  Storing, the journal, audit, refunds, trades, export and
 * import then know it.
 */
#ifndef GR_ITEM_H
#define GR_ITEM_H

#include "rules/member.h"

/* What a ladder, or an item's own change, can add to an attribute or take from it */
#define MAX_ATTRIBUTE_CHANGE INT64CONST(1000000000000000)

typedef struct GameItem
{
	const char *id;

	/* What travels with the item */
	const char *template_key;
	const char *rarity; /* or NULL */
	int32 level;
	Bonuses bonuses;
	Tally failures;          /* by the level tried for, since the last success there */
	Tally attribute_changes; /* added to those of its template and level */
	const char *data;        /* a JSON object as text, or NULL */
	bool bound;
	int64 serial;        /* zero until it changes hands or ids: see number_item() */
	int64 lasts_seconds; /* zero if it has no deadline of its own */
	int64 expires_at;    /* zero too until its first owner gets it */

	/* What belongs to its stay with this character */
	const char *slot; /* NULL unless equipped */
	bool locked;
	int64 arrival; /* the subject of its draws */
	int64 enhance_draws;
	int64 reforge_draws;
	int64 seq; /* the journal entry that last changed it */
} GameItem;

/* The parts of an item that the journal accounts for.  These bits are stored. */
#define ITEM_KIND 0x01 /* template and rarity */
#define ITEM_LEVEL 0x02
#define ITEM_BONUSES 0x04
#define ITEM_FAILURES 0x08
#define ITEM_SLOT 0x10
#define ITEM_LOCKED 0x20
#define ITEM_ATTRIBUTES 0x40
#define ITEM_DATA 0x80
#define ITEM_BOUND 0x100
#define ITEM_SERIAL 0x200
#define ITEM_DEADLINE 0x400
#define ITEM_ALL_PARTS 0x7ff

/* What an item brings along when it arrives, be it from another character or by a refund */
#define ITEM_CARRIED_PARTS (ITEM_ALL_PARTS & ~(ITEM_SLOT | ITEM_LOCKED))

/*
 * These say how an item is held and for how long, and not what it is.  A change of them
 * neither stands in the way of a refund nor is undone by one.
 */
#define ITEM_PLACE_PARTS (ITEM_SLOT | ITEM_LOCKED | ITEM_BOUND | ITEM_DEADLINE)

/* In the order of their parts, which is the order of packing */
extern const Member item_members[];

/* That of an item without one.  Its key is NULL. */
extern const Rarity no_rarity;

extern GameItem *item_copy(const GameItem *item);
extern int item_differences(const GameItem *a, const GameItem *b);
extern void item_take_parts(GameItem *item, const GameItem *source, int parts);
extern int64 item_deadline(const Ruleset *rules, const GameItem *item);
extern char *item_display_name(const ItemTemplate *kind, const GameItem *item);

/* attributes.c */
extern bool item_can_improve(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item);
extern bool item_add_stats(const Ruleset *rules, const ItemTemplate *kind, const GameItem *item,
						   Tally *totals);

#endif
