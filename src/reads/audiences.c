/*
 * audiences.c
 *		Whose odds a read is about, where that is no character.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "pg/clock.h"
#include "reads/audiences.h"

/* Everyone, now or at the argument "as_of".  What has no end still holds at infinity. */
Audience
public_audience(const Call *call)
{
	TimestampTz time = call->world != NULL ? call->now : read_clock();

	if (arg_given(call, "as_of"))
		time = arg_time(call, "as_of");
	return everyone_at(call->rules, Min(time, DT_NOEND - 1));
}

static void
read_modifiers(const Call *call, Tally *chosen)
{
	ArrayType *array = DatumGetArrayTypeP(arg_datum(call, "modifiers", TEXTARRAYOID));
	Datum *keys;
	int count;

	if (array_contains_nulls(array))
		refuse(REASON_invalid_argument,
			   "%s{argument} must list keys, and no nulls" HINT
			   "Pass an array such as '{lucky_charm}'.",
			   "modifiers");
	deconstruct_array(array, TEXTOID, -1, false, TYPALIGN_INT, &keys, NULL, &count);
	for (int i = 0; i < count; i++)
	{
		const Modifier *modifier =
			require_row(call->rules->modifiers, TextDatumGetCString(keys[i]), "modifier");

		check_not_retired(modifier->retired, "modifier", modifier->key);
		tally_put(chosen, modifier->key, 1);
	}
}

/* One who has just the rows in the argument "modifiers", or none if the function lacks that. */
Audience
forecast_audience(const Call *call)
{
	Audience audience = public_audience(call);
	Tally *chosen = palloc0(sizeof(Tally));

	if (arg_declared(call, "modifiers"))
		read_modifiers(call, chosen);
	audience.chosen = chosen;
	return audience;
}
