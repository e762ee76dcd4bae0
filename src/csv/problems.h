/*
 * problems.h
 *		A list of what is wrong with a file, or of what is doubtful in it.
 */
#ifndef GR_CSV_PROBLEMS_H
#define GR_CSV_PROBLEMS_H

#include "csv/text.h"
#include "rules/quotas.h"

typedef struct CsvProblem
{
	int row;   /* 0 for the whole file */
	int start; /* of its text */
} CsvProblem;

/* The row of a column's value, in a file that has its columns one under another */
typedef struct CsvPlace
{
	const char *column;
	int row;
} CsvPlace;

/* Problems past MAX_LISTED_PROBLEMS are only counted. */
typedef struct CsvProblems
{
	int count;
	int nlisted;
	CsvProblem listed[MAX_LISTED_PROBLEMS]; /* the first, in order of row */
	StringInfoData texts;                   /* here they outlast the memory of their row */
	const CsvPlace *places;                 /* up to one without a column; or NULL */
} CsvProblems;

extern CsvProblems *csv_new_problems(void);
extern void csv_problem(CsvProblems *problems, int row, const char *column, const char *cause);

static inline const char *
csv_listed_problem(const CsvProblems *problems, int index)
{
	return problems->texts.data + problems->listed[index].start;
}

#endif
