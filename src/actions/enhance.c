/*
 * enhance.c
 *		Enhancing an item, once or up to a target, and the quote for it.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/expectations.h"
#include "engine/hooks.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_modifiers.h"
#include "engine/tracks.h"
#include "rules/enhance.h"
#include "rules/spending.h"

static void
modify_terms(const Player *player, EnhanceTerms *terms)
{
	const Modifiers *rows = player->call->rules->modifier_index.by_target;

	if (rows[MODIFIES_COST].count > 0)
		check_fits(modify_enhancing_cost(player_audience(player), terms), "the cost");
	if (rows[MODIFIES_ENHANCE_CHANCE].count > 0 && terms->chance < DECIMAL_ONE)
		terms->chance =
			adjusted_chance(terms->chance, ladder_adjustment(player_audience(player), terms->rung));
}

/* The terms of the item's next attempt by that method, and what stands in its way. */
static Refusal *
find_terms(const Player *player, const GameItem *item, const char *method, EnhanceTerms *terms)
{
	const ItemTemplate *kind = item_template(player, item);
	bool protect = optional_flag(player->call, "protect");
	EnhanceBar bar = enhance_terms(player->call->rules, kind, item, method, protect, terms);

	if (terms->rung != NULL)
		modify_terms(player, terms);
	switch (bar)
	{
		case ENHANCE_ALLOWED:
			break;
		case ENHANCE_LOCKED:
			return locked_item_refusal(item);
		case ENHANCE_NO_EFFECT:
			return make_refusal(
				REASON_cannot_improve,
				"enhancing would not improve item \"%s{item_id}\"" HINT
				"It needs a ladder with a bonus, or an attribute that grows with the level.",
				item->id);
		case ENHANCE_AT_TOP:
			return make_refusal(REASON_top_level,
								"item \"%s{item_id}\" is at +%d{most}, the top level" HINT
								"It cannot be enhanced further.",
								item->id, item->level);
		case ENHANCE_NO_METHOD:
			if (!ladder_has_method(kind->rungs, method))
				refuse_unknown_key(method, "method");
			return make_refusal(REASON_no_method,
								"the step to +%d{level} has no method \"%s{method}\"" HINT
								"game_rules.enhance_options() lists the methods that it has.",
								item->level + 1, method);
		case ENHANCE_NO_PROTECTION:
			return make_refusal(REASON_no_protection,
								"the step to +%d{level} cannot be protected" HINT
								"Leave out protect to take the risk.",
								item->level + 1);
	}
	return NULL;
}

static EnhanceOutcome
attempt(Player *player, GameItem *item, const EnhanceTerms *terms)
{
	/* The purpose tells the journal the method.  All methods share one count of draws. */
	Dice dice =
		item_dice(player, item, qualify_by_method("enhance", terms->rung), &item->enhance_draws);
	EnhanceOutcome outcome;

	pay(player, &terms->cost);
	outcome = enhance_attempt(item, terms, &dice);
	if (outcome == ENHANCE_SUCCEEDED)
		hooks.count(player, EVENT_ITEM_ENHANCED, 1);
	if (outcome == ENHANCE_DESTROYED)
		remove_item(player, item);
	return outcome;
}

/* Put the columns success and new_enhancement_level.  A destroyed item has no level. */
static void
put_level(Row *result, bool success, const GameItem *item, bool destroyed)
{
	put_bool(result, success);
	put_optional_int(result, !destroyed, item->level);
}

/* Also enhance_with(), which has the argument "method". */
static void
enhance_item(Call *call, Player *player)
{
	GameItem *item = arg_item(player);
	Row *result = &player->entry.result;
	EnhanceTerms terms;
	EnhanceOutcome outcome;

	check_expected(call, "expected_level", item->level, "the item's level");
	check_allowed(find_terms(player, item, optional_text(call, "method"), &terms));
	check_terms(player, &terms.cost);
	outcome = attempt(player, item, &terms);

	put_level(result, outcome == ENHANCE_SUCCEEDED, item, outcome == ENHANCE_DESTROYED);
	put_decimal(result, terms.chance);
	put_paid(result);
	put_text(result, enhance_outcome_names[outcome]);
}
SQL_ACTION(enhance_item, .refundable = true);

