/*
 * define_modifiers.c
 *		The sheets of modifiers and cohorts, and what makes them valid.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/enhance.h"
#include "rules/loot.h"
#include "rules/modifiers.h"

const char *const modifier_target_names[] = {WORDS_modifiers__target, NULL};

static const Field cohort_fields[] = {
	COLUMN(cohorts, key),
	COLUMN(cohorts, experiment, ORDERS),
	COLUMN(cohorts, weight),
	COLUMN(cohorts, retired),
};

static void
link_cohorts(Compiler *compiler, Ruleset *rules)
{
	for (int i = 1; i < rules->cohorts.count; i++)
	{
		const Cohort *before = &rules->cohorts.rows[i - 1];
		const Cohort *cohort = &rules->cohorts.rows[i];

		if (strcmp(before->experiment, cohort->experiment) == 0 &&
			before->retired != cohort->retired)
			report(compiler, cohort, "retired", "the cohorts of %s can only be retired together",
				   cohort->experiment);
	}
}

const SheetDef cohorts_sheet = {SHEET(cohorts, cohort_fields), .link = link_cohorts};

static const Field modifier_fields[] = {
	COLUMN(modifiers, key),
	COLUMN(modifiers, name),
	COLUMN(modifiers, position, ORDERS),
	CHOICE(modifiers, target, modifier_target_names),
	COLUMN(modifiers, subject),
	COLUMN(modifiers, plus),
	COLUMN(modifiers, factor, IF_NULL(DECIMAL_ONE)),
	COLUMN(modifiers, starts_at, IF_NULL(DT_NOBEGIN)),
	COLUMN(modifiers, ends_at, IF_NULL(DT_NOEND)),
	COLUMN(modifiers, mode),
	COLUMN_AS(modifiers, cohorts, cohort_list),
	COLUMN_AS(modifiers, requires, requirement.least),
	COLUMN_AS(modifiers, requires_below, requirement.below),
	COLUMN(modifiers, exclusive_group),
	COLUMN(modifiers, retired),
};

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

static void
link_modifiers(Compiler *compiler, Ruleset *rules)
{
	foreach_row(modifier, rules->modifiers)
	{
		const char *expected = expected_subject(rules, modifier);

		CHECK_FOR_INTERRUPTS();
		if (expected != NULL && !modifier->retired)
			report(compiler, modifier, "subject", "for the target %s it must be %s, not \"%s\"",
				   modifier_target_names[modifier->target], expected,
				   modifier->subject ? modifier->subject : "");
		if (modifier->mode != NULL && find_row(rules->modes, modifier->mode) == NULL)
			report(compiler, modifier, "mode", "\"%s\" is not a key of modes", modifier->mode);
		if (modifier->target == MODIFIES_COST && modifier->plus != 0)
			report(compiler, modifier, "plus",
				   "a cost takes only a factor, since it can be in several resources");
		modifier->cohorts = words_in(modifier->cohort_list);
		link_conditions(compiler, modifier, modifier->retired, &modifier->requirement,
						&modifier->cohorts);
	}
	rules->modifier_index = index_modifiers(rules);
}

const SheetDef modifiers_sheet = {SHEET(modifiers, modifier_fields), .link = link_modifiers,
								  .needs = {SHEET_cohorts, SHEET_custom_actions, SHEET_shop_offers,
											SHEET_enhancement_levels, SHEET_loot_entries}};
