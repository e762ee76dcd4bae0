/*
 * prospects.c
 *		The best terms that the modifiers of one version can still give a player.
 *
 * Rows that are over do not count.  Each number is worked out when it is first wanted, and
 * those that no row names share one answer.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/prospects.h"
#include "rules/conditions.h"
#include "rules/offer.h"
#include "rules/tracks.h"

/* In rows weighed.  After so many, the rows of a subject and those for all are weighed apart. */
#define PROSPECTS_WORK 2000000

static void
forget_cost(Tally *marks, const Tally *cost)
{
	foreach_count(part, cost)
		tally_set(marks, part->key, 0);
}

static void
forget_rung(Tally *marks, const EnhancementLevel *rung)
{
	forget_cost(marks, rung->cost);
	forget_cost(marks, rung->protection_cost);
}

/* Leave out whatever a player can spend. */
static void
forget_costs(Tally *marks, const Ruleset *rules)
{
	foreach_row(action, rules->custom_actions)
		forget_cost(marks, action->cost);
	foreach_row(queue, rules->queues)
		forget_cost(marks, queue->rush_cost);
	foreach_row(rarity, rules->rarities)
		forget_cost(marks, rarity->reforge_cost);
	foreach_row(rung, rules->enhancement_levels)
		forget_rung(marks, rung);
	foreach_row(rung, rules->enhancement_methods)
		forget_rung(marks, rung);
	foreach_row(recipe, rules->recipes)
		forget_cost(marks, recipe->offer.cost);
	foreach_row(adventurer, rules->adventurers)
		forget_cost(marks, adventurer->offer.cost);
	foreach_row(upgrade, rules->upgrades)
		forget_cost(marks, upgrade->offer.cost);
}

/* A deadline or a reset may take a mark too, but those cannot be had at will. */
static Tally
find_marks(const Ruleset *rules)
{
	Tally marks = {0};

	foreach_row(modifier, rules->modifiers)
	{
		foreach_count(bound, modifier->requirement.below)
		{
			const char *key;
			const Resource *resource = meaning_of(rules, bound->key, &key) == MEANS_RESOURCE
										   ? find_row(rules->resources, key)
										   : NULL;

			if (resource != NULL && !resource->tradeable && !resource->retired &&
				resource->repeats_at == 0 && resource != rules->settings->currency)
				tally_put(&marks, resource->key, 1);
		}
	}
	if (marks.size == 0)
		return marks;

	forget_costs(&marks, rules);
	foreach_row(resource, rules->resources)
	{
		if (resource->then_spend != NULL)
			tally_set(&marks, resource->then_spend->key, 0);
	}
	foreach_row(row, rules->shop_offers)
	{
		if (row->goods.resource != NULL && row->sell_price > 0)
			tally_set(&marks, row->goods.resource->key, 0);
	}
	return marks;
}

Prospects *
new_prospects(const Ruleset *rules, int64 now)
{
	Prospects *prospects = palloc(sizeof(Prospects));

	*prospects = (Prospects){rules, {now, PG_INT64_MAX}, .memory = CurrentMemoryContext};
	for (ModifierTarget target = 0; target < NUM_MODIFIER_TARGETS; target++)
	{
		foreach_modifier(modifier, rules->modifier_index.by_target[target])
		{
			if (modifier->mode != NULL && modifier->ends_at > now)
				tally_put(&prospects->modes, modifier->mode, 1);
		}
	}

	/* The index is empty if the sheet of modifiers is broken. */
	if (rules->modifier_index.has_requirements)
		prospects->marks = find_marks(rules);
	return prospects;
}

/* The modes that no modifier names have the same outlook. */
Outlook
outlook_in(Prospects *prospects, const GameMode *mode)
{
	return (Outlook){prospects, tally_get(&prospects->modes, mode->key) ? mode : NULL};
}

/* Whether the rows with no subject are about this one. */
bool
is_changed_by_all(const Ruleset *rules, ModifierTarget target, const char *subject)
{
	return target != MODIFIES_REWARD || !is_spared(rules, subject);
}

