/*
 * csv_files.c
 *		Whole files: encodings, layouts, and where problems are said to be.
 */
#include "tap.h"

#include "../fuzz/csv_properties.h"

/* The rows of a file as exported, without the header; or else its problems. */
static const char *
outcome(const char *bytes, int size)
{
	const CsvFile *file = read_every_kind(bytes, size);
	const char *problems = "";

	if (file->problems.count == 0)
		return strchr(write_every_kind(file), '\n') + 1;
	for (int i = 0; i < file->problems.nlisted; i++)
		problems = psprintf("%s%s\n", problems, file->problems.listed[i].text);
	return problems;
}

/* The file must be a literal, since it may contain NULs. */
#define reads_as(file, rows, name) is_text(outcome(file, sizeof(file) - 1), rows, name)
#define refused(file, start, name)                                                                 \
	is_text(pnstrdup(outcome(file, sizeof(file) - 1), strlen(start)), start, name)

static void
test_encodings(void)
{
	reads_as("\xEF\xBB\xBFkey\né\n", "é,,,,,,\n", "UTF-8 with a byte order mark");
	reads_as("\xFF\xFEk\0e\0y\0\n\0\xE9\0\x3D\xD8\x00\xDE", "é😀,,,,,,\n", "UTF-16LE");
	reads_as("\xFE\xFF\0k\0e\0y\0\n\0\xE9", "é,,,,,,\n", "UTF-16BE");
	reads_as("k\0e\0y\0\n\0\xE9\0", "é,,,,,,\n", "UTF-16LE without a mark");
	reads_as("\0k\0e\0y\0\n\0\xE9", "é,,,,,,\n", "UTF-16BE without a mark");
	reads_as("key\n\xE9\x92s \x80\n", "é’s €,,,,,,\n", "Windows-1252");
	reads_as("key\n\x84gro\xDF\x93\n", "„groß“,,,,,,\n", "Windows-1252 that is UTF-8 by chance");
	reads_as("key\r\na\r\n\x1A", "a,,,,,,\n", "a DOS end-of-file mark");

	refused("key\né\n\xE9\n", "line 3 is not UTF-8", "mixed encodings are refused");
	refused("key\n\x81\n", "line 2 is neither", "a byte that Windows-1252 lacks is refused");
	refused("key\n\xC7\xEE\xEB\xEE\xF2\xEE\n\xDF\xE4\xF0\xEE\n\xC8\xF1\xEA\xF0\xE0\n",
			"line 2 is neither", "Windows-1251 is refused, not garbled");
	refused("\xFF\xFEk\0e\0y", "the file is cut off", "half a UTF-16 unit is refused");
	refused("\xFF\xFEk\0\x3D\xD8k\0", "the file is cut off", "half a surrogate pair is refused");
	refused("PK\x03\x04\x14\0", "the file is an .xlsx", "a workbook is named as one");
	refused("\xD0\xCF\x11\xE0\xA1", "the file is an .xls ", "and so is an old one");
	refused("key,name\nabc,d\0efghijk\n", "the file is not text", "a NUL is refused");
}

static void
test_layouts(void)
{
	const char *rows = "a,,1500,,0.5,,\nb,,2,,1,,\n";

	reads_as("key,max_level,chance\r\na,1500,0.5\r\nb,2,1", rows, "CRLF, and none at the end");
	reads_as("key,max_level,chance\ra,1500,0.5\rb,2,1\r", rows, "CR alone");
	reads_as("key;max_level;chance\na;1.500;0,5\nb;2;1\n", rows, "semicolons");
	reads_as("key\tmax_level\tchance\na\t1,500\t50%\nb\t2\t100%\n", rows, "tabs");
	reads_as("sep=:\r\nkey:max_level:chance\na:1500:0.5\nb:2:1\n", rows, "a sep= line");
	reads_as(" CHANCE ,Max Level,Key\n0.5,1500,a\n1,2,b\n", rows, "headers in any case and order");
	reads_as("Key\nEdit key, chance; save\n\nkey,max_level,chance\na,1500,0.5\nb,2,1\n", rows,
			 "a title and a hint that mention columns");
	reads_as("Unique id,Whole,0 to 1\nkey,max_level,chance\na,1500,0.5\nb,2,1\n", rows,
			 "a hint above each column");
	reads_as(",,,,\n,key,max_level,chance,,\n\n,a,1500,0.5,,\n, ,,,\n,b,2,1,,\n", rows,
			 "blank rows and empty columns");
	reads_as("key,max_level,chance\na,1500,0.5,\nb,2,1,\n", rows, "a delimiter after every row");
	reads_as("\"key\", \"max_level\",chance,name\n\"a\" ,\"1500\",0.5,\"\"\nb,2,1\n", rows,
			 "needless quotes, and a row that stops early");
	reads_as("key,# why,max_level,chance\na,test,1500,0.5\n,only a note,,\nb,,2,1\n", rows,
			 "a column of notes");
	reads_as("key,name\na,5\" nail\n", "a,\"5\"\" nail\",,,,,\n", "a quote inside a cell");
	reads_as("key;factor\na;1,500\nb;0,5\n", "a,,,1.5,,,\nb,,,0.5,,,\n",
			 "a later row settles what a comma means");
	reads_as("key,name\n", "", "a header alone has no rows");
}

