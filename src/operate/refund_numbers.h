/*
 * refund_numbers.h
 *		Reversing what an entry did to the numbers in a character's books.
 */
#ifndef GR_REFUND_NUMBERS_H
#define GR_REFUND_NUMBERS_H

#include "engine/player.h"

extern void reverse_numbers(Player *player, const Entry *done);
extern void reverse_uses(Player *player, const Entry *done);

#endif
