/*
 * fairness.c
 *		Computing a draw again, from a secret that the caller gives.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "engine/sql_call.h"
#include "pg/encoding.h"

static void
compute_draw(Call *call)
{
	const bytea *given = DatumGetByteaPP(arg_datum(call, "secret", BYTEAOID));
	Secret secret = {(const uint8 *) VARDATA_ANY(given), VARSIZE_ANY_EXHDR(given)};
	Dice dice = {&secret, arg_id(call, "id"), .to_utf8 = to_utf8};
	int64 attempt;
	Row row = {0};

	dice.mode = arg_text(call, "mode");
	dice.subject = arg_text(call, "subject");
	dice.purpose = arg_text(call, "purpose");
	attempt = arg_at_least(call, "attempt", 1);

	put_int(&row, draw_below(&dice, attempt, arg_at_least(call, "range", 1)));
	return_row(call, &row);
}
SQL_BARE_FUNCTION(compute_draw);
