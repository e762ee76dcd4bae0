/*
 * router.c
 *		What a router cannot do in SQL.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "nodes/value.h"
#include "parser/parse_func.h"

#include "pg/compat.h"

PG_FUNCTION_INFO_V1(gr_route_batch);

/*
 * A router's run_batch().  The function that does the work needs its owner's rights to reach the
 * shards, and its caller's name to check each call.  A SECURITY DEFINER cannot learn that name, and
 * must not take a caller's word for it.  So it is closed to all, and this one calls it directly.
 */
Datum
gr_route_batch(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(inner, 2);
	List *name = list_make2(makeString("game_rules_router"), makeString("run_batch"));
	FmgrInfo function;

	fmgr_info(LookupFuncName(name, 2, (Oid[]){JSONBOID, OIDOID}, false), &function);
	InitFunctionCallInfoData(*inner, &function, 2, InvalidOid, NULL, fcinfo->resultinfo);
	inner->args[0] = fcinfo->args[0];
	inner->args[1] = (NullableDatum){ObjectIdGetDatum(GetUserId()), false};
	return FunctionCallInvoke(inner);
}
