/*
 * csv_files.c
 *		Whole files: encodings, layouts, and where problems are said to be.
 */
#include "tap.h"

#include "../fuzz/csv_properties.h"
#include "csv/decode.h"

/* The columns up to "retired", which are all that most tests need */
#define NSHOWN 7

static const char *
listed(const CsvProblems *problems)
{
	const char *list = "";

	for (int i = 0; i < problems->nlisted; i++)
		list = psprintf("%s%s\n", list, csv_listed_problem(problems, i));
	return list;
}

/* The rows of a file as exported, without the header; or else its problems. */
static const char *
shown(WholeFile whole, int ncolumns)
{
	if (whole.file->problems->count > 0)
		return listed(whole.file->problems);
	return strchr(write_columns(whole, ncolumns), '\n') + 1;
}

static const char *
outcome(const char *bytes, int size)
{
	return shown(read_every_kind(bytes, size), NSHOWN);
}

static WholeFile
read_in(const char *encoding, const char *text)
{
	return read_columns(text, (int) strlen(text), encoding, every_kind, NKINDS);
}

static void
warns(const char *text, const char *warnings, const char *name)
{
	const CsvFile *file = read_in(NULL, text).file;

	is_text(file->problems->count > 0 ? "(refused)" : listed(file->warnings), warnings, "%s", name);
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
	refused("key\n\x81\n", "line 2 is not Windows-1252",
			"a byte that Windows-1252 lacks is refused");
	refused("\xFF\xFEk\0e\0y", "the file is cut off", "half a UTF-16 unit is refused");
	refused("\xFF\xFEk\0\x3D\xD8k\0", "the file is cut off", "half a surrogate pair is refused");
	refused("PK\x03\x04\x14\0", "the file is an .xlsx", "a workbook is named as one");
	refused("\xD0\xCF\x11\xE0\xA1", "the file is an .xls ", "and so is an old one");
	refused("key,name\nabc,d\0efghijk\n", "the file is not text", "a NUL is refused");
}

static void
test_named_encodings(void)
{
	static const char *const cases[][3] = {{"Windows-1250", "key\n\xA3owca", "Łowca,\n"},
										   {"CP1251", "key\n\xDF\xE4\xF0\xEE", "Ядро,\n"},
										   {"CP949", "key\n\xB0\xCB", "검,\n"},
										   {"GBK", "key\n\xBD\xA3", "剑,\n"},
										   {"CP932", "key\n\x95\x5C", "表,\n"},
										   {"utf-8", "key\né", "é,\n"},
										   {"Windows-1250", "\xEF\xBB\xBFkey\né", "é,\n"}};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		WholeFile whole = read_in(cases[i][0], cases[i][1]);

		is_text(psprintf("%s%s", shown(whole, 2), listed(whole.file->warnings)), cases[i][2],
				"file %zu is read without a warning when %s is named", i + 1, cases[i][0]);
	}
	is_text(shown(read_in("UTF-8", "key\n\xE9"), 2),
			"line 2 is not UTF-8; " CSV_NAME_THE_ENCODING "\n",
			"nothing stands in for an encoding that is named");
	is_int(read_in("Windows-1250", "key\né").file->warnings->count, 1,
		   "UTF-8 under another name warns");
	warns("key,name\na,\xA3owca",
		  "row 2, column name: \"£owca\" was read as Windows-1252; if that is "
		  "garbled, " CSV_NAME_THE_ENCODING "\n",
		  "Windows-1252 always warns, with a cell as it was read");
	ok(!csv_knows_encoding("Klingon") && !csv_knows_encoding("CP1250//IGNORE"),
	   "not every name is an encoding");
}

static void
test_warnings(void)
{
	reads_as("key,chance\na,100%\nb,30%\nc,1\nd,0.5\ne,0\n",
			 "row 4, column chance: \"1\" is ambiguous without a % sign; write 100% or 1%\n"
			 "row 5, column chance: \"0.5\" is ambiguous without a % sign; write 50% or 0.5%\n",
			 "bare chances among percentages are refused");
	warns("key,chance\na,0.5\nb,30%\nc,1\n",
		  "row 2, column chance: \"0.5\" was read as 50%, as most of its column has no % sign "
		  "either\n"
		  "row 4, column chance: \"1\" was read as 100%, as most of its column has no % sign "
		  "either\n",
		  "a percentage among fractions is not");
	refused("key,xp\na,100\nb,90\nc,5\n", "row 2, column xp: \"100\" is ambiguous without a % sign",
			"multipliers that look like percentages are refused");
	is_text(pnstrdup(strstr(shown(read_in(NULL, "key,xp\na,1500%\n"), NKINDS), "x"), 3), "x15",
			"so an export marks a large one");
	warns(
		"key,xp\na,90\nb,1.5\nc,x20\n",
		"row 2, column xp: \"90\" was read as 9000%, as most of its column has no % sign either\n",
		"but not a large one among small ones, as in an earlier release's export");
	reads_as("key,max_level,factor\na,1,2\nb,3\nc,1,2\n",
			 "row 3, column max_level: \"3\" may be in the wrong column, as the row has only 2 of "
			 "the header's 3 cells; add the empty ones\n",
			 "a short row among full ones is refused");
	warns("key,max_level,factor\na,1\nb,3\nc,1,2\n", "", "but not where most rows stop early");
	refused("key\tmax_level\na\t5.089\n", "row 2, column max_level: \"5.089\" is ambiguous",
			"a mark that could start decimals is refused");
	warns("key\tmax_level\tfactor\na\t5.089\t1,5\n", "", "but not beside a decimal comma");
	refused("key\tcost\na\t5.089 gold\nb\t2,000 gold\n",
			"row 2, column cost: \"5.089 gold\" is ambiguous", "and so is a point in a bundle");
	warns("key,name\nstring,string\na,A\n",
		  "row 2, column key: \"string\" and the rest of its row look "
		  "like names of types, but were read as data\n",
		  "a row of types that could be data");
	reads_as("key,max_level\nstring,int\na,1\n", "a,,1,,,,\n", "one that could not is skipped");
	warns("key,max_level\nstring,int\na,1\n",
		  "row 2, column key: \"string\" and the rest of its row look "
		  "like names of types, and were skipped\n",
		  "with a warning");
	refused("IronOre,Iron\nkey,name\nz,Zinc\n", "row 1: the row looks like data",
			"a row above the header is refused, whatever its key");
	reads_as("#Item,Name\nkey,name\nz,Zinc\n", "z,Zinc,,,,,\n", "unless it is marked as a note");
	warns("key,cost\na,5 TinOre\nb,5 IronOre + 2 Rare Core\n",
		  "row 2, column cost: \"5 TinOre\" was read with \"TinOre\" in lower "
		  "case, as the draft has no such resource; import resources first, or put the key in "
		  "quotes\n",
		  "capitals that are lost");
}

