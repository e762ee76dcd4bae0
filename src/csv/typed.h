/*
 * typed.h
 *		Cells that come from a workbook with a type.
 */
#ifndef GR_CSV_TYPED_H
#define GR_CSV_TYPED_H

#include "csv/text.h"

#define CSV_FORMULA_ERROR "is the error of a spreadsheet formula; mend it, or type a value"

/* A cell that is merged into the one on its left, and one that is merged into the one above */
#define CSV_MERGED_LEFT '<'
#define CSV_MERGED_UP '^'

extern const char *csv_typed_fault(const char *text, bool wants_text);
extern const char *csv_round_typed(const char *text, int64 scale);

#endif
