/*
 * picks.c
 *		Choosing the value of an argument by what a player has, or can take.
 *
 * A pick only puts candidates in order.  Whether the player may take one is for the action to
 * say, and so "the cheapest that I can afford" needs no rule here.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "engine/consumed.h"
#include "engine/expiry.h"
#include "engine/offers.h"
#include "engine/player_items.h"
#include "engine/queues.h"
#include "rules/attributes.h"
#include "simulator/picks.h"
#include "store/items.h"
#include "store/journal.h"
#include "store/memory.h"
#include "store/parcels.h"

/* One thing that a player could choose */
typedef struct Option
{
	const char *name; /* NULL if it is named by its position, which is a seq */
	int64 position;
	int64 rank; /* by the pick's order, unless that is BY_POSITION */
	const GameItem *item;
	bool too_dear;
} Option;

static List *
add_option(List *options, Option option)
{
	CHECK_FOR_INTERRUPTS();
	return lappend(options, memcpy(palloc(sizeof(Option)), &option, sizeof(Option)));
}

static bool
is_ordered_by(const Pick *pick, const char *order)
{
	return strcmp(pick->order, order) == 0;
}

static bool
item_matches(const Pick *pick, const Player *player, const GameItem *item)
{
	return (item->slot != NULL ? pick->if_worn : pick->if_not_worn) &&
		   (pick->kind == NULL || strcmp(item->template_key, pick->kind->key) == 0) &&
		   (pick->rarity == NULL || same_text(item->rarity, pick->rarity->key)) &&
		   (pick->slot == NULL || same_text(item_template(player, item)->slot, pick->slot)) &&
		   (pick->below_level == 0 || item->level < pick->below_level) &&
		   !item_is_gone(player->call, item);
}

static int64
item_rank(const Pick *pick, const Player *player, const GameItem *item)
{
	Tally attributes;

	if (is_ordered_by(pick, BY_POSITION) || is_ordered_by(pick, BY_LEVEL))
		return item->level;
	attributes = item_attributes(player->call->rules, item_template(player, item), item);
	return tally_get(&attributes, pick->order);
}

static List *
list_items(const Pick *pick, Player *player)
{
	List *items = (pick->if_not_worn ? read_items : read_equipped_items)(player->character,
																		 player->mode->key);
	List *options = NIL;

	foreach_ptr(const GameItem, item, items)
	{
		if (item_matches(pick, player, item))
			options = add_option(
				options, (Option){item->id, item->arrival, item_rank(pick, player, item), item});
	}
	return options;
}

static List *
list_names(const Pick *pick, Player *player)
{
	List *options = NIL;

	foreach_ptr(const char, name, pick->names)
		options = add_option(options, (Option){name, foreach_current_index(name)});
	return options;
}

static int64
sum_of(const Tally *amounts)
{
	int64 sum = 0;

	foreach_count(amount, amounts)
		sum = saturating_add(sum, amount->value);
	return sum;
}

/* A quote costs far less than an action that is refused. */
static List *
list_offers(const Pick *pick, Player *player)
{
	const Ruleset *rules = player->call->rules;
	List *options = NIL;

	foreach_ptr(const char, name, pick->names)
	{
		const void *row = rows_find(named_sheet(rules, pick->naming), name);
		const Offer *offer = pick->is_sale ? resource_sale(rules, row) : row;
		Quote quote;

		if (offer->mode != NULL && offer->mode != player->mode)
			continue;
		quote = quote_offer(player, offer, 1);
		if (quote.refusal == NULL)
			options =
				add_option(options, (Option){name, foreach_current_index(name),
											 is_ordered_by(pick, BY_COST) ? sum_of(&quote.cost)
																		  : offer->seconds,
											 .too_dear = quote.missing.size > 0});
	}
	return options;
}

static List *
list_jobs(const Pick *pick, Player *player)
{
	List *jobs = player_jobs(player);
	List *options = NIL;

	foreach_ptr(const Job, job, jobs)
		options = add_option(options, (Option){NULL, job->seq});
	return options;
}

