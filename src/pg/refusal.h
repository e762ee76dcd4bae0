/*
 * refusal.h
 *		Why something cannot be done: a quote's reason, and its action's error.
 *
 * A refusal is written as one printf format, which takes %s, %d and %lld:
 *
 *		refuse(REASON_item_locked, "item \"%s{item_id}\" is locked" HINT "Unlock it.", id);
 *
 * A name in braces makes the value before it one of the refusal's figures, which
 * programs get as JSON.  The name is not part of the text.  One thing has one name:
 * docs/backend.md lists the usual ones.
 *
 * SQL refuses with game_rules_data.refuse(), which takes the same formats.
 */
#ifndef GR_REFUSAL_H
#define GR_REFUSAL_H

#include "nodes/pg_list.h"

#include "pg/compat.h"
#include "pg/errors.h"
#include "pg/row.h"

#define REASON(name, code, description) REASON_##name,

typedef enum Reason
{
#include "pg/reason_list.h"
	NUM_REASONS
} Reason;

#undef REASON

/* Where a function returns one, NULL means that nothing stands in the way. */
typedef struct Refusal
{
	Reason reason;
	const char *message;
	const char *detail; /* or NULL */
	const char *hint;
	List *figures;
} Refusal;

/* In a format, these begin the parts that follow the message. */
#define DETAIL "\1"
#define HINT "\2"

extern Refusal *make_refusal(Reason reason, const char *format, ...) pg_attribute_printf(2, 3);

/* Each adds a figure that a format cannot name, and returns the refusal. */
extern Refusal *with_bundle(Refusal *refusal, const char *name, const Tally *bundle);
extern Refusal *with_text(Refusal *refusal, const char *name, const char *text);
extern Refusal *with_time(Refusal *refusal, const char *name, TimestampTz time);

extern const char *reason_name(Reason reason);
extern const Tally *refusal_bundle(const Refusal *refusal, const char *name);
extern const char *refusal_code(const Refusal *refusal);
extern char *refusal_as_json(const Refusal *refusal);
pg_noreturn extern void raise_refusal(const Refusal *refusal);

#define refuse(...) raise_refusal(make_refusal(__VA_ARGS__))

static inline bool
is_refused_as(const Refusal *refusal, Reason reason)
{
	return refusal != NULL && refusal->reason == reason;
}

static inline void
check_allowed(const Refusal *refusal)
{
	if (refusal != NULL)
		raise_refusal(refusal);
}

/* Between these two calls, a refusal names the step that *place points to, unless that is NULL. */
extern void begin_naming_steps(ErrorContextCallback *frame, const char **place);
extern void end_naming_steps(const ErrorContextCallback *frame);

#endif
