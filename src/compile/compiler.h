/*
 * compiler.h
 *		The state of one compilation, and how a problem is reported to it.
 */
#ifndef GR_COMPILER_H
#define GR_COMPILER_H

#include "nodes/pg_list.h"

#include "rules/ruleset.h"

#define SHEET_ID(name, rows) SHEET_##name,

typedef enum SheetId
{
	NO_SHEET,
	SHEET_settings,
	FOR_EACH_SHEET(SHEET_ID) END_OF_SHEETS
} SheetId;

typedef struct Problem
{
	const char *sheet;
	const char *row;    /* its key, or NULL for the sheet as a whole */
	const char *column; /* or NULL */
	const char *message;
} Problem;

typedef struct Compiler
{
	Ruleset *rules;
	SheetId current; /* the sheet in hand, which reports are about */
	bool publishing;
	int64 now;      /* for the checks of a publish: what has ended by then is over */
	bool oversized; /* a sheet has too many rows to be read */
	bool broken[END_OF_SHEETS];
	List *problems;
	List *warnings;
} Compiler;

extern const char *sheet_name(SheetId sheet);
extern Rows *rows_of(Ruleset *rules, SheetId sheet);

/*
 * Report a problem of the sheet in hand.  The row, or both row and column, may be NULL.
 *
 * From a check, it stops a publish only if the live rules lack it.  Two problems are the same if
 * their cells are, and their messages up to any ": ".  Put figures that may move after that.
 */
#define report(compiler, row, column, ...)                                                         \
	add_problem(compiler, false, row, column, psprintf(__VA_ARGS__))

/* The same for a probable mistake that costs nobody anything.  It stops no publish. */
#define warn(compiler, row, column, ...)                                                           \
	add_problem(compiler, true, row, column, psprintf(__VA_ARGS__))

extern void add_problem(Compiler *compiler, bool is_warning, const void *row, const char *column,
						const char *message);

/* After a report: the sheet in hand is too broken for any link() or check() to read. */
extern void give_up_sheet(Compiler *compiler);

/* Take up another sheet, in a check that spans them. */
extern void turn_to(Compiler *compiler, SheetId sheet);

#endif
