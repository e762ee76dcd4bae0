/*
 * stored.c
 *		Reading the tables that all calls share.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "compile/stored.h"
#include "pg/encoding.h"

/*
 * Rules are live from their commit, whatever the caller's own snapshot sees.  A
 * catalog snapshot is the kind that can also be had in parallel mode.
 */
Snapshot
register_newest_snapshot(void)
{
	InvalidateCatalogSnapshot();
	return RegisterSnapshot(GetCatalogSnapshot(RelationRelationId));
}

/* The query may use the version as $1 and the time as $2.  Returns its number of rows. */
uint64
select_stored(const char *sql, Snapshot snapshot, int32 version, TimestampTz time)
{
	MemoryContext caller = CurrentMemoryContext;
	Datum values[] = {Int32GetDatum(version), TimestampTzGetDatum(time)};
	SPIPlanPtr plan = SPI_prepare(sql, lengthof(values), (Oid[]){INT4OID, TIMESTAMPTZOID});

	if (plan == NULL || SPI_execute_snapshot(plan, values, NULL, snapshot, InvalidSnapshot, true,
											 false, 0) != SPI_OK_SELECT)
		elog(ERROR, "could not run \"%s\"", sql);
	SPI_freeplan(plan);
	MemoryContextSwitchTo(caller);
	return SPI_processed;
}

/* None of the columns that are read this way is NULL. */
Datum
stored_cell(uint64 row, int column)
{
	bool isnull;
	Datum value = SPI_getbinval(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, column, &isnull);

	if (isnull)
		elog(ERROR, "unexpected null in the stored rules");
	return value;
}

/*
 * What follows runs wherever a row of the rules is looked up, as any user and
 * perhaps in the middle of a query's results.  So it does without SPI.
 */

static Oid
find_relation(const char *name)
{
	return get_relname_relid(name, get_namespace_oid("game_rules_data", false));
}

static AttrNumber
find_column(Relation table, const char *name)
{
	return get_attnum(RelationGetRelid(table), name);
}

static void
set_text_key(ScanKey key, Relation table, const char *column, const char *value)
{
	ScanKeyInit(key, find_column(table, column), BTEqualStrategyNumber, F_TEXTEQ,
				CStringGetTextDatum(value));
}

/* NULL for no tuple. */
static Jsonb *
copy_json(Relation table, HeapTuple tuple, const char *column)
{
	bool isnull = true;
	Datum value =
		tuple ? heap_getattr(tuple, find_column(table, column), RelationGetDescr(table), &isnull)
			  : 0;

	return isnull ? NULL : DatumGetJsonbPCopy(value);
}

/* By checksum, since a version's number can be rolled back and reused. */
Jsonb *
read_stored_document(const char *checksum)
{
	Relation table = table_open(find_relation("rule_versions"), AccessShareLock);
	Snapshot snapshot = register_newest_snapshot();
	ScanKeyData key;
	SysScanDesc scan;
	Jsonb *document;

	set_text_key(&key, table, "checksum", checksum);
	scan = systable_beginscan(table, InvalidOid, false, snapshot, 1, &key);
	document = copy_json(table, systable_getnext(scan), "document");
	systable_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, AccessShareLock);

	if (document == NULL)
		elog(ERROR, "no version of the rules has the checksum %s", checksum);
	return document;
}

/* The part that has this key if any does.  NULL if the rules have no parts. */
Jsonb *
read_stored_part(const char *checksum, const char *sheet, const char *key)
{
	ScanKeyData keys[3];
	Relation table;
	Relation index;
	Snapshot snapshot;
	SysScanDesc scan;
	Jsonb *part;

	table = table_open(find_relation("rule_parts"), AccessShareLock);
	index = index_open(find_relation("rule_parts_pkey"), AccessShareLock);
	snapshot = register_newest_snapshot();
	set_text_key(&keys[0], table, "checksum", checksum);
	set_text_key(&keys[1], table, "sheet", sheet);
	ScanKeyInit(&keys[2], find_column(table, "first_key"), BTLessEqualStrategyNumber, F_BYTEALE,
				CStringGetTextDatum(to_utf8(key)));
	scan = systable_beginscan_ordered(table, index, snapshot, lengthof(keys), keys);
	part = copy_json(table, systable_getnext_ordered(scan, BackwardScanDirection), "content");
	systable_endscan_ordered(scan);
	UnregisterSnapshot(snapshot);
	index_close(index, AccessShareLock);
	table_close(table, AccessShareLock);
	return part;
}
