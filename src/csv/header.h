/*
 * header.h
 *		Finding a file's delimiter and header, and matching the header to columns.
 */
#ifndef GR_CSV_HEADER_H
#define GR_CSV_HEADER_H

#include "csv/cell.h"
#include "csv/problems.h"
#include "csv/record.h"

/* What a cell of the header can stand for, other than a column */
#define CSV_UNNAMED (-1)
#define CSV_IGNORED (-2)

/* The header is among this many rows that are not blank. */
#define CSV_HEADER_WINDOW 100

typedef struct CsvHeading
{
	int column;   /* its position in the sheet, or one of the above */
	bool is_term; /* its cells are the amounts of one key in that column */
	CsvColumn as; /* how its cells are read */
} CsvHeading;

typedef struct CsvHeader
{
	const char *text; /* the file, after any sep= line */
	CsvScanner line;  /* stopped at the header */
	int width;        /* up to its last cell that is not empty */
	CsvHeading headings[CSV_MAX_CELLS];
} CsvHeader;

extern bool csv_spells(const char *cell, const char *name);
extern int csv_named_column(const char *cell, const CsvColumn *columns, int ncolumns);
extern int csv_headed_column(const char *cell, const CsvColumn *columns, int ncolumns,
							 int64 *scale);
extern const char *csv_read_sep_line(const char **text);
extern char *csv_list_columns(const CsvColumn *columns, int ncolumns);
extern bool csv_read_header(CsvHeader *header, const char *text, const CsvColumn *columns,
							int ncolumns, CsvProblems *problems);
extern int csv_cell_of_column(const CsvHeader *header, int column);
extern char *csv_column_letters(int cell);

#endif
