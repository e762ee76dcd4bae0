/*
 * action.h
 *		What an action is, apart from the SQL functions that take it.
 *
 * This is the one declaration of an action.  History, the reports, the switches and
 * the access levels learn of it through game_rules_data.declared_actions().  Any
 * number of SQL functions may name its symbol, and are then one action.
 */
#ifndef GR_ACTION_H
#define GR_ACTION_H

#include "engine/player.h"
#include "engine/switches.h"

typedef void (*PlayerFunction)(Call *call, Player *player);

typedef struct Action
{
	const char *name;
	PlayerFunction run; /* puts each result column but seq and replayed into entry.result */
	bool refundable;
	bool trade;       /* only moves things between characters, and so is no source or sink */
	bool by_parcel;   /* a trade whose goods wait in between, and whose "other" may be null */
	bool by_operator; /* needs that level, works on a frozen character, and records who did it */
	bool other_may_be_frozen; /* and so the action gives the other nothing, and takes nothing */
	bool reverses;            /* only takes back another entry, at the player's wish */
	bool no_switch;
	Effects effects; /* those that it always has, whose switches stop it as its own does */
	bool in_locked_mode;
	const char *named_by; /* the argument that has the NAME of its entries, which are custom:NAME */
	const char *other;    /* the argument that names a second character, who is player->next */
	bool party;           /* takes character_ids, and returns a row for each */

	struct Action *next; /* private to action.c */
} Action;

/* Only play counts towards tracks, and pays their automatic milestones. */
static inline bool
is_play(const Action *action)
{
	return !action->trade && !action->by_operator && !action->reverses;
}

extern void declare_action(Action *action);
extern const char *custom_name(const char *key);
extern const Action *find_action(const char *name);
extern bool is_trade_action(const char *name);

#endif
