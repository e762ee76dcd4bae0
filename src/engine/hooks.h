/*
 * hooks.h
 *		Where a kind of game plugs into the engine.
 *
 * The adventure sets them all as the library is loaded, so none is ever NULL.
 */
#ifndef GR_HOOKS_H
#define GR_HOOKS_H

#include "engine/player.h"

typedef enum Event
{
	EVENT_CURRENCY_EARNED,
	EVENT_ITEM_ENHANCED
} Event;

typedef struct Hooks
{
	/* For the timeline: the player's income, or NULL if none is due */
	struct Timed *(*due_income)(Player *player);

	/* After an action has run, and before anything is saved */
	void (*after_action)(Player *player);

	/* While the mode that the player is leaving is still the active one */
	void (*before_switching)(Player *player, const GameMode *to);

	/* Something countable has happened, so many times. */
	void (*count)(Player *player, Event event, int64 times);

	/* Why the player has not yet earned a mode that starts locked, or an offer */
	Refusal *(*mode_refusal)(const Player *player, const GameMode *mode);
	Refusal *(*offer_refusal)(Player *player, const Offer *offer, int64 quantity);
} Hooks;

extern Hooks hooks;

#endif
