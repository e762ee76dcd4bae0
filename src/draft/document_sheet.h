/*
 * document_sheet.h
 *		Going through a sheet of a rules document, and putting a tidy one together.
 */
#ifndef GR_DOCUMENT_SHEET_H
#define GR_DOCUMENT_SHEET_H

#include "draft/document_row.h"

/* A row, and the cells that it is sorted by */
typedef struct SortedRow
{
	JsonbValue object;
	int place; /* from 1 */
	int ncells;
	JsonbValue cells[FLEXIBLE_ARRAY_MEMBER];
} SortedRow;

/* A sheet that is being made.  Its maker starts in "kept", which is freed with the sheet. */
typedef struct TidySheet
{
	const Shape *shape;
	List *rows;
	MemoryContext kept;
	MemoryContext scratch;
} TidySheet;

/* This resets the scratch context, and makes it the current one. */
extern void add_row(TidySheet *sheet, JsonbValue *cells);

/* The document whose sheets a function fills, one for each shape. */
typedef void (*SheetMaker)(TidySheet *sheet, void *argument);
extern Jsonb *make_document(const List *shapes, SheetMaker make, void *argument);

extern JsonbContainer *rows_in(Jsonb *document, const Shape *shape);
extern int count_rows_in(const JsonbContainer *rows);
extern JsonbContainer *row_in(JsonbContainer *rows, int index);
extern List *rows_by_key(const Shape *shape, JsonbContainer *rows);
extern int compare_sorted_rows(const SortedRow *a, const SortedRow *b);

#endif
