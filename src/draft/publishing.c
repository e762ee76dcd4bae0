/*
 * publishing.c
 *		What publishing and versions, which are written in SQL, need of C.
 */
#include "postgres.h"

#include "compile/compile.h"
#include "compile/parts.h"
#include "engine/sql_call.h"

#define SECRET_BYTES 32

PG_FUNCTION_INFO_V1(gr_random_secret);

static void
return_problems(Call *call, const List *problems, const bool *refuses)
{
	foreach_ptr(const Problem, problem, problems)
	{
		Row row = {0};

		put_text(&row, problem->sheet);
		put_text(&row, problem->row);
		put_text(&row, problem->column);
		put_text(&row, problem->message);
		if (refuses != NULL)
			put_bool(&row, *refuses);
		return_row(call, &row);
	}
}

/* These must work even when the live rules do not, so they leave them unread. */
static void
rule_problems(Call *call)
{
	return_problems(call, check_rules(arg_document(call, "document")).problems, NULL);
}
SQL_BARE_FUNCTION(rule_problems);

static void
rule_findings(Call *call)
{
	Compiler checked = check_rules(arg_document(call, "document"));

	return_problems(call, checked.problems, &(bool){true});
	return_problems(call, checked.warnings, &(bool){false});
}
SQL_BARE_FUNCTION(rule_findings);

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
