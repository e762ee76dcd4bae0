/*
 * read.c
 *		Reading a file against a list of columns, a row at a time.
 *
 * The rows are scanned twice.  The first pass counts them and sees how the
 * file writes its numbers; the second reads the cells.  Weights that are not
 * whole take a pass in between.  A problem never stops the reading, so that a
 * designer learns of all of them at once.
 *
 * Little is freed along the way.  What csv_read_row() allocates is not needed
 * for the next row, so the caller can give it a memory context to reset.
 */
#include "csv/read.h"

#include "csv/decode.h"
#include "csv/typed.h"
#include "csv/upright.h"

#ifndef FRONTEND
#include "utils/memutils.h"
#endif

/* Start a pass over the rows under the header. */
static void
scan_body(CsvFile *file)
{
	csv_scan_begin(&file->line, file->header.line.next, file->style.delimiter);
	file->line.row = file->header.line.row;
}

/* Whether a row starts with # or //.  Text and notes can start so, and have data after them. */
static bool
is_note(const CsvFile *file, const CsvScanner *line)
{
	int cell = csv_next_filled(line, 0);
	const CsvHeading *heading;

	if (line->fault != NULL || file->value_cell > 0 || cell >= line->ncells || line->typed[cell] ||
		!csv_starts_note(csv_scanned_cell(line, cell)))
		return false;
	heading = &file->header.headings[cell];
	if (csv_next_filled(line, cell + 1) >= line->ncells || heading->column == CSV_UNNAMED)
		return true;
	return heading->column >= 0 && heading->as.kind != CSV_TEXT;
}

/* Move to the next row that is neither blank nor a note.  Returns false if there is none. */
static bool
scan_row(CsvFile *file)
{
	while (csv_scan_row(&file->line))
	{
		if (!is_note(file, &file->line))
			return true;
	}
	return false;
}

static const char *
read_scanned(const CsvFile *file, const CsvScanner *line, int cell, CsvValue *value)
{
	CsvStyle style = file->style;

	style.typed = cell < line->ncells && line->typed[cell];
	return csv_read_cell(&file->header.headings[cell].as, csv_scanned_cell(line, cell), style,
						 value);
}

static void
observe_row(CsvFile *file)
{
	const CsvScanner *line = &file->line;

	if (file->most_rows++ == 0)
		file->first_row = line->row;
	file->nshort_rows += line->ncells < file->header.line.ncells;
	file->nlong_rows += line->ncells > file->header.line.ncells;
	for (int i = 0; i < Min(line->ncells, file->header.width); i++)
	{
		file->style.typed = line->typed[i];
		if (file->header.headings[i].column >= 0)
			csv_observe_cell(&file->header.headings[i].as, csv_scanned_cell(line, i), &file->style);
	}
}

/* Without a server there are no memory contexts, and no large files either. */
static void
observe_row_in_scratch(CsvFile *file)
{
#ifndef FRONTEND
	MemoryContext caller = MemoryContextSwitchTo(
		AllocSetContextCreate(CurrentMemoryContext, "CSV survey", ALLOCSET_DEFAULT_SIZES));

	observe_row(file);
	MemoryContextDelete(MemoryContextSwitchTo(caller));
#else
	observe_row(file);
#endif
}

/* How many cells a row would fill if it were read as data, or -1 if it would be refused. */
static int
count_values(const CsvFile *file, const CsvScanner *line)
{
	int nfilled = 0;

	for (int i = 0; i < file->header.width; i++)
	{
		const CsvHeading *heading = &file->header.headings[i];
		CsvValue value = {0};

		if (heading->column < 0)
			continue;
		if (read_scanned(file, line, i, &value))
			return -1;
		if (value.state == CSV_FILLED && heading->as.kind == CSV_KEY &&
			value.text[csv_key_length(value.text)] != '\0')
			return -1;
		nfilled += value.state == CSV_FILLED;
	}
	return nfilled;
}

/* Titles and hints are skipped, but not what could be a row that sorting has moved up. */
static void
check_rows_above_header(const CsvFile *file)
{
	int header_row = file->header.line.row;
	CsvScanner line;

	csv_scan_begin(&line, file->header.text, file->style.delimiter);
	while (csv_scan_row(&line) && line.row < header_row)
	{
		if (!is_note(file, &line) && count_values(file, &line) > 1)
			csv_problem(file->problems, line.row, NULL,
						psprintf("the row looks like data, but stands above the header in row %d; "
								 "move it below, or put a # before its key if it is a note",
								 header_row));
	}
}

