/*
 * sheet_read.c
 *		From a file to rows that a draft table will accept.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "mb/pg_wchar.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "csv/read.h"
#include "draft/sheet.h"
#include "pg/encoding.h"
#include "pg/refusal.h"

/* What it takes to turn rows of cells into tuples */
typedef struct Builder
{
	const Sheet *sheet;
	CsvProblems *problems;
	EState *estate;
	ExprState **defaults; /* for each column, or NULL */
	TupleTableSlot *slot;
	SheetChecker *checker;
	MemoryContext row_memory;
	MemoryContext result_memory;
	Datum *tuples;
	int ntuples;
} Builder;

/* A problem may quote a cell, and an error has to be in the database's encoding. */
static const char *
problem_text(const CsvProblems *problems, int index)
{
	bool whole;
	const char *text = from_utf8_prefix(csv_listed_problem(problems, index), &whole);

	if (whole)
		return text;
	return psprintf("%s... (the next character is one that the database's encoding, %s, lacks)",
					text, GetDatabaseEncodingName());
}

static char *
list_problems(const CsvProblems *problems)
{
	StringInfoData list;

	initStringInfo(&list);
	for (int i = 0; i < problems->nlisted; i++)
		appendStringInfo(&list, "%s%s", i > 0 ? "\n" : "", problem_text(problems, i));
	if (problems->count > problems->nlisted)
		appendStringInfo(&list, "\nand %d more", problems->count - problems->nlisted);
	return list.data;
}

/* The message carries the first problem, for clients that show nothing else. */
static void
report_problems(const Sheet *sheet, const CsvProblems *problems)
{
	refuse(REASON_invalid_sheet,
		   "sheet \"%s{sheet}\" has %d{problems} %s: %s" DETAIL "%s" HINT
		   "Correct the file and import it again. The draft has not changed. "
		   "Validation of the rules as a whole follows once the file is mended.",
		   sheet->name, problems->count, problems->count == 1 ? "problem" : "problems, the first",
		   problem_text(problems, 0), list_problems(problems));
}

static void
report_warnings(const Sheet *sheet, const CsvProblems *warnings)
{
	if (warnings->count == 1)
		ereport(WARNING, errmsg("sheet \"%s\", %s", sheet->name, problem_text(warnings, 0)));
	else if (warnings->count > 1)
		ereport(WARNING,
				errmsg("sheet \"%s\" has %d warnings, the first: %s", sheet->name, warnings->count,
					   problem_text(warnings, 0)),
				errdetail_internal("%s", list_problems(warnings)));
}

/* Finish the cells that only the server can read: choices, and lengths of time. */
static void
settle_cells(const Builder *builder, const CsvRow *row)
{
	for (int i = 0; i < builder->sheet->ncolumns; i++)
	{
		const CsvColumn *column = &builder->sheet->csv_columns[i];
		const List *choices = builder->sheet->columns[i].choices;
		CsvValue *value = &row->values[i];
		const char *cause = NULL;

		if (value->state != CSV_FILLED)
			continue;
		if (choices != NIL)
			cause = sheet_choose(choices, value);
		else if (column->is_length && value->has_unit)
			cause = sheet_read_length(column, value);
		if (cause != NULL)
		{
			value->state = CSV_REFUSED;
			csv_problem(builder->problems, row->number, column->name, cause);
		}
	}
}

/* Put one cell's value, or the column's default, in the slot.  Returns false if it is refused. */
static bool
fill_column(const Builder *builder, const CsvRow *row, int position)
{
	const SheetColumn *column = &builder->sheet->columns[position];
	const CsvValue *value = &row->values[position];
	Datum *datum = &builder->slot->tts_values[column->attnum - 1];
	bool *is_null = &builder->slot->tts_isnull[column->attnum - 1];

	if (value->state == CSV_REFUSED)
		return false;
	if (value->state == CSV_FILLED)
	{
		const char *cause = sheet_make_datum(builder->sheet, column, value, datum);

		*is_null = cause != NULL;
		if (cause != NULL)
			csv_problem(builder->problems, row->number, builder->sheet->csv_columns[position].name,
						cause);
		return !*is_null;
	}
	if (builder->defaults[position] != NULL && (value->state == CSV_OMITTED || column->not_null))
		*datum = ExecEvalExpr(builder->defaults[position], GetPerTupleExprContext(builder->estate),
							  is_null);
	return true;
}

