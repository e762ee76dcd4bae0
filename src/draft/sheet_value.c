/*
 * sheet_value.c
 *		Between the values of cells, which are UTF-8, and the database's values.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/datetime.h"
#include "utils/json.h"
#include "utils/lsyscache.h"

#include "csv/date.h"
#include "draft/sheet.h"
#include "pg/encoding.h"
#include "pg/jsonb_walk.h"

static char *
bundle_as_json(const CsvBundle *bundle)
{
	StringInfoData json;

	initStringInfo(&json);
	appendStringInfoChar(&json, '{');
	for (int i = 0; i < bundle->nterms; i++)
	{
		if (i > 0)
			appendStringInfoChar(&json, ',');
		escape_json(&json, bundle->terms[i].name);
		appendStringInfo(&json, ":" INT64_FORMAT, bundle->terms[i].amount);
	}
	appendStringInfoChar(&json, '}');
	return json.data;
}

/* Where the clocks change, a time that is skipped or repeated is read as PostgreSQL reads it. */
static const char *
make_local_moment(const Sheet *sheet, const char *text, Datum *datum)
{
	Datum local = DirectFunctionCall3(timestamp_in, CStringGetDatum(text),
									  ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1));
	struct pg_tm parts;
	fsec_t fraction;

	if (sheet->zone == NULL)
		return "the date has no zone, and the time_zone in settings does not exist";
	if (timestamp2tm(DatumGetTimestamp(local), NULL, &parts, &fraction, NULL, NULL) != 0)
		elog(ERROR, "date out of range: %s", text);
	*datum = TimestampTzGetDatum(DatumGetTimestamp(local) +
								 DetermineTimeZoneOffset(&parts, sheet->zone) * USECS_PER_SEC);
	return NULL;
}

/*
 * Make a datum of the column's base type, which accepts whatever the cell
 * reader does.  Returns the cause of a refusal, or NULL.
 */
const char *
sheet_make_datum(const Sheet *sheet, const SheetColumn *column, const CsvValue *value, Datum *datum)
{
	bool whole;
	char *text = from_utf8_prefix(
		column->base_type == JSONBOID ? bundle_as_json(&value->bundle) : value->text, &whole);
	Oid input;
	Oid parameter;

	if (!whole)
		return psprintf("the cell has a character that the database's encoding, %s, lacks",
						GetDatabaseEncodingName());
	if (column->base_type == TIMESTAMPTZOID && !csv_has_offset(text))
		return make_local_moment(sheet, text, datum);
	getTypeInputInfo(column->base_type, &input, &parameter);
	*datum = OidInputFunctionCall(input, text, parameter, -1);
	return NULL;
}

/* In the game's zone, and with its offset, so that a spreadsheet leaves it alone. */
static const char *
moment_text(const Sheet *sheet, Datum moment)
{
	struct pg_tm parts;
	fsec_t fraction;
	int offset = 0;

	if (sheet->zone != NULL && !TIMESTAMP_NOT_FINITE(DatumGetTimestampTz(moment)))
		timestamp2tm(DatumGetTimestampTz(moment), &offset, &parts, &fraction, NULL, sheet->zone);
	return JsonEncodeDateTime(NULL, moment, TIMESTAMPTZOID, &offset);
}

/* The domain guarantees an object of amounts that fit a bigint. */
static CsvBundle
bundle_from_jsonb(Jsonb *jsonb)
{
	CsvBundle bundle = {.terms = palloc(JB_ROOT_COUNT(jsonb) * sizeof(CsvTerm))};
	JsonbIterator *iterator = JsonbIteratorInit(&jsonb->root);
	JsonbValue amount;
	const char *name;

	while ((name = next_json_member(&iterator, &amount)) != NULL)
	{
		if (amount.type != jbvNumeric)
			elog(ERROR, "bundle is not an object of numbers");
		bundle.terms[bundle.nterms++] = (CsvTerm){
			to_utf8(name),
			DatumGetInt64(DirectFunctionCall1(numeric_int8, NumericGetDatum(amount.val.numeric)))};
	}
	return bundle;
}

/* Make a cell's value from a datum that is not null. */
CsvValue
sheet_make_value(const Sheet *sheet, const SheetColumn *column, Datum datum)
{
	CsvValue value = {.state = CSV_FILLED};
	Oid output;
	bool is_varlena;

	if (column->base_type == JSONBOID)
	{
		value.bundle = bundle_from_jsonb(DatumGetJsonbP(datum));
		return value;
	}
	if (column->base_type == TIMESTAMPTZOID)
	{
		value.text = moment_text(sheet, datum);
		return value;
	}
	if (column->base_type == NUMERICOID)
		datum = DirectFunctionCall1(numeric_trim_scale, datum);
	getTypeOutputInfo(column->base_type, &output, &is_varlena);
	value.text = to_utf8(OidOutputFunctionCall(output, datum));
	return value;
}
