/*
 * weight_notes.h
 *		How a journal entry records a loot table's weights where they were not those of its rules.
 */
#ifndef GR_WEIGHT_NOTES_H
#define GR_WEIGHT_NOTES_H

#include "rules/draw.h"
#include "rules/loot_sheets.h"

/* In place of an outcome: what the weights of all the others were multiplied by */
#define OTHER_OUTCOMES ""

extern void note_weights(Tally *notes, const LootTable *table, const LootTable *live,
						 int64 attempt_before, const Dice *dice);
extern Tally noted_weights(const Tally *notes, const char *table, const Roll *roll);

#endif
