/*
 * statement.c
 *		Refusing a statement that would not make its calls as they are written.
 *
 * The parser copies an expression for each column of (x).*, for each bound of
 * BETWEEN, and for each member of an IN list that cannot become an array.  The
 * copies are always neighbours in one list, and keep their place in the text.
 * Other parts of a tree may hold an expression twice and still evaluate it once,
 * so only neighbours are compared.
 *
 * The planner drops a WITH query that nothing reads (see unread.c),
 * and the select list of EXISTS.  It also makes one call of equal set-returning
 * calls in a select list.
 *
 * What a condition or a LIMIT leaves out is left alone: "WHERE false" is how a
 * driver writes a parameter that is false.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "pg/refusal.h"
#include "pg/statement.h"
#include "pg/unread.h"

/* The calls that a walk has passed. */
typedef struct Calls
{
	List *separate;
	List *merged;   /* those in a set-returning call of this query, whose copies are made one */
	bool skip_from; /* pass over the functions in this query's FROM? */
} Calls;

static bool check_node(Node *node, void *context);

/* Here an action is any function that may change something: all have one support function. */
bool
is_action_call(const Node *node)
{
	Oid support;
	const char *name;

	if (!IsA(node, FuncExpr) || ((const FuncExpr *) node)->funcid < FirstNormalObjectId)
		return false;
	support = get_func_support(((const FuncExpr *) node)->funcid);
	name = OidIsValid(support) ? get_func_name(support) : NULL;
	return name != NULL && strcmp(name, "never_memoize") == 0;
}

static void
refuse_call(Reason reason, const FuncExpr *call, const char *detail, const char *hint)
{
	refuse(reason, "this statement would %s %s{function}()%s" DETAIL "%s" HINT "%s",
		   reason == REASON_call_repeated ? "call" : "skip a call of", get_func_name(call->funcid),
		   reason == REASON_call_repeated ? " more than once" : "", detail, hint);
}

/* Find an action, or a function that could hold one: a volatile one that is not built in. */
static bool
find_write(Node *node, void *found)
{
	if (node == NULL)
		return false;
	if (IsA(node, FuncExpr) && ((FuncExpr *) node)->funcid >= FirstNormalObjectId &&
		func_volatile(((FuncExpr *) node)->funcid) == PROVOLATILE_VOLATILE)
	{
		*(Node **) found = node;
		return true;
	}
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, find_write, found, 0);
	return expression_tree_walker(node, find_write, found);
}

static void
check_with_queries(Query *statement)
{
	List *unread = unread_with_queries(statement);

	foreach_ptr(const CommonTableExpr, cte, unread)
	{
		FuncExpr *call;

		if (find_write(cte->ctequery, &call))
			refuse_call(REASON_call_skipped, call,
						psprintf("Nothing uses the result of the WITH query \"%s\".", cte->ctename),
						"Send the call as a statement of its own, in the same transaction.");
	}
}

static void
check_exists(const Query *query)
{
	FuncExpr *call;

	if (find_write((Node *) query->targetList, &call) && exists_drops_select_list(query))
		refuse_call(REASON_call_skipped, call, "EXISTS does not evaluate its select list.",
					"Put the call in the FROM clause, as in EXISTS (SELECT FROM f(...)).");
}

static Node *
bare_expression(Node *node)
{
	return strip_implicit_coercions(IsA(node, TargetEntry) ? (Node *) ((TargetEntry *) node)->expr
														   : node);
}

/*
 * A view or a BEGIN ATOMIC function has lost its text.  There copies are known by
 * their use: two columns of one row in order, or two comparisons of one value.
 */
static bool
look_like_copies(const Node *parent, Node *first, Node *second)
{
	first = bare_expression(first);
	second = bare_expression(second);
	if (IsA(first, FieldSelect) && IsA(second, FieldSelect))
		return ((FieldSelect *) second)->fieldnum == ((FieldSelect *) first)->fieldnum + 1 &&
			   equal(((FieldSelect *) first)->arg, ((FieldSelect *) second)->arg);
	return IsA(parent, BoolExpr) && IsA(first, OpExpr) && IsA(second, OpExpr) &&
		   equal(linitial(((OpExpr *) first)->args), linitial(((OpExpr *) second)->args)) &&
		   !equal(first, second);
}

/* Walk a list, and compare the first call of each member with that of the member before. */
static void
check_neighbours(const Node *parent, List *members, Calls *calls)
{
	Node *previous = NULL;
	const FuncExpr *previous_call = NULL;

	foreach_ptr(Node, member, members)
	{
		int count = list_length(calls->separate);
		const FuncExpr *call;

		(void) check_node(member, calls);
		if (list_length(calls->separate) == count)
			continue;
		call = list_nth(calls->separate, count);
		if (previous != NULL && call->location == previous_call->location &&
			equal(call, previous_call) &&
			(call->location >= 0 || look_like_copies(parent, previous, member)))
			refuse_call(REASON_call_repeated, call,
						"PostgreSQL copies a call for each column of (f(...)).*, and for each "
						"comparison of BETWEEN or IN.",
						"Put the call in the FROM clause, as in SELECT * FROM f(...).");
		previous = member;
		previous_call = call;
	}
}

static void
check_function(FuncExpr *call, Calls *calls)
{
	int count = list_length(calls->separate);

	if (is_action_call((Node *) call))
		calls->separate = lappend(calls->separate, call);
	(void) expression_tree_walker((Node *) call, check_node, calls);
	if (!call->funcretset || list_length(calls->separate) == count)
		return;

	foreach_ptr(const FuncExpr, earlier, calls->merged)
	{
		if (earlier->location != call->location && equal(earlier, call))
			refuse_call(REASON_call_skipped, call,
						"PostgreSQL makes one call of equal calls that return a set.",
						"Send each call as a statement of its own.");
	}
	calls->merged = list_concat(calls->merged, list_copy_tail(calls->separate, count));
	calls->separate = list_truncate(calls->separate, count);
}

/* A query, or a function in FROM.  Copies of the whole each make all of its calls. */
static void
check_scope(Node *node, Calls *outer, bool skip_from)
{
	Calls calls = {.skip_from = skip_from};

	if (IsA(node, Query))
		(void) query_tree_walker((Query *) node, check_node, &calls, QTW_IGNORE_JOINALIASES);
	else
		(void) expression_tree_walker(node, check_node, &calls);
	outer->separate = list_concat(list_concat(outer->separate, calls.separate), calls.merged);
}

static bool
check_node(Node *node, void *context)
{
	if (node == NULL || (IsA(node, RangeTblFunction) && ((Calls *) context)->skip_from))
		return false;
	if (IsA(node, SubLink) && ((SubLink *) node)->subLinkType == EXISTS_SUBLINK)
		check_exists(castNode(Query, ((SubLink *) node)->subselect));

	if (IsA(node, Query) || IsA(node, RangeTblFunction))
		check_scope(node, context, false);
	else if (IsA(node, FuncExpr))
		check_function((FuncExpr *) node, context);
	else if (IsA(node, List))
		check_neighbours(node, (List *) node, context);
	else if (IsA(node, BoolExpr))
		check_neighbours(node, ((BoolExpr *) node)->args, context);
	else if (IsA(node, RowExpr))
		check_neighbours(node, ((RowExpr *) node)->args, context);
	else
		(void) expression_tree_walker(node, check_node, context);
	return false;
}

/* Only for a statement that has an action: others are none of our business. */
void
check_statement(Query *statement, bool being_planned)
{
	check_with_queries(statement);
	check_scope((Node *) statement, &(Calls){0}, being_planned);
}
