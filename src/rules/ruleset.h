/*
 * ruleset.h
 *		One version of the rules, compiled.
 *
 * Each struct mirrors the draft table of the same name, whose columns are
 * described in docs/rules.md.  References are resolved to pointers, which are
 * NULL only where the column is optional.  Nothing changes after compiling.
 */
#ifndef GR_RULESET_H
#define GR_RULESET_H

#include "rules/game_sheets.h"
#include "rules/item_sheets.h"

typedef struct Ruleset
{
	const Settings *settings;
	ROWS_OF(Settings) settings_sheet;
	ROWS_OF(GameMode) modes;
	ROWS_OF(Resource) resources;

	ROWS_OF(Rarity) rarities;
	ROWS_OF(Slot) slots;
	ROWS_OF(Property) properties;
	ROWS_OF(PropertyRange) property_ranges;
	ROWS_OF(SignatureEffect) signature_effects;
	ROWS_OF(ItemTemplate) item_templates;
	ROWS_OF(EnhancementLevel) enhancement_levels;
} Ruleset;

#endif
