/*
 * decode.c
 *		From a file's bytes to text.
 *
 * A file is UTF-8, unless its byte order mark says UTF-16.  Nothing is guessed.
 */
#include "csv/decode.h"

#include "mb/pg_wchar.h"

/* What DOS programs end a file with */
#define END_OF_FILE_MARK '\x1A'

#define LITTLE_ENDIAN_MARK "\xFF\xFE"
#define BIG_ENDIAN_MARK "\xFE\xFF"

static bool
starts_with(const char *bytes, int size, const char *magic)
{
	return (size_t) size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool
is_utf16(const char *bytes, int size)
{
	return starts_with(bytes, size, LITTLE_ENDIAN_MARK) ||
		   starts_with(bytes, size, BIG_ENDIAN_MARK);
}

bool
csv_has_byte_order_mark(const char *bytes, int size)
{
	return starts_with(bytes, size, CSV_BOM) || is_utf16(bytes, size);
}

/* PostgreSQL has no conversion from UTF-16.  Whatever is damaged becomes invalid UTF-8. */
static void
append_utf16(StringInfo out, const unsigned char *bytes, int size)
{
	int high = bytes[0] == 0xFF;
	pg_wchar first = 0;

	for (int i = 0; i + 1 < size; i += 2)
	{
		pg_wchar unit = bytes[i + high] << 8 | bytes[i + !high];
		unsigned char utf8[MAX_MULTIBYTE_CHAR_LEN + 1] = {0};

		if (first == 0 && is_utf16_surrogate_first(unit) && i + 3 < size)
		{
			first = unit;
			continue;
		}
		if (first != 0)
			unit = is_utf16_surrogate_second(unit) ? surrogate_pair_to_codepoint(first, unit) : 0;
		first = 0;
		unicode_to_utf8(unit, utf8);
		appendBinaryStringInfo(out, (char *) utf8, unit == 0 ? 1 : (int) strlen((char *) utf8));
	}
	if (size % 2 != 0)
		appendStringInfoChar(out, '\0');
}

static int
line_at(const char *text, int offset)
{
	int line = 1;

	for (int i = 0; i < offset; i++)
		line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
	return line;
}

/* Make valid UTF-8 without a byte order mark.  Returns why that cannot be done, or NULL. */
const char *
csv_decode(const char *bytes, int size, const char **text)
{
	StringInfoData utf8;
	int valid;

	if (starts_with(bytes, size, "PK\x03\x04") || starts_with(bytes, size, "\xD0\xCF\x11\xE0"))
		return "the file is a workbook, not CSV; hand it to game_rules_sheets as .xlsx or .ods";

	initStringInfo(&utf8);
	if (is_utf16(bytes, size))
		append_utf16(&utf8, (const unsigned char *) bytes, size);
	else
		appendBinaryStringInfo(&utf8, bytes, size);

	valid = pg_encoding_verifymbstr(PG_UTF8, utf8.data, utf8.len);
	if (valid < utf8.len && is_utf16(bytes, size))
		return "the file is cut off or damaged: it is not valid UTF-16";
	if (valid < utf8.len)
		return psprintf("line %d is not UTF-8; hand the workbook itself to game_rules_sheets, save "
						"the sheet as CSV UTF-8, or name its encoding with --encoding or "
						"game_rules.csv_encoding",
						line_at(utf8.data, valid));

	if (utf8.len > 0 && utf8.data[utf8.len - 1] == END_OF_FILE_MARK)
		utf8.data[utf8.len - 1] = '\0';
	for (*text = utf8.data; strncmp(*text, CSV_BOM, strlen(CSV_BOM)) == 0;)
		*text += strlen(CSV_BOM);
	return NULL;
}
