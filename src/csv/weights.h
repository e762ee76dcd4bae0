/*
 * weights.h
 *		Weights such as 12.5 or 70%, which the rules hold as whole numbers.
 */
#ifndef GR_CSV_WEIGHTS_H
#define GR_CSV_WEIGHTS_H

#include "csv/cell.h"
#include "csv/problems.h"

typedef struct CsvWeight
{
	int row;
	const char *group; /* the key of those that it is compared with */
	const char *text;  /* in its plain form; afterwards, a whole number */
	bool percent;      /* it is a number of percent */
} CsvWeight;

extern void csv_scale_weights(CsvWeight *weights, int count, const CsvColumn *column,
							  CsvProblems *problems);

#endif
