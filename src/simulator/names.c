/*
 * names.c
 *		Checking all that a call names, before any player makes it.
 *
 * An action stops at its first refusal, and a plan may reach a call only on its last day.  So a
 * misspelt key would pass for a player who could not act.
 */
#include "postgres.h"

#include "engine/action.h"
#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/item_spec.h"
#include "engine/steps.h"
#include "rules/tracks.h"
#include "simulator/names.h"

#define NAMING(argument, sheet, is_offer)                                                          \
	{                                                                                              \
		argument, offsetof(Ruleset, sheet), sizeof(*((Ruleset *) NULL)->sheet.rows), is_offer      \
	}

static const Naming namings[] = {
	NAMING("achievement", achievements, true),
	NAMING("action", custom_actions, true),
	NAMING("adventurer", adventurers, true),
	NAMING("area", exploration_areas, true),
	NAMING("boss", bosses, true),
	NAMING("challenge", daily_challenges, true),
	NAMING("offer", shop_offers, true),
	NAMING("quest", quests, true),
	NAMING("recipe", recipes, true),
	NAMING("upgrade", upgrades, true),
	NAMING("loot_table", loot_tables, false),
	NAMING("mode", modes, false),
	NAMING("queue", queues, false),
	NAMING("rarity", rarities, false),
	NAMING("slot", slots, false),
	NAMING("stat", stats, false),
	NAMING("template", item_templates, false),
	NAMING("to_mode", modes, false),
};

static const char *const bundle_arguments[] = {"budget", "cost", "price", "resources"};

/* NULL if the argument is no key of a sheet. */
const Naming *
find_naming(const char *argument)
{
	for (size_t i = 0; i < lengthof(namings); i++)
	{
		if (strcmp(namings[i].argument, argument) == 0)
			return &namings[i];
	}
	return NULL;
}

void
require_track_key(const Ruleset *rules, const char *track)
{
	if (track_rows(rules, track).count == 0)
		refuse_unknown_key(track, "track");
}

static void
check_method(const Ruleset *rules, const char *method)
{
	foreach_row(row, rules->enhancement_methods)
	{
		if (strcmp(row->method, method) == 0)
			return;
	}
	refuse_unknown_key(method, "method");
}

static void
check_expected_names(const Ruleset *rules, const Call *expected)
{
	List *modifiers = arg_given(expected, "expected_modifiers")
						  ? arg_ids(expected, "expected_modifiers", MAX_BATCH)
						  : NIL;

	foreach_ptr(const char, key, modifiers)
		(void) require_row(rules->modifiers, key, "modifier");
	if (arg_given(expected, "expected_cost"))
	{
		JsonRecord cost = arg_record(expected, "expected_cost");

		(void) read_bundle(rules, &cost, NULL);
	}
}

/* Returns the key of the offer that it names, or NULL.  Adds the names that it makes up. */
const char *
check_names(const Call *call, MadeNames *made)
{
	bool has_steps = arg_given(call, "steps"); /* and so its action is any name */
	const char *offer = NULL;

	for (int i = 0; i < call->nargs; i++)
	{
		const char *name = call->args[i].name;
		const Naming *naming = find_naming(name);

		if (naming == NULL || (naming->is_offer && has_steps))
			continue;
		(void) rows_require(named_sheet(call->rules, naming), arg_text(call, name), name);
		offer = naming->is_offer ? arg_text(call, name) : offer;
	}
	for (size_t i = 0; i < lengthof(bundle_arguments); i++)
	{
		if (arg_given(call, bundle_arguments[i]))
			(void) arg_amounts(call, bundle_arguments[i]);
	}

	if (call->expected != NULL)
		check_expected_names(call->rules, call->expected);
	if (arg_given(call, "track"))
		require_track_key(call->rules, arg_text(call, "track"));
	if (arg_given(call, "method"))
		check_method(call->rules, arg_text(call, "method"));
	if (arg_given(call, "gift"))
		(void) arg_gift(call);
	if (has_steps)
		tally_put(&made->actions, custom_name(check_key(arg_text(call, "action"), "action")), 1);
	if (arg_given(call, "template"))
	{
		(void) arg_item_spec(call);
		if (arg_given(call, "item_id"))
			tally_put(&made->item_ids, arg_id(call, "item_id"), 1);
	}
	return offer;
}

/* The id of any other item is drawn, and so differs from player to player. */
void
check_granted_id(const char *item_id, const MadeNames *made)
{
	if (tally_get(&made->item_ids, item_id) == 0)
		refuse(REASON_no_such_item,
			   "the plan grants no item \"%s{item_id}\"" HINT
			   "Give that item_id to a grant_item, or pick the item by what it is.",
			   shorten(item_id));
}

static void
check_items_of_steps(const List *steps, const MadeNames *made)
{
	foreach_ptr(const Step, step, steps)
	{
		if (step->kind == STEP_DESTROY_ITEM || step->kind == STEP_EDIT_ITEM)
			check_granted_id(step->key, made);
		if (step->kind != STEP_ROLL)
			continue;
		check_items_of_steps(step->as.fork.won, made);
		check_items_of_steps(step->as.fork.lost, made);
	}
}

/* Refuse a call that names an item which no player will ever have. */
void
check_granted(const Call *call, List *picked_ids, const MadeNames *made)
{
	List *ids = list_copy(picked_ids);
	List *offered = arg_given(call, "goods") ? arg_side(call, "goods").items : NIL;

	if (arg_given(call, "item_id"))
		ids = lappend(ids, unconstify(char *, arg_id(call, "item_id")));
	if (arg_given(call, "item_ids"))
		ids = list_concat(ids, arg_ids(call, "item_ids", MAX_CONSUMED));
	foreach_ptr(const char, id, ids)
		check_granted_id(id, made);
	foreach_ptr(const OfferedItem, item, offered)
		check_granted_id(item->item_id, made);
	if (arg_given(call, "steps"))
		check_items_of_steps(read_steps(call->rules, arg_json(call, "steps")), made);
}

/* A name in history */
void
check_action_name(const Ruleset *rules, const char *name, const MadeNames *made)
{
	const char *key = after_prefix(name, custom_name(""));
	const Action *action = find_action(name);

	if (key != NULL
			? find_row(rules->custom_actions, key) != NULL || tally_get(&made->actions, name) != 0
			: action != NULL && action->named_by == NULL)
		return;
	refuse(REASON_no_such_action,
		   "history has no action \"%s{action}\"" HINT
		   "Name a function, or write custom: before the key of one of the game's own actions.",
		   shorten(name));
}

void
check_offer_key(const Ruleset *rules, const char *key)
{
	for (size_t i = 0; i < lengthof(namings); i++)
	{
		if (namings[i].is_offer && rows_find(named_sheet(rules, &namings[i]), key) != NULL)
			return;
	}
	refuse_unknown_key(key, "offer or content");
}
