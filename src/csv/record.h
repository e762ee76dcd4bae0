/*
 * record.h
 *		Splitting text into rows and cells.
 */
#ifndef GR_CSV_RECORD_H
#define GR_CSV_RECORD_H

#include "csv/text.h"

/* Cells past this many in a row must be empty. */
#define CSV_MAX_CELLS 256

/* Outside quotes, this starts a cell that has a type; see typed.c. */
#define CSV_TYPED '\x02'

/* A position in a file, and the row that was read last */
typedef struct CsvScanner
{
	const char *next;
	char delimiter;

	int row; /* as a spreadsheet numbers it */
	int ncells;
	bool blank;        /* no cell holds anything */
	bool terminated;   /* by a line break, not by the end of the file */
	const char *fault; /* why the cells cannot be trusted, or NULL */
	int starts[CSV_MAX_CELLS];
	bool quoted[CSV_MAX_CELLS];
	bool typed[CSV_MAX_CELLS];
	StringInfoData cells; /* each followed by a NUL */
} CsvScanner;

extern void csv_scan_begin(CsvScanner *scanner, const char *text, char delimiter);
extern bool csv_scan_row(CsvScanner *scanner);
extern const char *csv_scanned_cell(const CsvScanner *scanner, int cell);
extern int csv_next_filled(const CsvScanner *scanner, int cell);

#endif
