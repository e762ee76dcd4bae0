/*
 * characters.c
 *		A character's row, which is its one lock, and its books.
 *
 * The books that most actions need are packed into the row that they lock and
 * update anyway.  The others, and all those of inactive modes, are rows of
 * game_rules_data.books, read when first asked for.  Callers cannot tell which
 * is which: they change the tallies, and write_character() saves what differs.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "pg/compat.h"
#include "store/books.h"
#include "store/pack.h"
#include "store/query.h"

static const Member character_members[] = {
	MEMBER_OF(Character, mode, MEMBER_KEY),
	MEMBER_OF(Character, seq, MEMBER_INT64),
	MEMBER_OF(Character, last_entry_at, MEMBER_TIME),
	MEMBER_OF(Character, frozen, MEMBER_BOOL),
	MEMBER_AS("records", Character, inline_books[BOOK_RECORDS], MEMBER_BYTES),
	MEMBER_AS("wallet", Character, inline_books[BOOK_WALLET], MEMBER_BYTES),
	MEMBER_AS("traits", Character, inline_books[BOOK_TRAITS], MEMBER_BYTES),
	MEMBER_AS("counters", Character, inline_books[BOOK_COUNTERS], MEMBER_BYTES),
	MEMBER_OF(Character, imported_seq, MEMBER_INT64),
	MEMBER_OF(Character, summarized_seq, MEMBER_INT64),
	MEMBER_OF(Character, unsummarized_since, MEMBER_TIME),
	MEMBER_OF(Character, requests_keyed, MEMBER_BOOL),
	{0},
};

Table character_table = {"characters", TABLE_OF(Character, character_members),
						 .indexes = {"characters_unsummarized"}};

/* Returns false if the character exists already. */
bool
insert_character(const char *id, const char *mode, Tally counters)
{
	return insert_new_row(&character_table, id, NULL,
						  &(Character){.mode = mode,
									   .last_entry_at = DT_NOBEGIN,
									   .unsummarized_since = DT_NOEND,
									   .requests_keyed = true,
									   .inline_books[BOOK_COUNTERS] = tally_to_column(&counters)});
}

static Lookup reading = {&character_table, "", "character_id"};

static Character *
fetch_character(Lookup *lookup, const char *id, Access access)
{
	const Character *stored = fetch_row(lookup, PARAMS(text_param(id)), access);
	Character *character;

	if (stored == NULL)
		return NULL;
	character = palloc(sizeof(Character));
	*character = *stored;
	character->id = id;
	character->access = access;
	character->stored = stored;
	return character;
}

/* Returns NULL if there is none.  A writer holds the lock until its transaction ends. */
Character *
read_character(const char *id, Access access)
{
	static Lookup locking = {&character_table, "", "character_id", FOR_NO_KEY_UPDATE};

	return fetch_character(access == WRITING ? &locking : &reading, id, access);
}

/* The same for a writer, but also NULL if it would have to wait. */
Character *
lock_character_if_free(const char *id)
{
	static Lookup lookup = {&character_table, "", "character_id", FOR_NO_KEY_UPDATE_SKIP_LOCKED};

	return fetch_character(&lookup, id, WRITING);
}

/* As a writer sees it, without its lock. */
bool
character_exists(const char *id)
{
	return fetch_row(&reading, PARAMS(text_param(id)), WRITING) != NULL;
}

static bool
is_inline(const OpenBook *open, const char *active_mode)
{
	return open->book == BOOK_RECORDS ||
		   (open->book < NUM_INLINE_BOOKS && strcmp(open->mode, active_mode) == 0);
}

static OpenBook *
find_book(Character *character, const char *mode, Book book)
{
	OpenBook *open;

	foreach_ptr(OpenBook, known, character->open_books)
	{
		if (known->book == book && (book == BOOK_RECORDS || strcmp(known->mode, mode) == 0))
			return known;
	}

	open = palloc(sizeof(OpenBook));
	*open = (OpenBook){character, mode, book};
	if (is_inline(open, character->stored->mode))
		open->tally = tally_from_column(character->inline_books[book]);
	else
		read_book(open);
	character->open_books = lappend(character->open_books, open);
	return open;
}

Tally *
open_book(Character *character, const char *mode, Book book)
{
	return whole_book(find_book(character, mode, book));
}

/*
 * A small part of the book: the place of this key, and of all that begin with the
 * same text up to a slash.  It is good until the next open_book() of that book.
 */
Tally *
open_page(Character *character, const char *mode, Book book, const char *key)
{
	return book_page(find_book(character, mode, book), key);
}

/* With the books of both modes open, write_character() moves each to its new place. */
void
activate_mode(Character *character, const char *mode)
{
	for (Book book = 0; book < NUM_INLINE_BOOKS; book++)
	{
		(void) open_book(character, character->mode, book);
		(void) open_book(character, mode, book);
	}
	character->mode = mode;
}

/* Save the character, once.  It has to be read again for further changes. */
void
write_character(Character *character)
{
	foreach_ptr(OpenBook, open, character->open_books)
	{
		if (is_inline(open, character->mode))
		{
			const bytea *packed = tally_to_column(&open->tally);

			if (!same_packed(packed, character->inline_books[open->book]))
				character->inline_books[open->book] = packed;
			drop_book(open);
		}
		else
			write_book(open);
	}
	update_row(&character_table, character->stored, character);
}

/* The active mode and every other in which the character has a book or an item. */
List *
stored_modes(const Character *character)
{
	static Statement query = {
		"SELECT $2 UNION SELECT mode FROM game_rules_data.books WHERE character_id = $1"
		" UNION SELECT mode FROM game_rules_data.items WHERE character_id = $1 ORDER BY 1"};

	return select_texts(&query,
						PARAMS(text_param(character->id), text_param(character->stored->mode)),
						character->access);
}

/* A page of all characters' ids, in order.  Start with "". */
List *
character_ids_after(const char *id, int count)
{
	static Statement query = {"SELECT character_id FROM game_rules_data.characters"
							  " WHERE character_id > $1 ORDER BY 1 LIMIT $2"};

	return select_texts(&query, PARAMS(text_param(id), int8_param(count)), READING);
}
