/*
 * placing.c
 *		Keeping a table's rows together in order of time.
 *
 * PostgreSQL puts a row into any gap that it fits, and so would strew each day's small entries
 * over the ends of old pages, where no index of ranges can tell them apart.  It tries a
 * connection's target page first, however, and this file picks that.  A wrong pick does no harm.
 */
#include "postgres.h"

#include "access/heaptoast.h"
#include "storage/bufmgr.h"
#include "storage/freespace.h"
#include "storage/lmgr.h"
#include "storage/smgr.h"
#include "utils/rel.h"

#include "store/placing.h"

/* A page is used again once it has this much room. */
#define EMPTIED (BLCKSZ / 2)

/* A larger row is compressed or cut down to the threshold. */
static Size
row_size(const TupleTableSlot *slot)
{
	Size header = MAXALIGN(SizeofHeapTupleHeader + BITMAPLEN(slot->tts_nvalid));
	Size data =
		heap_compute_data_size(slot->tts_tupleDescriptor, slot->tts_values, slot->tts_isnull);

	return Min(header + MAXALIGN(data), TOAST_TUPLE_THRESHOLD);
}

static Size
room_on(Relation table, BlockNumber block)
{
	Buffer buffer = ReadBuffer(table, block);
	Size room;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	room = PageIsNew(BufferGetPage(buffer)) ? MaxHeapTupleSize
											: PageGetHeapFreeSpace(BufferGetPage(buffer));
	UnlockReleaseBuffer(buffer);
	return room;
}

/* The last page, which all connections fill together, or else a new one. */
static BlockNumber
page_at_end(Relation table, Size size)
{
	BlockNumber count = RelationGetNumberOfBlocks(table);

	if (count > 0 && room_on(table, count - 1) >= size)
		return count - 1;

	LockRelationForExtension(table, ExclusiveLock);
	if (RelationGetNumberOfBlocks(table) == count)
		ReleaseBuffer(ReadBuffer(table, P_NEW));
	UnlockRelationForExtension(table, ExclusiveLock);
	return count;
}

/* Call this before the row is inserted, directly or by a statement. */
void
choose_page(Relation table, TupleTableSlot *slot)
{
	BlockNumber block = RelationGetTargetBlock(table);
	Size size = row_size(slot);
	Size room;

	if (block == InvalidBlockNumber)
		block = GetPageWithFreeSpace(table, EMPTIED);
	while (block != InvalidBlockNumber && (room = room_on(table, block)) < size)
		block = RecordAndGetPageWithFreeSpace(table, block, room, EMPTIED);
	if (block == InvalidBlockNumber)
		block = page_at_end(table, size);
	RelationSetTargetBlock(table, block);
}
