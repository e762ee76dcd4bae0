/*
 * gift.h
 *		Resources and new items that a caller gives, as JSON describes them.
 */
#ifndef GR_GIFT_H
#define GR_GIFT_H

#include "engine/rewards.h"
#include "engine/json_reader.h"
#include "engine/switches.h"

typedef struct Gift
{
	Tally resources;
	List *items; /* of ItemSpec */
} Gift;

extern Gift read_gift(const Ruleset *rules, JsonRecord record);
extern Gift arg_gift(const Call *call);
extern Effects gift_effects(const Gift *gift);
extern void give_gift(Player *player, const Gift *gift, Assets *assets);

#endif
