/*
 * cell.h
 *		Reading and writing one cell, by the kind of its column.
 */
#ifndef GR_CSV_CELL_H
#define GR_CSV_CELL_H

#include "csv/bundle.h"
#include "csv/number.h"
#include "csv/words.h"

typedef enum CsvKind
{
	CSV_TEXT,
	CSV_KEY,
	CSV_BOOLEAN,
	CSV_WHOLE,
	CSV_DECIMAL,
	CSV_CHANCE,
	CSV_RATIO, /* written like a chance, but it may pass 1 */
	CSV_BUNDLE,
	CSV_ATTRIBUTES, /* a bundle whose amounts have either sign */
	CSV_MOMENT,
	CSV_TIME
} CsvKind;

typedef struct CsvColumn
{
	const char *name;
	CsvKind kind;
	bool required;         /* it can be neither left out nor empty */
	bool spreads;          /* each of its keys may also head a column of its own */
	bool is_length;        /* a CSV_WHOLE of seconds, which also takes 90 min */
	bool is_weight;        /* a CSV_WHOLE that also takes 12.5 and 70%; see weights.c */
	bool is_addend;        /* a CSV_DECIMAL that is added, so that 100% would only add 1 */
	bool joins_rows;       /* a CSV_KEY that no sheet defines, and that rows share to be joined */
	bool groups_weights;   /* weights are compared among the rows that agree in it */
	bool has_ticks;        /* in the file that is being read, so that an empty cell is false */
	bool has_fractions;    /* some weight there may not be whole */
	bool has_percentages;  /* there */
	int lead_of_fractions; /* how many more of its cells there look like 0.5 than like 50% */
	int64 scale;           /* of its chances, from that file's header; or 0 */
	int64 max;             /* of a CSV_WHOLE, whose least value is -max - 1 */
	const char *day_start; /* the time of a date that has none, or NULL for midnight */
	CsvKeys keys;          /* that its terms are likely to name, or whose weights must be whole */
} CsvColumn;

typedef enum CsvState
{
	CSV_OMITTED, /* the file has no such column */
	CSV_EMPTY,
	CSV_FILLED,
	CSV_REFUSED /* a problem has been reported */
} CsvState;

typedef struct CsvValue
{
	CsvState state;
	bool has_unit;    /* a length that is not yet in seconds, or a weight in percent */
	const char *text; /* as PostgreSQL reads and prints the value, unless it is a bundle */
	CsvBundle bundle;
	const char *doubt; /* how the cell was read, if it may mean something else */
} CsvValue;

/* What a file shows of the way it writes numbers */
typedef struct CsvStyle
{
	char delimiter;
	CsvMarks marks; /* those in its unambiguous numbers */
	int in_amounts; /* those that group digits in its bundles and whole numbers */
	bool typed;     /* the cell at hand has a type, so none of this bears on it */
} CsvStyle;

static inline bool
csv_has_terms(const CsvColumn *column)
{
	return column->kind == CSV_BUNDLE || column->kind == CSV_ATTRIBUTES;
}

static inline bool
csv_takes_scale(const CsvColumn *column)
{
	return column->kind == CSV_CHANCE || column->kind == CSV_RATIO;
}

extern bool csv_is_numeric(const CsvColumn *column);
extern void csv_observe_cell(CsvColumn *column, const char *cell, CsvStyle *style);
extern const char *csv_read_cell(const CsvColumn *column, const char *cell, CsvStyle style,
								 CsvValue *value);

extern void csv_write_header(StringInfo out, const CsvColumn *columns, int ncolumns);
extern void csv_write_row(StringInfo out, const CsvColumn *columns, int ncolumns, CsvValue *values);

#endif
