/*
 * bundle.c
 *		A bundle in one cell: 500 gold + 5 uncommon_shard.
 *
 * A name may be the words of a key, in any case: 2 Rare Core.  It is the key as
 * typed if the draft has that, and otherwise the key in lower case.  After an x,
 * as in 5 x 1101, a key may start with anything, and one that the draft lacks
 * stays as typed.  A name in quotes is exact, so whatever SQL has stored can be
 * written.
 */
#include "csv/bundle.h"

#include "csv/number.h"

#define EMPTY_BUNDLE "nothing"
#define TIMES_SIGN "\xC3\x97"

#define NOT_A_BUNDLE "is not a list of amounts and keys, such as 500 gold + 5 x 1101"

typedef struct Parser
{
	const char *at;
	bool is_signed;
	const CsvKeys *known;
	CsvBundle *bundle;
} Parser;

/* Whether a character is a letter, rather than a digit, sign or space of an amount. */
static bool
is_letter(const char *at)
{
	/* The lead bytes of punctuation and minus signs, and of full-width digits */
	static const char *const others[] = {"\xE2\x80", "\xE2\x88", "\xEF\xBC", NULL};

	if (IS_HIGHBIT_SET(*at))
		return (*at & 0xC0) == 0xC0 && csv_space(at) == 0 && csv_prefix(at, others) == 0;
	return pg_ascii_tolower(*at) >= 'a' && pg_ascii_tolower(*at) <= 'z';
}

/* A requirement's name may have a kind before its key, as in worn/ring. */
static int
name_length(const char *text)
{
	int length = csv_key_length(text);

	return text[length] == '/' && length > 0 ? length + 1 + csv_key_length(text + length + 1)
											 : length;
}

/* Read the words of a name, and join them with underscores. */
static char *
scan_words(Parser *parser)
{
	const char *start = parser->at;
	char *name;
	char *out;

	do
		parser->at = csv_skip_spaces(parser->at + name_length(parser->at));
	while (is_letter(parser->at));

	name = out = palloc(parser->at - start + 1);
	while (start < parser->at)
	{
		if (csv_space(start) == 0)
			*out++ = *start++;
		else if ((start = csv_skip_spaces(start)) < parser->at)
			*out++ = '_';
	}
	*out = '\0';
	return name;
}

static bool
is_known(const Parser *parser, const char *key)
{
	return csv_find_key(parser->known, key) >= 0;
}

/* Choose between a name as it was typed and in lower case. */
static const char *
choose_key(const Parser *parser, const char *typed, bool fold)
{
	const char *folded = csv_lower(pstrdup(typed));

	if (is_known(parser, typed))
		return typed;
	if (is_known(parser, folded))
		return folded;
	if (!fold || !csv_is_plain_key(folded))
		return typed;
	for (const char *at = typed + 1; *at != '\0'; at++)
	{
		if (*at >= 'A' && *at <= 'Z' && at[-1] >= 'a' && at[-1] <= 'z')
			parser->bundle->folded = typed;
	}
	return folded;
}

/* Move past the x of "5 x 1101", unless it starts a key: x1101, or x ray for x_ray. */
static bool
take_times_sign(Parser *parser)
{
	bool is_x = pg_ascii_tolower(*parser->at) == 'x' && csv_space(parser->at + 1) > 0;
	Parser words = *parser;
	const char *name;

	if (!is_x && strncmp(parser->at, TIMES_SIGN, strlen(TIMES_SIGN)) != 0)
		return false;
	name = csv_skip_spaces(parser->at + (is_x ? 1 : strlen(TIMES_SIGN)));
	if ((*name != '"' && csv_key_length(name) == 0) ||
		(is_x && is_letter(name) && is_known(parser, csv_lower(scan_words(&words)))))
		return false;
	parser->at = name;
	return true;
}

/* Read a bare or quoted name.  Returns NULL if there is none. */
static const char *
scan_name(Parser *parser, bool after_sign)
{
	StringInfoData quoted;

	if (*parser->at == '\0')
		return NULL;
	if (*parser->at != '"')
		return choose_key(parser, scan_words(parser), !after_sign && !parser->is_signed);
	initStringInfo(&quoted);
	parser->at = csv_read_quoted(parser->at, &quoted);
	return parser->at != NULL ? quoted.data : NULL;
}

