/*
 * bundles.c
 *		Reading amounts of resources from JSON.
 *
 * A whole number may be written as a string of digits, and in a bundle an amount of zero
 * is the same as none.  So one request has several spellings, and code that compares
 * requests does so by with_plain_amounts().
 */
#include "postgres.h"

#include "fmgr.h"

#include "engine/bundles.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"

/* Whole amounts of resources that exist, zeros included.  One key, or NULL, is left to the caller.
 */
Tally
read_amounts(const Ruleset *rules, JsonRecord *record, const char *except)
{
	List *keys = record_keys(record, MAX_BUNDLE_KINDS);
	Tally amounts = {0};

	foreach_ptr(const char, key, keys)
	{
		int64 amount;

		if (except != NULL && strcmp(key, except) == 0)
			continue;
		amount = record_amount(record, key, psprintf("the amount of %s", shorten(key)), 0);
		tally_put(&amounts, require_row(rules->resources, key, "resource")->key, amount);
	}
	return amounts;
}

/* The same, without the zeros. */
Tally
read_bundle(const Ruleset *rules, JsonRecord *record, const char *except)
{
	Tally amounts = read_amounts(rules, record, except);
	Tally bundle = {0};

	foreach_count(count, &amounts)
		tally_set(&bundle, count->key, count->value);
	return bundle;
}

Tally
arg_amounts(const Call *call, const char *name)
{
	JsonRecord record = arg_record(call, name);

	return read_amounts(call->rules, &record, NULL);
}

Tally
arg_bundle(const Call *call, const char *name)
{
	JsonRecord record = arg_record(call, name);

	return read_bundle(call->rules, &record, NULL);
}

/* It has to name a resource, but comes out empty if every amount is zero. */
Tally
arg_nonempty_bundle(const Call *call, const char *name)
{
	Tally bundle = arg_bundle(call, name);

	if (bundle.size == 0 && JB_ROOT_COUNT(arg_json(call, name)) == 0)
		refuse(REASON_nothing_to_do,
			   "%s{argument} must be a bundle of at least one resource" HINT
			   "Name a resource and its amount.",
			   name);
	return bundle;
}

/* What a part of an argument is.  The elements of an array are what the array is. */
typedef enum Form
{
	FORM_RECORD,  /* text, or an object whose members go by their names */
	FORM_BUNDLE,  /* an object of amounts, and perhaps a list of items */
	FORM_AMOUNT,  /* a number in a bundle */
	FORM_NUMBERS, /* a number, or objects of them, in which zero means something */
	FORM_OWN      /* the caller's own JSON */
} Form;

/* Every argument and member that holds whole numbers, and those that must be left alone. */
static const struct
{
	const char *name;
	Form form;
} forms[] = {
	{"resources", FORM_BUNDLE},
	{"cost", FORM_BUNDLE},
	{"price", FORM_BUNDLE},
	{"gift", FORM_BUNDLE},
	{"goods", FORM_BUNDLE},
	{"give", FORM_BUNDLE},
	{"take", FORM_BUNDLE},
	{"spend", FORM_BUNDLE},
	{"grant", FORM_BUNDLE},
	{"budget", FORM_NUMBERS},
	{"require", FORM_NUMBERS},
	{"add_xp", FORM_NUMBERS},
	{"adjust_stats", FORM_NUMBERS},
	{"speed_up", FORM_NUMBERS},
	{"add", FORM_NUMBERS},
	{"attributes", FORM_NUMBERS},
	{"enhancement_level", FORM_NUMBERS},
	{"lasts_seconds", FORM_NUMBERS},
	{"value", FORM_NUMBERS},
	{"seq", FORM_NUMBERS},
	{"data", FORM_OWN},
	{"intent", FORM_OWN},
};

static Form
form_of_member(Form parent, const char *key, const JsonbValue *value)
{
	if (parent == FORM_BUNDLE)
		return value->type == jbvBinary ? FORM_RECORD : FORM_AMOUNT;
	if (parent != FORM_RECORD)
		return parent;
	for (size_t i = 0; i < lengthof(forms); i++)
	{
		if (strcmp(forms[i].name, key) == 0)
			return forms[i].form;
	}
	return FORM_RECORD;
}

static void
write_plainly(Json *out, const char *key, const JsonbValue *value, Form form)
{
	JsonbIterator *iterator;
	JsonbIteratorToken token;
	JsonbValue inner;
	int64 number;

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	if (form != FORM_OWN && is_json_object(value))
	{
		iterator = JsonbIteratorInit(value->val.binary.data);
		json_open_object(out, key);
		for (const char *name; (name = next_json_member(&iterator, &inner)) != NULL;)
			write_plainly(out, name, &inner, form_of_member(form, name, &inner));
		json_close_object(out);
	}
	else if (form != FORM_OWN && is_json_array(value))
	{
		iterator = JsonbIteratorInit(value->val.binary.data);
		json_open_array(out, key);
		while ((token = JsonbIteratorNext(&iterator, &inner, true)) != WJB_DONE)
		{
			if (token == WJB_ELEM)
				write_plainly(out, NULL, &inner, form);
		}
		json_close_array(out);
	}
	else if ((form == FORM_AMOUNT || form == FORM_NUMBERS) && value->type == jbvString &&
			 json_to_int(value, &number) == NUMBER_EXACT)
		write_plainly(out, key, &(JsonbValue){jbvNumeric, .val.numeric = int64_to_numeric(number)},
					  form);
	else if (form != FORM_AMOUNT || value->type != jbvNumeric ||
			 !numeric_is_within(value->val.numeric, 0, 0))
		json_value(out, key, *value);
}

/*
 * A JSON argument with its whole numbers as JSON numbers, and no zeros in its bundles.  That
 * was the only spelling before 0.3.0, so what those releases accepted comes out unchanged.
 * It needs no rules and refuses nothing, since a retry is recognized whatever the rules are.
 */
Jsonb *
with_plain_amounts(const char *argument, Jsonb *json)
{
	JsonbValue *root = json_root(json);
	Form form = form_of_member(FORM_RECORD, argument, root);
	Json out = {0};

	if (form == FORM_OWN || root->type != jbvBinary)
		return json;
	write_plainly(&out, NULL, root, form);
	return json_finish(&out);
}

PG_FUNCTION_INFO_V1(gr_plain_gift);

Datum
gr_plain_gift(PG_FUNCTION_ARGS)
{
	PG_RETURN_JSONB_P(with_plain_amounts("gift", PG_GETARG_JSONB_P(0)));
}
