/*
 * admission.h
 *		Whether a player may act at all, as an action asks and as a quote says.
 */
#ifndef GR_ADMISSION_H
#define GR_ADMISSION_H

#include "engine/action.h"

extern const char *unlock_record(const GameMode *mode);
extern bool mode_is_unlocked(const Player *player, const GameMode *mode);

extern Refusal *switch_refusal(const Call *call, const Action *action);
extern Refusal *frozen_refusal(const Player *player);
extern Refusal *locked_mode_refusal(const Player *player, const GameMode *mode);
extern Refusal *first_refusal(const Player *player, const char *action, Refusal *own);

extern void put_quote_lacking(Row *row, const Player *player, const Tally *cost,
							  const Tally *missing, Refusal *refusal);
extern void put_quote(Row *row, const Player *player, const Tally *cost, Refusal *refusal);

#endif
