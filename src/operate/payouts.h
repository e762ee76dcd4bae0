/*
 * payouts.h
 *		What entries paid out, and what has become of it since.
 */
#ifndef GR_PAYOUTS_H
#define GR_PAYOUTS_H

#include "engine/player.h"

/* The format of a seq in a key */
#define PAYOUT_SEQ "%010lld"

/* Those of one mode.  A checkpoint has each of the numbers as a note, under its own key. */
typedef struct Payouts
{
	Tally numbers;
	MemoryContext memory; /* in which they are kept */
} Payouts;

typedef struct PaidItem
{
	GameItem item;    /* only its id, template and rarity, as they were paid out */
	const char *mark; /* its item_mark() now */
} PaidItem;

typedef struct Payout
{
	Tally resources;
	List *items;      /* of PaidItem */
	int64 reversal;   /* the entry that refunded it, or first clawed it back; else zero */
	bool clawed_back; /* and not refunded */
} Payout;

extern Tally entry_payout(const Entry *entry);
extern List *moved_items(const Entry *entry, bool arrived);
extern int64 serial_in(const Entry *entry, const GameItem *item);

extern void add_payout(Payouts *payouts, const Entry *entry);
extern void follow_payouts(Payouts *payouts, const Entry *entry);
extern void follow_journal(Payouts *payouts, const Character *character, const Entry *start);
extern void load_payouts(Payouts *payouts, const Entry *checkpoint);

extern char *item_mark(const GameItem *item, int64 left_in);
extern bool has_payout(const Payouts *payouts, int64 seq);
extern Payout find_payout(const Payouts *payouts, int64 seq);
extern int64 payout_reversal(const Payouts *payouts, int64 seq);
extern Tally payout_proofs(const Payouts *payouts);

extern bool adds_time(const Entry *entry);
extern void take_payout_time(Player *player, const Payouts *payouts, int64 seq,
							 const Tally *resources);

#endif
