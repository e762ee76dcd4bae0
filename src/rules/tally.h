/*
 * tally.h
 *		Whole numbers by key: a wallet, a cost, a set of counters.
 *
 * A zeroed Tally is empty.  Keys are borrowed, not copied.
 */
#ifndef GR_TALLY_H
#define GR_TALLY_H

typedef struct Count
{
	const char *key;
	int64 value;
} Count;

typedef struct Tally
{
	Count *counts; /* in strcmp() order */
	int size;
	int capacity;
} Tally;

/* A NULL tally counts as empty.  It must not gain or lose keys inside the loop. */
#define foreach_count(count, tally)                                                                \
	for (const Count *(count) = tally_next(tally, NULL); (count) != NULL;                          \
		 (count) = tally_next(tally, count))

static inline const Count *
tally_next(const Tally *tally, const Count *count)
{
	int index = count == NULL ? 0 : (int) (count - tally->counts) + 1;

	return tally != NULL && index < tally->size ? &tally->counts[index] : NULL;
}

extern int64 tally_get_or(const Tally *tally, const char *key, int64 fallback);
extern void tally_put(Tally *tally, const char *key, int64 value);
extern void tally_set(Tally *tally, const char *key, int64 value);
extern bool tally_add(Tally *tally, const char *key, int64 amount);
extern void tally_raise(Tally *tally, const char *key, int64 amount);
extern bool tally_add_all(Tally *tally, const Tally *other, int64 times);
extern Tally tally_of(const char *key, int64 value);
extern Tally tally_copy(const Tally *tally);
extern Tally tally_after_prefix(const Tally *tally, const char *prefix);
extern Tally tally_shortfall(const Tally *held, const Tally *needed);
extern bool tally_equal(const Tally *a, const Tally *b);
extern const char *key_after_amount(const char *key);
extern char *tally_describe(const Tally *tally);

static inline int64
tally_get(const Tally *tally, const char *key)
{
	return tally_get_or(tally, key, 0);
}

/* What follows the prefix; NULL if the text does not start with it. */
static inline const char *
after_prefix(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

#endif
