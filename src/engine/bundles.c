/*
 * bundles.c
 *		Reading amounts of resources from JSON.
 */
#include "postgres.h"

#include "engine/bundles.h"

/* Whole amounts of resources that exist; possibly none.  One key, or NULL, is left to the caller.
 */
Tally
read_amounts(const Ruleset *rules, JsonRecord *record, int64 least, const char *except)
{
	List *keys = record_keys(record, MAX_BUNDLE_KINDS);
	Tally bundle = {0};

	foreach_ptr(const char, key, keys)
	{
		int64 amount;

		if (except != NULL && strcmp(key, except) == 0)
			continue;
		amount = record_amount(record, key, psprintf("the amount of %s", shorten(key)), least);
		tally_put(&bundle, require_row(rules->resources, key, "resource")->key, amount);
	}
	return bundle;
}

Tally
arg_amounts(const Call *call, const char *name, int64 least)
{
	JsonRecord record = arg_record(call, name);

	return read_amounts(call->rules, &record, least, NULL);
}

Tally
arg_bundle(const Call *call, const char *name)
{
	return arg_amounts(call, name, 1);
}

Tally
arg_nonempty_bundle(const Call *call, const char *name)
{
	Tally bundle = arg_bundle(call, name);

	if (bundle.size == 0)
		refuse(REASON_nothing_to_do,
			   "%s{argument} must be a bundle of at least one resource" HINT
			   "Name a resource and its amount.",
			   name);
	return bundle;
}
