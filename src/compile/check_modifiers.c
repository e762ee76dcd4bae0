/*
 * check_modifiers.c
 *		Modifiers that can never apply, and those that make a number too large.
 *
 * A row that is over is history, and has no problem whatever has become of its subject.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/check_modifiers.h"
#include "compile/definition.h"
#include "compile/prospects.h"
#include "pg/compat.h"
#include "rules/conditions.h"
#include "rules/enhance.h"
#include "rules/loot.h"
#include "rules/offer.h"

#define NEVER "can never apply, as "

static bool
is_subject_of_cost(const Ruleset *rules, const char *subject)
{
	const char *key;

	if ((key = after_prefix(subject, ACTION_SUBJECT)) != NULL)
		return find_row(rules->custom_actions, key) != NULL;
	if ((key = after_prefix(subject, OFFER_SUBJECT)) != NULL)
		return find_row(rules->shop_offers, key) != NULL;
	key = after_prefix(subject, LADDER_SUBJECT);
	return key != NULL && find_ladder(rules, key).count > 0;
}

static const char *
expected_loot_subject(const Ruleset *rules, const Modifier *modifier)
{
	const LootTable *table = find_row(rules->loot_tables, run_of(modifier));
	const char *mark = table ? strstr(modifier->subject, OUTCOME_MARK) : NULL;

	if (table == NULL)
		return "a key of loot_tables, perhaps with a slash and an outcome";
	if (table->retired)
		return NULL;
	if (table->kind == LOOT_BOX)
		return "a table that is not a box, whose stock is fixed";
	if (mark == NULL)
		return table->kind == LOOT_WEIGHTED ? "TABLE/OUTCOME for a weighted table" : NULL;
	foreach_row(entry, table->entries)
	{
		if (strcmp(loot_outcome(entry), mark + 1) == 0)
			return NULL;
	}
	return "a table and what one of its own entries gives";
}

/* What the subject should have been, or NULL if it is right. */
static const char *
expected_subject(const Ruleset *rules, const Modifier *modifier)
{
	const char *subject = modifier->subject;

	switch (modifier->target)
	{
		case MODIFIES_XP:
		case MODIFIES_BAG_SIZE:
			return subject == NULL ? NULL : "empty";
		case MODIFIES_REWARD:
		case MODIFIES_REFILL_UP_TO:
		case MODIFIES_REFILL_AMOUNT:
			return subject == NULL || find_row(rules->resources, subject) ? NULL
																		  : "a key of resources";
		case MODIFIES_DURATION:
		case MODIFIES_QUEUE_SLOTS:
			return subject == NULL || find_row(rules->queues, subject) ? NULL : "a key of queues";
		case MODIFIES_COST:
			return subject == NULL || is_subject_of_cost(rules, subject)
					   ? NULL
					   : "action/, offer/ or ladder/ and then a key of one";
		case MODIFIES_ENHANCE_CHANCE:
			return subject == NULL || find_ladder(rules, subject).count > 0 ? NULL : "a ladder";
		case MODIFIES_LOOT_CHANCE:
			return expected_loot_subject(rules, modifier);
		case MODIFIES_LOOT_ROLLS:
			return subject && find_row(rules->loot_tables, subject) ? NULL : "a key of loot_tables";
		case NUM_MODIFIER_TARGETS:
			break;
	}
	pg_unreachable();
}

/* The action or the offer whose cost it changes, or NULL. */
static const Offer *
offer_named(const Ruleset *rules, const Modifier *modifier)
{
	const char *key;

	if (modifier->target != MODIFIES_COST)
		return NULL;
	if ((key = after_prefix(modifier->subject, ACTION_SUBJECT)) != NULL)
		return find_row(rules->custom_actions, key);
	key = after_prefix(modifier->subject, OFFER_SUBJECT);
	return key ? (const Offer *) find_row(rules->shop_offers, key) : NULL;
}

static bool
is_of_refill(const Modifier *modifier)
{
	return modifier->target == MODIFIES_REFILL_UP_TO || modifier->target == MODIFIES_REFILL_AMOUNT;
}

