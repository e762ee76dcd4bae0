/*
 * version.c
 *		Refusing to work unless the library and the database's SQL are of one version.
 *
 * The library is the newer from the time its files are installed until ALTER
 * EXTENSION UPDATE.  It is the older in a connection that loaded it before then.
 *
 * A match is remembered until any function changes.  An update replaces all of
 * ours, and the invalidation reaches other backends at commit, standbys through
 * WAL, and this backend at once and again if it rolls back.
 *
 * docs/development/updates.md lists the places that make the check.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_extension.h"
#include "commands/extension.h"
#include "commands/trigger.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "build/version.h"
#include "pg/compat.h"
#include "pg/refusal.h"
#include "pg/subscriber.h"
#include "pg/version.h"

#define VERSIONS "The library is version %s{library}, and the extension is version %s{extension}."

static uint64 invalidations = 1;
static uint64 matched_at; /* the count when the last successful check began */

static void
count_invalidation(Datum arg, int cache, uint32 hash)
{
	invalidations++;
}

/* As of the latest commit, whatever the transaction's own snapshot sees.  NULL on a router. */
static char *
read_sql_version(void)
{
	Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;
	bool isnull;
	char *version = NULL;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("game_rules"));
	scan = systable_beginscan(catalog, ExtensionNameIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (HeapTupleIsValid(tuple))
		version = TextDatumGetCString(
			heap_getattr(tuple, Anum_pg_extension_extversion, RelationGetDescr(catalog), &isnull));
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return version;
}

/* Compare two versions number by number, so that 0.9.0 is older than 0.10.0. */
static bool
is_older(const char *version, const char *other)
{
	while (*version != '\0' && *other != '\0')
	{
		long number = strtol(version, NULL, 10);
		long other_number = strtol(other, NULL, 10);

		if (number != other_number)
			return number < other_number;
		version += strcspn(version, ".");
		version += strspn(version, ".");
		other += strcspn(other, ".");
		other += strspn(other, ".");
	}
	return *other != '\0';
}

static void
compare_versions(void)
{
	static bool registered;
	uint64 began_at = invalidations;
	const char *sql_version;

	if (!registered)
		CacheRegisterSyscacheCallback(PROCOID, count_invalidation, (Datum) 0);
	registered = true;

	sql_version = read_sql_version();
	if (sql_version == NULL || strcmp(sql_version, LIBRARY_VERSION) == 0)
		matched_at = began_at;
	else if (!is_older(sql_version, LIBRARY_VERSION))
		refuse(REASON_needs_update,
			   "this connection has loaded an older library of game_rules" DETAIL VERSIONS HINT
			   "Reconnect. If that does not help, install the new version's files on this server.",
			   LIBRARY_VERSION, sql_version);
	else if (!creating_extension) /* an older release can still be created, and then updated */
		refuse(REASON_needs_update,
			   "game_rules must be updated in this database" DETAIL VERSIONS HINT
			   "Run ALTER EXTENSION game_rules UPDATE.",
			   LIBRARY_VERSION, sql_version);
}

/* Call this again after waiting for a lock, since an update may have held it. */
void
check_version(void)
{
	if (unlikely(matched_at != invalidations))
		compare_versions();
}

PG_FUNCTION_INFO_V1(gr_check_version);

/*
 * The trigger that finish.sql puts before every statement that writes one of our tables.
 * The libraries of 0.1.0 and 0.2.0 lack this symbol, and so fail there too.
 */
Datum
gr_check_version(PG_FUNCTION_ARGS)
{
	if (!CALLED_AS_TRIGGER(fcinfo))
		elog(ERROR, "check_version() was not called as a trigger");
	check_version();
	check_not_subscribed(((TriggerData *) fcinfo->context)->tg_relation);
	return PointerGetDatum(NULL);
}

/* If so, code that has made the same checks may write the table without firing triggers. */
bool
has_only_version_trigger(const TriggerDesc *triggers)
{
	return triggers != NULL && triggers->numtriggers == 1 &&
		   strcmp(triggers->triggers[0].tgname, "check_version") == 0;
}
