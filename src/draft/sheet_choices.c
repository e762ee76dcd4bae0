/*
 * sheet_choices.c
 *		Columns that take one of a list of words.
 *
 * The list is that of a CHECK (column IN (...)) on the table or on the column's
 * domain.  The words are kept in UTF-8, as cells are.
 */
#include "postgres.h"

#include "catalog/pg_operator.h"
#include "catalog/pg_type.h"
#include "nodes/execnodes.h"
#include "optimizer/optimizer.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/rel.h"
#include "utils/typcache.h"

#include "csv/header.h"
#include "draft/sheet.h"
#include "pg/compat.h"
#include "pg/encoding.h"

static bool
is_column(Node *node, AttrNumber attnum)
{
	while (IsA(node, RelabelType))
		node = (Node *) ((RelabelType *) node)->arg;
	return IsA(node, CoerceToDomainValue) || (IsA(node, Var) && ((Var *) node)->varattno == attnum);
}

/* The words of a check that only holds this column against a list, or else NIL. */
static List *
listed_words(Expr *check, AttrNumber attnum)
{
	const ScalarArrayOpExpr *test = (ScalarArrayOpExpr *) check;
	const Const *list;
	List *words = NIL;
	Datum *elements;
	bool *nulls;
	int count;

	if (!IsA(check, ScalarArrayOpExpr) || !test->useOr || test->opno != TextEqualOperator ||
		!is_column(linitial(test->args), attnum))
		return NIL;
	list = (Const *) eval_const_expressions(NULL, lsecond(test->args));
	if (!IsA(list, Const) || list->constisnull || list->consttype != TEXTARRAYOID)
		return NIL;

	deconstruct_array(DatumGetArrayTypeP(list->constvalue), TEXTOID, -1, false, TYPALIGN_INT,
					  &elements, &nulls, &count);
	for (int i = 0; i < count; i++)
	{
		if (nulls[i])
			return NIL;
		words = lappend(words, pstrdup(to_utf8(TextDatumGetCString(elements[i]))));
	}
	return words;
}

/* The only words that a column takes, or NIL if it has no such list. */
List *
sheet_choices(Relation table, AttrNumber attnum)
{
	TupleDesc description = RelationGetDescr(table);
	const TupleConstr *constraints = description->constr;
	DomainConstraintRef *domain = palloc(sizeof(DomainConstraintRef));
	List *words = NIL;

	for (int i = 0; words == NIL && constraints != NULL && i < constraints->num_check; i++)
		words = listed_words(stringToNode(constraints->check[i].ccbin), attnum);

	/* The reference has to last as long as its memory context. */
	InitDomainConstraintRef(TupleDescAttr(description, attnum - 1)->atttypid, domain,
							CurrentMemoryContext, false);
	foreach_ptr(const DomainConstraintState, constraint, domain->constraints)
	{
		if (words == NIL && constraint->constrainttype == DOM_CONSTRAINT_CHECK)
			words = listed_words(constraint->check_expr, attnum);
	}
	return words;
}

/* "Daily" is the period day. */
static const char *
without_ly(const char *text)
{
	static const char *const periods[][2] = {
		{"daily", "day"}, {"weekly", "week"}, {"monthly", "month"}};

	for (size_t i = 0; i < lengthof(periods); i++)
	{
		if (csv_spells(text, periods[i][0]))
			return periods[i][1];
	}
	return text;
}

/* Replace a value with the one choice that it spells.  Returns the cause of a refusal, or NULL. */
const char *
sheet_choose(const List *choices, CsvValue *value)
{
	const char *spelled = NULL;
	const char *listed = NULL;
	int nspelled = 0;
	ListCell *cell;

	foreach(cell, choices)
	{
		const char *word = lfirst(cell);

		if (strcmp(value->text, word) == 0)
			return NULL;
		if (csv_spells(value->text, word) || csv_spells(without_ly(value->text), word))
		{
			spelled = word;
			nspelled++;
		}
		listed =
			listed ? psprintf("%s%s%s", listed, lnext(choices, cell) ? ", " : " or ", word) : word;
	}
	if (nspelled != 1)
		return psprintf("%s is not a choice here; write %s", csv_show(value->text), listed);
	value->text = spelled;
	return NULL;
}
