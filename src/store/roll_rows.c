/*
 * roll_rows.c
 *		The rolls of a journal entry, as rows for SQL to count and check.
 */
#include "postgres.h"

#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/tuplestore.h"

#include "pg/compat.h"
#include "pg/json.h"
#include "pg/numbers.h"
#include "rules/weight_notes.h"
#include "store/entry.h"

/* The columns of game_rules_data.weighed_rolls().  entry_rolls() has all but the last. */
typedef enum RollColumn
{
	COLUMN_SECRET_TAG,
	COLUMN_SUBJECT,
	COLUMN_SUBJECT_KIND,
	COLUMN_SUBJECT_KEY,
	COLUMN_PURPOSE,
	COLUMN_ATTEMPT,
	COLUMN_RANGE,
	COLUMN_DRAW,
	COLUMN_CHANCE,
	COLUMN_SUCCESS,
	COLUMN_LEVEL,
	COLUMN_PICKED,
	COLUMN_WEIGHTS,
	NUM_ROLL_COLUMNS
} RollColumn;

/* A subject is a kind, and perhaps a colon and a key.  The key may have colons of its own. */
static void
put_roll(ReturnSetInfo *set, const Roll *roll, const Tally *notes, const bytea *secret_tag)
{
	int kind_length = (int) strcspn(roll->subject, ":");
	bool has_key = roll->subject[kind_length] != '\0';
	Tally weights = roll->kind == ROLL_PICK && has_key && set->setDesc->natts > COLUMN_WEIGHTS
						? noted_weights(notes, roll->subject + kind_length + 1, roll)
						: (Tally){0};
	Datum values[NUM_ROLL_COLUMNS] = {
		[COLUMN_SECRET_TAG] = PointerGetDatum(secret_tag),
		[COLUMN_SUBJECT] = CStringGetTextDatum(roll->subject),
		[COLUMN_SUBJECT_KIND] =
			PointerGetDatum(cstring_to_text_with_len(roll->subject, kind_length)),
		[COLUMN_SUBJECT_KEY] = has_key ? CStringGetTextDatum(roll->subject + kind_length + 1) : 0,
		[COLUMN_PURPOSE] = CStringGetTextDatum(roll->purpose),
		[COLUMN_ATTEMPT] = Int64GetDatum(roll->attempt),
		[COLUMN_RANGE] = Int64GetDatum(roll->range),
		[COLUMN_DRAW] = Int64GetDatum(roll->draw),
		[COLUMN_CHANCE] = NumericGetDatum(fraction_to_numeric(roll->favourable, roll->range)),
		[COLUMN_SUCCESS] = BoolGetDatum(roll->draw < roll->favourable),
		[COLUMN_LEVEL] = Int64GetDatum(roll->value),
		[COLUMN_PICKED] = roll->outcome ? CStringGetTextDatum(roll->outcome) : 0,
		[COLUMN_WEIGHTS] = weights.size > 0 ? JsonbPGetDatum(tally_to_jsonb(&weights)) : 0,
	};
	bool nulls[NUM_ROLL_COLUMNS] = {
		[COLUMN_SUBJECT_KEY] = !has_key,
		[COLUMN_SUCCESS] = roll->kind != ROLL_CHANCE,
		[COLUMN_LEVEL] = roll->kind != ROLL_CHANCE || roll->value == 0,
		[COLUMN_PICKED] = roll->outcome == NULL,
		[COLUMN_WEIGHTS] = weights.size == 0,
	};

	tuplestore_putvalues(set->setResult, set->setDesc, values, nulls);
}

PG_FUNCTION_INFO_V1(gr_entry_rolls);

Datum
gr_entry_rolls(PG_FUNCTION_ARGS)
{
	ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;
	bytea *secret_tag = palloc(VARHDRSZ + SECRET_TAG_BYTES);
	Entry entry = {0};

	/* A report calls this for every entry, so the columns are not looked up each time. */
	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	if (set->setDesc->natts < COLUMN_WEIGHTS || set->setDesc->natts > NUM_ROLL_COLUMNS)
		elog(ERROR, "entry_rolls is declared with %d columns", set->setDesc->natts);

	unpack_entry_body(PG_GETARG_BYTEA_PP(0), &entry);
	SET_VARSIZE(secret_tag, VARHDRSZ + SECRET_TAG_BYTES);
	memcpy(VARDATA(secret_tag), entry.secret_tag, SECRET_TAG_BYTES);
	for (int i = 0; i < entry.rolls.count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		put_roll(set, &entry.rolls.rolls[i], &entry.notes, secret_tag);
	}
	return (Datum) 0;
}
