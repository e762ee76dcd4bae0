/*
 * claw_back.c
 *		Taking what is left of an entry's gain, as after a chargeback.
 *
 * Unlike a refund, this gives nothing back and is not stopped by what has happened
 * since.  An entry is reversed only once, by either of the two.
 */
#include "postgres.h"

#include "engine/rewards.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "operate/obstacles.h"
#include "store/journal.h"

#define STILL_HELD (-1)

/*
 * For each item that the entry brought: STILL_HELD, or the entry with which it left.
 * Only a reversal of that brings it back; any other item of that id is another.
 */
static Tally
trace_items(const Player *player, const Entry *done)
{
	Walk walk = walk_journal(player->character, done->seq, player->character->seq);
	Tally fates = {0};
	const Entry *later;

	foreach_ptr(const ItemChange, change, done->items)
	{
		if (change->before == NULL)
			tally_put(&fates, change->item_id, STILL_HELD);
	}

	while (fates.size > 0 && (later = next_entry(&walk)) != NULL)
	{
		foreach_ptr(const ItemChange, change,
					strcmp(later->mode, done->mode) == 0 ? later->items : NIL)
		{
			int64 fate = tally_get(&fates, change->item_id);

			if (change->after == NULL && fate == STILL_HELD)
				tally_put(&fates, change->item_id, later->seq);
			else if (change->before == NULL && fate > 0 && fate == later->reverses)
				tally_put(&fates, change->item_id, STILL_HELD);
		}
	}
	return fates;
}

static void
claw_back(Call *call, Player *player)
{
	const Entry *done = arg_reversed_entry(player);
	Tally fates = trace_items(player, done);
	Assets taken = {tally_copy(&done->gained)};
	Assets spent = {lacking_resources(player, &done->gained)};

	check_not_reversed(player, done);
	foreach_ptr(const ItemChange, change, done->items)
	{
		GameItem *item = tally_get(&fates, change->item_id) == STILL_HELD
							 ? find_item(player, change->item_id)
							 : NULL;

		if (change->before != NULL)
			continue;
		if (item == NULL)
		{
			spent.items = lappend(spent.items, item_copy(change->after));
			continue;
		}
		remove_item(player, item);
		taken.items = lappend(taken.items, item);
	}
	if (done->reverses != 0 || (done->gained.size == 0 && taken.items == NIL && spent.items == NIL))
		refuse(REASON_nothing_gained,
			   "entry %lld{seq} (%s{action}) has no gain to take back" HINT
			   "Pass the seq of the entry that paid out the purchase.",
			   (long long) done->seq, done->action);

	(void) tally_add_all(&taken.resources, &spent.resources, -1);
	take(player, &taken.resources);
	player->entry.reverses = done->seq;
	put_json(&player->entry.result, assets_to_jsonb(&taken));
	put_json(&player->entry.result, assets_to_jsonb(&spent));
}
SQL_ACTION(claw_back, .by_operator = true);