/* Add an amount and its name to a bundle that has room. */
static const char *
read_term(Parser *parser)
{
	CsvTerm *term = &parser->bundle->terms[parser->bundle->nterms++];

	/* Amounts are whole, and a spreadsheet leaves this cell as it was typed, in any locale. */
	const CsvMarks marks = {.thousands = CSV_POINT | CSV_COMMA};
	const char *start = parser->at;
	char *amount;
	int length;
	bool after_sign;
	CsvNumber number;
	const char *cause;

	while (*parser->at != '\0' && *parser->at != '"' && !is_letter(parser->at))
		parser->at++;
	amount = pnstrdup(start, parser->at - start);
	length = csv_trimmed_length(amount);
	after_sign = take_times_sign(parser);

	/* The space is required, or "5k" would be five of k. */
	if (length == 0 || (amount[length] == '\0' && !after_sign))
		return NOT_A_BUNDLE;
	amount[length] = '\0';
	term->name = scan_name(parser, after_sign);
	if (term->name == NULL)
		return NOT_A_BUNDLE;
	if (csv_read_number(amount, marks, &number) == NULL)
		parser->bundle->thousands |= number.marks.thousands;
	cause = csv_read_whole(amount, marks, parser->is_signed ? -PG_INT64_MAX : 1, PG_INT64_MAX,
						   &term->amount);
	return cause ? psprintf("has the amount %s, which %s", csv_show(amount), cause) : NULL;
}

static int
by_name(const void *a, const void *b)
{
	return strcmp(((const CsvTerm *) a)->name, ((const CsvTerm *) b)->name);
}

static int
largest_first(const void *a, const void *b)
{
	int64 left = ((const CsvTerm *) a)->amount;
	int64 right = ((const CsvTerm *) b)->amount;

	if (left == right)
		return by_name(a, b);
	return left > right ? -1 : 1;
}

static const char *
check_names_differ(CsvBundle *bundle)
{
	qsort(bundle->terms, bundle->nterms, sizeof(CsvTerm), by_name);
	for (int i = 1; i < bundle->nterms; i++)
	{
		if (by_name(&bundle->terms[i - 1], &bundle->terms[i]) == 0)
			return psprintf("names %s twice", csv_show(bundle->terms[i].name));
	}
	return NULL;
}

/* Read a bundle from trimmed text, in order of name.  Returns the cause of a refusal, or NULL. */
const char *
csv_read_bundle(const char *text, bool is_signed, const CsvKeys *known, CsvBundle *bundle)
{
	static const char *const empty[] = {EMPTY_BUNDLE, "free", "{}", NULL};
	static const char *const separators[] = {"+", ",", ";", NULL};
	Parser parser = {text, is_signed, known, bundle};

	*bundle = (CsvBundle){.terms = palloc(sizeof(CsvTerm))};
	if (csv_is_one_of(text, empty))
		return NULL;

	while (bundle->nterms < MAX_BUNDLE_KINDS)
	{
		const char *cause = read_term(&parser);

		if (cause != NULL)
			return cause;
		text = csv_skip_spaces(parser.at);
		if (*text == '\0')
			return check_names_differ(bundle);
		if (csv_prefix(text, separators) == 0)
			return NOT_A_BUNDLE;
		parser.at = csv_skip_spaces(text + 1);
		bundle->terms = repalloc(bundle->terms, (bundle->nterms + 1) * sizeof(CsvTerm));
	}
	return "has more than " CppAsString2(MAX_BUNDLE_KINDS) " parts";
}

/* Whether a name that is written after an x is read back unchanged. */
static bool
can_follow_sign(const char *name, const CsvKeys *known)
{
	if (*name == '\0' || name[csv_key_length(name)] != '\0' ||
		csv_find_key(known, csv_lower(psprintf("x_%s", name))) >= 0)
		return false;
	return strpbrk(name, CSV_UPPER_CASE) == NULL || csv_find_key(known, name) >= 0;
}

static bool
is_plain_name(const char *name)
{
	const char *slash = strchr(name, '/');

	return slash ? csv_is_plain_key(pnstrdup(name, slash - name)) && csv_is_plain_key(slash + 1)
				 : csv_is_plain_key(name);
}

/* The text of a bundle.  Sorts its terms, largest amount first. */
char *
csv_write_bundle(CsvBundle *bundle, const CsvKeys *known)
{
	StringInfoData text;

	if (bundle->nterms == 0)
		return pstrdup(EMPTY_BUNDLE);
	qsort(bundle->terms, bundle->nterms, sizeof(CsvTerm), largest_first);
	initStringInfo(&text);
	for (int i = 0; i < bundle->nterms; i++)
	{
		const char *name = bundle->terms[i].name;

		appendStringInfo(&text, "%s" INT64_FORMAT " ", i > 0 ? " + " : "", bundle->terms[i].amount);
		if (is_plain_name(name))
			appendStringInfoString(&text, name);
		else if (can_follow_sign(name, known))
			appendStringInfo(&text, "x %s", name);
		else
			csv_write_quoted(&text, name);
	}
	return text.data;
}
