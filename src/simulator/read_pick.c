/*
 * read_pick.c
 *		Reading the list or the object that a plan has in place of an argument's value.
 */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "pg/jsonb_walk.h"
#include "rules/attributes.h"
#include "simulator/picks.h"

static const struct
{
	const char *argument;
	PickSource source;
} sources[] = {{"item_id", PICK_ITEM},      {"item_ids", PICK_ITEM}, {"track", PICK_TRACK},
			   {"parcel_seq", PICK_PARCEL}, {"job_seq", PICK_JOB},   {"seq", PICK_STAT_CHANGE}};

/* Returns false if the argument cannot be picked. */
static bool
find_source(const Signature *signature, Pick *pick)
{
	if (strcmp(signature->name, "transact") == 0 || strcmp(signature->name, "grant_item") == 0)
		return false; /* they make up their action and their item_id */

	for (size_t i = 0; i < lengthof(sources); i++)
	{
		pick->source = sources[i].source;
		if (strcmp(sources[i].argument, pick->argument->name) == 0)
			return true;
	}
	pick->source = PICK_OFFER;
	pick->naming = find_naming(pick->argument->name);
	pick->is_sale = strcmp(signature->name, "sell") == 0;
	return pick->naming != NULL && pick->naming->is_offer;
}

static List *
read_names(const Ruleset *rules, const Pick *pick, const JsonbValue *array)
{
	List *elements = json_elements(array, pick->argument->name, MAX_PLAN_LIST);
	List *names = NIL;

	check_shape(elements != NIL, pick->argument->name, "a list of at least one name");
	foreach_ptr(const JsonbValue, element, elements)
	{
		check_shape(element->type == jbvString, pick->argument->name, "a list of strings");
		names = lappend(names, copy_json_string(element));
		if (pick->source == PICK_OFFER)
			(void) rows_require(named_sheet(rules, pick->naming), llast(names),
								pick->argument->name);
		if (pick->source == PICK_TRACK)
			require_track_key(rules, llast(names));
	}
	return names;
}

static List *
offer_keys(const Ruleset *rules, const Naming *naming, const char *category)
{
	const Rows *sheet = named_sheet(rules, naming);
	List *keys = NIL;

	for (int i = 0; i < sheet->count; i++)
	{
		const Offer *offer = (const Offer *) (sheet->rows + i * naming->row_size);

		if (category == NULL || same_text(offer->category, category))
			keys = lappend(keys, unconstify(char *, offer->key));
	}
	if (keys == NIL && category != NULL)
		refuse_unknown_key(category, "category");
	return keys;
}

/* A slot stands for the kind that it accepts. */
static const char *
read_slot(const Ruleset *rules, const char *key)
{
	foreach_row(slot, rules->slots)
	{
		if (strcmp(slot->accepts, key) == 0)
			return key;
	}
	return require_row(rules->slots, key, "slot")->accepts;
}

static void
read_item_filter(const Ruleset *rules, Pick *pick, JsonRecord *record)
{
	const char *kind = record_optional_text(record, "template");
	const char *rarity = record_optional_text(record, "rarity");
	const char *slot = record_optional_text(record, "slot");
	bool either = record_member(record, "worn") == NULL;

	pick->kind = kind ? require_row(rules->item_templates, kind, "template") : NULL;
	pick->rarity = rarity ? require_row(rules->rarities, rarity, "rarity") : NULL;
	pick->slot = slot ? read_slot(rules, slot) : NULL;
	pick->below_level = record_optional_int(record, "below_level", 1, MAX_ENHANCEMENT_LEVEL);
	pick->if_worn = either || record_flag(record, "worn");
	pick->if_not_worn = !record_flag(record, "worn");
}

static void
read_order(const Ruleset *rules, Pick *pick, JsonRecord *record)
{
	const char *lowest = record_optional_text(record, "lowest");
	const char *highest = record_optional_text(record, "highest");
	const char *member = highest ? "highest" : "lowest";
	const char *order = highest ? highest : lowest;

	check_record(lowest == NULL || highest == NULL, record, member, "not go with \"lowest\"");
	if (order == NULL)
		return;
	pick->order = order;
	pick->highest = highest != NULL;

	if (strcmp(order, BY_POSITION) == 0)
		return;
	if (pick->source == PICK_ITEM)
		check_record(strcmp(order, BY_LEVEL) == 0 || find_attribute(rules, order) != NULL, record,
					 member, "be \"" BY_LEVEL "\", \"" BY_POSITION "\" or an attribute");
	else if (pick->source == PICK_OFFER)
		check_record(strcmp(order, BY_COST) == 0 || strcmp(order, BY_SECONDS) == 0, record, member,
					 "be \"" BY_COST "\", \"" BY_SECONDS "\" or \"" BY_POSITION "\"");
	else
		check_record(false, record, member, "be \"" BY_POSITION "\"");
}

static void
read_object(const Ruleset *rules, Pick *pick, JsonRecord record)
{
	bool has_keys = pick->source == PICK_OFFER || pick->source == PICK_TRACK;
	const JsonbValue *among = has_keys ? record_member(&record, "among") : NULL;

	if (among != NULL)
		pick->names = read_names(rules, pick, among);
	else if (pick->source == PICK_OFFER)
		pick->names = offer_keys(rules, pick->naming, record_optional_text(&record, "category"));
	else if (pick->source == PICK_ITEM)
		read_item_filter(rules, pick, &record);
	else if (pick->source == PICK_TRACK)
	{
		foreach_count(track, &rules->track_index.tracks)
			pick->names = lappend(pick->names, unconstify(char *, track->key));
	}
	read_order(rules, pick, &record);
	pick->every = record_flag(&record, "every");
	close_record(&record);
}

Pick *
read_pick(const Ruleset *rules, const Signature *signature, JsonRecord *call)
{
	Pick *found = NULL;

	for (int i = 0; i < signature->nargs; i++)
	{
		Pick pick = {&signature->arguments[i], .order = BY_POSITION};
		const char *name = pick.argument->name;
		JsonbValue value;

		if (!find_json_member(call->object->val.binary.data, name, &value) ||
			!(is_json_object(&value) ||
			  (is_json_array(&value) && pick.argument->type == TEXTOID)) ||
			!find_source(signature, &pick))
			continue;
		check_record(found == NULL, call, name, "be named, since a call has only one pick");

		if (is_json_object(&value))
			read_object(rules, &pick, record_object(call, name));
		else
		{
			pick.source = pick.source == PICK_ITEM ? PICK_ITEM_ID : pick.source;
			pick.names = read_names(rules, &pick, record_member(call, name));
		}
		found = memcpy(palloc(sizeof(Pick)), &pick, sizeof(Pick));
	}
	return found;
}
