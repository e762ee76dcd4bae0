/*
 * weight_notes.h
 *		How a journal entry records the weights that modifiers gave a loot table.
 */
#ifndef GR_WEIGHT_NOTES_H
#define GR_WEIGHT_NOTES_H

#include "rules/draw.h"
#include "rules/loot_sheets.h"

/* In place of an outcome: what the weights of all the others were multiplied by */
#define OTHER_OUTCOMES ""

extern void note_weights(Tally *notes, const LootTable *table, int64 attempt_before,
						 const Roll *last);
extern Tally noted_weights(const Tally *notes, const char *table, const Roll *roll);

#endif
