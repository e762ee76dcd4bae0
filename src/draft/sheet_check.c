/*
 * sheet_check.c
 *		Holding rows against a draft table's constraints, without writing them.
 *
 * An INSERT stops at the first violation and cannot name its row.  Here the
 * executor evaluates the same domain constraints, CHECKs and unique index keys,
 * and each violation is only recorded.  A constraint is skipped when it reads a
 * cell that has been refused, so that one mistake makes one problem.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/sysattr.h"
#include "catalog/index.h"
#include "catalog/pg_type.h"
#include "commands/comment.h"
#include "executor/executor.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/typcache.h"

#include "draft/sheet.h"
#include "pg/compat.h"
#include "pg/encoding.h"

typedef struct Check
{
	ExprState *test;
	Bitmapset *columns; /* those it reads, by position in the sheet */
	const char *text;
} Check;

/* One row's entry in a unique index */
typedef struct Key
{
	int row;
	const char *text;
	const char *shown;
} Key;

typedef struct UniqueIndex
{
	IndexInfo *index;
	ExprState *predicate;
	Bitmapset *columns;
	List *keys;
} UniqueIndex;

struct SheetChecker
{
	const Sheet *sheet;
	EState *estate;
	CsvProblems *problems;
	DomainConstraintRef *domains; /* for each column */
	List *checks;
	List *uniques;
};

/* The positions of the columns that an expression or an index reads. */
static Bitmapset *
columns_read(const Sheet *sheet, Node *expression, const IndexInfo *index)
{
	Bitmapset *attributes = NULL;
	Bitmapset *columns = NULL;

	pull_varattnos(expression, 1, &attributes);
	for (int i = 0; index != NULL && i < index->ii_NumIndexKeyAttrs; i++)
		attributes = bms_add_member(attributes, index->ii_IndexAttrNumbers[i] -
													FirstLowInvalidHeapAttributeNumber);
	for (int i = 0; i < sheet->ncolumns; i++)
	{
		if (bms_is_member(sheet->columns[i].attnum - FirstLowInvalidHeapAttributeNumber,
						  attributes))
			columns = bms_add_member(columns, i);
	}
	return columns;
}

static Check *
prepare_check(const SheetChecker *checker, const ConstrCheck *constraint)
{
	const Sheet *sheet = checker->sheet;
	Check *check = palloc(sizeof(Check));
	Node *expression = stringToNode(constraint->ccbin);
	Datum source =
		DirectFunctionCall3(pg_get_expr_ext, CStringGetTextDatum(constraint->ccbin),
							ObjectIdGetDatum(RelationGetRelid(sheet->table)), BoolGetDatum(true));

	check->columns = columns_read(sheet, expression, NULL);
	check->text = to_utf8(TextDatumGetCString(source));
	check->test = ExecPrepareExpr((Expr *) expression, checker->estate);
	return check;
}

static void
prepare_index(SheetChecker *checker, Oid index_id)
{
	Relation relation = index_open(index_id, AccessShareLock);
	IndexInfo *index = BuildIndexInfo(relation);
	UniqueIndex *unique;

	index_close(relation, AccessShareLock);
	if (!index->ii_Unique)
		return;
	unique = palloc0(sizeof(UniqueIndex));
	unique->index = index;
	unique->predicate = ExecPrepareQual(index->ii_Predicate, checker->estate);
	unique->columns =
		columns_read(checker->sheet,
					 (Node *) list_concat_copy(index->ii_Expressions, index->ii_Predicate), index);
	checker->uniques = lappend(checker->uniques, unique);
}

/* The checker lives in the memory of estate. */
SheetChecker *
sheet_check_begin(const Sheet *sheet, EState *estate, CsvProblems *problems)
{
	MemoryContext caller = MemoryContextSwitchTo(estate->es_query_cxt);
	SheetChecker *checker = palloc0(sizeof(SheetChecker));
	const TupleConstr *constraints = RelationGetDescr(sheet->table)->constr;
	List *indexes = RelationGetIndexList(sheet->table);
	ListCell *cell;

	checker->sheet = sheet;
	checker->estate = estate;
	checker->problems = problems;
	checker->domains = palloc0(sheet->ncolumns * sizeof(DomainConstraintRef));
	for (int i = 0; i < sheet->ncolumns; i++)
		InitDomainConstraintRef(sheet->columns[i].type, &checker->domains[i], CurrentMemoryContext,
								true);
	for (int i = 0; constraints != NULL && i < constraints->num_check; i++)
		checker->checks = lappend(checker->checks, prepare_check(checker, &constraints->check[i]));
	foreach(cell, indexes)
		prepare_index(checker, lfirst_oid(cell));
	MemoryContextSwitchTo(caller);
	return checker;
}

/* Record a problem with the given columns of a row. */
static void
report(const SheetChecker *checker, int row, const Bitmapset *columns, const char *cause)
{
	const char *names = NULL;

	for (int i = -1; (i = bms_next_member(columns, i)) >= 0;)
	{
		const char *name = checker->sheet->csv_columns[i].name;

		names = names ? psprintf("%s and %s", names, name) : name;
	}
	csv_problem(checker->problems, row, names, cause);
}

static const char *
datum_text(Oid type, Datum datum, bool is_null)
{
	Oid output;
	bool is_varlena;

	if (is_null)
		return "";
	getTypeOutputInfo(type, &output, &is_varlena);
	return to_utf8(OidOutputFunctionCall(output, datum));
}

