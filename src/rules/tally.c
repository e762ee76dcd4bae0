/*
 * tally.c
 *		Whole numbers by key, kept as a sorted array.
 */
#include "rules/base.h"

#include "common/int.h"
#include "lib/stringinfo.h"

#include "rules/tally.h"

/* The key's count, or NULL.  Either way, the index is where it belongs. */
static Count *
locate(const Tally *tally, const char *key, int *index)
{
	int high = tally->counts ? tally->size : 0;

	*index = 0;
	while (*index < high)
	{
		int middle = *index + (high - *index) / 2;
		int order = strcmp(key, tally->counts[middle].key);

		if (order == 0)
		{
			*index = middle;
			return &tally->counts[middle];
		}
		if (order < 0)
			high = middle;
		else
			*index = middle + 1;
	}
	return NULL;
}

int64
tally_get_or(const Tally *tally, const char *key, int64 fallback)
{
	int index;
	const Count *count = locate(tally, key, &index);

	return count ? count->value : fallback;
}

static Count *
make_room(Tally *tally, int index)
{
	if (tally->counts == NULL || tally->size == tally->capacity)
	{
		size_t bytes;

		tally->capacity = Max(4, tally->capacity * 2);
		bytes = tally->capacity * sizeof(Count);
		tally->counts = tally->counts ? repalloc(tally->counts, bytes) : palloc(bytes);
	}
	memmove(&tally->counts[index + 1], &tally->counts[index],
			(tally->size++ - index) * sizeof(Count));
	return &tally->counts[index];
}

/* Store a value, even a zero. */
void
tally_put(Tally *tally, const char *key, int64 value)
{
	int index;
	Count *count = locate(tally, key, &index);

	if (count != NULL)
		count->value = value;
	else
		*make_room(tally, index) = (Count){key, value};
}

/* Store a value; a zero removes the key. */
void
tally_set(Tally *tally, const char *key, int64 value)
{
	int index;
	Count *count;

	if (value != 0)
	{
		tally_put(tally, key, value);
		return;
	}
	count = locate(tally, key, &index);
	if (count != NULL)
		memmove(count, count + 1, (--tally->size - index) * sizeof(Count));
}

/* Returns false, having changed nothing, if the sum does not fit. */
bool
tally_add(Tally *tally, const char *key, int64 amount)
{
	int index;
	Count *count = locate(tally, key, &index);
	int64 sum;

	if (pg_add_s64_overflow(count ? count->value : 0, amount, &sum))
		return false;
	if (count != NULL && sum != 0)
		count->value = sum;
	else if (count != NULL)
		tally_set(tally, key, 0);
	else if (sum != 0)
		*make_room(tally, index) = (Count){key, sum};
	return true;
}

/* Add an amount that is not negative, stopping at the largest. */
void
tally_raise(Tally *tally, const char *key, int64 amount)
{
	if (!tally_add(tally, key, amount))
		tally_put(tally, key, PG_INT64_MAX);
}

/* Add a multiple of another tally.  Returns false, part way, on overflow. */
bool
tally_add_all(Tally *tally, const Tally *other, int64 times)
{
	foreach_count(count, other)
	{
		int64 amount;

		if (pg_mul_s64_overflow(count->value, times, &amount) ||
			!tally_add(tally, count->key, amount))
			return false;
	}
	return true;
}

Tally
tally_of(const char *key, int64 value)
{
	Tally tally = {0};

	tally_set(&tally, key, value);
	return tally;
}

Tally
tally_copy(const Tally *tally)
{
	Tally copy = {NULL, tally->size, tally->size};
	size_t bytes = tally->size * sizeof(Count);

	if (tally->size > 0)
		copy.counts = memcpy(palloc(bytes), tally->counts, bytes);
	return copy;
}

/* The counts whose keys start with the prefix, under the rest of their keys. */
Tally
tally_after_prefix(const Tally *tally, const char *prefix)
{
	Tally found = {0};
	int index;

	if (tally == NULL)
		return found;
	for (locate(tally, prefix, &index); index < tally->size; index++)
	{
		const char *rest = after_prefix(tally->counts[index].key, prefix);

		if (rest == NULL)
			break;
		tally_put(&found, rest, tally->counts[index].value);
	}
	return found;
}

/* What is needed beyond what is held.  Neither has negative values. */
Tally
tally_shortfall(const Tally *held, const Tally *needed)
{
	Tally missing = {0};

	foreach_count(need, needed)
	{
		int64 have = tally_get(held, need->key);

		if (have < need->value)
			tally_put(&missing, need->key, need->value - Max(have, 0));
	}
	return missing;
}

bool
tally_equal(const Tally *a, const Tally *b)
{
	if (a->size != b->size)
		return false;
	for (int i = 0; i < a->size; i++)
	{
		if (a->counts[i].value != b->counts[i].value ||
			strcmp(a->counts[i].key, b->counts[i].key) != 0)
			return false;
	}
	return true;
}

/* A key that starts with no letter gets an x, as in a sheet: "5 x 901", and not "5 901". */
const char *
key_after_amount(const char *key)
{
	return strspn(key, "0123456789_-.:") > 0 ? psprintf("x %s", key) : key;
}

/* "500 gold, 2 rare_core", for messages. */
char *
tally_describe(const Tally *tally)
{
	StringInfoData text;

	initStringInfo(&text);
	foreach_count(count, tally)
		appendStringInfo(&text, "%s" INT64_FORMAT " %s", text.len > 0 ? ", " : "", count->value,
						 key_after_amount(count->key));
	return tally->size > 0 ? text.data : pstrdup("nothing");
}
