/*
 * parcels.h
 *		What auctions share with mail and the market.
 */
#ifndef GR_ACTIONS_PARCELS_H
#define GR_ACTIONS_PARCELS_H

#include "engine/player_parcels.h"
#include "engine/rewards.h"

extern void send_goods(Player *sender, Parcel *parcel);
extern void check_parcel_open(const Player *player, const Player *owner, const Parcel *parcel,
							  int64 seq);
extern void check_parcel_mode(const Player *player, const Parcel *parcel);
extern void check_not_expired(const Call *call, const Parcel *parcel);
extern void check_may_pass(const Call *call, const Parcel *parcel);
extern void enter_parcel_mode(Player *player, const Parcel *parcel);
extern Refusal *unknown_parcel(const Player *player, int64 seq);
extern Assets receive_goods(Player *player, const Tally *resources, const List *items);
extern Assets take_back(Player *sender, const Parcel *parcel);
extern Tally less_market_fee(Player *seller, const Tally *price);

#endif
