/*
 * define_modifiers.c
 *		The sheets of modifiers and cohorts, and what makes them valid.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/check_modifiers.h"
#include "compile/definition.h"
#include "rules/modifiers.h"

const char *const modifier_target_names[] = {WORDS_modifiers__target, NULL};

static const Field cohort_fields[] = {
	COLUMN(cohorts, key),
	COLUMN(cohorts, experiment, ORDERS, LABEL),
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
	COLUMN(modifiers, exclusive_group, LABEL),
	COLUMN(modifiers, retired),
};

static void
link_modifiers(Compiler *compiler, Ruleset *rules)
{
	foreach_row(modifier, rules->modifiers)
	{
		CHECK_FOR_INTERRUPTS();
		if (modifier->subject == NULL && !modifier->retired &&
			(modifier->target == MODIFIES_LOOT_CHANCE || modifier->target == MODIFIES_LOOT_ROLLS))
		{
			check_subject(compiler, rules, modifier);
			give_up_sheet(compiler);
		}
		if (modifier->mode != NULL && find_row(rules->modes, modifier->mode) == NULL)
			report(compiler, modifier, "mode", "\"%s\" is not a key of modes", modifier->mode);
		if (modifier->target == MODIFIES_COST && modifier->plus != 0)
			report(compiler, modifier, "plus",
				   "a cost takes only a factor, since it can be in several resources");
		if (modifier->target == MODIFIES_BAG_SIZE && !modifier->retired &&
			rules->settings->bag_size == 0)
			report(compiler, modifier, "target",
				   "the game has no bag, since settings has no bag_size");
		modifier->cohorts = words_in(modifier->cohort_list);
		link_conditions(compiler, modifier, modifier->retired, &modifier->requirement,
						&modifier->cohorts);
	}
	rules->modifier_index = index_modifiers(rules);
}

const SheetDef modifiers_sheet = {SHEET(modifiers, modifier_fields), .link = link_modifiers,
								  .check = check_modifiers, .check_game = check_modified_sizes,
								  .needs = {SHEET_cohorts, SHEET_custom_actions, SHEET_shop_offers,
											SHEET_enhancement_levels, SHEET_loot_entries}};
