/*
 * check_content.c
 *		Mistakes of design that one sheet of content shows by itself.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "adventure/sheets.h"
#include "rules/attributes.h"
#include "rules/item.h"
#include "adventure/progression.h"

#define MAX_PACKING_TRIES 100000

/* A part of the reward, as it is paid in the content's mode. */
static int64
paid_in_mode(const Offer *offer, const Count *part)
{
	return fold_saturating(product_of(part->value), offer->rewarded_as,
						   mode_multipliers(offer->mode));
}

static bool
reward_fits(const Offer *offer)
{
	int64 paid;

	foreach_count(part, offer->reward)
	{
		if (!fold(product_of(part->value), offer->rewarded_as, mode_multipliers(offer->mode),
				  &paid))
			return false;
	}
	return true;
}

static void
check_amounts(Compiler *compiler, ContentRows rows)
{
	foreach_row(content, rows)
	{
		Tally cost;

		if (content->offer.retired)
			continue;
		if (!offer_cost(&content->offer, mode_multipliers(content->offer.mode), 0, 1, &cost))
			report(compiler, content, "cost", "would overflow in mode %s",
				   content->offer.mode->key);
		if (!reward_fits(&content->offer))
			report(compiler, content, "reward", "would overflow in mode %s",
				   content->offer.mode->key);
		if (content->kind == KIND_BOSS && power_needed(content) == PG_INT64_MAX)
			report(compiler, content, "hp", "would overflow in mode %s", content->offer.mode->key);
	}
}

static void
check_effects(Compiler *compiler, ContentRows rows)
{
	foreach_row(content, rows)
	{
		if (!content->offer.retired && content->income_multiplier == DECIMAL_ONE &&
			content->power_multiplier == DECIMAL_ONE)
			report(compiler, content, "income_multiplier", "has no effect: both multipliers are 1");
	}
}

static void
check_rounding(Compiler *compiler, ContentRows rows)
{
	foreach_row(content, rows)
	{
		if (content->offer.retired)
			continue;
		foreach_count(part, content->offer.reward)
		{
			if (paid_in_mode(&content->offer, part) == 0)
				report(compiler, content, "reward", "%lld %s is rounded down to nothing in mode %s",
					   (long long) part->value, key_after_amount(part->key),
					   content->offer.mode->key);
		}
	}
}

void
check_bosses(Compiler *compiler, const Ruleset *rules)
{
	check_rounding(compiler, rules->bosses);
	check_amounts(compiler, rules->bosses);
}

void
check_quests(Compiler *compiler, const Ruleset *rules)
{
	check_rounding(compiler, rules->quests);
	check_amounts(compiler, rules->quests);
}

void
check_adventurers(Compiler *compiler, const Ruleset *rules)
{
	check_amounts(compiler, rules->adventurers);
}

void
check_upgrades(Compiler *compiler, const Ruleset *rules)
{
	check_amounts(compiler, rules->upgrades);
	check_effects(compiler, rules->upgrades);
}

/* Is the cost nothing, or only less of what the recipe makes? */
static bool
is_free(const Content *recipe)
{
	const Resource *made = recipe->goods.resource;
	int64 paid_in_kind = made ? tally_get(recipe->offer.cost, made->key) : 0;

	return recipe->offer.cost->size == (paid_in_kind > 0) && paid_in_kind < recipe->quantity;
}

void
check_recipes(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(recipe, rules->recipes)
	{
		if (recipe->offer.retired)
			continue;
		if (is_free(recipe))
			report(compiler, recipe, "cost", "makes something from nothing, without limit");
		if (recipe->goods.item_template != NULL && recipe->quantity > MAX_BATCH)
			report(compiler, recipe, "quantity", "a call makes at most %d items", MAX_BATCH);
	}
}

/* How many slots accept each kind of item. */
static Tally
slots_offered(const Ruleset *rules)
{
	Tally slots = {0};

	foreach_row(slot, rules->slots)
		(void) tally_add(&slots, slot->accepts, !slot->retired);
	return slots;
}