static void
test_refusals(void)
{
	refused("", "the file is empty", "an empty file");
	refused("\xEF\xBB\xBF \r\n", "the file is empty", "a file of white space");
	refused("a,Gold\n", "the file has no header", "a file without a header");
	refused("name\nGold\n", "row 1, column key: the header lacks", "a missing column");
	refused("key,chanse\n", "row 1, column B: \"chanse\" is not one of", "an unknown header");
	refused("key,name,Key\n", "row 1, column C: \"Key\" repeats the header of column A",
			"a repeated column");
	refused("key,name\na,b\nkey,name\n", "row 3: the row repeats", "a repeated header row");
	refused("a,Gold\nkey,name\nz,Zinc\n", "row 1: the row looks like data",
			"a header that was sorted with the rows");
	refused("key,name\na,Gold, pure\n", "row 2, column C: \"pure\" stands under no header",
			"a cell under no header");
	refused("key,max_level,factor\na,1,500,\nb,2,\n", "row 2: the row has 4 cells",
			"a number split by its own comma");
	refused("key,name,factor\na,A,2\nb,B", "row 3: the file seems cut off", "a truncated file");
	refused("key,name\na,\"A\nb,B\n", "row 2: a quote opens", "an unclosed quote");
	refused("key,name\na,\"A\"s\n", "row 2: text follows", "text after a closing quote");
	reads_as("sep=;\nTitle\n\nkey;name;retired\na;\"two\nlines\";2\n\n;x;\n",
			 "row 4, column retired: \"2\" is neither true nor false\n"
			 "row 6, column key: the cell is empty, but needs a value\n",
			 "every problem is listed, at the row that a spreadsheet shows");
}

/* Read a header and so many copies of some text. */
static CsvFile *
read_copies(const char *header, const char *text, int copies, const char *end)
{
	StringInfoData file;

	initStringInfo(&file);
	appendStringInfoString(&file, header);
	for (int i = 0; i < copies; i++)
		appendStringInfoString(&file, text);
	appendStringInfoString(&file, end);
	return read_every_kind(file.data, file.len);
}

static void
test_limits(void)
{
	const CsvProblems *problems = &read_copies("key,retired\n", "a,2\n", 1500, "")->problems;

	is_int(problems->count, 1500, "every problem is counted");
	is_int(problems->listed[problems->nlisted - 1].row, 1001, "the first 1000 are listed");
	is_int(read_copies("key\n", "a\n\n", 50000, "")->nrows, 50000, "blank rows are not counted");
	ok(read_copies("key\n", "a\n", 50001, "")->too_many_rows, "one more row is too many");
	is_int(read_copies("key\na", ",", 16383, "\n")->problems.count, 0,
		   "any number of empty cells may end a row");
	is_text(read_copies("key\na", ",", 16383, "x\n")->problems.listed[0].text,
			"row 2: the row has more than 256 cells", "a value that far out is not dropped");
	is_text(read_copies("key,factor\na,0.", "1", 200, "\n")->problems.listed[0].text,
			"row 2, column factor: \"0.1111111111111111111111111111111111111111111111111111111111"
			"...\" has too many digits",
			"an endless number is refused, and shown in part");
}

int
main(void)
{
	test_encodings();
	test_layouts();
	test_refusals();
	test_limits();
	return done_testing();
}