static bool
repeats_header(const CsvFile *file, const CsvScanner *line)
{
	const CsvScanner *header = &file->header.line;

	return line->cells.len == header->cells.len &&
		   memcmp(line->cells.data, header->cells.data, line->cells.len) == 0 &&
		   memcmp(line->quoted, header->quoted, line->ncells * sizeof(bool)) == 0;
}

/* Whether an unquoted 1,500 or 0,8 may have become two cells, and shifted those after it. */
static bool
may_split_number(const CsvFile *file, const CsvScanner *line)
{
	if (line->delimiter != ',')
		return false;
	for (int i = 0; i + 1 < line->ncells; i++)
	{
		const CsvHeading *heading = &file->header.headings[i];

		if (heading->column >= 0 && csv_is_numeric(&heading->as) && !line->quoted[i] &&
			csv_consists_of(csv_scanned_cell(line, i), CSV_DIGITS "-") &&
			csv_consists_of(csv_scanned_cell(line, i + 1), CSV_DIGITS "%"))
			return true;
	}
	return false;
}

/* Why a row's cells cannot be matched to the header, or NULL. */
static const char *
misshapen(const CsvFile *file, const CsvScanner *line)
{
	int width = file->header.line.ncells;

	if (line->fault != NULL)
		return line->fault;
	if (repeats_header(file, line))
		return "the row repeats the header";
	if (line->ncells < width && !line->terminated && file->nshort_rows == 1 && file->most_rows > 1)
		return psprintf("the file seems cut off: it ends after %d of the row's %d cells",
						line->ncells, width);
	if (line->ncells > width && file->nlong_rows < file->most_rows && may_split_number(file, line))
		return psprintf("the row has %d cells and the header %d; "
						"put a number that contains a comma in quotes",
						line->ncells, width);
	return NULL;
}

/* Report the first cell that holds something under no header. */
static void
check_unnamed_cells(const CsvFile *file, const CsvScanner *line)
{
	for (int i = 0; i < line->ncells; i++)
	{
		const char *cell = csv_scanned_cell(line, i);

		if (file->header.headings[i].column == CSV_UNNAMED && !csv_is_placeholder(cell))
		{
			csv_problem(file->problems, line->row, csv_column_letters(i),
						psprintf("%s stands under no header; head a column of notes with Notes, or "
								 "put a cell that contains the delimiter in quotes",
								 csv_show(cell)));
			return;
		}
	}
}

/* Whether a row holds something outside the columns of notes. */
static bool
has_content(const CsvFile *file, const CsvScanner *line)
{
	for (int i = 0; i < line->ncells; i++)
	{
		if (file->header.headings[i].column != CSV_IGNORED &&
			!csv_is_placeholder(csv_scanned_cell(line, i)))
			return true;
	}
	return false;
}

/* Whether a row says "int, string, float", as many studios' tools want under the header. */
static bool
names_types(const CsvFile *file, const CsvScanner *line)
{
	static const char *const types[] = {
		"string", "str",     "text",   "varchar", "key",    "int",     "integer", "int32",
		"int64",  "uint",    "long",   "bigint",  "number", "numeric", "float",   "double",
		"real",   "decimal", "bool",   "boolean", "enum",   "json",    "date",    "datetime",
		"amount", "chance",  "factor", "bundle",  NULL};
	int ntypes = 0;

	for (int i = 0; i < line->ncells; i++)
	{
		const char *cell = csv_scanned_cell(line, i);

		if (file->header.headings[i].column < 0 || csv_is_blank(cell))
			continue;
		if (!csv_is_one_of(csv_trim(cell), types))
			return false;
		ntypes++;
	}
	return ntypes > 1;
}

