/*
 * characters.h
 *		A character's row, which is its one lock, and its books.
 */
#ifndef GR_CHARACTERS_H
#define GR_CHARACTERS_H

#include "datatype/timestamp.h"
#include "nodes/pg_list.h"

#include "store/table.h"

/*
 * Everything that a character has, but for items, is a number in one of these
 * tallies.  The journal accounts for all but the counters and the draws.
 * These numbers are stored in it.
 */
typedef enum Book
{
	BOOK_RECORDS = 0,    /* unlocks: the one book that all modes share */
	BOOK_WALLET = 1,     /* resources */
	BOOK_TRAITS = 2,     /* level, XP and stats */
	BOOK_COUNTERS = 3,   /* bookkeeping, such as the number of items received */
	BOOK_PROGRESS = 4,   /* jobs, and the adventure */
	BOOK_DRAWS = 5,      /* draws used, but for those of an item */
	BOOK_LUCK = 6,       /* loot: misses, and what has left boxes */
	BOOK_USES = 7,       /* of a game's own actions */
	BOOK_PARCELS = 8,    /* the seal of each that is open */
	BOOK_MILESTONES = 9, /* which have been paid */
	NUM_BOOKS
} Book;

/* The first books, for the active mode, are columns of the character's row. */
#define NUM_INLINE_BOOKS (BOOK_COUNTERS + 1)

extern const char *const book_names[NUM_BOOKS];

/* An absent trait has its starting value, which need not be zero; any other number is zero. */
static inline void
write_in_book(Tally *tally, Book book, const char *key, int64 value)
{
	if (book == BOOK_TRAITS)
		tally_put(tally, key, value);
	else
		tally_set(tally, key, value);
}

typedef struct Character
{
	const char *id;
	const char *mode; /* the active one */
	int64 seq;        /* of its last entry */
	TimestampTz last_entry_at;
	bool frozen;
	Access access;

	/* Its place in the daily totals: see tables/totals.sql */
	int64 imported_seq;
	int64 summarized_seq;
	TimestampTz unsummarized_since;

	/* Private to the store */
	bool requests_keyed; /* no entry has a UUID in its column request_id */
	const struct Character *stored;
	const bytea *inline_books[NUM_INLINE_BOOKS];
	List *open_books;
} Character;

extern Table character_table;
extern Table book_table;

extern bool insert_character(const char *id, const char *mode, Tally counters);
extern Character *read_character(const char *id, Access access);
extern Character *lock_character_if_free(const char *id);
extern bool character_exists(const char *id);
extern Tally *open_book(Character *character, const char *mode, Book book);
extern Tally *open_page(Character *character, const char *mode, Book book, const char *key);
extern void activate_mode(Character *character, const char *mode);
extern void write_character(Character *character);
extern List *stored_modes(const Character *character);
extern List *character_ids_after(const char *id, int count);

#endif
