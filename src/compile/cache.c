/*
 * cache.c
 *		This backend's copy of the live rules, and of what else all calls share.
 *
 * Triggers on the watched tables send a relcache invalidation, which reaches
 * other backends at commit, standbys through WAL, and this backend at the end
 * of the command and again if it rolls back.  The callback only counts them;
 * the next call reloads.
 *
 * Each load has a memory context of its own.  It is built under the caller's
 * context, so that an error discards it, and moves under CacheMemoryContext
 * only when complete.  A replaced load lives until the last call that pinned
 * it has ended.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "compile/cache.h"
#include "compile/compile.h"
#include "compile/on_demand.h"
#include "compile/stored.h"
#include "pg/clock.h"
#include "pg/compat.h"
#include "pg/version.h"

typedef struct Load
{
	World world;
	MemoryContext context;
	MemoryContext rules_context; /* a child, which a later load may take over */
	char *checksum;              /* a version number can be rolled back and reused */
	uint64 invalidations;        /* the count when loading began */
	TimestampTz valid_from;      /* the span in which this version is the live one */
	TimestampTz valid_until;
	int pins;
} Load;

static const char *const watched_names[] = {"rule_versions", "secrets", "disabled_actions"};
static Oid watched[lengthof(watched_names)];
static uint64 invalidations;
static Load *latest;

static void
count_invalidation(Datum arg, Oid relid)
{
	for (size_t i = 0; i < lengthof(watched); i++)
	{
		if (relid == watched[i] || !OidIsValid(relid))
			invalidations++;
	}
}

PG_FUNCTION_INFO_V1(gr_invalidate_cache);

Datum
gr_invalidate_cache(PG_FUNCTION_ARGS)
{
	if (!CALLED_AS_TRIGGER(fcinfo))
		elog(ERROR, "invalidate_cache() was not called as a trigger");
	CacheInvalidateRelcache(((TriggerData *) fcinfo->context)->tg_relation);
	return PointerGetDatum(NULL);
}

/* Start watching the tables, and return their owner. */
static Oid
watch_tables(void)
{
	static bool registered;
	Oid schema = get_namespace_oid("game_rules_data", false);
	HeapTuple tuple;
	Oid owner;

	if (!registered)
		CacheRegisterRelcacheCallback(count_invalidation, (Datum) 0);
	registered = true;

	for (size_t i = 0; i < lengthof(watched); i++)
		watched[i] = get_relname_relid(watched_names[i], schema);

	tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(watched[0]));
	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for relation %s", watched_names[0]);
	owner = ((Form_pg_class) GETSTRUCT(tuple))->relowner;
	ReleaseSysCache(tuple);
	return owner;
}

static char *
keep_text(Load *load, Datum value)
{
	return MemoryContextStrdup(load->context, TextDatumGetCString(value));
}

static void
read_version(Load *load, Snapshot snapshot, TimestampTz now)
{
	static const char *const sql =
		"SELECT coalesce(v.version, 0), coalesce(v.checksum, ''),"
		" CASE WHEN v.scheduled THEN v.effective_at ELSE '-infinity' END,"
		" (SELECT coalesce(min(effective_at), 'infinity') FROM game_rules_data.rule_versions"
		"  WHERE version > live AND cancelled_at IS NULL)"
		" FROM game_rules_data.version_at($2) live"
		" LEFT JOIN game_rules_data.rule_versions v ON v.version = live";

	(void) select_stored(sql, snapshot, 0, now);
	load->world.version = DatumGetInt32(stored_cell(0, 1));
	load->checksum = keep_text(load, stored_cell(0, 2));
	load->valid_from = DatumGetTimestampTz(stored_cell(0, 3));
	load->valid_until = DatumGetTimestampTz(stored_cell(0, 4));
	load->world.others = read_other_versions(snapshot, load->world.version, load->context);
}

static void
read_secret(Load *load, Snapshot snapshot)
{
	static const char *const sql =
		"SELECT secret, sha256(secret) FROM game_rules_data.open_secrets WHERE retired_at IS NULL";
	Secret *secret = &load->world.secret;
	bytea *stored;

	if (select_stored(sql, snapshot, 0, 0) == 0)
		return;

	stored = DatumGetByteaPP(stored_cell(0, 1));
	secret->length = VARSIZE_ANY_EXHDR(stored);
	secret->bytes = memcpy(MemoryContextAlloc(load->context, secret->length), VARDATA_ANY(stored),
						   secret->length);
	memcpy(secret->tag, VARDATA_ANY(DatumGetByteaPP(stored_cell(0, 2))), SECRET_TAG_BYTES);
}

