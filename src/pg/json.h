/*
 * json.h
 *		Building jsonb.
 */
#ifndef GR_JSON_H
#define GR_JSON_H

#include "access/tupdesc.h"
#include "datatype/timestamp.h"
#include "utils/jsonb.h"

#include "pg/compat.h"
#include "pg/json_tree.h"
#include "pg/row.h"

/* Start with a zeroed one.  In every call, the key is NULL outside an object. */
typedef struct Json
{
	JsonbInState state;
	JsonTree *tree; /* in place of the state, for a large value */
} Json;

/*
 * Start with this if the value can have many thousands of members.  It copies all that it is
 * given, so what is allocated from json_begin_element() on can be freed by json_end_element().
 */
extern Json json_begin_large(void);
extern MemoryContext json_begin_element(void);
extern void json_end_element(MemoryContext caller);

/* Of a large one: a bound on both the memory that it holds and the size of its jsonb. */
#define json_weight(json) json_tree_weight((json)->tree)

extern void json_open_object(Json *json, const char *key);
extern void json_close_object(Json *json);
extern void json_open_array(Json *json, const char *key);
extern void json_close_array(Json *json);
extern Jsonb *json_finish(Json *json);

extern void json_value(Json *json, const char *key, JsonbValue value);
extern void json_text(Json *json, const char *key, const char *value);
extern void json_bool(Json *json, const char *key, bool value);
extern void json_numeric(Json *json, const char *key, Numeric value);
extern void json_int(Json *json, const char *key, int64 value);
extern void json_time(Json *json, const char *key, TimestampTz time);
extern void json_jsonb(Json *json, const char *key, Jsonb *value);
extern void json_tally(Json *json, const char *key, const Tally *tally);
extern void json_row(Json *json, const char *key, const Row *row, TupleDesc columns);

extern Jsonb *tally_to_jsonb(const Tally *tally);
extern Jsonb *text_to_jsonb(const char *text);
extern int compare_json(const JsonbValue *a, const JsonbValue *b);

#endif
