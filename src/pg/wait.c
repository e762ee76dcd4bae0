/*
 * wait.c
 *		Waiting for a lock, but not for long.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "storage/proc.h"
#include "utils/guc.h"
#include "utils/resowner.h"

#include "pg/wait.h"

static bool
work_with_timeout(int milliseconds, bool (*work)(void *), void *argument)
{
	int guc_level = NewGUCNestLevel();
	bool done;

	if (LockTimeout == 0 || LockTimeout > milliseconds)
		(void) set_config_option("lock_timeout", psprintf("%d", milliseconds), PGC_USERSET,
								 PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
	done = work(argument);

	/* The time may have run out just as the lock was granted. */
	CHECK_FOR_INTERRUPTS();
	AtEOXact_GUC(true, guc_level);
	return done;
}

/*
 * Do some work in a subtransaction.  It is undone, and this returns false, if the work returns
 * false, has to wait longer than this for a lock, or would deadlock.  Nothing is logged then.
 */
bool
try_within(int milliseconds, bool (*work)(void *), void *argument)
{
	MemoryContext caller = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;
	volatile bool done = false;

	Assert(milliseconds > 0);
	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(caller);
	PG_TRY();
	{
		done = work_with_timeout(milliseconds, work, argument);
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(caller);
		error = CopyErrorData();
		FlushErrorState();
	}
	PG_END_TRY();

	if (done)
		ReleaseCurrentSubTransaction();
	else
		RollbackAndReleaseCurrentSubTransaction();
	MemoryContextSwitchTo(caller);
	CurrentResourceOwner = owner;

	if (error != NULL && error->sqlerrcode != ERRCODE_LOCK_NOT_AVAILABLE &&
		error->sqlerrcode != ERRCODE_T_R_DEADLOCK_DETECTED)
		ReThrowError(error);
	return done;
}
