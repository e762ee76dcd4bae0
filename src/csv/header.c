/*
 * header.c
 *		Finding a file's delimiter and header, and matching the header to columns.
 *
 * The column names are known beforehand, so nothing is guessed from the data:
 * the header is the row that, under some delimiter, names the most columns.
 */
#include "csv/header.h"

#include "csv/chance.h"
#include "csv/typed.h"

#define DELIMITERS ",;\t|"

#define MAX_HEADING_BYTES 200

static const char *
skip_word_breaks(const char *at)
{
	at = csv_skip_spaces(at);
	while (*at == '_' || *at == '-')
		at = csv_skip_spaces(at + 1);
	return at;
}

/* Whether a cell spells a name, apart from case and the breaks between words. */
bool
csv_spells(const char *cell, const char *name)
{
	for (;; cell++, name++)
	{
		cell = skip_word_breaks(cell);
		name = skip_word_breaks(name);
		if (pg_ascii_tolower(*cell) != pg_ascii_tolower(*name))
			return false;
		if (*cell == '\0')
			return true;
	}
}

/* The column that a cell names, or CSV_UNNAMED.  An exact match comes first. */
int
csv_named_column(const char *cell, const CsvColumn *columns, int ncolumns)
{
	int found = CSV_UNNAMED;

	CHECK_FOR_INTERRUPTS();
	for (int i = 0; i < ncolumns; i++)
	{
		if (strcmp(cell, columns[i].name) == 0)
			return i;
		if (found == CSV_UNNAMED && csv_spells(cell, columns[i].name))
			found = i;
	}
	return found;
}

/* The same for a cell of the header, where the name of a chance may end with a scale. */
int
csv_headed_column(const char *cell, const CsvColumn *columns, int ncolumns, int64 *scale)
{
	int column = csv_named_column(cell + (*cell == CSV_GUARD), columns, ncolumns);
	char name[MAX_HEADING_BYTES + 1];

	*scale = 0;
	if (column >= 0 || strlen(cell) > MAX_HEADING_BYTES)
		return column;
	for (const char *end = cell; *end != '\0' && (end = strpbrk(end + 1, " ([/%")) != NULL;)
	{
		strlcpy(name, cell, end - cell + 1);
		column = csv_named_column(name, columns, ncolumns);
		if (column >= 0 && (csv_takes_scale(&columns[column]) || columns[column].is_weight))
			*scale = csv_read_scale(end);
		if (*scale > 0)
			return column;
	}
	return CSV_UNNAMED;
}

static int
count_named_columns(const CsvScanner *line, const CsvColumn *columns, int ncolumns)
{
	bool *named = palloc0(ncolumns * sizeof(bool));
	int count = 0;

	for (int i = 0; i < line->ncells; i++)
	{
		int64 scale;
		int column = csv_headed_column(csv_scanned_cell(line, i), columns, ncolumns, &scale);

		if (column >= 0 && !named[column])
		{
			named[column] = true;
			count++;
		}
	}
	pfree(named);
	return count;
}

/* Move past Excel's "sep=;" line, which it shows as no row.  Returns the possible delimiters. */
const char *
csv_read_sep_line(const char **text)
{
	const char *at = *text + (**text == '"');
	const char *end;

	if (pg_strncasecmp(at, "sep=", 4) != 0 || at[4] == '\0' || IS_HIGHBIT_SET(at[4]) ||
		strchr("\"\r\n", at[4]) != NULL)
		return DELIMITERS;
	end = at + 5 + strspn(at + 5, "\" " DELIMITERS);
	if (*end != '\r' && *end != '\n')
		return DELIMITERS;
	*text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1);
	return pnstrdup(at + 4, 1);
}

