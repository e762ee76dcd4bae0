/*
 * csv_files.c
 *		Whole files: encodings, layouts, and where problems are said to be.
 */
#include "tap.h"

#include "../fuzz/csv_properties.h"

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
read_text(const char *text)
{
	return read_every_kind(text, (int) strlen(text));
}

static void
warns(const char *text, const char *warnings, const char *name)
{
	const CsvFile *file = read_text(text).file;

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
	reads_as("key\r\na\r\n\x1A", "a,,,,,,\n", "a DOS end-of-file mark");

	refused("key\né\n\xE9\n", "line 3 is not UTF-8", "mixed encodings are refused");
	refused("key\n\xA3owca\n", "line 2 is not UTF-8; hand the workbook itself",
			"no other encoding is guessed");
	refused("k\0e\0y\0\n\0", "line 1 is not UTF-8", "not even UTF-16 without its mark");
	refused("\xFF\xFEk\0\x00\xDE", "the file is cut off", "a pair's second half is refused alone");
	refused("\xFF\xFEk\0e\0y", "the file is cut off", "half a UTF-16 unit is refused");
	refused("\xFF\xFEk\0\x3D\xD8k\0", "the file is cut off", "half a surrogate pair is refused");
	refused("PK\x03\x04\x14\0", "the file is a workbook", "a workbook is named as one");
	refused("\xD0\xCF\x11\xE0\xA1", "the file is a workbook", "and so is an old one");
	refused("key,name\nabc,d\0efghijk\n", "line 2 is not UTF-8", "a NUL is refused");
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
	is_text(pnstrdup(strstr(shown(read_text("key,xp\na,1500%\n"), NKINDS), "x"), 3), "x15",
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
	reads_as("key,Chance in %\na,12.5\n", "a,,,,0.125,,\n", "with or without brackets");
	refused("key,chance (per 100)\na,101\n",
			"row 2, column chance: \"101\" is not a chance from 0 to 100",
			"which no cell may pass");
	refused("key,factor (%)\n", "row 1, column B: \"factor (%)\" is not one of",
			"only a chance has a scale");

	is_text(shown(read_text("key,ATK,'1101,bonus\na,25,-3,\nb,,,\nc,0,,2 luck\n"), NSHOWN + 1),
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
test_notes(void)
{
	const char *rows = "a,,1,,,,\n";

	reads_as("key,Notes,max_level,comment,REMARKS\na,x,1,y,z\n", rows, "the usual notes' headers");
	reads_as("key,max_level\n# Swords\n#b,2\n// c,1,5,3\n---,---\na,1\n", rows, "rows of notes");
	reads_as("name,key\n#1 Sword,a\n# Axes,\n", "a,#1 Sword,,,,,\n", "but a name can start with #");
	reads_as("# id,key,max_level\n#7,a,1\n", rows, "and so can a note");
	refused("key,max_level\n#BEZUG!,1\n", "row 2, column key: \"#BEZUG!\" is the error",
			"a formula's error is no note");
	refused("key,#REF!\na,1\n", "row 1, column B: \"#REF!\" is not one of", "nor in the header");
	refused("key,# max_level\n", "row 1, column B: \"# max_level\" is ambiguous",
			"a column's name after # may mean the column");
	refused("key,# of atk\n", "row 1, column B: \"# of atk\" is ambiguous", "or the attribute");
	refused(
		"key,# Levels (cap)\n",
		"row 1, column B: \"# Levels (cap)\" is ambiguous, as # starts a note; write max_level ",
		"and so may a word of its name");
	refused("key,# max\n", "row 1, column B: \"# max\" is ambiguous", "however short");
	reads_as("key,# level,max_level,// cost,# for art\na,x,1,y,z\n", rows, "but not other notes");
	reads_as("key,# max_level,max_level\na,old,1\n", rows, "unless that is there too");
	refused("key,max_level\na,1\nTotal,1\n",
			"row 3, column key: \"Total\" looks like a row of sums", "a sum is no row");
	refused("name,key\n7 actions,Subtotal:\n", "row 2, column key: \"Subtotal:\" looks like a row",
			"even with a name");
	reads_as("key,name\n'Total,Total War\n", "'Total,Total War,,,,,\n", "but a guarded key is");

	reads_as("key,name,max_level,chance,cost\na,-,1,N/A,–\n", rows, "placeholders are empty");
	reads_as("key,name\na,'n/a\n", "a,'n/a,,,,,\n", "unless they are guarded");
	refused("key,name\n-,A\n", "row 2, column key: the cell is empty", "and are no key");
	reads_as("key,retired\na,x\nb,✔️\nc,\nd,-\n",
			 "a,,,,,,true\nb,,,,,,true\nc,,,,,,false\nd,,,,,,false\n",
			 "among ticks, an empty cell is false");
}

/* The last column of each row, or else the problems. */
static void
weighs(const char *text, const char *expected, const char *name)
{
	WholeFile whole = read_text(text);
	const char *weights = listed(whole.file->problems);

	for (int i = 0; whole.file->problems->count == 0 && i < whole.nrows; i++)
		weights = psprintf("%s%s ", weights, whole.rows[i].values[NKINDS - 1].text);
	is_text(pnstrdup(weights, strlen(expected)), expected, "%s", name);
}

static void
test_weights(void)
{
	weighs("key,weight\na,12.5\nb,70\na,0.25\nb,30\na,1\n", "1250 70 25 30 100 ",
		   "a group of weights is scaled until it is whole, and no other");
	weighs("key;Weight %\na;70%\na;30 %\nb;12,5%\nb;87,5\n", "70 30 125 875 ",
		   "a percentage counts as its number");
	weighs("key,weight\na,１２．５\na,2\n", "125 20 ", "full-width digits are digits");
	weighs("key,weight\na,\"1,500\"\na,2\n", "1500 2 ", "thousands stay thousands");
	weighs("key,weight\na,5%\na,10%\n", "row 2, column weight: the weights of a add up to 15%",
		   "percentages that would come out as others are refused");
	weighs("key,weight\na,3333.333333333\na,1\n", "333333333333 100000000 ",
		   "the scale stays within the limit of a weight");
	weighs("key,weight\na,1000000000000\na,0.1\n", "row 3, column weight: the weight is too small",
		   "but loses no entry to it");
}

static void
test_typed_cells(void)
{
	reads_as("key\tname\tmax_level\tfactor\tchance\n"
			 "\0021101\t\0021.125\t\00295040.0000000001\t\0021.125\t\0020.333333333333333\n"
			 "b\t\t\t0,5\t\00266.6666666666667%\n",
			 "1101,1.125,95040,1.125,0.333333333,,\nb,,,0.5,0.666666667,,\n",
			 "typed numbers are rounded to nine places, and are never ambiguous");
	reads_as("key,chance in %\na,\00233.3333333333333\nb,\00270%\n",
			 "a,,,,0.333333333,,\nb,,,,0.7,,\n", "also under a scale");
	refused("key,max_level\na,\0021.125\n", "row 2, column max_level: \"1.125\" is not a whole",
			"a typed fraction is no thousand");
	refused("key\n\0022026-09-02\n", "row 2, column key: the spreadsheet has made this cell a date",
			"a date is no key");
	refused("key\n\0021234567890123450000\n", "row 2, column key: \"1234567890123450000\" has lost",
			"nor is a number that was cut short");
	refused("key,name\na,\002=\n", "row 2, column name: the formula was never",
			"a formula's value");
	refused("key,name\n\002#CALC!,A\n", "row 2, column key: \"#CALC!\" is the error", "any error");
	reads_as("key,notes\na,\002#REF!\n", "a,,,,,,\n", "but not in a note");
}

static void
upright(const char *text, const char *expected, const char *name)
{
	is_text(shown(read_columns(text, (int) strlen(text), every_kind, 5, true), 5), expected, "%s",
			name);
}

static void
test_names_and_values(void)
{
	upright("Settings\nSetting;Value;Notes\nKey;a;why\n\n# Odds\nChance in %;12,5\nfactor;\n",
			"a,,,,0.125\n", "a sheet of one row may be rows of name and value");
	upright("key,chance\na,0.5\n", "a,,,,0.5\n", "or have a header as ever");
	upright(
		"factr,2\nkey,a\nchance,20\nfactor,1,5\nkey,b\n",
		"row 1: \"factr\" is not one of the names key, name, max_level, factor, chance; start a "
		"note with #\n"
		"row 3, column chance: \"20\" is ambiguous as a chance; write 20% or a fraction from 0 to "
		"1\n"
		"row 4, column C: \"5\" stands after the value; head its column Notes, or put a value "
		"that contains the delimiter in quotes\n"
		"row 5: \"key\" is already in row 2\n",
		"its problems are in the rows of their names");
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
			 "row 4, column retired: \"2\" is neither true nor false; write yes or no, or leave "
			 "the cell empty\n"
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
			"...\" has too many digits; write one such as 1.5, or leave the cell empty",
			"an endless number is refused, and shown in part");
}

int
main(void)
{
	test_encodings();
	test_warnings();
	test_scales_and_attributes();
	test_layouts();
	test_notes();
	test_weights();
	test_typed_cells();
	test_names_and_values();
	test_refusals();
	test_limits();
	return done_testing();
}
