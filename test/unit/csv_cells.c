/*
 * csv_cells.c
 *		What single cells mean, and how they are written.
 */
#include "tap.h"

#include "csv/cell.h"

/* A cell and its value, or else "!" and a part of the cause for refusing it */
typedef const char *const Case[2];

static const CsvStyle commas = {.delimiter = ','};

static void
check_cases(CsvKind kind, CsvStyle style, const char *what, const Case *cases)
{
	static const char *known[] = {"IronOre", "Rare_Gem", "silverore", "x_ray"};
	const CsvColumn column = {
		.name = "c", .kind = kind, .max = PG_INT64_MAX, .keys = {known, lengthof(known)}};

	for (; (*cases)[0] != NULL; cases++)
	{
		const char *cell = (*cases)[0];
		const char *expected = (*cases)[1];
		CsvValue value = {0};
		const char *got = csv_read_cell(&column, cell, style, &value);

		if (got == NULL)
			got =
				csv_has_terms(&column) ? csv_write_bundle(&value.bundle, &column.keys) : value.text;
		else if (*expected == '!' && strstr(got, expected + 1) != NULL)
			got = expected;
		is_text(got, expected, "%s: %s gives %s", what, cell, expected);
	}
}

#define CHECK(kind, style, what, ...)                                                              \
	check_cases(kind, style, what, (const Case[]){__VA_ARGS__, {NULL, NULL}})

static void
test_whole_numbers(void)
{
	CHECK(CSV_WHOLE, commas, "plain", {"007", "7"}, {"+3", "3"}, {"-0", "0"}, {"−5", "-5"},
		  {"40.00", "40"}, {"１２", "12"}, {"\xC2\xA0 5\t", "5"});
	CHECK(CSV_WHOLE, commas, "thousands", {"1,500", "1500"}, {"1.234.567", "1234567"},
		  {"1 500", "1500"}, {"1\u00A0500", "1500"}, {"1\u202F500", "1500"}, {"1'500", "1500"},
		  {"12,34,567", "1234567"}, {"1,500.00", "1500"}, {"1.500,00", "1500"});
	CHECK(CSV_WHOLE, commas, "limits", {"9223372036854775807", "9223372036854775807"},
		  {"-9223372036854775808", "-9223372036854775808"},
		  {"9223372036854775808", "!is not between"}, {"-9223372036854775809", "!is not between"});
	CHECK(CSV_WHOLE, commas, "scientific", {"1e+05", "100000"}, {"1.234E+03", "1234"},
		  {"1.23457E+11", "!lost digits"}, {"1E+12", "!lost digits"}, {"1.50E+03", "!lost digits"},
		  {"1e99999", "!not a number"});
	CHECK(CSV_WHOLE, commas, "not whole", {"1.5", "!not a whole"}, {"1,50", "!not a whole"},
		  {"0,500", "!not a whole"}, {"200%", "!not a whole"});
	CHECK(CSV_WHOLE, commas, "not numbers", {"5k", "!not a number"}, {"1 5", "!not a number"},
		  {"1,2,3", "!not a number"}, {"1,234 567", "!not a number"}, {"-.", "!not a number"},
		  {"NaN", "!not a number"}, {"01.02.2024", "!not a number"}, {"#REF!", "!formula"});
}

