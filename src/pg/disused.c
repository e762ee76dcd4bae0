/*
 * disused.c
 *		What is left of the functions that only old dumps and old SQL name.
 */
#include "postgres.h"

#include "utils/lsyscache.h"

#include "pg/compat.h"
#include "pg/version.h"

PG_FUNCTION_INFO_V1(gr_disused);

/* The body of every function in disused.sql. */
Datum
gr_disused(PG_FUNCTION_ARGS)
{
	check_version();
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("internal function %s is no longer used", get_func_name(fcinfo->flinfo->fn_oid)),
			errhint("Call the functions of schema game_rules."));
}

/* pg_upgrade creates a release's functions again, and fails if the library lacks a symbol. */
#define DISUSED_SYMBOL(symbol)                                                                     \
	PG_FUNCTION_INFO_V1(symbol);                                                                   \
	Datum symbol(PG_FUNCTION_ARGS)                                                                 \
	{                                                                                              \
		return gr_disused(fcinfo);                                                                 \
	}                                                                                              \
	extern int no_such_variable

DISUSED_SYMBOL(gr_trim_numbers);
DISUSED_SYMBOL(gr_rehearse_campaign);
DISUSED_SYMBOL(gr_rule_problems);
DISUSED_SYMBOL(gr_rule_findings);
