/*
 * layout.c
 *		Finding out whether a table is still as the extension made it.
 *
 * A plain table has our columns and no others, and nothing that would make a
 * statement do more than read or write its rows: no foreign key, check, rule,
 * policy or child, and no trigger but check_version.  Its indexes are all complete.
 *
 * The findings last until the table's relcache entry is invalidated, as a cached
 * plan does.  They are renewed only as the table is opened, so they cannot change
 * while they are in use.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/relation.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "storage/lmgr.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/compat.h"
#include "pg/version.h"
#include "store/column.h"
#include "store/layout.h"

typedef struct Inspection
{
	struct Inspection *next;
	MemoryContext context;
	Oid relid;
	bool finished;
	bool outdated;  /* since it began */
	Layout *layout; /* NULL unless the table is plain */
} Inspection;

static Inspection *inspections;

/* Returns 0 if there is none of that name and type. */
static int
find_column(TupleDesc shape, const char *name, Oid type)
{
	int attnum = SPI_fnumber(shape, name);

	return attnum > 0 && SPI_gettypeid(shape, attnum) == type ? attnum : 0;
}

static bool
inspect_columns(const Table *table, TupleDesc shape, Layout *layout)
{
	int unseen = table->in_mode ? 2 : 1;

	if (shape->natts > MAX_QUERY_COLUMNS)
		return false;

	layout->owner_attnum = find_column(shape, "character_id", TEXTOID);
	layout->mode_attnum = find_column(shape, "mode", TEXTOID);
	if (layout->owner_attnum == 0 || (table->in_mode && layout->mode_attnum == 0))
		return false;
	foreach_member(member, table->members)
	{
		int attnum = find_column(shape, member->name, column_type(member));

		if (attnum == 0)
			return false;
		layout->attnums[member - table->members] = attnum;
		unseen++;
	}

	for (int i = 0; i < shape->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(shape, i);

		if (column->attisdropped)
			continue;
		if (column->attgenerated || column->attidentity)
			return false;
		if (column->attnotnull)
			layout->not_null |= ATTRIBUTE_BIT(column->attnum);
		unseen--;
	}
	return unseen == 0;
}

static bool
is_our_index(const Table *table, Relation index)
{
	for (int i = 0; i < MAX_TABLE_INDEXES && table->indexes[i] != NULL; i++)
	{
		if (strcmp(table->indexes[i], RelationGetRelationName(index)) == 0)
			return true;
	}
	return index->rd_index->indisprimary;
}

/* The column of a clause "column IS NOT NULL", or 0 for any other clause. */
static int
required_column(const Node *clause)
{
	const NullTest *test = (const NullTest *) clause;

	if (!IsA(clause, NullTest) || test->nulltesttype != IS_NOT_NULL || !IsA(test->arg, Var))
		return 0;
	return Max(((const Var *) test->arg)->varattno, 0);
}

/* A Lookup gets, in ascending order, precisely the rows that have no null in the key. */
static void
inspect_key(Relation index, TupleDesc shape, const Layout *layout, IndexLayout *found)
{
	const AttrNumber *attnums = found->info->ii_IndexAttrNumbers;
	int count = found->info->ii_NumIndexKeyAttrs;
	StringInfo key = makeStringInfo();

	if (!found->simple || index->rd_rel->relam != BTREE_AM_OID || index->rd_index->indcheckxmin ||
		(found->required & ~layout->not_null) != (found->columns & ~layout->not_null))
		return;

	found->equals = palloc(count * sizeof(ScanKeyData));
	for (int i = 0; i < count; i++)
	{
		Form_pg_attribute column = TupleDescAttr(shape, attnums[i] - 1);
		Oid equal = get_opfamily_member(index->rd_opfamily[i], column->atttypid, column->atttypid,
										BTEqualStrategyNumber);

		if (!OidIsValid(equal) || index->rd_indoption[i] != 0)
			return;
		ScanKeyEntryInitialize(&found->equals[i], 0, (AttrNumber) (i + 1), BTEqualStrategyNumber,
							   InvalidOid, index->rd_indcollation[i], get_opcode(equal), 0);
		appendStringInfo(key, "%s%s", i > 0 ? ", " : "", NameStr(column->attname));
	}
	found->key = key->data;
}

static IndexLayout *
inspect_index(Relation index, TupleDesc shape, const Layout *layout)
{
	IndexLayout *found = palloc(sizeof(IndexLayout));
	IndexInfo *info = BuildIndexInfo(index);

	*found = (IndexLayout){RelationGetRelid(index), info, .simple = info->ii_Expressions == NIL};
	for (int i = 0; found->simple && i < info->ii_NumIndexKeyAttrs; i++)
		found->columns |= ATTRIBUTE_BIT(info->ii_IndexAttrNumbers[i]);
	foreach_ptr(Node, clause, info->ii_Predicate)
	{
		int attnum = required_column(clause);

		if (attnum != 0)
			found->required |= ATTRIBUTE_BIT(attnum);
		else
			found->simple = false;
	}
	inspect_key(index, shape, layout, found);
	return found;
}

