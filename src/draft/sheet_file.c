/*
 * sheet_file.c
 *		Opening a file for a sheet: its limits, and the encoding that the session names.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "catalog/namespace.h"
#include "commands/extension.h"
#include "mb/pg_wchar.h"
#include "utils/guc.h"

#include "csv/decode.h"
#include "draft/sheet.h"
#include "pg/refusal.h"

static char *csv_encoding;

/* PostgreSQL's number for an encoding, or -1.  It calls a code page such as CP932 WIN932. */
static int
encoding_named(const char *name)
{
	if (*name == '\0')
		return PG_UTF8;
	return pg_char_to_encoding(pg_strncasecmp(name, "cp", 2) == 0 ? psprintf("win%s", name + 2)
																  : name);
}

static bool
check_csv_encoding(char **value, void **extra, GucSource source)
{
	if (encoding_named(*value) >= 0)
		return true;
	GUC_check_errhint("Use a name that PostgreSQL knows, such as Windows-1250, CP932 or GBK.");
	return false;
}

void
define_csv_encoding(void)
{
	DefineCustomStringVariable("game_rules.csv_encoding",
							   "The encoding of CSV files that have no byte order mark.",
							   "If empty, it is UTF-8.", &csv_encoding, "", PGC_USERSET, 0,
							   check_csv_encoding, NULL, NULL);
}

static void
report_too_large(const Sheet *sheet, const char *excess)
{
	refuse(REASON_limit_exceeded,
		   "the file for sheet \"%s{sheet}\" has %s" HINT
		   "A sheet may have %d{max_bytes} bytes and %d{max_rows} rows. Check that this is the "
		   "right file.",
		   sheet->name, excess, CSV_MAX_BYTES, MAX_IMPORTED_ROWS);
}

/* Returns the file in UTF-8, and its new size. */
static const char *
convert(const Sheet *sheet, const char *bytes, int *size, int encoding)
{
	Oid conversion = FindDefaultConversionProc(encoding, PG_UTF8);
	int room = *size * MAX_CONVERSION_GROWTH + 1;
	char *text = palloc(room);

	if (!OidIsValid(conversion) ||
		pg_do_encoding_conversion_buf(conversion, encoding, PG_UTF8,
									  (unsigned char *) unconstify(char *, bytes), *size,
									  (unsigned char *) text, room, true) < *size)
		refuse(REASON_invalid_sheet,
			   "sheet \"%s{sheet}\" has %d{problems} problem: the file is not %s" DETAIL
			   "the file is not %s" HINT
			   "Correct game_rules.csv_encoding, or save the file as UTF-8.",
			   sheet->name, 1, csv_encoding, csv_encoding);
	*size = (int) strlen(text);
	return text;
}

/* Start on a bytea, or raise RG013.  Its size is checked before it is fetched or decompressed. */
CsvFile *
sheet_open_file(const Sheet *sheet, Datum content)
{
	int size = (int) (toast_raw_datum_size(content) - VARHDRSZ);

	/* The shipped sheets are UTF-8, whatever the setting says. */
	int encoding = creating_extension ? PG_UTF8 : encoding_named(csv_encoding);
	const char *bytes;
	CsvFile *file;

	if (size > CSV_MAX_BYTES)
		report_too_large(sheet, psprintf("%d bytes, more than %d", size, CSV_MAX_BYTES));
	bytes = VARDATA(DatumGetByteaP(content));
	if (encoding != PG_UTF8 && !csv_has_byte_order_mark(bytes, size))
		bytes = convert(sheet, bytes, &size, encoding);

	file = csv_open(bytes, size, sheet->csv_columns, sheet->ncolumns, sheet->one_row);
	if (file->most_rows > MAX_IMPORTED_ROWS)
		report_too_large(sheet, psprintf("more than %d rows", MAX_IMPORTED_ROWS));
	return file;
}
