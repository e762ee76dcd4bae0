/*
 * rewards.h
 *		Giving a player what the rules award, and telling the caller what it was.
 */
#ifndef GR_REWARDS_H
#define GR_REWARDS_H

#include "engine/player.h"
#include "pg/json.h"

/* Some resources and items, such as those that a call has given.  Start with a zeroed one. */
typedef struct Assets
{
	Tally resources;
	List *items;
	bool capped; /* drop what a full wallet cannot hold, rather than refuse */
} Assets;

extern Tally part_that_fits(const Player *player, const Tally *resources);
extern Tally earned_resource(const Player *player, const Resource *resource, int64 amount);
extern void give_resources(Player *player, Tally resources, Assets *assets);
extern void give_loot(Player *player, const LootTable *table, Assets *assets);
extern void json_assets(Json *json, const char *key, const Assets *assets);
extern Jsonb *assets_to_jsonb(const Assets *assets);

#endif
