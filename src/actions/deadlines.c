/*
 * deadlines.c
 *		What a character is going to lose, and when.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "store/items.h"

static void
return_deadline(Call *call, const char *kind, const char *key, TimestampTz time)
{
	Row row = {0};

	if (time <= call->now || !IS_VALID_TIMESTAMP(time))
		return;
	put_text(&row, kind);
	put_text(&row, key);
	put_time(&row, time);
	return_row(call, &row);
}

/* A deadline runs on when its resource has been spent. */
static void
return_resource_deadlines(Call *call, Player *player)
{
	Tally resources = tally_copy(player_wallet(player));

	foreach_count(record, player_book(player, BOOK_RECORDS))
	{
		const char *resource = deadline_resource(record->key, player->mode->key);

		if (resource != NULL)
			tally_put(&resources, resource, 1);
	}
	foreach_count(resource, &resources)
		return_deadline(call, "resource", resource->key, resource_deadline(player, resource->key));
}

static void
deadlines(Call *call, Player *player)
{
	Walk walk = walk_items(player->character, player->mode->key);

	return_resource_deadlines(call, player);
	for (const GameItem *item; (item = next_item(&walk)) != NULL;)
		return_deadline(call, "item", item->id, item_deadline(call->rules, item));
}
SQL_READ(deadlines);

/* The same without the items in the bag, of which there can be any number. */
static void
worn_deadlines(Call *call, Player *player)
{
	List *worn = equipped_items(player);

	return_resource_deadlines(call, player);
	foreach_ptr(const GameItem, item, worn)
		return_deadline(call, "item", item->id, item_deadline(call->rules, item));
}
EXPORT_READ(worn_deadlines);