/* Why its subject, which exists, has no use for it; or NULL. */
static const char *
subject_fault(const Ruleset *rules, const Modifier *modifier)
{
	const Offer *offer = offer_named(rules, modifier);
	const Resource *resource = modifier->target == MODIFIES_REWARD || is_of_refill(modifier)
								   ? find_row(rules->resources, modifier->subject)
								   : NULL;
	const LootTable *table =
		modifier->target == MODIFIES_LOOT_CHANCE || modifier->target == MODIFIES_LOOT_ROLLS
			? find_row(rules->loot_tables, run_of(modifier))
			: NULL;

	if ((offer && offer->retired) || (resource && resource->retired) || (table && table->retired))
		return "is retired: retire this row too";
	if (resource != NULL && is_of_refill(modifier) && resource->refill_up_to == 0)
		return "does not refill";
	if (resource != NULL && resource->ends_at <= modifier->starts_at)
		return "ends before this row starts";
	if (offer == NULL)
		return NULL;
	if (offer->cost->size == 0)
		return "has no price";
	if (offer->mode && modifier->mode && strcmp(offer->mode->key, modifier->mode) != 0)
		return "is of another mode";
	return holds_within(modifier, (Window){offer->starts_at, offer->ends_at})
			   ? NULL
			   : "is not open within this row's dates";
}

void
check_subject(Compiler *compiler, const Ruleset *rules, const Modifier *modifier)
{
	const char *expected = expected_subject(rules, modifier);
	const char *fault = expected || !modifier->subject ? NULL : subject_fault(rules, modifier);

	if (expected != NULL)
		report(compiler, modifier, "subject", "for the target %s it must be %s, not \"%s\"",
			   WORDS(modifiers, target)[modifier->target], expected,
			   modifier->subject ? modifier->subject : "");
	else if (fault != NULL)
		report(compiler, modifier, "subject", NEVER "%s %s", modifier->subject, fault);
	else if (is_of_refill(modifier) && rules->first_refilling == NULL)
		report(compiler, modifier, "target", NEVER "no resource refills");
}

static void
check_conditions(Compiler *compiler, const Ruleset *rules, const Modifier *modifier)
{
	const GameMode *mode = modifier->mode ? find_row(rules->modes, modifier->mode) : NULL;

	if (mode != NULL && mode->retired)
		report(compiler, modifier, "mode", NEVER "%s is retired: retire this row too", mode->key);
	check_bounds_agree(compiler, modifier, &modifier->requirement, "can never apply");
	foreach_count(least, modifier->requirement.least)
	{
		const char *fault = why_out_of_reach(rules, least);
		const char *key;

		if (fault != NULL)
			report(compiler, modifier, "requires", NEVER "%s", fault);
		else if (least->value > 0 && meaning_of(rules, least->key, &key) == MEANS_RESOURCE &&
				 resource_end(rules, key) <= modifier->starts_at)
			report(compiler, modifier, "requires", NEVER "%s ends before this row starts", key);
	}
}

/* A percentage in the column plus is easily meant as something else than it does. */
static void
check_plus(Compiler *compiler, const Modifier *modifier)
{
	Decimal size = modifier->plus < 0 ? -modifier->plus : modifier->plus;

	if (modifier->target == MODIFIES_ENHANCE_CHANCE && size > DECIMAL_ONE)
		report(compiler, modifier, "plus",
			   "is more than a whole chance: for five points more, write 0.05 or 5%%");
	else if (modifier->target != MODIFIES_ENHANCE_CHANCE &&
			 modifier->target != MODIFIES_LOOT_CHANCE && size > 0 && size < DECIMAL_ONE &&
			 modifier->factor == DECIMAL_ONE)
		report(compiler, modifier, "plus",
			   "is less than 1, and the number is whole: for 50%% more, write a factor of 1.5");
}

