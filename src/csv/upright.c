/*
 * upright.c
 *		A sheet of one row that is written as rows of name and value.
 *
 * Such a file is rewritten as a header and a row, and then read like any other.
 */
#include "csv/upright.h"

/* Where the names stand */
typedef struct Names
{
	char delimiter;
	int cell;
	int count;
} Names;

static int
named_by(const CsvScanner *line, int cell, const CsvColumn *columns, int ncolumns)
{
	int64 scale;

	return csv_headed_column(csv_trim(csv_scanned_cell(line, cell)), columns, ncolumns, &scale);
}

/* Find the delimiter and the cell under which the most rows start with a column's name. */
static Names
find_names(const char *text, const char *delimiters, const CsvColumn *columns, int ncolumns)
{
	Names best = {0};

	for (; *delimiters != '\0'; delimiters++)
	{
		int counts[CSV_MAX_CELLS] = {0};
		CsvScanner line;

		csv_scan_begin(&line, text, *delimiters);
		for (int i = 0; i < CSV_HEADER_WINDOW && csv_scan_row(&line); i++)
		{
			int cell = csv_next_filled(&line, 0);

			if (cell < line.ncells && named_by(&line, cell, columns, ncolumns) >= 0 &&
				++counts[cell] > best.count)
				best = (Names){*delimiters, cell, counts[cell]};
		}
	}
	return best;
}

static void
append_cell(StringInfo out, const CsvScanner *line, int cell)
{
	if (cell < line->ncells && line->typed[cell])
		appendStringInfo(out, "%c%s", CSV_TYPED, csv_scanned_cell(line, cell));
	else
		csv_write_quoted(out, csv_scanned_cell(line, cell));
	appendStringInfoChar(out, line->delimiter);
}

/* What follows a value may be its other half, as in 0,05, unless a header calls it a note. */
static void
check_rest(const CsvScanner *line, int cell, const bool *is_note, CsvProblems *problems)
{
	while ((cell = csv_next_filled(line, cell + 1)) < line->ncells)
	{
		if (!is_note[cell])
			csv_problem(problems, line->row, csv_column_letters(cell),
						psprintf("%s stands after the value; head its column Notes, or put a value "
								 "that contains the delimiter in quotes",
								 csv_show(csv_scanned_cell(line, cell))));
	}
}

/*
 * Rewrite such a file, and say in which cell of each row its values stand.
 * From then on, problems are said to be in the row of their name.  Returns NULL
 * for any other file.
 */
const char *
csv_turn_upright(const char *text, const CsvColumn *columns, int ncolumns, CsvProblems *problems,
				 int *value_cell)
{
	const char *delimiters = csv_read_sep_line(&text);
	Names names = find_names(text, delimiters, columns, ncolumns);
	CsvPlace *places = palloc0((ncolumns + 1) * sizeof(CsvPlace));
	bool is_note[CSV_MAX_CELLS] = {0};
	StringInfoData header;
	StringInfoData values;
	CsvScanner line;

	if (names.count < 2)
		return NULL;
	*value_cell = names.cell + 1;
	for (int i = 0; i < ncolumns; i++)
		places[i].column = columns[i].name;
	initStringInfo(&header);
	initStringInfo(&values);

	for (csv_scan_begin(&line, text, names.delimiter); csv_scan_row(&line);)
	{
		const char *name = csv_scanned_cell(&line, names.cell);
		const char *value = csv_scanned_cell(&line, *value_cell);
		int column = named_by(&line, names.cell, columns, ncolumns);

		if (line.fault != NULL)
			csv_problem(problems, line.row, NULL, line.fault);
		else if (column >= 0 && places[column].row > 0)
			csv_problem(problems, line.row, NULL,
						psprintf("%s is already in row %d", csv_show(name), places[column].row));
		else if (column >= 0)
		{
			places[column].row = line.row;
			append_cell(&header, &line, names.cell);
			append_cell(&values, &line, *value_cell);
			check_rest(&line, *value_cell, is_note, problems);
		}
		else if (header.len == 0 && csv_spells(value, "value"))
		{
			for (int i = *value_cell + 1; i < line.ncells; i++)
				is_note[i] = !csv_is_blank(csv_scanned_cell(&line, i));
		}
		else if (!csv_is_blank(value) && strcmp(value, "<") != 0 && !csv_starts_note(name))
			csv_problem(problems, line.row, NULL,
						psprintf("%s is not one of the names %s; start a note with #",
								 csv_show(name), csv_list_columns(columns, ncolumns)));
	}
	problems->places = places;
	return psprintf("sep=%c\n%s\n%s\n", names.delimiter, header.data, values.data);
}
