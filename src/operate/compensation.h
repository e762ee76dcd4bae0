/*
 * compensation.h
 *		How much of an entry's price has come back.
 */
#ifndef GR_COMPENSATION_H
#define GR_COMPENSATION_H

#include "engine/player.h"

extern Tally prices_returned_by(const Entry *entry);
extern Tally price_left(const Tally *returned, const Entry *done);
extern Tally refundable_price(const Player *player, const Entry *done);

#endif
