/*
 * document_parse.c
 *		Reading the text of a rules document, a row at a time.
 *
 * The cast to jsonb would take many times the text's size before any limit could be
 * checked, and would drop a member that is given twice, as after a bad merge.
 * So this only checks the rows.  In the result each is a string that holds its JSON,
 * which sheet_json.c casts when the row's turn comes.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/jsonfuncs.h"
#include "utils/memutils.h"

#include "compile/compile.h"
#include "engine/checks.h"
#include "pg/compat.h"
#include "pg/encoding.h"
#include "pg/json.h"
#include "pg/numbers.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The way from the document to a value, by which a message names it */
typedef struct Way
{
	const struct Way *outer;
	const char *name; /* of a member, or NULL for a row */
	int row;
} Way;

typedef struct Reader
{
	JsonLexContext *lexer; /* of text that is known to be JSON */
	MemoryContext context;
	Json document;
	int values; /* in the row so far */
	List *repeated;
} Reader;

typedef struct Repeat
{
	int depth;
	const char *path;
} Repeat;

static JsonTokenType
advance(Reader *reader)
{
	CHECK_FOR_INTERRUPTS();
	if (json_lex(reader->lexer) != JSON_SUCCESS)
		elog(ERROR, "valid JSON could not be read");
	return reader->lexer->token_type;
}

/* Move to the first token of an array's next element. */
static bool
next_element(Reader *reader)
{
	if (advance(reader) == JSON_TOKEN_COMMA)
		(void) advance(reader);
	return reader->lexer->token_type != JSON_TOKEN_ARRAY_END;
}

/* Move to the first token of an object's next value, and add its name to the list. */
static bool
next_member(Reader *reader, List **names)
{
	if (advance(reader) == JSON_TOKEN_COMMA)
		(void) advance(reader);
	if (reader->lexer->token_type == JSON_TOKEN_OBJECT_END)
		return false;
	*names = lappend(*names, pstrdup(reader->lexer->strval->data));
	(void) advance(reader);
	(void) advance(reader);
	return true;
}

static void
skip_value(Reader *reader)
{
	int depth = 0;

	for (JsonTokenType token = reader->lexer->token_type;; token = advance(reader))
	{
		depth += token == JSON_TOKEN_OBJECT_START || token == JSON_TOKEN_ARRAY_START;
		depth -= token == JSON_TOKEN_OBJECT_END || token == JSON_TOKEN_ARRAY_END;
		if (depth == 0)
			return;
	}
}

/* The path names only the innermost members and rows. */
static void
note_repeat(Reader *reader, const Way *way)
{
	MemoryContext caller = MemoryContextSwitchTo(reader->context);
	Repeat *repeat = palloc0(sizeof(Repeat));

	for (; way != NULL && repeat->depth < 8; way = way->outer)
	{
		const char *part = way->name ? pstrdup(shorten(way->name)) : psprintf("row %d", way->row);

		repeat->path = repeat->depth++ > 0 ? psprintf("%s, %s", part, repeat->path) : part;
	}
	reader->repeated = lappend(reader->repeated, repeat);
	MemoryContextSwitchTo(caller);
}

static int
by_name(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(a), lfirst(b));
}

static void
note_repeats(Reader *reader, const Way *way, List *names)
{
	const char *noted = NULL;

	list_sort(names, by_name);
	for (int i = 1; i < list_length(names) && list_length(reader->repeated) < MAX_LISTED_PROBLEMS;
		 i++)
	{
		const char *name = list_nth(names, i);

		if (strcmp(name, list_nth(names, i - 1)) == 0 &&
			(noted == NULL || strcmp(name, noted) != 0))
			note_repeat(reader, &(Way){way, noted = name});
	}
}

