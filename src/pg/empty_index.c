/*
 * empty_index.c
 *		Adding an index to a large table in an update, without reading the table.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "commands/defrem.h"
#include "commands/extension.h"
#include "parser/parse_utilcmd.h"
#include "tcop/tcopprot.h"
#include "utils/builtins.h"

#include "pg/compat.h"

PG_FUNCTION_INFO_V1(gr_create_empty_index);

/*
 * Run a CREATE INDEX, but build the index from an empty table of the same shape.  The
 * caller vouches that the index is right without the rows, as when its predicate asks for
 * a value in a column that the same script has just added.
 */
Datum
gr_create_empty_index(PG_FUNCTION_ARGS)
{
	const char *sql = text_to_cstring(PG_GETARG_TEXT_PP(0));
	Node *parsed = linitial_node(RawStmt, pg_parse_query(sql))->stmt;
	IndexStmt *statement = (IndexStmt *) parsed;
	ObjectAddress created;
	Relation index;
	Relation twin;
	Oid table;

	if (!creating_extension || !IsA(parsed, IndexStmt))
		elog(ERROR, "only an update can create an empty index");

	table = RangeVarGetRelid(statement->relation, AccessExclusiveLock, false);
	created = define_unbuilt_index(table, transformIndexStmt(table, statement, sql));
	CommandCounterIncrement();

	twin = table_open(PG_GETARG_OID(1), ShareLock);
	index = index_open(created.objectId, AccessExclusiveLock);
	build_index(twin, index, BuildIndexInfo(index));
	index_close(index, NoLock);
	table_close(twin, NoLock);
	PG_RETURN_VOID();
}
