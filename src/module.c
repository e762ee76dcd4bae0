/*
 * module.c
 *		What happens when a backend loads the library.
 */
#include "postgres.h"

#include "fmgr.h"
#include "utils/guc.h"

#include "adventure/adventure.h"
#include "adventure/sheets.h"
#include "draft/sheet.h"
#include "pg/clock.h"
#include "pg/compat.h"
#include "pg/planner.h"
#include "store/feed.h"

PG_MODULE_MAGIC;

void
_PG_init(void)
{
	define_adventure_sheets();
	set_adventure_hooks();
	set_planner_hooks();
	define_test_clock();
	define_feed_setting();
	define_csv_encoding();
	MarkGUCPrefixReserved("game_rules");
}
