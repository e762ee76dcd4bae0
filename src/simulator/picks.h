/*
 * picks.h
 *		Choosing the value of an argument by what a player has, or can take.
 */
#ifndef GR_PICKS_H
#define GR_PICKS_H

#include "engine/json_reader.h"
#include "engine/player.h"
#include "engine/signature.h"
#include "simulator/names.h"

/* Any pick can be ordered by this: the order of a sheet or a list, or else from oldest to newest */
#define BY_POSITION "position"

/* Besides, items can be ordered by this or an attribute, and offers by the other two. */
#define BY_LEVEL "level"
#define BY_COST "cost"
#define BY_SECONDS "seconds"

typedef enum PickSource
{
	PICK_ITEM,
	PICK_ITEM_ID, /* among some that the plan grants */
	PICK_OFFER,
	PICK_TRACK,
	PICK_JOB,
	PICK_PARCEL,
	PICK_STAT_CHANGE
} PickSource;

typedef struct Pick
{
	const Declared *argument;
	PickSource source;
	List *names;       /* all that a pick of ids, offers or tracks can choose */
	const char *order; /* never NULL */
	bool highest;
	bool every;

	/* For offers */
	const Naming *naming;
	bool is_sale;

	/* For items.  NULL and zero stand for any. */
	const ItemTemplate *kind;
	const Rarity *rarity;
	const char *slot; /* that of a template */
	int64 below_level;
	bool if_worn;
	bool if_not_worn;
} Pick;

/* A value that the argument could take */
typedef struct Picked
{
	Argument argument;
	const char *offer; /* its key, if it is one */
} Picked;

/* read_pick.c: NULL if the call has none. */
extern Pick *read_pick(const Ruleset *rules, const Signature *signature, JsonRecord *call);

/* picks.c: a list of Picked, the most wanted first.  The player is thrown away afterwards. */
extern List *pick_candidates(const Pick *pick, Player *player);

#endif