/* Why enhance_until() does not make the next attempt; NULL if it does. */
static const char *
reason_to_stop(const Player *player, Refusal *refusal, const Tally *cost, const Tally *asked,
			   const Tally *budget)
{
	Tally missing;
	Tally taken;

	if (refusal != NULL)
		return "no_protection"; /* the other refusals held from the start, or never do */

	/* A budget limits only the resources that it names, both as a price and as what pays one. */
	taken = split_cost(player->call->rules, player_funds(player), cost, &missing);
	foreach_count(limit, budget)
	{
		if (tally_get(cost, limit->key) > limit->value - tally_get(asked, limit->key) ||
			tally_get(&taken, limit->key) >
				limit->value - tally_get(&player->entry.paid, limit->key))
			return "budget";
	}
	return missing.size > 0 ? "resources" : NULL;
}

static void
enhance_until(Call *call, Player *player)
{
	GameItem *item = arg_item(player);
	Row *result = &player->entry.result;
	int most = arg_given(call, "max_attempts") ? arg_batch(call, "max_attempts") : MAX_BATCH;
	Tally budget = arg_given(call, "budget") ? arg_amounts(call, "budget") : (Tally){0};
	Tally asked = {0};
	const char *stop = NULL;
	bool destroyed = false;
	int attempts = 0;
	int32 target;
	EnhanceTerms terms;

	check_expected(call, "expected_level", item->level, "the item's level");
	check_allowed(find_terms(player, item, NULL, &terms));
	check_terms(player, &terms.cost);
	target = arg_level(call, "target_level", 1, item_template(player, item));

	while (stop == NULL)
	{
		if (destroyed)
			stop = "destroyed";
		else if (item->level >= target)
			stop = "target";
		else if (attempts == most)
			stop = "max_attempts";
		else
			stop = reason_to_stop(player, find_terms(player, item, NULL, &terms), &terms.cost,
								  &asked, &budget);

		if (stop == NULL)
		{
			destroyed = attempt(player, item, &terms) == ENHANCE_DESTROYED;
			check_fits(tally_add_all(&asked, &terms.cost, 1), "the total cost");
			attempts++;
			count_towards_tracks(player, COUNT_ACTION, "enhance_item", 1);
			update_tracks(player, true);
			next_use(player);
		}
	}
	(void) drop_use(player);

	put_level(result, !destroyed && item->level >= target, item, destroyed);
	put_int(result, attempts);
	put_paid(result);
	put_text(result, stop);
}
SQL_ACTION(enhance_until, .refundable = true, .effects = EFFECT(ENHANCE));

/* Put the columns of game_rules.enhance_terms. */
static EnhanceTerms
put_terms(Row *row, const Player *player, const GameItem *item, const char *method)
{
	EnhanceTerms terms;
	Refusal *refusal = find_terms(player, item, method, &terms);

	put_quote(row, player, terms.rung ? &terms.cost : NULL,
			  first_refusal(player, "enhance_item", refusal));
	if (terms.rung != NULL)
		put_decimal(row, terms.chance);
	else
		put_null(row);
	put_text(row, terms.rung ? failure_effect_names[worst_failure(&terms)] : NULL);
	put_int(row, item->level);
	put_int(row, item->seq);
	return terms;
}

static void
enhance_quote(Call *call, Player *player)
{
	Row row = {0};

	(void) put_terms(&row, player, arg_item(player), NULL);
	return_row(call, &row);
}
SQL_READ(enhance_quote);

/* Returns the rung that it quotes, if there is one. */
static const EnhancementLevel *
return_option(Call *call, const Player *player, const GameItem *item, const char *method)
{
	Row row = {0};
	EnhanceTerms terms;

	put_text(&row, method);
	terms = put_terms(&row, player, item, method);
	if (terms.rung != NULL)
	{
		put_decimal(&row, terms.destroy_chance);
		put_int(&row, terms.levels_lost);
	}
	return_row(call, &row);
	return terms.rung;
}

static void
enhance_options(Call *call, Player *player)
{
	const GameItem *item = arg_item(player);
	const EnhancementLevel *level = return_option(call, player, item, NULL);

	if (level == NULL)
		return;
	foreach_row(rung, level->methods)
		(void) return_option(call, player, item, rung->method);
}
SQL_READ(enhance_options);
