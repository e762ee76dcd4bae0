/*
 * offer.h
 *		What an offer costs and gives.
 */
#ifndef GR_OFFER_H
#define GR_OFFER_H

#include "rules/goods.h"
#include "rules/modifiers.h"

/* How many of an offer whose price grows can be owned.  Its exact price gains digits with each. */
#define MAX_OWNED 1000

extern void prepare_offer(Offer *offer, OfferKind kind, const char *noun);
extern void offer_goods(Offer *offer, const Goods *goods, int64 quantity);
extern const Tally *new_bundle(const char *key, int64 amount);

extern Tally needed_resources(const Ruleset *rules, const Offer *offer);
extern int64 closing_time(const Ruleset *rules, const Offer *offer);
extern bool offer_cost(const Offer *offer, Multipliers multipliers, int64 owned, int64 quantity,
					   Tally *cost);
extern const char *cost_subject(const Offer *offer);
extern Tally offer_reward(const Ruleset *rules, const Offer *offer, Multipliers multipliers,
						  Audience *audience);
extern Multipliers best_multipliers(const Ruleset *rules, const GameMode *mode);

extern const Offer *resource_sale(const Ruleset *rules, const ShopOffer *row);
extern bool item_sale_price(const ItemTemplate *kind, const Rarity *rarity, int64 *price);
extern const Offer *item_sale(const Ruleset *rules, const ItemTemplate *kind, int64 price);

#endif
