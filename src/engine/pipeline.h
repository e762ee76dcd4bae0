/*
 * pipeline.h
 *		What every action and every read of a character goes through.
 */
#ifndef GR_PIPELINE_H
#define GR_PIPELINE_H

#include "engine/action.h"
#include "engine/admission.h"
#include "engine/sql_call.h"

extern Datum run_action(FunctionCallInfo fcinfo, const Action *action);
extern Datum run_read(FunctionCallInfo fcinfo, PlayerFunction read);

/* request.c */
extern bool replay_request(List *holders, const char *request_id, const Action *action,
						   int nplayers);

/* Declare a PlayerFunction an action, with the symbol gr_function.  The rest sets its members. */
#define SQL_ACTION(function, ...)                                                                  \
	static Action function##_action = {.name = #function, .run = (function), __VA_ARGS__};         \
	__attribute__((constructor)) static void declare_##function(void)                              \
	{                                                                                              \
		declare_action(&function##_action);                                                        \
	}                                                                                              \
	PG_FUNCTION_INFO_V1(gr_##function);                                                            \
	Datum gr_##function(PG_FUNCTION_ARGS)                                                          \
	{                                                                                              \
		return run_action(fcinfo, &function##_action);                                             \
	}                                                                                              \
	extern int no_such_variable

/* Give a read the name function_read, by which character_state() runs it. */
#define EXPORT_READ(function)                                                                      \
	extern const PlayerFunction function##_read;                                                   \
	const PlayerFunction function##_read = (function)

/* Make one callable that takes no lock, changes nothing, and calls return_row() itself. */
#define SQL_READ(function)                                                                         \
	EXPORT_READ(function);                                                                         \
	PG_FUNCTION_INFO_V1(gr_##function);                                                            \
	Datum gr_##function(PG_FUNCTION_ARGS)                                                          \
	{                                                                                              \
		return run_read(fcinfo, function);                                                         \
	}                                                                                              \
	extern int no_such_variable

#endif