/* Warn of a row of types.  Returns true if it is to be skipped, which data never is. */
static bool
skips_types(const CsvFile *file, const CsvScanner *line)
{
	bool skip;
	int cell = 0;

	if (line->row != file->first_row || !names_types(file, line))
		return false;
	skip = count_values(file, line) < 0;
	while (file->header.headings[cell].column < 0 || csv_is_blank(csv_scanned_cell(line, cell)))
		cell++;
	csv_problem(file->warnings, line->row, file->header.headings[cell].as.name,
				psprintf("%s and the rest of its row look like names of types, %s",
						 csv_show(csv_scanned_cell(line, cell)),
						 skip ? "and were skipped" : "but were read as data"));
	return skip;
}

/* A row that adds up the others would pass for one with the key Total. */
static void
check_not_a_sum(const CsvFile *file, const CsvScanner *line)
{
	for (int i = 0; (i = csv_next_filled(line, i)) < line->ncells; i++)
	{
		const CsvColumn *column = &file->header.headings[i].as;
		const char *key = csv_scanned_cell(line, i);

		if (column->kind != CSV_KEY)
			continue;
		if (isupper((unsigned char) *key) && csv_names_a_sum(csv_trim(key)))
			csv_problem(file->problems, line->row, column->name,
						psprintf("%s looks like a row of sums; put a # before it, or an apostrophe "
								 "if it is a key",
								 csv_show(key)));
		return;
	}
}

/* Report cells that are merged across columns once, by the first of them. */
static bool
refuses_merge(const CsvFile *file, const CsvScanner *line)
{
	int first = 0;

	for (int i = 0; file->value_cell == 0 && i < line->ncells; i++)
	{
		if (!line->typed[i] || *csv_scanned_cell(line, i) != CSV_MERGED_LEFT)
			first = i;
		else if (file->header.headings[i].column != CSV_IGNORED)
		{
			csv_problem(file->problems, line->row, csv_column_letters(first),
						"the cell is merged across columns; unmerge it, or start a heading with #");
			return true;
		}
	}
	return false;
}

/* Where most rows are full, a short one may have lost a cell anywhere. */
static void
check_short_row(const CsvFile *file, const CsvScanner *line)
{
	int last = line->ncells - 1;
	const char *name;

	if (line->ncells >= file->header.width || file->nshort_rows * 2 > file->most_rows)
		return;
	while (last > 0 && csv_is_blank(csv_scanned_cell(line, last)))
		last--;
	name = file->header.headings[last].as.name;
	csv_problem(file->problems, line->row, name ? name : csv_column_letters(last),
				psprintf("%s may be in the wrong column, as the row has only %d of the header's %d "
						 "cells; add the empty ones",
						 csv_show(csv_scanned_cell(line, last)), line->ncells, file->header.width));
}

static void
read_cell(const CsvFile *file, int cell, CsvValue *value)
{
	const CsvColumn *column = &file->header.headings[cell].as;
	const CsvScanner *line = &file->line;
	const char *cause = read_scanned(file, line, cell, value);

	if (cause != NULL)
		csv_problem(file->problems, line->row, column->name, cause);
	else if (value->doubt != NULL)
		csv_problem(file->warnings, line->row, column->name, value->doubt);
}

/* Add the amount in an attribute's own column to the value of the column that holds them all. */
static void
read_term(const CsvFile *file, int cell, CsvValue *value)
{
	const char *name = file->header.headings[cell].as.name;
	CsvBundle *bundle = &value->bundle;
	CsvValue amount = {0};
	size_t size = (bundle->nterms + 1) * sizeof(CsvTerm);

	read_cell(file, cell, &amount);
	if (amount.state != CSV_FILLED || value->state == CSV_REFUSED)
		return;
	for (int i = 0; i < bundle->nterms; i++)
	{
		if (strcmp(bundle->terms[i].name, name) == 0)
			csv_problem(file->problems, file->line.row, name,
						psprintf("the row also gives it in column %s",
								 file->columns[file->header.headings[cell].column].name));
	}
	value->state = CSV_FILLED;
	bundle->terms = bundle->terms ? repalloc(bundle->terms, size) : palloc(size);
	bundle->terms[bundle->nterms++] = (CsvTerm){name, strtoll(amount.text, NULL, 10)};
}