/* Those that the index has under this name, and that may yet hold. */
Modifiers
rows_of_run(Outlook outlook, ModifierTarget target, const char *run)
{
	const ModifierIndex *index = &outlook.prospects->rules->modifier_index;
	Modifiers all = index->by_target[target];
	Modifiers found = {0};

	for (int64 i = tally_get_or(&index->runs[target], run, all.count); i < all.count; i++)
	{
		const Modifier *row = all.rows[i];

		if (row->ends_at <= outlook.prospects->window.from || strcmp(row->run, run) != 0)
			break;
		if (row->mode == NULL || (outlook.mode && strcmp(row->mode, outlook.mode->key) == 0))
			append_modifier(&found, row);
	}
	return found;
}

/* Does a step that always raises these marks put the row out of reach for as long as it lasts? */
static bool
is_used_up(const Ruleset *rules, const Modifier *row, const Tally *raised)
{
	foreach_count(bound, row->requirement.below)
	{
		const char *key;

		if (raised->size > 0 && meaning_of(rules, bound->key, &key) == MEANS_RESOURCE &&
			tally_get(raised, key) > 0 && resource_end(rules, key) >= row->ends_at)
			return true;
	}
	return false;
}

/* The extreme of the rows of one run, and perhaps of those with no subject too. */
static Modifiers
answer(Outlook outlook, ModifierTarget target, const char *run, bool with_all, Aim aim,
	   const Tally *raised)
{
	Prospects *prospects = outlook.prospects;
	MemoryContext caller = MemoryContextSwitchTo(prospects->memory);
	char *question = psprintf("%d %d %d %s %s %s", target, with_all, aim,
							  outlook.mode ? outlook.mode->key : "", run, tally_describe(raised));
	int place = (int) tally_get(&prospects->places, question);

	CHECK_FOR_INTERRUPTS();
	if (place == 0)
	{
		Modifiers *found = palloc(sizeof(Modifiers));
		Modifiers rows = {0};

		for (int i = 0; i <= with_all; i++)
		{
			Modifiers some = rows_of_run(outlook, target, i == 0 ? run : "");

			foreach_modifier(row, some)
			{
				if (!is_used_up(prospects->rules, row, raised))
					append_modifier(&rows, row);
			}
			if (some.count > 0)
				pfree(some.rows);
		}
		*found = extreme_of(prospects->rules, rows, aim, prospects->window, &prospects->work);
		if (rows.count > 0)
			pfree(rows.rows);
		prospects->answers = lappend(prospects->answers, found);
		place = list_length(prospects->answers);
		tally_put(&prospects->places, question, place);
	}
	MemoryContextSwitchTo(caller);
	return *(Modifiers *) list_nth(prospects->answers, place - 1);
}

static Modifiers
find_extreme(Outlook outlook, ModifierTarget target, const char *subject, Aim aim,
			 const Tally *raised)
{
	const Ruleset *rules = outlook.prospects->rules;
	const ModifierIndex *index = &rules->modifier_index;
	Modifiers both = {0};

	if (index->by_target[target].count == 0)
		return both;
	if (!is_changed_by_all(rules, target, subject))
		return answer(outlook, target, subject, false, aim, raised);
	if (*subject == '\0' || tally_get_or(&index->runs[target], subject, -1) < 0)
		return answer(outlook, target, "", false, aim, raised);
	if (outlook.prospects->work <= PROSPECTS_WORK)
		return answer(outlook, target, subject, true, aim, raised);

	for (int i = 0; i < 2; i++)
	{
		Modifiers part = answer(outlook, target, i == 0 ? "" : subject, false, aim, raised);

		foreach_modifier(row, part) append_modifier(&both, row);
	}
	return both;
}

/* The subject of XP is "". */
Modifiers
extreme_modifiers(Outlook outlook, ModifierTarget target, const char *subject, Aim aim)
{
	return find_extreme(outlook, target, subject, aim, &(Tally){0});
}

/* Whether it can be taken in this mode, now or later. */
bool
is_open_in(const Prospects *prospects, const Offer *offer, const GameMode *mode)
{
	return !offer->retired && !offer->unpriced && offer->withdrawn == NULL && !mode->retired &&
		   (offer->mode == NULL || offer->mode == mode) &&
		   closing_time(prospects->rules, offer) > prospects->window.from;
}