static void
test_three_digits_after_a_mark(void)
{
	const CsvStyle semicolons = {.delimiter = ';'};
	const CsvStyle tabs = {.delimiter = '\t'};
	const CsvStyle german = {.delimiter = ';', .marks.decimal = CSV_COMMA};
	const CsvStyle grouped = {.delimiter = ',', .marks.thousands = CSV_COMMA};
	const CsvStyle mixed = {.delimiter = ',', .marks.decimal = CSV_COMMA | CSV_POINT};

	CHECK(CSV_WHOLE, commas, "whole, commas", {"1.000", "!could be 1000 or 1;"});
	CHECK(CSV_WHOLE, semicolons, "whole, semicolons", {"1.500", "!ambiguous"},
		  {"1,500", "!ambiguous"});
	CHECK(CSV_WHOLE, tabs, "whole, tabs", {"1.500", "!ambiguous"}, {"1,500", "!ambiguous"});
	CHECK(CSV_WHOLE, german, "whole, after 0,5", {"1.500", "1500"}, {"2,000", "!ambiguous"});
	CHECK(CSV_BUNDLE, german, "bundle, after 0,5", {"2.000 gold", "2000 gold"});
	CHECK(CSV_DECIMAL, commas, "commas", {"1.125", "1.125"}, {"1,500", "!could be 1500 or 1.5;"});
	CHECK(CSV_DECIMAL, semicolons, "semicolons", {"1,500", "!ambiguous"}, {"1.500", "!ambiguous"},
		  {"0,125", "0.125"}, {"1234,567", "1234.567"}, {"1,5000", "1.5"});
	CHECK(CSV_DECIMAL, german, "after 0,5", {"1,500", "1.5"}, {"1.500", "!ambiguous"});
	CHECK(CSV_DECIMAL, grouped, "after 1,234,567", {"1,500", "1500"}, {"1.500", "1.5"});
	CHECK(CSV_DECIMAL, mixed, "after 0,5 and 0.5", {"1,500", "!ambiguous"},
		  {"1.500", "!ambiguous"});
}

/* The style of a comma-separated file with one cell of that kind, and a factor. */
static CsvStyle
style_of(CsvKind kind, const char *cell, const char *factor)
{
	CsvStyle style = commas;

	csv_observe_cell(&(CsvColumn){.kind = kind}, cell, &style);
	csv_observe_cell(&(CsvColumn){.kind = CSV_DECIMAL}, factor, &style);
	return style;
}

static void
test_amounts_settle_a_mark_only_beside_decimals(void)
{
	CHECK(CSV_DECIMAL, style_of(CSV_BUNDLE, "4,000 gold", "1.15"), "after 4,000 gold and 1.15",
		  {"1,200", "1200"}, {"1.200", "1.2"});
	CHECK(CSV_DECIMAL, style_of(CSV_WHOLE, "1,400", "1.15"), "after a whole 1,400 and 1.15",
		  {"1,200", "1200"});
	CHECK(CSV_DECIMAL, style_of(CSV_BUNDLE, "4.000 gold", "1,15"), "after 4.000 gold and 1,15",
		  {"1.200", "1200"});
	CHECK(CSV_DECIMAL, style_of(CSV_BUNDLE, "4,000 gold", "1,15"), "after 4,000 gold and 1,15",
		  {"1,200", "1.2"});
	CHECK(CSV_DECIMAL, style_of(CSV_BUNDLE, "4,000 gold", "2"), "after 4,000 gold alone",
		  {"1,200", "!ambiguous"});
	CHECK(CSV_DECIMAL, style_of(CSV_BUNDLE, "4 gold,100 core", "1.15"),
		  "after a comma between parts", {"1,200", "!ambiguous"});
}

static void
test_fractions(void)
{
	CHECK(CSV_DECIMAL, commas, "factor", {"1,5", "1.5"}, {".5", "0.5"}, {"150%", "1.5"},
		  {"1.234,50", "1234.5"}, {"x1.5", "1.5"}, {"×2", "2"}, {"2 x", "2"}, {"2x3", "!not a"},
		  {"Infinity", "!not a number"});
	CHECK(CSV_CHANCE, commas, "chance", {"0", "0"}, {"1", "1"}, {"1,000", "1"}, {"0,80", "0.8"},
		  {"20%", "0.2"}, {"12,345 %", "0.12345"}, {"100.00%", "1"}, {"0.5%", "0.005"},
		  {"２０％", "0.2"}, {"5E-05", "0.00005"});
	CHECK(CSV_CHANCE, commas, "no chance", {"20", "!write 20% or"}, {"1.5", "!ambiguous"},
		  {"100", "!ambiguous"}, {"101%", "!not a chance"}, {"-0.1", "!not a chance"},
		  {"250", "!not a chance"}, {"1/3", "!as in 33.3333333%"}, {"6/5", "!not a chance"},
		  {"1/0", "!not a fraction"}, {"tbd", "!not a number"}, {"1/2/2026", "!not a fraction"});
	CHECK(CSV_RATIO, commas, "ratio", {"0,900", "0.9"}, {"1,000", "1"}, {"90%", "0.9"},
		  {"150%", "1.5"}, {"1.500", "1.5"}, {"x2", "2"}, {"3/2", "1.5"});
	CHECK(CSV_CHANCE, commas, "fraction", {"1/5", "0.2"}, {"7000/10000", "0.7"},
		  {"7,000 / 10,000", "0.7"}, {"0/7", "0"}, {"3/3", "1"}, {"1/1000000000", "0.000000001"});
}

