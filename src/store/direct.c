/*
 * direct.c
 *		Reading and writing rows by key, without the executor.
 *
 * Starting and ending the executor costs more than finding or writing one row, so
 * this file calls the table and index access methods itself.  Those see to
 * visibility, predicate locks, uniqueness, TOAST, WAL and statistics.  What is left
 * is to take the locks, the snapshot and the command id that SPI would have taken,
 * and to add the index entries.
 *
 * Only the ordinary case is handled here.  Whatever the executor would refuse, such
 * as a write in a read-only transaction or to a row that another has changed, is
 * declined, so that the statement raises its own error.  So is any table that is
 * not plain: see layout.c.  No code of an operator's can run in here.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "pg/compat.h"
#include "pg/subscriber.h"
#include "store/column.h"
#include "store/direct.h"
#include "store/layout.h"
#include "store/placing.h"

/* What stands in for one statement */
typedef struct Command
{
	Table *table;
	Relation relation;
	const Layout *layout;
	Access access;
	MemoryContext caller;
	MemoryContext memory; /* the current context, until the command ends */
} Command;

/* A writer's snapshot is taken after the table's lock, and sees its own earlier commands. */
static bool
begin_command(Command *command, Table *table, Access access, LOCKMODE lockmode, AclMode rights)
{
	/* A standby's transactions are read-only too. */
	if (access == WRITING ? XactReadOnly || IsInParallelMode() : !ActiveSnapshotSet())
		return false;

	*command = (Command){.table = table, .access = access};
	command->relation = open_plain_table(table, lockmode, &command->layout);
	if (command->relation == NULL)
		return false;
	if (pg_class_aclmask(RelationGetRelid(command->relation), GetUserId(), rights, ACLMASK_ALL) !=
		rights)
	{
		table_close(command->relation, NoLock);
		return false;
	}

	if (lockmode != AccessShareLock)
		check_not_subscribed(command->relation); /* as the table's trigger would */
	if (access == WRITING)
	{
		CommandCounterIncrement();
		PushActiveSnapshot(GetTransactionSnapshot());
	}
	command->memory =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules command", ALLOCSET_DEFAULT_SIZES);
	command->caller = MemoryContextSwitchTo(command->memory);
	return true;
}

/* The locks are kept until the transaction ends. */
static void
end_command(Command *command)
{
	MemoryContextSwitchTo(command->caller);
	MemoryContextDelete(command->memory);
	table_close(command->relation, NoLock);
	if (command->access == WRITING)
	{
		PopActiveSnapshot();
		CommandCounterIncrement();
	}
}

static const IndexLayout *
find_index(const Layout *layout, const char *key)
{
	foreach_ptr(const IndexLayout, index, layout->indexes)
	{
		if (index->key != NULL && strcmp(index->key, key) == 0)
			return index;
	}
	return NULL;
}

typedef enum Outcome
{
	DONE,
	GONE,  /* the row is skipped, or was deleted while we waited for its lock */
	AGAIN, /* it was updated, and we have locked a version that only a new snapshot sees */
	DECLINED
} Outcome;

static Outcome
lock_row(const Command *command, TupleTableSlot *slot, RowLock lock)
{
	bool follows = !IsolationUsesXactSnapshot();
	ItemPointerData place = slot->tts_tid;
	TM_FailureData failure;
	TM_Result result = table_tuple_lock(
		command->relation, &place, GetActiveSnapshot(), slot, GetCurrentCommandId(true),
		lock == FOR_UPDATE ? LockTupleExclusive : LockTupleNoKeyExclusive,
		lock == FOR_NO_KEY_UPDATE_SKIP_LOCKED ? LockWaitSkip : LockWaitBlock,
		TUPLE_LOCK_FLAG_LOCK_UPDATE_IN_PROGRESS | (follows ? TUPLE_LOCK_FLAG_FIND_LAST_VERSION : 0),
		&failure);

	if (result == TM_Ok)
		return failure.traversed ? AGAIN : DONE;
	return result == TM_WouldBlock || (result == TM_Deleted && follows) ? GONE : DECLINED;
}

static bool
has_owner(const Command *command, TupleTableSlot *slot, Datum character_id)
{
	bool isnull;
	Datum owner = slot_getattr(slot, command->layout->owner_attnum, &isnull);

	return !isnull && datum_image_eq(owner, character_id, false, -1);
}