/* Stop header->line at the first of the rows that name the most columns, if any names one. */
static bool
find_header(CsvHeader *header, const CsvColumn *columns, int ncolumns)
{
	CsvScanner *line = &header->line;
	int best_count = 0;
	int best_row = 0;
	char best_delimiter = ',';

	for (const char *delimiter = csv_read_sep_line(&header->text); *delimiter != '\0'; delimiter++)
	{
		csv_scan_begin(line, header->text, *delimiter);
		for (int i = 0; i < CSV_HEADER_WINDOW && best_count < ncolumns && csv_scan_row(line); i++)
		{
			int count = count_named_columns(line, columns, ncolumns);

			if (count > best_count)
			{
				best_count = count;
				best_row = line->row;
				best_delimiter = *delimiter;
			}
		}
		pfree(line->cells.data);
	}

	csv_scan_begin(line, header->text, best_delimiter);
	while (line->row < best_row)
		csv_scan_row(line);
	return best_count > 0;
}

char *
csv_list_columns(const CsvColumn *columns, int ncolumns)
{
	StringInfoData list;

	initStringInfo(&list);
	for (int i = 0; i < ncolumns; i++)
		appendStringInfo(&list, "%s%s", i > 0 ? ", " : "", columns[i].name);
	for (int i = 0; i < ncolumns; i++)
	{
		if (columns[i].spreads)
			appendStringInfoString(&list, ", or a key of the sheet attributes");
	}
	return list.data;
}

/* Make a heading that of the key which a cell spells, if there is exactly one. */
static void
match_term(CsvHeading *heading, const char *cell, const CsvColumn *columns, int column)
{
	const CsvKeys *keys = &columns[column].keys;
	int found = csv_find_key(keys, cell);
	bool exact = found >= 0;

	CHECK_FOR_INTERRUPTS();
	for (int i = 0; !exact && i < keys->count; i++)
	{
		if (!csv_spells(cell, keys->keys[i]))
			continue;
		if (found >= 0)
			return;
		found = i;
	}
	if (found >= 0)
		*heading =
			(CsvHeading){.column = column,
						 .is_term = true,
						 .as = {.name = keys->keys[found], .kind = CSV_WHOLE, .max = PG_INT64_MAX}};
}

/* What a text heads: a column, a key in one, or with a negative column nothing. */
static CsvHeading
match_heading(const char *text, const CsvColumn *columns, int ncolumns)
{
	int64 scale;
	CsvHeading heading = {.column = csv_headed_column(text, columns, ncolumns, &scale)};

	if (heading.column >= 0)
		heading.as = columns[heading.column];
	heading.as.scale = heading.as.is_weight ? 0 : scale;
	for (int i = 0; heading.column < 0 && i < ncolumns; i++)
	{
		if (columns[i].spreads)
			match_term(&heading, text + (*text == CSV_GUARD), columns, i);
	}
	return heading;
}

static bool
heads_notes(const char *text)
{
	static const char *const words[] = {"note",   "notes",   "comment", "comments",
										"remark", "remarks", NULL};

	return csv_starts_note(text) || csv_is_one_of(text, words);
}

/* Move past the next word of three letters or more.  Returns it without a plural's s, or NULL. */
static char *
next_word(const char **at)
{
	static const char letters[] = "abcdefghijklmnopqrstuvwxyz";

	while (*(*at += strcspn(*at, letters)) != '\0')
	{
		const char *word = *at;

		*at += strspn(word, letters);
		if (*at - word >= 3)
			return pnstrdup(word, *at - word - ((*at)[-1] == 's'));
	}
	return NULL;
}

/* Whether a text has a word of a column's name, or four letters or more that start one. */
static bool
mentions(const char *text, const char *name)
{
	const char *word;
	const char *part;

	text = csv_lower(pnstrdup(text, MAX_HEADING_BYTES));
	while ((word = next_word(&text)) != NULL)
	{
		for (const char *rest = name; (part = next_word(&rest)) != NULL;)
		{
			if (strncmp(word, part, Max(strlen(word), 4)) == 0)
				return true;
		}
	}
	return false;
}

static bool
has_heading(const CsvHeader *header, const char *name)
{
	for (int i = 0; i < header->width; i++)
	{
		if (header->headings[i].as.name == name)
			return true;
	}
	return false;
}