static bool
inspect_indexes(const Table *table, Relation relation, Layout *layout)
{
	List *oids = RelationGetIndexList(relation);
	bool plain = true;
	ListCell *cell;

	layout->only_btrees = true;
	foreach(cell, oids)
	{
		Relation index = index_open(lfirst_oid(cell), AccessShareLock);
		Form_pg_index form = index->rd_index;

		if (!form->indisvalid || !form->indisready || !form->indimmediate || form->indisexclusion)
			plain = false;
		if (index->rd_rel->relam != BTREE_AM_OID)
			layout->only_btrees = false;
		if (is_our_index(table, index))
			layout->indexes =
				lappend(layout->indexes, inspect_index(index, RelationGetDescr(relation), layout));
		else
			layout->other_index = true;
		index_close(index, AccessShareLock);
	}
	return plain;
}

static bool
is_bare_heap(Relation relation)
{
	Form_pg_class form = relation->rd_rel;
	const TupleConstr *constraints = RelationGetDescr(relation)->constr;

	return form->relkind == RELKIND_RELATION && form->relam == HEAP_TABLE_AM_OID &&
		   form->relpersistence == RELPERSISTENCE_PERMANENT && !form->relispartition &&
		   !form->relhassubclass && !form->relrowsecurity &&
		   has_only_version_trigger(relation->trigdesc) && relation->rd_rules == NULL &&
		   (constraints == NULL || constraints->num_check == 0);
}

static void
inspect(const Table *table, Relation relation, Inspection *inspection)
{
	MemoryContext caller;
	Layout *layout;

	/* This stands in for the table's trigger.  An update outdates every inspection. */
	check_version();

	inspection->relid = RelationGetRelid(relation);
	inspection->finished = inspection->outdated = false;
	MemoryContextReset(inspection->context);

	caller = MemoryContextSwitchTo(inspection->context);
	layout = palloc0(sizeof(Layout));
	if (!is_bare_heap(relation) || !inspect_columns(table, RelationGetDescr(relation), layout) ||
		!inspect_indexes(table, relation, layout))
		layout = NULL;
	MemoryContextSwitchTo(caller);

	inspection->layout = layout;
	inspection->finished = true;
}

static void
table_changed(Datum arg, Oid relid)
{
	for (Inspection *inspection = inspections; inspection != NULL; inspection = inspection->next)
	{
		if (relid == inspection->relid || !OidIsValid(relid))
			inspection->outdated = true;
	}
}

static void
schema_changed(Datum arg, int cache, uint32 hash)
{
	table_changed(arg, InvalidOid);
}

static Inspection *
inspection_of(Table *table)
{
	MemoryContext context;

	if (table->inspection != NULL)
		return table->inspection;

	context = AllocSetContextCreate(CacheMemoryContext, "game_rules layout", ALLOCSET_SMALL_SIZES);
	table->inspection = MemoryContextAlloc(CacheMemoryContext, sizeof(Inspection));
	*table->inspection = (Inspection){inspections, context};
	if (inspections == NULL)
	{
		CacheRegisterRelcacheCallback(table_changed, 0);
		CacheRegisterSyscacheCallback(NAMESPACEOID, schema_changed, 0);
	}
	inspections = table->inspection;
	return inspections;
}

/* Taking the lock brings in the news of whoever held it before. */
static bool
lock_if_current(const Inspection *inspection, LOCKMODE lockmode)
{
	if (!inspection->finished || inspection->outdated)
		return false;
	LockRelationOid(inspection->relid, lockmode);
	if (inspection->outdated)
		UnlockRelationOid(inspection->relid, lockmode);
	return !inspection->outdated;
}

/* Returns NULL if the table is missing or not plain.  The layout is good until the next call. */
Relation
open_plain_table(Table *table, LOCKMODE lockmode, const Layout **layout)
{
	Inspection *inspection = inspection_of(table);
	Relation relation;

	if (lock_if_current(inspection, lockmode))
		relation = relation_open(inspection->relid, NoLock);
	else
	{
		relation = relation_openrv_extended(
			makeRangeVar("game_rules_data", unconstify(char *, table->name), -1), lockmode, true);
		if (relation == NULL)
			return NULL;
		inspect(table, relation, inspection);
	}

	*layout = inspection->layout;
	if (*layout != NULL)
		return relation;
	relation_close(relation, NoLock);
	return NULL;
}