static bool
is_reward(const Offer *offer)
{
	return offer->kind == OFFER_ACTION || offer->kind == OFFER_CONTENT;
}

/* The marks that every use raises, whatever modifiers hold. */
static Tally
marks_raised(Outlook outlook, const Offer *offer)
{
	const Prospects *prospects = outlook.prospects;
	Tally given = {0};
	Tally counted = {0};
	Tally raised = {0};
	Tally action;

	if (prospects->marks.size == 0)
		return raised;
	foreach_count(part, offer->reward)
	{
		if (resource_end(prospects->rules, part->key) == PG_INT64_MAX ||
			tally_get(&prospects->marks, part->key) > 0)
			tally_set(&given, part->key,
					  is_reward(offer)
						  ? modified_amount(part->value, extreme_modifiers(outlook, MODIFIES_REWARD,
																		   part->key, LOWEST))
						  : part->value);
	}
	action = tally_of(history_name(offer), 1);
	add_counted(prospects->rules, COUNT_ACTION, &action, 1, &counted);
	add_counted(prospects->rules, COUNT_GAINED, &given, 1, &counted);
	foreach_count(mark, &prospects->marks)
		tally_set(&raised, mark->key,
				  tally_get(&given, mark->key) > 0 || tally_get(&counted, mark->key) > 0);
	return raised;
}

/* What "counts" calls a use of it.  A sale that takes no resource takes an item. */
const char *
history_name(const Offer *offer)
{
	switch (offer->kind)
	{
		case OFFER_ACTION:
			return psprintf(CUSTOM_PREFIX "%s", offer->key);
		case OFFER_PURCHASE:
			return "buy";
		case OFFER_SALE:
			return offer->cost->size > 0 ? "sell" : "sell_item";
		case OFFER_MILESTONE:
			return "claim_milestones";
		case OFFER_CONTENT:
			return "craft";
	}
	pg_unreachable();
}

/* The best for a player, less those that its own uses put an end to, as to a first-time discount.
 */
Modifiers
lasting_modifiers(Outlook outlook, const Offer *offer, ModifierTarget target, const char *subject)
{
	Tally raised = marks_raised(outlook, offer);

	return find_extreme(outlook, target, subject,
						target == MODIFIES_COST || target == MODIFIES_DURATION ? LOWEST : HIGHEST,
						&raised);
}

/* Returns false if it does not fit.  The shop's usual price for a quantity may beat a small sale.
 */
bool
best_cost(Outlook outlook, const Offer *offer, Multipliers multipliers, int64 quantity, Tally *cost)
{
	const Ruleset *rules = outlook.prospects->rules;
	const char *subject = rules->modifiers.count > 0 ? cost_subject(offer) : NULL;
	Modifiers modifiers =
		subject ? lasting_modifiers(outlook, offer, MODIFIES_COST, subject) : (Modifiers){0};
	Tally each;
	Tally all = {0};

	if (!offer_cost(offer, multipliers, 0, quantity, cost))
		return false;
	if (modifiers.count > 0 &&
		modified_cost(rules, offer->cost, modifiers, offer->priced_as, multipliers, &each) &&
		tally_add_all(&all, &each, quantity) &&
		(offer->kind != OFFER_PURCHASE || tally_shortfall(&all, cost).size > 0))
		*cost = all;
	return true;
}

/* The resources that one use gives, without those that have ended. */
Tally
best_reward(Outlook outlook, const Offer *offer)
{
	const Prospects *prospects = outlook.prospects;
	Tally reward = {0};

	foreach_count(part, offer->reward)
	{
		Modifiers modifiers = is_reward(offer)
								  ? lasting_modifiers(outlook, offer, MODIFIES_REWARD, part->key)
								  : (Modifiers){0};

		if (resource_end(prospects->rules, part->key) > prospects->window.from)
			tally_set(&reward, part->key, modified_amount(part->value, modifiers));
	}
	return reward;
}
