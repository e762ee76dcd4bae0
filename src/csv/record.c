/*
 * record.c
 *		Splitting text into rows and cells.
 *
 * The syntax is that of RFC 4180, with any delimiter and any line break.
 * Spaces may surround a quoted cell, and a quote inside an unquoted cell is an
 * ordinary character.
 */
#include "csv/record.h"

void
csv_scan_begin(CsvScanner *scanner, const char *text, char delimiter)
{
	memset(scanner, 0, sizeof(*scanner));
	scanner->next = text;
	scanner->delimiter = delimiter;
	initStringInfo(&scanner->cells);
}

static bool
ends_cell(const CsvScanner *scanner, char c)
{
	return c == scanner->delimiter || c == '\n' || c == '\r' || c == '\0';
}

static const char *
skip_padding(const CsvScanner *scanner, const char *at)
{
	while (!ends_cell(scanner, *at) && csv_space(at) > 0)
		at += csv_space(at);
	return at;
}

/* Read up to the next delimiter or line break that is outside quotes. */
static void
scan_cell(CsvScanner *scanner)
{
	const char *at = skip_padding(scanner, scanner->next);
	int start = scanner->cells.len;
	bool quoted = *at == '"';
	bool typed = *at == CSV_TYPED && scanner->delimiter != CSV_TYPED;
	bool blank;

	at += typed;
	if (quoted)
	{
		const char *after = csv_read_quoted(at, &scanner->cells);

		at = after != NULL ? skip_padding(scanner, after) : at + strlen(at);
		if (after == NULL)
			scanner->fault = "a quote opens a cell and is never closed";
		else if (!ends_cell(scanner, *at))
			scanner->fault = "text follows a cell's closing quote; "
							 "inside quotes, write a quote twice";
	}
	for (; !ends_cell(scanner, *at); at++)
		appendStringInfoCharMacro(&scanner->cells, *at);
	scanner->next = at;

	blank = csv_is_blank(scanner->cells.data + start);
	scanner->blank &= blank;
	appendStringInfoChar(&scanner->cells, '\0');
	if (scanner->ncells < CSV_MAX_CELLS)
	{
		scanner->starts[scanner->ncells] = start;
		scanner->typed[scanner->ncells] = typed;
		scanner->quoted[scanner->ncells++] = quoted;
	}
	else if (!blank)
		scanner->fault = "the row has more than " CppAsString2(CSV_MAX_CELLS) " cells";
}

static void
scan_line_break(CsvScanner *scanner)
{
	/* The first is what CRLF becomes when Windows translates it a second time. */
	static const char *const line_breaks[] = {"\r\r\n", "\r\n", "\n", "\r", NULL};
	int length = csv_prefix(scanner->next, line_breaks);

	scanner->terminated = length > 0;
	scanner->next += length;
}

/* Move to the next row that is not blank.  Returns false at the end of the file. */
bool
csv_scan_row(CsvScanner *scanner)
{
	while (*scanner->next != '\0')
	{
		CHECK_FOR_INTERRUPTS();
		scanner->row++;
		scanner->ncells = 0;
		scanner->blank = true;
		scanner->fault = NULL;
		resetStringInfo(&scanner->cells);

		scan_cell(scanner);
		while (*scanner->next == scanner->delimiter)
		{
			scanner->next++;
			scan_cell(scanner);
		}
		scan_line_break(scanner);
		if (!scanner->blank || scanner->fault != NULL)
			return true;
	}
	return false;
}

/* A cell of the current row, valid until the next is read.  Those past its end are empty. */
const char *
csv_scanned_cell(const CsvScanner *scanner, int cell)
{
	return cell < scanner->ncells ? scanner->cells.data + scanner->starts[cell] : "";
}

/* The first cell from this one on that is not blank, or at least ncells if there is none. */
int
csv_next_filled(const CsvScanner *scanner, int cell)
{
	while (cell < scanner->ncells && csv_is_blank(csv_scanned_cell(scanner, cell)))
		cell++;
	return cell;
}
