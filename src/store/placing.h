/*
 * placing.h
 *		Keeping a table's rows together in order of time.  For direct.c alone.
 */
#ifndef GR_PLACING_H
#define GR_PLACING_H

#include "executor/tuptable.h"
#include "utils/relcache.h"

extern void choose_page(Relation table, TupleTableSlot *slot);

#endif
