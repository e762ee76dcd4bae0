/*
 * compiler.c
 *		The state of one compilation, and how a problem is reported to it.
 */
#include "postgres.h"

#include "lib/stringinfo.h"

#include "compile/compiler.h"

#define SHEET_PLACE(name, rows) [SHEET_##name] = {#name, offsetof(Ruleset, name)},

static const struct
{
	const char *name;
	size_t offset;
} places[] = {[SHEET_settings] = {"settings", offsetof(Ruleset, settings_sheet)},
			  FOR_EACH_SHEET(SHEET_PLACE)};

const char *
sheet_name(SheetId sheet)
{
	return places[sheet].name;
}

Rows *
rows_of(Ruleset *rules, SheetId sheet)
{
	return (Rows *) ((char *) rules + places[sheet].offset);
}

/* The problem is of the sheet in hand. */
void
add_problem(Compiler *compiler, bool is_warning, const void *row, const char *column,
			const char *message)
{
	List **list = is_warning ? &compiler->warnings : &compiler->problems;
	Problem *problem = palloc(sizeof(Problem));

	*problem = (Problem){sheet_name(compiler->current), row ? row_key(row) : NULL, column, message};
	*list = lappend(*list, problem);
}

void
give_up_sheet(Compiler *compiler)
{
	compiler->broken[compiler->current] = true;
}

void
turn_to(Compiler *compiler, SheetId sheet)
{
	compiler->current = sheet;
}
