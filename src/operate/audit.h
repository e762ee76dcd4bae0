/*
 * audit.h
 *		The audit of one character, which docs/audit.md describes.
 */
#ifndef GR_AUDIT_H
#define GR_AUDIT_H

#include "engine/call.h"
#include "operate/ledger.h"

typedef struct Audit
{
	Call *call;
	Character *character;
	Ledger *ledger;
	const char *mode; /* NULL for what spans modes */

	/* The journal has no fault.  Otherwise what is derived from it would only repeat that. */
	bool sound;
} Audit;

/* discrepancy.c */
extern void return_discrepancy(const Audit *audit, const char *kind, const char *key,
							   const char *expected, const char *actual);

/* audit_items.c */
extern void check_watched(const Audit *audit, const GameItem *item);
extern void compare_items(const Audit *audit, List *expected);

/* audit_once.c */
extern void compare_once_keys(const Audit *audit);

/* audit_parcels.c */
extern void compare_parcels(Audit *audit);

#endif