/* The query has one column, and may use the live version as $1. */
static Tally
read_keys(Load *load, Snapshot snapshot, const char *sql)
{
	uint64 count = select_stored(sql, snapshot, load->world.version, 0);
	MemoryContext previous = MemoryContextSwitchTo(load->context);
	Tally keys = {0};

	for (uint64 i = 0; i < count; i++)
		tally_put(&keys, TextDatumGetCString(stored_cell(i, 1)), 1);
	MemoryContextSwitchTo(previous);
	return keys;
}

static void
read_rules(Load *load, Snapshot snapshot)
{
	Jsonb *shipped = NULL;
	MemoryContext previous;

	if (load->world.version == 0)
	{
		(void) select_stored("SELECT game_rules_data.shipped_document()", snapshot, 0, 0);
		shipped = DatumGetJsonbP(stored_cell(0, 1));
	}

	load->rules_context =
		AllocSetContextCreate(load->context, "game_rules rules", 0, 8 * 1024, 64 * 1024);
	previous = MemoryContextSwitchTo(load->rules_context);
	load->world.rules = shipped ? compile_rules(shipped) : compile_stored(load->checksum);
	MemoryContextSwitchTo(previous);
}

/* Most invalidations, such as those of a vacuum, leave the rules as they were. */
static bool
can_reuse_rules(const Load *load)
{
	return latest != NULL && latest->pins == 0 && load->world.version > 0 &&
		   strcmp(latest->checksum, load->checksum) == 0;
}

/*
 * Read as the tables' owner, since formulas run as anyone.  The snapshot must be
 * newer than the invalidations counted, or old rules would be cached for good.
 */
static void
read_tables(Load *load, TimestampTz now)
{
	Oid owner = watch_tables();
	int guc_level = NewGUCNestLevel();
	Oid user;
	int security;
	Snapshot snapshot;

	GetUserIdAndSecContext(&user, &security);
	SetUserIdAndSecContext(owner, security | SECURITY_RESTRICTED_OPERATION);
	(void) set_config_option("search_path", "pg_catalog, pg_temp", PGC_USERSET, PGC_S_SESSION,
							 GUC_ACTION_SAVE, true, 0, false);

	load->invalidations = invalidations;
	snapshot = register_newest_snapshot();

	SPI_connect();
	read_version(load, snapshot, now);
	read_secret(load, snapshot);
	load->world.disabled_actions =
		read_keys(load, snapshot, "SELECT action FROM game_rules_data.disabled_actions");
	load->world.pity_links = read_keys(
		load, snapshot,
		"SELECT unnest(pity_links) FROM game_rules_data.rule_versions WHERE version = $1");
	if (!can_reuse_rules(load))
		read_rules(load, snapshot);
	SPI_finish();

	UnregisterSnapshot(snapshot);
	AtEOXact_GUC(false, guc_level);
	SetUserIdAndSecContext(user, security);
}

static void
release_if_unused(Load *load)
{
	if (load != NULL && load != latest && load->pins == 0)
		MemoryContextDelete(load->context);
}

static void
reload(TimestampTz now)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules cache", ALLOCSET_SMALL_SIZES);
	Load *load = MemoryContextAllocZero(context, sizeof(Load));
	Load *replaced;

	check_version();
	load->context = context;
	read_tables(load, now);
	load->world.initialized = load->world.version > 0 && load->world.secret.bytes != NULL;

	/* Nothing can fail from here on. */
	if (load->world.rules == NULL)
	{
		load->world.rules = latest->world.rules;
		load->rules_context = latest->rules_context;
		MemoryContextSetParent(load->rules_context, context);
	}
	MemoryContextSetParent(context, CacheMemoryContext);
	replaced = latest;
	latest = load;
	release_if_unused(replaced);
}

static bool
is_fresh(void)
{
	AcceptInvalidationMessages();
	return latest != NULL && latest->invalidations == invalidations;
}

static Load *
load_for(TimestampTz now)
{
	if (!is_fresh() || now < latest->valid_from || now >= latest->valid_until)
		reload(now);
	return latest;
}

/*
 * The live rules, for a formula.  They may be freed by the next call into this
 * file, so the caller must not run SQL while it uses them.
 */
const Ruleset *
current_rules(void)
{
	/* Without a scheduled version there is no need to read the clock. */
	if (is_fresh() && latest->valid_from == DT_NOBEGIN && latest->valid_until == DT_NOEND)
		return latest->world.rules;
	return load_for(read_clock())->world.rules;
}

static void
unpin(void *pinned)
{
	Load *load = pinned;

	load->pins--;
	release_if_unused(load);
}

/* The world at that time, kept until the current memory context is reset. */
const World *
pin_world(TimestampTz now)
{
	MemoryContextCallback *callback = palloc(sizeof(MemoryContextCallback));
	Load *load = load_for(now);

	callback->func = unpin;
	callback->arg = load;
	MemoryContextRegisterResetCallback(CurrentMemoryContext, callback);
	load->pins++;
	return &load->world;
}
