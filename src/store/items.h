/*
 * items.h
 *		The rows of game_rules_data.items.
 */
#ifndef GR_STORE_ITEMS_H
#define GR_STORE_ITEMS_H

#include "rules/item.h"
#include "store/characters.h"

extern Table item_table;

extern GameItem *read_item(const Character *owner, const char *mode, const char *item_id);
extern List *read_items(const Character *owner, const char *mode);
extern GameItem *read_next_locked_item(const Character *owner, const char *mode,
									   const char *item_id);
extern List *read_equipped_items(const Character *owner, const char *mode);
extern Walk walk_items(const Character *owner, const char *mode);
extern const GameItem *next_item(Walk *walk);

#endif
