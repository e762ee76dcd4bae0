/*
 * old_router.c
 *		Whether this is a shard that waits for its router to be updated.
 *
 * Shards are updated before their routers, and the game plays on in between.  A router
 * that was generated from 0.2.0 or before passes NULL for each argument that was left out.
 */
#include "postgres.h"

#include "store/old_router.h"
#include "store/query.h"

bool
router_passes_null(void)
{
	static Statement query = {
		"SELECT pg_catalog.count(*) FROM game_rules_data.shard WHERE router_passes_null"};

	return select_int8(&query, NO_PARAMS, READING, 0) > 0;
}
