/*
 * define_ladders.c
 *		The sheets of enhancement, and what makes them valid.
 */
#include "postgres.h"

#include "compile/check_cells.h"
#include "compile/definition.h"
#include "rules/enhance.h"

/* The ladder of a rung, and the default ladder, where the designer has named none */
#define UNNAMED_LADDER "standard"

/* The columns that a level and a method both have */
#define RUNG_COLUMNS(sheet)                                                                        \
	COLUMN(sheet, ladder, ORDERS), COLUMN(sheet, level, ORDERS), COLUMN(sheet, chance),            \
		COLUMN(sheet, cost), CHOICE(sheet, on_failure, failure_effect_names),                      \
		COLUMN(sheet, protection_cost), COLUMN_AS(sheet, pity_step, pity.per_miss),                \
		COLUMN_AS(sheet, guaranteed_after, pity.guaranteed_after), COLUMN(sheet, destroy_chance),  \
		COLUMN(sheet, downgrade_levels)

static void
link_rung(Compiler *compiler, const EnhancementLevel *rung)
{
	Tally total;

	if (rung->protection_cost == NULL)
		return;
	total = tally_copy(rung->cost);
	if (!tally_add_all(&total, rung->protection_cost, 1))
		report(compiler, rung, "protection_cost", "overflows when added to the cost");
}

static void
check_rung(Compiler *compiler, const Ruleset *rules, const EnhancementLevel *rung)
{
	check_payable(compiler, rules, rung, "cost", rung->cost);
	check_payable(compiler, rules, rung, "protection_cost", rung->protection_cost);
	if (rung->downgrade_levels > 1 && rung->on_failure != FAILURE_DOWNGRADES)
		warn(compiler, rung, "downgrade_levels", "has no effect unless on_failure is downgrade");
	if (rung->on_failure == FAILURE_DESTROYS && rung->destroy_chance > 0 &&
		rung->destroy_chance < DECIMAL_ONE)
		report(compiler, rung, "destroy_chance",
			   "has no effect while on_failure is destroy, which destroys at every failure");
}

static const Field enhancement_level_fields[] = {
	RUNG_COLUMNS(enhancement_levels),
	COLUMN(enhancement_levels, bonus),
};

static void
link_enhancement_levels(Compiler *compiler, Ruleset *rules)
{
	const EnhancementLevel *previous = NULL;

	foreach_row(rung, rules->enhancement_levels)
	{
		int expected = 1;

		if (previous != NULL && strcmp(previous->ladder, rung->ladder) == 0)
			expected += previous->level;
		if (rung->level != expected)
			report(compiler, rung, "level", "ladder %s has no step to level %d", rung->ladder,
				   expected);
		link_rung(compiler, rung);
		previous = rung;
	}
}

/* Designers expect a level to keep what the levels below it gave, but its bonus is the total. */
static void
check_bonus_kept(Compiler *compiler, const EnhancementLevel *below, const EnhancementLevel *rung)
{
	foreach_count(had, below->bonus)
	{
		if (had->value != 0 && (rung->bonus == NULL ||
								tally_get_or(rung->bonus, had->key, PG_INT64_MIN) == PG_INT64_MIN))
			report(
				compiler, rung, "bonus",
				"has no %s: an item would lose the %lld that it had at +%d; write the total, or 0",
				had->key, (long long) had->value, below->level);
	}
}

static void
check_bonuses(Compiler *compiler, const Ruleset *rules, Ladder ladder)
{
	bool changes_items = rules->settings->enhancement_bonus > 0;

	for (int i = 0; i < ladder.count; i++)
	{
		if (ladder.rows[i].bonus == NULL || ladder.rows[i].bonus->size == 0)
			continue;
		changes_items = true;
		if (i + 1 < ladder.count)
			check_bonus_kept(compiler, &ladder.rows[i], &ladder.rows[i + 1]);
	}
	if (!changes_items)
		warn(compiler, ladder.rows, "bonus",
			 "is empty at every level and settings.enhancement_bonus is 0, so the ladder changes "
			 "no attribute");
}

static void
check_enhancement_levels(Compiler *compiler, const Ruleset *rules)
{
	const char *usual = rules->settings->default_ladder;

	/* A game needs no default ladder, but one that it names has to exist. */
	if (strcmp(usual, UNNAMED_LADDER) != 0 && find_ladder(rules, usual).count == 0)
		report(compiler, NULL, "ladder", "the default ladder, %s, has no steps", usual);
	foreach_row(rung, rules->enhancement_levels)
	{
		check_rung(compiler, rules, rung);
		if (rung->level == 1)
			check_bonuses(compiler, rules, find_ladder(rules, rung->ladder));
	}
}

const SheetDef enhancement_levels_sheet = {SHEET(enhancement_levels, enhancement_level_fields),
										   .link = link_enhancement_levels,
										   .check = check_enhancement_levels};

static const Field enhancement_method_fields[] = {
	RUNG_COLUMNS(enhancement_methods),
	COLUMN(enhancement_methods, method, ORDERS),
};

/* The methods of one level lie side by side. */
static void
link_enhancement_methods(Compiler *compiler, Ruleset *rules)
{
	foreach_row(rung, rules->enhancement_methods)
	{
		EnhancementLevel *level = rows_find(rows_of(compiler->rules, SHEET_enhancement_levels),
											psprintf("%s %d", rung->ladder, rung->level));

		if (level == NULL)
			report(compiler, rung, "level",
				   "ladder %s has no step to level %d in enhancement_levels", rung->ladder,
				   rung->level);
		else if (level->methods.count++ == 0)
			level->methods.rows = rung;
		link_rung(compiler, rung);
	}
}

static void
check_enhancement_methods(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(rung, rules->enhancement_methods)
		check_rung(compiler, rules, rung);
}

const SheetDef enhancement_methods_sheet = {
	SHEET(enhancement_methods, enhancement_method_fields), .link = link_enhancement_methods,
	.check = check_enhancement_methods, .needs = {SHEET_enhancement_levels}};
