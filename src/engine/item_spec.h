/*
 * item_spec.h
 *		A new item, as a call describes it in arguments or in JSON.
 */
#ifndef GR_ITEM_SPEC_H
#define GR_ITEM_SPEC_H

#include "engine/json_reader.h"
#include "engine/player.h"

typedef struct ItemSpec
{
	const ItemTemplate *kind;
	const Rarity *rarity;
	int32 level;
	bool rolled; /* else it has these bonuses */
	Bonuses bonuses;
	Tally attributes; /* those that it has at other values than its kind and level give */
	const char *data;
	bool bound;
	int32 lasts_seconds; /* 0 for good */
} ItemSpec;

extern ItemSpec plain_item_spec(const ItemTemplate *kind);
extern ItemSpec arg_item_spec(const Call *call);
extern ItemSpec read_item_spec(const Ruleset *rules, JsonRecord *record);
extern void check_spec_grantable(const Ruleset *rules, const ItemSpec *spec);
extern GameItem *create_specified_item(Player *player, const char *item_id, const ItemSpec *spec);
extern GameItem *make_loose_item(const Player *player, const ItemSpec *spec, Dice *dice);

#endif