/* The current row's values in the given columns, for a message. */
static const char *
show_values(const SheetChecker *checker, const Bitmapset *columns)
{
	const TupleTableSlot *slot = GetPerTupleExprContext(checker->estate)->ecxt_scantuple;
	const char *values = NULL;

	for (int i = -1; (i = bms_next_member(columns, i)) >= 0;)
	{
		const SheetColumn *column = &checker->sheet->columns[i];
		const char *value = csv_show(datum_text(column->type, slot->tts_values[column->attnum - 1],
												slot->tts_isnull[column->attnum - 1]));

		values = values ? psprintf("%s with %s", values, value) : value;
	}
	return values ? values : "the row";
}

static bool
fits_domain(const SheetChecker *checker, int column, ExprContext *context)
{
	int attribute = checker->sheet->columns[column].attnum - 1;

	context->domainValue_datum = context->ecxt_scantuple->tts_values[attribute];
	context->domainValue_isNull = context->ecxt_scantuple->tts_isnull[attribute];
	foreach_ptr(const DomainConstraintState, constraint, checker->domains[column].constraints)
	{
		if (constraint->constrainttype == DOM_CONSTRAINT_NOTNULL
				? context->domainValue_isNull
				: !ExecCheck(constraint->check_exprstate, context))
			return false;
	}
	return true;
}

/* A domain's comment tells a designer more than its CHECK would. */
static void
report_domain(const SheetChecker *checker, int row, int column)
{
	Oid domain = checker->sheet->columns[column].type;
	const char *comment = GetComment(domain, TypeRelationId, 0);
	Bitmapset *columns = bms_make_singleton(column);

	report(checker, row, columns,
		   psprintf("%s is not allowed here. %s", show_values(checker, columns),
					to_utf8(comment ? comment : format_type_be(domain))));
}

/* Remember the current row's entry in a unique index, if it has one that can collide. */
static void
collect_key(const SheetChecker *checker, UniqueIndex *unique, int row, ExprContext *context)
{
	IndexInfo *index = unique->index;
	TupleTableSlot *slot = context->ecxt_scantuple;
	ListCell *expression = list_head(index->ii_Expressions);
	Datum values[INDEX_MAX_KEYS];
	bool nulls[INDEX_MAX_KEYS];
	const char *text = "";
	const char *shown;
	MemoryContext caller;
	Key *key;

	if (!ExecQual(unique->predicate, context))
		return;
	FormIndexDatum(index, slot, checker->estate, values, nulls);
	for (int i = 0; i < index->ii_NumIndexKeyAttrs; i++)
	{
		AttrNumber attnum = index->ii_IndexAttrNumbers[i];
		Oid type;
		const char *part;

		if (nulls[i] && !index->ii_NullsNotDistinct)
			return;
		if (attnum != 0)
			type = TupleDescAttr(slot->tts_tupleDescriptor, attnum - 1)->atttypid;
		else
		{
			type = exprType(lfirst(expression));
			expression = lnext(index->ii_Expressions, expression);
		}
		part = datum_text(type, values[i], nulls[i]);
		text = psprintf("%s%d:%s", text, nulls[i] ? -1 : (int) strlen(part), part);
	}
	shown = show_values(checker, unique->columns);

	caller = MemoryContextSwitchTo(checker->estate->es_query_cxt);
	key = palloc(sizeof(Key));
	*key = (Key){row, pstrdup(text), pstrdup(shown)};
	unique->keys = lappend(unique->keys, key);
	MemoryContextSwitchTo(caller);
}

/* Check the row in slot.  "refused" has the positions of the cells that could not be read. */
void
sheet_check_row(SheetChecker *checker, int row, TupleTableSlot *slot, Bitmapset *refused)
{
	ExprContext *context = GetPerTupleExprContext(checker->estate);

	context->ecxt_scantuple = slot;
	for (int i = 0; i < checker->sheet->ncolumns; i++)
	{
		if (!bms_is_member(i, refused) && !fits_domain(checker, i, context))
		{
			report_domain(checker, row, i);
			refused = bms_add_member(refused, i);
		}
	}
	foreach_ptr(const Check, check, checker->checks)
	{
		if (!bms_overlap(check->columns, refused) && !ExecCheck(check->test, context))
			report(checker, row, check->columns,
				   psprintf("%s breaks the rule %s", show_values(checker, check->columns),
							check->text));
	}
	foreach_ptr(UniqueIndex, unique, checker->uniques)
	{
		if (!bms_overlap(unique->columns, refused))
			collect_key(checker, unique, row, context);
	}
}

static int
by_text_and_row(const ListCell *a, const ListCell *b)
{
	const Key *left = lfirst(a);
	const Key *right = lfirst(b);
	int order = strcmp(left->text, right->text);

	return order != 0 ? order : left->row - right->row;
}

static void
report_duplicates(const SheetChecker *checker, UniqueIndex *unique)
{
	const Key *first = NULL;

	list_sort(unique->keys, by_text_and_row);
	foreach_ptr(const Key, key, unique->keys)
	{
		CHECK_FOR_INTERRUPTS();
		if (first == NULL || strcmp(first->text, key->text) != 0)
			first = key;
		else if (bms_is_empty(unique->columns))
			report(checker, key->row, NULL, "the sheet takes only one row");
		else
			report(checker, key->row, unique->columns,
				   psprintf("%s is already in row %d", key->shown, first->row));
	}
}

/* Report what only shows once every row has been seen. */
void
sheet_check_end(SheetChecker *checker)
{
	ListCell *cell;

	foreach(cell, checker->uniques)
		report_duplicates(checker, lfirst(cell));
}
