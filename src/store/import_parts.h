/*
 * import_parts.h
 *		The rows of game_rules_data.import_parts.
 */
#ifndef GR_IMPORT_PARTS_H
#define GR_IMPORT_PARTS_H

#include "utils/jsonb.h"

#include "store/table.h"

extern Table import_part_table;

extern void keep_import_part(const char *character_id, int64 number, Jsonb *document);
extern Jsonb *read_import_part(const char *character_id, int64 number);

#endif
