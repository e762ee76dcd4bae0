/*
 * deadline.c
 *		Changes to the schedule that have to commit before a version takes effect.
 *
 * Players meet a scheduled version by the clock alone.  If its cancellation
 * committed later they would have played under rules that never were, and if
 * its publish did, the version would be backdated.  A deferred trigger cannot
 * see to that, since SET CONSTRAINTS and PREPARE TRANSACTION fire it early.
 */
#include "postgres.h"

#include "access/xact.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "pg/clock.h"
#include "pg/compat.h"
#include "pg/refusal.h"

typedef struct Deadline
{
	TransactionId xid; /* of the subtransaction, which may yet roll back */
	int32 version;
	TimestampTz effective_at;
	bool cancels;
} Deadline;

static List *deadlines; /* in TopTransactionContext */

static void
refuse_prepare(const Deadline *deadline)
{
	refuse(REASON_committed_too_late,
		   "cannot prepare a transaction that has %s version %d{version}" DETAIL
		   "It could be committed after the version is due." HINT
		   "Change the schedule in a transaction that ends with COMMIT.",
		   deadline->cancels ? "cancelled" : "scheduled", deadline->version);
}

static void
check_in_time(const Deadline *deadline)
{
	if (read_clock() < deadline->effective_at)
		return;
	if (deadline->cancels)
		raise_refusal(with_time(
			make_refusal(
				REASON_committed_too_late,
				"version %d{version} took effect at %s, before its cancellation was committed" HINT
				"Undo it with game_rules.revert_rules().",
				deadline->version, timestamptz_to_str(deadline->effective_at)),
			"effective_at", deadline->effective_at));
	raise_refusal(
		with_time(make_refusal(REASON_committed_too_late,
							   "version %d{version} was due at %s, before it was committed" HINT
							   "Publish it again, at once or for a later time.",
							   deadline->version, timestamptz_to_str(deadline->effective_at)),
				  "effective_at", deadline->effective_at));
}

static void
at_transaction_end(XactEvent event, void *unused)
{
	List *ending = deadlines;

	deadlines = NIL;
	if (event != XACT_EVENT_PRE_COMMIT && event != XACT_EVENT_PRE_PREPARE)
		return;

	foreach_ptr(const Deadline, deadline, ending)
	{
		if (!TransactionIdIsCurrentTransactionId(deadline->xid))
			continue;
		if (event == XACT_EVENT_PRE_PREPARE)
			refuse_prepare(deadline);
		check_in_time(deadline);
	}
}

PG_FUNCTION_INFO_V1(gr_commit_before);

Datum
gr_commit_before(PG_FUNCTION_ARGS)
{
	static bool registered;
	Deadline given = {GetCurrentTransactionId(), PG_GETARG_INT32(0), PG_GETARG_TIMESTAMPTZ(1),
					  PG_GETARG_BOOL(2)};
	MemoryContext caller;

	check_in_time(&given);
	if (!registered)
		RegisterXactCallback(at_transaction_end, NULL);
	registered = true;

	caller = MemoryContextSwitchTo(TopTransactionContext);
	deadlines = lappend(deadlines, memcpy(palloc(sizeof(Deadline)), &given, sizeof(Deadline)));
	MemoryContextSwitchTo(caller);
	PG_RETURN_VOID();
}
