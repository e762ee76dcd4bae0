/*
 * problems.c
 *		A list of what is wrong with a file, or of what is doubtful in it.
 *
 * Several passes over the rows add to the list, and it stays in order of row.
 */
#include "csv/problems.h"

CsvProblems *
csv_new_problems(void)
{
	CsvProblems *problems = palloc0(sizeof(CsvProblems));

	initStringInfo(&problems->texts);
	return problems;
}

/* Record a problem.  Row 0 stands for the whole file, and a NULL column for the whole row. */
void
csv_problem(CsvProblems *problems, int row, const char *column, const char *cause)
{
	CsvProblem *listed = problems->listed;
	int at = problems->nlisted;

	for (const CsvPlace *place = problems->places; place && place->column && column; place++)
	{
		if (strcmp(place->column, column) == 0)
			row = place->row;
	}
	problems->count++;
	while (at > 0 && listed[at - 1].row > row)
		at--;
	if (at == MAX_LISTED_PROBLEMS)
		return;
	problems->nlisted = Min(problems->nlisted + 1, MAX_LISTED_PROBLEMS);
	memmove(listed + at + 1, listed + at, (problems->nlisted - 1 - at) * sizeof(CsvProblem));

	listed[at] = (CsvProblem){row, problems->texts.len};
	if (row > 0)
		appendStringInfo(&problems->texts, "row %d%s%s: ", row, column ? ", column " : "",
						 column ? column : "");
	else if (column != NULL)
		appendStringInfo(&problems->texts, "column %s: ", column);
	appendBinaryStringInfo(&problems->texts, cause, (int) strlen(cause) + 1);
}
