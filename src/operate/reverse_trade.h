/*
 * reverse_trade.h
 *		Undoing what passed between two characters.
 */
#ifndef GR_REVERSE_TRADE_H
#define GR_REVERSE_TRADE_H

#include "store/entry.h"

/* In a reversal's notes, before a resource: so much went from this side to the other. */
#define GAVE_BACK_NOTE "gave_back:"

extern bool is_exchange(const Entry *entry);

#endif