static Numeric
read_number(const JsonLexContext *lexer)
{
	char *digits = pnstrdup(lexer->token_start, lexer->token_terminator - lexer->token_start);

	return DatumGetNumeric(DirectFunctionCall3(numeric_in, CStringGetDatum(digits),
											   ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
}

static void
check_value(Reader *reader, const Way *way)
{
	List *names = NIL;

	check_stack_depth();
	check_quota(++reader->values, MAX_VALUES_IN_ROW, "values in a row");
	if (reader->lexer->token_type == JSON_TOKEN_ARRAY_START)
	{
		while (next_element(reader))
			check_value(reader, way);
	}
	else if (reader->lexer->token_type == JSON_TOKEN_OBJECT_START)
	{
		while (next_member(reader, &names))
			check_value(reader, &(Way){way, llast(names)});
		note_repeats(reader, way, names);
	}
	else if (reader->lexer->token_type == JSON_TOKEN_NUMBER)
		(void) read_number(reader->lexer); /* It fails if jsonb cannot hold the number. */
}

static void
read_row(Reader *reader, const Way *row)
{
	const char *start = reader->lexer->token_start;
	MemoryContext caller = json_begin_element();

	reader->values = 0;
	check_value(reader, row);
	json_end_element(caller);
	json_value(
		&reader->document, NULL,
		(JsonbValue){jbvString, .val.string = {(int) (reader->lexer->token_terminator - start),
											   unconstify(char *, start)}});
}

/* All that will be said of a value of the wrong kind is that it is wrong, so none of it is kept. */
static void
skip_misfit(Reader *reader, const char *key)
{
	skip_value(reader);
	json_bool(&reader->document, key, false);
}

static void
read_sheet(Reader *reader, const Way *sheet)
{
	const char *what = psprintf("rows in sheet %s", shorten(sheet->name));
	Way row = {sheet};

	json_open_array(&reader->document, sheet->name);
	while (next_element(reader))
	{
		check_quota(++row.row, MAX_IMPORTED_ROWS, what);
		if (reader->lexer->token_type == JSON_TOKEN_OBJECT_START)
			read_row(reader, &row);
		else
			skip_misfit(reader, NULL);
	}
	json_close_array(&reader->document);
}

static void
read_sheets_member(Reader *reader)
{
	List *names = NIL;

	json_open_object(&reader->document, "sheets");
	while (next_member(reader, &names))
	{
		check_quota(list_length(names), MAX_SHEETS_IMPORTED, "sheets");
		if (reader->lexer->token_type == JSON_TOKEN_ARRAY_START)
			read_sheet(reader, &(Way){NULL, llast(names)});
		else
			skip_misfit(reader, llast(names));
	}
	json_close_object(&reader->document);
	note_repeats(reader, NULL, names);
}

static bool
is_our_format(const JsonLexContext *lexer)
{
	int64 format;

	return lexer->token_type == JSON_TOKEN_NUMBER &&
		   numeric_to_scaled(read_number(lexer), 0, &format) == NUMBER_EXACT &&
		   format == RULES_FORMAT;
}

/* Returns false unless the members are "format" and "sheets".  It reads no more than three. */
static bool
read_members(Reader *reader)
{
	List *names = NIL;

	if (advance(reader) != JSON_TOKEN_OBJECT_START)
		return false;
	while (list_length(names) < 3 && next_member(reader, &names))
	{
		if (strcmp(llast(names), "sheets") == 0 &&
			reader->lexer->token_type == JSON_TOKEN_OBJECT_START)
			read_sheets_member(reader);
		else if (strcmp(llast(names), "format") != 0 || !is_our_format(reader->lexer))
			return false;
	}
	note_repeats(reader, NULL, names);
	return list_length(names) >= 2;
}

static int
outermost_first(const ListCell *a, const ListCell *b)
{
	const Repeat *x = lfirst(a);
	const Repeat *y = lfirst(b);

	return x->depth != y->depth ? x->depth - y->depth : strcmp(x->path, y->path);
}

static Jsonb *
list_repeats(List *repeated)
{
	Json json = {0};

	list_sort(repeated, outermost_first);
	json_open_array(&json, NULL);
	foreach_ptr(const Repeat, repeat, repeated)
		json_text(&json, NULL, repeat->path);
	json_close_array(&json);
	return json_finish(&json);
}

/* Some editors start a file with a byte order mark. */
static JsonLexContext *
open_text(text *content)
{
	char *start = VARDATA_ANY(content);
	int length = (int) VARSIZE_ANY_EXHDR(content);
	const char *first = pnstrdup(start, pg_mbcliplen(start, length, (int) strlen(BYTE_ORDER_MARK)));
	int skipped = strcmp(to_utf8(first), BYTE_ORDER_MARK) == 0 ? (int) strlen(first) : 0;

	return makeJsonLexContextCstringLen(NULL, start + skipped, length - skipped,
										GetDatabaseEncoding(), true);
}

PG_FUNCTION_INFO_V1(gr_read_document);

Datum
gr_read_document(PG_FUNCTION_ARGS)
{
	text *content = PG_GETARG_TEXT_PP(0);
	Reader reader = {open_text(content), CurrentMemoryContext, json_begin_large()};

	pg_parse_json_or_ereport(open_text(content), &(JsonSemAction){0});
	json_open_object(&reader.document, NULL);
	json_int(&reader.document, "format", RULES_FORMAT);
	if (!read_members(&reader))
		PG_RETURN_NULL();
	json_close_object(&reader.document);
	PG_RETURN_JSONB_P(reader.repeated ? list_repeats(reader.repeated)
									  : json_finish(&reader.document));
}
