/*
 * with_array.c
 *		Adding a long array to a jsonb object, in far less memory than jsonb_agg() needs.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "utils/builtins.h"

#include "pg/compat.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"

#define FETCHED_ROWS 100

/* Returns false if the cursor had no more rows. */
static bool
add_next_rows(Json *json, Portal cursor)
{
	SPI_cursor_fetch(cursor, true, FETCHED_ROWS);
	for (uint64 i = 0; i < SPI_processed; i++)
	{
		MemoryContext caller;
		bool is_null;
		Datum value = SPI_getbinval(SPI_tuptable->vals[i], SPI_tuptable->tupdesc, 1, &is_null);

		if (is_null || SPI_gettypeid(SPI_tuptable->tupdesc, 1) != JSONBOID)
			elog(ERROR, "the cursor must return jsonb");
		caller = json_begin_element();
		json_jsonb(json, NULL, DatumGetJsonbP(value));
		json_end_element(caller);
	}
	SPI_freetuptable(SPI_tuptable);
	return SPI_processed == FETCHED_ROWS;
}

PG_FUNCTION_INFO_V1(gr_with_array);

Datum
gr_with_array(PG_FUNCTION_ARGS)
{
	Jsonb *object = PG_GETARG_JSONB_P(0);
	Portal cursor = SPI_cursor_find(text_to_cstring(PG_GETARG_TEXT_PP(2)));
	JsonbIterator *members = JsonbIteratorInit(&object->root);
	Json json = json_begin_large();
	JsonbValue value;
	const char *key;

	if (cursor == NULL || !JsonContainerIsObject(&object->root))
		elog(ERROR, "an object and an open cursor are needed");

	json_open_object(&json, NULL);
	while ((key = next_json_member(&members, &value)) != NULL)
		json_value(&json, key, value);

	json_open_array(&json, text_to_cstring(PG_GETARG_TEXT_PP(1)));
	SPI_connect();
	while (add_next_rows(&json, cursor))
		;
	SPI_cursor_close(cursor);
	SPI_finish();
	json_close_array(&json);
	json_close_object(&json);
	PG_RETURN_JSONB_P(json_finish(&json));
}
