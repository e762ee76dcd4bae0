/*
 * items.c
 *		The rows of game_rules_data.items.
 *
 * They need no lock of their own: every writer holds their owner's.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "store/items.h"
#include "store/query.h"

#define PAGE_ITEMS 500
#define ITEM_KEY "character_id, mode, item_id"

Table item_table = {"items", TABLE_OF(GameItem, item_members), .in_mode = true,
					.indexes = {"items_equipped"}};

static bool
comes_after(const void *item, const Params *params)
{
	return strcmp(((const GameItem *) item)->id, TextDatumGetCString(params->list[2].value)) > 0;
}

static bool
is_locked_after(const void *item, const Params *params)
{
	return ((const GameItem *) item)->locked && comes_after(item, params);
}

static bool
is_equipped(const void *item, const Params *params)
{
	return ((const GameItem *) item)->slot != NULL;
}

/* Returns NULL if there is none. */
GameItem *
read_item(const Character *owner, const char *mode, const char *item_id)
{
	static Lookup lookup = {&item_table, "AND mode = $2 AND item_id = $3", ITEM_KEY};

	return fetch_row(&lookup, PARAMS(text_param(owner->id), text_param(mode), text_param(item_id)),
					 owner->access);
}

/* In order of their ids. */
List *
read_items(const Character *owner, const char *mode)
{
	static Lookup lookup = {&item_table, "AND mode = $2 ORDER BY item_id", ITEM_KEY};

	return fetch_rows(&lookup, PARAMS(text_param(owner->id), text_param(mode)), owner->access);
}

/* The first after this id.  Returns NULL if there is none. */
GameItem *
read_next_locked_item(const Character *owner, const char *mode, const char *item_id)
{
	static Lookup lookup = {&item_table,
							"AND mode = $2 AND item_id > $3 AND locked ORDER BY item_id LIMIT 1",
							.holds = is_locked_after, .limit = 1};

	return fetch_row(&lookup, PARAMS(text_param(owner->id), text_param(mode), text_param(item_id)),
					 owner->access);
}

List *
read_equipped_items(const Character *owner, const char *mode)
{
	static Lookup lookup = {&item_table,
							"AND mode = $2 AND equipped_slot IS NOT NULL ORDER BY equipped_slot",
							"character_id, mode, equipped_slot", .holds = is_equipped};

	return fetch_rows(&lookup, PARAMS(text_param(owner->id), text_param(mode)), owner->access);
}

/* In order of their ids. */
Walk
walk_items(const Character *owner, const char *mode)
{
	static Lookup lookup = {
		&item_table,
		"AND mode = $2 AND item_id > $3 ORDER BY item_id LIMIT " CppAsString2(PAGE_ITEMS),
		.holds = comes_after, .limit = PAGE_ITEMS};

	return begin_walk(&lookup, PARAMS(text_param(owner->id), text_param(mode), text_param("")),
					  owner->access, PAGE_ITEMS);
}

/* The next item, or NULL after the last.  It lasts only until the next call. */
const GameItem *
next_item(Walk *walk)
{
	return next_in_walk(walk);
}
