/*
 * repairs.h
 *		The entries that an entry is linked to: its other side, and those that put it right.
 */
#ifndef GR_REPAIRS_H
#define GR_REPAIRS_H

#include "store/entry.h"

/* In a compensation's notes, before SEQ/RESOURCE: so much of that entry's price came back. */
#define COMPENSATED_NOTE "compensated:"

extern List *read_repairs(const Character *owner, int64 seq);
extern Entry *read_other_side(const Character *owner, const Entry *entry);

#endif
