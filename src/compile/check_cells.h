/*
 * check_cells.h
 *		Checks of the kinds of cell that several sheets have.
 */
#ifndef GR_CHECK_CELLS_H
#define GR_CHECK_CELLS_H

#include "compile/compiler.h"

extern void check_payable(Compiler *compiler, const Ruleset *rules, const void *row,
						  const char *column, const Tally *cost);
extern bool link_goods(Compiler *compiler, const void *row, const Goods *goods);
extern const char *why_out_of_reach(const Ruleset *rules, const Count *least);
extern void check_bounds_agree(Compiler *compiler, const void *row, const Requirement *requirement,
							   const char *verdict);
extern void link_rewards(Compiler *compiler, const Ruleset *rules, Offer *offer);
extern Tally words_in(const char *list);
extern void link_conditions(Compiler *compiler, const void *row, bool retired,
							const Requirement *requirement, const Tally *cohorts);

#endif
