/*
 * items.c
 *		The rows of game_rules_data.items.
 *
 * They need no lock of their own: every writer holds their owner's.
 */
#include "postgres.h"

#include "store/items.h"
#include "store/pack.h"
#include "store/update.h"

#define WHERE_OWNER " WHERE character_id = $1 AND mode = $2"
#define WHERE_ITEM WHERE_OWNER " AND item_id = $3"
#define SELECT_ITEMS "SELECT ctid, i FROM game_rules_data.items i"

static Table item_table = {"game_rules_data.items",
						   {"item_id", "enhancement_level", "bonus_properties", "failures",
							"equipped_slot", "locked", "enhance_draws", "reforge_draws", "seq",
							"template", "rarity", "arrival"}};

/* What a writer has read, and where, for update_item(). */
typedef struct StoredItem
{
	const char *mode;
	const GameItem *item;
	ItemPointerData place;
} StoredItem;

static Params
item_key(const Character *owner, const char *mode, const char *item_id)
{
	Params params = {0};

	param_text(&params, owner->id);
	param_text(&params, mode);
	if (item_id != NULL)
		param_text(&params, item_id);
	return params;
}

static void
remember_item(const Character *owner, const char *mode, const GameItem *item, ItemPointerData place)
{
	StoredItem *stored = palloc(sizeof(StoredItem));

	*stored = (StoredItem){mode, item_copy(item), place};
	*owner->stored_items = lappend(*owner->stored_items, stored);
}

static StoredItem *
recall_item(const Character *owner, const char *mode, const char *item_id)
{
	for (int i = list_length(*owner->stored_items) - 1; i >= 0; i--)
	{
		StoredItem *stored = list_nth(*owner->stored_items, i);

		if (strcmp(stored->item->id, item_id) == 0 && strcmp(stored->mode, mode) == 0)
			return stored;
	}
	elog(ERROR, "item \"%s\" was not read before its update", item_id);
}

static List *
select_items(Statement *query, const Character *owner, const char *mode, const char *item_id)
{
	Params params = item_key(owner, mode, item_id);
	List *items = NIL;
	Selection rows;

	select_rows(query, &params, owner->access, &rows);
	while (next_row(&rows))
	{
		GameItem *item = palloc(sizeof(GameItem));
		ItemPointerData place = column_place(&rows);

		unfold_row(&rows, &item_table);
		item->id = column_text(&rows);
		item->level = column_int4(&rows);
		item->bonuses = bonuses_from_column(column_bytea(&rows));
		item->failures = tally_from_column(column_bytea(&rows));
		item->slot = column_text(&rows);
		item->locked = column_bool(&rows);
		item->enhance_draws = column_int8(&rows);
		item->reforge_draws = column_int8(&rows);
		item->seq = column_int8(&rows);
		item->template_key = column_text(&rows);
		item->rarity = column_text(&rows);
		item->arrival = column_int8(&rows);
		if (owner->access == WRITING)
			remember_item(owner, mode, item, place);
		items = lappend(items, item);
	}
	return items;
}

/* Returns NULL if there is none. */
GameItem *
read_item(const Character *owner, const char *mode, const char *item_id)
{
	static Statement query = {SELECT_ITEMS WHERE_ITEM};
	List *items = select_items(&query, owner, mode, item_id);

	return items != NIL ? linitial(items) : NULL;
}

/* In order of their ids. */
List *
read_items(const Character *owner, const char *mode)
{
	static Statement query = {SELECT_ITEMS WHERE_OWNER " ORDER BY item_id"};

	return select_items(&query, owner, mode, NULL);
}

List *
read_equipped_items(const Character *owner, const char *mode)
{
	static Statement query = {SELECT_ITEMS WHERE_OWNER
							  " AND equipped_slot IS NOT NULL ORDER BY equipped_slot"};

	return select_items(&query, owner, mode, NULL);
}

void
insert_item(const Character *owner, const char *mode, const GameItem *item)
{
	static Statement query = {
		"INSERT INTO game_rules_data.items (character_id, mode, item_id, enhancement_level,"
		" bonus_properties, failures, equipped_slot, locked, enhance_draws, reforge_draws, seq,"
		" template, rarity, arrival)"
		" VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)"};
	Params params = item_key(owner, mode, item->id);

	param_int4(&params, item->level);
	param_bytea(&params, bonuses_to_column(&item->bonuses));
	param_bytea(&params, tally_to_column(&item->failures));
	param_text(&params, item->slot);
	param_bool(&params, item->locked);
	param_int8(&params, item->enhance_draws);
	param_int8(&params, item->reforge_draws);
	param_int8(&params, item->seq);
	param_text(&params, item->template_key);
	param_text(&params, item->rarity);
	param_int8(&params, item->arrival);
	write_one_row(&query, &params);
}

/* Save an item that has been read, once.  Its kind and arrival never change. */
void
update_item(const Character *owner, const char *mode, const GameItem *item)
{
	StoredItem *stored = recall_item(owner, mode, item->id);
	int parts = item_differences(stored->item, item);
	Changes changes = {0};

	param_int8(set_column(&changes, "seq"), item->seq);
	if (parts & ITEM_LEVEL)
		param_int4(set_column(&changes, "enhancement_level"), item->level);
	if (parts & ITEM_BONUSES)
		param_bytea(set_column(&changes, "bonus_properties"), bonuses_to_column(&item->bonuses));
	if (parts & ITEM_FAILURES)
		param_bytea(set_column(&changes, "failures"), tally_to_column(&item->failures));
	if (parts & ITEM_SLOT)
		param_text(set_column(&changes, "equipped_slot"), item->slot);
	if (parts & ITEM_LOCKED)
		param_bool(set_column(&changes, "locked"), item->locked);
	if (item->enhance_draws != stored->item->enhance_draws)
		param_int8(set_column(&changes, "enhance_draws"), item->enhance_draws);
	if (item->reforge_draws != stored->item->reforge_draws)
		param_int8(set_column(&changes, "reforge_draws"), item->reforge_draws);
	update_row(&item_table, &stored->place, &changes);
}

void
delete_item(const Character *owner, const char *mode, const GameItem *item)
{
	static Statement query = {"DELETE FROM game_rules_data.items" WHERE_ITEM};
	Params params = item_key(owner, mode, item->id);

	write_one_row(&query, &params);
}
