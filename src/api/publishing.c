/*
 * publishing.c
 *		What init() and publish_rules(), which are written in SQL, need of C.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "api/call.h"
#include "ruleset/compile.h"

#define SECRET_BYTES 32

PG_FUNCTION_INFO_V1(gr_rule_problems);
PG_FUNCTION_INFO_V1(gr_random_secret);

/* This must work even when the live rules do not, so it leaves them unread. */
Datum
gr_rule_problems(PG_FUNCTION_ARGS)
{
	static Signature signature;
	Call call;
	List *problems;
	ListCell *cell;

	call_begin(&call, fcinfo, &signature);
	problems = find_rule_problems(PG_GETARG_JSONB_P(0));
	foreach(cell, problems)
	{
		const Problem *problem = lfirst(cell);
		Row row = {0};

		put_text(&row, problem->sheet);
		put_text(&row, problem->row);
		put_text(&row, problem->column);
		put_text(&row, problem->message);
		return_row(&call, &row);
	}
	return call_end(&call);
}

Datum
gr_random_secret(PG_FUNCTION_ARGS)
{
	bytea *secret = palloc(VARHDRSZ + SECRET_BYTES);

	SET_VARSIZE(secret, VARHDRSZ + SECRET_BYTES);
	if (!pg_strong_random(VARDATA(secret), SECRET_BYTES))
		elog(ERROR, "could not generate a random secret");
	PG_RETURN_BYTEA_P(secret);
}
