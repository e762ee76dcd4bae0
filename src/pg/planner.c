/*
 * planner.c
 *		Keeping the planner from skipping calls that change something.
 *
 * A Memoize node answers from its cache when a lateral item's parameters repeat.
 * The planner avoids one if the item's output or conditions are volatile, but
 * overlooks the functions in its FROM clause.  So "FROM kills k, award_kill(k.id)"
 * would pay each character once.
 *
 * finish.sql gives every volatile function the support function below.  The planner
 * calls that as it simplifies expressions, which loads this library and sets the
 * hook before any join is considered.  Queries without such a function keep their plans.
 */
#include "postgres.h"

#include "fmgr.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/paths.h"
#include "utils/lsyscache.h"

#include "pg/compat.h"
#include "pg/version.h"

typedef struct CallSearch
{
	PlannerGlobal *glob;
	Node *call;
} CallSearch;

static set_rel_pathlist_hook_type next_hook;

/* The OID of never_memoize(), as of its last call. */
static Oid support_function = InvalidOid;

static bool
find_call(Node *node, void *context)
{
	CallSearch *search = context;

	if (node == NULL)
		return false;
	if (IsA(node, FuncExpr) && get_func_support(((FuncExpr *) node)->funcid) == support_function)
	{
		search->call = node;
		return true;
	}
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, find_call, search, 0);
	if (IsA(node, SubPlan))
	{
		PlannerInfo *planned = list_nth(search->glob->subroots, ((SubPlan *) node)->plan_id - 1);

		if (planned != NULL && find_call((Node *) planned->parse, search))
			return true;
	}
	return expression_tree_walker(node, find_call, search);
}

/*
 * By now lateral_vars serves only as the key of a Memoize node, and the planner
 * makes none whose key is volatile.
 */
static void
forbid_memoize(PlannerInfo *root, RelOptInfo *rel, Index rti, RangeTblEntry *rte)
{
	CallSearch search = {.glob = root->glob};

	if (next_hook != NULL)
		next_hook(root, rel, rti, rte);
	if (!bms_is_empty(rel->lateral_relids) && range_table_entry_walker(rte, find_call, &search, 0))
		rel->lateral_vars = lappend(list_copy(rel->lateral_vars), search.call);
}

PG_FUNCTION_INFO_V1(gr_never_memoize);

/* Answers none of the planner's requests.  Its check also covers functions written in SQL. */
Datum
gr_never_memoize(PG_FUNCTION_ARGS)
{
	check_version();
	if (!OidIsValid(support_function))
	{
		next_hook = set_rel_pathlist_hook;
		set_rel_pathlist_hook = forbid_memoize;
	}
	support_function = fcinfo->flinfo->fn_oid;
	PG_RETURN_POINTER(NULL);
}
