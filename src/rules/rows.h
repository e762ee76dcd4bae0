/*
 * rows.h
 *		The rows of one sheet of the rules, or a run of them.
 *
 * Every row struct begins with "const char *key".  In a sheet without a key
 * column that is its identifying cells joined by spaces, such as "standard 3".
 *
 * In a large game, a sheet that is "on_demand" has a source, from which rows come
 * when they are first wanted.  So reach its rows only through find_row(), which
 * costs little, or foreach_row(), which loads them all.  Either may raise an error.
 */
#ifndef GR_ROWS_H
#define GR_ROWS_H

#define ROWS_OF(type)                                                                              \
	struct                                                                                         \
	{                                                                                              \
		__typeof__(type) *rows;                                                                    \
		int count;                                                                                 \
		__typeof__(type) **by_key; /* whole sheets only */                                         \
		struct RowSource *source;                                                                  \
	}

/* Any ROWS_OF(), seen without its type. */
typedef ROWS_OF(char) Rows;

typedef struct RowSource
{
	void *(*find)(const Rows *sheet, const char *key);
	void (*complete)(struct RowSource *source);
} RowSource;

static inline void
complete_rows(RowSource *source)
{
	if (source != NULL)
		source->complete(source);
}

#define foreach_row(row, sheet)                                                                    \
	for (__typeof__(*(sheet).rows) *(row) =                                                        \
			 (complete_rows((sheet).source), (sheet).count > 0 ? (sheet).rows : NULL);             \
		 (row) != NULL; (row) = (row) + 1 < (sheet).rows + (sheet).count ? (row) + 1 : NULL)

/* The row with this key, or NULL. */
#define find_row(sheet, key)                                                                       \
	((const __typeof__(*(sheet).rows) *) rows_find((const Rows *) &(sheet), key))

/*
 * In a sheet that is in order of a text member: the first row that has this name
 * there, or NULL.  Sets *count to the number of such rows.
 */
#define find_run(sheet, member, name, count)                                                       \
	((__typeof__((sheet).rows)) rows_run((const Rows *) &(sheet), sizeof(*(sheet).rows),           \
										 offsetof(__typeof__(*(sheet).rows), member), name,        \
										 count))

static inline const char *
row_key(const void *row)
{
	return *(const char *const *) row;
}

extern void *rows_run(const Rows *sheet, size_t row_size, size_t offset, const char *name,
					  int *count);
extern void *rows_find(const Rows *sheet, const char *key);

/* The same, among the rows that are at hand. */
extern void *rows_search(const Rows *sheet, const char *key);

#endif
