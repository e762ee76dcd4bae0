/*
 * endings.h
 *		Telling at little cost whether anything has reached its ends_at since some earlier call.
 */
#ifndef GR_ENDINGS_H
#define GR_ENDINGS_H

#include "rules/rows.h"
#include "rules/tally.h"

typedef struct Ending
{
	int64 at;
	int64 digest; /* of its key, and of all that end before it */
} Ending;

/* In order of their times */
typedef ROWS_OF(Ending) Endings;

extern Endings list_endings(const Tally *ends);
extern int64 digest_of_ended(const Endings *endings, int64 now);

#endif
