/*
 * feed.c
 *		Telling logical decoding what happens to the journal.
 *
 * The messages are transactional, so PostgreSQL delivers them in the order of
 * their commits, and drops those of whatever is rolled back.  An entry is read
 * back through the view, so that the feed cannot differ from journal_entries().
 */
#include "postgres.h"

#include "access/xlog.h"
#include "utils/guc_tables.h"

#include "pg/compat.h"
#include "store/feed.h"
#include "store/query.h"

#define SETTING "game_rules.feed"

static bool feed;
static bool setting_is_lost;

static bool
is_connection_option(void)
{
	const struct config_generic *setting = find_option(SETTING, false, true, ERROR);

	return setting != NULL && setting->reset_source == PGC_S_CLIENT;
}

/*
 * Until the library is loaded, any role's connection option can replace the server's
 * value.  PostgreSQL drops such an option now, but cannot bring that value back.
 */
void
define_feed_setting(void)
{
	bool was_option = is_connection_option();

	DefineCustomBoolVariable(SETTING, "Emits each journal entry as a logical decoding message.",
							 "It takes wal_level = logical.", &feed, false, PGC_SUSET, 0, NULL,
							 NULL, NULL);
	setting_is_lost = was_option && !is_connection_option();
}

/* At a lower wal_level, nothing could ever read the messages. */
static bool
is_feeding(void)
{
	if (!XLogLogicalInfoActive())
		return false;
	if (setting_is_lost)
		ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
						errmsg("this connection's option \"%s\" was not accepted", SETTING),
						errdetail("Its entries might be missing from the feed."),
						errhint("Connect without that option.")));
	return feed;
}

/* An upgrade or a restore can undo guard_feed(), so each connection looks once. */
static void
warn_if_unguarded(void)
{
	static Statement query = {"SELECT pg_catalog.count(*) FROM pg_catalog.pg_proc WHERE proname = "
							  "'pg_logical_emit_message'"
							  " AND pg_catalog.has_function_privilege('public', oid, 'EXECUTE')"};
	static bool looked;

	if (!looked && select_int8(&query, NO_PARAMS, WRITING, 0) > 0)
		ereport(WARNING, (errmsg("any role can forge messages of the feed"),
						  errhint("Call game_rules_data.guard_feed() as a superuser.")));
	looked = true;
}

/* Times are written in UTC, whatever zone the caller has chosen. */
static void
emit(Statement *query, Params *params)
{
	int guc_level = NewGUCNestLevel();

	(void) set_config_option("TimeZone", "UTC", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true,
							 0, false);
	warn_if_unguarded();
	write_one_row(query, params);
	SPI_freetuptable(SPI_tuptable);
	AtEOXact_GUC(true, guc_level);
}

/* to_jsonb() takes a row's values apart, in many times their size, and to_json() does not. */
static void
emit_entry(const char *prefix, const char *character_id, int64 seq)
{
	static Statement query = {
		"SELECT pg_catalog.pg_logical_emit_message(true, $3,"
		" CASE WHEN pg_catalog.pg_column_size(j) > 1048576"
		" THEN pg_catalog.to_json(j)::text ELSE pg_catalog.to_jsonb(j)::text END)"
		" FROM (SELECT * FROM game_rules.journal WHERE character_id = $1 AND seq = $2 OFFSET 0) j"};

	emit(&query, PARAMS(text_param(character_id), int8_param(seq), text_param(prefix)));
}

/* Something has just happened. */
void
feed_entry(const char *character_id, int64 seq)
{
	if (is_feeding())
		emit_entry("game_rules.entry", character_id, seq);
}

/* An entry of the past was imported or corrected.  It is no news to a player. */
void
feed_old_entry(const char *character_id, int64 seq)
{
	if (is_feeding())
		emit_entry("game_rules.old_entry", character_id, seq);
}

void
feed_erasure(const char *character_id)
{
	static Statement query = {
		"SELECT pg_catalog.pg_logical_emit_message(true, 'game_rules.erasure',"
		" pg_catalog.jsonb_build_object('character_id', $1)::text)"};

	if (is_feeding())
		emit(&query, PARAMS(text_param(character_id)));
}
