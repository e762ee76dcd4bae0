/*
 * sheet_value.c
 *		Between the values of cells, which are UTF-8, and the database's values.
 */
#include "ruleset/sheet_value.h"

#include "catalog/namespace.h"
#include "catalog/pg_type.h"
#include "common/string.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"

/* A SQL_ASCII database keeps whatever bytes it is given. */
static bool
needs_conversion(void)
{
	return GetDatabaseEncoding() != PG_UTF8 && GetDatabaseEncoding() != PG_SQL_ASCII;
}

const char *
sheet_to_utf8(const char *text)
{
	return needs_conversion() ? pg_server_to_any(text, (int) strlen(text), PG_UTF8) : text;
}

/* Convert to the database's encoding.  A character that it lacks becomes ? and sets *lossy. */
char *
sheet_from_utf8(const char *utf8, bool *lossy)
{
	int left = (int) strlen(utf8);
	int room = left * MAX_CONVERSION_GROWTH + 1;
	Oid conversion;
	char *text;
	char *end;

	if (!needs_conversion() || pg_is_ascii(utf8))
		return pstrdup(utf8);
	conversion = FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding());
	if (!OidIsValid(conversion))
		return pg_any_to_server(utf8, left, PG_UTF8); /* raises PostgreSQL's own error */

	text = end = palloc0(room);
	while (left > 0)
	{
		int done = pg_do_encoding_conversion_buf(
			conversion, PG_UTF8, GetDatabaseEncoding(), (unsigned char *) utf8, left,
			(unsigned char *) end, room - (int) (end - text), true);

		end += strlen(end);
		if (done < left)
		{
			*lossy = true;
			*end++ = '?';
			done += pg_encoding_mblen(PG_UTF8, utf8 + done);
		}
		utf8 += done;
		left -= done;
	}
	return text;
}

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

/*
 * Make a datum of the column's base type, which accepts whatever the cell
 * reader does.  Returns false if the database's encoding cannot hold it.
 */
bool
sheet_make_datum(const SheetColumn *column, const CsvValue *value, Datum *datum)
{
	bool lossy = false;
	char *text = sheet_from_utf8(
		column->base_type == JSONBOID ? bundle_as_json(&value->bundle) : value->text, &lossy);
	Oid input;
	Oid parameter;

	getTypeInputInfo(column->base_type, &input, &parameter);
	*datum = OidInputFunctionCall(input, text, parameter, -1);
	return !lossy;
}

/* The domain guarantees an object of amounts that fit a bigint. */
static CsvBundle
bundle_from_jsonb(Jsonb *jsonb)
{
	CsvBundle bundle = {.terms = palloc(JB_ROOT_COUNT(jsonb) * sizeof(CsvTerm))};
	JsonbIterator *iterator = JsonbIteratorInit(&jsonb->root);
	JsonbIteratorToken token;
	JsonbValue item;

	while ((token = JsonbIteratorNext(&iterator, &item, true)) != WJB_DONE)
	{
		CsvTerm *term = &bundle.terms[bundle.nterms];

		if (token == WJB_BEGIN_OBJECT || token == WJB_END_OBJECT)
			continue;
		if (token == WJB_KEY)
			term->name = sheet_to_utf8(pnstrdup(item.val.string.val, item.val.string.len));
		else if (token == WJB_VALUE && item.type == jbvNumeric)
		{
			term->amount =
				DatumGetInt64(DirectFunctionCall1(numeric_int8, NumericGetDatum(item.val.numeric)));
			bundle.nterms++;
		}
		else
			elog(ERROR, "bundle is not an object of numbers");
	}
	return bundle;
}

/* Make a cell's value from a datum that is not null. */
CsvValue
sheet_make_value(const SheetColumn *column, Datum datum)
{
	CsvValue value = {.state = CSV_FILLED};
	Oid output;
	bool is_varlena;

	if (column->base_type == JSONBOID)
	{
		value.bundle = bundle_from_jsonb(DatumGetJsonbP(datum));
		return value;
	}
	if (column->base_type == NUMERICOID)
		datum = DirectFunctionCall1(numeric_trim_scale, datum);
	getTypeOutputInfo(column->base_type, &output, &is_varlena);
	value.text = sheet_to_utf8(OidOutputFunctionCall(output, datum));
	return value;
}
