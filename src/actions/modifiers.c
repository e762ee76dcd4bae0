/*
 * modifiers.c
 *		The modifiers that a character has now, and its cohorts.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/cohorts.h"
#include "engine/deadlines.h"
#include "engine/pipeline.h"
#include "engine/player_modifiers.h"
#include "rules/conditions.h"
#include "rules/loot.h"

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

static void
active_modifiers(Call *call, Player *player)
{
	Audience *audience = player_audience(player);

	(void) player_wallet(player);
	foreach_row(modifier, call->rules->modifiers)
	{
		Tally required = {0};
		TimestampTz held_until;
		Row row = {0};

		CHECK_FOR_INTERRUPTS();
		if (modifier->retired || !modifier_holds(audience, modifier) ||
			is_excluded(audience, modifier))
			continue;
		add_required_resources(call->rules, &modifier->requirement, &required);
		held_until =
			Min(first_deadline(player, &required), worn_until(player, &modifier->requirement));
		put_text(&row, modifier->key);
		put_text(&row, modifier_target_names[modifier->target]);
		put_text(&row, modifier->subject);
		put_decimal(&row, modifier->plus);
		put_decimal(&row, modifier->factor);
		put_finite_time(&row, Min(modifier->ends_at, held_until));
		return_row(call, &row);
	}
}
SQL_READ(active_modifiers);

static void
cohorts_of(Call *call, Player *player)
{
	foreach_row(cohort, call->rules->cohorts)
	{
		Row row = {0};

		if (cohort->retired || !is_in_cohort(player, cohort))
			continue;
		put_text(&row, cohort->experiment);
		put_text(&row, cohort->key);
		return_row(call, &row);
	}
}
SQL_READ(cohorts_of);