static void
test_booleans(void)
{
	CHECK(CSV_BOOLEAN, commas, "boolean", {"TRUE", "t"}, {"Yes", "t"}, {"1", "t"}, {"WAHR", "t"},
		  {"false", "f"}, {"N", "f"}, {"0", "f"}, {"FAUX", "f"}, {"2", "!neither"},
		  {"truest", "!neither"});
}

static void
test_bundles(void)
{
	CHECK(CSV_BUNDLE, commas, "bundle", {"5 shard+500 gold", "500 gold + 5 shard"},
		  {"2,000 Gold, 10 shard", "2000 gold + 10 shard"}, {"2.000 gold", "!ambiguous"},
		  {"2\u00A0000\u00A0gold", "2000 gold"}, {"1 b; 1 a", "1 a + 1 b"}, {"Free", "nothing"},
		  {"500 Gold + 5 Uncommon  Shard", "500 gold + 5 uncommon_shard"},
		  {"1 \"A + \"\"B\"\"\"", "1 \"A + \"\"B\"\"\""});
	CHECK(CSV_BUNDLE, commas, "no bundle", {"500", "!not a list"}, {"gold", "!not a list"},
		  {"5k gold", "!not a list"}, {"5 gold 3 shard", "!not a list"},
		  {"5 gold +", "!not a list"}, {"1 \"a", "!not a list"}, {"0 gold", "!not between 1"},
		  {"-5 gold", "!not between 1"}, {"1.5 gold", "!not a whole"},
		  {"9223372036854775808 gold", "!not between 1"},
		  {"1 gold + 2 a + 3 GOLD", "!names \"gold\" twice"});
}

static void
test_keys_in_bundles(void)
{
	CHECK(CSV_BUNDLE, commas, "after a sign", {"5 x 1101", "5 x 1101"}, {"5x 007", "5 x 007"},
		  {"5×1e5 + 2 X -x", "5 x 1e5 + 2 x -x"}, {"5 x gold", "5 gold"},
		  {"5 x Gold", "5 \"Gold\""}, {"5 1101", "!5 x 1101"}, {"5 x1101", "5 x1101"},
		  {"5 x + 2 y", "5 x + 2 y"});
	CHECK(CSV_BUNDLE, commas, "bare", {"5 mod:hd-ore", "5 x mod:hd-ore"}, {"５ 铁矿", "5 x 铁矿"},
		  {"5 Épée", "5 x Épée"}, {"2,000 Gold, 2 Rare Core", "2000 gold + 2 rare_core"});
	CHECK(CSV_BUNDLE, commas, "the draft's key comes first", {"5 IronOre", "5 x IronOre"},
		  {"5 Rare Gem", "5 x Rare_Gem"}, {"5 SilverOre", "5 silverore"},
		  {"5 x SilverOre", "5 silverore"}, {"5 X Ray", "5 x_ray"}, {"5 TinOre", "5 tinore"});
	CHECK(CSV_ATTRIBUTES, commas, "attributes", {"-3 speed, +25 atk", "25 atk + -3 speed"},
		  {"'-3 speed", "-3 speed"}, {"0 MaxHP", "0 \"MaxHP\""}, {"1.5 atk", "!not a whole"});
}