/* Does each of the wider bounds follow from the narrower ones? */
static bool
follows_from(const Tally *wider, const Tally *narrower, bool below)
{
	foreach_count(bound, wider)
	{
		int64 none = below ? PG_INT64_MAX : PG_INT64_MIN;
		int64 other = narrower ? tally_get_or(narrower, bound->key, none) : none;

		if (below ? other > bound->value : other < bound->value)
			return false;
	}
	return true;
}

static bool
covers_subject(const Ruleset *rules, const Modifier *first, const Modifier *later)
{
	if (first->subject == NULL)
		return later->subject == NULL || is_changed_by_all(rules, later->target, later->subject);
	return later->subject != NULL &&
		   (strcmp(first->subject, later->subject) == 0 || strcmp(first->subject, later->run) == 0);
}

/* The two are of one target and group, and the first starts no later. */
static bool
shadows(const Ruleset *rules, const Modifier *first, const Modifier *later)
{
	return first < later && first->ends_at >= later->ends_at &&
		   covers_subject(rules, first, later) &&
		   (first->mode == NULL || (later->mode && strcmp(first->mode, later->mode) == 0)) &&
		   (first->cohorts.size == 0 ||
			(later->cohorts.size > 0 && follows_from(&later->cohorts, &first->cohorts, false))) &&
		   follows_from(first->requirement.least, later->requirement.least, false) &&
		   follows_from(first->requirement.below, later->requirement.below, true);
}

static int
by_group_and_start(const ListCell *a, const ListCell *b)
{
	const Modifier *first = lfirst(a);
	const Modifier *second = lfirst(b);
	int order = strcmp(first->exclusive_group, second->exclusive_group);

	if (order == 0)
		order = (first->starts_at > second->starts_at) - (first->starts_at < second->starts_at);
	return order != 0 ? order : (first > second) - (first < second);
}

/* The rows are of one target, and each has a group. */
static void
check_groups(Compiler *compiler, const Ruleset *rules, List *rows)
{
	List *current = NIL;

	list_sort(rows, by_group_and_start);
	foreach_ptr(Modifier, row, rows)
	{
		const Modifier *shadow = NULL;
		int kept = 0;

		CHECK_FOR_INTERRUPTS();
		if (current != NIL &&
			strcmp(((Modifier *) linitial(current))->exclusive_group, row->exclusive_group) != 0)
			current = NIL;
		foreach_ptr(Modifier, other, current)
		{
			if (other->ends_at > row->starts_at)
				lfirst(list_nth_cell(current, kept++)) = other;
			if (shadow == NULL && shadows(rules, other, row))
				shadow = other;
		}
		current = list_truncate(current, kept);
		if (shadow == NULL)
			current = lappend(current, row);
		else
			report(compiler, row, "exclusive_group",
				   NEVER "an earlier row of its group holds whenever it does: %s", shadow->key);
	}
}

void
check_modifiers(Compiler *compiler, const Ruleset *rules)
{
	List *grouped[NUM_MODIFIER_TARGETS] = {0};

	foreach_row(modifier, rules->modifiers)
	{
		CHECK_FOR_INTERRUPTS();
		if (modifier->retired)
			continue;
		if (modifier->ends_at <= modifier->starts_at)
			report(compiler, modifier, "ends_at", "must be later than starts_at");
		if (!holds_within(modifier, (Window){compiler->now, PG_INT64_MAX}))
			continue;

		check_subject(compiler, rules, modifier);
		check_conditions(compiler, rules, modifier);
		check_plus(compiler, modifier);

		/* In a group, a row that changes nothing still keeps the later ones from applying. */
		if (modifier->exclusive_group != NULL)
			grouped[modifier->target] = lappend(grouped[modifier->target], modifier);
		else if (modifier->plus == 0 && modifier->factor == DECIMAL_ONE)
			report(compiler, modifier, NULL, "changes nothing: give it a plus or a factor");
	}
	for (ModifierTarget target = 0; target < NUM_MODIFIER_TARGETS; target++)
		check_groups(compiler, rules, grouped[target]);
}

/* Sizes */

typedef struct SizeCheck
{
	Compiler *compiler;
	Outlook outlook;
	Tally blamed;
} SizeCheck;

