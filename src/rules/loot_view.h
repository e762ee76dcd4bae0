/*
 * loot_view.h
 *		Loot tables as an audience meets them.
 */
#ifndef GR_LOOT_VIEW_H
#define GR_LOOT_VIEW_H

#include "rules/loot.h"
#include "rules/modifiers.h"

/* Fill in the first two members, and leave the rest zero. */
typedef struct LootView
{
	Audience *audience;

	/*
	 * Also show what becomes of a hit: its amounts have the modifiers of rewards, and goods
	 * that have ended are blanks.  Such a table is only for calculating, and not for rolling.
	 */
	bool for_odds;

	/* Only loot_view.c changes these */
	Tally places[2]; /* by whether rolls may grow: where each table that was met is in "copies" */
	LootTable **copies;
	int ncopies;
} LootView;

static inline bool
has_loot_modifiers(const Ruleset *rules)
{
	const Modifiers *rows = rules->modifier_index.by_target;

	return rows[MODIFIES_LOOT_CHANCE].count + rows[MODIFIES_LOOT_ROLLS].count > 0;
}

extern const LootTable *view_loot(LootView *view, const LootTable *table);
extern bool is_emptied(LootView *view, const LootTable *table);
extern const LootTable *usable_loot(LootView *view, const LootTable *table);
extern void close_view(LootView *view);

#endif