static Outcome
scan_index(const Command *command, const Lookup *lookup, const Params *params, LOCKMODE lockmode,
		   List **rows)
{
	const IndexLayout *known = find_index(command->layout, lookup->key);
	ScanKeyData keys[INDEX_MAX_KEYS];
	Outcome outcome = DONE;
	TupleTableSlot *slot;
	IndexScanDesc scan;
	Relation index;
	bool by_owner;
	int nkeys = 0;

	if (known == NULL || params->list[0].isnull)
		return DECLINED;
	by_owner = known->info->ii_IndexAttrNumbers[0] == command->layout->owner_attnum;
	for (int i = by_owner ? 0 : 1; i < params->count; i++, nkeys++)
	{
		if (nkeys == known->info->ii_NumIndexKeyAttrs || params->list[i].isnull ||
			params->list[i].type != SPI_gettypeid(RelationGetDescr(command->relation),
												  known->info->ii_IndexAttrNumbers[nkeys]))
			return DECLINED;
		keys[nkeys] = known->equals[nkeys];
		keys[nkeys].sk_argument = params->list[i].value;
	}

	index = index_open(known->oid, lockmode);
	slot = table_slot_create(command->relation, NULL);
	scan = index_beginscan(command->relation, index, GetActiveSnapshot(), NULL, nkeys, 0, 0);
	index_rescan(scan, keys, nkeys, NULL, 0);
	*rows = NIL;
	while (outcome <= GONE && index_getnext_slot(scan, ForwardScanDirection, slot))
	{
		CHECK_FOR_INTERRUPTS();
		if (!by_owner && !has_owner(command, slot, params->list[0].value))
			continue;
		outcome = lookup->lock == UNLOCKED ? DONE : lock_row(command, slot, lookup->lock);
		if (outcome != DONE)
			continue;

		slot_getallattrs(slot);
		MemoryContextSwitchTo(command->caller);
		*rows = lappend(*rows, row_from_columns(command->table, command->layout->attnums,
												(RowPlace){slot->tts_tableOid, slot->tts_tid},
												slot->tts_values, slot->tts_isnull));
		MemoryContextSwitchTo(command->memory);
	}
	index_endscan(scan);
	ExecDropSingleTupleTableSlot(slot);
	index_close(index, NoLock);
	return outcome;
}

bool
direct_fetch(const Lookup *lookup, const Params *params, Access access, List **rows)
{
	bool locks = lookup->lock != UNLOCKED;
	LOCKMODE lockmode = locks ? RowShareLock : AccessShareLock;
	Outcome outcome;
	Command command;

	if (lookup->key == NULL || (locks && access == READING))
		return false;
	do
	{
		if (!begin_command(&command, lookup->table, access, lockmode,
						   locks ? ACL_SELECT | ACL_UPDATE : ACL_SELECT))
			return false;
		outcome = scan_index(&command, lookup, params, lockmode, rows);
		end_command(&command);
	} while (outcome == AGAIN);
	return outcome != DECLINED;
}

static void
set_column(TupleTableSlot *slot, int attnum, Datum value, bool present)
{
	slot->tts_values[attnum - 1] = value;
	slot->tts_isnull[attnum - 1] = !present;
}

/* Put in the members that differ from the stored, or all if that is NULL.  Returns which. */
static Attributes
set_members(const Command *command, TupleTableSlot *slot, const void *stored, const void *row)
{
	Attributes changed = 0;

	foreach_member(member, command->table->members)
	{
		int attnum = command->layout->attnums[member - command->table->members];
		Datum value;
		bool present;

		if (stored != NULL && same_member(member, stored, row))
			continue;
		present = member_to_datum(member, row, &value);
		set_column(slot, attnum, value, present);
		changed |= ATTRIBUTE_BIT(attnum);
	}
	ExecStoreVirtualTuple(slot);
	return changed;
}

/* List the indexes that take the new row.  Returns false if it is one for the executor. */
static bool
choose_indexes(const Layout *layout, const TupleTableSlot *slot, List **indexes)
{
	Attributes nulls = 0;

	for (int i = 0; i < slot->tts_nvalid; i++)
		nulls |= slot->tts_isnull[i] ? ATTRIBUTE_BIT(i + 1) : 0;
	if (layout->other_index || (nulls & layout->not_null) != 0)
		return false;

	*indexes = NIL;
	foreach_ptr(IndexLayout, index, layout->indexes)
	{
		if ((nulls & index->required) != 0)
			continue;
		if (!index->simple)
			return false;
		*indexes = lappend(*indexes, index);
	}
	return true;
}