/* How many of each kind it takes to wear the set. */
static Tally
slots_needed(const Ruleset *rules, const Content *set)
{
	Tally pieces = {0};

	foreach_count(piece, &set->pieces)
	{
		const ItemTemplate *kind = find_row(rules->item_templates, piece->key);

		if (kind->slot == NULL)
			continue;
		(void) tally_add(&pieces, kind->slot, 1);
		if (kind->blocks_slot != NULL)
			(void) tally_add(&pieces, kind->blocks_slot->accepts, 1);
	}
	return pieces;
}

static bool
has_room(const Tally *slots, const Tally *pieces)
{
	foreach_count(piece, pieces)
	{
		if (tally_get(slots, piece->key) < piece->value)
			return false;
	}
	return true;
}

/* The most of these sets that fit the free slots together.  Each one counts against *tries. */
static int64
pack_sets(const Tally *sets, int count, Tally *slots, int *tries)
{
	int64 most = 0;

	check_stack_depth();
	for (int i = 0; i < count && --*tries >= 0; i++)
	{
		int64 with_it;

		if (!has_room(slots, &sets[i]))
			continue;
		(void) tally_add_all(slots, &sets[i], -1);
		with_it = 1 + pack_sets(&sets[i + 1], count - i - 1, slots, tries);
		(void) tally_add_all(slots, &sets[i], 1);
		most = Max(most, with_it);
	}
	return most;
}

/* How many of the mode's sets can be worn at once; or all, if that takes too long to tell. */
int64
most_sets_worn(const Ruleset *rules, const GameMode *mode)
{
	Tally *sets = palloc(mode->equipment_sets.count * sizeof(Tally));
	Tally slots = slots_offered(rules);
	int tries = MAX_PACKING_TRIES;
	int count = 0;
	int64 most;

	foreach_row(set, mode->equipment_sets)
	{
		CHECK_FOR_INTERRUPTS();
		if (!set->offer.retired && set->pieces.size > 0)
			sets[count++] = slots_needed(rules, set);
	}
	most = pack_sets(sets, count, &slots, &tries);
	return tries < 0 ? count : most;
}

void
check_equipment_sets(Compiler *compiler, const Ruleset *rules)
{
	Tally slots = slots_offered(rules);

	check_effects(compiler, rules->equipment_sets);
	foreach_row(set, rules->equipment_sets)
	{
		Tally pieces = slots_needed(rules, set);

		CHECK_FOR_INTERRUPTS();
		if (set->offer.retired)
			continue;
		if (set->pieces.size == 0)
			report(compiler, set, NULL, "no item template belongs to it");
		else if (!has_room(&slots, &pieces))
			report(compiler, set, NULL, "its pieces cannot all be worn at once");
	}
}

void
check_power_weights(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(weight, rules->power_weights)
	{
		const Attribute *attribute = find_attribute(rules, weight->key);

		if (!find_row(rules->stats, weight->key) && !find_row(rules->properties, weight->key) &&
			(attribute == NULL || !attribute->adds_up))
			report(compiler, weight, "stat", "\"%s\" is neither a stat nor a property",
				   weight->key);
	}
}

void
check_resets(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(terms, rules->resets)
	{
		if (strcmp(terms->key, reset_names[RESET_PRESTIGE]) != 0 &&
			strcmp(terms->key, reset_names[RESET_TRANSCENDENCE]) != 0)
			report(compiler, terms, "reset", "only prestige and transcendence have a threshold");
		if (terms->currency->retired)
			report(compiler, terms, "currency", "%s is retired, so the reset would pay nothing",
				   terms->currency->key);
		foreach_row(mode, rules->modes)
		{
			if (reset_threshold(terms, mode) == PG_INT64_MAX)
				report(compiler, terms, "threshold", "would overflow in mode %s", mode->key);
		}
	}
}
