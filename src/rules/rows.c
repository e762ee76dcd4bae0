/*
 * rows.c
 *		The rows of one sheet of the rules.
 */
#include "rules/base.h"

#include "rules/rows.h"

static int
compare_with_row(const void *key, const void *row)
{
	return strcmp(key, row_key(*(const void *const *) row));
}

void *
rows_find(const Rows *sheet, const char *key)
{
	return sheet->source ? sheet->source->find(sheet, key) : rows_search(sheet, key);
}

void *
rows_search(const Rows *sheet, const char *key)
{
	char **found;

	if (sheet->count == 0)
		return NULL;
	found = bsearch(key, sheet->by_key, sheet->count, sizeof(char *), compare_with_row);
	return found ? *found : NULL;
}

/* How many rows sort before the name, or with "through" before or with it. */
static int
count_before(const Rows *sheet, size_t row_size, size_t offset, const char *name, bool through)
{
	int low = 0;
	int high = sheet->count;

	while (low < high)
	{
		int middle = low + (high - low) / 2;
		int order = strcmp(*(const char *const *) (sheet->rows + middle * row_size + offset), name);

		if (order < 0 || (order == 0 && through))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void *
rows_run(const Rows *sheet, size_t row_size, size_t offset, const char *name, int *count)
{
	int first = count_before(sheet, row_size, offset, name, false);

	Assert(sheet->source == NULL);
	*count = count_before(sheet, row_size, offset, name, true) - first;
	return *count > 0 ? sheet->rows + first * row_size : NULL;
}
