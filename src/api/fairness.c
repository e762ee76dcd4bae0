/*
 * fairness.c
 *		What verify_roll() and explain_streak(), which are written in SQL, need of C.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "api/pipeline.h"
#include "store/pack.h"

PG_FUNCTION_INFO_V1(gr_compute_draw);

/* It sees only its arguments, and so leaves the rules and the stored secret unread. */
Datum
gr_compute_draw(PG_FUNCTION_ARGS)
{
	static Signature signature;
	Call call;
	const bytea *given;
	Secret secret;
	Dice dice = {&secret};
	int64 attempt;
	Row row = {0};

	call_begin(&call, fcinfo, &signature);
	given = DatumGetByteaPP(arg_datum(&call, "secret", BYTEAOID));
	secret = (Secret){(const uint8 *) VARDATA_ANY(given), VARSIZE_ANY_EXHDR(given)};
	dice.character_id = to_utf8(arg_id(&call, "id"));
	dice.mode = arg_text(&call, "mode");
	dice.subject = arg_text(&call, "subject");
	dice.purpose = arg_text(&call, "purpose");
	attempt = arg_at_least(&call, "attempt", 1);

	put_int(&row, draw_below(&dice, attempt, arg_at_least(&call, "range", 1)));
	return_row(&call, &row);
	return call_end(&call);
}

static void
resolve_mode(Call *call, Player *player)
{
	Row row = {0};

	(void) arg_id(call, "item_id");
	put_text(&row, player->mode->key);
	return_row(call, &row);
}
SQL_READ(resolve_mode);
