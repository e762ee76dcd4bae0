/*
 * campaigns.h
 *		What all kinds of campaign share.
 */
#ifndef GR_CAMPAIGNS_H
#define GR_CAMPAIGNS_H

#include "engine/action.h"

extern void add_claim(Player *player, const char *campaign);
extern const Player *rehearse(Call *call, const Action *action);

#endif