static void
test_dates(void)
{
	CHECK(CSV_MOMENT, commas, "date", {"2026-03-04", "2026-03-04 00:00:00"},
		  {"2026/3/4 9:05", "2026-03-04 09:05:00"}, {"2026年3月4日", "2026-03-04 00:00:00"},
		  {"2026. 3. 4.", "2026-03-04 00:00:00"}, {"25.03.2026 18:00:30", "2026-03-25 18:00:30"},
		  {"3/25/26 6:00 PM", "2026-03-25 18:00:00"}, {"3/3/2026 12:00 AM", "2026-03-03 00:00:00"},
		  {"04-Mar-26", "2026-03-04 00:00:00"}, {"March 4, 2026", "2026-03-04 00:00:00"},
		  {"2028-02-29T01:02:03.5Z", "2028-02-29 01:02:03.5+00:00:00"},
		  {"2026-03-04 10:00-0330", "2026-03-04 10:00:00-03:30:00"});
	CHECK(CSV_MOMENT, commas, "no date", {"03/04/2026", "!could be 2026-04-03 or 2026-03-04"},
		  {"03.04.2026", "2026-04-03 00:00:00"}, {"04.03.27", "2027-03-04 00:00:00"},
		  {"03.25.2026", "!day first"}, {"25/03/26", "!could be 2025-03-26 or 2026-03-25"},
		  {"2026-02-29", "!not a date"}, {"2026-13-01", "!not a date"}, {"now", "!not a date"},
		  {"46085", "!format the cell as a date"}, {"2026-03-04 10:00 IST", "!not a date"});
	CHECK(CSV_TIME, commas, "time", {"4:00", "04:00:00"}, {"4:00:00 PM", "16:00:00"},
		  {"12:30 am", "00:30:00"}, {"4", "!not a time"}, {"4:60", "!not a time"},
		  {"24:01", "!not a time"});
}

static void
test_text(void)
{
	CHECK(CSV_TEXT, commas, "text", {" Gold\u00A0", "Gold"}, {"a\r\nb\rc", "a\nb\nc"},
		  {"'Tis", "'Tis"}, {"=1+1", "=1+1"}, {"'=1+1", "=1+1"}, {"''=1", "'=1"}, {"'", ""},
		  {"' a ", " a "}, {"#NAME?", "!formula"}, {"'#NAME?", "#NAME?"});
}

static void
check_written(CsvKind kind, const Case *cases, size_t count)
{
	const CsvColumn column = {.name = "c", .kind = kind};

	for (size_t i = 0; i < count; i++)
	{
		CsvValue value = {.state = CSV_FILLED, .text = cases[i][0]};
		StringInfoData out;

		initStringInfo(&out);
		csv_write_row(&out, &column, 1, &value);
		is_text(out.data, cases[i][1], "%s is written so that it stays text", cases[i][0]);
	}
}

static void
test_formulas_are_written_as_text(void)
{
	static const Case cases[] = {{"=1+1", "'=1+1\n"},     {"+3 Sword", "'+3 Sword\n"},
								 {"-1", "'-1\n"},         {"@a", "'@a\n"},
								 {"＝1", "'＝1\n"},       {" =1", "' =1\n"},
								 {"\t=1", "\"'\t=1\"\n"}, {"\r=1", "\"'\r=1\"\n"},
								 {"=a,b", "\"'=a,b\"\n"}, {"a=1", "a=1\n"}};

	check_written(CSV_TEXT, cases, lengthof(cases));
}

static void
test_keys_stay_text(void)
{
	static const Case cases[] = {{"1101", "1101\n"},
								 {"0", "0\n"},
								 {"007", "'007\n"},
								 {"1e5", "'1e5\n"},
								 {"-x", "'-x\n"},
								 {"1-2", "'1-2\n"},
								 {"1.50", "'1.50\n"},
								 {"12:30", "'12:30\n"},
								 {"123456789012", "'123456789012\n"},
								 {"SEPT2", "'SEPT2\n"},
								 {"true", "'true\n"},
								 {"2h_sword", "2h_sword\n"},
								 {"marble", "marble\n"},
								 {"IronOre", "IronOre\n"}};

	check_written(CSV_KEY, cases, lengthof(cases));
	CHECK(CSV_KEY, commas, "key", {"'007", "007"}, {"007", "007"}, {"'1101", "1101"},
		  {"1e5", "1e5"});
}

int
main(void)
{
	test_whole_numbers();
	test_three_digits_after_a_mark();
	test_amounts_settle_a_mark_only_beside_decimals();
	test_fractions();
	test_booleans();
	test_bundles();
	test_keys_in_bundles();
	test_dates();
	test_keys_stay_text();
	test_text();
	test_formulas_are_written_as_text();
	return done_testing();
}
