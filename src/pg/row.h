/*
 * row.h
 *		A result, column by column, before it becomes a tuple.
 *
 * An action's result is also stored in its journal entry, to be replayed.
 */
#ifndef GR_ROW_H
#define GR_ROW_H

#include <math.h>

#include "datatype/timestamp.h"
#include "utils/jsonb.h"

#include "pg/numbers.h"
#include "rules/exact.h"
#include "rules/tally.h"

#define MAX_ROW_VALUES 24

/* These numbers are stored in the journal. */
typedef enum ValueKind
{
	VALUE_NULL = 0,
	VALUE_BOOL = 1,
	VALUE_INT = 2,
	VALUE_DECIMAL = 3,
	VALUE_TIME = 4,
	VALUE_TEXT = 5,
	VALUE_BUNDLE = 6,
	VALUE_JSON = 7,
	VALUE_PAID = 8,   /* the bundle that the entry paid, which it holds already */
	VALUE_NUMERIC = 9 /* not for actions */
} ValueKind;

typedef struct Value
{
	ValueKind kind;
	union
	{
		int64 number;
		const char *text;
		Tally bundle;
		Jsonb *json;
		Numeric numeric;
	} as;
} Value;

typedef struct Row
{
	int count;
	Value values[MAX_ROW_VALUES];
} Row;

static inline void
put_value(Row *row, Value value)
{
	if (row->count == MAX_ROW_VALUES)
		elog(ERROR, "too many values in a row");
	row->values[row->count++] = value;
}

static inline void
put_null(Row *row)
{
	put_value(row, (Value){VALUE_NULL});
}

static inline void
put_bool(Row *row, bool value)
{
	put_value(row, (Value){VALUE_BOOL, .as.number = value});
}

static inline void
put_int(Row *row, int64 value)
{
	put_value(row, (Value){VALUE_INT, .as.number = value});
}

static inline void
put_decimal(Row *row, Decimal value)
{
	put_value(row, (Value){VALUE_DECIMAL, .as.number = value});
}

static inline void
put_time(Row *row, TimestampTz value)
{
	put_value(row, (Value){VALUE_TIME, .as.number = value});
}

/* Null for a time that never comes, or that is beyond the calendar. */
static inline void
put_finite_time(Row *row, TimestampTz value)
{
	put_value(row,
			  (Value){IS_VALID_TIMESTAMP(value) ? VALUE_TIME : VALUE_NULL, .as.number = value});
}

static inline void
put_paid(Row *row)
{
	put_value(row, (Value){VALUE_PAID});
}

static inline void
put_optional(Row *row, bool exists, Value value)
{
	put_value(row, exists ? value : (Value){VALUE_NULL});
}

static inline void
put_optional_int(Row *row, bool exists, int64 value)
{
	put_optional(row, exists, (Value){VALUE_INT, .as.number = value});
}

/* Each of these puts a null for NULL. */

static inline void
put_text(Row *row, const char *value)
{
	put_value(row, (Value){value ? VALUE_TEXT : VALUE_NULL, .as.text = value});
}

static inline void
put_bundle(Row *row, const Tally *value)
{
	put_value(row, value ? (Value){VALUE_BUNDLE, .as.bundle = *value} : (Value){VALUE_NULL});
}

static inline void
put_json(Row *row, Jsonb *value)
{
	put_value(row, (Value){value ? VALUE_JSON : VALUE_NULL, .as.json = value});
}

static inline void
put_numeric(Row *row, Numeric value)
{
	put_value(row, (Value){value ? VALUE_NUMERIC : VALUE_NULL, .as.numeric = value});
}

/* A calculated figure, or null for NaN. */
static inline void
put_estimate(Row *row, double figure)
{
	if (isnan(figure))
		put_null(row);
	else
		put_numeric(row, rounded_numeric(figure));
}

#endif
