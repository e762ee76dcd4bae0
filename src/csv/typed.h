/*
 * typed.h
 *		Cells that come from a workbook with a type.
 */
#ifndef GR_CSV_TYPED_H
#define GR_CSV_TYPED_H

#include "csv/text.h"

extern const char *csv_typed_fault(const char *text, bool wants_text);
extern const char *csv_round_typed(const char *text, int64 scale);

#endif
