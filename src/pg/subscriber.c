/*
 * subscriber.c
 *		Keeping a logical replica as its publisher has it.
 *
 * A row that is written here would be overwritten by the publisher's, or would
 * stop the subscription.  The subscription's own workers fire no ordinary trigger,
 * and so never come this way.
 */
#include "postgres.h"

#include "commands/extension.h"
#include "utils/catcache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/subscriber.h"

/* The SQLSTATE is that of a standby.  An update has to change the subscriber first. */
void
check_not_subscribed(Relation table)
{
	CatCList *subscriptions =
		SearchSysCacheList1(SUBSCRIPTIONRELMAP, ObjectIdGetDatum(RelationGetRelid(table)));
	bool subscribed = subscriptions->n_members > 0;

	ReleaseSysCacheList(subscriptions);
	if (subscribed && !creating_extension)
		ereport(ERROR,
				(errcode(ERRCODE_READ_ONLY_SQL_TRANSACTION),
				 errmsg("cannot change a game on its logical replica"),
				 errdetail("A subscription writes table \"%s\".", RelationGetRelationName(table)),
				 errhint("Call the publisher. To move the game here, drop the subscription.")));
}
