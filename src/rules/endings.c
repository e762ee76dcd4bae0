/*
 * endings.c
 *		Telling at little cost whether anything has reached its ends_at since some earlier call.
 *
 * A digest of the keys that have ended means the same under any version of the rules,
 * and in any game.  A time would not, since a publish can set an ends_at or move it.
 */
#include "rules/base.h"

#include "rules/digest.h"
#include "rules/endings.h"

static int
compare_endings(const void *a, const void *b)
{
	int64 left = ((const Ending *) a)->at;
	int64 right = ((const Ending *) b)->at;

	return (left > right) - (left < right);
}

/* "ends" has the time at which each key ends. */
Endings
list_endings(const Tally *ends)
{
	Endings endings = {0};

	if (ends->size == 0)
		return endings;
	endings.rows = palloc(ends->size * sizeof(Ending));

	/* Each has 31 bits, so that the sum of a whole sheet suits any reader of JSON. */
	foreach_count(end, ends)
		endings.rows[endings.count++] = (Ending){
			end->value, (int64) (digest_of(end->key, strlen(end->key)).words[0] >> 33) + 1};
	qsort(endings.rows, endings.count, sizeof(Ending), compare_endings);
	for (int i = 1; i < endings.count; i++)
		endings.rows[i].digest += endings.rows[i - 1].digest;
	return endings;
}

/* Zero if nothing has ended by then. */
int64
digest_of_ended(const Endings *endings, int64 now)
{
	int low = 0;

	for (int high = endings->count; low < high;)
	{
		int middle = low + (high - low) / 2;

		if (endings->rows[middle].at <= now)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? endings->rows[low - 1].digest : 0;
}
