/*
 * sheets.h
 *		Compiling the modes' content, and finding mistakes of design in it.
 */
#ifndef GR_ADVENTURE_SHEET_DEFINITIONS_H
#define GR_ADVENTURE_SHEET_DEFINITIONS_H

#include "compile/compiler.h"

/* sheets.c */
extern void define_adventure_sheets(void);

/* check_content.c */
extern void check_bosses(Compiler *compiler, const Ruleset *rules);
extern void check_quests(Compiler *compiler, const Ruleset *rules);
extern void check_adventurers(Compiler *compiler, const Ruleset *rules);
extern void check_upgrades(Compiler *compiler, const Ruleset *rules);
extern void check_equipment_sets(Compiler *compiler, const Ruleset *rules);
extern int64 most_sets_worn(const Ruleset *rules, const GameMode *mode);
extern void check_recipes(Compiler *compiler, const Ruleset *rules);
extern void check_power_weights(Compiler *compiler, const Ruleset *rules);
extern void check_resets(Compiler *compiler, const Ruleset *rules);

/* check_reach.c */
extern void check_reach(Compiler *compiler, const Ruleset *rules);

#endif
