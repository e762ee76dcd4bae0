/*
 * action.c
 *		The list of all actions.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/action.h"
#include "engine/sql_call.h"

static Action *actions;

/* This runs while the library is being loaded, where nothing may fail. */
void
declare_action(Action *action)
{
	action->next = actions;
	actions = action;
}

/* What history, the reports and the switches call a game's own action. */
const char *
custom_name(const char *key)
{
	return psprintf(CUSTOM_PREFIX "%s", key);
}

/* NULL if there is none, as for a game's own. */
const Action *
find_action(const char *name)
{
	const Action *action = actions;

	while (action != NULL && strcmp(action->name, name) != 0)
		action = action->next;
	return action;
}

bool
is_trade_action(const char *name)
{
	const Action *action = find_action(name);

	return action != NULL && action->trade;
}

PG_FUNCTION_INFO_V1(gr_is_trade);

Datum
gr_is_trade(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(is_trade_action(text_to_cstring(PG_GETARG_TEXT_PP(0))));
}

static void
declared_actions(Call *call)
{
	for (const Action *action = actions; action != NULL; action = action->next)
	{
		Row row = {0};

		put_text(&row, action->name);
		put_text(&row, psprintf("gr_%s", action->name));
		put_text(&row, action->by_operator ? "operator" : "backend");
		put_bool(&row, !action->no_switch);
		return_row(call, &row);
	}
}
SQL_BARE_FUNCTION(declared_actions);