static void
check_size(SizeCheck *check, ModifierTarget target, const char *subject, int64 amount)
{
	Modifiers most = extreme_modifiers(check->outlook, target, subject, HIGHEST);
	int64 limit = target == MODIFIES_DURATION ? PG_INT32_MAX : PG_INT64_MAX - 1;
	const char *key;

	if (most.count == 0 || amount > limit || modified_amount(amount, most) <= limit)
		return;
	key = most.rows[most.count - 1]->key;
	if (tally_get(&check->blamed, key) == 0)
		report(
			check->compiler, find_row(check->compiler->rules->modifiers, key), NULL,
			"can make a number too large: with the rows that can hold with it, the %s of %lld%s%s "
			"passes %lld",
			WORDS(modifiers, target)[target], (long long) amount, *subject ? " for " : "", subject,
			(long long) limit);
	tally_put(&check->blamed, key, 1);
}

static void
check_cost_size(SizeCheck *check, const char *subject, const Tally *cost)
{
	foreach_count(part, cost)
	{
		if (!is_spared(check->compiler->rules, part->key))
			check_size(check, MODIFIES_COST, subject, part->value);
	}
}

static void
check_offer_size(SizeCheck *check, const Offer *offer)
{
	if (offer->retired || offer->ends_at <= check->compiler->now)
		return;
	if (cost_subject(offer) != NULL)
		check_cost_size(check, cost_subject(offer), offer->cost);
	if (offer->kind == OFFER_PURCHASE)
		return;
	foreach_count(part, offer->reward)
		check_size(check, MODIFIES_REWARD, part->key, part->value);
	check_size(check, MODIFIES_XP, "", Max(offer->xp, 1));
	if (offer->queue != NULL)
		check_size(check, MODIFIES_DURATION, offer->queue->key, offer->seconds);
}

/* Chances, rolls and slots stop at their limits.  What a kill gives is known only in the call. */
static void
check_sizes(SizeCheck *check, const Ruleset *rules)
{
	check_size(check, MODIFIES_XP, "", 1);
	foreach_row(resource, rules->resources)
	{
		check_size(check, MODIFIES_REWARD, resource->key, 1);
		if (resource->refill_up_to == 0)
			continue;
		check_size(check, MODIFIES_REFILL_UP_TO, resource->key, resource->refill_up_to);
		check_size(check, MODIFIES_REFILL_AMOUNT, resource->key, resource->refill_amount);
	}
	foreach_row(entry, rules->loot_entries)
	{
		if (entry->goods.resource != NULL)
			check_size(check, MODIFIES_REWARD, entry->goods.resource->key, entry->max_quantity);
	}
	for (int i = 0; i < 2; i++)
	{
		foreach_row(rung, *(i == 0 ? (const Ladder *) &rules->enhancement_levels
								   : (const Ladder *) &rules->enhancement_methods))
			check_cost_size(check, psprintf(LADDER_SUBJECT "%s", rung->ladder), rung->cost);
	}
	foreach_row(row, rules->shop_offers)
		check_offer_size(check, &row->offer);
	foreach_row(action, rules->custom_actions)
		check_offer_size(check, action);

#define CHECK_CONTENT(sheet)                                                                       \
	foreach_row(content, rules->sheet)                                                             \
		check_offer_size(check, &content->offer);
	CHECK_CONTENT(bosses)
	CHECK_CONTENT(quests)
	CHECK_CONTENT(recipes)
	CHECK_CONTENT(achievements)
	CHECK_CONTENT(daily_challenges)
}

/* This reads every sheet, so none may be broken. */
void
check_modified_sizes(Compiler *compiler, const Ruleset *rules)
{
	SizeCheck check = {compiler, {new_prospects(rules, compiler->now)}};

	if (rules->modifiers.count == 0)
		return;
	check_sizes(&check, rules);
	foreach_row(mode, rules->modes)
	{
		check.outlook = outlook_in(check.outlook.prospects, mode);
		if (check.outlook.mode != NULL && !mode->retired)
			check_sizes(&check, rules);
	}
}
