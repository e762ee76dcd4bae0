/*
 * time_index.c
 *		Keeping the journal's index of times narrow.
 *
 * It is a BRIN index, which sums up a range of pages in a few spans of time and never forgets one.
 * As a range is emptied and filled again and again, those would merge and match every day between.
 * So a prune drops the summaries that reach back into what it has deleted, and a vacuum or
 * summarize_times() makes them anew.  Until then a search reads those ranges.
 *
 * Both functions do nothing while a vacuum has the journal.  Their next call makes up for it.
 */
#include "postgres.h"

#include "access/brin.h"
#include "access/relation.h"
#include "access/stratnum.h"
#include "catalog/index.h"
#include "catalog/namespace.h"
#include "catalog/pg_am_d.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/tidbitmap.h"
#include "storage/lmgr.h"
#include "utils/fmgroids.h"
#include "utils/fmgrprotos.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/compat.h"

/* Returns NULL if the journal is busy, or has no such index. */
static Relation
open_time_index(void)
{
	Oid schema = get_namespace_oid("game_rules_data", false);
	Oid index = get_relname_relid("journal_time", schema);

	if (!OidIsValid(index) ||
		!ConditionalLockRelationOid(IndexGetRelation(index, false), ShareUpdateExclusiveLock))
		return NULL;
	return index_open(index, AccessShareLock);
}

static void
close_time_index(Relation index)
{
	UnlockRelationOid(index->rd_index->indrelid, ShareUpdateExclusiveLock);
	index_close(index, AccessShareLock);
}

/* The pages of every range that may have an entry before this time */
static TIDBitmap *
pages_before(Relation index, Datum time)
{
	TIDBitmap *pages = tbm_create((Size) work_mem * 1024, NULL);
	IndexScanDesc scan = index_beginscan_bitmap(index, GetActiveSnapshot(), NULL, 1);
	ScanKeyData key;

	ScanKeyEntryInitialize(&key, 0, 1, BTLessStrategyNumber, TIMESTAMPTZOID, InvalidOid,
						   F_TIMESTAMPTZ_LT, time);
	index_rescan(scan, &key, 1, NULL, 0);
	(void) index_getbitmap(scan, pages);
	index_endscan(scan);
	return pages;
}

PG_FUNCTION_INFO_V1(gr_forget_times_before);

Datum
gr_forget_times_before(PG_FUNCTION_ARGS)
{
	Relation index = open_time_index();
	TBMPrivateIterator *pages;
	TBMIterateResult page;

	if (index == NULL)
		PG_RETURN_VOID();

	pages = tbm_begin_private_iterate(pages_before(index, PG_GETARG_DATUM(0)));
	while (tbm_private_iterate(pages, &page))
	{
		CHECK_FOR_INTERRUPTS();
		if (page.blockno % BrinGetPagesPerRange(index) == 0)
			(void) DirectFunctionCall2(brin_desummarize_range, ObjectIdGetDatum(index->rd_id),
									   Int64GetDatum(page.blockno));
	}
	close_time_index(index);
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(gr_summarize_times);

/* Returns how many ranges it summarized. */
Datum
gr_summarize_times(PG_FUNCTION_ARGS)
{
	Relation index = open_time_index();
	Datum ranges;

	if (index == NULL)
		PG_RETURN_INT32(0);
	ranges = DirectFunctionCall1(brin_summarize_new_values, ObjectIdGetDatum(index->rd_id));
	close_time_index(index);
	return ranges;
}
