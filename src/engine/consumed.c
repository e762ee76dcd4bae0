/*
 * consumed.c
 *		The items that a player names for an offer to use up.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/timestamp.h"

#include "engine/consumed.h"
#include "engine/player_items.h"
#include "pg/json.h"
#include "rules/consumes.h"

static void
check_item_count(bool is_right, const Offer *action)
{
	if (is_right)
		return;
	if (action->consumed > 1)
		refuse(REASON_wrong_item_count,
			   "action \"%s{key}\" uses up %d{needed} items" HINT
			   "Pass that many item_ids to game_rules.perform_with().",
			   action->key, action->consumed);
	refuse(REASON_wrong_item_count, "action \"%s{key}\" uses up %s item" HINT "%s", action->key,
		   action->consumed ? "one" : "no",
		   action->consumed ? "Pass its item_id, and a quantity of 1."
							: "Leave out item_id and expected_seq.");
}

static List *
arg_items(Player *player, const Offer *action)
{
	List *ids = arg_ids(player->call, "item_ids", MAX_CONSUMED);
	List *items = NIL;

	check_item_count(list_length(ids) == action->consumed, action);
	foreach_ptr(const char, id, ids)
	{
		GameItem *item = require_item(player, id);

		if (list_member_ptr(items, item))
			refuse(REASON_named_twice,
				   "item \"%s{item_id}\" is listed twice" HINT "List each item once.", id);
		items = lappend(items, item);
	}
	if (list_length(ids) == 1)
		player->entry.item_id = linitial(ids);
	return items;
}

/* Those that item_ids or item_id names, which have to be as many as the action uses up. */
List *
arg_consumed(Player *player, const Offer *action, int quantity)
{
	const Call *call = player->call;

	if (arg_declared(call, "item_ids"))
		return arg_items(player, action);
	check_item_count(action->consumed == 0
						 ? !arg_given(call, "item_id") && !arg_given(call, "expected_seq")
						 : action->consumed == 1 && arg_given(call, "item_id") && quantity == 1,
					 action);
	return action->consumed ? list_make1(arg_item(player)) : NIL;
}

static Candidate
as_candidate(const Player *player, const GameItem *item)
{
	return (Candidate){item_template(player, item), item->rarity, item->level,
					   item_deadline(player->call->rules, item) != DT_NOEND};
}

static Refusal *
mismatch_refusal(const Player *player, const Offer *action, const List *items)
{
	Candidate *candidates = palloc(list_length(items) * sizeof(Candidate));
	int wrong;

	Assert(list_length(items) == action->consumed);
	foreach_ptr(const GameItem, item, items)
		candidates[foreach_current_index(item)] = as_candidate(player, item);
	wrong = first_unmatched(action, candidates);
	if (wrong < 0)
		return NULL;
	return make_refusal(
		REASON_wrong_item,
		"%s{kind} \"%s{key}\" does not take item \"%s{item_id}\"" HINT
		"It takes %s, and this is %s@%d.%s",
		action->noun, action->key, ((const GameItem *) list_nth(items, wrong))->id,
		shorten(action->consumes), candidates[wrong].kind->key, candidates[wrong].level,
		candidates[wrong].expires ? " An item that expires fits only by its template." : "");
}

/* Why the offer cannot use up these items.  A sale has no parts, and takes any. */
Refusal *
consumed_refusal(const Player *player, const Offer *offer, const List *items)
{
	Refusal *refusal = offer->consumed > 0 ? mismatch_refusal(player, offer, items) : NULL;

	foreach_ptr(const GameItem, item, items)
	{
		if (refusal == NULL)
			refusal = item->slot != NULL ? equipped_item_refusal(item) : locked_item_refusal(item);
	}
	return refusal;
}

/* Whether the item could be used up for that part. */
bool
can_consume(const Player *player, const GameItem *item, const ItemPart *part)
{
	Candidate candidate = as_candidate(player, item);

	return item->slot == NULL && !item->locked && fits_part(part, &candidate);
}

/* How many of the player's items could be used up for it. */
static int
count_fitting(Player *player, const ItemPart *part)
{
	List *items = all_items(player);
	int count = 0;

	CHECK_FOR_INTERRUPTS();
	foreach_ptr(const GameItem, item, items)
		count += can_consume(player, item, part);
	list_free(items);
	return count;
}

/* Such as [{"count": 3, "held": 2, "any_of": [{"rarity": "common", "least_level": 0}]}] */
Jsonb *
item_parts_to_jsonb(Player *player, const Offer *action)
{
	static const char *const trait_names[] = {"template", "rarity", "slot"};
	Json json = {0};

	json_open_array(&json, NULL);
	foreach_row(part, action->parts)
	{
		json_open_object(&json, NULL);
		json_int(&json, "count", part->count);
		json_int(&json, "held", count_fitting(player, part));
		json_open_array(&json, "any_of");
		for (ItemTrait trait = 0; trait < NUM_ITEM_TRAITS; trait++)
		{
			foreach_count(least, &part->least_levels[trait])
			{
				json_open_object(&json, NULL);
				if (trait != BY_ANY)
					json_text(&json, trait_names[trait], least->key);
				json_int(&json, "least_level", least->value);
				json_close_object(&json);
			}
		}
		json_close_array(&json);
		json_close_object(&json);
	}
	json_close_array(&json);
	return json_finish(&json);
}
