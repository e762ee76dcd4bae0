/*
 * player_modifiers.c
 *		The multipliers and the modifiers that a player has during one use of an action.
 *
 * A call is one use, unless it has a quantity or makes several attempts.  Whatever
 * modifiers are looked up during a use go into the journal when it ends.
 */
#include "postgres.h"

#include "engine/player_modifiers.h"
#include "engine/queues.h"
#include "engine/traits.h"
#include "rules/formulas.h"
#include "rules/loot.h"

/* The player's in a mode, or with NULL in its own: at least those of the target. */
Multipliers
player_multipliers(const Player *player, const GameMode *mode, Target target)
{
	const Ruleset *rules = player->call->rules;
	const Stat *dignity = rules->settings->dignity_stat;
	Multipliers multipliers =
		target != TARGET_NONE ? mode_multipliers(mode ? mode : player->mode) : (Multipliers){0};

	if (target == TARGET_SHOP_PRICE)
		add_dignity(&multipliers, dignity_rank(rules, dignity ? player_stat(player, dignity) : 0));
	return multipliers;
}

/* The player as the use in hand began. */
Audience *
player_audience(const Player *player)
{
	Player *own = unconstify(Player *, player);

	if (player->standing == NULL)
	{
		if (player->call->rules->modifier_index.has_requirements)
			(void) player_funds(player);
		own->standing = palloc(sizeof(Standing));
		*own->standing = standing_before(own, player->call->now);
		own->standing->audience.applied = &own->applied;
	}
	return &player->standing->audience;
}

/* The rules whose modifiers the use in hand has: the live ones, unless they have been fixed. */
const Ruleset *
modifier_rules(const Player *player)
{
	return player->standing ? player->standing->audience.rules : player->call->rules;
}

Modifiers
player_modifiers(const Player *player, ModifierTarget target, const char *subject)
{
	if (modifier_rules(player)->modifier_index.by_target[target].count == 0)
		return (Modifiers){0};
	return modifiers_for(player_audience(player), target, subject);
}

static bool
applies_to(const Modifier *modifier, Modifiers holding, const char *subject)
{
	Modifiers applying = applying_modifiers(holding, modifier->target, subject);

	foreach_modifier(other, applying)
	{
		if (other == modifier)
			return true;
	}
	return false;
}

/* Whether an earlier row of its group takes its place for every number that it is about. */
static bool
is_excluded(Audience *audience, const Modifier *modifier)
{
	Modifiers holding;
	const LootTable *table;

	if (modifier->exclusive_group == NULL)
		return false;
	holding = holding_modifiers(audience, modifier->target, modifier->run);
	if (modifier->target != MODIFIES_LOOT_CHANCE)
		return !applies_to(modifier, holding, modifier->run);
	if (strcmp(modifier->subject, modifier->run) != 0)
		return !applies_to(modifier, holding, modifier->subject);

	/* An entry that is certain has no chance to change. */
	table = find_row(audience->rules->loot_tables, modifier->run);
	foreach_row(entry, table->entries)
	{
		if (entry->chance < DECIMAL_ONE &&
			applies_to(modifier, holding,
					   psprintf("%s" OUTCOME_MARK "%s", table->key, loot_outcome(entry))))
			return false;
	}
	return true;
}

/* Whether it holds, and can change some number. */
bool
is_active_modifier(Audience *audience, const Modifier *modifier)
{
	return !modifier->retired && modifier_holds(audience, modifier) &&
		   !is_excluded(audience, modifier);
}

/* Let all the modifiers of these rules hold, and no others, until this is called with NULL. */
void
fix_modifiers(Player *player, const Ruleset *rules)
{
	player->standing = NULL;
	if (rules == NULL)
		return;
	player->standing = palloc0(sizeof(Standing));
	player->standing->audience = (Audience){rules, player->call->now, .applied = &player->applied};
}

/* The use in hand is not made after all.  Returns the modifiers that it would have had. */
Tally
drop_use(Player *player)
{
	Tally applied = player->applied;

	player->applied = (Tally){0};
	return applied;
}

/* Called as every action ends. */
void
end_use(Player *player)
{
	const Call *call = player->call;

	/* The time that has passed goes by the player as it was, which is about to be overwritten. */
	if (call->rules->modifier_index.timed_have_requirements ||
		call->world->others.timed_have_requirements)
	{
		(void) player_funds(player);
		settle_queues(player);
	}
	foreach_count(modifier, &player->applied)
		note_key(player, MODIFIER_NOTE, modifier->key);
	player->applied.size = 0;
}

/* End one use, and let the next go by the player as it is now. */
void
next_use(Player *player)
{
	end_use(player);
	if (!player->call->rules->modifier_index.has_requirements)
		return;
	(void) player_funds(player);
	copy_books(player);
	player->lapsed = (Tally){0};
	player->standing = NULL;
}

/* Why the player does not meet it now. */
Refusal *
requirement_refusal(Player *player, const Requirement *requirement)
{
	Standing standing;

	if (!has_requirement(requirement))
		return NULL;
	(void) player_funds(player);
	standing = present_standing(player);
	return unmet_requirement(&standing, requirement);
}
