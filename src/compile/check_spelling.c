/*
 * check_spelling.c
 *		Keys and labels of one sheet that differ only in case.
 */
#include "postgres.h"

#include "catalog/pg_collation.h"
#include "miscadmin.h"
#include "utils/formatting.h"

#include "compile/check_spelling.h"

typedef struct FoldedKey
{
	const char *lower;
	const char *key;
	const char *row;
} FoldedKey;

static int
compare_folded(const void *a, const void *b)
{
	const FoldedKey *left = a;
	const FoldedKey *right = b;
	int order = strcmp(left->lower, right->lower);

	if (order == 0)
		order = strcmp(left->key, right->key);
	return order != 0 ? order : strcmp(row_key(left->row), row_key(right->row));
}

/*
 * Keys are compared byte for byte, but a spreadsheet's lookups, and people, would confuse these.
 * This checks the labels of one column, or with NULL the rows' own keys.
 */
static void
check_key_case(Compiler *compiler, const Rows *rows, const Field *label)
{
	FoldedKey *keys = palloc(rows->count * sizeof(FoldedKey));
	int count = 0;

	for (int i = 0; i < rows->count; i++)
	{
		const char *row = rows->by_key[i];
		const char *key = label ? *(const char *const *) (row + label->offset) : row_key(row);

		CHECK_FOR_INTERRUPTS();
		if (key != NULL)
			keys[count++] =
				(FoldedKey){str_tolower(key, strlen(key), DEFAULT_COLLATION_OID), key, row};
	}
	qsort(keys, count, sizeof(FoldedKey), compare_folded);
	for (int i = 1; i < count; i++)
	{
		if (strcmp(keys[i - 1].lower, keys[i].lower) == 0 &&
			strcmp(keys[i - 1].key, keys[i].key) != 0)
			report(compiler, keys[i].row, label ? label->column : NULL,
				   "differs only in case from \"%s\"%s", keys[i - 1].key,
				   label ? "; spell them alike" : "");
	}
}

void
check_spelling(Compiler *compiler, const SheetDef *sheet, const Rows *rows)
{
	check_key_case(compiler, rows, NULL);
	for (int i = 0; i < sheet->nfields; i++)
	{
		if (sheet->fields[i].is_label)
			check_key_case(compiler, rows, &sheet->fields[i]);
	}
}
