/*
 * catch.c
 *		Catching a refusal without raising an error.
 *
 * To recover from an error takes a subtransaction, which releases whatever the failed
 * code held.  Deciding an action writes nothing, and holds nothing but memory wherever
 * it refuses, so its refusal can simply jump back here.  Nothing is logged.
 *
 * A refusal stays an error if there is a PG_TRY between it and the catcher.  There is one
 * around each of the store's statements, so no jump leaves the executor.
 */
#include "postgres.h"

#include "pg/catch.h"

/* The handler of the innermost catcher, and what is being thrown to it */
static sigjmp_buf *handler;
static const struct Refusal *thrown;

/*
 * Returns the work's refusal, or NULL.  That lives in the memory context in which it was
 * made, so give the work a context of its own, and reset it once the refusal has been read.
 */
const struct Refusal *
catch_refusal(void (*work)(void *), void *argument)
{
	MemoryContext caller = CurrentMemoryContext;
	sigjmp_buf *outer = handler;
	const struct Refusal *volatile caught = NULL;

	PG_TRY();
	{
		handler = PG_exception_stack;
		work(argument);
	}
	PG_CATCH();
	{
		handler = outer;
		if (thrown == NULL)
			PG_RE_THROW();
		caught = thrown;
		thrown = NULL;
		MemoryContextSwitchTo(caller);
	}
	PG_END_TRY();
	handler = outer;
	return caught;
}

/* Returns if there is none. */
void
throw_to_catcher(const struct Refusal *refusal)
{
	if (handler == NULL || handler != PG_exception_stack)
		return;
	thrown = refusal;
	siglongjmp(*handler, 1);
}
