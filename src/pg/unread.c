/*
 * unread.c
 *		Finding the WITH queries whose rows a statement never asks for.
 *
 * One may be named only by another that is unread, or by a subquery's column that
 * nothing uses.  So the walk goes from the result down, and notes which columns of
 * each FROM item are used before it enters that item.
 *
 * The planner may have begun on the tree, and hidden some references in subplans.
 * So a WITH query is unread only if all that the parser counted are found, unused.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parsetree.h"

#include "pg/compat.h"
#include "pg/unread.h"

/* A set of columns is a Bitmapset of their numbers, in which this one stands for all. */
#define WHOLE_ROW InvalidAttrNumber

/* The references to one WITH query. */
typedef struct References
{
	int used;
	int unused;
	Bitmapset *columns;
} References;

/* A query that the walk is in. */
typedef struct Level
{
	struct Level *outer;
	Query *query;
	bool is_used;           /* is the part of it that the walk is in? */
	Bitmapset **columns;    /* the used ones, by range table index */
	References *references; /* by place in its cteList */
	List **unread;
} Level;

static void walk_query(Query *query, Level *outer, bool is_used, const Bitmapset *columns);
static bool walk_expression(Node *node, void *context);

/* The conditions are those of simplify_EXISTS_query(). */
bool
exists_drops_select_list(const Query *query)
{
	return !query->setOperations && !query->hasAggs && !query->groupingSets &&
		   !query->hasWindowFuncs && !query->hasTargetSRFs && !query->havingQual &&
		   !query->limitOffset && !query->rowMarks &&
		   (query->limitCount == NULL ||
			IsA(eval_const_expressions(NULL, query->limitCount), Const));
}

static Bitmapset *
all_columns(void)
{
	return bms_make_singleton(WHOLE_ROW);
}

static Level *
level_above(Level *level, Index levels_up)
{
	while (levels_up-- > 0)
		level = level->outer;
	return level;
}

/* A column of a join stands for those of its sides. */
static void
use_column(const Var *var, Level *level)
{
	const RangeTblEntry *rte = rt_fetch(var->varno, level->query->rtable);
	Level used = *level;
	ListCell *alias;

	level->columns[var->varno] = bms_add_member(level->columns[var->varno], var->varattno);
	used.is_used = true;
	foreach(alias, rte->joinaliasvars)
	{
		if (var->varattno == WHOLE_ROW || var->varattno == foreach_current_index(alias) + 1)
			(void) walk_expression(lfirst(alias), &used);
	}
}

static bool
walk_expression(Node *node, void *context)
{
	Level *level = context;

	if (node == NULL)
		return false;
	if (IsA(node, Var) && level->is_used && ((Var *) node)->varattno >= WHOLE_ROW)
		use_column((Var *) node, level_above(level, ((Var *) node)->varlevelsup));
	else if (IsA(node, SubLink) && ((SubLink *) node)->subLinkType == EXISTS_SUBLINK)
	{
		Query *query = castNode(Query, ((SubLink *) node)->subselect);

		walk_query(query, level, level->is_used,
				   exists_drops_select_list(query) ? NULL : all_columns());
	}
	else if (IsA(node, Query))
		walk_query((Query *) node, level, level->is_used, all_columns());
	else
		(void) expression_tree_walker(node, walk_expression, level);
	return false;
}

/* PostgreSQL also computes a column that sorts, groups, returns a set or is volatile. */
static bool
is_computed(TargetEntry *column, const Bitmapset *used)
{
	return bms_is_member(WHOLE_ROW, used) || bms_is_member(column->resno, used) ||
		   column->ressortgroupref != 0 || expression_returns_set((Node *) column) ||
		   contain_volatile_functions((Node *) column);
}

/* Every set operation but UNION ALL compares whole rows. */
static bool
compares_rows(const Node *tree)
{
	const SetOperationStmt *operation = (const SetOperationStmt *) tree;

	return IsA(tree, SetOperationStmt) &&
		   (operation->op != SETOP_UNION || !operation->all || compares_rows(operation->larg) ||
			compares_rows(operation->rarg));
}

