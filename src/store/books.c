/*
 * books.c
 *		The rows of game_rules_data.books.
 *
 * A book starts as one row.  Some gain keys with every table that a character
 * rolls, action that it takes or parcel that it sends.  Once one of those is large
 * it is spread over pages, rows such as "draws/17", of which a call reads and writes
 * only those that it needs.  The book's own row then says no more than that it is
 * spread.
 */
#include "postgres.h"

#include "port/pg_crc32c.h"
#include "utils/builtins.h"

#include "pg/compat.h"
#include "pg/encoding.h"
#include "store/books.h"
#include "store/pack.h"
#include "store/query.h"

#define MOST_KEYS_UNSPREAD 64

/* These are stored.  A key that those books really have has a colon or a slash. */
#define NUM_PAGES 256
#define SPREAD "spread"

/* An inline book's column has its name. */
const char *const book_names[NUM_BOOKS] = {"records", "wallet", "traits", "counters", "progress",
										   "draws",   "luck",   "uses",   "parcels",  "milestones"};

typedef struct BookRow
{
	const char *book;
	const bytea *tally;
} BookRow;

static const Member book_members[] = {
	MEMBER_OF(BookRow, book, MEMBER_KEY),
	MEMBER_OF(BookRow, tally, MEMBER_BYTES),
	{0},
};

Table book_table = {"books", TABLE_OF(BookRow, book_members), .in_mode = true};

typedef struct BookPage
{
	Tally tally;
	const BookRow *row; /* NULL if it has none */
} BookPage;

static bool
can_spread(Book book)
{
	return book >= BOOK_DRAWS;
}

/* Unlike PostgreSQL's hash functions, a CRC is the same on every machine. */
static int
page_number(const char *key)
{
	const char *text = to_utf8(key);
	pg_crc32c crc;

	INIT_CRC32C(crc);
	COMP_CRC32C(crc, text, strcspn(text, "/"));
	FIN_CRC32C(crc);
	return (int) (crc % NUM_PAGES);
}

static const char *
page_name(const OpenBook *open, int number)
{
	return psprintf("%s/%d", book_names[open->book], number);
}

static List *
fetch_book_rows(Lookup *lookup, const OpenBook *open, const char *name)
{
	return fetch_rows(lookup,
					  PARAMS(text_param(open->owner->id), text_param(open->mode), text_param(name)),
					  open->owner->access);
}

static const BookRow *
read_row(const OpenBook *open, const char *name)
{
	static Lookup lookup = {&book_table, "AND mode = $2 AND book = $3", "character_id, mode, book"};
	List *rows = fetch_book_rows(&lookup, open, name);

	return rows != NIL ? linitial(rows) : NULL;
}

static BookPage *
page_from_row(const BookRow *row)
{
	BookPage *page = palloc(sizeof(BookPage));

	*page = (BookPage){tally_from_column(row ? row->tally : NULL), row};
	return page;
}

void
read_book(OpenBook *open)
{
	open->row = read_row(open, book_names[open->book]);
	open->tally = tally_from_column(open->row ? open->row->tally : NULL);
	open->in_pages =
		can_spread(open->book) && open->tally.size == 1 && tally_get(&open->tally, SPREAD) != 0;
	if (open->in_pages)
		open->pages = palloc0(NUM_PAGES * sizeof(BookPage *));
}

Tally *
book_page(OpenBook *open, const char *key)
{
	int number;

	if (!open->in_pages)
		return &open->tally;
	number = page_number(key);
	if (open->pages[number] == NULL)
		open->pages[number] = page_from_row(read_row(open, page_name(open, number)));
	return &open->pages[number]->tally;
}

static int
compare_counts(const ListCell *a, const ListCell *b)
{
	return strcmp(((const Count *) lfirst(a))->key, ((const Count *) lfirst(b))->key);
}

static bool
is_page(const void *row, const Params *params)
{
	return after_prefix(((const BookRow *) row)->book, TextDatumGetCString(params->list[2].value));
}

static void
read_other_pages(OpenBook *open)
{
	static Lookup lookup = {&book_table, "AND mode = $2 AND starts_with(book, $3)",
							.holds = is_page};
	const char *prefix = psprintf("%s/", book_names[open->book]);
	List *rows = fetch_book_rows(&lookup, open, prefix);

	foreach_ptr(const BookRow, row, rows)
	{
		long number = strtol(row->book + strlen(prefix), NULL, 10);

		unpack_check(number >= 0 && number < NUM_PAGES);
		if (open->pages[number] == NULL)
			open->pages[number] = page_from_row(row);
	}
}

/* This empties the pages into the tally, until write_book() deals it out again. */
Tally *
whole_book(OpenBook *open)
{
	List *counts = NIL;

	if (!open->in_pages)
		return &open->tally;

	read_other_pages(open);
	for (int number = 0; number < NUM_PAGES; number++)
	{
		BookPage *page = open->pages[number];

		if (page == NULL)
			continue;
		for (int i = 0; i < page->tally.size; i++)
			counts = lappend(counts, &page->tally.counts[i]);
		page->tally = (Tally){0};
	}

	list_sort(counts, compare_counts);
	open->tally = (Tally){0};
	foreach_ptr(const Count, count, counts)
		tally_put(&open->tally, count->key, count->value);
	open->in_pages = false;
	return &open->tally;
}

bool
same_packed(const bytea *a, const bytea *b)
{
	if (a == NULL || b == NULL)
		return a == b;
	return VARSIZE(a) == VARSIZE(b) && memcmp(a, b, VARSIZE(a)) == 0;
}

/* Make a row hold the tally.  An empty one leaves no row. */
static void
write_row(const OpenBook *open, const char *name, const BookRow *stored, const Tally *tally)
{
	BookRow row = {name, tally_to_column(tally)};

	if (same_packed(row.tally, stored ? stored->tally : NULL))
		return;
	if (stored == NULL)
		insert_row(&book_table, open->owner->id, open->mode, &row);
	else if (row.tally == NULL)
		delete_row(&book_table, stored);
	else
		update_row(&book_table, stored, &row);
}

/* Every page that has a row has been read and emptied. */
static void
deal_out(OpenBook *open)
{
	if (open->pages == NULL)
		open->pages = palloc0(NUM_PAGES * sizeof(BookPage *));
	foreach_count(count, &open->tally)
	{
		BookPage **page = &open->pages[page_number(count->key)];

		if (*page == NULL)
			*page = page_from_row(NULL);
		tally_put(&(*page)->tally, count->key, count->value);
	}
	open->tally = tally_of(SPREAD, NUM_PAGES);
	open->in_pages = true;
}

void
write_book(OpenBook *open)
{
	bool outgrown = can_spread(open->book) && open->tally.size > MOST_KEYS_UNSPREAD;

	if (!open->in_pages && (open->pages != NULL || outgrown))
		deal_out(open);
	write_row(open, book_names[open->book], open->row, &open->tally);

	for (int number = 0; open->pages != NULL && number < NUM_PAGES; number++)
	{
		const BookPage *page = open->pages[number];

		if (page != NULL)
			write_row(open, page_name(open, number), page->row, &page->tally);
	}
}

/* For a book that has moved into its character's row. */
void
drop_book(const OpenBook *open)
{
	if (open->row != NULL)
		delete_row(&book_table, open->row);
}