/* An access method keeps its working state in the IndexInfo, so each gets a fresh copy. */
static void
add_index_entries(const Command *command, List *indexes, TupleTableSlot *slot, Attributes changed)
{
	foreach_ptr(const IndexLayout, known, indexes)
	{
		Relation index = index_open(known->oid, RowExclusiveLock);
		IndexInfo info = *known->info;
		Datum values[INDEX_MAX_KEYS];
		bool nulls[INDEX_MAX_KEYS];

		info.ii_Context = command->memory;
		FormIndexDatum(&info, slot, NULL, values, nulls);
		(void) index_insert(index, values, nulls, &slot->tts_tid, command->relation,
							info.ii_Unique ? UNIQUE_CHECK_YES : UNIQUE_CHECK_NO,
							(known->columns & changed) == 0, &info);
		index_insert_cleanup(index, &info);
		index_close(index, NoLock);
	}
}

bool
direct_insert(Table *table, const char *character_id, const char *mode, const void *row)
{
	TupleTableSlot *slot;
	Command command;
	List *indexes;
	bool done;

	if (!begin_command(&command, table, WRITING, RowExclusiveLock, ACL_INSERT))
		return false;

	/* Dropped columns stay null. */
	slot = table_slot_create(command.relation, NULL);
	memset(slot->tts_isnull, true, slot->tts_tupleDescriptor->natts * sizeof(bool));
	set_column(slot, command.layout->owner_attnum, CStringGetTextDatum(character_id), true);
	if (table->in_mode && mode != NULL)
		set_column(slot, command.layout->mode_attnum, CStringGetTextDatum(mode), true);
	(void) set_members(&command, slot, NULL, row);
	if (table->in_time_order)
		choose_page(command.relation, slot);

	done = choose_indexes(command.layout, slot, &indexes);
	if (done)
	{
		simple_table_tuple_insert(command.relation, slot);
		add_index_entries(&command, indexes, slot, ~(Attributes) 0);
	}
	ExecDropSingleTupleTableSlot(slot);
	end_command(&command);
	return done;
}

/* The row that "stored" came from, or NULL if the snapshot no longer sees it. */
static TupleTableSlot *
refetch(const Command *command, const void *stored, CmdType verb)
{
	TupleTableSlot *slot = table_slot_create(command->relation, NULL);

	CheckCmdReplicaIdentity(command->relation, verb);
	if (table_tuple_fetch_row_version(command->relation, &place_of_row(stored)->ctid,
									  GetActiveSnapshot(), slot))
		return slot;
	ExecDropSingleTupleTableSlot(slot);
	return NULL;
}

static bool
replace_row(const Command *command, TupleTableSlot *old, const void *stored, const void *row)
{
	TupleTableSlot *slot = table_slot_create(command->relation, NULL);
	TU_UpdateIndexes reindex;
	TM_FailureData failure;
	LockTupleMode lockmode;
	Attributes changed;
	List *indexes;
	bool done;

	slot_getallattrs(old);
	for (int i = 0; i < old->tts_nvalid; i++)
		set_column(slot, i + 1, old->tts_values[i],
				   !old->tts_isnull[i] &&
					   !TupleDescAttr(old->tts_tupleDescriptor, i)->attisdropped);
	changed = set_members(command, slot, stored, row);

	done = choose_indexes(command->layout, slot, &indexes) &&
		   table_tuple_update(command->relation, &place_of_row(stored)->ctid, slot,
							  GetCurrentCommandId(true), 0, GetActiveSnapshot(), InvalidSnapshot,
							  true, &failure, &lockmode, &reindex) == TM_Ok;
	if (done && reindex != TU_None)
		add_index_entries(command, indexes, slot, changed);
	ExecDropSingleTupleTableSlot(slot);
	return done;
}

/* Where all indexes are B-trees, an update needs new entries in all of them or in none. */
bool
direct_update(Table *table, const void *stored, const void *row)
{
	TupleTableSlot *old;
	Command command;
	bool done = false;

	if (!begin_command(&command, table, WRITING, RowExclusiveLock, ACL_SELECT | ACL_UPDATE))
		return false;
	old = command.layout->only_btrees ? refetch(&command, stored, CMD_UPDATE) : NULL;
	if (old != NULL)
	{
		done = replace_row(&command, old, stored, row);
		ExecDropSingleTupleTableSlot(old);
	}
	end_command(&command);
	return done;
}

bool
direct_delete(Table *table, const void *stored)
{
	TM_FailureData failure;
	TupleTableSlot *old;
	Command command;
	bool done = false;

	if (!begin_command(&command, table, WRITING, RowExclusiveLock, ACL_SELECT | ACL_DELETE))
		return false;
	old = refetch(&command, stored, CMD_DELETE);
	if (old != NULL)
	{
		done = table_tuple_delete(command.relation, &place_of_row(stored)->ctid,
								  GetCurrentCommandId(true), 0, GetActiveSnapshot(),
								  InvalidSnapshot, true, &failure) == TM_Ok;
		ExecDropSingleTupleTableSlot(old);
	}
	end_command(&command);
	return done;
}
