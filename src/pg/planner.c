/*
 * planner.c
 *		Keeping the planner from skipping or repeating calls that change something.
 *
 * A Memoize node answers from its cache when a lateral item's parameters repeat.
 * The planner avoids one if the item's output or conditions are volatile, but
 * overlooks the functions in its FROM clause.  So "FROM kills k, award_kill(k.id)"
 * would pay each character once.
 *
 * finish.sql gives every volatile function the support function below.  The planner
 * calls that as it simplifies expressions, which loads this library and sets the
 * hooks before any join is considered.  Queries without such a function keep their plans.
 *
 * Each statement is also checked before it is planned: see statement.c.  The one
 * that loads the library is too late for that, so the support function checks it.
 */
#include "postgres.h"

#include "fmgr.h"
#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "optimizer/paths.h"
#include "optimizer/planner.h"
#include "utils/lsyscache.h"

#include "pg/compat.h"
#include "pg/planner.h"
#include "pg/refusal.h"
#include "pg/statement.h"
#include "pg/version.h"

typedef struct CallSearch
{
	PlannerGlobal *glob;     /* NULL before planning */
	const PathTarget *input; /* if given, find only what is called anew for each of its rows */
	Node *call;
} CallSearch;

static set_rel_pathlist_hook_type next_hook;
static create_upper_paths_hook_type next_upper_hook;
static planner_hook_type next_planner;

static bool checked; /* is the statement that is being planned one that check_and_plan() saw? */

static bool
find_call(Node *node, void *context)
{
	CallSearch *search = context;

	if (node == NULL || (search->input != NULL && list_member(search->input->exprs, node)))
		return false;
	if (is_action_call(node))
	{
		search->call = node;
		return true;
	}
	if (IsA(node, Query))
		return query_tree_walker((Query *) node, find_call, search, 0);
	if (IsA(node, SubPlan) && search->glob != NULL &&
		(search->input == NULL || ((SubPlan *) node)->parParam != NIL))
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

/*
 * A ProjectSet node evaluates its other columns once more as it finds that its sets
 * have ended.  Only the topmost node of a stage has such columns.
 */
static void
check_beside_sets(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input, RelOptInfo *output,
				  void *extra)
{
	const ProjectSetPath *path = input && input->pathlist ? linitial(input->pathlist) : NULL;

	if (next_upper_hook != NULL)
		next_upper_hook(root, stage, input, output, extra);
	if (path == NULL || !IsA(path, ProjectSetPath))
		return;
	foreach_ptr(Node, column, path->path.pathtarget->exprs)
	{
		CallSearch search = {.glob = root->glob, .input = path->subpath->pathtarget};

		if (!expression_returns_set(column) && find_call(column, &search))
			refuse(
				REASON_call_repeated,
				"this statement would call %s{function}() once more than it has rows" DETAIL
				"The call is in a select list, beside a function that returns a set." HINT
				"Move the set to the FROM clause, as in SELECT f(...) FROM generate_series(1, 10).",
				get_func_name(((FuncExpr *) search.call)->funcid));
	}
}

static PlannedStmt *
check_and_plan(Query *statement, const char *text, int options,
			   ParamListInfo params PLANNER_EXPLAIN_PARAMETER)
{
	bool outer_checked = checked;
	PlannedStmt *plan;

	if (find_call((Node *) statement, &(CallSearch){0}))
		check_statement(statement, false);
	checked = true;
	PG_TRY();
	{
		plan = (next_planner ? next_planner : standard_planner)(statement, text, options,
																params PLANNER_EXPLAIN_ARGUMENT);
	}
	PG_FINALLY();
	{
		checked = outer_checked;
	}
	PG_END_TRY();
	return plan;
}

/*
 * Check a statement as the planner meets its first action.  The planner rewrites the
 * tree as it goes, and two calls of an inlined function then look like copies.  So
 * this looks only once, and not at the functions in FROM, which are inlined first.
 */
static void
check_while_planning(const PlannerInfo *root)
{
	static const PlannerInfo *last_seen;

	while (root->parent_root != NULL)
		root = root->parent_root;
	if (root->parse == NULL || root == last_seen)
		return;
	last_seen = root;
	check_statement(root->parse, true);
}

void
set_planner_hooks(void)
{
	next_hook = set_rel_pathlist_hook;
	set_rel_pathlist_hook = forbid_memoize;
	next_upper_hook = create_upper_paths_hook;
	create_upper_paths_hook = check_beside_sets;
	next_planner = planner_hook;
	planner_hook = check_and_plan;
}

PG_FUNCTION_INFO_V1(gr_never_memoize);

/* Answers none of the planner's requests.  Its check also covers functions written in SQL. */
Datum
gr_never_memoize(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request = (SupportRequestSimplify *) PG_GETARG_POINTER(0);

	check_version();
	if (!checked && IsA(request, SupportRequestSimplify) && request->root != NULL)
		check_while_planning(request->root);
	PG_RETURN_POINTER(NULL);
}
