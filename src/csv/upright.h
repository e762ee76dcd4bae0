/*
 * upright.h
 *		A sheet of one row that is written as rows of name and value.
 */
#ifndef GR_CSV_UPRIGHT_H
#define GR_CSV_UPRIGHT_H

#include "csv/header.h"

extern const char *csv_turn_upright(const char *text, const CsvColumn *columns, int ncolumns,
									CsvProblems *problems, int *value_cell);

#endif
