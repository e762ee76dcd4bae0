/*
 * encoding.c
 *		Between the database's encoding and UTF-8, in which draws, packed values and sheets are.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"

#include "pg/encoding.h"

/* SQL_ASCII says nothing of what its bytes mean, so they stay as they are. */
bool
needs_conversion(void)
{
	return GetDatabaseEncoding() != PG_UTF8 && GetDatabaseEncoding() != PG_SQL_ASCII;
}

const char *
to_utf8(const char *text)
{
	return needs_conversion() ? pg_server_to_any(text, (int) strlen(text), PG_UTF8) : text;
}

/* Like strcmp(), with the same result in any encoding. */
int
compare_as_utf8(const char *a, const char *b)
{
	const char *left = to_utf8(a);
	const char *right = to_utf8(b);
	int order = strcmp(left, right);

	if (left != a)
		pfree(unconstify(char *, left));
	if (right != b)
		pfree(unconstify(char *, right));
	return order;
}

/* Raises an error for a character that the database's encoding lacks. */
const char *
from_utf8(const char *utf8)
{
	return needs_conversion() ? pg_any_to_server(utf8, (int) strlen(utf8), PG_UTF8) : utf8;
}

/* Stops ahead of such a character instead, and says in *whole whether there was none. */
char *
from_utf8_prefix(const char *utf8, bool *whole)
{
	int length = (int) strlen(utf8);
	int room = length * MAX_CONVERSION_GROWTH + 1;
	char *text;

	*whole = true;
	if (!needs_conversion())
		return pstrdup(utf8);

	text = palloc0(room);
	*whole =
		pg_do_encoding_conversion_buf(FindDefaultConversionProc(PG_UTF8, GetDatabaseEncoding()),
									  PG_UTF8, GetDatabaseEncoding(), (unsigned char *) utf8,
									  length, (unsigned char *) text, room, true) == length;
	return text;
}

/* The SHA-256 of the text in UTF-8, in hexadecimal. */
char *
text_digest(const char *string)
{
	Datum digest = DirectFunctionCall1(sha256_bytea, CStringGetTextDatum(to_utf8(string)));

	return TextDatumGetCString(
		DirectFunctionCall2(binary_encode, digest, CStringGetTextDatum("hex")));
}
