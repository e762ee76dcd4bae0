/*
 * player_tables.h
 *		What is done to every player table alike.
 */
#ifndef GR_PLAYER_TABLES_H
#define GR_PLAYER_TABLES_H

#include "store/characters.h"

/* Every table that has a character_id; the list ends with NULL. */
extern Table *const player_tables[];

extern List *read_all_rows(Table *table, const Character *owner);
extern Walk walk_all_rows(Table *table, const Character *owner);
extern int64 delete_all_rows(Table *table, const char *character_id);
extern List *orphaned_ids(const char *first, const char *end);

#endif