/* "# uses" may mean the number of uses.  Beside a column "max_uses" it can only be a note. */
static const char *
check_note(const CsvHeader *header, int cell, const CsvColumn *columns, int ncolumns)
{
	const char *text = csv_trim(csv_scanned_cell(&header->line, cell));
	const char *meant = NULL;
	const char *rest;
	const char *name;

	if (*text != '#')
		return NULL;
	rest = csv_skip_spaces(text + 1);
	if (pg_strncasecmp(rest, "of ", 3) == 0)
		rest += 3;
	name = match_heading(rest, columns, ncolumns).as.name;
	if (name != NULL && !has_heading(header, name))
		meant = name;
	for (int i = 0; name == NULL && i < ncolumns; i++)
	{
		if (!has_heading(header, columns[i].name) && mentions(rest, columns[i].name))
			meant = meant ? psprintf("%s or %s", meant, columns[i].name) : columns[i].name;
	}
	if (meant == NULL)
		return NULL;
	return psprintf("%s is ambiguous, as # starts a note; write %s for that column, or start a "
					"note with //",
					csv_show(text), meant);
}

/* Decide what one cell of the header stands for.  Returns what is wrong with it, or NULL. */
static const char *
match_cell(CsvHeader *header, int cell, const CsvColumn *columns, int ncolumns)
{
	const char *text = csv_trim(csv_scanned_cell(&header->line, cell));
	CsvHeading heading = match_heading(text, columns, ncolumns);

	if (*text == '\0')
		return NULL;
	header->width = cell + 1;
	header->headings[cell].column = CSV_IGNORED;
	if (header->line.typed[cell] && csv_typed_fault(text, true) != NULL)
		return csv_typed_fault(text, true);
	if (heading.column < 0 && heads_notes(text))
		return NULL;
	if (heading.column < 0)
		return psprintf("%s is not one of the columns %s; start the header of a note with #",
						csv_show(text), csv_list_columns(columns, ncolumns));

	/* Two headings of one column or key share the very pointer to its name. */
	for (int i = 0; i < cell; i++)
	{
		if (header->headings[i].as.name == heading.as.name)
			return psprintf("%s repeats the header of column %s", csv_show(text),
							csv_column_letters(i));
	}
	header->headings[cell] = heading;
	return NULL;
}

/* Find and check the header.  Returns false if the file has none. */
bool
csv_read_header(CsvHeader *header, const char *text, const CsvColumn *columns, int ncolumns,
				CsvProblems *problems)
{
	const CsvScanner *line = &header->line;

	*header = (CsvHeader){.text = text};
	if (!find_header(header, columns, ncolumns))
	{
		csv_problem(problems, 0, NULL,
					csv_is_blank(header->text)
						? "the file is empty; to remove every row, keep the header"
						: psprintf("the file has no header: no row names the columns %s",
								   csv_list_columns(columns, ncolumns)));
		return false;
	}
	if (line->fault != NULL)
		csv_problem(problems, line->row, NULL, line->fault);

	for (int i = 0; i < CSV_MAX_CELLS; i++)
		header->headings[i].column = CSV_UNNAMED;
	for (int i = 0; i < line->ncells; i++)
	{
		const char *cause = match_cell(header, i, columns, ncolumns);

		if (cause != NULL)
			csv_problem(problems, line->row, csv_column_letters(i), cause);
	}
	for (int i = 0; i < header->width; i++)
	{
		const char *cause = check_note(header, i, columns, ncolumns);

		if (cause != NULL)
			csv_problem(problems, line->row, csv_column_letters(i), cause);
	}
	for (int i = 0; i < ncolumns; i++)
	{
		if (columns[i].required && csv_cell_of_column(header, i) < 0)
			csv_problem(problems, line->row, columns[i].name, "the header lacks this column");
	}
	return true;
}

/* Where in a row a column stands, or -1 if the file omits it. */
int
csv_cell_of_column(const CsvHeader *header, int column)
{
	for (int i = 0; i < header->line.ncells; i++)
	{
		if (header->headings[i].column == column && !header->headings[i].is_term)
			return i;
	}
	return -1;
}

/* A spreadsheet's name for a position in a row: A to Z, then AA. */
char *
csv_column_letters(int cell)
{
	if (cell < 26)
		return psprintf("%c", 'A' + cell);
	return psprintf("%c%c", 'A' + cell / 26 - 1, 'A' + cell % 26);
}
