/*
 * json_reader.h
 *		Reading the JSON that callers send.
 */
#ifndef GR_JSON_READER_H
#define GR_JSON_READER_H

#include "engine/call.h"
#include "pg/numbers.h"

#define SHAPE_HINT "The function's comment, and its page in the manual, describe what it takes."

typedef struct JsonRecord
{
	const JsonbValue *object;
	const char *name;   /* what messages call it */
	bool refuses_nulls; /* else a member that is a JSON null counts as missing */
	List *known;        /* the keys that have been asked for */
} JsonRecord;

extern JsonbValue *json_root(Jsonb *json);
extern NumberStatus json_to_int(const JsonbValue *value, int64 *number);
extern List *json_elements(const JsonbValue *array, const char *name, int most);
extern void check_shape(bool right, const char *name, const char *shape);

extern JsonRecord open_record(const JsonbValue *object, const char *name);
extern JsonRecord arg_record(const Call *call, const char *name);
extern bool record_knows(const JsonRecord *record, const char *key);
extern void close_record(const JsonRecord *record);
extern void check_record(bool holds, const JsonRecord *record, const char *key, const char *must);
extern List *record_keys(const JsonRecord *record, int most);

/* These refuse a member that is missing. */
extern const char *record_text(JsonRecord *record, const char *key);
extern const char *record_id(JsonRecord *record, const char *key);
extern Numeric record_number(JsonRecord *record, const char *key);
extern int64 record_int(JsonRecord *record, const char *key, int64 least, int64 most);
extern int64 record_amount(JsonRecord *record, const char *key, const char *name, int64 least);

/* These take it for NULL, zero or empty. */
extern const JsonbValue *record_member(JsonRecord *record, const char *key);
extern const char *record_optional_text(JsonRecord *record, const char *key);
extern const char *record_optional_id(JsonRecord *record, const char *key);
extern int64 record_optional_int(JsonRecord *record, const char *key, int64 least, int64 most);
extern bool record_flag(JsonRecord *record, const char *key);
extern JsonRecord record_object(JsonRecord *record, const char *key);
extern List *record_array(JsonRecord *record, const char *key, int most);

#endif
