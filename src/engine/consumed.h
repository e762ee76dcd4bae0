/*
 * consumed.h
 *		The items that a player names for an offer to use up.
 */
#ifndef GR_CONSUMED_H
#define GR_CONSUMED_H

#include "engine/player.h"

extern List *arg_consumed(Player *player, const Offer *action, int quantity);
extern Refusal *consumed_refusal(const Player *player, const Offer *offer, const List *items);
extern bool can_consume(const Player *player, const GameItem *item, const ItemPart *part);
extern Jsonb *item_parts_to_jsonb(Player *player, const Offer *action);

#endif
