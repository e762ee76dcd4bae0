/*
 * publishing.c
 *		What publishing and versions, which are written in SQL, need of C.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "compile/check_rules.h"
#include "compile/parts.h"
#include "compile/stored.h"
#include "engine/sql_call.h"

#define SECRET_BYTES 32

PG_FUNCTION_INFO_V1(gr_random_secret);

static void
return_problems(Call *call, const List *problems, bool refuses)
{
	foreach_ptr(const Problem, problem, problems)
	{
		Row row = {0};

		put_text(&row, problem->sheet);
		put_text(&row, problem->row);
		put_text(&row, problem->column);
		put_text(&row, problem->message);
		put_bool(&row, refuses);
		return_row(call, &row);
	}
}

static List *
stored_documents(Datum checksums)
{
	ArrayIterator each = array_create_iterator(DatumGetArrayTypeP(checksums), 0, NULL);
	List *documents = NIL;
	Datum checksum;
	bool isnull;

	while (array_iterate(each, &checksum, &isnull) && !isnull)
		documents = lappend(documents, read_stored_document(TextDatumGetCString(checksum)));
	return documents;
}

/* This must work even when the live rules do not, so it does not load them for play. */
static void
check_against(Call *call)
{
	List *published = NIL;
	Compiler checked;

	if (arg_given(call, "live"))
		published = lappend(published, arg_document(call, "live"));
	if (arg_given(call, "scheduled"))
		published = lappend(published, arg_document(call, "scheduled"));

	checked = check_rules(arg_document(call, "document"), published,
						  stored_documents(arg_datum(call, "meanwhile", TEXTARRAYOID)),
						  stored_documents(arg_datum(call, "replaced", TEXTARRAYOID)));
	return_problems(call, checked.problems, true);
	return_problems(call, checked.warnings, false);
}
SQL_BARE_FUNCTION(check_against);

static void
return_part(void *call, const char *sheet, const char *first_key, Jsonb *part)
{
	Row row = {0};

	put_text(&row, sheet);
	put_text(&row, first_key);
	put_json(&row, part);
	return_row(call, &row);
}

static void
document_parts(Call *call)
{
	cut_into_parts(arg_document(call, "document"), return_part, call);
}
SQL_BARE_FUNCTION(document_parts);

Datum
gr_random_secret(PG_FUNCTION_ARGS)
{
	bytea *secret = palloc(VARHDRSZ + SECRET_BYTES);

	SET_VARSIZE(secret, VARHDRSZ + SECRET_BYTES);
	if (!pg_strong_random(VARDATA(secret), SECRET_BYTES))
		elog(ERROR, "could not generate a random secret");
	PG_RETURN_BYTEA_P(secret);
}

static void
rules_version(Call *call)
{
	Row row = {0};

	put_int(&row, call->world->version);
	return_row(call, &row);
}
SQL_FUNCTION(rules_version);
