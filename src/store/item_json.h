/*
 * item_json.h
 *		Items, and the members of any stored struct, as JSON.
 */
#ifndef GR_ITEM_JSON_H
#define GR_ITEM_JSON_H

#include "pg/json.h"
#include "rules/item.h"

/* Beside the parts that json_item() is given */
#define WITH_ITEM_SEQ (ITEM_ALL_PARTS + 1)

extern void json_member(Json *json, const Member *member, const void *record);
extern void json_item(Json *json, const char *key, const GameItem *item, int parts);
extern Jsonb *bonuses_to_jsonb(const Bonuses *bonuses);

#endif
