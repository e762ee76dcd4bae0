/*
 * csv_properties.h
 *		What must hold for any bytes at all.  libFuzzer and a unit test both try to break it.
 */
#ifndef GR_CSV_PROPERTIES_H
#define GR_CSV_PROPERTIES_H

#include "csv/read.h"

#include "mb/pg_wchar.h"

static const char *known_keys[] = {"1101", "IronOre", "atk", "gold", "x_ray"};

/* A sheet with a column of every kind */
static const CsvColumn every_kind[] = {
	{.name = "key", .kind = CSV_KEY, .required = true, .groups_weights = true},
	{.name = "name", .kind = CSV_TEXT},
	{.name = "max_level", .kind = CSV_WHOLE, .max = PG_INT64_MAX},
	{.name = "factor", .kind = CSV_DECIMAL},
	{.name = "chance", .kind = CSV_CHANCE},
	{.name = "cost", .kind = CSV_BUNDLE, .keys = {known_keys, lengthof(known_keys)}},
	{.name = "retired", .kind = CSV_BOOLEAN},
	{.name = "bonus",
	 .kind = CSV_ATTRIBUTES,
	 .keys = {known_keys, lengthof(known_keys)},
	 .spreads = true},
	{.name = "starts_at", .kind = CSV_MOMENT},
	{.name = "opens", .kind = CSV_TIME},
	{.name = "xp", .kind = CSV_RATIO},
	{.name = "weight", .kind = CSV_WHOLE, .max = PG_INT64_MAX, .is_weight = true},
};

#define NKINDS ((int) lengthof(every_kind))

/* A file, and all its rows */
typedef struct WholeFile
{
	const CsvFile *file;
	CsvRow *rows;
	int nrows;
} WholeFile;

static inline WholeFile
read_columns(const char *bytes, int size, const CsvColumn *columns, int ncolumns, bool one_row)
{
	CsvFile *file = csv_open(bytes, size, columns, ncolumns, one_row);
	WholeFile whole = {file, palloc(file->most_rows * sizeof(CsvRow))};

	while (csv_more_rows(file))
		whole.nrows += csv_read_row(file, &whole.rows[whole.nrows]);
	return whole;
}

static inline WholeFile
read_every_kind(const char *bytes, int size)
{
	return read_columns(bytes, size, every_kind, NKINDS, false);
}

static inline char *
write_columns(WholeFile whole, int ncolumns)
{
	StringInfoData out;

	initStringInfo(&out);
	csv_write_header(&out, every_kind, ncolumns);
	for (int i = 0; i < whole.nrows; i++)
		csv_write_row(&out, every_kind, ncolumns, whole.rows[i].values);
	return out.data;
}

static inline bool
is_utf8(const char *text)
{
	int length = (int) strlen(text);

	return pg_encoding_verifymbstr(PG_UTF8, text, length) == length;
}

static inline bool
same_value(const CsvValue *a, const CsvValue *b)
{
	if (a->state != CSV_FILLED || b->state != CSV_FILLED)
		return a->state != CSV_FILLED && b->state != CSV_FILLED;
	if (a->text != NULL)
		return strcmp(a->text, b->text) == 0;
	for (int i = 0; i < Min(a->bundle.nterms, b->bundle.nterms); i++)
	{
		if (strcmp(a->bundle.terms[i].name, b->bundle.terms[i].name) != 0 ||
			a->bundle.terms[i].amount != b->bundle.terms[i].amount)
			return false;
	}
	return a->bundle.nterms == b->bundle.nterms;
}

/* Export rows and read them back.  Returns the property that this breaks, or NULL. */
static inline const char *
broken_by_export(WholeFile whole)
{
	const char *exported = write_columns(whole, NKINDS);
	WholeFile again = read_every_kind(exported, (int) strlen(exported));

	if (!is_utf8(exported))
		return "an export is UTF-8";
	if (again.file->problems->count > 0 || again.nrows != whole.nrows)
		return "an export is accepted, with all its rows";

	/* Writing sorts the terms of a bundle, so afterwards both are in one order. */
	if (strcmp(write_columns(again, NKINDS), exported) != 0)
		return "a second export equals the first";
	for (int i = 0; i < whole.nrows * NKINDS; i++)
	{
		if (!same_value(&whole.rows[i / NKINDS].values[i % NKINDS],
						&again.rows[i / NKINDS].values[i % NKINDS]))
			return "export then import changes nothing";
	}
	return NULL;
}

static inline const char *
broken_by_list(const CsvProblems *problems)
{
	for (int i = 0; i < problems->nlisted; i++)
	{
		const char *text = csv_listed_problem(problems, i);

		if (!is_utf8(text) || strchr(text, '\n') != NULL)
			return "a problem or warning is one line of UTF-8";
		if (i > 0 && problems->listed[i].row < problems->listed[i - 1].row)
			return "problems and warnings are in order of row";
	}
	return NULL;
}

/* The property that a file's reading breaks, or NULL. */
static inline const char *
broken_property(WholeFile whole)
{
	const char *broken = broken_by_list(whole.file->problems);

	if (broken == NULL)
		broken = broken_by_list(whole.file->warnings);
	return broken != NULL || whole.file->problems->count > 0 ? broken : broken_by_export(whole);
}

#endif