/* A gift that has lapsed keeps its row for a while, but no player is shown it. */
static List *
list_parcels(const Pick *pick, Player *player)
{
	List *parcels = read_parcels(player->character, player->mode->key);
	List *options = NIL;

	foreach_ptr(const Parcel, parcel, parcels)
	{
		if (!is_parcel(parcel, PARCEL_GIFT) || parcel->expires_at > player->call->now)
			options = add_option(options, (Option){NULL, parcel->seq});
	}
	return options;
}

static List *
list_stat_changes(const Pick *pick, Player *player)
{
	List *entries = rows_in_memory(&journal_table);
	List *options = NIL;

	foreach_ptr(const Entry, entry, entries)
	{
		if (is_action(entry, "adjust_stat") || is_action(entry, "set_stat"))
			options = add_option(options, (Option){NULL, entry->seq});
	}
	return options;
}

static int
compare_options(const ListCell *a, const ListCell *b)
{
	const Option *first = lfirst(a);
	const Option *second = lfirst(b);

	if (first->rank != second->rank)
		return first->rank < second->rank ? -1 : 1;
	return (first->position > second->position) - (first->position < second->position);
}

/* Take so many options that fit this part and no later one before "end".  Returns how many lack. */
static int
take_fitting(const Player *player, const ItemPart *part, const ItemPart *end, int count,
			 List *options, ArrayBuildState *ids)
{
	foreach_ptr(Option, option, options)
	{
		bool fits = count > 0 && option->item != NULL && can_consume(player, option->item, part);

		for (const ItemPart *later = part + 1; fits && later < end; later++)
			fits = !can_consume(player, option->item, later);
		if (!fits)
			continue;
		(void) accumArrayResult(ids, CStringGetTextDatum(option->name), false, TEXTOID,
								CurrentMemoryContext);
		option->item = NULL;
		count--;
	}
	return count;
}

/* The one candidate for item_ids, or none: the first items for each part that is consumed. */
static List *
pick_consumed(const Pick *pick, const Player *player, List *options)
{
	const Offer *action =
		find_row(player->call->rules->custom_actions, arg_text(player->call, "action"));
	ArrayBuildState *ids = initArrayResult(TEXTOID, CurrentMemoryContext, false);
	Picked *picked = palloc0(sizeof(Picked));

	foreach_row(part, action->parts)
	{
		int left = take_fitting(player, part, action->parts.rows + action->parts.count, part->count,
								options, ids);

		if (take_fitting(player, part, part, left, options, ids) > 0)
			return NIL;
	}
	picked->argument =
		(Argument){pick->argument->name, TEXTARRAYOID, makeArrayResult(ids, CurrentMemoryContext)};
	return list_make1(picked);
}

static Picked *
as_picked(const Pick *pick, const Option *option)
{
	Picked *picked = palloc(sizeof(Picked));

	*picked = (Picked){
		{pick->argument->name, pick->argument->type,
		 option->name ? CStringGetTextDatum(option->name) : Int64GetDatum(option->position)},
		pick->source == PICK_OFFER ? option->name : NULL};
	return picked;
}

/* Of the offers that are too dear, the first comes last, to say what the player is short of. */
List *
pick_candidates(const Pick *pick, Player *player)
{
	static List *(*const lists[])(const Pick *,
								  Player *) = {[PICK_ITEM] = list_items,
											   [PICK_ITEM_ID] = list_names,
											   [PICK_OFFER] = list_offers,
											   [PICK_TRACK] = list_names,
											   [PICK_JOB] = list_jobs,
											   [PICK_PARCEL] = list_parcels,
											   [PICK_STAT_CHANGE] = list_stat_changes};
	List *options = lists[pick->source](pick, player);
	List *candidates = NIL;
	Picked *too_dear = NULL;

	foreach_ptr(Option, option, options)
	{
		if (is_ordered_by(pick, BY_POSITION))
			option->rank = option->position;
		if (pick->highest)
			option->rank = ~option->rank;
	}
	list_sort(options, compare_options);
	if (pick->argument->type == TEXTARRAYOID)
		return pick_consumed(pick, player, options);

	foreach_ptr(const Option, option, options)
	{
		if (!option->too_dear)
			candidates = lappend(candidates, as_picked(pick, option));
		else if (too_dear == NULL)
			too_dear = as_picked(pick, option);
	}
	return too_dear != NULL ? lappend(candidates, too_dear) : candidates;
}