static void
test_scales_and_attributes(void)
{
	reads_as("key,Chance (per 10000)\na,7000\nb,\"1,500\"\nc,0.5\nd,20%\n",
			 "a,,,,0.7,,\nb,,,,0.15,,\nc,,,,0.00005,,\nd,,,,0.2,,\n",
			 "a header may give a chance's scale");
	reads_as("key;chance %\na;1,125\nb;100\n", "a,,,,0.01125,,\nb,,,,1,,\n", "such as percent");
	refused("key,chance (per 100)\na,101\n",
			"row 2, column chance: \"101\" is not a chance from 0 to 100",
			"which no cell may pass");
	refused("key,factor (%)\n", "row 1, column B: \"factor (%)\" is not one of",
			"only a chance has a scale");

	is_text(shown(read_in(NULL, "key,ATK,'1101,bonus\na,25,-3,\nb,,,\nc,0,,2 luck\n"), NSHOWN + 1),
			"a,,,,,,,25 atk + -3 x 1101\nb,,,,,,,\nc,,,,,,,2 luck + 0 atk\n",
			"an attribute may have a column of its own");
	refused("key,atk,bonus\na,1,2 atk\n",
			"row 2, column atk: the row also gives it in column bonus", "but not two values");
	refused("key,atk,Atk\n", "row 1, column C: \"Atk\" repeats the header of column B",
			"nor two columns");
}

static void
test_layouts(void)
{
	const char *rows = "a,,1500,,0.5,,\nb,,2,,1,,\n";

	reads_as("key,max_level,chance\r\na,1500,0.5\r\nb,2,1", rows, "CRLF, and none at the end");
	reads_as("key,max_level,chance\ra,1500,0.5\rb,2,1\r", rows, "CR alone");
	reads_as("key;max_level;chance\na;1.500;0,5\nb;2;1\n", rows, "semicolons");
	reads_as("key\tmax_level\tchance\na\t1,500\t0.5\nb\t2\t1\n", rows, "tabs");
	reads_as("sep=:\r\nkey:max_level:chance\na:1500:0.5\nb:2:1\n", rows, "a sep= line");
	reads_as(" CHANCE ,Max Level,Key\n0.5,1500,a\n1,2,b\n", rows, "headers in any case and order");
	reads_as("Key\nEdit key, chance; save\n\nkey,max_level,chance\na,1500,0.5\nb,2,1\n", rows,
			 "a title and a hint that mention columns");
	reads_as("Unique id,Whole,0 to 1\nkey,max_level,chance\na,1500,0.5\nb,2,1\n", rows,
			 "a hint above each column");
	reads_as(",,,,\n,key,max_level,chance,,\n\n,a,1500,0.5,,\n, ,,,\n,b,2,1,,\n", rows,
			 "blank rows and empty columns");
	reads_as("key,max_level,chance\na,1500,0.5,\nb,2,1,\n", rows, "a delimiter after every row");
	reads_as("\"key\", \"max_level\",chance,name\n\"a\" ,\"1500\",0.5\nb,2,1\n", rows,
			 "needless quotes, and rows that stop early");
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
static WholeFile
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
	const CsvProblems *problems = read_copies("key,retired\n", "a,2\n", 1500, "").file->problems;

	is_int(problems->count, 1500, "every problem is counted");
	is_int(problems->listed[problems->nlisted - 1].row, 1001, "the first 1000 are listed");
	is_int(read_copies("key\n", "a\n\n", MAX_IMPORTED_ROWS, "").nrows, MAX_IMPORTED_ROWS,
		   "blank rows are not counted");
	ok(read_copies("key\n", "a\n", MAX_IMPORTED_ROWS + 1, "").file->most_rows > MAX_IMPORTED_ROWS,
	   "one more row is too many");
	is_int(read_copies("key\na", ",", 16383, "\n").file->problems->count, 0,
		   "any number of empty cells may end a row");
	is_text(csv_listed_problem(read_copies("key\na", ",", 16383, "x\n").file->problems, 0),
			"row 2: the row has more than 256 cells", "a value that far out is not dropped");
	is_text(csv_listed_problem(read_copies("key,factor\na,0.", "1", 200, "\n").file->problems, 0),
			"row 2, column factor: \"0.1111111111111111111111111111111111111111111111111111111111"
			"...\" has too many digits",
			"an endless number is refused, and shown in part");
}

int
main(void)
{
	test_encodings();
	test_named_encodings();
	test_warnings();
	test_scales_and_attributes();
	test_layouts();
	test_refusals();
	test_limits();
	return done_testing();
}