/* Put a row in the slot.  Returns the positions of its refused cells, which are left null. */
static Bitmapset *
fill_slot(const Builder *builder, const CsvRow *row)
{
	Bitmapset *refused = NULL;

	ExecStoreAllNullTuple(builder->slot);
	for (int i = 0; i < builder->sheet->ncolumns; i++)
	{
		if (!fill_column(builder, row, i))
			refused = bms_add_member(refused, i);
	}
	return refused;
}

/* Until end_rows(), the current memory context is one that next_row() resets. */
static Builder
begin_rows(const Sheet *sheet, CsvProblems *problems, int most_rows)
{
	Builder builder = {
		.sheet = sheet,
		.problems = problems,
		.estate = CreateExecutorState(),
		.defaults = palloc(sheet->ncolumns * sizeof(ExprState *)),
		.slot = MakeSingleTupleTableSlot(RelationGetDescr(sheet->table), &TTSOpsVirtual),
		.tuples = palloc(most_rows * sizeof(Datum)),
		.row_memory =
			AllocSetContextCreate(CurrentMemoryContext, "sheet row", ALLOCSET_DEFAULT_SIZES),
	};

	builder.checker = sheet_check_begin(sheet, builder.estate, problems);
	for (int i = 0; i < sheet->ncolumns; i++)
		builder.defaults[i] = ExecPrepareExpr(sheet->columns[i].default_value, builder.estate);
	builder.result_memory = MemoryContextSwitchTo(builder.row_memory);
	return builder;
}

static void
next_row(Builder *builder)
{
	CHECK_FOR_INTERRUPTS();
	ResetPerTupleExprContext(builder->estate);
	MemoryContextReset(builder->row_memory);
}

/* Check a row, and keep its tuple unless the file is lost anyway. */
static void
add_row(Builder *builder, const CsvRow *row)
{
	settle_cells(builder, row);
	sheet_check_row(builder->checker, row->number, builder->slot, fill_slot(builder, row));
	if (builder->problems->count > 0)
		return;
	MemoryContextSwitchTo(builder->result_memory);
	builder->tuples[builder->ntuples++] = ExecFetchSlotHeapTupleDatum(builder->slot);
	MemoryContextSwitchTo(builder->row_memory);
}

static ArrayType *
end_rows(Builder *builder)
{
	sheet_check_end(builder->checker);
	MemoryContextSwitchTo(builder->result_memory);
	ExecDropSingleTupleTableSlot(builder->slot);
	FreeExecutorState(builder->estate);
	MemoryContextDelete(builder->row_memory);

	if (builder->problems->count > 0)
		report_problems(builder->sheet, builder->problems);
	return construct_array(builder->tuples, builder->ntuples,
						   builder->sheet->table->rd_rel->reltype, -1, false, TYPALIGN_DOUBLE);
}

/* Read a bytea into an array of the table's row type, or raise RG012 or RG013. */
ArrayType *
sheet_read(const Sheet *sheet, Datum content)
{
	CsvFile *file = sheet_open_file(sheet, content);
	Builder builder;
	CsvRow row;

	for (builder = begin_rows(sheet, file->problems, file->most_rows); csv_more_rows(file);
		 next_row(&builder))
	{
		if (csv_read_row(file, &row))
			add_row(&builder, &row);
	}
	report_warnings(sheet, file->warnings);
	return end_rows(&builder);
}

/* The same for the sheet's array in a rules document. */
ArrayType *
sheet_read_json(const Sheet *sheet, Jsonb *rows)
{
	bool is_array = JB_ROOT_IS_ARRAY(rows) && !JB_ROOT_IS_SCALAR(rows);
	int count = is_array ? (int) JB_ROOT_COUNT(rows) : 0;
	Builder builder = begin_rows(sheet, csv_new_problems(), count);
	CsvRow row;

	if (!is_array)
		csv_problem(builder.problems, 0, NULL, "is not an array of rows");
	for (int i = 0; i < count; i++, next_row(&builder))
	{
		if (sheet_json_row(sheet, rows, i, builder.problems, &row))
			add_row(&builder, &row);
	}
	return end_rows(&builder);
}
