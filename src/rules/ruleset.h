/*
 * ruleset.h
 *		One version of the rules, compiled.
 *
 * Each struct mirrors the draft table of the same name, whose columns are
 * described in docs/.  References are resolved to pointers, which are
 * NULL only where the column is optional.  Nothing changes after compiling.
 */
#ifndef GR_RULESET_H
#define GR_RULESET_H

#include "rules/content_sheets.h"
#include "rules/formula_sheets.h"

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

	ROWS_OF(CharacterLevel) levels;
	ROWS_OF(LevelPenalty) level_penalties;
	ROWS_OF(DignityRank) dignity_ranks;
	ROWS_OF(RarityPoints) rarity_points;
	ROWS_OF(SpecialistUpgrade) specialist_upgrades;
	ROWS_OF(SpecialistBand) specialist_bands;
	ROWS_OF(Stat) stats;

	ROWS_OF(LootTable) loot_tables;
	ROWS_OF(LootEntry) loot_entries;
	ROWS_OF(ShopOffer) shop_offers;

	ContentRows zones;
	ContentRows bosses;
	ContentRows quests;
	ContentRows exploration_areas;
	ContentRows adventurers;
	ContentRows upgrades;
	ContentRows equipment_sets;
	ContentRows recipes;
	ContentRows achievements;
	ContentRows daily_challenges;
	ROWS_OF(PowerWeight) power_weights;
	ROWS_OF(ResetTerms) resets;
	ROWS_OF(ResetPart) reset_parts;
} Ruleset;

#endif
