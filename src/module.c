/*
 * module.c
 *		What happens when a backend loads the library.
 */
#include "postgres.h"

#include "fmgr.h"
#include "utils/guc.h"

#include "adventure/adventure.h"
#include "adventure/sheets.h"
#include "batch/locks.h"
#include "compile/define_tracks.h"
#include "draft/sheet.h"
#include "engine/action.h"
#include "pg/clock.h"
#include "pg/compat.h"
#include "pg/planner.h"
#include "store/feed.h"

PG_MODULE_MAGIC;

static bool
has_action_or_metric(CountKind kind, const char *name)
{
	for (Metric metric = 0; kind == COUNT_METRIC && metric < NUM_COUNTED_METRICS; metric++)
	{
		if (strcmp(metric_names[metric], name) == 0)
			return true;
	}
	return kind == COUNT_ACTION && find_action(name) != NULL && is_play(find_action(name));
}

void
_PG_init(void)
{
	is_built_in = has_action_or_metric;
	define_adventure_sheets();
	set_adventure_hooks();
	set_planner_hooks();
	define_test_clock();
	define_feed_setting();
	define_batch_wait();
	define_csv_encoding();
	MarkGUCPrefixReserved("game_rules");
}
