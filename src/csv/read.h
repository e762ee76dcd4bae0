/*
 * read.h
 *		Reading a file against a list of columns, a row at a time.
 */
#ifndef GR_CSV_READ_H
#define GR_CSV_READ_H

#include "csv/header.h"
#include "csv/weights.h"

/* The caller checks this one.  No sheet is longer as CSV than it is in a document. */
#define CSV_MAX_BYTES MAX_DOCUMENT_BYTES

typedef struct CsvRow
{
	int number;       /* as a spreadsheet shows it */
	CsvValue *values; /* in the order of the columns, not of the file */
} CsvRow;

typedef struct CsvFile
{
	CsvProblems *problems;
	CsvProblems *warnings;
	int most_rows; /* if more than MAX_IMPORTED_ROWS, counting stopped and none can be read */
	CsvHeader header;
	int value_cell; /* where the values stand in rows of name and value, or 0 for any other file */

	/* The rest is private to read.c. */
	const CsvColumn *columns;
	int ncolumns;
	CsvWeight *weights; /* if not all are whole: those of the rows that are yet to be read */
	int nweights;
	CsvStyle style;
	int nshort_rows; /* with fewer cells than the header */
	int nlong_rows;  /* with more */
	int first_row;   /* under the header */
	CsvScanner line;
} CsvFile;

extern CsvFile *csv_open(const char *bytes, int size, const CsvColumn *columns, int ncolumns,
						 bool one_row);
extern bool csv_more_rows(CsvFile *file);
extern bool csv_read_row(CsvFile *file, CsvRow *row);

#endif
