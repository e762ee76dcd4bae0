/*
 * words.c
 *		Text that means something else than itself in a cell, and guarding it.
 *
 * Text that a spreadsheet would run, or that reading would alter, is written
 * after an apostrophe.  Quotes cannot do this job: a spreadsheet runs a quoted
 * formula too, and adds and drops quotes as it likes.  The reader removes the
 * apostrophe only where the writer would have put one, so 'Tis stays 'Tis.
 * No key starts with an apostrophe, so any key may be written after one.
 */
#include "csv/words.h"

#include "csv/key.h"
#include "csv/record.h"

bool
csv_is_formula_error(const char *text)
{
	static const char *const errors[] = {"#ref!",  "#n/a",   "#name?",  "#value!", "#div/0!",
										 "#num!",  "#null!", "#error!", "#spill!", "#bezug!",
										 "#wert!", "#zahl!", "#nv",     NULL};

	return csv_is_one_of(text, errors);
}

/* Whether a cell starts with # or //, and cannot be a formula's error in some language. */
bool
csv_starts_note(const char *cell)
{
	const char *text = csv_skip_spaces(cell);
	size_t length = csv_trimmed_length(text);

	if (*text != '#')
		return strncmp(text, "//", 2) == 0;
	return strcspn(text, " abcdefghijklmnopqrstuvwxyz") < length ||
		   (strpbrk(text, "!?/") == NULL && !csv_is_formula_error(text));
}

bool
csv_names_a_sum(const char *text)
{
	static const char *const words[] = {"total", "totals", "subtotal", "sub-total", "sum",
										"summe", "gesamt", "average",  NULL};

	return csv_is_one_of(pnstrdup(text, strlen(text) - (*text && text[strlen(text) - 1] == ':')),
						 words);
}

/* Whether a key is a word for "none".  Unlike a placeholder, it may be the key of a row. */
bool
csv_says_none(const char *key)
{
	static const char *const words[] = {"none", "no",    "null",  "nil",     "na",    "n.a.", "0",
										"off",  "false", "empty", "nothing", "keine", NULL};

	return csv_is_one_of(key, words);
}

/* Whether a cell has only what people write for "none": dashes, or n/a. */
bool
csv_is_placeholder(const char *cell)
{
	static const char *const dashes[] = {"-", "\xE2\x80\x93", "\xE2\x80\x94", NULL};
	const char *at = csv_skip_spaces(cell);

	if (pg_strncasecmp(at, "n/a", 3) == 0)
		return csv_is_blank(at + 3);
	while (csv_prefix(at, dashes) > 0)
		at += csv_prefix(at, dashes);
	return csv_is_blank(at);
}

bool
csv_needs_guard(const char *text)
{
	/* The last four are the full-width forms of the first four. */
	static const char *const formula_starts[] = {
		"=", "+", "-", "@", "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D", "\xEF\xBC\xA0", NULL};

	while (*text == CSV_GUARD)
		text++;
	return csv_is_placeholder(text) || *text == CSV_TYPED || csv_prefix(text, formula_starts) > 0 ||
		   csv_space(text) > 0 || text[csv_trimmed_length(text)] != '\0' ||
		   strchr(text, '\r') != NULL || csv_is_formula_error(text);
}

bool
csv_key_needs_guard(const char *key)
{
	return *key == CSV_GUARD || csv_needs_guard(key) || csv_key_looks_like_value(key) ||
		   csv_starts_note(key) || csv_names_a_sum(key);
}
