/*
 * text.c
 *		Small operations on text in UTF-8.  Nothing here depends on the locale.
 */
#include "csv/text.h"

/* How many bytes of a cell a message repeats */
#define SHOWN_BYTES 60

/* The length of the first of the NULL-terminated prefixes that text starts with, or 0. */
int
csv_prefix(const char *text, const char *const *prefixes)
{
	for (; *prefixes != NULL; prefixes++)
	{
		if (**prefixes == *text && strncmp(text, *prefixes, strlen(*prefixes)) == 0)
			return (int) strlen(*prefixes);
	}
	return 0;
}

/* Whether text is one of the NULL-terminated lower-case words, in either ASCII case. */
bool
csv_is_one_of(const char *text, const char *const *words)
{
	while (*words != NULL && pg_strcasecmp(text, *words) != 0)
		words++;
	return *words != NULL;
}

/* Put ASCII letters in lower case, in place. */
char *
csv_lower(char *text)
{
	for (char *at = text; *at != '\0'; at++)
		*at = (char) pg_ascii_tolower(*at);
	return text;
}

/* The length of the white space character that text starts with, or 0. */
int
csv_space(const char *text)
{
	/* No-break, figure, thin, zero-width, narrow no-break and ideographic spaces */
	static const char *const wide[] = {
		"\xC2\xA0",     "\xE2\x80\x87", "\xE2\x80\x89", "\xE2\x80\x8B",
		"\xE2\x80\xAF", "\xE3\x80\x80", CSV_BOM,        NULL};

	if (IS_HIGHBIT_SET(*text))
		return csv_prefix(text, wide);
	return *text == ' ' || (*text >= '\t' && *text <= '\r');
}

const char *
csv_skip_spaces(const char *text)
{
	while (csv_space(text) > 0)
		text += csv_space(text);
	return text;
}

/* The length of text without the white space at its end. */
int
csv_trimmed_length(const char *text)
{
	const char *end = text;

	for (const char *at = csv_skip_spaces(text); *at != '\0'; at = csv_skip_spaces(end))
		end = at + 1;
	return (int) (end - text);
}

/* A copy of text without the white space around it. */
char *
csv_trim(const char *text)
{
	text = csv_skip_spaces(text);
	return pnstrdup(text, csv_trimmed_length(text));
}

/* Text as a message repeats it: in quotes, short, and on one line. */
char *
csv_show(const char *text)
{
	int length = (int) strnlen(text, SHOWN_BYTES);
	char *shown;

	while (length > 0 && (text[length] & 0xC0) == 0x80)
		length--; /* back to the start of a character */
	shown = psprintf("\"%.*s%s\"", length, text, text[length] != '\0' ? "..." : "");
	for (char *at = shown; *at != '\0'; at++)
	{
		if ((unsigned char) *at < ' ')
			*at = ' ';
	}
	return shown;
}

/*
 * Append the text between a quote and its partner, where "" stands for ".
 * Returns what follows, or NULL if the quote is never closed.
 */
const char *
csv_read_quoted(const char *quote, StringInfo out)
{
	for (const char *at = quote + 1; *at != '\0'; at++)
	{
		if (*at == '"' && *++at != '"')
			return at;
		appendStringInfoCharMacro(out, *at);
	}
	return NULL;
}

void
csv_write_quoted(StringInfo out, const char *text)
{
	appendStringInfoChar(out, '"');
	for (; *text != '\0'; text++)
	{
		if (*text == '"')
			appendStringInfoChar(out, '"');
		appendStringInfoChar(out, *text);
	}
	appendStringInfoChar(out, '"');
}