static void
read_values(const CsvFile *file, CsvValue *values)
{
	const CsvHeading *headings = file->header.headings;

	for (int i = 0; i < file->ncolumns; i++)
		values[i].state = file->columns[i].required ? CSV_REFUSED : CSV_OMITTED;
	for (int column = 0; column < file->ncolumns; column++)
	{
		int cell = csv_cell_of_column(&file->header, column);

		if (cell >= 0)
			read_cell(file, cell, &values[column]);
	}
	for (int cell = 0; cell < file->header.width; cell++)
	{
		if (headings[cell].is_term)
			read_term(file, cell, &values[headings[cell].column]);
	}
}

/* Read all weights ahead, since each depends on the others of its group. */
static void
collect_weights(CsvFile *file, int cell)
{
	int group_cell = -1;

	for (int i = 0; i < file->header.width; i++)
	{
		if (file->header.headings[i].as.groups_weights)
			group_cell = i;
	}
	file->weights = palloc(file->most_rows * sizeof(CsvWeight));
	for (scan_body(file); scan_row(file);)
	{
		CsvValue weight = {0};
		CsvValue group = {0};

		read_scanned(file, &file->line, cell, &weight);
		if (group_cell >= 0)
			read_scanned(file, &file->line, group_cell, &group);
		if (weight.state == CSV_FILLED)
			file->weights[file->nweights++] = (CsvWeight){
				file->line.row, group.text ? group.text : "", weight.text, weight.has_unit};
	}
	csv_scale_weights(file->weights, file->nweights, &file->header.headings[cell].as,
					  file->problems);
}

static void
put_whole_weight(CsvFile *file, CsvValue *values)
{
	for (; file->nweights > 0 && file->weights->row < file->line.row; file->nweights--)
		file->weights++;
	for (int i = 0; file->nweights > 0 && i < file->ncolumns; i++)
	{
		if (file->columns[i].is_weight && values[i].state == CSV_FILLED)
			values[i].text = file->weights->text;
	}
}

/*
 * Start on a file of at most CSV_MAX_BYTES.  All text that comes of it is
 * UTF-8.  A sheet of one row may also be written as rows of name and value.
 */
CsvFile *
csv_open(const char *bytes, int size, const CsvColumn *columns, int ncolumns, bool one_row)
{
	CsvFile *file = palloc0(sizeof(CsvFile));
	const char *text;
	const char *cause = csv_decode(bytes, size, &text);
	const char *turned = NULL;

	file->problems = csv_new_problems();
	file->warnings = csv_new_problems();
	file->columns = columns;
	file->ncolumns = ncolumns;
	if (cause != NULL)
	{
		csv_problem(file->problems, 0, NULL, cause);
		return file;
	}
	if (one_row)
		turned = csv_turn_upright(text, columns, ncolumns, file->problems, &file->value_cell);
	file->warnings->places = file->problems->places;
	if (!csv_read_header(&file->header, turned ? turned : text, columns, ncolumns, file->problems))
		return file;

	file->style.delimiter = file->header.line.delimiter;
	scan_body(file);
	while (file->most_rows <= MAX_IMPORTED_ROWS && scan_row(file))
		observe_row_in_scratch(file);
	if (file->most_rows > MAX_IMPORTED_ROWS)
		return file;
	for (int i = 0; i < file->header.width; i++)
	{
		if (file->header.headings[i].as.has_fractions)
			collect_weights(file, i);
	}
	check_rows_above_header(file);
	scan_body(file);
	return file;
}

/* Move to the next row.  Returns false if there is none. */
bool
csv_more_rows(CsvFile *file)
{
	return file->most_rows > 0 && file->most_rows <= MAX_IMPORTED_ROWS && scan_row(file);
}

/* Read that row.  Returns false if it gives no values. */
bool
csv_read_row(CsvFile *file, CsvRow *row)
{
	const CsvScanner *line = &file->line;
	const char *cause = misshapen(file, line);

	if (cause != NULL)
		csv_problem(file->problems, line->row, NULL, cause);
	if (cause != NULL || !has_content(file, line) || skips_types(file, line) ||
		refuses_merge(file, line))
		return false;

	*row = (CsvRow){line->row, palloc0(file->ncolumns * sizeof(CsvValue))};
	read_values(file, row->values);
	put_whole_weight(file, row->values);
	check_not_a_sum(file, line);
	check_unnamed_cells(file, line);
	check_short_row(file, line);
	return true;
}
