/*
 * csv_properties.c
 *		A short, seeded search for files and texts that break the CSV reader's properties.
 */
#include "tap.h"

#include "../fuzz/csv_properties.h"

#define ATTEMPTS 3000

static const char *
random_piece(void)
{
	static const char *const pieces[] = {"'",    "'",    "\"", ",",        ";",
										 "\t",   "\n",   "\r", " ",        "=",
										 "+",    "-",    "@",  "%",        ".",
										 "0",    "500",  "E+", "a",        "name",
										 "#N/A", "\x1A", "é",  "\xC2\xA0", "\xEF\xBB\xBF",
										 "＝",   "１",   "x",  "X",        "×",
										 "/",    ":"};

	return pieces[random_between(0, lengthof(pieces) - 1)];
}

static char *
random_text(void)
{
	char *text = "";

	for (int64 n = random_between(0, 4); n > 0; n--)
		text = psprintf("%s%s", text, random_piece());
	return text;
}

static char *
damaged(const char *text)
{
	int length = (int) strlen(text);
	int start = (int) random_between(0, length);
	int end = (int) random_between(start, Min(start + 2, length));

	return psprintf("%.*s%s%s", start, text, random_piece(), text + end);
}

static void
test_damaged_files(void)
{
	const char *broken = NULL;
	int accepted = 0;

	for (int i = 0; i < ATTEMPTS && broken == NULL; i++)
	{
		const char *text = "key,name,max_level,factor,chance,cost,retired\n"
						   "a,\"Épée, \"\"big\"\"\",\"1,500\",1.125,20%,500 gold + 5 shard,yes\n"
						   "b,'=1+1,-3,x2,1/2,nothing,\n";
		WholeFile file;

		for (int64 n = random_between(1, 3); n > 0; n--)
			text = damaged(text);
		file = read_every_kind(text, (int) strlen(text));
		accepted += file.file->problems->count == 0;
		broken = broken_property(file);
	}
	is_text(broken, NULL,
			"a damaged file is refused cleanly, or read in a way that survives export");
	ok(accepted > ATTEMPTS / 20 && accepted < ATTEMPTS / 2, "the damage leads to both outcomes");
}

static void
test_any_text_survives_export(void)
{
	const char *broken = NULL;

	for (int i = 0; i < ATTEMPTS && broken == NULL; i++)
	{
		CsvTerm term = {.name = random_text(), .amount = random_between(1, PG_INT64_MAX)};
		CsvValue values[NKINDS] = {
			[0] = {.state = CSV_FILLED, .text = random_text()},
			[1] = {.state = CSV_FILLED, .text = random_text()},
			[5] = {.state = CSV_FILLED, .bundle = {.terms = &term, .nterms = 1}},
		};
		CsvRow row = {.values = values};
		WholeFile file = {.rows = &row, .nrows = 1};

		broken = broken_by_export(file);
	}
	is_text(broken, NULL, "any text, in a cell or as a name in a bundle, survives export");
}

int
main(void)
{
	test_damaged_files();
	test_any_text_survives_export();
	return done_testing();
}