/* The select list of a set operation names the columns of its first branch, for all branches. */
static const Bitmapset *
used_columns(const Level *level, int index)
{
	const Node *tree = level->query->setOperations;

	if (tree == NULL)
		return rt_fetch(index, level->query->rtable)->inFromCl ? level->columns[index]
															   : all_columns();
	if (compares_rows(tree))
		return all_columns();
	while (IsA(tree, SetOperationStmt))
		tree = ((const SetOperationStmt *) tree)->larg;
	return level->columns[castNode(RangeTblRef, (Node *) tree)->rtindex];
}

static void
note_reference(const Level *level, const RangeTblEntry *rte, Level *owner, const Bitmapset *columns)
{
	References *references = owner->references;

	foreach_ptr(const CommonTableExpr, cte, owner->query->cteList)
	{
		if (strcmp(cte->ctename, rte->ctename) == 0)
		{
			references->used += level->is_used;
			references->unused += !level->is_used;
			references->columns = bms_add_members(references->columns, columns);
		}
		references++;
	}
}

/* From the last, since a LATERAL item uses the columns of those before it. */
static void
walk_from_items(Level *level)
{
	for (int index = list_length(level->query->rtable); index > 0; index--)
	{
		const RangeTblEntry *rte = rt_fetch(index, level->query->rtable);

		if (rte->rtekind == RTE_SUBQUERY && rte->subquery != NULL)
			walk_query(rte->subquery, level, level->is_used, used_columns(level, index));
		else if (rte->rtekind == RTE_CTE && !rte->self_reference)
			note_reference(level, rte, level_above(level, rte->ctelevelsup), level->columns[index]);
	}
}

/* Any other is materialized, with all its columns. */
static bool
is_inlined(const CommonTableExpr *cte)
{
	return (cte->ctematerialized == CTEMaterializeNever ||
			(cte->ctematerialized == CTEMaterializeDefault && cte->cterefcount == 1)) &&
		   !cte->cterecursive && !contain_volatile_functions(cte->ctequery);
}

/* From the last, since a WITH query reads those before it.  One that writes always runs. */
static void
walk_with_queries(Level *level)
{
	for (int i = list_length(level->query->cteList) - 1; i >= 0; i--)
	{
		CommonTableExpr *cte = list_nth(level->query->cteList, i);
		Query *query = castNode(Query, cte->ctequery);
		const References *found = &level->references[i];

		if (query->commandType != CMD_SELECT)
			walk_query(query, level, true, all_columns());
		else if (found->used > 0)
			walk_query(query, level, true,
					   found->used + found->unused == cte->cterefcount && is_inlined(cte)
						   ? found->columns
						   : all_columns());
		else if (found->unused >= cte->cterefcount)
		{
			*level->unread = lappend(*level->unread, cte);
			walk_query(query, level, false, NULL);
		}
	}
}

static void
walk_query(Query *query, Level *outer, bool is_used, const Bitmapset *columns)
{
	Level level = {.outer = outer,
				   .query = query,
				   .columns = palloc0((list_length(query->rtable) + 1) * sizeof(Bitmapset *)),
				   .references = palloc0(list_length(query->cteList) * sizeof(References)),
				   .unread = outer->unread};
	Query rest = *query;

	check_stack_depth();
	foreach_ptr(TargetEntry, column, query->targetList)
	{
		level.is_used = is_used && is_computed(column, columns);
		(void) walk_expression((Node *) column, &level);
	}

	level.is_used = is_used;
	rest.targetList = NIL;
	(void) query_tree_walker(&rest, walk_expression, &level,
							 QTW_IGNORE_RC_SUBQUERIES | QTW_IGNORE_JOINALIASES);
	walk_from_items(&level);
	walk_with_queries(&level);
}

/* At any depth of the statement. */
List *
unread_with_queries(Query *statement)
{
	List *unread = NIL;

	walk_query(statement, &(Level){.unread = &unread}, true, all_columns());
	return unread;
}
