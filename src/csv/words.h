/*
 * words.h
 *		Text that means something else than itself in a cell, and guarding it.
 */
#ifndef GR_CSV_WORDS_H
#define GR_CSV_WORDS_H

#include "csv/text.h"

/* What keeps a cell text in a spreadsheet */
#define CSV_GUARD '\''

extern bool csv_is_formula_error(const char *text);
extern bool csv_starts_note(const char *cell);
extern bool csv_names_a_sum(const char *text);
extern bool csv_is_placeholder(const char *cell);
extern bool csv_says_none(const char *key);
extern bool csv_needs_guard(const char *text);
extern bool csv_key_needs_guard(const char *key);

#endif
