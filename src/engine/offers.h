/*
 * offers.h
 *		Quoting and taking any offer: a game's own action, a deal in the shop, or
 *		content of the adventure.
 */
#ifndef GR_OFFERS_H
#define GR_OFFERS_H

#include "engine/player_modifiers.h"
#include "engine/steps.h"
#include "rules/offer.h"

/* What taking an offer would come to.  An action takes the very quote that a read shows. */
typedef struct Quote
{
	const Offer *offer;
	int64 quantity;
	Refusal *refusal; /* anything but a lack of resources */
	bool open;        /* nothing is wrong with it, unless the player has no room */
	Tally cost;       /* of the whole quantity, as far as it is known; as are these two */
	Tally missing;
	Tally reward;
} Quote;

/* prices.c */
extern bool player_cost(Player *player, const Offer *offer, int64 quantity, Tally *cost);

/* quote.c */
extern Tally player_reward(const Player *player, const Offer *offer);
extern int64 player_xp(const Player *player, const Offer *offer);
extern Refusal *lasting_refusal(const Player *player, const Offer *offer);

extern Quote quote_offer(Player *player, const Offer *offer, int64 quantity);
extern void put_offer_quote(Row *row, const Player *player, const char *action, const Quote *quote);

/* offers.c */
extern Outcome take_offer(Player *player, const Quote *quote, const List *consumed);
extern Outcome finish_offer(Player *player, const Offer *offer);

#endif
