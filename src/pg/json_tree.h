/*
 * json_tree.h
 *		A compact tree of JsonbValues, from which PostgreSQL makes a large jsonb value.
 *
 * Use it through json_begin_large() of json.h.
 */
#ifndef GR_JSON_TREE_H
#define GR_JSON_TREE_H

#include "utils/jsonb.h"

typedef struct JsonTree JsonTree;

extern JsonTree *create_json_tree(void);
extern JsonbValue *push_to_json_tree(JsonTree *tree, JsonbIteratorToken token,
									 const JsonbValue *value);
extern Size json_tree_weight(const JsonTree *tree);
extern void free_json_tree(JsonTree *tree);
extern Jsonb *finish_json_tree(JsonTree *tree);

#endif
